"""A rig as plain data: the nodes, skin and sampled clips that an export would hold."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from bpy.types import Mesh

from ...core.ballistics.capsule import Capsule
from ...core.control.fighters import Hurtbox
from ...core.control.moveset import Moveset
from ...core.control.timeline import Timeline
from ...core.errors import AssetError
from ...core.export.options import ExportOptions
from ...core.feel.geometry import Geometry
from ...core.feel.profile import Profile
from ...core.maths.transforms import Array
from ...core.maths.vectors import Vec3
from ...core.preview.figure import Figure
from ...core.preview.lenses import with_clear_lenses
from ...core.preview.picture import Part
from ...core.preview.solids import merged
from ...core.rig import names
from ...core.weapon.clips import GunClips
from .. import markup
from ..bake.aims import read_aims
from ..bake.own_feel import own_feel_clips, read_tables
from ..bake.sampling import finely_if_constrained, gun_clips_to_sample
from ..blender import channels
from ..blender.state import object_mode
from ..export.animation import sample_clips
from ..export.contents import chosen_objects
from ..export.curvature import refiner_for
from ..export.own_joints import needing_own_joints
from ..export.sampler import Sampler
from ..export.tree import Source, Tree, build_tree
from ..hitboxes import hitboxes_of
from ..rig.clips import Clip
from ..rig.motion import with_motion
from ..rig.rig import Rig
from ..rig.roles import playable_clips
from ..rig.root import ground_space
from ..rig.shapes import Shape, read_shapes
from ..rig.stage import Stage, staged
from ..rig.view_space import read_view_space
from .meshes import materials_of, parts_of


@dataclass
class Gun:
    figure: Figure  # in view space
    clips: GunClips
    geometry: Geometry
    iron: Array  # the iron camera in the animator's scene
    sources: list[Source]  # what each of the figure's nodes stands for


def capture_gun(rig: Rig, profile: Profile, only: list[Clip] | None = None) -> Gun:
    """Copies a gun, with the poses of every clip that it may play, or of `only` these."""
    with object_mode(), staged(rig) as stage:
        view = read_view_space(stage)
        tables = read_tables(stage, view, profile, own_feel_clips(rig, view.geometry))
        aims = {} if only else read_aims(stage, playable_clips(rig))
        figure, tree = _figure(stage, only or gun_clips_to_sample(rig), (), np.linalg.inv(view.iron))
    figure.mesh = with_clear_lenses(figure, view.geometry)
    clips = replace(markup.gun_clips(rig), tables=tables, aims=aims)
    if clips.roles.get("bolt") in figure.reels:
        _confine_bolt(rig, figure, tree, rig.clip(clips.roles["bolt"]))
    return Gun(figure, clips, view.geometry, view.iron, tree.sources)


def capture_character(
    rig: Rig, faces: str, as_exported: bool = False, moveset: Moveset | None = None
) -> Figure:
    """Copies a character and the clips of its moveset or another, standing at its armature's origin.

    `as_exported` samples them between frames where an export does, which is slower, and what a game shows.
    """
    moveset = moveset or markup.moveset_of(rig)
    if not moveset.commands:
        raise AssetError(
            f"'{rig.main.name}' has nothing to play yet. For a gun, press Conform. "
            "For a character, add commands in the Moveset panel."
        )
    used = {name for name, _ in moveset.clip_uses()}
    events = (event for name in used & set(moveset.clips) for event in moveset.clips[name].events)
    bones = {value for event in events for value in event.params.values() if isinstance(value, str)}
    bones |= {bone.name for bone in rig.main.data.bones if bone.parent is None}  # for root motion
    with object_mode(), staged(rig) as stage:
        space = ground_space(stage, faces)
        clips = [clip for clip in rig.clips if clip.name in used]
        clips = clips if as_exported else [finely_if_constrained(rig, clip) for clip in clips]
        figure, _ = _figure(stage, clips, bones, space, as_exported)
        figure.hurtboxes = _standing_hurtboxes(stage, moveset.idle, space)
    return figure


def with_paths(
    rig: Rig, moveset: Moveset, figure: Figure, faces: str, known: Moveset | None = None
) -> Moveset:
    """The moveset with the motion of the figure's clips. That of a clip which is as in `known` is kept.

    The figure's reels travel as in Blender, so it learns what to take off those that play in place.
    """
    clips = {name: clip for name, clip in moveset.clips.items() if name in figure.reels}
    kept = {
        name: replace(clip, motion=known.clips[name].motion)
        for name, clip in clips.items()
        if known and name in known.clips and _traced_for(known.clips[name]) == _traced_for(clip)
    }

    def traced(timelines: dict[str, Timeline]) -> dict[str, Timeline]:
        return with_motion(rig, replace(moveset, clips=timelines), faces).clips if timelines else {}

    fresh = {name: clip for name, clip in clips.items() if name not in kept}
    still = traced(
        {name: replace(clip, in_place=False, events=()) for name, clip in fresh.items() if clip.in_place}
    )
    figure.left_out = {name: motion for name, motion in figure.left_out.items() if name in kept}
    figure.left_out |= {name: clip.motion for name, clip in still.items()}
    return replace(moveset, clips=moveset.clips | kept | traced(fresh))


def _traced_for(clip: Timeline) -> object:
    """All of a clip's markup that its motion depends on."""
    named = [(e.type, e.frame, e.end, e.params.get("box"), e.params.get("socket")) for e in clip.events]
    return clip.in_place, clip.additive, [event for event in named if any(event[3:])]


