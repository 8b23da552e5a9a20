import math

import numpy as np
import pytest
from gunfeel.core.feel.clips import feel_clips, take_clip
from gunfeel.core.feel.geometry import SAMPLE_RIFLE
from gunfeel.core.feel.presets import preset_names
from gunfeel.core.feel.profile import load_profile, with_overrides
from gunfeel.core.weapon.simulation import playing
from hypothesis import given, settings
from support.feel import CROOKED, frames, only, random_profile, random_take, randoms, take, trigger

THREE_POSES = ["sway_yaw", "sway_pitch", "peek", "peek_optical", "jitter_x", "jitter_y"]
LOOPS = ["bob", "sprint", "breath", "jitter", "fire_repeat"]
TRANSITIONS = ["ads_in", "ads_out", "ads_in_optical", "ads_out_optical"]
AIM = (0, {"aim": True})


def clips_of(profile, geometry=SAMPLE_RIFLE):
    return {clip.name.removeprefix("feel_"): clip for clip in feel_clips(profile, geometry)}


@pytest.fixture(scope="module")
def rifle():
    return clips_of(load_profile("rifle"), CROOKED)


def joined(times, key_times, values):
    return np.transpose([np.interp(times, key_times, column) for column in np.transpose(values)])


def turned(rotations, point):
    rotations = rotations / np.linalg.norm(rotations, axis=1, keepdims=True)
    twice = 2 * np.cross(rotations[:, 1:], point)
    return point + rotations[:, :1] * twice + np.cross(rotations[:, 1:], twice)


def moved(clip, times, geometry, point):
    arm = np.subtract(point, geometry.pivot)
    locations, rotations = (joined(times, clip.times, keys) for keys in (clip.locations, clip.rotations))
    return geometry.pivot + locations + turned(rotations, arm)


def assert_follows(times, key_times, locations, rotations, poses):
    assert (
        np.linalg.norm(joined(times, key_times, locations) - [p.location for p in poses], axis=1).max() < 1e-4
    )
    between = joined(times, key_times, rotations)
    cosines = np.abs(np.sum(between * [p.rotation for p in poses], axis=1)) / np.linalg.norm(between, axis=1)
    assert np.degrees(2 * np.arccos(min(cosines.min(), 1))) < 0.02


def test_the_clips_and_their_flags(rifle):
    others = ["landing", "fire_single", "fire_first", "fire_last", "kick_offset"]
    assert sorted(clip.name for clip in rifle.values()) == sorted(
        f"feel_{name}" for name in THREE_POSES + LOOPS + TRANSITIONS + others
    )
    assert {name for name, clip in rifle.items() if clip.loop} == set(LOOPS)
    assert {name for name, clip in rifle.items() if not clip.additive} == set(TRANSITIONS)
    assert all(clip.times[0] == 0 and np.diff(clip.times).min() > 0 for clip in rifle.values())


def test_a_layer_that_is_off_makes_no_clip():
    assert set(clips_of(only(ads={"enabled": False}, sway={}))) == {"sway_yaw", "sway_pitch"}


@pytest.mark.parametrize("name", THREE_POSES)
def test_three_poses_run_from_left_or_down_through_exact_rest(rifle, name):
    clip = rifle[name]
    middle = list(clip.times).index(clip.duration / 2)
    assert clip.reference == clip.duration / 2
    assert (*clip.locations[middle], *clip.rotations[middle]) == (0, 0, 0, 1, 0, 0, 0)
    point = (0, 0.5, 1) if "peek" in name else CROOKED.muzzle
    first, rest, last = moved(clip, [0, 0.5, 1], CROOKED, point)[:, 2 if name[-2:] in ("ch", "_y") else 0]
    assert first < rest < last


@pytest.mark.parametrize(("name", "sight"), [("peek", 0), ("peek_optical", 1)])
def test_a_peek_keeps_the_aim_point_on_its_pixel_between_keys(name, sight):
    clip, sight = clips_of(only(peek={"angle": 40}), CROOKED)[name], CROOKED.sights[sight]
    lines = moved(clip, np.linspace(0, 1, 1001), CROOKED, sight.aim) - sight.camera
    lines /= np.linalg.norm(lines, axis=1, keepdims=True)
    assert np.linalg.norm(lines - lines[500], axis=1).max() < math.radians(0.005)


@pytest.mark.parametrize("name", LOOPS)
@pytest.mark.parametrize("curve", ["eight_x", [[0, 0], [0.3, 1], [1, 0.5]]])
def test_a_loop_has_no_jump_in_pose_or_speed_at_its_seam(name, curve):
    jitter = {"rule": "noise" if curve == "eight_x" else "curves", "x_curve": curve, "frequency": 4}
    profile = only(
        bob={"side_curve": curve},
        sprint={},
        breathing={"yaw_curve": curve},
        jitter=jitter,
        kickback={},
        fire={"rpm": 300},
    )
    clip = clips_of(profile)[name]
    path = moved(clip, clip.times, SAMPLE_RIFLE, SAMPLE_RIFLE.muzzle)
    speeds = np.diff(path, axis=0) / np.diff(clip.times)[:, None]
    assert path[0] == pytest.approx(path[-1], abs=1e-9)
    assert np.linalg.norm(speeds[0] - speeds[-1]) < 0.1 * np.linalg.norm(speeds, axis=1).max()


