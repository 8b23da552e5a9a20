"""Reading and writing animatable values by their data path."""

import functools
import re
from typing import Any

import bpy

Values = tuple[Any, ...]

REST: dict[str, Values] = {
    "location": (0.0, 0.0, 0.0),
    "rotation_quaternion": (1.0, 0.0, 0.0, 0.0),
    "rotation_euler": (0.0, 0.0, 0.0),
    "rotation_axis_angle": (0.0, 0.0, 1.0, 0.0),
    "scale": (1.0, 1.0, 1.0),
}

_QUOTED = r'\["((?:[^"\\]|\\.)*)"\]'
_LAST_STEP = re.compile(rf"(.*?)(?:\.?(\w+)|{_QUOTED})", re.DOTALL)
_BONE = re.compile(rf"pose\.bones{_QUOTED}\.?(.*)", re.DOTALL)


def bone_path(bone: str, name: str = "") -> str:
    return f'pose.bones["{bpy.utils.escape_identifier(bone)}"]{"." if name else ""}{name}'


@functools.lru_cache(maxsize=65536)
def split_bone_path(path: str) -> tuple[str | None, str]:
    """The bone that a path leads through, if any, and the rest of the path."""
    match = _BONE.fullmatch(path)
    return (bpy.utils.unescape_identifier(match[1]), match[2]) if match else (None, path)


def with_bone(path: str, old: str, new: str) -> str:
    return path.replace(bone_path(old), bone_path(new), 1) if split_bone_path(path)[0] == old else path


def rotation_property(posed: Any) -> str:
    """The property that a pose bone's or object's rotation mode reads."""
    special = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}
    return special.get(posed.rotation_mode, "rotation_euler")


def read(owner: Any, path: str) -> Values | None:
    """The values at a data path, or None where it leads to no plain value."""
    try:
        value = owner.path_resolve(path)
        values = (value,) if isinstance(value, int | float | str) else tuple(value)
    except (ValueError, TypeError):
        return None
    return values if all(isinstance(item, int | float | str) for item in values) else None


def write(owner: Any, path: str, values: Values) -> None:
    present, match = read(owner, path), _LAST_STEP.fullmatch(path)
    if present is None or match is None or present == values or len(present) != len(values):
        return
    holder = owner.path_resolve(match[1]) if match[1] else owner
    typed = [type(old)(new) for old, new in zip(present, values, strict=True)]
    value = typed if len(typed) > 1 else typed[0]
    if match[2]:
        setattr(holder, match[2], value)
    else:
        holder[bpy.utils.unescape_identifier(match[3])] = value
        owner.update_tag()
