"""The five laws, on random profiles and takes."""

import itertools
import math
from dataclasses import replace

import pytest
from gunfeel.core.feel.geometry import SAMPLE_RIFLE
from gunfeel.core.feel.profile import load_profile, with_overrides
from gunfeel.core.feel.solver import LAYERS, simulate
from gunfeel.core.weapon.simulation import playing
from gunfeel.core.weapon.weapon import Weapon
from hypothesis import given, settings
from hypothesis import strategies as st
from support.feel import (
    CROOKED,
    TICK,
    frames,
    numbers,
    only,
    random_profile,
    random_take,
    randoms,
    shots,
    take,
    trigger,
)

SHARED = [0.2 * i for i in range(1, 11)]  # instants that every rate below steps on


def stepped(solver, steps):
    """The frames at the shared instants, and all the shots."""
    seen = [solver.step(step) for step in steps]
    shared = [frame for frame in seen if any(abs(frame.time - time) < 1e-10 for time in SHARED)]
    return shared, [shot for frame in seen for shot in frame.shots]


def assert_same(run, reference):
    assert len(run[0]) == len(reference[0]) > 0
    for frame, expected in zip(run[0], reference[0], strict=True):
        assert numbers(frame) == pytest.approx(numbers(expected), abs=1e-6)
        assert (frame.fire_state, frame.first_person) == (expected.fire_state, expected.first_person)
    assert run[1] == reference[1]


@pytest.mark.slow
@settings(max_examples=12)
@given(randoms, st.booleans())
def test_the_frame_rate_does_not_matter(rng, on_ticks):
    profile, played = random_profile(rng), random_take(rng, on_ticks=on_ticks)
    reference = stepped(playing(profile, played, CROOKED), [0.2] * 10)
    for fps in (15, 60, rng.choice([25, 145, 240, 1000])):
        assert_same(stepped(playing(profile, played, CROOKED), [1 / fps] * 2 * fps), reference)
    uneven = sorted([0, *SHARED, *(rng.uniform(0, 2) for _ in range(20))])
    steps = [after - before for before, after in itertools.pairwise(uneven)]
    assert_same(stepped(playing(profile, played, CROOKED), steps), reference)


@pytest.mark.parametrize("steps", [[1 / 15] * 30, [1 / 240] * 480, [1 / 60] * 24 + [0.25] + [1 / 60] * 81])
def test_ten_shots_during_a_turn_at_any_rate_or_with_a_stall(steps):
    played = take((0, {"aim": True, "look": [120, -5]}), *trigger(0.3, 1.2))
    shared, fired = stepped(playing(load_profile("rifle"), played), steps)
    at_60, fired_at_60 = stepped(playing(load_profile("rifle"), played), [1 / 60] * 120)
    assert len(fired) == 10
    at_60 = [frame for frame in at_60 if any(abs(frame.time - other.time) < 1e-9 for other in shared)]
    assert_same((shared, fired), (at_60, fired_at_60))


@given(randoms)
def test_input_fed_frame_by_frame_gives_what_the_whole_take_gives(rng):
    profile, played = random_profile(rng), random_take(rng)
    live, whole = Weapon(profile), playing(profile, played)
    for before, now in itertools.pairwise([0, *SHARED]):
        for change in played.input:
            if before <= change.at < now:
                live.feed(change)
        assert numbers(live.advance_to(now)) == pytest.approx(numbers(whole.advance_to(now)), abs=1e-6)


def assert_no_jump(*around):
    """However fast a motion is, a hundredth of the time shows about a hundredth of it. A jump stays whole."""
    early, before, after, late = map(numbers, around)
    assert math.dist(before, after) < 1e-6 + 0.05 * (math.dist(early, before) + math.dist(after, late))


@pytest.mark.slow
@settings(max_examples=20)
@given(randoms)
def test_nothing_jumps_when_anything_interrupts_anything(rng):
    # Inputs, shots and the ends of transitions all fall on ticks, so a jump would too.
    solver = playing(random_profile(rng), random_take(rng), CROOKED)
    for tick in range(200):
        times = [max(tick * TICK + step, 0) for step in (-1e-6, -1e-8, 1e-8, 1e-6)]
        assert_no_jump(*(solver.advance_to(time) for time in times))


