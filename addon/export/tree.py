"""Which bones and objects an export holds, and how they hang together as one tree."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np
from bpy.types import Object

from ...core.export.clip_names import unique
from ...core.export.model import ModelNode, Skin
from ...core.rig import names
from ..blender import relations
from ..rig.rig import Rig
from ..rig.shapes import Shape

# An object, or one of its bones. A skinned mesh with a bone's name stands for a joint of its own under that
# bone (see own_joints.py), and with UNWEIGHTED for the joint that holds its vertices without weights.
Source = tuple[Object, str | None]

UNWEIGHTED = ""
ADDED_ROOT = "RootMotion"


@dataclass
class Tree:
    """The nodes of an export and what each stands for. Parents come before their children."""

    sources: list[Source]
    nodes: list[ModelNode]
    floors: list[int | None]  # how far up each node may move; see `tracks.fit_tree`
    carrier: int | None = None  # the bone above all the rest that holds the root motion, if a clip has any
    is_rearranged: bool = False  # whether that took nodes under it that are not under it in Blender

    def skin(self, shape: Shape) -> Skin:
        """A skinned shape's weights, on this tree's nodes."""
        indices = {source: index for index, source in enumerate(self.sources)}
        armature = cast(Object, shape.armature)
        bones = armature.pose.bones.keys()
        joints = [indices.get((shape.obj, bone), indices.get((armature, bone), 0)) for bone in bones]
        skin, bare = (
            Skin(np.array(joints or [0])[shape.bones], shape.weights.copy()),
            shape.weights[:, 0] == 0,
        )
        skin.joints[bare, 0], skin.weights[bare, 0] = indices.get((shape.obj, UNWEIGHTED), 0), 1
        return skin


def is_own_joint(source: Source) -> bool:
    return bool(source[1]) and source[0].type != "ARMATURE"


def build_tree(
    rig: Rig,
    objects: list[Object],
    shapes: list[Shape],
    named_bones: set[str],
    with_own_joints: Collection[Object],
    root: str | None = None,
    travels: bool = False,
) -> Tree:
    """Arranges `objects` and their bones. `named_bones`, such as an event's, are kept even as controls.

    So is a character's `root` bone. If it `travels`, one bone carries all the rest; see root_motion.py.
    """
    skinned = {shape.obj for shape in shapes if shape.armature}
    wanted = [
        *dict.fromkeys([*_bones(rig, objects, shapes, named_bones), *([(rig.main, root)] if root else [])]),
        *((s.obj, bone) for s in shapes if s.obj in with_own_joints for bone in s.vertices_by_bone()),
        *((s.obj, UNWEIGHTED) for s in shapes if s.armature and not s.weights[:, 0].all()),
        *((obj, None) for obj in objects if obj.type != "ARMATURE"),
    ]
    holders = {source for source in wanted if source[1] is not None or source[0] not in skinned}
    parents = {source: _parent(rig, source, holders) for source in wanted}
    carrier = _carrier(rig, parents, shapes, root) if travels else None
    strays = [s for s in parents if carrier and s in holders and parents[s] is None and s != carrier]
    if carrier:
        parents |= {carrier: None} | dict.fromkeys(strays, carrier)
    sources = list(_parents_first(parents))
    indices: dict[Source | None, int] = {source: index for index, source in enumerate(sources)}
    nodes = [
        ModelNode(name, indices.get(parents[source]), source[1] is not None or source == carrier)
        for source, name in zip(sources, _names(rig, sources), strict=True)
    ]
    tops = [indices.get((rig.main, name)) for name in (names.HP_ROOT, names.ROOT)] if rig.is_weapon else []
    floors = [_floor(nodes, index, [*tops, indices.get(carrier)]) for index in range(len(nodes))]
    return Tree(sources, nodes, floors, indices.get(carrier), bool(strays))


def _carrier(rig: Rig, parents: dict[Source, Source | None], shapes: list[Shape], root: str | None) -> Source:
    """The top bone of the root's chain, unless it moves vertices. Else the armature stands for a new bone."""
    top: Source = (rig.main, root)
    while above := parents.get(top):
        top = above
    is_weighted = any(shape.armature == rig.main and top[1] in shape.vertices_by_bone() for shape in shapes)
    return (rig.main, None) if is_weighted else top


