"""Tubes, seen from the origin along +Y with a square 90° lens. In view, |x| and |z| are less than y."""

from itertools import pairwise

import numpy as np
import pytest
from gunfeel.core.framing.ends import Skeleton, arm_ends
from gunfeel.core.framing.model import Model, Posed
from gunfeel.core.framing.sighting import ARM_END, NEAR_PLANE, Lens, faults
from gunfeel.core.maths.transforms import scaling, translation
from gunfeel.core.preview.picture import Material
from gunfeel.core.preview.solids import rigid_part

LENS = Lens(90.0, 1.0, 0.01)
# An upper arm, a forearm and a hand along +Y, and a joint for the gun.
SKELETON = Skeleton([None, 0, 1, None], np.outer([0.0, 0.3, 0.6, 0.0], (0, 1, 0)), np.arange(4))


def tube(ys, radius, joints=3, caps="", x=0.0, z=0.0, alpha=1.0):
    """Rings about a line along Y, as loose triangles. `caps` closes its "near" and its "far" end."""
    angles = np.arange(12) * np.pi / 6
    joints = np.broadcast_to(joints, len(ys))
    rings = [
        [(x + radius * np.cos(a), y, z + radius * np.sin(a), joint) for a in angles]
        for y, joint in zip(ys, joints, strict=True)
    ]
    corners = []
    for i in range(12):
        for a, b in pairwise(rings):
            corners += [a[i - 1], b[i - 1], b[i], a[i - 1], b[i], a[i]]
        corners += [(x, ys[0], z, joints[0]), rings[0][i - 1], rings[0][i]] * ("near" in caps)
        corners += [(x, ys[-1], z, joints[-1]), rings[-1][i], rings[-1][i - 1]] * ("far" in caps)
    corners = np.array(corners)
    return rigid_part(Material((1, 1, 1), alpha=alpha), corners[:, :3], corners[:, :3], corners[:, 3])


def seen(gun=(), arms=(), move=(0, 0, 0), lens=LENS, joints=None):
    model = Model({"Gun": gun, "Arms": arms}, {"Arms": None})
    skin = np.array([translation(move) @ (joints or {}).get(joint, np.eye(4)) for joint in range(4)])
    found = faults(Posed(model, skin), arm_ends(model.lumps, SKELETON), lens)
    return {(fault.rule, fault.object) for fault in found}


CUT, END = {(NEAR_PLANE, "Gun")}, {(ARM_END, "Arms")}
ARM = {"ys": (0.0, 0.2, 0.5, 0.7), "radius": 0.04, "joints": (0, 0, 1, 2)}


@pytest.mark.parametrize(("gap", "expected"), [(0.0105, set()), (0.0095, CUT), (0.001, CUT)])
def test_a_face_ahead_is_cut_when_nearer_than_the_near_plane(gap, expected):
    assert seen([tube((0, 0.3), 0.02, caps="near far")], move=(0, gap, 0)) == expected


@pytest.mark.parametrize(("gap", "aspect", "expected"), [(11, 1, set()), (9, 1, CUT), (15, 16 / 9, CUT)])
def test_a_stock_beside_the_cheek_counts_only_inside_the_picture(gap, aspect, expected):
    stock = tube((-0.3, 0.3), 0.02, caps="near far", x=0.02 + gap / 1000)
    assert seen([stock], lens=LENS._replace(aspect=aspect)) == expected


def test_a_camera_deep_inside_a_part_is_cut_though_no_face_is_near():
    assert seen([tube((-0.3, 0.3), 0.05, caps="near far")]) == CUT
    assert seen([tube((0.005, 0.3), 0.05)]) == set()  # just behind a scope's open tube


@pytest.mark.parametrize("caps", ["far", "near far"])
@pytest.mark.parametrize(("ahead", "expected"), [(0.13, set()), (0.17, END)])
def test_a_shoulder_open_or_capped_shows_once_its_rim_is_in_the_picture(caps, ahead, expected):
    # The rim's top is 0.16 below the eye, and the arm has a seam between two materials.
    upper = tube((0.0, 0.2), 0.04, 0, caps.replace("far", ""))
    lower = tube((0.2, 0.5, 0.7), 0.04, (0, 1, 2), "far", alpha=0.95)
    assert seen(arms=[upper, lower], move=(0, ahead, -0.2)) == expected


def test_an_open_end_shows_on_arms_without_bones():
    assert seen(arms=[tube((0.3, 0.7), 0.04, 3, "far", z=-0.2)]) == END


@pytest.mark.parametrize(("alpha", "expected"), [(1.0, set()), (0.2, END)])
def test_the_gun_hides_an_end_unless_it_is_glass(alpha, expected):
    cover = tube((-0.1, -0.09), 0.1, caps="near far", z=0.05, alpha=alpha)
    assert seen([cover], [tube(**ARM, caps="far")], move=(0, 0.4, -0.2)) == expected


def test_a_cuff_a_strap_and_a_wrist_in_its_sleeve_are_no_ends_until_the_hand_comes_off():
    sleeve = tube((0.0, 0.2, 0.58), 0.05, (0, 0, 1))
    hand, strap = tube((0.5, 0.75), 0.025, 2, "far", x=0.015), tube((0.6, 0.64), 0.027, 2, x=0.015)
    arms, place = [sleeve, hand, strap], (0, -0.1, -0.2)
    assert seen(arms=arms, move=place) == set()
    assert seen(arms=arms, move=place, joints={2: translation((0.15, 0, 0))}) == END


def test_a_patch_on_a_sleeve_is_no_end():
    disc = tube((0.4, 0.401), 0.03, 1, "near", z=0.06)
    assert seen(arms=[tube(**ARM, caps="far"), disc], move=(0, 0, -0.2)) == set()


def test_what_is_hidden_is_not_reported():
    hidden = dict.fromkeys(range(4), scaling(0))
    for place in ((0, 0.005, 0), (0, 0.4, 0)):
        assert seen([tube((0, 0.3), 0.02)], [tube(**ARM)], move=place, joints=hidden) == set()
