import itertools

import pytest
from gunfeel.core.ballistics.effects import HitEffects
from gunfeel.core.ballistics.params import HitEffectParams
from gunfeel.core.maths.curves import Curve
from hypothesis import given
from hypothesis import strategies as st


def burst(count, interval=0.1, seed=1, **values):
    effects = HitEffects(HitEffectParams(**values), seed)
    return [effects.hit(index * interval, 0) for index in range(count)]


@pytest.mark.parametrize(("distance", "scale"), [(0, 1), (50, 2), (100, 3), (900, 3)])
def test_an_effect_grows_up_to_the_far_distance(distance, scale):
    assert HitEffects(HitEffectParams(single_scale=1), 1).hit(0, distance).scale == pytest.approx(scale)


def test_the_curve_shapes_the_growth():
    params = HitEffectParams(single_scale=1, distance_curve=Curve(points=((0, 0), (0.25, 0.9), (1, 1))))
    assert HitEffects(params, 1).hit(0, 25).scale == pytest.approx(2.8)


def test_a_burst_opens_bold_then_alternates():
    shown = [(effect.kind, effect.scale) for effect in burst(7)]
    assert shown == [("single", 1.5)] + [("small", 0.6), ("small", 0.6), ("big", 1)] * 2


def test_spaced_shots_are_all_single_unless_marked_as_a_burst():
    assert {effect.kind for effect in burst(4, interval=0.3)} == {"single"}
    assert HitEffects(HitEffectParams(), 1).hit(0, 0, in_burst=True).kind == "big"


def test_random_alternation_keeps_the_share_and_never_shows_two_big_running():
    kinds = [effect.kind for effect in burst(3000, alternation="random")]
    bigs = [index for index, kind in enumerate(kinds) if kind == "big"]
    assert {b - a for a, b in itertools.pairwise(bigs)} == {2, 3, 4}
    assert len(bigs) == pytest.approx(1000, rel=0.05)


def test_hits_within_the_least_interval_show_nothing_but_keep_the_burst_going():
    effects = burst(31, interval=0.1, least_interval=0.3)
    assert [index for index, effect in enumerate(effects) if effect] == list(range(0, 31, 3))
    assert [effect.kind for effect in effects if effect][:4] == ["single", "small", "small", "big"]


@given(st.integers(0, 2**32 - 1), st.integers(2, 6))
def test_every_variant_shows_and_none_twice_running(seed, variants):
    shown = [effect.variant for effect in burst(200, seed=seed, variants=variants)]
    assert set(shown) == set(range(variants))
    assert all(a != b for a, b in itertools.pairwise(shown))


def test_a_lone_variant_repeats():
    assert [effect.variant for effect in burst(3, variants=1)] == [0, 0, 0]


def test_the_seed_decides_and_the_alternation_leaves_the_variants_alone():
    assert burst(30, alternation="random") == burst(30, alternation="random") != burst(30, seed=2)
    assert [e.variant for e in burst(30)] == [e.variant for e in burst(30, alternation="random")]
    assert burst(30) != burst(30, seed=2)


def test_switched_off_it_shows_nothing():
    assert burst(2, enabled=False) == [None, None]
