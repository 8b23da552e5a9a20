"""Which skinned meshes need joints of their own.

An engine moves a skinned mesh by its joints alone, and ignores the mesh's own node. So a mesh that hides, or
that moves apart from its armature, gets a joint under each of its bones, and those joints do that for it.
"""

import numpy as np
from bpy.types import ID, Object

from ...core.maths.transforms import Array
from ..blender import relations
from ..rig.clips import Clip
from ..rig.shapes import Shape
from ..rig.stage import Stage

_SAME = 1e-5


def needing_own_joints(stage: Stage, shapes: list[Shape], clips: list[Clip]) -> set[Object]:
    """The skinned meshes that hide or move apart from their armature. The stage must be in the base pose."""
    skinned = [shape for shape in shapes if shape.armature]
    found = {shape.obj for shape in skinned} & stage.rig.blinking
    keyed = {track.owner for clip in clips for track in clip.layers}
    doubtful = [(s, s.in_armature(stage)) for s in skinned if s.obj not in found and not _is_fixed(s, keyed)]
    if not doubtful:
        return found
    with stage.without_modifiers():
        for clip in clips:
            for _ in stage.run(clip, clip.frames()):
                found |= {shape.obj for shape, base in doubtful if _differ(shape.in_armature(stage), base)}
                if all(shape.obj in found for shape, _ in doubtful):
                    return found
    return found


def _is_fixed(shape: Shape, keyed: set[ID]) -> bool:
    """Whether the mesh hangs from its armature by plain parents that nothing moves."""
    for link in (shape.obj, *relations.ancestors(shape.obj)):
        if link == shape.armature:
            return True
        is_moved = link in keyed or link.constraints or relations.driven_paths(link)
        if is_moved or link.parent_type not in ("OBJECT", "ARMATURE"):
            break
    return False


def _differ(matrix: Array, base: Array) -> bool:
    return bool(np.abs(matrix - base).max() > _SAME * np.abs(base[:3]).max())
