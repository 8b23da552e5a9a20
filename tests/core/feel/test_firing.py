"""The trigger, kickback, recoil, shake, jitter and spread."""

import math

import numpy as np
import pytest
from gunfeel.core.feel.presets import preset_names
from gunfeel.core.feel.profile import load_profile, with_overrides
from gunfeel.core.feel.solver import simulate
from gunfeel.core.weapon.weapon import under_own_fire_clip
from support.feel import frames, only, shots, take, trigger

AIM = (0, {"aim": True})
RECOIL = {"mode": "pattern", "pattern": [[0, 2]], "rise": 0.04, "hold": 0.02, "fall": 0.2, "keep": "25%"}
RECOIL |= {"shape": "linear", "recentre": False}


def recoiling(**changes):
    return only(fire={"rpm": 600}, recoil=RECOIL | changes)


def times(fire, *pulls):
    return [shot.time for shot in shots(only(fire=fire), [line for pull in pulls for line in trigger(*pull)])]


@pytest.mark.parametrize("fps", [1, 15, 24, 60, 144, 1000])
def test_900_rounds_a_minute_for_1_99_s_is_30_shots(fps):
    fired = simulate(only(fire={"rpm": 900}), take(*trigger(0, 1.99), duration=2.1), fps=fps).shots
    assert [shot.time for shot in fired] == pytest.approx([i / 15 for i in range(30)], abs=1e-12)


def test_a_trigger_released_as_a_shot_is_due_does_not_fire_it():
    assert len(times({"rpm": 600}, (0, 0.3))) == 3


def test_the_firing_state_refuses_the_trigger_and_the_recovery_does_not():
    assert times({"mode": "semi", "rpm": 300}, (0, 0.05), (0.1, 0.15), (0.21, 2)) == [0, 0.21]


def test_tapping_an_automatic_is_no_faster_than_holding_it():
    assert times({"rpm": 300}, (0, 0.05), (0.1, 0.25)) == pytest.approx([0, 0.2])


def test_a_burst_finishes_by_itself_and_then_pauses():
    fire = {"mode": "burst", "rpm": 600, "burst_count": 3, "burst_pause": 0.2}
    assert times(fire, (0, 0.01), (0.45, 0.46), (0.5, 3)) == pytest.approx([0, 0.1, 0.2, 0.5, 0.6, 0.7])


def test_the_bolt_waits_for_the_trigger_and_blends_the_animators_clip():
    fire = {"mode": "bolt", "rpm": 120, "bolt_time": 1, "bolt_blend": 0.1}
    seen = frames(only(fire=fire), trigger(0, 2), [0.4, 1.9, 2.05, 2.5, 3.1])
    assert [frame.fire_state for frame in seen] == ["firing", "waiting", "bolt", "bolt", "ready"]
    assert [frame.bolt_weight for frame in seen] == pytest.approx([0, 0, 0.5, 1, 0])
    assert seen[3].bolt_progress == pytest.approx(0.5)
    assert times(fire, (0, 0.1), (1.4, 1.45), (1.5, 1.6)) == [0, 1.5]


def test_kickback_is_a_capped_offset_plus_a_curve_for_each_shot():
    kickback = {"distance": 0.02, "build_up": 0.004, "max_offset": 0.01, "recovery": 0.2, "drain": 0.4}
    kickback |= {"first_curve": [[0, 0], [0.5, 1], [1, 0.5]], "repeat_curve": [[0, 0.5], [0.5, 2], [1, 0.5]]}
    profile = only(fire={"rpm": 600}, kickback=kickback)
    seen = frames(profile, [AIM, *trigger(1, 1.55)], [1.05, 1.15, 1.55, 1.6, 1.8, 2])
    back = [0.02 + 0.002, 0.04 + 0.006, 0.04 + 0.01, 0.01 + 0.01, 0.005, 0]
    assert np.array([frame.gun.location for frame in seen]) == pytest.approx(np.outer(back, [0, -1, 0]))


def test_kickback_adds_to_an_animators_fire_clip_or_makes_way():
    assert under_own_fire_clip(only(kickback={})).kickback.enabled
    assert not under_own_fire_clip(only(kickback={"with_own_clip": "off"})).kickback.enabled


def test_five_shots_leave_1_7_degrees_apart_peak_at_8_8_and_settle_at_7_3():
    result = simulate(recoiling(), take(AIM, *trigger(1, 1.45), duration=3), fps=100)
    assert [shot.pitch for shot in result.shots] == pytest.approx([0, 1.7, 3.4, 5.1, 6.8])
    heights = [frame.camera.pitch for frame in result.frames]
    assert (max(heights), heights[-1]) == pytest.approx((8.8, 7.3))


