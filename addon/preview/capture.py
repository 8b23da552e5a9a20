"""A rig as plain data: the nodes, skin and sampled clips that an export would hold."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np
from bpy.types import Mesh

from ...core.errors import AssetError
from ...core.export.options import ExportOptions
from ...core.feel.geometry import Geometry
from ...core.maths.transforms import Array
from ...core.preview.figure import Figure
from ...core.preview.hands import Hands
from ...core.preview.lenses import with_clear_lenses
from ...core.preview.picture import Part
from ...core.preview.solids import merged
from ...core.rig import names
from .. import markup
from ..bake.own_clips import finely_if_constrained, hands_of
from ..blender import channels
from ..blender.state import object_mode
from ..export.animation import sample_clips
from ..export.contents import chosen_objects
from ..export.own_joints import needing_own_joints
from ..export.sampler import Sampler
from ..export.tree import Tree, build_tree
from ..rig.clips import Clip
from ..rig.rig import Rig
from ..rig.root import ground_space
from ..rig.shapes import Shape, read_shapes
from ..rig.stage import Stage, staged
from ..rig.view_space import read_view_space
from .meshes import materials_of, parts_of


@dataclass
class Gun:
    figure: Figure  # in view space
    hands: Hands
    geometry: Geometry
    iron: Array  # the iron camera in the animator's scene


def capture_gun(rig: Rig) -> Gun:
    hands, clips = hands_of(rig)
    with object_mode(), staged(rig) as stage:
        view = read_view_space(stage)
        figure, tree = _figure(stage, clips, (), np.linalg.inv(view.iron))
    figure.mesh = with_clear_lenses(figure, view.geometry)
    if hands.bolt:
        _confine_bolt(rig, figure, tree, rig.clip(hands.bolt))
    return Gun(figure, hands, view.geometry, view.iron)


def capture_character(rig: Rig, faces: str) -> Figure:
    """Copies a character and the clips that its moveset uses, standing at its armature's origin."""
    moveset = markup.moveset_of(rig)
    if not moveset.commands:
        raise AssetError(
            f"'{rig.main.name}' has neither HP_ bones nor a moveset. For a gun, press Conform. "
            "For a character, add commands in the Moveset panel."
        )
    used = {name for name, _ in moveset.clip_uses()}
    events = (event for name in used & set(moveset.clips) for event in moveset.clips[name].events)
    bones = {value for event in events for value in event.params.values() if isinstance(value, str)}
    bones |= {bone.name for bone in rig.main.data.bones if bone.parent is None}  # for root motion
    with object_mode(), staged(rig) as stage:
        space = ground_space(stage, faces)
        return _figure(
            stage, [finely_if_constrained(rig, clip) for clip in rig.clips if clip.name in used], bones, space
        )[0]


def _figure(stage: Stage, clips: list[Clip], bones: Collection[str], space: Array) -> tuple[Figure, Tree]:
    objects = chosen_objects(stage.rig, ExportOptions())
    shapes = read_shapes(stage, objects)
    tree = build_tree(stage.rig, objects, shapes, set(bones), needing_own_joints(stage, shapes, clips))
    sampler = Sampler(stage, tree, shapes)
    parts = [part for shape in shapes for part in _parts(stage, tree, sampler, shape)]
    parts += _instanced_parts(stage, tree)
    animations, _ = sample_clips(stage, tree, sampler, clips)
    figure = Figure(tree.nodes, animations, sampler.binds, merged(parts), space)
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


def _instanced_parts(stage: Stage, tree: Tree) -> Iterator[Part]:
    for node, (obj, bone) in enumerate(tree.sources):
        for member, offset in stage.instances(obj) if bone is None else ():
            with stage.mesh(member) as mesh:
                world = stage.world(obj) @ offset
                yield from parts_of(mesh, materials_of(member), world, skin=node) if mesh else ()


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
