"""Between the solver's view space and a rig's own spaces."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from bpy.types import Bone, EditBone

from ...core.errors import AssetError
from ...core.feel.geometry import Geometry, Quat, Sight
from ...core.maths.transforms import Array, compose, decompose, rigid, translation
from ...core.maths.vectors import Vec3
from ...core.rig import names
from ..blender import relations
from .rig import Rig
from .stage import Stage, staged

MAGNIFICATION = "magnification"  # a custom property on a camera's bone


@dataclass(frozen=True, eq=False)
class ViewSpace:
    """A rig in its base pose. World matrices are in metres."""

    geometry: Geometry
    iron: Array  # the iron camera's world matrix, without scale
    root: Array  # HP_Root's world matrix
    root_basis: Array  # HP_Root's own pose, which is usually none

    def root_moves(self, locations: Array, rotations: Array) -> Array:
        """The solver's offsets of the gun, as matrices that go to the left of HP_Root's `matrix_basis`."""
        pivot = np.array(self.geometry.pivot)
        in_view = compose(locations + pivot, rotations) @ translation(-pivot)
        to_view = np.linalg.inv(self.iron) @ self.root @ np.linalg.inv(self.root_basis)
        return np.linalg.inv(to_view) @ in_view @ to_view

    def root_worlds(self, bases: Array) -> Array:
        return self.root @ np.linalg.inv(self.root_basis) @ bases


def view_space(rig: Rig) -> ViewSpace:
    with staged(rig, geometry=False) as stage:
        return read_view_space(stage)


def read_view_space(stage: Stage) -> ViewSpace:
    main = stage.rig.main
    for name in (names.HP_ROOT, names.CAMERA_IRON, names.SIGHT):
        if name not in main.data.bones:
            raise AssetError(
                f"'{main.name}' has no bone {name}. Run Conform (`gunfeel conform`), which adds it."
            )
    iron = rigid(stage.bone(main, names.CAMERA_IRON))

    def seen(bone: str) -> tuple[Vec3, Quat]:
        place, turn = decompose(np.linalg.inv(iron) @ stage.bone(main, bone))[:2]
        # Blender's single precision leaves dust below a micrometre.
        return tuple((place.round(7) + 0.0).tolist()), tuple((turn.round(7) + 0.0).tolist())

    sights = tuple(
        Sight(name, seen(camera)[0], seen(aim)[0], seen(camera)[1], magnification(main.data.bones[camera]))
        for name, (camera, aim) in names.sights(main.data.bones.keys()).items()
    )
    muzzle = names.muzzle(main.data.bones.keys())
    basis = main.evaluated_get(stage.depsgraph).pose.bones[names.HP_ROOT].matrix_basis
    geometry = Geometry(seen(names.HP_ROOT)[0], seen(muzzle)[0], sights)
    return ViewSpace(geometry, iron, stage.bone(main, names.HP_ROOT), relations.array(basis))


def magnification(bone: Bone) -> float:
    value = bone.get(MAGNIFICATION, 1.0)
    if not (isinstance(value, int | float) and 1 <= value <= 100):
        raise AssetError(
            f"The custom property '{MAGNIFICATION}' of the bone {bone.name} is {value!r}. "
            "Make it a number from 1 to 100."
        )
    return float(f"{value:.7g}")


def set_magnification(bone: Bone | EditBone, value: float) -> None:
    bone[MAGNIFICATION] = float(value)
    field: Any = bone.id_properties_ui(MAGNIFICATION)
    field.update(min=1, max=100, description="How much the sight magnifies")
