"""Fits a profile to a measured spray, by running the solver until its shots land there."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..data.params import to_data
from ..feel.geometry import SAMPLE_RIFLE, Geometry
from ..feel.profile import Profile, with_overrides
from ..maths.transforms import Array
from .bursts import compare, fired, without_scatter
from .parameters import PARAMETERS, nested, value_at
from .scatter_fit import fit_scatter
from .spray import Comparison, Spray

TOLERANCE = 0.1  # degrees between the means, beyond which a fit has failed

_MOST_KICK = PARAMETERS["recoil.pattern"].high or math.inf
_LEAST_SHARE = 0.15  # of a kick left at the next shot; with less, the kicks would be absurdly large
_WIDEST_STRAY = 30  # degrees in hip_only mode, beyond which a kick to the side also moves a shot down
_LANDED = 0.002  # degrees
_ROUNDS = 30
_SEEDS = range(1000, 1064)  # not those that `compare` judges the fit on
_MOST_BLUR = 0.12  # degrees of standard deviation from shake and jitter; more would blur their mean too


@dataclass(frozen=True, eq=False)
class Fit:
    profile: Profile
    comparison: Comparison  # what is left over
    notes: tuple[str, ...]  # what was changed besides the pattern, and why

    @property
    def is_close(self) -> bool:
        return bool(self.comparison.gaps.max() <= TOLERANCE)

    def summary(self) -> list[str]:
        """What is left over, in sentences."""
        found, gaps = self.comparison, self.comparison.gaps
        lines = [
            f"The mean is {found.typical_gap:.2f}° off, "
            f"and at most {gaps.max():.2f}°, at shot {gaps.argmax() + 1}."
        ]
        if found.late_scatter:
            (yaw, pitch), (own_yaw, own_pitch) = found.late_scatter
            lines.append(
                f"Late shots scatter by about {own_yaw:.2f}° in yaw and {own_pitch:.2f}° in pitch, "
                f"against {yaw:.2f}° and {pitch:.2f}° measured."
            )
        else:
            lines.append("One burst shows no scatter, so none was fitted.")
        if not self.is_close:
            lines.append(
                f"Recoil cannot follow this spray: a kick is at most {_MOST_KICK:g}°, and the view stops "
                "short of straight up. Check that the file is in degrees."
            )
        return lines


def fit_spray(measured: Spray, rpm: float, base: Profile, geometry: Geometry = SAMPLE_RIFLE) -> Fit:
    """The profile nearest to `base` whose held burst lands as measured, standing and in the sights."""
    draft = _Draft(without_scatter(base), geometry, measured)
    draft.prepare(rpm)
    # Scatter must not meet the ceiling, or it would lower the mean.
    if not draft.land(measured.mean, margin=3 * math.sqrt(measured.variance[:, 1].max())):
        draft.stiffen()
        draft.land(measured.mean)
    blur = draft.limit_blur()
    draft.land(measured.mean - blur.mean)
    for axis, name in enumerate(("recoil.scatter_yaw", "recoil.scatter_pitch")):
        scatter = to_data(fit_scatter(measured, blur, axis, draft.share()))
        draft.set({f"{name}.{key}": value for key, value in scatter.items()})
    return Fit(draft.profile, compare(draft.profile, geometry, measured), (*measured.notes, *draft.notes))


class _Draft:
    """A profile on its way to fitting, and notes of what that has cost it."""

    def __init__(self, profile: Profile, geometry: Geometry, measured: Spray) -> None:
        self.profile, self.geometry, self.measured = profile, geometry, measured
        self.notes: list[str] = []

    def set(self, values: dict[str, Any], reason: str = "") -> None:
        """Changes parameters. With a reason, notes those that differ."""
        before, self.profile = self.profile, with_overrides(self.profile, nested(values), "The fit")
        changed = [
            f"{path} is now {str(value).lower()}"
            for path, value in values.items()
            if value_at(before, path) != value_at(self.profile, path)
        ]
        if reason and changed:
            self.notes.append(f"{', '.join(changed)}: {reason}.")

    def prepare(self, rpm: float) -> None:
        """Sets the rate and the kind of recoil, and stills what no pattern could make up for."""
        profile, kicks = self.profile, self.measured.shots - 1
        self.set({"fire.rpm": rpm, "recoil.enabled": True})
        self.set({"recoil.pattern_end": "loop", "recoil.loop_from": kicks - math.ceil(kicks / 3) + 1})
        self.set({"fire.mode": "auto"}, "the spray is taken for a held trigger")
        if 0 < profile.ammo.magazine <= kicks:
            self.set({"ammo.magazine": kicks + 1}, "the spray has that many shots")
        if profile.recoil.mode != "hip_only":
            self.set({"recoil.mode": "pattern"})
        elif np.abs(self.measured.mean).max() > _WIDEST_STRAY:
            self.set({"recoil.mode": "pattern"}, "shots would stray too far from the crosshair")
        else:
            self.set({"recoil.accurate_shots": 1}, "later shots follow the spray")
        if profile.breathing.strength:
            self.set({"breathing.ads": 0}, "breathing would move each burst by when it began")
        if profile.crosshair.strength:
            self.set({"crosshair.ads": 0}, "the measured scatter takes the place of spread")
        if profile.fire.pellets > 1:
            self.notes.append("The middle of each shot's pellets follows the spray.")

    def stiffen(self) -> None:
        """Makes every kick reach the wall whole."""
        recoil = self.profile.recoil
        values = {"mode": "pattern", "weight": 1, "ads": 1, "keep": 1}
        values |= {"rise": min(recoil.rise, round(self.profile.fire.interval, 3) - 0.001)}
        if self.measured.mean[:, 1].max() > recoil.ceiling / 2:
            values |= {"ceiling": 89}
        reason = "the recoil as it was could not reach these shots"
        self.set({f"recoil.{name}": value for name, value in values.items()}, reason)

    def share(self) -> float:
        """How much of a kick is left when the next shot leaves."""
        return float(self._path(np.array([[0.1, 0.0]]))[1, 0]) / 0.1

    def land(self, target: Array, margin: float = 0.0) -> bool:
        """Sets the pattern that leads to `target`, and says whether it does, `margin` below the ceiling."""
        share = self.share()
        if share < _LEAST_SHARE and not self.profile.recoil.keep == self.profile.recoil.weight == 1:
            return False
        kicks, miss = np.zeros((len(target) - 1, 2)), target
        for _ in range(_ROUNDS):
            kicks = (kicks + np.diff(miss, axis=0) / share).clip(-_MOST_KICK, _MOST_KICK)
            miss = target - self._path(kicks, margin / share)
            if np.abs(miss).max() < _LANDED:
                break
        self.set({"recoil.pattern": (kicks.round(3) + 0.0).tolist()})
        return bool(np.abs(miss).max() < _LANDED)

    def limit_blur(self) -> Spray:
        """Weakens shake and jitter until they leave room for the measured scatter, and gives their part."""
        profile, spray = self.profile, self.measured
        steady = self._path(np.array(profile.recoil.pattern))
        blur = Spray(fired(profile, self.geometry, spray.shots, _SEEDS).holes - steady)
        variance = blur.variance + 1e-18
        room = [
            spray.pooled(spray.variance, part) / 2 / spray.pooled(variance, part) for part in spray.thirds
        ]
        factor = math.sqrt(min([_MOST_BLUR**2 / variance.max(), *(part.min() for part in room)]))
        if factor > 0.95 or variance.max() < 1e-12:
            return blur
        # In hip_only mode jitter moves no shot, but shots are off the axis about which the shake rolls.
        other = "shake.roll" if profile.recoil.mode == "hip_only" else "jitter.ads"
        paths = ("shake.yaw", "shake.pitch", other)
        values = {path: round(value_at(profile, path) * factor, 4) for path in paths}
        self.set(values, "they scattered shots too widely")
        return Spray(blur.holes * factor)

    def _path(self, kicks: Array, margin: float = 0.0) -> Array:
        """Where these kicks lead, without anything random."""
        whole = without_scatter(self.profile)
        pattern = tuple(map(tuple, kicks.tolist()))
        steady = replace(
            whole,
            recoil=replace(whole.recoil, pattern=pattern, ceiling=whole.recoil.ceiling - margin),
            shake=replace(whole.shake, enabled=False),
            jitter=replace(whole.jitter, enabled=False),
        )
        return fired(steady, self.geometry, len(kicks) + 1, [0]).mean
