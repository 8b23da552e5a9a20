"""The moveset that follows from a gun's roles and its profile. The animator never sees it.

Its clips are named for their roles. Where the gun has no clip for a role, an empty one keeps the time.
"""

from dataclasses import replace

from ..control.conditions import Condition, Conditions
from ..control.moveset import Command, Move, Moveset
from ..control.timeline import Event, Mark, Next, Timeline
from ..feel.params import Profile
from .clips import FIRE_ROLES, LOADING_ROLES, LOOPS, SHOT_ROLES, GunClips

REST = "rest"  # the hands are free
PLAY = "play "  # and a clip's name

_STAND_INS = {"fire_last": "fire", "reload": "reload_empty", "reload_empty": "reload"}
_PRIORITIES = {"inspect": 0, "reload": 1, "sprint": 2, "equip": 3, "holster": 4, REST: 5}
# These would bend the controller's clock or spend the rounds.
_LEFT_OUT = ("animation_speed", "game_speed", "cost")

_IS_EMPTY = Condition("ammo", comparison="<=")
_CAN_LOAD = (Condition("room", comparison=">"), Condition("reserve", comparison=">"))


def clip_names(clips: GunClips) -> dict[str, str]:
    """The animator's name for each clip of the moveset that is one of theirs."""
    stand_ins = {role: clips.roles[other] for role, other in _STAND_INS.items() if other in clips.roles}
    return stand_ins | dict(clips.roles) | {PLAY + name: name for name in clips.timelines}


def exit_time(timeline: Timeline) -> float:
    """From when the trigger is taken: the clip's `earliest_exit`, or else its end."""
    marked = (mark.frame / timeline.fps for mark in timeline.marks if mark.mark == "earliest_exit")
    return max(min([*marked, timeline.duration]), 0.0)


def ammo_times(timeline: Timeline) -> list[float]:
    length = timeline.length or 0.0
    return sorted(
        e.frame / timeline.fps for e in timeline.events if e.type == "ammo" and 0 <= e.frame <= length
    )


def weapon_moveset(profile: Profile, clips: GunClips) -> Moveset:
    lengths = dict.fromkeys(("reload", "reload_empty"), profile.ammo.reload_time)
    lengths |= {"equip": profile.equip.in_time, "holster": profile.equip.out_time}
    roles = (*_PRIORITIES, *SHOT_ROLES, "idle", "reload_empty")
    timelines = {role: Timeline(lengths.get(role, 0.0), fps=1.0) for role in roles}
    timelines |= {key: clips.timelines[name] for key, name in clip_names(clips).items()}
    timelines = {key: _prepared(key, timeline) for key, timeline in timelines.items()}
    if bolt := timelines["bolt"].duration:
        timelines["bolt"] = timelines["bolt"].retimed(profile.fire.bolt_time / bolt)

    commands = {name: Command(priority=rank, held=name == "sprint") for name, rank in _PRIORITIES.items()}
    commands |= {PLAY + name: Command() for name in clips.timelines}
    moves = [Move(name, name) for name in commands if name not in ("reload", "sprint")]
    moves.append(Move("sprint", "sprint", when=Conditions((Condition("holstered", negated=True),))))
    moves.append(Move("reload", _chain_shells(timelines) if "reload_insert" in timelines else "reload"))
    if "reload_empty" in clips.roles:
        moves.append(Move("reload", "reload_empty", when=Conditions((_IS_EMPTY,))))
    commands |= {role: Command(layers={"shot": role}) for role in FIRE_ROLES}
    commands |= {role: Command(layers={role: role}) for role in ("idle", "bolt")}
    return Moveset(
        buffer=0.0,
        idle=REST,
        resources=dict.fromkeys(("ammo", "reserve", "room"), 0.0),
        commands=commands,
        weapons={"gun": tuple(moves)},
        clips=timelines,
        flags=("holstered", "trigger"),
    )


def _prepared(key: str, timeline: Timeline) -> Timeline:
    """A clip's timeline with only what a weapon uses, and with the defaults of its role."""
    length = timeline.length or 0.0
    events = tuple(event for event in timeline.events if event.type not in _LEFT_OUT)
    if key in LOADING_ROLES and not ammo_times(timeline):
        events += (Event("ammo", length),)
    is_marked = any(mark.mark == "earliest_exit" for mark in timeline.marks)
    gives_way = key in ("holster", "sprint") or (not is_marked and (key == "inspect" or key.startswith(PLAY)))
    marks = (Mark("earliest_exit", 0.0 if gives_way else exit_time(timeline) * timeline.fps),)
    return Timeline(length, timeline.fps, loop=key in LOOPS, marks=marks, events=events)


def _chain_shells(timelines: dict[str, Timeline]) -> str:
    """Links the clips that load a round at a time, and returns the first."""
    end = (Next("reload_end"),) if "reload_end" in timelines else ()
    again = Next("reload_insert", Conditions((*_CAN_LOAD, Condition("trigger", negated=True))))
    timelines["reload_insert"] = replace(timelines["reload_insert"], next=(again, *end))
    if "reload_start" not in timelines:
        return "reload_insert"
    first = Next("reload_insert", Conditions(_CAN_LOAD))
    timelines["reload_start"] = replace(timelines["reload_start"], next=(first, *end))
    return "reload_start"
