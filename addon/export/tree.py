"""Which bones and objects an export holds, and how they hang together as one tree."""

from collections.abc import Iterator
from dataclasses import dataclass

from bpy.types import Object

from ...core.clip_names import unique
from ...core.model import Node
from ...core.rig import names
from .. import relations
from ..rig import Rig
from ..shapes import Shape

# An object, or one of its bones. A skinned mesh with the bone UNWEIGHTED stands for a joint that holds
# the vertices which have no weights.
Source = tuple[Object, str | None]

UNWEIGHTED = ""


@dataclass
class Tree:
    """Parents come before their children."""

    sources: list[Source]
    nodes: list[Node]
    floors: list[int | None]  # how far up each node may move; see `tracks.fit_tree`

    def index(self, source: Source) -> int | None:
        return self.sources.index(source) if source in self.sources else None


def build_tree(rig: Rig, objects: list[Object], shapes: list[Shape], named_bones: set[str]) -> Tree:
    """`objects` are those to export. `named_bones`, such as an event's, are kept even as controls."""
    skinned = {shape.obj for shape in shapes if shape.armature}
    wanted = [
        *_bones(rig, objects, shapes, named_bones),
        *((s.obj, UNWEIGHTED) for s in shapes if s.armature and not s.weights[:, 0].all()),
        *((obj, None) for obj in objects if obj.type != "ARMATURE"),
    ]
    holders = {source for source in wanted if source[1] is not None or source[0] not in skinned}
    parents = {source: _parent(rig, source, holders) for source in wanted}
    sources = list(_parents_first(parents))
    indices: dict[Source | None, int] = {source: index for index, source in enumerate(sources)}
    nodes = [
        Node(name, indices.get(parents[source]), source[1] is not None)
        for source, name in zip(sources, _names(rig, sources), strict=True)
    ]
    tops = [indices.get((rig.main, name)) for name in (names.HP_ROOT, names.ROOT)] if rig.is_weapon else []
    return Tree(sources, nodes, [_floor(nodes, index, tops) for index in range(len(nodes))])


def _bones(rig: Rig, objects: list[Object], shapes: list[Shape], named: set[str]) -> Iterator[Source]:
    needed: set[Source] = {(s.armature, bone) for s in shapes if s.armature for bone in s.vertices_by_bone()}
    links = {link for obj in objects for link in (obj, *relations.ancestors(obj))}
    needed |= {(link.parent, relations.parent_bone(link)) for link in links if link.parent}
    controls = {
        t for obj in rig.armatures for _, c in relations.constraints(obj) for t in relations.targets(c)
    }
    is_whole = all(obj in objects for obj in rig.parts)
    for armature in rig.armatures:
        is_partial = not is_whole and any(
            relations.skin_of(p) == armature and p not in objects for p in rig.parts
        )
        for bone in armature.pose.bones:
            source = (armature, bone.name)
            is_spec = names.is_spec_bone(bone.name) and (armature == rig.main or bone.name != names.ROOT)
            is_leaf = bone.name.endswith("_end") and not bone.children
            deforms = bone.bone.use_deform and not (is_leaf or source in controls or bone.custom_shape)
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
    """The nearest first. Nothing counts as above the main armature, even a hand that holds it."""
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
    """Where two share a name, the main armature's bone keeps it."""
    order = sorted(sources, key=lambda source: (source[0] != rig.main, not source[1]))
    wished = [bone or obj.name + ("_Unweighted" if bone == UNWEIGHTED else "") for obj, bone in order]
    given = dict(zip(order, unique(wished), strict=True))
    return [given[source] for source in sources]


def _floor(nodes: list[Node], index: int, tops: list[int | None]) -> int | None:
    parent = nodes[index].parent
    while parent is not None and parent not in tops:
        parent = nodes[parent].parent
    return parent
