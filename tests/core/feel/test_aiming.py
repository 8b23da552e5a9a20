"""Sights, sway, peek, breathing and walking."""

import math

import numpy as np
import pytest
from gunfeel.core.errors import InputError
from gunfeel.core.feel.geometry import SAMPLE_RIFLE
from gunfeel.core.feel.profile import load_profile
from gunfeel.core.feel.solver import Solver
from gunfeel.core.feel.take import Input, turn_rate
from gunfeel.core.weapon.simulation import playing
from support.feel import CROOKED, frames, numbers, only, shots, take, trigger

AIM = (0, {"aim": True})


def matrix(pose):
    """Roll about +Y, then pitch about +X, then yaw about -Z, written apart from the solver's quaternions."""
    (cy, cp, cr), (sy, sp, sr) = np.cos(np.radians(pose[1:])), np.sin(np.radians(pose[1:]))
    yaw = np.array([[cy, sy, 0], [-sy, cy, 0], [0, 0, 1]])
    return yaw @ [[1, 0, 0], [0, cp, -sp], [0, sp, cp]] @ [[cr, 0, sr], [0, 1, 0], [-sr, 0, cr]]


def line_of_sight(frame, geometry, sight):
    """From the view camera to the aim point, in that camera's space."""
    pivot, aim = np.array(geometry.pivot), np.array(geometry.sights[sight].aim)
    moved = pivot + frame.gun.location + matrix(frame.gun) @ (aim - pivot)
    line = matrix(frame.eye).T @ (moved - frame.eye.location)
    return line / np.linalg.norm(line)


def test_60_degrees_at_4x_is_16_426():
    hip, aimed = frames(only(), [(0, {"sight": "optical"}), (1, {"aim": True})], [1, 2])
    assert (hip.fov, aimed.fov) == (60, pytest.approx(16.426, abs=5e-4))


@pytest.mark.parametrize("sight", [0, 1])
def test_the_aim_point_is_centred_and_stays_there_through_peek_and_kickback(sight):
    profile = only(peek={"angle": 25}, kickback={"tilt": 4})
    lines = [(0, {"aim": True, "sight": CROOKED.sights[sight].name}), (1, {"peek": -1}), (1.1, {"peek": 1})]
    seen = frames(profile, lines + trigger(1, 1.4), np.linspace(0.5, 2, 60), CROOKED)
    assert np.ptp([frame.gun.roll for frame in seen]) > 30
    for frame in seen:
        assert line_of_sight(frame, CROOKED, sight) == pytest.approx([0, 1, 0], abs=1e-9)


@pytest.mark.parametrize("sight", [0, 1])
def test_an_aimed_shot_leaves_through_the_aim_point_wherever_it_has_moved(sight):
    profile = load_profile("rifle")
    lines = [(0, {"aim": True, "sight": CROOKED.sights[sight].name, "look": [40, 0], "move": [0, 1]})]
    lines += trigger(2, 3)
    fired = shots(profile, lines, geometry=CROOKED)
    for shot, frame in zip(fired, frames(profile, lines, [s.time for s in fired], CROOKED), strict=True):
        x, y, z = matrix(frame.camera) @ line_of_sight(frame, CROOKED, sight)
        assert (shot.yaw, shot.pitch) == pytest.approx(np.degrees([math.atan2(x, y), math.asin(z)]), abs=1e-6)


def test_the_camera_comes_from_behind_along_the_curve_and_swaps_the_models():
    ads = {"view": "third_person", "third_person_offset": [1, -2, 0], "in_time": 1, "in_curve": "ease_in"}
    seen = frames(only(ads=ads | {"swap_at": 0.8}), [AIM], [0, 0.5, 0.89, 0.9, 1])
    assert [frame.camera.location[1] for frame in seen] == pytest.approx([-2, -1.5, -0.4158, -0.38, 0])
    assert [frame.first_person for frame in seen] == [False, False, False, True, True]