def test_half_life_recoil_is_fast_then_slow_and_arrives_on_time():
    seen = frames(recoiling(shape="half_life"), trigger(0, 0.01), [0.02, 0.04, 0.06, 0.16, 0.26])
    halfway, top, held, falling, settled = (frame.camera.pitch for frame in seen)
    assert (top, held, settled) == pytest.approx((2, 2, 0.5))
    assert halfway > 1.5
    assert falling < 0.875


@pytest.mark.parametrize(("end", "kicks"), [("repeat", [1, 2, 2, 2]), ("loop", [1, 2, 1, 2])])
def test_a_pattern_that_runs_out(end, kicks):
    fired = shots(recoiling(pattern=[[1, 0], [2, 0]], pattern_end=end, keep=1), [AIM, *trigger(1, 1.45)])
    assert np.diff([shot.yaw for shot in fired]) == pytest.approx(kicks)


def test_a_pattern_may_go_random_and_starts_again_after_a_pause():
    profile = recoiling(pattern=[[1, 0], [2, 0]], pattern_end="random", keep=1, yaw=0.5, yaw_bias=0)
    fired = shots(profile, [AIM, *trigger(1, 1.55), *trigger(3, 3.15)])
    first, second, *later, restarted = np.diff([shot.yaw for shot in fired])
    assert (first, second, restarted) == pytest.approx((1, 2, 1))
    assert len(set(later)) == 4
    assert max(np.abs(later)) <= 0.5


def test_pull_down_goes_up_with_a_random_side():
    profile = recoiling(mode="pull_down", keep=1, pitch=0.5, pitch_variation=0.2, yaw=0.3, yaw_bias=0)
    sides, lifts = np.diff(
        [(shot.yaw, shot.pitch) for shot in shots(profile, [AIM, *trigger(1, 9)])], axis=0
    ).T
    assert (sides.min(), sides.max(), lifts.min(), lifts.max()) == pytest.approx(
        (-0.3, 0.3, 0.4, 0.6), abs=0.03
    )


def test_hip_only_shots_start_on_the_crosshair_then_leave_it_while_the_camera_moves_little():
    recoil = RECOIL | {"mode": "hip_only", "camera_share": 0.25, "accurate_shots": 2, "keep": 1}
    fired = shots(only(fire={"rpm": 600}, recoil=recoil), trigger(0, 0.45))
    assert [shot.camera.pitch for shot in fired] == pytest.approx([0, 0.5, 1, 1.5, 2])
    assert [shot.pitch - shot.camera.pitch for shot in fired] == pytest.approx([0, 0, 1.5, 3, 4.5])


@pytest.mark.parametrize(("pulled", "left"), [(0, 0), (3, 3), (20, 7.3), (-3, 0)])
def test_recentring_allows_for_what_the_player_pulled_down(pulled, left):
    lines = [*trigger(0, 0.45), (0.1, {"look": [0, -pulled / 0.3]}), (0.4, {"look": [0, 0]})]
    assert frames(recoiling(recentre=True), lines, [3])[0].camera.pitch == pytest.approx(left)


def test_recoil_stops_short_of_the_zenith():
    assert 78 < frames(recoiling(ceiling=80), trigger(0, 20), [21])[0].camera.pitch <= 80


def test_shake_is_a_damped_oscillation_mostly_in_roll():
    profile = only(shake={"frequency": 10, "half_life": 0.1})
    seen = frames(profile, trigger(0, 0.01), np.arange(0.03, 0.23, 0.002))
    angles = np.array([frame.camera[1:] for frame in seen])
    assert angles[50:] == pytest.approx(angles[:50] / 2)
    yaw, pitch, roll = np.abs(angles).max(axis=0)
    assert roll > 4 * max(yaw, pitch) > 0


def test_each_axis_of_a_shake_picks_one_of_its_variants():
    profile = only(shake={"variants": 3})
    seen = {frames(profile, trigger(0, 0.01), [0.05], seed=seed)[0].camera[1:] for seed in range(200)}
    assert [len(set(axis)) for axis in zip(*seen, strict=True)] == [3, 3, 3]
    assert len(seen) > 20


@pytest.mark.parametrize("way", ["clip", "poses", "direct"])
@pytest.mark.parametrize("rule", ["noise", "curves"])
def test_jitter_ramps_up_stays_in_bounds_and_goes(way, rule):
    profile = only(jitter={"way": way, "rule": rule, "yaw": 0.5})
    seen = frames(profile, [AIM, *trigger(1, 3)], [1.001, *np.arange(1.2, 3, 0.01), 3.5])
    first, *during, last = (abs(frame.gun.yaw) for frame in seen)
    assert first < 0.001
    assert 0.25 < max(during) <= 0.5 + 1e-9
    assert last == 0


