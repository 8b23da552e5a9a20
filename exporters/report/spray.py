"""Where bursts land on a wall, over many seeds."""

import functools
import math

import numpy as np

from ...core.maths.transforms import Array
from .plot import GREY, INK, Plot, Point, Series
from .tags import number
from .trials import Gun

_MOST_SEEDS, _FEWEST_SEEDS, _HOLES = 40, 4, 1200
_WIDEST = 70.0  # degrees; a shot beyond this would meet the wall too far away to draw
_COLOURS = ("#2f7ed8", "#7a62d3", "#c64ea0", "#e8702a")  # from a burst's start to its end
# The right half of a person's head and torso, in metres about the middle of the chest.
_ACROSS = (0, 0.06, 0.09, 0.085, 0.05, 0.06, 0.22, 0.26, 0.24)
_UP = (0.5, 0.48, 0.41, 0.32, 0.25, 0.2, 0.15, 0.05, -0.4)
_HALF_FIGURE = tuple(zip(_ACROSS, _UP, strict=True))
_FIGURE = (*_HALF_FIGURE, *((-x, y) for x, y in reversed(_HALF_FIGURE)))


@functools.lru_cache(maxsize=8)
def angles(gun: Gun, aim: bool) -> Array:
    """The yaw and pitch of every bullet of many bursts, by seed, shot and pellet."""
    seeds = min(max(_HOLES // (gun.shots * gun.profile.fire.pellets), _FEWEST_SEEDS), _MOST_SEEDS)
    return np.array([[shot.pellets for shot in gun.spray(aim, seed)] for seed in range(seeds)])


def climb(gun: Gun) -> float:
    """How high the average burst gets, in degrees."""
    return float(angles(gun, gun.uses_sights)[..., 1].mean(axis=(0, 2)).max())


def scatter(gun: Gun) -> float:
    """The angle that holds nine bullets in ten about the average burst."""
    return float(np.quantile(np.linalg.norm(_off_average(gun), axis=-1), 0.9))


def in_sights(gun: Gun) -> Plot:
    remark = "" if gun.uses_sights else "This gun is meant for the hip: its shots leave the aim point."
    return _wall(gun, angles(gun, True), remark)


def from_hip(gun: Gun) -> Plot:
    return _wall(gun, angles(gun, False), "")


def mastered(gun: Gun) -> Plot:
    radius = gun.distance * math.tan(math.radians(min(scatter(gun), _WIDEST)))
    posture = "In the sights" if gun.uses_sights else "From the hip"
    remark = f"{posture}, nine in ten land within {number(100 * radius, 0)} cm."
    return _wall(gun, _off_average(gun), remark, with_path=False)


def _off_average(gun: Gun) -> Array:
    found = angles(gun, gun.uses_sights)
    return np.asarray(found - found.mean(axis=(0, 2), keepdims=True))


def _wall(gun: Gun, found: Array, remark: str, with_path: bool = True) -> Plot:
    yaw, pitch = np.moveaxis(np.radians(found.clip(-_WIDEST, _WIDEST)), -1, 0)
    holes = gun.distance * np.stack([np.tan(yaw), np.tan(pitch) / np.cos(yaw)], axis=-1)
    series = [Series("", GREY, _FIGURE)]
    for colour, part in zip(_COLOURS, np.array_split(np.arange(gun.shots), len(_COLOURS)), strict=True):
        if len(part):
            label = f"{part[0] + 1}–{part[-1] + 1}" if len(part) > 1 else f"{part[0] + 1}"
            label = label if part[0] else f"shots {label}"
            series.append(Series(label, colour, _points(holes[:, part]), 1.6, 0.6))
    if with_path:
        path = _points(holes.mean(axis=(0, 2)))
        series += [Series(f"average of {len(holes)}", INK, path, 0, 0.8), Series("", INK, path, 1.3)]
    if np.abs(found).max() > _WIDEST:
        remark += f" Shots over {_WIDEST:g}° out are drawn at that angle."
    return Plot(f"metres on a wall {gun.distance:g} m away", "metres", series, is_map=True, remark=remark)


def _points(holes: Array) -> list[Point]:
    return [(x, y) for x, y in holes.reshape(-1, 2).tolist()]
