"""What Blender shows, asked in the plainest way, so that the sampler's short cuts can be held against it.

It plays a copy of the animator's scene with every modifier and curve on, and reads what the viewport would
draw. The copy, unlike the scene itself, writes nothing back over a pose that is not keyed yet.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Object, Scene

from ....core.maths.transforms import Array, scaling
from ....core.rig.travel import Travel
from ...blender import actions, drivers, layers, relations
from ...blender.journal import Journal
from ...blender.owners import owners_of
from ...rig.clips import Clip
from ...rig.rest import at_rest
from ...rig.rig import Rig


class Piece(NamedTuple):
    """A mesh that is drawn: an object's own, or one that it instances."""

    points: Array
    corners: Array  # the indices of the points that faces use


class Sight(NamedTuple):
    """What Blender draws at one frame, in metres."""

    pieces: dict[Object, list[Piece]]  # of the objects that are seen
    heads: dict[tuple[Object, str | None], Array]  # of their bones, and of empties


class Witness:
    def __init__(self, rig: Rig, scene: Scene, layered: Journal) -> None:
        self._rig, self._scene, self._layered = rig, scene, layered
        self._playing: Clip | None = None

    def look(self, clip: Clip | None, frame: float, left_out: Travel | None = None) -> Sight:
        """What is drawn at a frame. With `left_out`, as one sees it who goes along with that travel."""
        if clip is not self._playing:
            self._play(clip)
        self._scene.frame_set(math.floor(frame), subframe=frame - math.floor(frame))
        sight, to_seen = Sight({}, {}), scaling(self._rig.metres)
        depsgraph: Any = self._scene.view_layers[0].depsgraph
        if left_out:
            main = self._rig.main.evaluated_get(depsgraph)
            posed = main.pose.bones[left_out.bone].matrix if left_out.bone else np.eye(4)
            followed = to_seen @ np.array(main.matrix_world) @ np.array(posed)
            to_seen = np.linalg.inv(left_out.moves(followed[None], on_ground=True)[0]) @ to_seen
        for drawn in depsgraph.object_instances:
            obj, world = drawn.object, to_seen[:3] @ np.array(drawn.matrix_world)
            holder = drawn.parent if drawn.is_instance else obj
            if holder.hide_render and holder.original in self._rig.blinking:
                continue
            if obj.type == "MESH" and obj.data.loops:
                if not (drawn.is_instance and _is_left_out_of_collection(holder, obj)):
                    sight.pieces.setdefault(holder.original, []).append(_piece(obj.data, world))
            elif obj.type in ("ARMATURE", "EMPTY") and not drawn.is_instance:
                sight.heads[obj.original, None] = world[:, 3]
                for bone in obj.pose.bones if obj.pose else ():
                    sight.heads[obj.original, bone.name] = world @ (*bone.head, 1)
        return sight

    def _play(self, clip: Clip | None) -> None:
        self._layered.close()
        stopped = {track.owner: (None, "") for track in self._playing.tracks} if self._playing else {}
        started = {track.owner: (track.action, track.slot) for track in clip.tracks} if clip else {}
        for owner, (action, slot) in (stopped | started).items():
            player = self._scene if owner == self._rig.scene else owner
            actions.assign(player, action, slot)
            player.update_tag()
        for track in clip.active_polish if clip else ():
            layers.stack_for_now(track.owner, track.action, track.slot, self._layered)
        self._playing = clip


@contextmanager
def witnessing(rig: Rig, objects: list[Object]) -> Iterator[Witness]:
    """A witness of these objects alone. Everything is put back afterwards."""
    with at_rest(rig, objects) as journal:
        bpy.context.view_layer.update()  # frees Blender's copies of the actions, large for a long take
        scene = rig.scene.copy()
        journal.callback(bpy.data.scenes.remove, scene)
        for child in scene.collection.children[:]:
            scene.collection.children.unlink(child)
        for obj in scene.collection.objects[:]:
            scene.collection.objects.unlink(obj)
        for layer in scene.view_layers[1:]:
            scene.view_layers.remove(layer)
        scene.view_layers.new("Witness")  # in which no object's eye is closed
        scene.view_layers.remove(scene.view_layers[0])
        scene.render.use_simplify = False
        scene.render.frame_map_old = scene.render.frame_map_new = 100  # an export leaves it out, and says so
        owners = owners_of(rig.objects)
        drivers.redirect(owners, rig.scene, scene, journal)
        for owner in owners:
            actions.empty_strips(owner, journal)
        for obj in objects:
            scene.collection.objects.link(obj)
            for modifier in relations.armature_modifiers(obj):  # the rule engine-skinning measures this
                journal.set(modifier, "use_deform_preserve_volume", False)
        yield Witness(rig, scene, journal.enter_context(Journal()))


def _is_left_out_of_collection(holder: Object, member: Object) -> bool:
    """Whether an instanced member is one that an export leaves out: unrendered, or a bone's shape."""
    if not (holder.instance_type == "COLLECTION" and holder.instance_collection):
        return False
    return member.hide_render or member.original in relations.bone_shapes(
        holder.original.instance_collection.all_objects
    )


def _piece(mesh: Any, world: Array) -> Piece:
    points, corners = np.empty(3 * len(mesh.vertices), "f4"), np.empty(len(mesh.loops), "i4")
    mesh.attributes["position"].data.foreach_get("vector", points)
    mesh.attributes[".corner_vert"].data.foreach_get("value", corners)
    return Piece(points.reshape(-1, 3) @ world[:, :3].T + world[:, 3], corners)
