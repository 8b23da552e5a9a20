"""Guessing each clip's role from its name."""

import re
from collections.abc import Collection, Iterable, Mapping

from ..rig.names import words
from .clips import Role

_SIDES = "three poses of HP_Root: {}, at rest in the middle, then {}"
ROLE_HELP = {
    "auto": "Guess the role from the clip's name",
    "none": "The gun never plays this clip by itself",
    "idle": "Loops under everything else",
    "sprint": "Loops while sprinting",
    "equip": "Draws the gun",
    "holster": "Puts the gun away, and holds its last pose",
    "inspect": "Shows the gun off. Firing, aiming, reloading or sprinting cuts it short",
    "fire": "Is added at each shot, under the kick",
    "fire_last": "Is added at the last shot instead, and holds its last pose until rounds go in",
    "dry_fire": "Is added when the trigger is pulled on an empty gun",
    "bolt": "Works the bolt or the pump after a shot, stretched to the bolt time",
    "reload": "Reloads",
    "reload_empty": "Reloads a gun that has run empty",
    "reload_start": "Starts loading a round at a time",
    "reload_insert": "Loads one round, and repeats",
    "reload_end": "Ends loading a round at a time",
    "sway_yaw": "The sway to the sides, as " + _SIDES.format("left", "right"),
    "sway_pitch": "The sway up and down, as " + _SIDES.format("down", "up"),
    "peek": "The gun's lean, as " + _SIDES.format("left", "right"),
    "breath": "One breath, as a loop of HP_Root",
    "bob": "Two steps of walking, as a loop of HP_Root",
    "landing": "The gun's dip on landing, as motion of HP_Root",
    "sprint_pose": "The sprint's pose over two steps, as a loop of HP_Root",
    "kick": "One shot's kick and its recovery, as motion of HP_Root",
    "kick_first": "The kick of a burst's first shot, as motion of HP_Root",
    "kick_repeat": "The kick of each later shot, as a loop of HP_Root",
    "kick_last": "The recovery after the last shot, as motion of HP_Root",
    "kick_offset": "How far a burst pushes the gun, from rest to its cap, as motion of HP_Root",
    "jitter": "The gun's wandering while it fires, as a long loop of HP_Root",
    "jitter_x": "The jitter to the sides, as " + _SIDES.format("left", "right"),
    "jitter_y": "The jitter up and down, as " + _SIDES.format("down", "up"),
}

# A name needs one word of each group. The first line that fits counts, and "" is no role.
_GUESSES: tuple[tuple[Role | str, str], ...] = (
    ("reload_start", "reload, start begin open enter intro"),
    ("reload_end", "reload, end finish close stop exit outro"),
    ("reload_insert", "reload, insert loop single shell round"),
    ("reload_insert", "insert load, shell round"),
    ("reload", "reload, not non"),
    ("reload_empty", "reload, empty dry full long"),
    ("reload", "reload"),
    ("", "sprint run, start begin enter in out end stop exit to fire shoot"),
    ("sprint", "sprint run sprinting running"),
    ("inspect", "inspect inspection examine"),
    ("holster", "holster unequip unwield putaway hide stow deselect"),
    ("holster", "put un, away equip"),
    ("equip", "equip draw unholster deploy wield pullout takeout"),
    ("equip", "pull take, out"),
    ("idle", "idle"),
    ("", "fire, mode select selector switch"),
    ("bolt", "bolt pump rechamber"),
    ("dry_fire", "dryfire"),
    ("dry_fire", "fire shoot shot, dry empty"),
    ("fire_last", "lastshot"),
    ("fire_last", "fire shoot shot, last final"),
    ("fire", "fire shoot shot"),
)
_CHINESE = {
    "换弹": "reload",
    "装填": "reload",
    "空仓": "empty",
    "待机": "idle",
    "冲刺": "sprint",
    "检视": "inspect",
}
_CHINESE |= {
    "开火": "fire",
    "射击": "fire",
    "拉栓": "bolt",
    "掏枪": "draw",
    "拔枪": "draw",
    "收枪": "holster",
}


def guess_roles(names: Iterable[str], doubtful: Collection[str] = ()) -> dict[str, str]:
    """The clip for each role that one fits. The shortest name wins, and the doubtful come last."""
    found = {name: _words(name) for name in names if not re.match(r"feel_|under_take_", name)}
    shared = set.intersection(*found.values()) if len(found) > 1 else set()
    roles: dict[str, str] = {}
    for name in sorted(found, key=lambda name: (name in doubtful, len(name), name)):
        # In Pump_Idle and Pump_Fire the first word is the gun's, but in Pump_Cycle it tells.
        guns = shared & {"bolt", "pump", "shot"} if found[name] - shared - {"cycle", "action"} else set()
        if role := _guess(found[name] - guns):
            roles.setdefault(role, name)
    if {"reload_start", "reload", "reload_end"} <= roles.keys() and "reload_insert" not in roles:
        roles["reload_insert"] = roles.pop("reload")
    return roles


def assign_roles(chosen: Mapping[str, str | None], doubtful: Collection[str] = ()) -> dict[str, str]:
    """The clip for each role, from each clip's own choice: a role, "" for none, or None to guess."""
    last_wins = sorted(chosen, key=lambda name: (name in doubtful, name), reverse=True)
    set_by_hand = {role: name for name in last_wins if (role := chosen[name])}
    return guess_roles((name for name, role in chosen.items() if role is None), doubtful) | set_by_hand


def _words(name: str) -> set[str]:
    return words(name) | {word for sign, word in _CHINESE.items() if sign in name}


def _guess(found: set[str]) -> str:
    fits = (
        role for role, groups in _GUESSES if all(found & set(group.split()) for group in groups.split(","))
    )
    return next(fits, "")