@settings(max_examples=10)
@given(randoms)
def test_the_fire_clips_join_without_a_jump(rng):
    kickback = random_profile(rng).kickback
    curves = {name: getattr(kickback, name).to_data() for name in ("first_curve", "repeat_curve")}
    clips = clips_of(only(ads={"enabled": False}, kickback=curves | {"tilt": 1}))
    chain = [clips[f"fire_{name}"] for name in ("first", "repeat", "repeat", "last")]
    keys = [np.hstack([clip.locations, clip.rotations]) for clip in chain]
    rest = [[0, 0, 0, 1, 0, 0, 0]]
    assert np.array([k[0] for k in keys] + rest) == pytest.approx(np.array(rest + [k[-1] for k in keys]))


def test_the_fire_clips_are_all_there_though_one_is_still():
    assert not clips_of(only(kickback={"first_curve": [[0, 0], [0.3, 1], [1, 0]]}))[
        "fire_last"
    ].locations.any()


def test_the_offset_runs_from_rest_to_its_cap():
    clip = clips_of(only(kickback={"max_offset": 0.012}))["kick_offset"]
    assert clip.locations[[0, -1]] == pytest.approx(np.array([[0, 0, 0], [0, -0.012, 0]]))


@pytest.mark.parametrize("preset", ["smg", "pistol", "shotgun"])
def test_clips_keep_the_solvers_motion_between_keys(preset):
    source = load_profile(preset)
    kickback = {"distance": source.kickback.distance, "tilt": source.kickback.tilt, "build_up": 0}
    kickback["first_curve"] = source.kickback.first_curve.to_data()
    profile = only(kickback=kickback, fire={"rpm": source.fire.rpm}, breathing={"moves": "gun", "delay": 2})
    clips = clips_of(profile)
    breath = profile.ads.in_time + 2 + profile.breathing.period
    for name, start in (("ads_in", 0), ("fire_single", 1), ("breath", breath)):
        clip = clips[name]
        times = np.linspace(0, clip.duration, 400)
        poses = [frame.gun for frame in frames(profile, [AIM, *trigger(1, 1.01)], times + start)]
        assert_follows(times, clip.times, clip.locations, clip.rotations, poses)


def assert_take_follows(profile, played):
    clip = take_clip("burst", profile, SAMPLE_RIFLE, played, seed=3)
    times, solver = np.arange(0, played.duration, 0.00037), playing(profile, played, seed=3)
    seen = [solver.advance_to(float(time)) for time in times]
    assert clip.shots == tuple(shot.time for frame in seen for shot in frame.shots)
    assert set(clip.shots) <= set(clip.times)
    assert_follows(times, clip.times, clip.locations, clip.rotations, [frame.gun for frame in seen])
    views = [f.camera._replace(location=np.add(f.camera.location, f.eye.location)) for f in seen]
    assert_follows(times, clip.times, clip.camera.locations, clip.camera.rotations, views)
    assert np.interp(times, clip.times, clip.camera.fov) == pytest.approx([f.fov for f in seen], abs=0.02)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("preset", preset_names())
def test_a_take_keeps_the_solvers_motion_between_keys(preset):
    lines = [(0, {"aim": True, "sight": "optical", "look": [200, 0]}), (0.31, {"peek": 1, "look": [0, 0]})]
    assert_take_follows(load_profile(preset), take(*lines, *trigger(0.107, 0.4), duration=0.7))


@settings(max_examples=5)
@given(randoms)
def test_so_does_a_random_take(rng):
    assert_take_follows(load_profile("smg"), random_take(rng, 0.6))


def test_a_take_keeps_the_corners_of_a_hard_linear_kick():
    recoil = {"shape": "linear", "pitch": 9, "rise": 0.0213, "hold": 0.0031, "fall": 0.0337}
    profile = with_overrides(load_profile("rifle"), {"recoil": recoil}, "test")
    assert_take_follows(profile, take(*trigger(0.0123, 0.25), duration=0.4))


def test_a_take_has_keys_at_the_times_asked_for_and_says_when_the_bolt_starts():
    played = take(*trigger(0.1, 0.8), duration=2)
    clip = take_clip("shot", only(fire={"mode": "bolt"}), SAMPLE_RIFLE, played, extra_times=[1.234])
    assert (list(clip.times), clip.bolts) == ([0, 0.1, 1.234, 2], (0.8,))
