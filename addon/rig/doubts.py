"""What Conform could not tell about a gun, kept on its armature until someone confirms or sets it."""

from collections.abc import Collection

from bpy.types import Object

from ..properties.access import settings_of

_ORDER = ("barrel", "up", "muzzle", "grip")


def doubts_of(armature: Object) -> tuple[str, ...]:
    return tuple(settings_of(armature).doubts.split())


def set_doubts(armature: Object, doubts: Collection[str]) -> None:
    text = " ".join(name for name in _ORDER if name in doubts)
    if settings_of(armature).doubts != text:
        settings_of(armature).doubts = text