def _standing_hurtboxes(stage: Stage, idle: str, space: Array) -> tuple[Hurtbox, ...]:
    rig = stage.rig
    boxes = [box for box in hitboxes_of(rig.main) if box.bone in rig.main.data.bones]
    for clip in (clip for clip in rig.clips if boxes and clip.name == idle):
        stage.play(clip)
        stage.go(clip.range[0])
    placed = [
        Capsule(box.start, box.end, box.radius).carried(space @ stage.bone(rig.main, box.bone))
        for box in boxes
    ]
    return tuple(
        Hurtbox(box.name, _rounded(start), _rounded(end), round(radius, 4), box.multiplier)
        for box, (start, end, radius) in zip(boxes, placed, strict=True)
    )


def _rounded(point: Vec3) -> Vec3:
    return round(point[0], 4), round(point[1], 4), round(point[2], 4)


def _figure(
    stage: Stage, clips: list[Clip], bones: Collection[str], space: Array, refines: bool = False
) -> tuple[Figure, Tree]:
    objects = chosen_objects(stage.rig, ExportOptions())
    shapes = read_shapes(stage, objects)
    tree = build_tree(stage.rig, objects, shapes, set(bones), needing_own_joints(stage, shapes, clips))
    sampler = Sampler(stage, tree, shapes)
    by_object = {shape.obj.name: list(_parts(stage, tree, sampler, shape)) for shape in shapes}
    for name, part in _instanced_parts(stage, tree):
        by_object.setdefault(name, []).append(part)
    parts = [part for found in by_object.values() for part in found]
    refiner = refiner_for(stage, tree, shapes, sampler.binds[:, :3, 3]) if refines else None
    animations, _ = sample_clips(stage, tree, sampler, clips, refiner)
    figure = Figure(tree.nodes, animations, sampler.binds, merged(parts), space)
    figure.objects = by_object
    figure.lengths = {
        node.name: obj.data.bones[bone].length * float(np.linalg.norm(shed[:3, 1]))
        for node, (obj, bone), shed in zip(tree.nodes, tree.sources, sampler.shed, strict=True)
        if bone and obj.type == "ARMATURE"
    }
    return figure, tree


def _parts(stage: Stage, tree: Tree, sampler: Sampler, shape: Shape) -> Iterator[Part]:
    """A shape's triangles, with its shape keys as the base pose has them."""
    mesh, materials, points = cast(Mesh, shape.mesh), materials_of(shape.obj), shape.morphed(stage)
    if shape.armature is None:
        node = tree.sources.index((shape.obj, None))
        return parts_of(mesh, materials, sampler.binds[node] @ sampler.shed[node], points, node)
    skin = tree.skin(shape)
    return parts_of(mesh, materials, shape.world, points, (skin.joints, skin.weights))


def _instanced_parts(stage: Stage, tree: Tree) -> Iterator[tuple[str, Part]]:
    for node, (obj, bone) in enumerate(tree.sources):
        for member, offset in stage.instances(obj) if bone is None else ():
            with stage.mesh(member) as mesh:
                world = stage.world(obj) @ offset
                for part in parts_of(mesh, materials_of(member), world, skin=node) if mesh else ():
                    yield obj.name, part


def _confine_bolt(rig: Rig, figure: Figure, tree: Tree, bolt: Clip) -> None:
    """Keeps the bolt's clip off HP_Root and whatever it does not key, as a bake does."""
    keyed = {
        (t.owner, channels.split_bone_path(curve.data_path)[0]) for t in bolt.tracks for curve in t.curves()
    }
    reel = figure.reels[bolt.name]
    moves = np.ptp(reel.poses, axis=0).max(axis=1) > 1e-5
    mask = np.array([source in keyed for source in tree.sources]) | moves
    mask[tree.sources.index((rig.main, names.HP_ROOT))] = False
    figure.reels[bolt.name] = reel._replace(mask=mask.astype(float))
