"""What can be wrong with attack shapes, and with the events that open them."""

from collections.abc import Iterable, Iterator

from bpy.types import Action, Object

from ...core.control.problems import Problem
from ...core.errors import suggest
from .. import markers
from ..blender.relations import bones_of
from .attack_shapes import attack_shapes, box_of


def lost_shapes(armatures: Iterable[Object]) -> Iterator[Problem]:
    """A problem for each shape whose bone is missing."""
    for armature in armatures:
        bones = bones_of(armature).keys()
        for shape in attack_shapes(armature):
            if shape.bone not in bones:
                message = f"The attack shape '{shape.name}' follows a missing bone, '{shape.bone}'."
                fix = "Choose its bone in the Attack Shapes panel, or remove it. "
                yield Problem("unknown-bone", "error", None, message, fix + suggest(shape.bone, bones))


def unknown_boxes(clip: str, action: Action, armatures: Iterable[Object]) -> Iterator[Problem]:
    """A problem for each event that names no shape. On a rig without shapes, `box` is the game's own name."""
    names = [shape.name for armature in armatures for shape in attack_shapes(armature)]
    for entry in markers.entries(action) if names else ():
        if (box := box_of(entry.item)) and box not in names:
            message = f"The marker '{entry.name}' names the attack shape '{box}', which does not exist."
            fix = f"Add the shape, or correct Attack Shape. Until then its arc counts. {suggest(box, names)}"
            yield Problem("unknown-shape", "warning", clip, message, fix)
