"""From a rig in Blender to the plain snapshot that the rules read."""

from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import ID

from ...core.maths.transforms import scaling
from ...core.rig import names
from ...core.rig.snapshot import KeyedChannel, Part, RigSnapshot, Skinning
from ..blender import actions, channels, progress, relations
from ..blender.drivers import drivers_of
from ..blender.owners import owners_of
from ..rig.doubts import doubts_of
from ..rig.rig import Rig
from ..rig.shapes import ENGINE_WEIGHTS, Shape
from ..rig.stage import Stage
from . import body, follow
from .sights import find_blockages

PRESERVE_VOLUME = "Preserve Volume"

_SKINNING_FRAMES = 400  # spread over all clips
_RESHAPING = {
    "SUBSURF",
    "MULTIRES",
    "CORRECTIVE_SMOOTH",
    "SMOOTH",
    "LAPLACIANSMOOTH",
    "LATTICE",
    "SHRINKWRAP",
}


def take_snapshot(stage: Stage, shapes: list[Shape], as_weapon: bool) -> RigSnapshot:
    rig, main = stage.rig, stage.rig.armature
    has_root = main is not None and names.HP_ROOT in main.data.bones
    pieces = body.gun_pieces(body.all_pieces(stage, shapes)[0]) if as_weapon else []
    length, bones = body.length_of(pieces), stage.bones(main) if main else {}
    return RigSnapshot(
        name=(main or rig.parts[0]).name,
        bones=bones,
        matrix=scaling(1 / rig.metres) @ stage.world(main) if main else np.eye(4),
        is_weapon=as_weapon,
        length=length,
        parts=tuple(_parts(rig, shapes)) if has_root else (),
        obstacles=tuple(follow.find_obstacles(stage, shapes, length)) if has_root else (),
        channels=tuple(keyed_channels(rig)),
        skinning=tuple(_skinning(stage, shapes)),
        scripted_drivers=tuple(_scripted_drivers(rig)),
        blockages=tuple(find_blockages(pieces, bones)),
        doubts=doubts_of(main) if main else (),
    )


def _parts(rig: Rig, shapes: list[Shape]) -> Iterator[Part]:
    main = rig.main
    for shape in shapes:
        count = len(shape.points)
        if shape.armature is None:
            yield Part(shape.obj.name, count, loose=follow.is_loose(shape.obj, main))
        elif shape.armature == main:
            by_bone = shape.vertices_by_bone().items()
            outside = {b: n for b, n in by_bone if not relations.is_under(main.data.bones[b], names.HP_ROOT)}
            # Vertices that no face uses are never drawn.
            unweighted = int((shape.weights[np.unique(shape.triangles), 0] == 0).sum())
            yield Part(shape.obj.name, count, unweighted, outside)
    for obj in rig.parts:
        if obj.type == "EMPTY":
            yield Part(obj.name, 0, loose=follow.is_loose(obj, main))


def keyed_channels(rig: Rig) -> Iterator[KeyedChannel]:
    rotations: dict[ID, dict[str, str]] = {
        obj: {bone.name: channels.rotation_property(bone) for bone in obj.pose.bones} for obj in rig.armatures
    }
    for track in (track for clip in rig.clips for track in clip.layers):
        if track.owner not in rotations:
            continue
        action, owner, rotation_of = track.action.name, track.owner.name, rotations[track.owner]
        by_path: dict[str, list[bpy.types.FCurve]] = {}
        for curve in track.curves():
            by_path.setdefault(curve.data_path, []).append(curve)
        for path, curves in by_path.items():
            name, keyed = channels.split_bone_path(path)
            if name is None:
                continue
            reads = rotation_of.get(name, "")
            matters = names.is_camera(name) and keyed in ("location", "scale", reads)
            moved = matters and any(_leaves_rest(curve, keyed) for curve in curves)
            yield KeyedChannel(action, owner, name, keyed, bool(reads), reads, moved)


def _leaves_rest(curve: bpy.types.FCurve, keyed: str) -> bool:
    rest, values = channels.REST[keyed][curve.array_index], actions.keys(curve)[:, 1]
    if keyed == "rotation_axis_angle" and curve.array_index:
        return False
    return not np.allclose(np.abs(values) if keyed == "rotation_quaternion" else values, rest, atol=1e-5)


def _skinning(stage: Stage, shapes: list[Shape]) -> Iterator[Skinning]:
    skinned = [shape for shape in shapes if shape.armature]
    causes = {shape.obj: list(_skinning_causes(shape)) for shape in skinned}
    suspects = [shape for shape in skinned if causes[shape.obj] or shape.most_weights > ENGINE_WEIGHTS]
    distances = dict.fromkeys(causes, 0.0)
    clips = [clip for clip in stage.rig.own_clips if suspects and not clip.too_long()]
    for clip in progress.through([None, *clips]):
        frames = clip.frames() if clip else np.zeros(1)
        for _ in stage.run(clip, frames[:: len(frames) * len(clips) // _SKINNING_FRAMES + 1]):
            for shape in suspects:
                shown, shipped = stage.vertices(shape.obj), shape.posed(stage)
                if shown.shape == shipped.shape:
                    gap = float(np.linalg.norm(shown - shipped, axis=1).max())
                    distances[shape.obj] = max(distances[shape.obj], gap)
    for shape in skinned:
        yield Skinning(shape.obj.name, tuple(causes[shape.obj]), shape.most_weights, distances[shape.obj])


def _skinning_causes(shape: Shape) -> Iterator[str]:
    modifiers = relations.armature_modifiers(shape.obj)
    if any(modifier.use_deform_preserve_volume for modifier in modifiers):
        yield PRESERVE_VOLUME
    if any(modifier.use_bone_envelopes for modifier in modifiers):
        yield "envelopes"
    if any(shape.armature.data.bones[bone].bbone_segments > 1 for bone in shape.vertices_by_bone()):
        yield "bendy bones"
    if len(modifiers) > 1:
        yield "several Armature modifiers"
    elif any(modifier.vertex_group for modifier in modifiers):
        yield "a vertex group that masks its Armature modifier"
    stack = list(shape.obj.modifiers)
    for modifier in stack[stack.index(modifiers[0]) :] if modifiers else stack:
        if modifier.type in _RESHAPING and modifier.show_viewport:
            yield f"the modifier '{modifier.name}' after its armature"


def _scripted_drivers(rig: Rig) -> Iterator[tuple[str, str]]:
    if not bpy.app.autoexec_fail:
        return
    for owner, obj in owners_of(rig.objects).items():
        for curve in drivers_of(owner):
            driver = curve.driver
            if driver.type == "SCRIPTED" and not (driver.is_simple_expression or driver.is_valid):
                yield obj.name, curve.data_path
