"""Arms and a gun as the plain data that poses are worked out from."""

from collections import defaultdict

import numpy as np
from bpy.types import Object

from ....core.errors import AssetError
from ....core.maths.transforms import Array, rigid, scaling, transform_points
from ....core.maths.triangles import areas
from ....core.rig import names
from ....core.rig.clusters import box_of
from ....core.rig.findings import distance_text
from ....core.rig.hands.anatomy import Arm, Skeleton, find_arm
from ....core.rig.hands.parts import Gun
from ...blender import relations
from ...checks import body
from ...rig.arms import hand_bones
from ...rig.shapes import Shape
from ...rig.stage import Stage

_SAMPLES = 40_000  # on the skin of both arms
_LENGTHS = (0.08, 3.0)  # metres; of the guns that a hand can hold


def read_arms(stage: Stage, armature: Object, shapes: list[Shape]) -> tuple[Skeleton, dict[str, Arm]]:
    """An armature at rest in the world, and its arms by side."""
    bones, skin = stage.bones(armature), defaultdict(list)
    for shape in shapes:
        if shape.armature == armature:
            for index, points in _skin_by_bone(shape).items():
                skin[armature.pose.bones[index].name].append(points)
        elif name := relations.hangs_from(shape.obj, armature):
            to_rest = bones[name].rest @ np.linalg.pinv(bones[name].posed) @ shape.world
            skin[name].append(transform_points(to_rest, shape.points))
    skeleton = Skeleton(
        {name: bone.parent for name, bone in bones.items()},
        {name: bone.rest[:3, 3] for name, bone in bones.items()},
        {name: np.concatenate(points) for name, points in skin.items()},
    )
    hands = [bone.name for bone in hand_bones(armature)]
    arms = filter(None, (find_arm(skeleton, hand, hands) for hand in hands))
    return skeleton, {arm.side: arm for arm in reversed(list(arms))}


def read_gun(stage: Stage, shapes: list[Shape], scale: float = 1.0) -> tuple[list[body.Piece], Array, Gun]:
    """The gun's pieces, the matrix from its space to the world, and its shape there, divided by `scale`."""
    main, pieces = stage.rig.main, body.gun_pieces(body.all_pieces(stage, shapes)[0])
    if not pieces:
        raise AssetError("There is no gun to hold: no visible mesh has faces. Unhide the gun.")
    to_world = rigid(stage.bone(main, names.CAMERA_IRON)) @ scaling(scale)
    to_gun = np.linalg.inv(to_world)
    triangles = transform_points(to_gun, body.triangles_of(pieces))
    grip = (to_gun @ stage.bone(main, names.HP_ROOT))[:3, 3]
    muzzle = (to_gun @ stage.bone(main, names.muzzle(main.data.bones.keys())))[:3, 3]
    pumps = [piece for piece in pieces if any(map(names.is_fore_end, piece.names))]
    pump = (
        box_of(transform_points(to_gun, body.triangles_of(pumps)).reshape(-1, 3)).mean(axis=0)
        if pumps
        else None
    )
    gun = Gun(triangles, grip, muzzle, pump)
    if not _LENGTHS[0] <= gun.length <= _LENGTHS[1]:
        raise AssetError(
            f"The gun is {distance_text(gun.length * scale)} long, which no hand can hold. "
            "Conform it with its real length first."
        )
    return pieces, to_world, gun


def _skin_by_bone(shape: Shape) -> dict[int, Array]:
    """Points spread over a mesh, by the bone that weighs most there. A coarse finger has too few vertices."""
    corners = transform_points(shape.world, shape.points)[shape.triangles]
    random, sizes = np.random.default_rng(0), np.sqrt(areas(corners))
    if not sizes.sum() > 0:
        return {}
    faces = random.choice(len(corners), _SAMPLES, p=sizes / sizes.sum())
    shares, vertices = random.dirichlet(np.ones(3), _SAMPLES), shape.triangles[faces]
    bones = shape.bones[vertices].reshape(_SAMPLES, -1)
    weights = (shape.weights[vertices] * shares[..., None]).reshape(_SAMPLES, -1)
    totals = np.einsum("nij,nj->ni", bones[:, :, None] == bones[:, None], weights)
    leaders = np.where(totals.any(axis=1), bones[np.arange(_SAMPLES), totals.argmax(axis=1)], -1)
    points = np.einsum("nc,nci->ni", shares, corners[faces])
    return {int(bone): points[leaders == bone] for bone in np.unique(leaders) if bone >= 0}
