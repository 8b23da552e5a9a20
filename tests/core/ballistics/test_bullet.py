import itertools
import math

import numpy as np
import pytest
from gunfeel.core.ballistics.bullet import Bullet
from gunfeel.core.ballistics.hitboxes import Hitbox, Target
from gunfeel.core.ballistics.params import BulletParams
from gunfeel.core.ballistics.routes import sight_route, third_person_route
from gunfeel.core.ballistics.world import Surface, empty_world
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

CAMERA, AHEAD, MUZZLE = (0, 0, 0), (0, 1, 0), (1, 2, 0)
RAY = BulletParams()


def walls(*specs):
    """Each wall is (y, least x, most x), and is named after its y."""

    def cast(start, end):
        assert start != end
        hits = []
        for y, left, right in specs:
            if start[1] != end[1] and 0 <= (share := (y - start[1]) / (end[1] - start[1])) <= 1:
                point = tuple(a + (b - a) * share for a, b in zip(start, end, strict=True))
                if left <= point[0] <= right:
                    hits.append((share, Surface(point, (0, -1, 0), str(y))))
        return min(hits)[1] if hits else None

    return cast


def wide(y):
    return (y, -1e9, 1e9)


def balls(*specs, inflation=0.0):
    """A target of spheres, each (name, centre, radius, multiplier)."""
    boxes = [Hitbox(name, "bone", at, at, radius, multiplier) for name, at, radius, multiplier in specs]
    return [Target("dummy", boxes, {"bone": np.eye(4)}, inflation)]


def aimed(params=RAY, shot=0):
    return Bullet(params, sight_route(CAMERA, AHEAD, MUZZLE), shot)


def third_person(world, targets=(), params=RAY):
    bullet = Bullet(params, third_person_route(params, CAMERA, AHEAD, MUZZLE, world, targets))
    bullet.advance(math.inf, world, targets)
    return bullet


@pytest.mark.parametrize("y", [6, 10])
def test_third_person_flies_straight_to_a_hit_within_the_correction_distance(y):
    assert np.array(third_person(walls(wide(y))).trail()) == approx(np.array([MUZZLE, (0, y, 0)]))


def test_third_person_flies_by_the_correction_point_to_a_hit_beyond_it():
    bullet = third_person(walls(wide(50)))
    assert np.array(bullet.trail()) == approx(np.array([MUZZLE, (0, 10, 0), (0, 50, 0)]))
    assert bullet.impact.distance == approx(math.hypot(1, 8) + 40)


def test_third_person_at_the_sky_ends_on_the_crosshairs_ray():
    bullet = third_person(empty_world)
    assert (bullet.impact, bullet.flying, bullet.position[0]) == (None, False, 0)


@pytest.mark.parametrize(("y", "x"), [(6, 0.5), (50, 0.75)])
def test_cover_that_the_camera_sees_past_stops_the_bullet(y, x):
    assert third_person(walls(wide(y), (4, 0.3, 2))).impact.point == approx((x, 4, 0))


def test_cover_beside_the_ray_beyond_the_correction_point_does_not():
    assert third_person(walls(wide(50), (20, 0.1, 2))).impact.name == "50"


def test_third_person_converges_on_a_near_target():
    impact = third_person(empty_world, balls(("head", (0, 5, 0), 0.1, 2))).impact
    assert (impact.point, impact.damage) == (approx((0, 4.9, 0)), 50)


def test_what_is_behind_the_gun_draws_no_shot_backward():
    assert third_person(walls(wide(1), wide(50))).impact.name == "50"
    assert third_person(walls(wide(50)), params=BulletParams(correction_distance=1)).impact.name == "50"


def test_a_projectile_that_drops_before_the_correction_point_still_joins_the_ray():
    params = BulletParams(kind="projectile", speed=48, zeroing=0)
    assert third_person(walls(wide(50)), params=params).impact.point == approx((0, 50, -4.905), abs=5e-4)


def test_ads_hits_what_the_sight_covers_and_draws_the_tracer_from_the_muzzle():
    bullet = Bullet(RAY, sight_route(CAMERA, (0.01, 0.5, 0.02), MUZZLE))
    impact = bullet.advance(0, walls(wide(50), (3, 0.5, 2)))
    assert (impact.point, impact.time, impact.hitbox) == (approx((1, 50, 2)), 0, None)
    assert bullet.trail() == [MUZZLE, impact.point]


def test_an_aim_point_on_the_camera_is_refused():
    with pytest.raises(ValueError, match="no direction"):
        sight_route(CAMERA, CAMERA, MUZZLE)


def test_a_projectile_lands_once_when_its_time_comes():
    bullet, world = aimed(BulletParams(kind="projectile", speed=400)), walls(wide(300))
    assert bullet.advance(0, world) is bullet.advance(0.74, world) is None
    assert bullet.position[1] == approx(296)
    impact = bullet.advance(0.76, world)
    assert (impact.point, impact.time) == (approx((0, 300, -1.226), abs=5e-4), approx(0.75))
    assert bullet.advance(1, world) is None
    assert (bullet.trail()[0], bullet.trail()[-1]) == (MUZZLE, impact.point)


def test_a_target_can_step_out_of_a_projectiles_way_or_into_it():
    on, off = balls(("body", (0, 50, 0), 0.3, 1)), balls(("body", (2, 50, 0), 0.3, 1))
    for before, after in [(on, off), (off, on)]:
        bullet = aimed(BulletParams(kind="projectile", speed=100))
        bullet.advance(0.4, empty_world, before)
        assert (bullet.advance(0.6, empty_world, after) is not None) == (after is on)


