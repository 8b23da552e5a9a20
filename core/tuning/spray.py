"""A spray: where the shots of several bursts landed, and their mean and scatter."""

import math
from dataclasses import dataclass

import numpy as np

from ..maths.transforms import Array

MAX_SHOTS = 200


@dataclass(frozen=True, eq=False)
class Spray:
    holes: Array  # yaw and pitch in degrees from the first shot, by burst and shot; NaN where none was marked
    notes: tuple[str, ...] = ()  # what had to be assumed in reading it

    @property
    def bursts(self) -> int:
        return len(self.holes)

    @property
    def shots(self) -> int:
        return int(self.holes.shape[1])

    @property
    def counts(self) -> Array:
        """How many bursts have each shot."""
        return np.asarray(np.isfinite(self.holes[..., 0]).sum(axis=0))

    @property
    def mean(self) -> Array:
        return np.asarray(np.nansum(self.holes, axis=0) / np.maximum(self.counts, 1)[:, None])

    @property
    def weights(self) -> Array:
        """How much each shot tells of scatter: its degrees of freedom."""
        return np.asarray(np.maximum(self.counts - 1, 0))

    @property
    def variance(self) -> Array:
        """Each shot's sample variance, by axis. It is 0 where only one burst has the shot."""
        return np.asarray(np.nansum((self.holes - self.mean) ** 2, 0) / np.maximum(self.weights, 1)[:, None])

    @property
    def steps(self) -> "Spray":
        """The moves from each shot to the next."""
        return Spray(np.diff(self.holes, axis=1))

    @property
    def thirds(self) -> list[Array]:
        """The indexes of the late, middle and early shots whose scatter is known. One burst has none."""
        known = np.flatnonzero(self.weights[1:])[::-1] + 1
        return [part for part in np.array_split(known, 3) if len(part)]

    def pooled(self, variance: Array, shots: Array) -> Array:
        """The mean of a variance over some shots, each counting for as much as it does in this spray."""
        return np.asarray(np.average(variance[shots], axis=0, weights=self.weights[shots]))


@dataclass(frozen=True, eq=False)
class Comparison:
    """A measured spray beside the mean and variance, by shot and axis, of a profile's."""

    measured: Spray
    mean: Array
    variance: Array

    @property
    def gaps(self) -> Array:
        """How far the profile's mean is from the measured one at each shot, in degrees."""
        return np.asarray(np.linalg.norm(self.mean - self.measured.mean, axis=1))

    @property
    def typical_gap(self) -> float:
        return math.sqrt(np.mean(self.gaps[1:] ** 2))

    @property
    def late_scatter(self) -> tuple[Array, Array] | None:
        """The measured and the profile's standard deviation over the last third of the shots, by axis."""
        spray = self.measured
        if not spray.thirds:
            return None
        late = spray.thirds[0]
        return np.sqrt(spray.pooled(spray.variance, late)), np.sqrt(spray.pooled(self.variance, late))
