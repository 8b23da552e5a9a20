"""Draws hitboxes in the viewport, on the bones as they are posed."""

from collections.abc import Iterator
from typing import cast

import bpy
import gpu
import numpy as np
from bpy.types import Object, SpaceView3D
from mathutils import Vector

from ..addon.hitboxes import hitboxes_of
from ..addon.properties.access import hitbox_list_of
from ..addon.ui import drawing
from ..addon.ui.focus import character
from ..core.ballistics.capsule import Capsule
from ..core.maths.transforms import Array

_MORE, _PLAIN, _LESS, _ACTIVE = (1.0, 0.25, 0.2), (1.0, 0.8, 0.2), (0.25, 0.7, 1.0), (1.0, 1.0, 1.0)
_HIDDEN_ALPHA = 0.35


def _unit_wire() -> Array:
    """Pairs of line ends on a capsule along Z: an offset in radii, then 0 for its start or 1 for its end."""
    turn = np.linspace(0, 2 * np.pi, 25)
    cos, sin, zero = np.cos(turn), np.sin(turn), np.zeros(25)
    strips = [np.column_stack([cos, sin, zero, zero + end]) for end in (0, 1)]
    # Two outlines, each a dome at either end and the sides between them.
    dome = np.column_stack([cos, zero, sin, zero + 1])[:13]
    outline = np.vstack([dome, dome * (-1, 1, -1, 0), dome[:1]])
    strips += [outline, outline[:, [1, 0, 2, 3]]]
    return np.vstack([np.stack([strip[:-1], strip[1:]], axis=1).reshape(-1, 4) for strip in strips])


_WIRE = _unit_wire()


def wires(armature: Object) -> Iterator[tuple[int, float, Array]]:
    """Each hitbox's index, its multiplier, and pairs of line ends in the world."""
    posed = armature.evaluated_get(bpy.context.evaluated_depsgraph_get())
    for index, box in enumerate(hitboxes_of(armature)):
        if bone := posed.pose.bones.get(box.bone):
            matrix = posed.matrix_world @ bone.matrix
            start, end, radius = Capsule(box.start, box.end, box.radius).carried(matrix)
            axis = Vector(box.end) - Vector(box.start)
            # Turned with the bone, so that the wire shows a twist.
            own = (axis if axis.length else Vector((0, 1, 0))).to_track_quat("Z", "Y")
            frame = np.array((matrix.to_quaternion() @ own).to_matrix())
            wire = start + _WIRE[:, 3:] * np.subtract(end, start) + radius * _WIRE[:, :3] @ frame.T
            yield index, box.multiplier, wire


def draw() -> None:
    context = bpy.context
    shown = [obj for obj in context.view_layer.objects if obj and obj.pose and _is_shown(obj)]
    if not shown or not context.space_data.overlay.show_overlays:
        return
    by_colour: dict[tuple[float, ...], list[Array]] = {}
    for armature in shown:
        active = hitbox_list_of(armature).active if armature == character() else None
        for index, multiplier, ends in wires(armature):
            colour = _MORE if multiplier > 1 else _LESS if multiplier < 1 else _PLAIN
            by_colour.setdefault(_ACTIVE if index == active else colour, []).append(ends)
    for tint, parts in by_colour.items():
        for test, alpha in (("NONE", _HIDDEN_ALPHA), ("LESS_EQUAL", 1.0)):
            gpu.state.depth_test_set(test)
            drawing.lines(np.vstack(parts), (*tint, alpha), 2.5 if tint == _ACTIVE else 1.5)
    gpu.state.depth_test_set("NONE")


def _is_shown(armature: Object) -> bool:
    """Whether to draw its hitboxes. Animators hide the armature and keep the mesh, so either counts."""
    stored = hitbox_list_of(armature)
    if not (stored.show and stored.boxes):
        return False
    viewport = cast(SpaceView3D, bpy.context.space_data)
    return armature.visible_get(viewport=viewport) or any(
        c.visible_get(viewport=viewport) for c in armature.children
    )
