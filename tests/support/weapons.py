"""Guns' clips without Blender, and random ones."""

from gunfeel.core.control.motion import Path
from gunfeel.core.control.timeline import Event, Mark, Timeline
from gunfeel.core.feel.tables import TABLES
from gunfeel.core.weapon.clips import ROLES, GunClips
from gunfeel.core.weapon.simulation import play_take, playing
from support.feel import TICK, only, take

FADE = {"layers": [], "weight": 0.0, "fade": 0.1}


def clip(seconds, ammo=None, exit=None, events=()):
    """A timeline whose frames are seconds."""
    marks = () if exit is None else (Mark("earliest_exit", exit),)
    return Timeline(
        seconds, 1.0, marks=marks, events=(*events, *([] if ammo is None else [Event("ammo", ammo)]))
    )


def clips(tables=None, **by_role):
    """Each clip is named for its role, in capitals."""
    timelines = {role.upper(): timeline for role, timeline in by_role.items()}
    return GunClips(timelines, {role: role.upper() for role in by_role if role in ROLES}, tables or {})


class Played:
    def __init__(self, own, lines, duration=10, fps=100, **groups):
        groups = {"fire": {"rpm": 600}} | groups
        weapon = playing(only(**groups), take(*lines, duration=duration), clips=own)
        self.frames, self.fired = play_take(weapon, duration, fps)
        self.shots, self._fps = [round(shot.time, 6) for shot in self.fired], fps
        self.records = [record for frame in self.frames for record in frame.records]

    def at(self, time):
        return self.frames[round(time * self._fps)]

    def rounds(self, *times):
        return [(self.at(time).ammo, self.at(time).reserve) for time in times]

    @property
    def started(self):
        return [(round(r.time, 6), r.command) for r in self.records if hasattr(r, "layer")]

    @property
    def dropped(self):
        return [record.reason for record in self.records if hasattr(record, "reason")]


def random_clips(rng):
    """Any set of roles and tables. Clips may be empty, and their events and marks may lie anywhere."""

    def timeline():
        length = rng.choice([0, 1, *[rng.randint(5, 60)] * 6])

        def time():
            return rng.choice([0, length, rng.randint(-5, length + 10), rng.randint(0, length)]) * TICK

        events = [Event("ammo", time()) for _ in range(rng.randint(0, 2))]
        events += [Event("feel_weight", *sorted([time(), time()]), FADE)] * rng.randint(0, 1)
        events += [Event("cost", time(), None, {"resource": "ammo", "amount": 2})] * rng.randint(0, 1)
        events += [Event("animation_speed", time(), None, {"speed": 0, "ramp": 0})] * rng.randint(0, 1)
        return clip(length * TICK, None, rng.choice([None, time()]), events)

    def table():
        shares = [0, *sorted(rng.sample(range(1, 10), 2)), 10]
        return Path(
            tuple((x / 10, *(rng.uniform(-size, size) for size in (0.01,) * 3 + (3,) * 3)) for x in shares)
        )

    share = rng.choice([0.2, 0.5, 0.9])
    tables = {name: table() for name in (*TABLES, "peek_optical") if rng.random() < 1 - share}
    return clips(tables, **{role: timeline() for role in ROLES if rng.random() < share})
