"""The choice of editable keys, which stands beside each bake button."""

from bpy.types import UILayout

from ..properties.access import settings_of
from .overview import overview


def draw_key_choice(layout: UILayout) -> None:
    if main := overview().main:
        column = layout.column(align=True)
        column.prop(settings_of(main), "editable_keys")
        if settings_of(main).editable_keys:
            column.prop(settings_of(main), "key_tolerance")