def test_the_eye_depends_on_the_stance():
    ads = {"eye_stand": [0, 0, 1.7], "eye_crouch": [0, 0.1, 1], "eye_prone": [0, 0.5, 0.3]}
    crouched, prone = frames(only(ads=ads), [(0, {"stance": "crouch"}), (1, {"stance": "prone"})], [1, 2])
    assert crouched.camera.location == pytest.approx((0, 0.1, -0.7))
    assert prone.camera.location == pytest.approx((0, 0.5, -1.4))


def test_sway_lags_6_492_degrees_after_a_tenth_of_a_second():
    sway = {"half_life": 0.1, "curve": "linear", "max_lag": 10, "yaw": 10, "pitch": 10, "roll": 0}
    (turning,) = frames(only(sway=sway), [AIM, (1, {"look": [90, 0]})], [1.1])
    (rising,) = frames(only(sway=sway | {"lead": True}), [AIM, (1, {"look": [0, 90]})], [1.1])
    assert (turning.gun.yaw, rising.gun.pitch) == pytest.approx((-6.492, 6.492), abs=5e-4)


def test_a_lag_past_half_a_turn_is_capped_and_never_wrapped():
    solver = playing(only(sway={"half_life": 0.5, "yaw": 3, "roll": 0}), take(AIM, (0, {"look": [720, 0]})))
    assert [solver.advance_to(time).gun.yaw for time in (0.3, 0.5, 1, 5)] == pytest.approx([-3] * 4)
    assert solver.layers["sway"].lag(5)[0] > 360


def test_from_359_to_1_degree_is_a_turn_of_2():
    assert turn_rate((359, 0), (1, 0), 0.5) == (4, 0)
    assert turn_rate((1, 0), (359, 1), 0.5) == (-4, 2)


@pytest.mark.parametrize("overshoot", [0, 0.3])
def test_sway_swings_back_by_its_overshoot(overshoot):
    flick = take((0, {"look": [10_000, 0]}), (0.001, {"look": [0, 0]}))
    solver = playing(only(sway={"overshoot": overshoot, "half_life": 0.1}), flick)
    solver.advance_to(0.002)
    lags = [solver.layers["sway"].lag(time)[0] for time in np.arange(0.002, 1, 0.001)]
    assert -min(lags) / max(lags) == pytest.approx(overshoot, abs=0.03)


@pytest.mark.parametrize(("curve", "share"), [("instant", 1), ("linear", 0.5), ("ease_out", 0.75)])
def test_a_peek_slides_the_camera_and_rolls_the_gun(curve, share):
    profile = only(peek={"offset": 0.2, "angle": 5, "time": 0.2, "curve": curve})
    (frame,) = frames(profile, [AIM, (1, {"peek": -1})], [1.1])
    assert (frame.camera.location[0], frame.gun.roll) == pytest.approx((-0.2 * share, -5 * share))


@pytest.mark.parametrize(("moves", "on_camera"), [("camera", 1), ("gun", 0), ("both", 0.5)])
def test_breathing_waits_fades_in_and_traces_a_figure_of_eight(moves, on_camera):
    breathing = {"yaw": 0.4, "pitch": 0.2, "period": 3, "delay": 0.5, "fade": 1, "moves": moves}
    profile, times = only(ads={"in_time": 0.25}, breathing=breathing), np.linspace(1, 7, 25)
    still, starting, *breaths = frames(profile, [AIM], [0.75, 0.76, *(times + 0.75)])
    assert still.camera.yaw == still.gun.yaw == 0
    assert -0.001 < starting.camera.yaw + starting.gun.yaw < 0
    for t, frame in zip(times, breaths, strict=True):
        figure = np.array([-0.4 * math.cos(2 * math.pi * t / 3), -0.2 * math.sin(4 * math.pi * t / 3)])
        x, y, z = line_of_sight(frame, SAMPLE_RIFLE, 0)
        assert frame.camera[1:3] == pytest.approx(figure * on_camera, abs=1e-6)
        assert np.degrees([math.atan2(x, y), math.asin(z)]) == pytest.approx(
            figure * (1 - on_camera), abs=1e-6
        )