def _bones(rig: Rig, objects: list[Object], shapes: list[Shape], named: set[str]) -> Iterator[Source]:
    needed: set[Source] = {(s.armature, bone) for s in shapes if s.armature for bone in s.vertices_by_bone()}
    # A socket stays while its prop is hidden, since the game puts its own there.
    props = [obj for obj in rig.objects if obj.parent in objects and relations.has_surface(obj)]
    held = [*objects, *filter(rig.is_hidden, props)]
    links = {link for obj in held for link in (obj, *relations.ancestors(obj))}
    needed |= {(link.parent, relations.parent_bone(link)) for link in links if link.parent}
    controls = {
        t for obj in rig.armatures for _, c in relations.constraints(obj) for t in relations.targets(c)
    }
    left_out = [obj for obj in rig.parts if obj not in objects]
    for armature in rig.armatures:
        is_partial = any(relations.skin_of(obj) == armature for obj in left_out)
        for bone in armature.pose.bones:
            source = (armature, bone.name)
            is_spec = names.is_spec_bone(bone.name) and (armature == rig.main or bone.name != names.ROOT)
            is_leaf = bone.name.endswith("_end") and not bone.children
            deforms = bone.bone.use_deform and not (is_leaf or source in controls)
            # With part of an armature's meshes left out, a bone must lead to what remains.
            in_use = not is_partial or any(
                (armature, child.name) in needed for child in bone.children_recursive
            )
            is_wanted = armature in objects and ((deforms and in_use) or is_spec or bone.name in named)
            if source in needed or is_wanted or (is_spec and armature == rig.main):
                yield source


def _parent(rig: Rig, source: Source, holders: set[Source]) -> Source | None:
    obj, bone = source
    if source not in holders:
        return None  # a skinned mesh, which only its joints move
    if is_own_joint(source):
        return cast(Object, relations.skin_of(obj)), bone
    above = [found for found in _above(obj, bone, rig.main) if found in holders]
    root, hp_root = (rig.main, names.ROOT), (rig.main, names.HP_ROOT)
    if not rig.is_weapon or source == root:
        return above[0] if above and not (rig.is_weapon and source == root) else None
    is_on_camera = any(found[0] == rig.main and names.is_camera(found[1] or "") for found in above)
    is_own_bone = obj == rig.main and bone is not None
    if hp_root in above or is_on_camera or (is_own_bone and above):
        return above[0]
    if is_own_bone or hp_root not in holders:
        return root if root in holders else None
    # Whatever holds it in Blender, it takes the feel in the engine.
    return next((found for found in above[:1] if found[0] != rig.main), hp_root)


def _above(obj: Object, bone: str | None, main: Object) -> Iterator[Source]:
    """What a node could hang from, the nearest first. Nothing is above the main armature, even a hand."""
    if bone:
        yield from ((obj, parent.name) for parent in obj.data.bones[bone].parent_recursive)
    for link in (obj, *relations.ancestors(obj)):
        if link == main or link.parent is None:
            return
        if name := relations.parent_bone(link):
            yield link.parent, name
            yield from (
                (link.parent, parent.name) for parent in link.parent.data.bones[name].parent_recursive
            )
        yield link.parent, None


def _parents_first(parents: dict[Source, Source | None]) -> Iterator[Source]:
    children: dict[Source | None, list[Source]] = {}
    for source, parent in parents.items():
        children.setdefault(parent, []).append(source)
    waiting = children.get(None, [])[::-1]
    while waiting:
        yield (source := waiting.pop())
        waiting += children.get(source, [])[::-1]


def _names(rig: Rig, sources: list[Source]) -> list[str]:
    """A unique name for each node. Where two share one, the main armature's bone keeps it."""
    order = sorted(sources, key=lambda source: (source[0] != rig.main, is_own_joint(source), not source[1]))
    given = dict(zip(order, unique(map(_wished_name, order)), strict=True))
    return [given[source] for source in sources]


def _wished_name(source: Source) -> str:
    obj, bone = source
    if bone is None:
        return ADDED_ROOT if obj.type == "ARMATURE" else obj.name
    return bone if obj.type == "ARMATURE" else f"{obj.name}_{bone or 'Unweighted'}"


def _floor(nodes: list[ModelNode], index: int, tops: list[int | None]) -> int | None:
    parent = nodes[index].parent
    while parent is not None and parent not in tops:
        parent = nodes[parent].parent
    return parent
