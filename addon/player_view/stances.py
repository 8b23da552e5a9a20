"""Reading and setting where the gun is held at the hip, in a sprint and at a wall."""

import math
from collections.abc import Sequence

from ...core.data.node import keyword
from ...core.errors import AssetError, InputError
from ...core.feel.pose import Pose
from ...core.feel.tables import TABLES
from ...core.tuning.stances import Stance, paths_of
from .. import tuning
from ..bake.own_feel import edited_feel_clips
from ..blender.relations import check_editable
from ..rig.profile import live_profile
from ..rig.rig import Rig
from ..rig.roles import roles_of


def gun_position(rig: Rig, stance: str) -> Pose:
    """Where the player sees the gun in the stance "hip", "sprint" or "wall", against where it is when aiming.

    The location is right, forward and up in metres, and the angles are in degrees, about HP_Root.
    """
    return _stance(rig, stance).pose


def set_gun_position(
    rig: Rig, stance: str, location: Sequence[float] | None = None, rotation: Sequence[float] | None = None
) -> None:
    """Moves the gun in a stance, by setting its overrides.

    The values are as `gun_position` gives them, and `rotation` is yaw, pitch and roll.
    """
    found = movable_stance(rig, stance)
    x, y, z = _three(found.pose.location if location is None else location, "location")
    hold(rig, found, Pose((x, y, z), *_three(found.pose[1:] if rotation is None else rotation, "rotation")))


def reset_gun_position(rig: Rig, stance: str) -> None:
    """Removes the gun's overrides of a stance's position, so that its preset or profile decides again."""
    for path in paths_of(stance):
        tuning.revert(rig.main, path)


def hold(rig: Rig, stance: Stance, pose: Pose) -> None:
    for path, value in stance.values_for(pose).items():
        tuning.set_value(rig.main, path, value)


def movable_stance(rig: Rig, name: str) -> Stance:
    """The stance, or an error that says why its position cannot be set."""
    check_editable(rig.main)
    stance = _stance(rig, name)
    if name == "sprint":
        roles, edited = (
            roles_of(rig),
            [c for c in edited_feel_clips(rig) if c.name == TABLES["sprint_pose"][1]],
        )
        if clip := roles.get("sprint") or roles.get("sprint_pose") or next(iter(edited), None):
            raise AssetError(f"The clip '{clip.name}' poses the sprint. Key the gun in that clip instead.")
    if not stance.can_move:
        layer = "ADS" if name == "hip" else name.capitalize()
        raise AssetError(
            f"The {name} position has no effect on this gun. In the Feel panel, switch {layer} on, and make "
            "its strengths and its attachments' multipliers more than 0."
        )
    return stance


def _stance(rig: Rig, name: str) -> Stance:
    factors: dict[str, list[float]] = {}
    for obj in (obj for obj in rig.objects if not obj.hide_render):
        for path, factor in tuning.multipliers_of(obj).items():
            factors.setdefault(".".join(map(keyword, path.split("."))), []).append(factor)
    return Stance(name, live_profile(rig.main), factors)


def _three(values: Sequence[float], name: str) -> list[float]:
    try:
        numbers = [float(value) for value in values]
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) != 3 or not all(map(math.isfinite, numbers)):
        raise InputError(f"The {name} is {str(values)[:60]}. Give three numbers.")
    return numbers
