"""Fires a profile's bursts through the solver: standing, in the sights, and not pulling down."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..feel.fire import FireParams
from ..feel.geometry import Geometry
from ..feel.inputs import Input
from ..feel.profile import Profile
from ..feel.recoil import Scatter
from ..feel.solver import Solver
from ..maths.transforms import Array
from .spray import Comparison, Spray

_SIGHTS_UP = 30.0  # seconds, which any gun needs less than
_STAGGER = 0.37  # seconds between one seed's first shot and the next's, so that each meets another breath
_FEWEST_SEEDS, _MOST_SEEDS, _SHOTS_A_TRIAL = 64, 200, 6000


def pulls(fire: FireParams, shots: int, start: float = 0.0) -> tuple[list[Input], float]:
    """Inputs that work the trigger as fast as the gun allows, and the time of the last shot."""
    each = {"auto": shots, "burst": fire.burst_count}.get(fire.mode, 1)
    period = each * fire.interval + {"burst": fire.burst_pause, "bolt": fire.bolt_time}.get(fire.mode, 0)
    held = (each - 0.5) * fire.interval
    starts = [start + pull * period for pull in range(math.ceil(shots / each))]
    inputs = [line for at in starts for line in (Input(at, fire=True), Input(at + held, fire=False))]
    return inputs, starts[-1] + (each - 1) * fire.interval


def fired(profile: Profile, geometry: Geometry, shots: int, seeds: Iterable[int]) -> Spray:
    """A burst for each seed. A shotgun's shot is the middle of its pellets."""
    profile = replace(profile, fire=replace(profile.fire, pellets=1))
    holes = np.array([_burst(profile, geometry, shots, seed) for seed in seeds])
    return Spray(holes - holes[:, :1])


def without_scatter(profile: Profile) -> Profile:
    return replace(profile, recoil=replace(profile.recoil, scatter_yaw=Scatter(), scatter_pitch=Scatter()))


def compare(profile: Profile, geometry: Geometry, measured: Spray) -> Comparison:
    """The profile's spray beside a measured one."""
    shots = measured.shots
    seeds = range(min(max(_SHOTS_A_TRIAL // shots, _FEWEST_SEEDS), _MOST_SEEDS))
    whole, steady = fired(profile, geometry, shots, seeds), without_scatter(profile)
    # The pattern's scatter averages to nothing, so the mean takes far fewer seeds without it.
    mean = (whole if steady == profile else fired(steady, geometry, shots, seeds[:_FEWEST_SEEDS])).mean
    return Comparison(measured, mean, whole.variance)


def _burst(profile: Profile, geometry: Geometry, shots: int, seed: int) -> Array:
    solver = Solver(profile, geometry, seed)
    inputs, last = pulls(profile.fire, shots, _SIGHTS_UP + seed * _STAGGER)
    for change in (Input(0, aim=True), *inputs):
        solver.feed(change)
    return np.array([(shot.yaw, shot.pitch) for shot in solver.advance_to(last + 0.001).shots[:shots]])
