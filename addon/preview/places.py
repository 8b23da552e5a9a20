"""The scenery that bullets hit: the built-in range, or a copy of the animator's scene."""

import functools
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import Mesh, Object
from mathutils.bvhtree import BVHTree

from ...core.ballistics.hitboxes import Target
from ...core.ballistics.world import Surface, World
from ...core.errors import AssetError
from ...core.maths.transforms import Array, scaling
from ...core.maths.vectors import Vec3, dot, minus, scaled
from ...core.preview.picture import Part, place_of
from ...core.preview.scenery import Scenery, fixed, floor, shooting_range
from ...core.preview.solids import merged
from ..blender import relations
from ..hitboxes import hitboxes_of
from ..properties.access import hitbox_list_of
from ..rig.rig import Rig
from .meshes import materials_of, parts_of

MAX_TRIANGLES = 1_000_000


@functools.cache
def the_range() -> Scenery:
    scenery = shooting_range()
    return replace(scenery, world=_world_of([floor(), *scenery.drawables[0].mesh.parts]))


def the_scene(rig: Rig, iron: Array, eye_height: float) -> Scenery:
    """Copies all that is visible but the rig as scenery. The player starts on whatever is under the gun."""
    depsgraph, to_metres = bpy.context.evaluated_depsgraph_get(), scaling(rig.metres)
    left_out = {*rig.objects, *relations.bone_shapes(rig.scene.objects)}
    characters = [
        obj for obj in rig.scene.objects if obj.pose and hitbox_list_of(obj).boxes and obj not in left_out
    ]
    solid: list[Part] = []
    bodies: list[Part] = []
    count = 0
    for instance in depsgraph.object_instances:
        obj, owner = (
            cast(Object, instance.object),
            cast(Object, (instance.parent or instance.object).original),
        )
        if obj.type != "MESH" or owner in left_out or not instance.show_self or not owner.visible_get():
            continue
        if (count := count + len(obj.data.loop_triangles)) > MAX_TRIANGLES:
            raise AssetError(
                f"The scene has over {MAX_TRIANGLES:,} triangles, too many to preview in. "
                "Hide some of it, or shoot on the range."
            )
        is_body = relations.depends_on(owner, set(characters))
        world = to_metres @ relations.array(instance.matrix_world)
        (bodies if is_body else solid).extend(parts_of(cast(Mesh, obj.data), materials_of(obj), world))
    targets = [_target(character.evaluated_get(depsgraph), to_metres) for character in characters]

    x, y, z = place_of(iron)
    ground = _world_of(solid)((x, y, z + 0.5), (x, y, z - 100))
    scene = fixed(merged([*solid, *bodies]))
    level = ground.point[2] if ground else min(z - eye_height, 0.0)
    # Without ground of its own, the scene gets the range's floor, if nothing of it would be buried.
    has_floor = ground is None and all(part.positions[:, 2].min() > -0.01 for part in scene.mesh.parts)
    feet, yaw = (x, y, 0.0 if has_floor else level), math.degrees(math.atan2(iron[0, 1], iron[1, 1]))
    return Scenery([scene], _world_of(solid + [floor()] * has_floor), targets, feet, yaw, has_floor)


def _target(armature: Object, to_metres: Array) -> Target:
    world = to_metres @ relations.array(armature.matrix_world)
    matrices = {bone.name: world @ relations.array(bone.matrix) for bone in armature.pose.bones}
    return Target(armature.name, hitboxes_of(cast(Object, armature.original)), matrices)


def _world_of(parts: Iterable[Part]) -> World:
    corners = np.concatenate([np.zeros((0, 3)), *(part.positions for part in parts)])
    tree: Any = BVHTree.FromPolygons(
        corners.tolist(), np.arange(len(corners)).reshape(-1, 3).tolist(), all_triangles=True
    )

    def cast(start: Vec3, end: Vec3) -> Surface | None:
        along = minus(end, start)
        point, normal, _, _ = tree.ray_cast(start, along, math.hypot(*along))
        if point is None:
            return None
        return Surface(point[:], scaled(normal[:], -math.copysign(1, dot(normal[:], along))))

    return cast
