import math

import numpy as np
import pytest
from gunfeel.core.ballistics.flight import LONGEST_FLIGHT, drop_table, knots
from gunfeel.core.ballistics.params import BulletParams
from gunfeel.core.ballistics.routes import sight_route
from hypothesis import given
from hypothesis import strategies as st

ORIGIN = (0.0, 0.0, 0.0)


def projectile(**values):
    return BulletParams(kind="projectile", **values)


def test_zeroed_at_100_m_it_is_1_226_m_low_at_300_m():
    table = drop_table(projectile(speed=400, zeroing=100), [0, 50, 100, 300])
    assert [row.drop for row in table] == pytest.approx([0, 0, 0, 1.226], abs=5e-4)
    assert [row.time for row in table] == pytest.approx([0, 0.125, 0.25, 0.75])


def test_a_ray_neither_drops_nor_takes_time():
    assert drop_table(BulletParams(), [1000, 10]) == [(10, 0, 0), (1000, 0, 0)]


def test_the_table_leaves_out_what_is_beyond_reach():
    assert [row.distance for row in drop_table(projectile(range=200), [150, 250])] == [150]


@given(st.floats(50, 2000), st.floats(1e-4, 0.01), st.floats(0, 100))
def test_drag_alone_follows_its_closed_form(speed, drag, zeroing):
    (row,) = drop_table(projectile(speed=speed, drag=drag, zeroing=zeroing, gravity=0), [250])
    expected = zeroing / speed + math.expm1(drag * (250 - zeroing)) / (drag * speed)
    # Within a leg of 1/64 s that loses 1% of its speed, a straight line is up to 20 µs out.
    assert row.time == pytest.approx(expected, rel=1e-4, abs=3e-5)


def test_a_shot_straight_up_peaks_as_the_closed_form_says():
    route = sight_route(ORIGIN, (0, 0, 1), ORIGIN)
    peak = max(knot.point[2] for knot in knots(projectile(speed=60, drag=0.01, zeroing=0), route))
    assert peak == pytest.approx(math.log1p(0.01 * 60**2 / 9.81) / 0.02, abs=5e-4)


@pytest.mark.parametrize(("speed", "drag", "distance"), [(900, 0.0012, 600), (60, 0.01, 80), (300, 0.1, 40)])
def test_drag_with_gravity_matches_a_fine_integration_over_distance(speed, drag, distance):
    def slope(state):
        forward, up = state[:2]
        braking = drag * math.hypot(forward, up)
        return np.array([-braking * forward, -braking * up - 9.81, up, 1]) / forward

    state, step = np.array([speed, 0.0, 0, 0]), distance / 4000
    for _ in range(4000):
        state = state + step * slope(state + step / 2 * slope(state))
    (row,) = drop_table(projectile(speed=speed, drag=drag, zeroing=0), [distance])
    assert row.drop == pytest.approx(-state[2], abs=5e-4)
    assert row.time == pytest.approx(state[3], abs=1e-4)


def test_a_bullet_that_drag_all_but_stops_still_ends():
    *_, last = knots(projectile(drag=0.1, gravity=0, zeroing=0), sight_route(ORIGIN, (0, 1, 0), ORIGIN))
    assert last.time == pytest.approx(LONGEST_FLIGHT, abs=0.02)
