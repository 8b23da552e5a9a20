"""A recoil pattern that cools, loops from a chosen shot and scatters."""

import numpy as np
import pytest
from gunfeel.core.maths.random import Stream
from support.feel import only, shots, trigger

AIM = (0, {"aim": True})
RAMP = [[0, kick] for kick in range(1, 7)]


def landings(lines, seed=0, **recoil):
    """Where shots land at 600 rounds a minute, if every kick stays whole."""
    plain = {"mode": "pattern", "pattern": [[0, 0]], "keep": 1, "recentre": False}
    fired = shots(only(fire={"rpm": 600}, recoil=plain | recoil), [AIM, *lines], seed=seed)
    return np.array([(shot.yaw, shot.pitch) for shot in fired])


def paused(pause, **recoil):
    """Four shots, and three more this long after the fifth was due."""
    return landings([*trigger(1, 1.35), *trigger(1.4 + pause, 1.65 + pause)], **recoil)


@pytest.mark.parametrize(
    ("first", "kicks"), [(1, [1, 2, 3, 1, 2, 3, 1]), (2, [1, 2, 3, 2, 3, 2, 3]), (9, [1, 2, 3, 3, 3, 3, 3])]
)
def test_a_pattern_loops_from_a_chosen_shot(first, kicks):
    landed = landings(trigger(1, 1.75), pattern=RAMP[:3], pattern_end="loop", loop_from=first)
    assert np.diff(landed[:, 1]) == pytest.approx(kicks)


@pytest.mark.parametrize(("pause", "place"), [(0.2, 4), (0.45, 3), (0.75, 1.5), (1.05, 0), (3, 0)])
def test_the_place_cools_in_a_line_after_the_reset_pause(pause, place):
    landed = paused(pause, pattern=RAMP, reset=0.25, cool_time=0.8)
    assert np.diff(landed[4:, 1]) == pytest.approx([place + 1, place + 2])


def test_the_hidden_part_of_the_kick_cools_with_the_place():
    recoil = {"mode": "hip_only", "camera_share": 0, "accurate_shots": 1, "pattern": [[0, 1]], "reset": 0}
    assert paused(0.25, **recoil, cool_time=1)[4, 1] == pytest.approx(3)


@pytest.mark.parametrize("mode", ["pattern", "hip_only", "pull_down"])
@pytest.mark.parametrize("end", ["loop", "random"])
def test_with_cooling_no_shot_jumps_as_the_pause_grows(mode, end):
    recoil = {"mode": mode, "pattern": [[1, 1], [-1, 2], [0, 1]], "pattern_end": end, "keep": 0.8}
    recoil |= {"recentre": True, "scatter_yaw": {"size": 1, "growth": 0.2, "carry": 0.5}}

    def worst_step(cool_time):
        # The reset pause, the recentring and each whole place begin or end at one of these.
        edges = [0.11, 0.25, 0.45, 0.51, 0.65, 0.85, 1.05]
        sides = [[paused(t + d, **recoil, cool_time=cool_time) for d in (-1e-5, 1e-5)] for t in edges]
        return np.abs(np.diff(sides, axis=1)).max()

    assert worst_step(0.8) < 0.002
    assert worst_step(0) > 0.1


def test_scatter_follows_its_formula_and_its_own_stream():
    stream, error, expected = Stream(5, "recoil_scatter"), 0, [0]
    for n in range(5):
        error = 0.5 * error + (0.3 + 0.1 * n) * (2 * stream.at(2 * n + 1) - 1)
        expected.append(error)
    scatter = {"size": 0.3, "growth": 0.1, "carry": 0.5}
    plain, scattered = (
        landings(trigger(1, 1.55), 5, mode="pull_down", scatter_pitch=given) for given in ({}, scatter)
    )
    assert scattered - plain == pytest.approx(np.column_stack([np.zeros(6), expected]))


def test_a_new_burst_forgets_the_last_ones_error():
    landed = paused(2, scatter_yaw={"size": 1, "carry": 0}, recentre=True)
    assert landed[4:6, 0] == pytest.approx([0, 2 * Stream(0, "recoil_scatter").at(8) - 1])
