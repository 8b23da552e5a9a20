"""Applying an armature's rotation and scale, with the keys."""

import numpy as np
from mathutils import Matrix
from numpy.typing import ArrayLike

from ...core.errors import AssetError
from ...core.maths.transforms import scaling, translation
from ..blender import channels, relations
from ..blender.relations import array
from ..rig.rig import Rig
from .edit import Edit

_MIRRORED: dict[str, ArrayLike] = {
    "rotation_quaternion": (1, 1, -1, -1),
    "rotation_euler": (1, -1, -1),
    "rotation_axis_angle": (1, 1, -1, -1),
}
_LENGTHS = {
    "STRETCH_TO": ["rest_length"],
    "LIMIT_DISTANCE": ["distance"],
    "LIMIT_LOCATION": [f"{end}_{axis}" for end in ("min", "max") for axis in "xyz"],
}


def armature_moves(rig: Rig) -> bool:
    """Whether a clip or a constraint moves the main armature as an object."""
    for obj in (rig.main, *relations.ancestors(rig.main)):
        if any(relations.targets(c) for c in obj.constraints if not c.mute) or relations.parent_bone(obj):
            return True
        keyed = [name for name in channels.REST if (obj, name) in rig.base]
        clips = [clip for clip in rig.clips if clip.is_polished or not clip.is_baked]
        if any(rig.leaves_base(clip, obj, name) for clip in clips for name in keyed):
            return True
    return False


def apply_transform(edit: Edit) -> None:
    rig, main = edit.rig, edit.rig.main
    world = edit.worlds()[main]
    if np.allclose(world[:3, :3], np.eye(3), atol=1e-6):
        return
    stretches = np.linalg.svd(world[:3, :3], compute_uv=False)
    size, mirrored = float(stretches.mean()), np.linalg.det(world) < 0
    if armature_moves(rig):
        raise AssetError("The armature object is itself animated or constrained.")
    if np.ptp(stretches) > 1e-4 * size:
        raise AssetError("The armature's scale differs from axis to axis, which bones cannot hold.")

    placed = translation(world[:3, 3])
    # On the right, the scale and the mirror leave each bone again, so that it stays a plain rotation.
    undo = scaling(np.array([-1 if mirrored else 1, 1, 1]) / size)
    rests = {b.name: np.linalg.inv(placed) @ world @ array(b.matrix_local) @ undo for b in main.data.bones}
    edit.drop_channels(main, set(channels.REST))
    with edit.bones(placed) as bones:
        # Moving a connected bone would drag its parent's tail.
        connected = [bone for bone in bones if bone.use_connect]
        for bone in connected:
            bone.use_connect = False
        for bone in bones:
            bone.length *= size
            bone.matrix = Matrix(rests[bone.name].tolist())
            for name in ("head_radius", "tail_radius", "envelope_distance", "bbone_x", "bbone_z"):
                setattr(bone, name, getattr(bone, name) * size)
        for bone in connected:
            bone.parent.tail = bone.head.copy()
            bone.use_connect = True

    factors: dict[str, ArrayLike] = {}
    for bone in main.pose.bones:
        factors[channels.bone_path(bone.name, "location")] = np.array(
            [-size if mirrored else size, size, size]
        )
        factors |= {channels.bone_path(bone.name, k): v for k, v in _MIRRORED.items() if mirrored}
        for constraint in bone.constraints:
            for name in _LENGTHS.get(constraint.type, ()):
                if constraint.type == "STRETCH_TO" or constraint.owner_space != "WORLD":
                    factors[constraint.path_from_id(name)] = size
    if mirrored or abs(size - 1) > 1e-7:
        edit.scale_channels(main, factors)
    edit.done.append(f"Applied the rotation and scale of '{main.name}', with its keys and base pose.")