@given(randoms)
def test_nothing_jumps_when_the_profile_changes_in_play(rng):
    solver = playing(random_profile(rng), random_take(rng), CROOKED)
    for time in sorted(rng.uniform(0, 2) for _ in range(4)):
        before = [solver.advance_to(time - step) for step in (1e-6, 0)]
        solver.profile = random_profile(rng)
        assert_no_jump(*before, solver.step(1e-8), solver.step(1e-6))


def test_only_an_instant_transition_jumps():
    before, after = frames(only(peek={"curve": "instant", "offset": 0.3}), [(1, {"peek": 1})], [1, 1 + 1e-8])
    assert (before.camera.location[0], after.camera.location[0]) == (0, 0.3)


@settings(max_examples=10)
@given(randoms, st.integers(0, 2**32 - 2))
def test_a_seed_decides_everything(rng, seed):
    profile, played = load_profile("shotgun"), take(*trigger(rng.random(), 1.5), duration=2)
    first, again, other = (simulate(profile, played, fps=10, seed=s) for s in (seed, seed, seed + 1))
    assert first == again
    assert first.shots[0].pellets != other.shots[0].pellets


@settings(max_examples=15)
@given(randoms)
def test_layers_leave_each_others_numbers_alone(rng):
    """The camera's angles are a sum, so each layer must add the same alone as it does among the others."""
    profile, played = random_profile(rng), random_take(rng)

    def run(off):
        changed = with_overrides(profile, {name: {"enabled": False} for name in off}, "test")
        return simulate(changed, played, fps=10, seed=7).frames

    whole, alone = (
        run([]),
        [run(set(LAYERS) - {name, "wall"}) for name in ("recoil", "shake", "breathing", "peek")],
    )
    for frame, *parts in zip(whole, *alone, strict=True):
        summed = [sum(part.camera[axis] for part in parts) for axis in (1, 2, 3)]
        assert frame.camera[1:] == pytest.approx(summed, abs=1e-9)
    assert [frame.gun for frame in run(["recoil", "shake", "crosshair"])] == [frame.gun for frame in whole]


@pytest.mark.parametrize("layer", ["recoil", "shake", "jitter", "kickback"])
def test_spread_and_pellets_are_the_same_without_another_layer(layer):
    profile = with_overrides(load_profile("rifle"), {"fire": {"pellets": 3}}, "test")
    without = with_overrides(profile, {layer: {"enabled": False}}, "test")
    rays = [[shot.rays for shot in shots(p, trigger(0, 1))] for p in (profile, without)]
    assert rays[0] == rays[1]
    assert len(set(rays[0])) == 11


@settings(max_examples=15)
@given(randoms, st.sampled_from(list(LAYERS)))
def test_a_weight_of_zero_is_the_same_as_off(rng, layer):
    profile, played = random_profile(rng), random_take(rng)
    off, weightless = (with_overrides(profile, {layer: v}, "test") for v in ({"enabled": 0}, {"weight": 0}))
    assert simulate(off, played, fps=10) == simulate(weightless, played, fps=10)


@given(randoms, st.sampled_from([SAMPLE_RIFLE, CROOKED]))
def test_kickback_alone_changes_no_shot(rng, geometry):
    profile, played = random_profile(rng), random_take(rng)
    on, off = (replace(profile, kickback=replace(profile.kickback, enabled=state)) for state in (True, False))
    assert simulate(on, played, geometry, 1).shots == simulate(off, played, geometry, 1).shots


@given(randoms)
def test_every_allowed_value_gives_finite_numbers(rng):
    result = simulate(random_profile(rng, extreme=True), random_take(rng, 1), CROOKED, fps=20)
    assert all(math.isfinite(n) for frame in result.frames for n in numbers(frame))
    assert all(math.isfinite(n) for shot in result.shots for pellet in shot.pellets for n in pellet)
