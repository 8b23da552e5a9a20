"""Drawing a field so that its label is whole, a live form, and a list of problems."""

import math
from collections.abc import Collection, Sequence
from typing import Any

import bpy
from bpy.app.translations import pgettext_iface
from bpy.types import UILayout

from ..addon.properties.declared import drawn_name
from ..addon.ui import drawing
from ..addon.ui.live_forms import Form
from ..addon.ui.translation import iface
from ..core.control.problems import Problem
from .base import draw_refusal, paragraph

_MOST_PROBLEMS = 8
# These get the panel's whole width, since a field cuts off the end, where clips' names differ.
_CLIP_FIELDS = ("clip", "after", "idle")
# Pixels, at a resolution scale of 1.
_MARGIN, _BOX, _GAP = 60, 10, 6
_MENU_ARROW, _NUMBER, _TEXT = 26, 62, 90
_LABEL_SHARE = 0.45


def labelled(layout: UILayout, text: str, needs: float, beside: float = 0) -> UILayout:
    """Draws a translated label, and returns a row for a field that `needs` so many pixels.

    The row is beside the label if both fit, or else under it. Something else takes `beside` of the width.
    """
    room, width = _room(beside), _width(text) + _GAP
    if width + needs <= room:
        place = layout.split(factor=max(width, min(_LABEL_SHARE * room, room - needs)) / room, align=True)
    else:
        place = layout.column(align=True)
    place.label(text=text, translate=False)
    return place.row(align=True)


def _room(beside: float) -> float:
    return max(1.0, bpy.context.region.width / drawing.ui_scale() - _MARGIN - beside)


def _width(text: str) -> float:
    return drawing.text_width(text, bpy.context.preferences.ui_styles[0].widget.points) / drawing.ui_scale()


def draw_field(
    layout: UILayout,
    fields: Any,
    name: str,
    translate: bool = True,
    beside: float = 0,
    button: float = 0,
    placeholder: str = "",
) -> UILayout:
    """Draws a property with its whole label, and returns its row, which has room for a `button`."""
    declared = fields.bl_rna.properties[name]

    def said(text: str) -> str:
        return pgettext_iface(text, declared.translation_context) if translate else text

    text = said(declared.name)
    if declared.type == "ENUM":
        needs = _MENU_ARROW + max((_width(said(item.name)) for item in declared.enum_items), default=0)
    elif declared.type == "STRING":
        needs = _TEXT
    elif declared.type == "BOOLEAN" or _width(text) + _NUMBER <= _room(beside):
        layout.prop(fields, name, text=text, translate=False)
        return layout
    else:
        needs = math.inf
    row = labelled(layout, text, needs + button, beside)
    row.prop(fields, name, text="", placeholder=placeholder)
    return row


def draw_form(
    layout: UILayout,
    form: Form,
    group: str | None = None,
    hidden: Collection[str] = (),
    translate: bool = True,
) -> None:
    """Draws every field, or those of one group: `hit_stop`, say, or "" for those that are in none."""
    column, fields = layout.column(), form.fields
    column.use_property_split = False
    for declared in form.params:
        if group in (None, declared.name.rpartition(".")[0]) and declared.name not in hidden:
            name = drawn_name(fields, form.field_name(declared.name))
            if declared.name in _CLIP_FIELDS:
                text = iface(declared.title) if translate else declared.title
                labelled(column, text, math.inf).prop(fields, name, text="")
            else:
                draw_field(column, fields, name, translate, beside=_BOX)
    draw_refusal(layout, form.key)


def draw_problems(layout: UILayout, problems: Sequence[Problem], with_clip: bool = False) -> None:
    for problem in problems[:_MOST_PROBLEMS]:
        place = f"{problem.clip}: " if with_clip and problem.clip else ""
        icon = "CANCEL" if problem.severity == "error" else "ERROR"
        paragraph(layout.box(), f"{place}{problem.message} {problem.fix}", icon)
    if len(problems) > _MOST_PROBLEMS:
        layout.label(text=iface("…and {count} more", count=len(problems) - _MOST_PROBLEMS), translate=False)
