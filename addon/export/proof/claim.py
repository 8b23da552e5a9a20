"""What an export claims to show, in the terms that its check needs."""

from dataclasses import dataclass, field

from bpy.types import Object

from ....core.rig.snapshot import Skinning
from ....core.rig.travel import Travel
from ...checks.snapshot import PRESERVE_VOLUME
from ...rig.clips import Clip
from ...rig.shapes import ENGINE_WEIGHTS, Shape
from ..sampler import Sampler
from ..tree import Tree

_SKINNING_MARGIN = 1.5  # that rule measures only some frames


@dataclass
class Part:
    """An object that should be seen in the export."""

    obj: Object
    meshes: list[str] = field(default_factory=list)  # the nodes that show it
    vertex_count: int = 0  # of its own mesh, when that was written
    allowance: float = 0.0  # how far off another finding already says that it is
    is_sheared: bool = False


@dataclass
class Claim:
    """What an export says that its models show."""

    parts: list[Part]
    points: dict[tuple[Object, str | None], str]  # the node of each bone and empty
    clips: list[Clip | None]  # by animation; None where Blender has nothing to compare with
    left_out: dict[str, Travel] = field(default_factory=dict)  # by the name of a clip that plays in place


def claimed_parts(
    objects: list[Object], tree: Tree, shapes: list[Shape], sheared: list[int], skinning: tuple[Skinning, ...]
) -> list[Part]:
    """Describes the `objects` that should be seen. `sheared` lists the nodes that are left sheared."""
    parts = {obj: Part(obj) for obj in objects}
    for index, node in enumerate(tree.nodes):
        # The nodes past the sources show what their parent instances.
        obj = tree.sources[index if index < len(tree.sources) else node.parent or 0][0]
        if node.surface and obj in parts:
            parts[obj].meshes.append(node.name)
    for shape in shapes:
        part = parts[shape.obj]
        own = tree.skin(shape).joints.flat if shape.armature else [tree.sources.index((shape.obj, None))]
        part.vertex_count, part.is_sheared = len(shape.points), not set(sheared).isdisjoint(own)
        for mesh in skinning:
            if mesh.object == shape.obj.name and (
                set(mesh.causes) - {PRESERVE_VOLUME} or mesh.most_weights > ENGINE_WEIGHTS
            ):
                part.allowance = _SKINNING_MARGIN * mesh.distance
    return list(parts.values())


def claimed_points(tree: Tree, sampler: Sampler) -> dict[tuple[Object, str | None], str]:
    """The bones and empties to compare, less the one that holds the root motion alone, and those that an
    export holds still while they ride a hand."""
    return {
        source: tree.nodes[index].name
        for index, source in enumerate(tree.sources)
        if source[0].type in ("ARMATURE", "EMPTY") and index not in (*sampler.still, tree.carrier)
    }
