"""Playing a whole take on a weapon."""

import math

from ..errors import InputError
from ..feel.blend import MOMENT
from ..feel.frame import Simulation
from ..feel.geometry import SAMPLE_RIFLE, Geometry
from ..feel.inputs import Take
from ..feel.params import Profile
from .clips import NO_CLIPS, GunClips
from .weapon import Weapon

MAX_FRAMES = 250_000


def playing(
    profile: Profile, take: Take, geometry: Geometry = SAMPLE_RIFLE, seed: int = 0, clips: GunClips = NO_CLIPS
) -> Weapon:
    """A weapon at time 0 that has been fed the whole take."""
    weapon = Weapon(profile, geometry, seed, clips)
    for change in take.input:
        weapon.feed(change)
    return weapon


def play_take(weapon: Weapon, duration: float, fps: float) -> Simulation:
    """Gives a frame at every 1/fps from time 0, and every shot and record before the end."""
    if not 0 < fps < math.inf:
        raise InputError(f"The frame rate is {fps:g}. Use one above 0, such as 60.")
    if duration * fps > MAX_FRAMES:
        raise InputError(
            f"{duration:g} s at {fps:g} fps is over the limit of {MAX_FRAMES:,} frames. Lower the rate."
        )
    frames = [weapon.advance_to(i / fps) for i in range(math.floor((duration + MOMENT / 2) * fps) + 1)]
    last = weapon.advance_to(duration)
    frames[-1] = frames[-1]._replace(records=frames[-1].records + last.records)
    return Simulation(frames, [shot for frame in (*frames, last) for shot in frame.shots])
