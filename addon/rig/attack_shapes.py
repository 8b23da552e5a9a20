"""A character's attack shapes: named capsules on bones, which `hitbox` and `parry` events open."""

from bpy.types import Object

from ...core.ballistics.hitboxes import Hitbox
from ...core.control.markers import Item
from ...core.control.timeline import Event
from .. import properties
from ..properties.access import shape_list_of


def attack_shapes(armature: Object) -> list[Hitbox]:
    """The stored attack shapes, each in its bone's space. A shape's bone may be missing."""
    properties.register()
    boxes = shape_list_of(armature).boxes
    return [Hitbox(box.name, box.bone, box.start[:], box.end[:], box.radius) for box in boxes]


def box_of(item: Item) -> str:
    """The name of the shape that an event opens, or nothing."""
    opens = isinstance(item, Event) and item.type in ("hitbox", "parry")
    return str(item.params.get("box", "")) if isinstance(item, Event) and opens else ""
