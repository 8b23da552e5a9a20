"""Finds the scatter of a recoil pattern that grows as a measured spray's does."""

import math

import numpy as np

from ..data.params import params_of
from ..feel.recoil import Scatter
from ..maths.transforms import Array
from .spray import Spray

_CARRIES = (1.0, 0.99, 0.98, 0.96, 0.93, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.0)
_GROWN = np.linspace(0, 1, 21)  # the share of the last kick's scatter that is growth
_STEPS = 0.2  # how much the steps between shots count, against the shots' places


def fit_scatter(measured: Spray, others: Spray, axis: int, share: float) -> Scatter:
    """The scatter to add on one axis to what `others` has already, where `share` of a kick reaches the wall.

    Every candidate is scaled to the late shots' scatter. The best also follows the earlier shots, and the
    steps between shots, which tell errors that add up from errors that each shot has to itself.
    """
    if not measured.thirds:
        return Scatter()
    late = measured.thirds[0]
    missing = measured.pooled(measured.variance - others.variance, late)[axis]
    if missing < 1e-12:
        return Scatter()
    carry, grown = (grid.ravel() for grid in np.meshgrid(_CARRIES, _GROWN))
    grown *= measured.shots > 2  # one kick shows no growth
    size, growth = 1 - grown, grown / measured.shots
    places, steps = _variances(size, growth, carry, measured.shots)
    scale = missing / np.maximum(measured.pooled(places, late), 1e-12)
    misfit = _misfit(measured, others, axis, scale * places)
    misfit += _STEPS * _misfit(measured.steps, others.steps, axis, scale * steps)
    best = int(misfit.argmin())
    factor = math.sqrt(scale[best]) / share
    return Scatter(
        _tidy("size", factor * size[best]), _tidy("growth", factor * growth[best]), float(carry[best])
    )


def _variances(size: Array, growth: Array, carry: Array, shots: int) -> tuple[Array, Array]:
    """The variance of each shot's place and of each step, for many candidates at once."""
    places, steps = [np.zeros_like(size)], []
    for place in range(shots - 1):
        fresh = (size + growth * place) ** 2 / 3  # of a uniform draw
        steps.append((1 - carry) ** 2 * places[-1] + fresh)
        places.append(carry**2 * places[-1] + fresh)
    return np.array(places), np.array(steps)


def _misfit(measured: Spray, others: Spray, axis: int, added: Array) -> Array:
    """Each candidate's squared error in standard deviation, as a share of the variances' sum."""
    wanted, found = measured.variance[:, axis, None], others.variance[:, axis, None] + added
    errors = measured.weights @ (np.sqrt(found) - np.sqrt(wanted)) ** 2
    return np.asarray(errors / (measured.weights @ (wanted + found) + 1e-12))


def _tidy(name: str, value: float) -> float:
    return min(float(f"{value:.3g}"), params_of(Scatter)[name].high or math.inf)
