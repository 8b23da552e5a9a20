"""Attaching vertices that no bone moves, which feel would leave behind."""

from collections import defaultdict

from bpy.types import Object

from ...core.rig.names import HP_ROOT
from ..blender import relations
from .edit import Edit

_MOST_STRAYS = 0.25  # of a mesh's vertices; more than that is a body that was left unweighted on purpose


def weigh_strays(edit: Edit, obj: Object) -> None:
    """Gives the odd unweighted vertex its neighbour's weights, so that it stops making a spike in clips."""
    weights = _weights(obj)
    strays = {index for index, found in enumerate(weights) if not found}
    if not 0 < len(strays) < _MOST_STRAYS * len(weights):
        return
    neighbours = defaultdict(list)
    for first, second in (edge.vertices for edge in obj.data.edges):
        neighbours[first].append(second)
        neighbours[second].append(first)
    reached = [index for index, found in enumerate(weights) if found]
    for source in reached:
        for index in (index for index in neighbours[source] if not weights[index]):
            weights[index] = weights[source]
            reached.append(index)
            for bone, weight in weights[index].items():
                _weigh(edit, obj, [index], bone, weight)
    if count := len(strays.intersection(reached)):
        edit.done.append(f"Gave {_vertices(count)} of '{obj.name}' the weights of the nearest that had any.")


def weigh_the_rest(edit: Edit, obj: Object) -> None:
    """Weights all that is still unweighted to HP_Root, which leaves every clip as it was."""
    weights = _weights(obj)
    if all(weights) or (relations.parent_bone(obj) and not any(weights)):
        return
    drawn = {index for polygon in obj.data.polygons for index in polygon.vertices}
    if left := [index for index, found in enumerate(weights) if not found and index in drawn]:
        with edit.bones() as bones:
            bones[HP_ROOT].use_deform = True
        _weigh(edit, obj, left, HP_ROOT, 1.0)
        edit.done.append(f"Weighted {_vertices(len(left))} of '{obj.name}' to {HP_ROOT}.")


def give_to_bone(edit: Edit, obj: Object, indices: list[int], bone: str) -> None:
    """Makes one bone alone move these vertices."""
    deforming = relations.deforming_groups(obj)
    for index in indices:
        for group, weight in [
            (e.group, e.weight) for e in obj.data.vertices[index].groups if e.group in deforming
        ]:
            edit.journal.callback(obj.vertex_groups[group].add, [index], weight, "REPLACE")
            obj.vertex_groups[group].remove([index])
    _weigh(edit, obj, indices, bone, 1.0)


def _weights(obj: Object) -> list[dict[str, float]]:
    """Each vertex's weights on deforming bones, or nothing for an object that is not ours to weight."""
    skin = relations.skin_of(obj)
    if not (skin and obj.type == "MESH" and relations.is_local(obj) and relations.is_local(obj.data)):
        return []
    if any(modifier.use_bone_envelopes for modifier in relations.armature_modifiers(obj)):
        return []
    bones = relations.deforming_groups(obj)
    return [
        {
            bones[entry.group]: entry.weight
            for entry in vertex.groups
            if entry.group in bones and entry.weight > 1e-4
        }
        for vertex in obj.data.vertices
    ]


def _weigh(edit: Edit, obj: Object, indices: list[int], bone: str, weight: float) -> None:
    if bone not in obj.vertex_groups:
        obj.vertex_groups.new(name=bone)
        edit.journal.callback(lambda: obj.vertex_groups.remove(obj.vertex_groups[bone]))
    group = obj.vertex_groups[bone]
    for index in indices:
        before = [entry.weight for entry in obj.data.vertices[index].groups if entry.group == group.index]
        if before:
            edit.journal.callback(group.add, [index], before[0], "REPLACE")
        else:
            edit.journal.callback(group.remove, [index])
    group.add(indices, weight, "REPLACE")
    obj.data.update()


def _vertices(count: int) -> str:
    return f"{count} unweighted {'vertex' if count == 1 else 'vertices'}"
