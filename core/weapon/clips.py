"""A gun's own clips, and the part that each plays."""

import typing
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..control.timeline import Timeline
from ..feel.tables import Tables

Role = Literal[
    "idle", "sprint", "equip", "holster", "inspect", "fire", "fire_last", "dry_fire", "bolt",
    "reload", "reload_empty", "reload_start", "reload_insert", "reload_end",
]  # fmt: skip
ROLES: tuple[Role, ...] = typing.get_args(Role)
LOOPS = ("idle", "sprint")
SHOT_ROLES = ("fire", "fire_last", "dry_fire", "bolt")  # these play on top of whatever else the hands do


@dataclass(frozen=True)
class GunClips:
    timelines: Mapping[str, Timeline] = field(default_factory=dict)  # of every clip that may play, by name
    roles: Mapping[str, str] = field(default_factory=dict)  # the name of each role's clip
    tables: Tables = field(default_factory=dict)

    @property
    def can_reload(self) -> bool:
        return any(role in self.roles for role in ("reload", "reload_empty", "reload_insert"))


NO_CLIPS = GunClips()
