"""Finding where a clip needs keys between its frames.

An engine goes from one key to the next in a straight line, and turns the short way. Blender may ease, jump,
or spin more than half a turn in that time.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..maths.transforms import Array, compose, decompose, slerp
from .model import Samples

# Off the middle, where an ease in and out crosses the straight line.
_PROBES = np.array([0.3, 0.7])
_SHORTEST = 0.02  # frames; keys that are this close make a step
_SHORTEST_OF_DENSE = 0.5


@dataclass(frozen=True)
class Refiner:
    parents: list[int | None]
    reaches: Array  # how far from each node its own geometry extends, in metres
    morph_reaches: Array  # how far each shape key moves a vertex
    tolerance: float  # metres

    def refined(self, samples: Samples, sample: Callable[[Array], Samples], is_dense: bool) -> Samples:
        """The samples with as many more as keep an engine within the tolerance. `sample` asks Blender.

        A bake `is_dense`: its keys that lie close together were placed to be joined by lines.
        """
        starts = np.flatnonzero(np.diff(samples.frames) > (_SHORTEST_OF_DENSE if is_dense else _SHORTEST))
        found, before, after = [samples], samples.taken(starts), samples.taken(starts + 1)
        while len(before.frames):
            probes = [sample(before.frames + share * (after.frames - before.frames)) for share in _PROBES]
            strays = np.flatnonzero(self._error(before, probes, after) > self.tolerance)
            points = [part.taken(strays) for part in (before, *probes, after)]
            found += points[1:-1]
            before, after = _joined(points[:-1]), _joined(points[1:])
            is_long = after.frames - before.frames > _SHORTEST
            before, after = before.taken(is_long), after.taken(is_long)
        if len(found) == 1:
            return samples
        whole = _joined(found)
        return whole.taken(np.argsort(whole.frames))

    def _error(self, before: Samples, probes: list[Samples], after: Samples) -> Array:
        """For each stretch, a bound on how far an engine would put a vertex from where a probe found it."""
        shares = _PROBES[:, None, None]
        (place, turn, scale), (next_place, next_turn, next_scale) = (
            decompose(self._locals(end.worlds)) for end in (before, after)
        )
        guess = compose(
            place + (next_place - place) * shares[..., None],
            slerp(turn, next_turn, shares),
            scale + (next_scale - scale) * shares[..., None],
        )
        # Without its shear, which more keys cannot mend.
        found = np.array([compose(*decompose(self._locals(probe.worlds))) for probe in probes])
        gap = self._worlds(guess) - self._worlds(found)
        errors = np.linalg.norm(gap[..., :3, 3], axis=-1)
        errors += np.linalg.norm(gap[..., :3, :3], axis=-2).max(axis=-1) * self.reaches
        weights = before.weights + (after.weights - before.weights) * shares
        morphs = np.abs(weights - [probe.weights for probe in probes]) @ self.morph_reaches
        return np.asarray((errors.max(axis=-1) + morphs).max(axis=0))

    def _worlds(self, matrices: Array) -> Array:
        """Turns local matrices into world ones, in place."""
        for index, parent in enumerate(self.parents):
            if parent is not None:
                matrices[:, :, index] = matrices[:, :, parent] @ matrices[:, :, index]
        return matrices

    def _locals(self, worlds: Array) -> Array:
        above = worlds[:, [parent or 0 for parent in self.parents]]
        is_top = np.array([parent is None for parent in self.parents])
        above[is_top | (np.abs(np.linalg.det(above)) < 1e-18)] = np.eye(4)
        return np.asarray(np.linalg.solve(above, worlds))


def _joined(parts: list[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))
