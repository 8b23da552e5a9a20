"""Feel as keys: a clip for each layer, and a clip of a whole take."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..maths.curves import Curve
from ..maths.random import Stream
from ..maths.transforms import Array, continuous
from .ads import add_hip
from .blend import progress
from .bob import add_bob
from .breathing import add_breath
from .geometry import Geometry, Sight
from .jitter import add_jitter_clip, add_jitter_x, add_jitter_y
from .keys import MIN_SPACING, Key, Rigid, aim_follows, arms_of, grid, keys_between, rigid_follows, spaced
from .kickback import Kick, KickShape, add_build_up, add_kick
from .landing import add_dip, dip_at
from .layer import LayerParams
from .motion import Motion
from .params import Profile
from .peek import add_lean
from .placement import place
from .sights import normalised
from .sprint import add_sprint
from .sway import add_sway_pitch, add_sway_yaw
from .tables import NO_TABLES, TABLES, Tables
from .take_keys import FeelClip as FeelClip
from .take_keys import take_clip as take_clip
from .weight import weighted

_AT_REST = 1e-9
_FIRE_CHAIN = {"feel_fire_first", "feel_fire_repeat", "feel_fire_last"}
_INSTANT_LENGTH = 0.01  # a clip needs a length, even where its transition has none


@dataclass(frozen=True)
class _Recipe:
    name: str
    duration: float
    move: Callable[[Motion, float], None]  # adds the clip's motion at a time
    knots: Iterable[float] = ()  # times that should have a key
    beat: float = 0.0  # for a loop, the time in which its motion turns round
    additive: bool = True
    sight: Sight | None = None  # the clip is for this sight, and keeps its aim point in place


def feel_clips(
    profile: Profile, geometry: Geometry, seed: int = 0, tables: Tables = NO_TABLES
) -> list[FeelClip]:
    """Makes the clips of each layer that moves, at its `weight`. An engine applies other multipliers."""
    profile = weighted(profile)
    recipes = itertools.chain(
        _sides(profile, geometry, tables),
        _loops(profile, tables),
        _landing(profile, tables),
        _kickback(profile, tables),
        _jitter(profile, tables, seed),
        _ads(profile, geometry),
    )
    clips = [_sample(_with_corners(recipe, tables), geometry) for recipe in recipes]
    kept = {c.name for c in clips if (_distances_from_rest(c.locations, c.rotations) > _AT_REST).any()}
    if kept & _FIRE_CHAIN:
        kept |= _FIRE_CHAIN  # an engine plays them in turn, and needs a still one too
    return [replace(clip, strength=_strength(profile, clip.name)) for clip in clips if clip.name in kept]


def _strength(profile: Profile, clip: str) -> float:
    layers = (layer for layer, baked in TABLES.values() if clip == baked or clip.startswith(f"{baked}_"))
    return float(getattr(profile, next(layers, "ads")).strength)


def _with_corners(recipe: _Recipe, tables: Tables) -> _Recipe:
    """The recipe with a key at each of its table's."""
    own = (table for name, table in tables.items() if TABLES.get(name, ("", ""))[1] == f"feel_{recipe.name}")
    return replace(recipe, knots=[*recipe.knots, *(key[0] * recipe.duration for t in own for key in t.keys)])


def _sample(recipe: _Recipe, geometry: Geometry) -> FeelClip:
    sight, arms = normalised(recipe.sight or geometry.sights[0]), arms_of(geometry)

    def pose(time: float) -> Rigid:
        motion = Motion()
        recipe.move(motion, time)
        return Rigid(*place(motion, sight, geometry.pivot)[:2])

    def follows(a: Rigid, b: Rigid, share: float, actual: Rigid) -> bool:
        keeps_aim = not recipe.sight or aim_follows(a, b, share, actual, sight, geometry.pivot)
        return keeps_aim and rigid_follows(a, b, share, actual, arms)

    # Keys close to both ends give a loop the same speed on either side of its seam.
    seam = max(recipe.beat / 200, MIN_SPACING * 1.001)
    seams = (seam, recipe.duration - seam) if recipe.beat else ()
    times = spaced((0.0, recipe.duration), seams, recipe.knots, grid(recipe.duration, 8))
    fixed = [Key(time, pose(time)) for time in times]
    keys = fixed[:1]
    for start, end in itertools.pairwise(fixed):
        keys += [*keys_between(start, end, pose, follows), end]
    # Rounding clears the dust of the change of space, so that a rest pose is exactly that.
    locations = np.array([key.value.location for key in keys]).round(12) + 0.0
    rotations = continuous(np.array([key.value.rotation for key in keys])).round(12) + 0.0
    resting = np.flatnonzero(_distances_from_rest(locations, rotations) <= _AT_REST)
    reference = keys[resting[0]].time if recipe.additive and len(resting) else None
    key_times = np.array([key.time for key in keys])
    return FeelClip(
        f"feel_{recipe.name}", key_times, locations, rotations, bool(seams), recipe.additive, reference
    )


def _distances_from_rest(locations: Array, rotations: Array) -> Array:
    return np.asarray(np.abs(np.hstack([locations, rotations[:, 1:]])).max(axis=1))


