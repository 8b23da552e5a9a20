"""Parts that come and go: those whose visibility is keyed or driven."""

from collections.abc import Callable

import bpy
from bpy.types import ID, LayerCollection, Object

from . import actions, drivers, relations

FLAGS = ("hide_viewport", "hide_render")


def blinks(obj: Object, is_keyed: Callable[[ID, str], bool]) -> bool:
    """Whether a clip can hide or show the object, whichever it is at this frame."""
    driven = (curve for curve in drivers.drivers_of(obj) if curve.data_path in FLAGS)
    return any(is_keyed(obj, flag) for flag in FLAGS) or any(drivers.is_live(c, is_keyed) for c in driven)


def is_hidden_by_its_action(obj: Object) -> bool:
    """A first guess at `blinks` for a hidden object, for use before the clips are known."""
    if not (obj.hide_viewport or obj.hide_render):
        return False
    curves = (curve for action, slot, _ in actions.uses(obj) for curve in actions.curves(action, slot))
    return any(curve.data_path in FLAGS for curve in curves) and not is_put_away(obj)


def is_put_away(obj: Object) -> bool:
    """Whether an object is hidden in a way that no key can undo: by its eye, or with its collection."""
    layer = bpy.context.view_layer
    return not _shows(layer.layer_collection, obj) or obj.hide_get() or not relations.collection_renders(obj)


def _shows(layer: LayerCollection, obj: Object) -> bool:
    if layer.hide_viewport or layer.collection.hide_viewport:
        return False
    is_here = not layer.exclude and layer.collection in obj.users_collection
    return is_here or any(_shows(child, obj) for child in layer.children)
