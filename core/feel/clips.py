"""Feel as keys: a clip for each layer, and a clip of a whole take."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..maths.random import Stream
from ..maths.transforms import Array, continuous
from .ads import add_hip
from .blend import progress
from .breathing import figure
from .geometry import Geometry, Sight
from .jitter import add_jitter_clip, add_jitter_poses
from .keys import MIN_SPACING, Key, Rigid, aim_follows, arms_of, grid, keys_between, rigid_follows, spaced
from .kickback import add_kick, first_kick, last_kick, repeat_kick
from .motion import Motion
from .params import Profile
from .placement import place
from .sights import normalised
from .sway import add_sway
from .take_keys import FeelClip as FeelClip
from .take_keys import take_clip as take_clip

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


def feel_clips(profile: Profile, geometry: Geometry, seed: int = 0) -> list[FeelClip]:
    """Makes the clips of each layer that moves, at its `weight`. An engine applies other multipliers."""
    recipes = itertools.chain(
        _sway(profile),
        _peek(profile, geometry),
        _breath(profile),
        _kickback(profile),
        _jitter(profile, seed),
        _ads(profile, geometry),
    )
    clips = [_sample(recipe, geometry) for recipe in recipes]
    kept = {c.name for c in clips if (_distances_from_rest(c.locations, c.rotations) > _AT_REST).any()}
    if kept & _FIRE_CHAIN:
        kept |= _FIRE_CHAIN  # an engine plays them in turn, and needs a still one too
    return [clip for clip in clips if clip.name in kept]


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


def _three_poses(
    name: str, strength: float, move: Callable[[Motion, float], None], sight: Sight | None = None
) -> Iterator[_Recipe]:
    if strength:
        yield _Recipe(name, 1.0, lambda motion, time: move(motion, (2 * time - 1) * strength), sight=sight)


def _suffixed(geometry: Geometry) -> list[tuple[str, Sight]]:
    return [(f"_{sight.name}" if index else "", sight) for index, sight in enumerate(geometry.sights)]


def _sway(profile: Profile) -> Iterator[_Recipe]:
    sway = profile.sway
    yield from _three_poses("sway_yaw", sway.strength, lambda motion, side: add_sway(motion, sway, side, 0))
    yield from _three_poses("sway_pitch", sway.strength, lambda motion, up: add_sway(motion, sway, 0, up))


def _peek(profile: Profile, geometry: Geometry) -> Iterator[_Recipe]:
    def lean(motion: Motion, side: float) -> None:
        motion.lean = profile.peek.angle * side

    for suffix, sight in _suffixed(geometry):
        yield from _three_poses(f"peek{suffix}", profile.peek.strength, lean, sight)


def _breath(profile: Profile) -> Iterator[_Recipe]:
    """The breathing loop, all on the gun whatever `moves` says: a clip has no camera to move."""
    params = profile.breathing

    def breathe(motion: Motion, time: float) -> None:
        motion.orbit_yaw, motion.orbit_pitch = (angle * params.strength for angle in figure(params, time))

    if params.strength:
        shares = (*grid(1.0, 32), *params.yaw_curve.knots, *params.pitch_curve.knots)
        yield _Recipe(
            "breath", params.period, breathe, [x * params.period for x in shares], params.period / 2
        )


def _kickback(profile: Profile) -> Iterator[_Recipe]:
    params, interval = profile.kickback, profile.fire.interval
    if not params.strength:
        return

    def kicking(amount: Callable[[float], float]) -> Callable[[Motion, float], None]:
        return lambda motion, time: add_kick(motion, params, amount(time) * params.strength)

    def single(time: float) -> float:
        return first_kick(params, time / interval) if time < interval else last_kick(params, time - interval)

    def offset(motion: Motion, time: float) -> None:
        motion.kick = params.max_offset * params.strength * time

    first = [x * interval for x in params.first_curve.knots]
    repeat = [x * interval for x in params.repeat_curve.knots]
    last = [x * params.recovery for x in params.recovery_curve.knots]
    both = [*first, interval, *(interval + time for time in last)]
    yield _Recipe("fire_single", interval + params.recovery, kicking(single), both)
    yield _Recipe("fire_first", interval, kicking(lambda time: first_kick(params, time / interval)), first)
    yield _Recipe(
        "fire_repeat", interval, kicking(lambda time: repeat_kick(params, time / interval)), repeat, interval
    )
    yield _Recipe("fire_last", params.recovery, kicking(lambda time: last_kick(params, time)), last)
    yield _Recipe("kick_offset", 1.0, offset)


def _jitter(profile: Profile, seed: int) -> Iterator[_Recipe]:
    params, noise = profile.jitter, Stream(seed, "jitter")
    yield from _three_poses(
        "jitter_x", params.strength, lambda motion, x: add_jitter_poses(motion, params, x, 0)
    )
    yield from _three_poses(
        "jitter_y", params.strength, lambda motion, y: add_jitter_poses(motion, params, 0, y)
    )

    def wander(motion: Motion, time: float) -> None:
        add_jitter_clip(motion, params, noise, time * params.frequency, params.strength)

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