@pytest.mark.parametrize(
    ("mode", "aim", "moves"), [("pattern", 1, 1), ("pull_down", 1, 1), ("pattern", 0, 0), ("hip_only", 1, 0)]
)
def test_jitter_moves_a_shot_only_through_the_sights(mode, aim, moves):
    fired = shots(
        only(jitter={}, recoil={"mode": mode, "enabled": False}), [(0, {"aim": aim}), *trigger(1, 2)]
    )
    assert any(abs(shot.yaw) > 1e-9 for shot in fired) == moves


def test_each_state_has_a_radius_and_each_change_a_time_and_a_curve():
    states = {"standing": 20, "moving": 40, "crouching": 10, "lying": 5, "jumping": 90, "firing": 30}
    crosshair = {name: {"radius": radius, "time": 0.1, "curve": "linear"} for name, radius in states.items()}
    lines = [{"move": [1, 0]}, {"airborne": 1}, {"airborne": 0, "move": [0, 0], "stance": "crouch"}]
    lines += [{"stance": "prone"}, {"fire": 1}, {"aim": 1}]
    seen = frames(only(crosshair=crosshair | {"bloom": 0}), enumerate(lines), [0, 0.05, 1, 2, 3, 4, 5, 6])
    assert [frame.crosshair for frame in seen] == pytest.approx([20, 30, 40, 90, 10, 5, 30, 0])


def test_spread_grows_with_each_shot_up_to_a_cap_and_cools():
    crosshair = {"standing": {"radius": 30}, "bloom": 4, "max_bloom": 10, "cooling": 20}
    seen = frames(only(fire={"rpm": 600}, crosshair=crosshair), trigger(0, 0.45), [0.1, 0.2, 0.5, 0.75, 1])
    assert [frame.crosshair for frame in seen] == pytest.approx([34, 38, 40, 35, 30])


def is_uniform(points):
    """A chi-squared test over 4 rings of equal area in 8 sectors. 61.1 is the 0.1% point for 31 degrees."""
    x, y = np.transpose(points)
    sector = (np.arctan2(y, x) + math.pi / 8) % math.tau
    counts = np.histogram2d(x * x + y * y, sector, [4, 8], [[0, 1], [0, math.tau]])[0]
    expected = len(points) / 32
    return counts.sum() == len(points) and ((counts - expected) ** 2 / expected).sum() < 61.1


@pytest.mark.parametrize("fov", [60, 100])
def test_hip_shots_are_uniform_over_the_crosshairs_disc(fov):
    crosshair = {"standing": {"radius": 108}, "bloom": 0}
    fired = shots(only(ads={"fov": fov}, fire={"rpm": 6000}, crosshair=crosshair), trigger(0, 30), 31)
    yaw, pitch = np.radians([(shot.yaw, shot.pitch) for shot in fired]).T
    pixels = np.array([np.tan(yaw), np.tan(pitch) / np.cos(yaw)]).T * 540 / math.tan(math.radians(fov / 2))
    assert is_uniform(pixels / 108)
    assert np.mean(np.hypot(*pixels.T) < 54) == pytest.approx(0.25, abs=0.02)


def test_the_two_usual_wrong_methods_fail_that_test():
    a, b = np.random.default_rng(0).random((2, 3000))
    assert not is_uniform(np.array([a * np.cos(math.tau * b), a * np.sin(math.tau * b)]).T)
    x = 2 * a - 1
    assert not is_uniform(np.array([x, (2 * b - 1) * np.sqrt(1 - x * x)]).T)


def test_the_sights_have_no_spread_but_pellets_still_fill_their_cone():
    lines = [AIM, *trigger(1, 7)]
    assert {(shot.yaw, shot.pitch) for shot in shots(only(crosshair={}), lines)} == {(0, 0)}
    fired = shots(only(crosshair={}, fire={"pellets": 40, "pellet_spread": 2}), lines)
    rays = np.array([ray for shot in fired for ray in shot.rays])
    assert is_uniform(rays[:, ::2] / rays[:, 1:2] / math.tan(math.radians(2)))


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_leaves_recoil_unscaled_for_standing_in_the_sights(name):
    profile = with_overrides(load_profile(name), {"recoil": RECOIL}, "test")
    assert profile.recoil.gain(1, 0, 0) == 1
