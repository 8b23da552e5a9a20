"""Draws hurtboxes and attack shapes in the viewport, on the bones as they are posed."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import bpy
import gpu
import numpy as np
from bpy.types import Object, SpaceView3D
from mathutils import Vector

from ..addon.blender.relations import array
from ..addon.hitboxes import hitboxes_of
from ..addon.properties.access import hitbox_list_of, shape_list_of
from ..addon.properties.hitboxes import Capsules
from ..addon.rig.attack_shapes import attack_shapes
from ..addon.ui import drawing, swings
from ..addon.ui.focus import character, clip_focus, in_scene
from ..core.ballistics.capsule import Capsule
from ..core.ballistics.hitboxes import Hitbox
from ..core.control.markers import end_of
from ..core.maths.transforms import Array, transform_points
from ..core.maths.vectors import Vec3

_MORE, _PLAIN, _LESS, _ACTIVE = (1.0, 0.25, 0.2), (1.0, 0.8, 0.2), (0.25, 0.7, 1.0), (1.0, 1.0, 1.0)
_CLOSED, _OPEN = (0.7, 0.5, 1.0), (1.0, 0.15, 0.55)
_BANDS = 8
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


def wires(armature: Object, boxes: list[Hitbox] | None = None) -> Iterator[tuple[int, float, Array]]:
    """Each capsule's index, its multiplier, and pairs of line ends in the world. By default the hurtboxes."""
    posed = armature.evaluated_get(bpy.context.evaluated_depsgraph_get())
    for index, box in enumerate(hitboxes_of(armature) if boxes is None else boxes):
        if bone := posed.pose.bones.get(box.bone):
            matrix = posed.matrix_world @ bone.matrix
            axis = Vector(box.end) - Vector(box.start)
            # Turned with the bone, so that the wire shows a twist.
            own = (axis if axis.length else Vector((0, 1, 0))).to_track_quat("Z", "Y")
            frame = np.array((matrix.to_quaternion() @ own).to_matrix())
            yield index, box.multiplier, _wire(Capsule(box.start, box.end, box.radius).carried(matrix), frame)


def _wire(capsule: Capsule, frame: Array) -> Array:
    """Pairs of line ends on a capsule that lies along the Z axis of a 3×3 frame."""
    start, end, radius = capsule
    return start + _WIRE[:, 3:] * np.subtract(end, start) + radius * _WIRE[:, :3] @ frame.T


def draw() -> None:
    context = bpy.context
    if not context.space_data.overlay.show_overlays:
        return
    by_colour: dict[tuple[float, ...], list[Array]] = {}
    for armature in (obj for obj in context.view_layer.objects if obj and obj.pose):
        if is_shown(armature, hitbox_list_of(armature)):
            active = hitbox_list_of(armature).active if armature == character() else None
            for index, multiplier, ends in wires(armature):
                colour = _MORE if multiplier > 1 else _LESS if multiplier < 1 else _PLAIN
                by_colour.setdefault(_ACTIVE if index == active else colour, []).append(ends)
        if is_shown(armature, shape_list_of(armature)):
            shapes, opened = attack_shapes(armature), _draw_sweeps(armature)
            for index, _, ends in wires(armature, shapes):
                by_colour.setdefault(_OPEN if shapes[index] in opened else _CLOSED, []).append(ends)
    for tint, parts in by_colour.items():
        for test, alpha in (("NONE", _HIDDEN_ALPHA), ("LESS_EQUAL", 1.0)):
            gpu.state.depth_test_set(test)
            drawing.lines(np.vstack(parts), (*tint, alpha), 2.5 if tint in (_ACTIVE, _OPEN) else 1.5)
    gpu.state.depth_test_set("NONE")


def _draw_sweeps(armature: Object) -> list[Hitbox]:
    """Draws what each open shape has swept so far, and faintly what it will. Returns those shapes."""
    found, scene = clip_focus(), bpy.context.scene
    if not found or found.armature != armature:
        return []
    now = in_scene(armature, scene.frame_current + scene.frame_subframe, invert=True)
    opened = swings.open_shapes(found, now)
    for shape, entry in opened:
        for start, end, alpha in ((entry.item.frame, now, 0.3), (now, end_of(entry.item) or now, 0.1)):
            path = swings.path_of(_to_its_tips(shape), start, end).reshape(-1, 3)
            corners = transform_points(array(armature.matrix_world), path)
            # In narrow bands, or one would fold over where the two ends move opposite ways.
            rails = np.linspace(corners[::2], corners[1::2], _BANDS + 1)
            for pair in itertools.pairwise(rails):
                drawing.ribbon(np.stack(pair, axis=1).reshape(-1, 3), (*_OPEN, alpha))
            for side in (rails[0], rails[-1]):
                drawing.lines(side, (*_OPEN, 2 * alpha), 1.5, "LINE_STRIP")
        # A thrust sweeps no area, so it shows only by where it starts and ends.
        whole = swings.path_of(shape, entry.item.frame, end_of(entry.item) or now)
        for one, other in (*whole[:1], *whole[-1:]):
            capsule = Capsule(one, other, shape.radius).carried(array(armature.matrix_world))
            turn = Vector(np.subtract(capsule.end, capsule.start).tolist()).to_track_quat("Z", "Y")
            drawing.lines(_wire(capsule, np.array(turn.to_matrix())), (*_OPEN, 0.3), 1.0)
    return [shape for shape, _ in opened]


def _to_its_tips(shape: Hitbox) -> Hitbox:
    """The shape's axis, lengthened through both of its round ends."""
    start, end = Vector(shape.start), Vector(shape.end)
    out = ((end - start).normalized() if start != end else Vector((0, 1, 0))) * shape.radius
    return replace(shape, start=cast(Vec3, (start - out)[:]), end=cast(Vec3, (end + out)[:]))


def is_shown(armature: Object, stored: Capsules) -> bool:
    """Whether to draw these capsules. Animators hide the armature and keep the mesh, so either counts."""
    if not (stored.show and stored.boxes):
        return False
    viewport = cast(SpaceView3D, bpy.context.space_data)
    return armature.visible_get(viewport=viewport) or any(
        c.visible_get(viewport=viewport) for c in armature.children
    )