def test_a_held_breath_steadies_the_aim_until_it_runs_out_and_then_needs_a_rest():
    profile = only(breathing={"moves": "camera", "hold_time": 2, "hold_steadiness": 0.9, "hold_recovery": 3})
    holds = [(time, {"hold_breath": held}) for time, held in ((3, 1), (5.7, 0), (6, 1), (7.5, 0), (8, 1))]
    free, held = (frames(profile, lines, [4, 5.6, 7, 9]) for lines in ([AIM], [AIM, *holds]))
    assert [b.camera.yaw / a.camera.yaw for a, b in zip(free, held, strict=True)] == pytest.approx(
        [0.1, 1, 1, 0.1]
    )


def test_walking_bobs_the_gun_twice_a_stride_and_landing_dips_it():
    profile = only(bob={"period": 1, "width": 0.01, "height": 0.004, "roll": 0}, landing={"depth": 0.03})
    lines = [
        (0, {"aim": True, "move": [0, 1]}),
        (3, {"airborne": True, "move": [0, 0]}),
        (4, {"airborne": 0}),
    ]
    seen = frames(profile, lines, [1, 1.125, 1.5, 1.625, 3.9, 4.09, 5])
    assert [seen[0].gun.location[0], seen[2].gun.location[0]] == pytest.approx([-0.01, 0.01])
    assert [seen[i].gun.location[2] for i in (1, 3, 4, 5, 6)] == pytest.approx([-0.004, -0.004, 0, -0.03, 0])


@pytest.mark.parametrize(
    ("line", "gain"),
    [({}, 2), ({"aim": 1}, 0.5), ({"stance": "crouch"}, 1.6), ({"aim": 1, "stance": "prone"}, 0.2)],
)
def test_multipliers_for_hip_sights_and_stance(line, gain):
    peek = {"offset": 1, "weight": 0.5, "hip": 2, "ads": 0.5, "crouch": 0.8, "prone": 0.4}
    (frame,) = frames(only(peek=peek), [(0, line | {"peek": 1})], [1])
    assert frame.camera.location[0] == pytest.approx(0.5 * gain)


def test_a_feel_weight_span_fades_its_layers_until_it_ends_or_is_cancelled():
    span = {"feel_weight": {"duration": 1, "layers": ["peek"], "weight": 0.25, "fade": 0.2}}
    lines = [(0, {"peek": 1}), (1, span), (3, span), (3.3, {"end_feel_weight": True})]
    seen = frames(only(peek={"offset": 1}, crosshair={}), lines, [1, 1.1, 2, 2.2, 3.3, 3.5])
    assert [frame.camera.location[0] for frame in seen] == pytest.approx([1, 0.625, 0.25, 1, 0.25, 1])
    assert len({frame.crosshair for frame in seen}) == 1


def test_a_new_profile_is_reached_soon_after_it_is_set():
    solver, wider = playing(only(peek={}), take((0, {"peek": 1}))), only(peek={"offset": 1})
    solver.advance_to(1)
    solver.profile = wider
    assert numbers(solver.advance_to(1.2)) == numbers(frames(wider, [(0, {"peek": 1})], [1.2])[0])


def test_a_late_input_takes_effect_now_and_misuse_is_refused():
    solver = Solver(only())
    solver.advance_to(1)
    assert solver.feed(Input(0.5, fire=True)).at == solver.step(0.01).shots[0].time == 1
    for misuse, message in (
        (lambda: solver.advance_to(0.5), "Step forward"),
        (lambda: solver.step(math.nan), "Step forward"),
        (lambda: solver.feed(Input(2, look=(math.nan, 0))), "finite"),
        (lambda: solver.feed(Input(2, peek=math.inf)), "finite"),
        (lambda: solver.feed(Input(2, stance="crouched")), "Did you mean 'crouch'"),
        (lambda: solver.feed(Input(2, sight="optic")), "Did you mean 'optical'"),
    ):
        with pytest.raises(InputError, match=message):
            misuse()
