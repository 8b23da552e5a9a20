"""Drawing a live form, and a list of problems."""

import textwrap
from collections.abc import Collection, Sequence
from typing import Any

import bpy
from bpy.types import UILayout

from ..addon.live_forms import Form
from ..core.control.problems import Problem
from .base import paragraph

_MOST_PROBLEMS = 8
_POPOVER_CHARACTERS = 38


def note(layout: UILayout, text: str, icon: Any = "NONE") -> None:
    """A paragraph that also wraps in a popover, where the context's region is the whole header."""
    if bpy.context.region.type == "UI":
        paragraph(layout, text, icon)
        return
    column = layout.column(align=True)
    for number, line in enumerate(textwrap.wrap(text, _POPOVER_CHARACTERS)):
        paragraph(column, line, "BLANK1" if number and icon != "NONE" else icon)


def draw_form(layout: UILayout, form: Form, group: str | None = None, hidden: Collection[str] = ()) -> None:
    """Every field, or those of one group: `hit_stop`, say, or "" for those that are in none."""
    column, fields = layout.column(), form.fields
    column.use_property_split, column.use_property_decorate = True, False
    for declared in form.params:
        if group in (None, declared.name.rpartition(".")[0]) and declared.name not in hidden:
            column.prop(fields, form.field_name(declared.name))
    if form.error:
        alert = layout.column()
        alert.alert = True
        note(alert, form.error, "ERROR")


def draw_problems(layout: UILayout, problems: Sequence[Problem], with_clip: bool = False) -> None:
    for problem in problems[:_MOST_PROBLEMS]:
        place = f"{problem.clip}: " if with_clip and problem.clip else ""
        icon = "CANCEL" if problem.severity == "error" else "ERROR"
        note(layout.box(), f"{place}{problem.message} {problem.fix}", icon)
    if len(problems) > _MOST_PROBLEMS:
        layout.label(text=f"…and {len(problems) - _MOST_PROBLEMS} more")
