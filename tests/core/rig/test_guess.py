"""The guess from the shape, on generated guns whose answers are known."""

import numpy as np
import pytest
from gunfeel.core.errors import AssetError, InputError
from gunfeel.core.rig.clusters import main_lump
from gunfeel.core.rig.guess import Hints, guess_gun, parse_axes
from gunfeel.core.rig.shape.signs import Clues
from support import gun_family
from support.gun_scores import judged, mistakes, off_line
from support.solids import box, tube

X, Y, Z = np.eye(3)
PISTOL, RIFLE = gun_family.generate(0), gun_family.generate(12)


def block(low, high):
    return box(low[1], high[1], low[2], high[2], high[0] - low[0], (low[0] + high[0]) / 2)


def wrong_in(gun, guess):
    return mistakes(gun, guess.axes, guess.muzzle, guess.grip, guess.iron, guess.optical)


@pytest.mark.slow
def test_nine_in_ten_are_right_at_any_turn_and_scale_and_the_rest_are_in_doubt():
    results = [judged(seed) for seed in range(45)]
    wrong = [doubts for found, doubts in results if found]
    assert len(wrong) <= 4 and all(wrong)
    assert sum(bool(doubts) for _, doubts in results) <= 6


@pytest.mark.parametrize("seed", range(9))
def test_a_mirrored_gun_without_a_stated_length_is_right(seed):
    gun = gun_family.generate(seed)
    guess = guess_gun(gun.triangles * (-20, 20, 20), Hints()).scaled(1 / 20)
    assert guess.axes == pytest.approx(np.eye(3), abs=1e-3)
    assert np.linalg.norm(guess.grip * (-1, 1, 1) - gun.grip) < 0.04


def test_a_plain_tube_is_in_doubt_until_the_file_gives_a_clue():
    pipe = tube(-0.5, 0.5, 0.04, 0.03, 12)
    assert {"barrel", "grip"} <= set(guess_gun(pipe, Hints()).doubts)
    for way in (Y, -Y):
        guess = guess_gun(pipe, Hints(clues=Clues(forward=[3 * way])))
        assert guess.axes[:, 1] == pytest.approx(way) and "barrel" not in guess.doubts


def test_given_directions_overrule_the_shape():
    guess = guess_gun(RIFLE.triangles, Hints(), forward=-Y, up=X)
    assert pytest.approx(np.array([-Y, X]), abs=1e-6) == guess.axes[:, 1:].T
    assert guess.muzzle[1] == pytest.approx(RIFLE.triangles[..., 1].min(), abs=0.005)


def test_up_along_the_barrel_is_refused():
    with pytest.raises(InputError, match="across the barrel"):
        parse_axes("-y", "Y")


def test_a_ball_is_no_gun():
    with pytest.raises(AssetError, match="--forward"):
        guess_gun(block((0, 0, 0), (1, 1, 1)), Hints())


@pytest.mark.parametrize(
    "hints",
    [
        Hints(sight=np.zeros(3)),
        Hints(camera=np.array([7.0, -7, 5])),
        Hints(camera=PISTOL.iron[0] + 0.03 * Y),
        Hints(camera=PISTOL.muzzle - 0.4 * Y),
        Hints(muzzle=PISTOL.grip),
        Hints(trigger=PISTOL.muzzle),
    ],
    ids=["sight inside", "far camera", "camera past the notch", "camera on the bore", "muzzle", "trigger"],
)
def test_a_named_point_that_the_shape_denies_is_passed_over(hints):
    guess = guess_gun(PISTOL.triangles, hints)
    assert wrong_in(PISTOL, guess) == set()
    assert -0.5 < guess.iron[0][1] < PISTOL.iron[0][1] - 0.1


def test_a_camera_on_the_sights_is_the_eye():
    camera = PISTOL.iron[1] + (0, -0.55, 0.001)
    assert guess_gun(PISTOL.triangles, Hints(camera=camera)).iron[0] == pytest.approx(camera)


def test_a_flat_part_that_is_named_a_scope_is_none_but_a_square_one_is():
    top = RIFLE.triangles[..., 2].max()
    for height, is_scope in ((0.008, False), (0.03, True)):
        part = block((-0.015, 0, top + 0.01), (0.015, 0.12, top + 0.01 + height))
        named = np.arange(len(RIFLE.triangles) + len(part)) >= len(RIFLE.triangles)
        optical = guess_gun(np.concatenate([RIFLE.triangles, part]), Hints(scope=named)).optical
        assert (optical is not None) == is_scope
    assert off_line(np.array([0, 0, top + 0.025]), *optical) < 1e-6


def test_a_spare_magazine_beside_the_gun_is_no_part_of_it():
    spare = block((0.1, 0.2, -0.1), (0.12, 0.23, 0))
    kept = main_lump(np.concatenate([spare, PISTOL.triangles]))
    assert not kept[: len(spare)].any() and kept[len(spare) :].all()


def test_a_bayonet_is_not_the_muzzle():
    _, y, z = RIFLE.muzzle
    blade = block((-0.002, y - 0.05, z - 0.04), (0.002, y + 0.2, z - 0.015))
    assert wrong_in(RIFLE, guess_gun(np.concatenate([RIFLE.triangles, blade]), Hints())) == set()


def test_a_lone_triangle_is_in_doubt():
    assert guess_gun(np.array([[(0, 0, 0), (0, 1, 0), (0, 0, 0.2)]], float), Hints()).doubts
