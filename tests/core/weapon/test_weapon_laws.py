"""The five laws, and the rounds, on random weapons and takes."""

import itertools
import math
from dataclasses import replace

import pytest
from gunfeel.core.feel.take import Input, Take
from gunfeel.core.weapon.simulation import play_take, playing
from gunfeel.core.weapon.weapon import Weapon
from hypothesis import given, settings
from support.feel import CROOKED, TICK, numbers, random_profile, random_take, randoms
from support.weapons import random_clips


def random_weapon(rng, duration=2.0, on_ticks=True):
    profile, take = random_profile(rng), random_take(rng, duration, on_ticks)
    selector = [Input(rng.randrange(200) * TICK, fire_mode=rng.choice(profile.fire.modes)) for _ in range(2)]
    return profile, Take(duration, (*take.input, *selector)), random_clips(rng)


def shares(frame):
    """How much of the pose each clip decides, which is what a jump would show in."""
    found = {}
    for play in frame.plays:
        if not play.additive:
            found = {name: share * (1 - play.weight) for name, share in found.items()}
        found[play.clip] = found.get(play.clip, 0) + play.weight
    return found


def state(frame):
    return frame.ammo, frame.reserve, frame.clip, frame.action, frame.fire_state, frame.fire_mode


@settings(max_examples=25)
@given(randoms)
def test_the_frame_rate_does_not_matter_nor_when_input_is_fed(rng):
    profile, take, clips = random_weapon(rng, on_ticks=rng.random() < 0.7)
    reference = play_take(playing(profile, take, CROOKED, 3, clips), 2, 5)
    live, waiting, seen = Weapon(profile, CROOKED, 3, clips), list(take.input), []
    for time in sorted({*(i / 5 for i in range(11)), *(rng.uniform(0, 2) for _ in range(40))}):
        while waiting and waiting[0].at <= time:
            live.feed(waiting.pop(0))
        seen.append(live.advance_to(time))
    for frames in (seen, play_take(playing(profile, take, CROOKED, 3, clips), 2, 60).frames):
        assert [shot for frame in frames for shot in frame.shots] == reference.shots
        assert [r for f in frames for r in f.records] == [r for f in reference.frames for r in f.records]
        for expected in reference.frames:
            frame = next(frame for frame in frames if abs(frame.time - expected.time) < 1e-12)
            assert numbers(frame) == pytest.approx(numbers(expected), abs=1e-6)
            assert state(frame) == state(expected) and shares(frame) == pytest.approx(shares(expected))


@settings(max_examples=20)
@given(randoms)
def test_nothing_jumps(rng):
    profile, take, clips = random_weapon(rng)
    weapon = playing(profile, take, CROOKED, 0, clips)
    for tick in range(1, 200):
        early, before, after, late = (weapon.advance_to(tick * TICK + s) for s in (-1e-6, -1e-8, 1e-8, 1e-6))
        a, b, c, d = map(numbers, (early, before, after, late))
        assert math.dist(b, c) < 1e-6 + 0.05 * (math.dist(a, b) + math.dist(c, d))
        then, now = shares(before), shares(after)
        assert all(abs(then.get(name, 0) - now.get(name, 0)) < 1e-3 for name in {*then, *now})


@settings(max_examples=10)
@given(randoms)
def test_a_seed_decides_everything_and_a_table_has_its_layers_weight(rng):
    profile, take, clips = random_weapon(rng)
    layers = ("sway", "peek", "breathing", "bob", "landing", "kickback", "jitter", "sprint")
    silent = replace(profile, **{name: replace(getattr(profile, name), weight=0) for name in layers})

    def run(profile, clips):
        return play_take(playing(profile, take, CROOKED, 5, clips), 2, 10)

    assert run(profile, clips) == run(profile, clips)
    assert run(silent, clips) == run(silent, replace(clips, tables={}))


@pytest.mark.slow
@settings(max_examples=60)
@given(randoms)
def test_rounds_are_never_made_or_lost(rng):
    profile, take, clips = random_weapon(rng, 4)
    ammo = replace(profile.ammo, magazine=profile.ammo.magazine or 2)
    frames, _ = play_take(playing(replace(profile, ammo=ammo), take, clips=clips), 4, 10)
    spent = itertools.accumulate(len(frame.shots) for frame in frames)
    for frame, fired in zip(frames, spent, strict=True):
        assert frame.ammo + frame.reserve + fired == ammo.magazine + ammo.reserve
        assert 0 <= frame.ammo <= ammo.magazine + ammo.chamber and frame.reserve >= 0


@pytest.mark.slow
@settings(max_examples=60)
@given(randoms)
def test_no_clip_or_state_traps_the_gun(rng):
    """Whatever came before, a player who lets go, draws and reloads can fire again."""
    profile, take, clips = random_weapon(rng)
    weapon = playing(profile, take, clips=clips)
    weapon.skip_to(2)
    weapon.add_reserve(5)
    weapon.feed(Input(2, fire=False, sprint=False, equip=True, wall=100))
    weapon.feed(Input(30, reload=True))
    weapon.feed(Input(60, fire=True))
    frame = weapon.advance_to(60)
    assert frame.action == "" and frame.clip == clips.roles.get("idle")
    assert set(shares(frame)) <= {"IDLE"}
    assert weapon.advance_to(60.001).shots
