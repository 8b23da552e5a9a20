"""What is wrong with a gun's reloads."""

from collections.abc import Iterator

from ..control.clock import reached
from ..control.problems import Problem
from .clips import LOADING_ROLES, GunClips
from .moveset import ammo_times, exit_time
from .params import AmmoParams


def reload_problems(clips: GunClips, ammo: AmmoParams) -> Iterator[Problem]:
    """A gun that never runs out needs no `ammo` event, but one that it has must still be reached."""
    for role in (role for role in LOADING_ROLES if role in clips.roles):
        name = clips.roles[role]
        timeline = clips.timelines[name]
        times, leaves = ammo_times(timeline), exit_time(timeline)
        if ammo.magazine and not times:
            message = "It has no `ammo` event, so the rounds go in only at its very end."
            fix = "Add one in the Events panel, on the frame at which they go in."
            yield Problem("reload-without-ammo", "warning", name, message, fix)
        if (times or ammo.magazine) and not reached(
            leaves, loaded := times[0] if times else timeline.duration
        ):
            message = (
                f"A shot can leave it at {leaves:.2f} s, before the rounds go in at {loaded:.2f} s, "
                "and then nothing is loaded."
            )
            fix = "Put its Earliest Exit mark after its `ammo` event."
            yield Problem("reload-left-early", "warning", name, message, fix)
