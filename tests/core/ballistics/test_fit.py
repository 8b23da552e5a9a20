import numpy as np
import pytest
from gunfeel.core.ballistics.body_parts import is_detail, multiplier_of
from gunfeel.core.ballistics.fit import fit_hitboxes
from gunfeel.core.ballistics.hitboxes import Target
from gunfeel.core.errors import AssetError
from hypothesis import given, settings
from hypothesis import strategies as st

# A bone's parent, and the capsule that its skin is drawn on.
BODY = {
    "root": (None, None),
    "spine": ("root", ((0, 0, 1.0), (0, 0, 1.35), 0.16)),
    "head": ("spine", ((0, 0, 1.62), (0, 0, 1.62), 0.12)),
    "arm.L": ("spine", ((0.25, 0, 1.4), (0.6, 0.1, 1.2), 0.05)),
    "leg.L": ("spine", ((0.1, 0, 0.8), (0.1, 0, 0.1), 0.08)),
}
SKINNED = ["spine", "head", "arm.L", "leg.L"]


def surface(start, end, radius):
    generator = np.random.default_rng(0)
    out = generator.normal(size=(600, 3))
    axis = np.subtract(end, start)
    share = (out @ axis > 0).astype(float)
    if axis.any():
        share[:400] = generator.random(400)
        out[:400] -= np.outer(out[:400] @ axis / (axis @ axis), axis)
    return start + np.outer(share, axis) + radius * out / np.linalg.norm(out, axis=1, keepdims=True)


def fit(body, extra=(), seed=0, scale=1.0):
    """Fitted hitboxes and their capsules in the body's space, on bones that point anywhere."""
    generator, bones = np.random.default_rng(seed), list(body)
    clouds = [(bone, surface(*shape)) for bone, (_, shape) in body.items() if shape] + list(extra)
    weights = np.vstack([np.eye(len(bones))[[bones.index(bone)] * len(cloud)] for bone, cloud in clouds])
    matrices = np.tile(np.eye(4), (len(bones), 1, 1))
    for matrix, (_, shape) in zip(matrices, body.values(), strict=True):
        matrix[:3, :3] = np.linalg.qr(generator.normal(size=(3, 3)))[0] * scale
        matrix[:3, 3] = shape[0] if shape else 0
    vertices = np.vstack([cloud for _, cloud in clouds])
    boxes = fit_hitboxes(vertices, weights, bones, [parent for parent, _ in body.values()], matrices)
    placed = Target("body", boxes, dict(zip(bones, matrices, strict=True))).placed
    return {box.bone: box for box in boxes}, {box.bone: capsule for box, capsule in placed}


def assert_fits_the_body(capsules):
    assert list(capsules) == SKINNED
    for bone, capsule in capsules.items():
        start, end, radius = BODY[bone][1]
        assert capsule.radius == pytest.approx(radius, rel=0.12)
        for point in (start, end):
            assert min(np.linalg.norm(np.subtract(capsule[:2], point), axis=1)) < 0.35 * radius


@settings(max_examples=15)
@given(st.integers(0, 1000), st.sampled_from([0.01, 1, 300]))
def test_it_recovers_the_capsules_whichever_way_the_bones_point(seed, scale):
    assert_fits_the_body(fit(BODY, seed=seed, scale=scale)[1])


def test_strays_change_nothing():
    generator = np.random.default_rng(1)
    strays = [
        ("arm.L", generator.normal((-2, 0, 0), 0.05, (60, 3))),
        ("head", [(0, 0, 90)] * 500),
        ("leg.L", [(np.nan, 0, 0)]),
        ("root", [(5, 5, 5)]),
    ]
    assert_fits_the_body(fit(BODY, strays)[1])


def test_a_dense_face_does_not_pull_the_head_forward():
    face = np.random.default_rng(1).normal((0, -0.11, 1.62), 0.01, (1500, 3))
    assert_fits_the_body(fit(BODY, [("head", face)])[1])


