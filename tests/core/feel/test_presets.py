"""The presets that new guns start from, measured against the figures that players know."""

import itertools
import math

import pytest
from gunfeel.core.feel.geometry import SAMPLE_RIFLE, Geometry, Sight
from gunfeel.core.feel.pose import FORWARD, rotate
from gunfeel.core.feel.profile import load_profile
from gunfeel.core.maths.vectors import minus, plus
from gunfeel.core.weapon.simulation import play_take, playing
from support.feel import frames, take, trigger

AIM = (0, {"aim": True})


def gun(grip, muzzle):
    return Geometry((0, grip, -0.1), (0, muzzle, -0.03), (Sight("iron", (0, 0, 0), (0, muzzle - 0.02, 0)),))


GUNS = {
    "assault_rifle": SAMPLE_RIFLE,
    "machine_pistol": gun(0.16, 0.53),
    "machine_gun": gun(0.14, 0.9),
    "marksman_rifle": gun(0.12, 0.9),
    "service_pistol": gun(0.28, 0.45),
    "revolver": gun(0.23, 0.48),
    "pump_shotgun": gun(0.12, 0.81),
    "bolt_rifle": gun(0.1, 0.98),
}


def simulated(name, lines, duration, fps=1, seed=0):
    return play_take(playing(load_profile(name), take(*lines), seed=seed), duration, fps)


def climb(name, seed=0):
    return [shot.pitch for shot in simulated(name, [AIM, *trigger(0.5, 4)], 4, seed=seed).shots[:30]]


def kick(name, aim, held):
    """The gun's furthest way back in millimetres, and its highest flip."""
    seen = simulated(name, [(0, {"aim": aim}), *trigger(0.3, 0.3 + held)], 0.5 + held, 400).frames
    rest, *later = (frame.gun for frame in seen[120:])
    back = rest.location[1] - min(pose.location[1] for pose in later)
    return 1000 * back, max(pose.pitch for pose in later) - rest.pitch


def placed(frame, geometry, point):
    turned = rotate(frame.gun.rotation, minus(point, geometry.pivot))
    return plus(plus(geometry.pivot, frame.gun.location), turned)


def is_in_view(frame, geometry, point):
    x, y, z = placed(frame, geometry, point)
    half = y * math.tan(math.radians(frame.gun_fov / 2))
    return abs(z) < half and abs(x) < half * 16 / 9


@pytest.mark.parametrize(
    ("name", "seconds"),
    [("service_pistol", 0.2), ("machine_pistol", 0.22), ("assault_rifle", 0.27), ("bolt_rifle", 0.34)],
)
def test_the_time_to_raise_the_sights(name, seconds):
    seen = simulated(name, [AIM], 0.4, 200).frames
    assert next(frame.time for frame in seen if frame.aiming > 1 - 1e-9) == pytest.approx(seconds)


@pytest.mark.parametrize("seed", range(5))
def test_thirty_rifle_shots_climb_six_to_eight_degrees(seed):
    pitches = climb("assault_rifle", seed)
    assert len(pitches) == 30 and 6 <= pitches[-1] <= max(pitches) <= 8


@pytest.mark.parametrize("name", ["assault_rifle", "machine_pistol", "machine_gun"])
def test_a_climb_levels_off(name):
    pitches = climb(name)
    assert abs(pitches[29] - pitches[19]) < pitches[10] / 5


@pytest.mark.parametrize("name", ["assault_rifle", "marksman_rifle"])
def test_a_rifles_kick_and_flip(name):
    back, flip = kick(name, True, 0.01)
    assert 12 <= back <= 15 and 1.5 <= flip <= 1.8


@pytest.mark.parametrize(("aim", "most"), [(True, 15), (False, 19)])
def test_a_burst_kicks_little_more_than_one_shot(aim, most):
    back, flip = kick("assault_rifle", aim, 0.6)
    assert 12 <= back <= most and 1.5 <= flip <= 1.9


def test_a_slightly_longer_pause_changes_the_next_burst_only_slightly():
    def next_burst(pause):
        lines = [AIM, *trigger(0.5, 2), *trigger(2 + pause, 2.1 + pause)]
        first, second = simulated("assault_rifle", lines, 3.2).shots[-2:]
        return first.pitch, second.pitch - first.pitch

    for one, other in itertools.pairwise(next_burst(n / 50) for n in range(3, 40)):
        assert abs(one[0] - other[0]) < 0.7 and abs(one[1] - other[1]) < 0.25


@pytest.mark.parametrize("rate", [7.5, 10])
def test_quick_clicks_empty_a_pistol_in_two_seconds(rate):
    clicks = [line for n in range(int(2 * rate)) for line in trigger(n / rate, n / rate + 0.03)]
    assert len(simulated("service_pistol", clicks, 2).shots) == 15


@pytest.mark.parametrize("name", GUNS)
def test_spread_widens_from_a_crouch_to_a_run_and_aiming_ends_it_but_in_the_air(name):
    changes = [{"stance": "crouch"}, {"move": [0, 1]}, {"stance": "stand"}, {"aim": True}, {"airborne": True}]
    seen = frames(load_profile(name), list(enumerate(changes)), range(1, 6))
    crouch, crouch_walk, run, aimed, aimed_jump = (frame.crosshair for frame in seen)
    assert 0 == aimed < crouch < crouch_walk < run and aimed_jump > 0


@pytest.mark.parametrize(("name", "geometry"), GUNS.items())
def test_a_gun_is_seen_pointing_away_at_a_sprint_and_not_seen_when_holstered(name, geometry):
    lines = [(0, {"sprint": True}), (2, {"equip": False})]
    *running, away = frames(load_profile(name), lines, [1, 1.15, 1.3, 1.45, 4], geometry)
    front = geometry.sights[0].aim
    for frame in running:
        assert is_in_view(frame, geometry, front)
        assert rotate(frame.gun.rotation, FORWARD)[1] < math.cos(math.radians(25))
    over_the_grip = (0, geometry.pivot[1], 0.08)
    assert not any(is_in_view(away, geometry, point) for point in (front, over_the_grip))


@pytest.mark.parametrize("aim", [False, True])
@pytest.mark.parametrize(("name", "geometry"), GUNS.items())
def test_at_a_wall_the_muzzle_stays_out_of_it_and_the_gun_clear_of_the_eye(name, geometry, aim):
    profile = load_profile(name)
    reach = geometry.muzzle[1] + (0 if aim else profile.ads.hip_offset[1])
    walls = [reach - profile.wall.depth * share for share in (0.1, 0.3, 0.5, 0.75, 1)]
    lines = [(n, {"aim": aim, "wall": wall}) for n, wall in enumerate(walls)]
    scope = [(0, geometry.pivot[1] + y / 50, z) for y in range(8) for z in (0, 0.05)]
    for wall, frame in zip(walls, frames(profile, lines, range(1, 6), geometry), strict=True):
        assert placed(frame, geometry, geometry.muzzle)[1] < wall + 0.005
        assert min(math.hypot(*placed(frame, geometry, point)) for point in scope) > 0.05
