"""Dragging the gun's gizmo. Where the gun then is comes from the solver."""

import numpy as np
import pytest
from gunfeel.core.feel.geometry import SAMPLE_RIFLE
from gunfeel.core.feel.inputs import Input
from gunfeel.core.feel.profile import Profile, with_multipliers, with_overrides
from gunfeel.core.maths.transforms import compose, transform_points
from gunfeel.core.tuning.parameters import nested
from gunfeel.core.tuning.stance_gizmo import HANDLES, Drag, Screen, anchor_of, handle_at
from gunfeel.core.tuning.stances import Stance
from gunfeel.core.weapon.weapon import Weapon

SCREEN, RADIUS = Screen((1000.0, 1000.0), (1000.0, 1000.0), 500.0), 50.0
STILL = {"breathing.enabled": False, "sprint.width": 0, "sprint.height": 0, "sprint.yaw": 0}
WEIGHTS = {"ads.weight": 0.8, "sprint.weight": 0.5, "sprint.hip": 1.5, "wall.weight": 1.25}
FACTORS = {"ads.hip_offset": 0.5, "sprint.rotation": 1.2, "wall.offset": 0.4}
BASE = with_overrides(Profile(), nested(STILL | WEIGHTS), "")
INPUTS = {"hip": Input(0), "sprint": Input(0, sprint=True), "wall": Input(0, wall=0.0)}


def solved(name, values):
    """The gun's pose, and where the point halfway from its grip to its muzzle is."""
    weapon = Weapon(with_multipliers(with_overrides(BASE, nested(values), ""), FACTORS, ""))
    weapon.feed(INPUTS[name])
    pose, pivot = weapon.advance_to(5).gun, np.array(SAMPLE_RIFLE.pivot)
    return pose, transform_points(
        compose(pivot + pose.location, pose.rotation), (SAMPLE_RIFLE.muzzle - pivot) / 2
    )


def pixel(point):
    return 1000 + 500 * point[[0, 2]] / point[1]


def dragged(name, handle, *steps, start=(0, 0), speed=1.0):
    stance = Stance(name, with_multipliers(BASE, FACTORS, ""), {path: [f] for path, f in FACTORS.items()})
    mouse = pixel(solved(name, {})[1]) + start
    drag = Drag(handle, stance, SAMPLE_RIFLE, SCREEN, RADIUS, tuple(mouse))
    poses = [drag.follow(tuple(mouse + step), speed) for step in steps]
    return solved(name, {path: list(value) for path, value in stance.values_for(poses[-1]).items()})


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize(
    ("handle", "speed", "moved"),
    [("move", 1, (-80, 30)), ("right", 1, (-80, 0)), ("up", 1, (0, 30)), ("move", 0.1, (-8, 3))],
)
def test_the_gun_follows_the_mouse_whatever_the_strengths_and_multipliers(name, handle, speed, moved):
    (before, start), (after, end) = solved(name, {}), dragged(name, handle, (9, 9), (-80, 30), speed=speed)
    assert pixel(end) - pixel(start) == pytest.approx(moved, abs=0.05)
    assert (end[1], *after[1:]) == pytest.approx((start[1], *before[1:]), abs=1e-4)


def test_the_slanted_arrow_pushes_the_gun_away():
    start, end = solved("hip", {})[1], dragged("hip", "forward", (-50, 50))[1]
    assert end - start == pytest.approx((0, np.hypot(50, 50) / 500 * start[1], 0), abs=1e-4)


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize(
    ("handle", "turned"), [("yaw", (20, 0, 0)), ("pitch", (0, -20 / 50, 0)), ("roll", (0, 0, 45.579))]
)
def test_a_turn_is_about_the_gizmo(name, handle, turned):
    # From the top of the ring to (50, 49), which is atan(50 / 49) clockwise.
    (before, start), (after, end) = solved(name, {}), dragged(name, handle, (50, -1), start=(0, 50))
    assert np.subtract(after[1:], before[1:]) == pytest.approx(turned, abs=0.01)
    assert end == pytest.approx(start, abs=1e-4)


def test_a_drag_stops_at_the_end_of_the_range():
    assert dragged("hip", "yaw", (5000, 0))[0].yaw == pytest.approx(60 * 0.8)
    assert dragged("sprint", "yaw", (5000, 0))[0].yaw == pytest.approx(-1.5 * 0.8 + 89 * 0.75, abs=0.01)


@pytest.mark.parametrize("location", [(3, 0, -2), (0, -5, 0)])
def test_the_gizmo_stays_on_screen_when_the_gun_does_not(location):
    pose = solved("hip", {})[0]._replace(location=location)
    anchor = np.array(anchor_of(SAMPLE_RIFLE, pose, SCREEN))
    assert anchor[1] > 0 and np.abs(pixel(anchor) - 1000).max() < 1000


def test_each_handle_can_be_picked():
    assert [handle_at(tuple(line[len(line) // 2])) for line in HANDLES.values()] == list(HANDLES)
    assert handle_at((1.2, -1.2)) == ""
