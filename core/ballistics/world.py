"""The scenery, as one function that casts a segment."""

from collections.abc import Callable
from typing import NamedTuple

from ..maths.vectors import Vec3


class Surface(NamedTuple):
    point: Vec3
    normal: Vec3
    name: str = ""


# The first surface between two points. It leaves out the shooter and whatever has hurtboxes.
World = Callable[[Vec3, Vec3], Surface | None]


def empty_world(start: Vec3, end: Vec3) -> None:
    return None