@settings(max_examples=80)
@given(
    st.builds(
        BulletParams,
        kind=st.just("projectile"),
        speed=st.floats(150, 900),
        zeroing=st.floats(0, 60),
        drag=st.floats(0, 0.01),
        radius=st.floats(0, 0.2),
        virtual_count=st.integers(0, 6),
        virtual_radius=st.floats(0, 0.3),
    ),
    st.floats(-0.8, 0.8),
    st.floats(39, 41),
    st.lists(st.floats(0.001, 0.1), min_size=1, max_size=5),
    st.booleans(),
)
def test_the_impact_is_the_same_at_any_tick_rate(params, x, cover, uneven, from_sights):
    world = walls(wide(60), (cover, 0.05, 5))
    targets = balls(("head", (x, 40, 0), 0.15, 2), ("body", (x - 0.1, 39.8, -0.4), 0.3, 1))
    route = third_person_route(params, CAMERA, AHEAD, MUZZLE, world, targets)
    route = sight_route(CAMERA, AHEAD, MUZZLE) if from_sights else route
    whole = Bullet(params, route).advance(math.inf, world, targets)
    for steps in ([1 / 24], [1 / 60], [1 / 144], [1 / 1000], uneven):
        bullet, ages = Bullet(params, route), itertools.accumulate(itertools.cycle(steps))
        while bullet.flying:
            bullet.advance(next(ages), world, targets)
        impact = bullet.impact
        assert (impact.name, impact.hitbox, impact.assisted) == (whole.name, whole.hitbox, whole.assisted)
        assert (*impact.point, impact.time) == approx((*whole.point, whole.time), abs=1e-6)


def test_the_nearest_of_hitboxes_and_scenery_takes_the_hit():
    targets = balls(("body", (0, 21, 0), 0.3, 1), ("arm", (0, 20, 0), 0.1, 0.75))
    impact = aimed().advance(0, walls(wide(30)), targets)
    assert (impact.name, impact.hitbox.name, impact.damage, impact.assisted) == ("dummy", "arm", 18.75, False)
    assert (*impact.point, *impact.normal, impact.distance) == approx((0, 19.9, 0, 0, -1, 0, 19.9))
    assert aimed().advance(0, walls(wide(19)), targets).name == "19"


HELP = [{"radius": 0.1}, {"hitbox_inflation": 0.1}, {"virtual_count": 4, "virtual_radius": 0.1}]


@pytest.mark.parametrize("values", HELP)
def test_help_reaches_just_as_far_as_it_is_set_to(values):
    near, far = balls(("head", (0.29, 20, 0), 0.2, 2)), balls(("head", (0.31, 20, 0), 0.2, 2))
    impact = aimed(BulletParams(**values)).advance(0, empty_world, near)
    assert (impact.assisted, impact.damage, math.dist(impact.point, (0.29, 20, 0))) == (True, 50, approx(0.2))
    assert aimed(BulletParams(**values)).advance(0, empty_world, far) is None
    assert aimed().advance(0, empty_world, near) is None


def test_a_targets_inflation_adds_to_the_bullets():
    targets = balls(("head", (0.39, 20, 0), 0.2, 2), inflation=0.1)
    assert aimed(BulletParams(hitbox_inflation=0.1)).advance(0, empty_world, targets).assisted
    assert aimed().advance(0, empty_world, targets) is None


@pytest.mark.parametrize("values", HELP)
def test_help_never_downgrades_a_true_head_shot(values):
    targets = balls(("head", (0, 20, 0), 0.1, 2), ("arm", (0.15, 19.6, 0), 0.1, 0.75))
    impact = aimed(BulletParams(**values)).advance(0, empty_world, targets)
    assert (impact.hitbox.name, impact.assisted, impact.point) == ("head", False, approx((0, 19.9, 0)))


@pytest.mark.parametrize("values", HELP)
def test_help_does_not_reach_through_a_wall(values):
    params = BulletParams(**values)
    assert aimed(params).advance(0, walls(wide(19.79)), balls(("a", (0, 20, 0), 0.2, 1))).name == "19.79"

    def beside(start, end):
        return Surface(end, (-1, 0, 0)) if start[0] < 0.02 < end[0] else None

    assert aimed(params).advance(0, beside, balls(("a", (0.25, 20, 0), 0.2, 1))) is None


def test_a_ring_counts_once_and_ignores_scenery():
    bullet = aimed(BulletParams(kind="projectile", speed=50, virtual_count=8, virtual_radius=0.1))
    world, targets = walls((10, 0.05, 5)), balls(("body", (0, 20, 0), 0.5, 1))
    impacts = [bullet.advance(tick / 1000, world, targets) for tick in range(600)]
    assert [impact.damage for impact in impacts if impact] == [25]


def test_one_shot_in_so_many_has_a_tracer():
    every_third = BulletParams(tracer_every=3)
    assert [shot for shot in range(7) if aimed(every_third, shot).has_tracer] == [0, 3, 6]
    bullet = aimed(BulletParams(tracer_every=0))
    bullet.advance(0, empty_world)
    assert bullet.streak(0.1) == []


@pytest.mark.parametrize("kind", ["ray", "projectile"])
def test_a_streak_runs_from_the_muzzle_into_the_impact_and_burns_out(kind):
    params = BulletParams(kind=kind, speed=100, tracer_speed=100, tracer_length=5)
    bullet = Bullet(params, sight_route(CAMERA, AHEAD, (0, 0, 0)))
    seen = []
    for age in (0, 0.02, 0.2, 0.52, 0.6):
        bullet.advance(age, walls(wide(50)))
        seen.append([round(point[1], 6) for point in bullet.streak(age)])
    assert seen == [[], [0, 2], [15, 20], [47, 50], []]
