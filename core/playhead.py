"""Which frames the playhead has passed, so that their events can be heard.

Blender says only where the playhead is. Whether it ran there, and which way round, is worked out here.
"""

import math
from typing import NamedTuple


class Passage(NamedTuple):
    """One move of the playhead."""

    frames: tuple[range, ...]  # those that it came to, without the one that it left
    direction: int = 0  # 1 while it plays forwards, -1 backwards, 0 if it was moved by hand

    def delay(self, frame: float) -> float | None:
        """In how many frames an event at `frame` is to sound, or None if it was not passed.

        Playing forwards keeps the rhythm of events between frames. Otherwise each is on its marker's frame.
        """
        own = math.floor(frame + (1e-4 if self.direction > 0 else 0.5))
        if not any(own in frames for frames in self.frames):
            return None
        return max(frame - self.frames[-1][-1], 0.0) * (self.direction > 0 and own == self.frames[-1][-1])


def landed(frame: int, direction: int = 0) -> Passage:
    """The passage of a jump to a frame, which passes nothing on the way."""
    return Passage((range(frame, frame + 1),), direction)


def dragged(before: int, now: int) -> Passage:
    step = 1 if now > before else -1
    return Passage((range(before + step, now + step, step),))


def played(before: int, now: int, ends: tuple[int, int], direction: int, expected: float) -> Passage:
    """A move during playback between two `ends`, which may wrap round and drop frames.

    `direction` is that of the move before, or 0. A move of far more frames than `expected` is a jump.
    """
    first, last = ends
    lengths = {way: (way * (now - before)) % max(last - first + 1, 1) for way in (1, -1)}
    way = direction or min(lengths, key=lambda way: abs(lengths[way] - expected))
    if not (first <= before <= last and first <= now <= last and lengths[way] <= 2 * expected + 1):
        return landed(now, direction)
    if way * (now - before) > 0:
        return Passage(dragged(before, now).frames, way)
    leaves, enters = (last, first) if way > 0 else (first, last)
    return Passage((range(before + way, leaves + way, way), range(enters, now + way, way)), way)