@pytest.mark.parametrize(
    ("name", "parent", "length"), [("Bone.007", "arm.L", 0.05), ("thumb", "arm.L", 0.15), ("x", "root", 0.05)]
)
def test_tiny_bones_and_fingers_lengthen_the_part_that_they_sit_on(name, parent, length):
    wrist, along = np.array([0.643, 0.112, 1.176]), np.array([0.843, 0.241, -0.482])
    capsules = fit(BODY | {name: (parent, (wrist, wrist + along * length, 0.025))})[1]
    assert list(capsules) == SKINNED
    assert max(np.subtract(capsules["arm.L"][:2], wrist) @ along) + capsules["arm.L"].radius > length / 2


def test_no_gap_is_left_at_a_joint_that_has_no_vertices():
    arm = fit(BODY | {"hand.L": ("arm.L", ((0.775, 0.15, 1.1), (0.85, 0.17, 1.06), 0.04))})[1]["arm.L"]
    assert arm.span((0.73, -5, 1.126), (0, 1, 0))


def test_a_chest_closes_the_gap_to_the_head_and_no_more():
    chest = fit(BODY | {"head": ("spine", ((0, 0, 1.72), (0, 0, 1.72), 0.12))})[1]["spine"]
    assert chest.span((0, -5, 1.59), (0, 1, 0))
    assert chest.span((0, -5, 1.67), (0, 1, 0)) is None


def test_a_large_creature_keeps_its_small_head():
    assert "head" in fit(BODY | {"tail": ("spine", ((0, 0.2, 1), (0, 5, 1), 0.2))})[0]


def test_a_flat_topped_chest_leaves_the_head_to_be_hit():
    ring = [(0.2 * np.cos(turn), 0.2 * np.sin(turn)) for turn in np.arange(12) * np.pi / 6]
    tube = [(x, y, z) for x, y in ring for z in np.linspace(0.9, 1.52, 6)]
    chest = fit(BODY | {"spine": ("root", None)}, [("spine", tube)])[1]["spine"]
    assert chest.span((0, -5, 1.63), (0, 1, 0)) is None
    assert chest.span((0, -5, 1.5), (0, 1, 0))


def test_an_unknown_bone_takes_its_parents_multiplier():
    boxes = fit(BODY | {"Bone.001": ("leg.L", ((0.1, 0, 0), (0.1, -0.3, 0), 0.05))})[0]
    assert [box.multiplier for box in boxes.values()] == [1, 2, 0.75, 0.75, 0.75]


@pytest.mark.parametrize(
    ("multiplier", "names"),
    [
        (2, ["mixamorig:Head", "Bip01 Head", "DEF-spine.006", "J_Bip_C_Head", "頭"]),
        (1.5, ["neck_01", "首"]),
        (1, ["Armature_Hips", "spine_03", "LeftShoulder", "UpperChest", "上半身"]),
        (0.75, ["upperarm.l", "LeftForeArm", "RightUpLeg", "calf_r", "lThigh", "左手首", "LEFTFOOT"]),
        (None, ["Bone.003", "armor", "swing"]),
    ],
)
def test_names_give_multipliers(multiplier, names):
    assert [multiplier_of(name) for name in names] == [multiplier] * len(names)


def test_names_give_details():
    assert all(map(is_detail, ["LeftHandMiddle1", "ring_01_l", "f_index.01.L", "toes.l", "thigh_twist_01_r"]))
    assert not any(map(is_detail, ["spine_middle", "spring", "hand.l", "Head"]))


@pytest.mark.parametrize("count", [0, 9])
def test_a_mesh_without_weights_is_refused(count):
    with pytest.raises(AssetError, match="Weight the mesh"):
        fit_hitboxes(np.ones((count, 3)), np.zeros((count, 1)), ["a"], [None], [np.eye(4)])


def test_arrays_that_do_not_match_and_parents_in_a_ring_are_refused():
    with pytest.raises(ValueError, match="N×B weights"):
        fit_hitboxes(np.ones((9, 3)), np.ones((1, 9)), ["a"], [None], [np.eye(4)])
    with pytest.raises(ValueError, match="no root"):
        fit_hitboxes(np.ones((9, 3)), np.ones((9, 1)), ["a"], ["a"], [np.eye(4)])
