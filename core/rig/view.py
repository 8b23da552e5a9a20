"""Between the solver's view space and a rig's world space."""

from collections.abc import Mapping

import numpy as np

from ..errors import AssetError
from ..feel.geometry import Geometry, Sight, Vec3
from ..transforms import Array, compose, decompose, rigid
from . import names
from .snapshot import Bone


def view_matrix(bones: Mapping[str, Bone]) -> Array:
    """From view space to the world."""
    for name in (names.HP_ROOT, names.CAMERA_IRON, names.SIGHT):
        if name not in bones:
            raise AssetError(f"Feel needs the bone {name}. Run Conform (`gunfeel conform`), which adds it.")
    return rigid(bones[names.CAMERA_IRON].rest)


def geometry_of(bones: Mapping[str, Bone], magnifications: Mapping[str, float]) -> Geometry:
    to_view = np.linalg.inv(view_matrix(bones))

    def point(matrix: Array) -> Vec3:
        x, y, z = (to_view @ matrix)[:3, 3].round(9) + 0.0
        return float(x), float(y), float(z)

    sights = []
    for name, (camera, aim) in names.sights(bones).items():
        w, x, y, z = (float(value) + 0.0 for value in decompose(to_view @ bones[camera].rest)[1].round(9))
        eye, target = point(bones[camera].rest), point(bones[aim].posed)
        sights.append(Sight(name, eye, target, (w, x, y, z), magnifications.get(camera, 1.0)))
    muzzle = bones.get(names.MUZZLE, bones[names.SIGHT])
    return Geometry(point(bones[names.HP_ROOT].posed), point(muzzle.posed), tuple(sights))


def with_feel(root: Array, view: Array, locations: Array, rotations: Array) -> Array:
    """HP_Root's world matrices once view-space offsets have turned it about its head and moved it."""
    turn = view[:3, :3] @ compose((0, 0, 0), rotations)[:, :3, :3] @ view[:3, :3].T
    moved = np.array(np.broadcast_to(root, (len(locations), 4, 4)))
    moved[:, :3, :3] = turn @ moved[:, :3, :3]
    moved[:, :3, 3] += locations @ view[:3, :3].T
    return moved
