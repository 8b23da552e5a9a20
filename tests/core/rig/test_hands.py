"""Finding arms, and closing hands on generated guns. Distances are measured to the triangles themselves."""

import numpy as np
import pytest
from gunfeel.core.maths.transforms import compose, transform_points
from gunfeel.core.rig.hands import places
from gunfeel.core.rig.hands.anatomy import Skeleton, find_arm
from gunfeel.core.rig.hands.hand import measure_hand
from gunfeel.core.rig.hands.parts import Gun
from gunfeel.core.rig.hands.solid import Solid
from gunfeel.core.rig.hands.stance import Sight, stance_for
from support import bare_arms, gun_family
from support.contact import box, distances

HANDS = ["mixamorig:LeftHand", "mixamorig:RightHand"]


def gun_of(seed, scale=1.0):
    """A generated gun, with the eye 4 cm over its bore."""
    made = gun_family.generate(seed)
    eye = np.array([0, made.grip[1] - 0.15, 0.04])
    return Gun(*((points - eye) * scale for points in (made.triangles, made.grip, made.muzzle))), made, eye


def hand_of(side):
    skeleton, _ = bare_arms.skeleton()
    return measure_hand(skeleton, find_arm(skeleton, f"mixamorig:{side.title()}Hand", HANDS))


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("is_named", [True, False])
def test_an_arm_is_found_whatever_its_names_size_and_facing(side, is_named):
    matrix = compose((3, -2, 1), (0.3, -0.5, 0.7, 0.2), (100,) * 3)
    skeleton, name = bare_arms.skeleton(matrix, is_named)
    word = f"mixamorig:{side.title()}"
    arm = find_arm(skeleton, name[f"{word}Hand"], [name[hand] for hand in HANDS])
    assert (arm.side, arm.upper, arm.fore) == (side, [name[f"{word}Arm"]], [name[f"{word}ForeArm"]])
    expected = [[name[f"{word}Hand{digit}{n}"] for n in (1, 2, 3)] for digit in bare_arms.DIGITS]
    assert [digit.bones for digit in arm.digits] == expected
    assert arm.size == pytest.approx(19, rel=0.03)
    assert arm.axes[:, 2] @ matrix[:3, 2] / 100 > 0.99  # the back of the hand was up


def test_twist_bones_palm_bones_and_a_stray_shoulder_are_told_from_joints():
    plain, _ = bare_arms.skeleton()
    hand, fore, upper = (f"mixamorig:Left{part}" for part in ("Hand", "ForeArm", "Arm"))
    parents = {**plain.parents, "twist": fore, hand: "twist", "palm": hand, f"{hand}Ring1": "palm"}
    heads = {**plain.heads, "twist": np.array([0.59, 0, 1.45]), "palm": np.array([0.75, 0.01, 1.45])}
    skin = {**plain.skin, "twist": plain.skin[fore], "palm": plain.skin[hand]}
    arm = find_arm(Skeleton(parents, heads | {upper: np.zeros(3)}, skin), hand, HANDS)
    assert (arm.upper, arm.fore) == ([], [fore, "twist"])
    assert arm.digits[3].bones == [f"{hand}Ring{n}" for n in (1, 2, 3)]


def test_a_solid_knows_the_distance_to_a_box():
    low, high = np.array([-0.015, -0.03, -0.05]), np.array([0.015, 0.02, 0.05])
    points = np.random.default_rng(1).uniform(low - 0.015, high + 0.015, (300, 3))
    beyond = np.maximum(low - points, points - high)
    exact = np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0)
    assert np.abs(Solid.around(box(low, high), np.zeros(3)).distance(points) - exact).max() < 0.002


def test_handguns_take_two_hands_on_the_grip_and_a_foregrip_is_held():
    foregrips = []
    for seed in range(18):
        gun, made, eye = gun_of(seed)
        assert gun.oversize == 1
        if made.kind in ("pistol", "revolver", "rifle", "shotgun", "sniper"):
            assert gun.is_handgun == (made.kind in ("pistol", "revolver")), seed
        if made.foregrip is not None and made.foregrip[1] - made.grip[1] > 0.18:
            foregrips.append(np.linalg.norm(gun.fore_end.centre + eye - made.foregrip) < 0.04)
    assert len(foregrips) >= 2 and np.mean(foregrips) > 0.6


def test_a_gun_of_twice_life_size_asks_for_larger_hands():
    assert gun_of(0, scale=2.2)[0].oversize == pytest.approx(2.2, rel=0.25)


def assert_holds(hand, grasp, gun, digits):
    """The palm and these digits touch the gun, and no finger's axis comes near to entering it."""
    balls = transform_points(grasp.placement, hand.posed_balls(grasp.angles))
    gaps = distances(balls.reshape(-1, 3), gun.triangles).reshape(-1, 9) - bare_arms.FINGER
    assert distances(transform_points(grasp.placement, hand.palm), gun.triangles).min() < 0.004
    assert np.sort(gaps[digits, 6:].min(axis=1))[-2] < 0.004  # a little finger may miss a short grip
    assert gaps[:, 2:].min() > -0.006
    return balls


@pytest.mark.parametrize(("seed", "side"), [(0, "right"), (3, "left")])
def test_a_hand_closes_round_the_grip_with_a_finger_at_the_trigger(seed, side):
    (gun, _, eye), hand = gun_of(seed), hand_of(side)
    grasp = places.hold_grip(hand, side, gun)
    balls = assert_holds(hand, grasp, gun, [0, 2, 3, 4])
    own = 1 if side == "right" else -1
    assert np.linalg.det(grasp.placement) == pytest.approx(-own)
    assert balls[2, 0, 0] * own > 0.01 and balls[0, 8, 0] * own < 0 and balls[2, 8, 0] * own < 0
    pad = balls[1, 7] + eye  # these guns have y = 0 just behind the trigger
    assert abs(pad[0]) < 0.012 and 0 < pad[1] < 0.05 and balls[1, 7, 2] > balls[2, 7, 2]


def test_a_hand_cups_the_fore_end_and_its_arm_ends_out_of_sight():
    (gun, *_), hand = gun_of(4), hand_of("left")
    grasp = places.hold_fore_end(hand, "left", gun)
    balls = assert_holds(hand, grasp, gun, [0, 1, 2, 3, 4])
    assert balls[0, 8, 0] < 0 < balls[1:, 8, 0].min() and balls[..., 2].max() < 0
    assert grasp.placement[1, 3] > gun.grip[1] + 0.1
    hip = np.array([0.11, 0.1, -0.05])
    for degrees in (60, 100):
        slope = np.tan(np.radians(degrees / 2))
        shoulder = stance_for(
            grasp.placement, "left", np.array([0.22, 0.22]), True, Sight(hip, slope)
        ).shoulder
        assert np.linalg.norm(shoulder - grasp.placement[:3, 3]) < 0.44
        assert (shoulder + hip)[2] + 0.05 < -slope * (shoulder + hip)[1]


def test_the_arm_behind_a_rifles_grip_does_not_fold_shut():
    placement, lengths = np.eye(4), np.array([0.28, 0.25])
    placement[:3, 3] = wrist = (0.03, 0.03, -0.12)
    shoulder = stance_for(placement, "right", lengths, True, Sight(np.array([0.1, 0.1, -0.05]), 0.5)).shoulder
    assert np.linalg.norm(shoulder - wrist) > np.hypot(*lengths)  # the elbow is wider than a right angle
