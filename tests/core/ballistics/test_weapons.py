import itertools
import math

import numpy as np
import pytest
from gunfeel.core.ballistics.strike import strike_of
from gunfeel.core.ballistics.weapon_fit import fit_weapon
from gunfeel.core.errors import AssetError, suggest


def boxes(*extents):
    """The vertices and edges of some boxes, each given as its three ranges."""
    corners = [corner for ranges in extents for corner in itertools.product(*ranges)]
    edges = [(a, a | bit) for a in range(len(corners)) for bit in (1, 2, 4) if not a & bit]
    return np.array(corners), edges


def holds(capsule, point):
    return math.dist(point, capsule.core_point(point)) <= capsule.radius


def test_a_finely_modelled_guard_does_not_turn_or_thicken_the_blade():
    guard = [((y, y + 0.002), (-0.02, 0.02), (0.1, 0.14)) for y in np.linspace(-0.3, 0.298, 200)]
    start, end, radius = fit_weapon(*boxes(((-0.04, 0.04), (0, 0), (-0.1, 1.2)), *guard))
    assert [*start, *end, radius] == pytest.approx([0, 0, -0.06, 0, 0, 1.16, 0.04], abs=0.01)


def test_an_axes_shape_takes_in_the_middle_of_its_head():
    axe = fit_weapon(
        *boxes(((-0.02, 0.02), (-0.02, 0.02), (-0.2, 0.8)), ((0, 0.3), (-0.01, 0.01), (0.55, 0.8)))
    )
    assert holds(axe, (0.2, 0, 0.68)) and holds(axe, (0, 0, 0.3))
    assert axe.radius < 0.2


def test_a_round_shield_gets_a_ball_of_its_size():
    rim = [(0.4 * math.cos(turn), 0.1, 0.4 * math.sin(turn)) for turn in np.arange(32) * math.tau / 32]
    start, end, radius = fit_weapon(rim, [(index, (index + 1) % 32) for index in range(32)])
    assert [*start, *end, radius] == pytest.approx([0, 0.1, 0, 0, 0.1, 0, 0.4], abs=0.04)


@pytest.mark.parametrize("vertices", [[], [(1, 2, 3)] * 3, [(0, 0, 0), (math.nan, 0, 0)]])
def test_nothing_cannot_be_fitted(vertices):
    with pytest.raises(AssetError, match="nothing of any size"):
        fit_weapon(vertices, [])


def test_a_thrust_is_the_blow_though_its_pull_is_faster_and_a_slow_one_is_none():
    times = np.linspace(0, 1, 101)
    tips = np.outer(np.interp(times, [0.1, 0.15, 0.5, 0.65], [1, 0.4, 0.4, 1.8]), (0, -1, 0))
    assert strike_of(times, tips) == pytest.approx((0.5, 0.65))
    assert strike_of(times * 10, tips) is None


@pytest.mark.parametrize(
    ("missing", "other"),
    [("hand.r", "hand.l"), ("mixamorig:LeftHand", "mixamorig:RightHand"), ("Bip01 R Hand", "Bip01 L Hand"),
     ("lefthand", "righthand"), ("hand_L.001", "hand_R.001"), ("右手首", "左手首"), ("RightHand", "hand.l")],
)  # fmt: skip
def test_a_hint_never_names_the_other_side(missing, other):
    assert other not in suggest(missing, [other]) + suggest(missing, [other, "spine"])
    assert suggest(missing + "_", [other, missing]) == f"Did you mean '{missing}'?"
