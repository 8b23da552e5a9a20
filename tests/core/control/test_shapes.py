"""Attack shapes and root motion, on paths whose contacts can be worked out by hand."""

import math
from dataclasses import replace

import pytest
from gunfeel.core.control.motion import Motion, Path
from hypothesis import given
from hypothesis import strategies as st
from support.movesets import moveset, run

BASE = """
commands: {act: {}}
weapons: {w: [{command: act, clip: act}]}
hits: {cut: {}}
clips: {act: {length: 60, events: [{type: hitbox, frame: 12, end: 24, hit: cut, box: blade}]}}
"""


def with_motion(motion, *more):
    moves = moveset(BASE, *more)
    return replace(moves, clips={"act": replace(moves.clips["act"], motion=motion)})


def swing(start=0.2, seconds=0.2, height=1.0):
    """A blade 1.5 m long and 5 cm in radius, turning evenly from the left to the right."""
    turns = [(start + seconds * n / 90, math.radians(2 * n - 90)) for n in range(91)]
    keys = [(t, 0, 0, height, 1.5 * math.sin(a), 1.5 * math.cos(a), height, 0.05) for t, a in turns]
    return Motion(shapes={"blade": Path(tuple(keys))})


def hits(moves, position, fps=60, **stats):
    return run(moves, (0, "act"), fps=fps, frames=61, targets={"d": {"position": position} | stats})["hits"]


@given(st.floats(-50, 80), st.floats(0.8, 1.5), st.floats(0.5, 500))
def test_a_blade_hits_within_a_step_of_when_it_reaches_the_cylinder(degrees, distance, fps):
    position = [distance * math.sin(math.radians(degrees)), distance * math.cos(math.radians(degrees)), 0]
    touches = 0.2 + 0.2 * (degrees + 90 - math.degrees(math.asin(0.45 / distance))) / 180
    (hit,) = hits(with_motion(swing()), position, fps)
    assert -2e-4 <= hit["time"] - touches <= 1 / 240 + 2e-4


@pytest.mark.parametrize("start", [0.2, 0.3001, 0.399])
def test_half_a_turn_in_a_millisecond_still_hits_a_thin_post(start):
    assert len(hits(with_motion(swing(start, 0.001)), [0, 1.4, 0], fps=1, radius=0.01)) == 1


@pytest.mark.parametrize(
    ("position", "height", "count"),
    [
        ([0, 1.94, 0], 1, 1),
        ([0, 1.96, 0], 1, 0),
        ([0, -0.6, 0], 1, 0),
        ([0, 1, 0], 1.84, 1),
        ([0, 1, 0], 1.86, 0),
    ],
)
def test_a_blade_misses_what_is_beyond_behind_or_below_it(position, height, count):
    assert len(hits(with_motion(swing(height=height)), position)) == count


def test_a_swing_outside_its_span_hits_nothing():
    assert hits(with_motion(swing(0.41)), [0, 1, 0]) == hits(with_motion(swing(0.0, 0.19)), [0, 1, 0]) == []


def test_hurtboxes_take_the_place_of_the_cylinder_and_turn_with_their_owner():
    arm = {"name": "arm", "start": [0, 0, 1], "end": [0, 1, 1], "multiplier": 0.5}
    (hit,) = hits(with_motion(swing()), [0, 2.5, 0], hurtboxes=[arm])
    assert (hit["hurtbox"], hit["damage"]) == ("arm", 5)
    assert hits(with_motion(swing()), [0, 1.7, 0], hurtboxes=[arm], yaw=0) == []


def test_an_event_whose_box_is_no_shape_keeps_its_reach():
    assert [hit["time"] for hit in hits(with_motion(Motion()), [0, 1, 0])] == [0.2]


QUARTER = Motion(Path(((0, 0, 0, 0, 0), (0.5, 0, 1, 0.3, 0), (1, 0, 1, 0, 90))))


@pytest.mark.parametrize("fps", [0.7, 60])
@pytest.mark.parametrize(
    ("seconds", "place", "yaw"), [(0.25, [0, 0.5, 0], 0), (2, [1, 1, 0], 180), (4, [0, 0, 0], 360)]
)
def test_a_loop_that_walks_and_turns_goes_round_a_square(seconds, place, yaw, fps):
    moves = with_motion(QUARTER, "clips: {act: {loop: true}}")
    player = run(moves, (0, "act"), fps=fps, frames=seconds * 60)["fighters"]["player"]
    assert (*player["position"], player["yaw"]) == pytest.approx((*place, yaw), abs=1e-7)


def test_root_motion_is_counted_once_in_a_shape_and_in_a_socket():
    """The fighter faces right and lunges 1 m, with a point held 1 m ahead of it."""
    root = Path(((0, 0, 0, 0, 0), (0.4, 0, 1, 0, 0)))
    point = Path(((0, 0, 1, 1, 0, 1, 1, 0.05), (0.4, 0, 2, 1, 0, 2, 1, 0.05)))
    lunge = with_motion(Motion(root, {"blade": point}))
    bomb = "clips: {act: {events: [{type: projectile, frame: 24, spawns: area, radius: 0.05, socket: hand}]}}"
    drop = with_motion(Motion(root, sockets={"hand": Path(((0.4, 0, 2, 1),))}), bomb)
    for moves in (lunge, drop):
        for right, count in ((2.44, 1), (2.46, 0)):
            result = run(moves, (0, "act"), player={"yaw": 90}, targets={"d": {"position": [right, 0, 0]}})
            assert len(result["hits"]) == count


@pytest.mark.parametrize(("right", "outcome"), [(0.3, "parried"), (0.7, "hit")])
def test_a_parrying_shape_must_be_in_the_way(right, outcome):
    shield = Motion(shapes={"shield": Path(((0, right, 0.4, 0.8, right, 0.4, 1.2, 0.2),))})
    moves = with_motion(shield, "clips: {act: {events: [{type: parry, frame: 0, end: 30, box: shield}]}}")
    assert run(moves, (0, "act"), (10, {"hit_by": "cut"}))["hits"][0]["outcome"] == outcome
