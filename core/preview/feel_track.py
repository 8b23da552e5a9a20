"""A gun's feel along a timeline, for Player View. A frame has one pose, however it is reached."""

import heapq
import itertools
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from ..control.log import ClipStarted
from ..control.timeline import Timeline
from ..data.take_limits import MAX_DURATION
from ..feel.frame import Frame
from ..feel.geometry import Geometry
from ..feel.inputs import Input, LayerName, Take, WeightSpan
from ..feel.profile import Profile
from ..weapon.clips import SHOT_ROLES, GunClips
from ..weapon.simulation import playing
from ..weapon.weapon import Weapon
from ..weapon.weight_spans import weight_spans

Feel = Literal["none", "still", "walking", "firing"]

HIP, SPRINT, WALL = STANCES = ("hip", "sprint", "wall")
LEAD_IN = 6.0  # seconds before the clip's first frame, in which the slowest gun reaches its stance

_REWIND = 60  # frames that are worked out together when the playhead goes backwards
_TAP, _SLOWEST_TAPS = 0.05, 0.2  # seconds for which a finger holds the trigger, and between its pulls


@dataclass(frozen=True)
class Performance:
    """All that a gun's feel depends on."""

    profile: Profile
    geometry: Geometry
    clips: GunClips
    seed: int
    fps: float
    clip: str  # the one on the timeline
    timeline: Timeline | None  # its events
    feel: Feel | Take
    place: str  # a stance, or a sight's name. A take has its own.


class FeelTrack:
    """Plays a performance on a weapon, as far as it is asked to, and remembers the frames."""

    def __init__(self, performance: Performance) -> None:
        self.performance = given = performance
        self._profile, self._clips, self._seed = given.profile, given.clips, given.seed
        self._start, self._earliest, self._spans = LEAD_IN, LEAD_IN, _spans(given)
        if isinstance(given.feel, Take):
            self._seed, self._earliest = given.feel.seed_or(given.seed), 0.0
            cue = _cue(given, given.feel)
            self._start, self._spans = (0.0, self._spans) if cue is None else (cue, [])
        elif given.feel == "none":
            sprint = replace(given.profile.sprint, width=0.0, height=0.0, yaw=0.0)
            self._profile, self._clips = (
                replace(given.profile, sprint=sprint),
                replace(given.clips, tables={}),
            )
        elif given.feel == "firing":  # it never runs dry
            self._profile = replace(given.profile, ammo=replace(given.profile.ammo, magazine=0))
        self._frames: dict[float, Frame] = {}
        self._shots: set[float] = set()
        self._rewind()

    def at(self, frame: float) -> Frame:
        """The weapon's state this many of the scene's frames after the clip's first."""
        if frame not in self._frames:
            if self._time(frame) < self._weapon.time:
                self._rewind()
                for before in range(int(frame) - _REWIND, int(frame)) if frame % 1 == 0 else ():
                    self._frames[before] = self._advance(before)
            self._frames[frame] = self._advance(frame)
        return self._frames[frame]

    def shots(self, frame: float) -> list[float]:
        """When the gun fires, in frames from the clip's first, as far as `frame` at least."""
        self.at(frame)
        return [(time - self._start) * self.performance.fps for time in sorted(self._shots)]

    def _time(self, frame: float) -> float:
        return min(max(self._start + frame / self.performance.fps, self._earliest), MAX_DURATION)

    def _rewind(self) -> None:
        given = self.performance
        self._weapon = Weapon(self._profile, given.geometry, self._seed, self._clips)
        spans = (replace(line, at=self._start + line.at) for line in self._spans)
        lines = given.feel.input if isinstance(given.feel, Take) else _lines(given)
        self._lines = heapq.merge(lines, spans, key=lambda line: line.at)
        self._next = deque(itertools.islice(self._lines, 1))

    def _advance(self, frame: float) -> Frame:
        time, weapon = self._time(frame), self._weapon
        while self._next and self._next[0].at <= time:
            weapon.feed(self._next.popleft())
            self._next += itertools.islice(self._lines, 1)
        self._shots.update(weapon.skip_to(time))
        weapon.take_records()
        return weapon.frame_at(time)


def _lines(given: Performance) -> Iterator[Input]:
    """What a player does to hold the gun in that place with that feel. Firing has no end."""
    place = given.place
    if place == SPRINT:
        yield Input(0.0, sprint=True)
    elif place == WALL:
        yield Input(0.0, wall=-given.profile.wall.depth)  # the full pose, however short the gun
    elif place != HIP:
        yield Input(0.0, aim=True, sight=place)
    if given.feel == "none":
        yield Input(0.0, feel_weight=WeightSpan(math.inf, get_args(LayerName), 0.0, 0.0))
    elif given.feel == "walking":
        yield Input(0.0, move=(0.0, 1.0))
    elif given.feel == "firing" and place != SPRINT:  # the trigger would end a sprint
        yield from _pulls(given)


def _pulls(given: Performance) -> Iterator[Input]:
    fire = given.profile.fire
    if _roles(given) & set(SHOT_ROLES):  # such a clip belongs to one shot
        yield from (Input(LEAD_IN, fire=True), Input(LEAD_IN + min(_TAP, fire.interval / 2), fire=False))
    elif fire.mode == "auto":
        yield Input(LEAD_IN, fire=True)
    else:
        for pull in itertools.count(LEAD_IN, max(fire.interval + 0.02, _SLOWEST_TAPS)):
            yield from (Input(pull, fire=True), Input(pull + _TAP, fire=False))


def _roles(given: Performance) -> set[str]:
    return {role for role, clip in given.clips.roles.items() if clip == given.clip}


def _spans(given: Performance) -> list[Input]:
    """The clip's `feel_weight` events as input, timed from its start."""
    timeline, roles = given.timeline, _roles(given)
    if timeline is None or (roles and roles <= {"idle", *SHOT_ROLES}):  # a weapon heeds none of theirs
        return []
    return [
        Input(start, feel_weight=WeightSpan.of_event(params, end - start))
        for start, end, params in weight_spans(timeline)
        if start <= end
    ]


def _cue(given: Performance, take: Take) -> float | None:
    """When the take first plays the clip, if it does. It raises if the take does not suit the gun."""
    weapon = playing(given.profile, take, given.geometry, take.seed_or(given.seed), given.clips)
    weapon.skip_to(take.duration)
    starts = (record for record in weapon.take_records() if isinstance(record, ClipStarted))
    return next((start.time for start in starts if given.clip and start.clip == given.clip), None)
