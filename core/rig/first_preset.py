"""Choosing the preset that a new gun starts from, by its length and its names."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..weapon.roles import guess_roles
from .names import is_scope, words


class _Kind(NamedTuple):
    preset: str
    shortest: float  # metres
    longest: float
    words: str


# The first that fits counts, so a machine pistol is no pistol and a pump is no bolt.
_KINDS = (
    _Kind("revolver", 0.1, 0.5, "revolver magnum 左轮"),
    _Kind("machine_pistol", 0.2, 0.9, "smg submachine machinepistol pdw uzi 冲锋枪"),
    _Kind("service_pistol", 0.1, 0.5, "pistol handgun 手枪"),
    _Kind("pump_shotgun", 0.4, 1.5, "shotgun pump 霰弹"),
    _Kind("machine_gun", 0.8, 1.8, "lmg mg hmg machinegun minigun 机枪"),
    _Kind("marksman_rifle", 0.8, 1.5, "marksman dmr"),
    _Kind("bolt_rifle", 0.8, 1.8, "sniper 狙击"),
    _Kind("assault_rifle", 0.55, 1.2, "assault carbine ak akm 突击"),
)
_BY_LENGTH = {0.4: "service_pistol", 0.7: "machine_pistol", 1.05: "assault_rifle"}  # each up to that length
_PART_WORDS = {"grip", "shell", "ammo", "bullet"}  # a rifle has a pistol grip


class Choice(NamedTuple):
    preset: str
    reason: str


def first_preset(length: float, names: Iterable[str] = (), clips: Iterable[str] = ()) -> Choice:
    """The preset for a gun of that many metres. `names` are its objects' and its file's.

    A name or a clip counts only where the length agrees. A length that no gun has, as a download's often is,
    agrees with everything.
    """
    fitting = [kind for kind in _KINDS if kind.shortest <= length <= kind.longest]
    kinds = fitting or _KINDS
    whole = [name for name in names if not (is_scope(name) or words(name) & _PART_WORDS)]
    for kind in kinds:
        if name := next((name for name in whole if _says(name, kind)), None):
            return Choice(kind.preset, f"the name '{name}'")
    if clip := guess_roles(clips).get("bolt"):
        preset = "pump_shotgun" if "pump" in words(clip) else "bolt_rifle"
        if any(kind.preset == preset for kind in kinds):
            return Choice(preset, f"the clip '{clip}'")
    if not fitting:
        return Choice("assault_rifle", "want of a real length")
    return Choice(
        next((p for most, p in _BY_LENGTH.items() if length < most), "marksman_rifle"), "its length"
    )


def _says(name: str, kind: _Kind) -> bool:
    """Whether the name has one of the kind's words. A long or a Chinese one may be run into others."""
    joined = re.sub(r"[\W_]", "", name.lower())
    return any(
        word in (words(name) if word.isascii() and len(word) < 6 else joined) for word in kind.words.split()
    )
