"""A gun's own clips, and the part that each plays."""

import typing
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..control.motion import Path
from ..control.timeline import Timeline
from ..feel.tables import Tables

Role = Literal[
    "idle", "sprint", "equip", "holster", "inspect", "fire", "fire_last", "dry_fire", "bolt",
    "reload", "reload_empty", "reload_start", "reload_insert", "reload_end",
]  # fmt: skip
ROLES: tuple[Role, ...] = typing.get_args(Role)
LOOPS = ("idle", "sprint", "breath", "bob", "sprint_pose", "jitter", "kick_repeat")  # tables' roles too
LOADING_ROLES = ("reload", "reload_empty", "reload_insert")  # the rounds go in during these
LIVE_FIRE_ROLES = ("fire", "fire_last")  # a round leaves the gun in these
FIRE_ROLES = (*LIVE_FIRE_ROLES, "dry_fire")
SHOT_ROLES = (*FIRE_ROLES, "bolt")  # these play on top of whatever else the hands do

# How far each clip moves each sight's aim point from its base pose: x, y and z in view space, through time.
Aims = Mapping[str, Mapping[str, Path]]


@dataclass(frozen=True)
class GunClips:
    timelines: Mapping[str, Timeline] = field(default_factory=dict)  # of every clip that may play, by name
    roles: Mapping[str, str] = field(default_factory=dict)  # the name of each role's clip
    tables: Tables = field(default_factory=dict)
    aims: Aims = field(default_factory=dict)

    @property
    def can_reload(self) -> bool:
        return any(role in self.roles for role in LOADING_ROLES)


NO_CLIPS = GunClips()
