"""A recoil pattern as the points of a burst on a wall, and the edits that its editor makes."""

import itertools
import math
from collections.abc import Sequence

from ..data.params import params_of
from ..feel.blend import progress
from ..feel.profile import Profile
from ..feel.recoil import MAX_PATTERN, RecoilParams

Point = tuple[float, float]  # yaw and pitch, in degrees

_MOST = params_of(RecoilParams)["pattern"].high or math.inf
_LEAST_SHARE = 0.05


def landing_share(profile: Profile) -> float | None:
    """The share of a kick that still shows when the next shot of a burst leaves, or None if hardly any."""
    recoil, interval = profile.recoil, 60 / profile.fire.rpm
    fallen = progress(recoil.shape, interval - recoil.rise - recoil.hold, recoil.fall)
    share = recoil.weight * (progress(recoil.shape, interval, recoil.rise) - (1 - recoil.keep) * fallen)
    return share if share >= _LEAST_SHARE and profile.fire.mode != "bolt" else None


class Pattern:
    """An editable recoil pattern. Point 0 stays on the aim, and kick `i` leads on from point `i`."""

    def __init__(self, kicks: Sequence[Point], share: float = 1.0) -> None:
        self.kicks = tuple(kicks)
        self.share = share
        self._undone: list[tuple[Point, ...]] = []
        self._done: list[tuple[Point, ...]] = []
        self._settled = self.kicks

    @property
    def points(self) -> list[Point]:
        def after(point: Point, kick: Point) -> Point:
            return point[0] + kick[0] * self.share, point[1] + kick[1] * self.share

        return list(itertools.accumulate(self.kicks, after, initial=(0.0, 0.0)))

    def move(self, index: int, to: Point, with_later: bool = False) -> None:
        points, kicks = self.points, list(self.kicks)
        if index > 0:
            kicks[index - 1] = self._kick(points[index - 1], to)
            if index < len(kicks) and not with_later:
                kicks[index] = self._rest(self.kicks[index - 1 : index + 1], kicks[index - 1])
            self.kicks = tuple(kicks)

    def insert(self, index: int, at: Point) -> bool:
        """Adds a point that takes this index. The others stay where they are."""
        if len(self.kicks) >= MAX_PATTERN:
            return False
        kick = self._kick(self.points[index - 1], at)
        split = self.kicks[index - 1 : index]
        added = (kick, self._rest(split, kick)) if split else (kick,)
        self.kicks = (*self.kicks[: index - 1], *added, *self.kicks[index:])
        return True

    def delete(self, index: int) -> bool:
        """Removes a point, and says whether it could: the first stays, and so does one kick."""
        if index == 0 or len(self.kicks) == 1:
            return False
        joined = (self._rest(self.kicks[index - 1 : index + 1], (0, 0)),) if index < len(self.kicks) else ()
        self.kicks = (*self.kicks[: index - 1], *joined, *self.kicks[index + 1 :])
        return True

    def settle(self) -> None:
        """Ends an edit, which becomes one step for `undo`."""
        if self.kicks != self._settled:
            self._done.append(self._settled)
            self._undone.clear()
            self._settled = self.kicks

    def abandon(self) -> None:
        """Takes back an edit that has not settled."""
        self.kicks = self._settled

    def undo(self) -> None:
        self._step(self._done, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._done)

    def _step(self, source: list[tuple[Point, ...]], other: list[tuple[Point, ...]]) -> None:
        if source:
            other.append(self._settled)
            self.kicks = self._settled = source.pop()

    def _kick(self, start: Point, end: Point) -> Point:
        return _tidy((end[0] - start[0]) / self.share, (end[1] - start[1]) / self.share)

    @staticmethod
    def _rest(kicks: Sequence[Point], taken: Point) -> Point:
        """What is left of some kicks' sum."""
        return _tidy(sum(kick[0] for kick in kicks) - taken[0], sum(kick[1] for kick in kicks) - taken[1])


def _tidy(yaw: float, pitch: float) -> Point:
    yaw, pitch = (round(min(max(angle, -_MOST), _MOST), 3) + 0.0 for angle in (yaw, pitch))
    return yaw, pitch