def _suffixed(geometry: Geometry) -> list[tuple[str, Sight]]:
    return [(f"_{sight.name}" if index else "", sight) for index, sight in enumerate(geometry.sights)]


def _sides(profile: Profile, geometry: Geometry, tables: Tables) -> Iterator[_Recipe]:
    """The three-pose clips."""

    def recipe(
        name: str, params: LayerParams, add: Callable[..., None], sight: Sight | None = None
    ) -> _Recipe:
        given = (params, tables, sight.name) if sight else (params, tables)
        return _Recipe(name, 1.0, lambda m, time: add(m, *given, 2 * time - 1, params.strength), sight=sight)

    yield recipe("sway_yaw", profile.sway, add_sway_yaw)
    yield recipe("sway_pitch", profile.sway, add_sway_pitch)
    yield from (
        recipe(f"peek{suffix}", profile.peek, add_lean, sight) for suffix, sight in _suffixed(geometry)
    )
    yield recipe("jitter_x", profile.jitter, add_jitter_x)
    yield recipe("jitter_y", profile.jitter, add_jitter_y)


def _loops(profile: Profile, tables: Tables) -> Iterator[_Recipe]:
    """Breathing, walking and sprinting. All is on the gun, whatever `moves` says: a clip has no camera."""
    breath, bob, sprint = profile.breathing, profile.bob, profile.sprint

    def recipe(name: str, period: float, move: Callable[[Motion, float], None], *curves: Curve) -> _Recipe:
        shares = (*grid(1.0, 32), *(x for curve in curves for x in curve.knots))
        return _Recipe(name, period, move, [x * period for x in shares], period / 2)

    def breathe(motion: Motion, time: float) -> None:
        add_breath(motion, breath, tables, time, breath.strength)

    def walk(motion: Motion, time: float) -> None:
        add_bob(motion, bob, tables, time / bob.period, bob.strength)

    def run(motion: Motion, time: float) -> None:
        add_sprint(motion, sprint, tables, time / sprint.period, sprint.strength)

    yield recipe("breath", breath.period, breathe, breath.yaw_curve, breath.pitch_curve)
    yield recipe("bob", bob.period, walk, bob.side_curve, bob.up_curve)
    yield recipe("sprint", sprint.period, run)


def _landing(profile: Profile, tables: Tables) -> Iterator[_Recipe]:
    params = profile.landing

    def dip(motion: Motion, time: float) -> None:
        add_dip(motion, params, tables, dip_at(params, tables, time / params.time), params.strength)

    yield _Recipe("landing", params.time, dip, [x * params.time for x in params.curve.knots])


def _kickback(profile: Profile, tables: Tables) -> Iterator[_Recipe]:
    params, interval = profile.kickback, profile.fire.interval
    shape = KickShape(params, tables, interval)

    def kicking(kick: Callable[[float], Kick]) -> Callable[[Motion, float], None]:
        return lambda motion, time: add_kick(motion, params, kick(time), params.strength)

    def offset(motion: Motion, time: float) -> None:
        add_build_up(motion, params, tables, params.max_offset * time, params.strength)

    first = [x * interval for x in params.first_curve.knots]
    repeat = [x * interval for x in params.repeat_curve.knots]
    last = [x * params.recovery for x in params.recovery_curve.knots]
    both = [*first, interval, *(interval + time for time in last)]
    yield _Recipe("fire_single", interval + params.recovery, kicking(shape.shot), both)
    yield _Recipe("fire_first", interval, kicking(shape.shot), first)
    yield _Recipe(
        "fire_repeat", interval, kicking(lambda t: shape.shot(t, True, shape.held)), repeat, interval
    )
    yield _Recipe("fire_last", params.recovery, kicking(lambda time: shape.shot(interval + time)), last)
    yield _Recipe("kick_offset", 1.0, offset)


def _jitter(profile: Profile, tables: Tables, seed: int) -> Iterator[_Recipe]:
    params, noise = profile.jitter, Stream(seed, "jitter")

    def wander(motion: Motion, time: float) -> None:
        add_jitter_clip(motion, params, tables, noise, time * params.frequency, params.strength)

    if params.strength:
        shares = (
            (0.0,)
            if params.rule == "noise"
            else (*grid(1.0, 4), *params.x_curve.knots, *params.y_curve.knots)
        )
        knots = [(beat + x) / params.frequency for beat in range(params.clip_beats) for x in shares]
        yield _Recipe("jitter", params.clip_beats / params.frequency, wander, knots, 1 / params.frequency)


def _ads(profile: Profile, geometry: Geometry) -> Iterator[_Recipe]:
    params = profile.ads

    def transition(name: str, sight: Sight, is_in: bool) -> _Recipe:
        duration, curve = (params.in_time, params.in_curve) if is_in else (params.out_time, params.out_curve)

        def move(motion: Motion, time: float) -> None:
            share = progress(curve, time, duration)
            add_hip(motion, params, share if is_in else 1 - share)

        knots = [x * duration for x in curve.knots]
        return _Recipe(name, max(duration, _INSTANT_LENGTH), move, knots, additive=False, sight=sight)

    for suffix, sight in _suffixed(geometry) if params.enabled else ():
        yield transition(f"ads_in{suffix}", sight, True)
        yield transition(f"ads_out{suffix}", sight, False)
