"""What drivers read, and whether a clip can change that."""

import re
from collections.abc import Callable, Iterable

import bpy
from bpy.types import ID, FCurve, Scene

from .actions import animation_of
from .journal import Journal

# Blender works these out, so they can change without a key of their own.
_COMPUTED = re.compile(r"frame_|matrix|dimensions|\b(head|tail|vector|center|[xyz]_axis|data|node_tree)\b")


def drivers_of(owner: ID) -> list[FCurve]:
    """The block's drivers that are switched on."""
    animation = animation_of(owner)
    return [curve for curve in animation.drivers if not curve.mute] if animation else []


def reads_active_scene(owner: ID) -> bool:
    return any(v.type == "CONTEXT_PROP" for curve in drivers_of(owner) for v in curve.driver.variables)


def is_live(curve: FCurve, is_keyed: Callable[[ID, str], bool], through: tuple[FCurve, ...] = ()) -> bool:
    """Whether a driver's result can change while a clip plays. One that reads only a setting cannot."""
    if curve.driver.type == "SCRIPTED" and re.search(r"\bframe\b", curve.driver.expression):
        return True
    for variable in curve.driver.variables:
        target = variable.targets[0]
        source = bpy.context.scene if variable.type == "CONTEXT_PROP" else target.id
        if source is None:
            continue
        path = re.sub(r"(\[\d+\]|\.[xyzw])$", "", target.data_path)
        if variable.type not in ("SINGLE_PROP", "CONTEXT_PROP") or is_keyed(source, path):
            return True
        feeding = [other for other in drivers_of(source) if other.data_path == path and other not in through]
        if _COMPUTED.search(re.sub(r'\[".*?"\]', "", path)) or any(
            is_live(other, is_keyed, (*through, curve)) for other in feeding
        ):
            return True
    return False


def redirect(owners: Iterable[ID], scene: Scene, stand_in: Scene, journal: Journal) -> None:
    """Makes the drivers that read the scene's frame or custom properties read those of `stand_in`.

    Blender plays only the scene that it is evaluating, so the other would stand still.
    """
    variables = (v for owner in owners for curve in drivers_of(owner) for v in curve.driver.variables)
    for target in (variable.targets[0] for variable in variables if variable.type == "SINGLE_PROP"):
        if target.id == scene and target.data_path.startswith(("frame_current", "frame_float", '["')):
            journal.set(target, "id", stand_in)
