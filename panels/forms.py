"""Drawing a live form, and a list of problems."""

from collections.abc import Collection, Sequence

from bpy.types import UILayout

from ..addon.ui.live_forms import Form
from ..addon.ui.translation import CONTEXT, iface
from ..core.control.problems import Problem
from .base import draw_refusal, paragraph

_MOST_PROBLEMS = 8
# These get the panel's whole width, since a field cuts off the end, where clips' names differ.
_CLIP_FIELDS = ("clip", "after", "idle")


def draw_form(
    layout: UILayout,
    form: Form,
    group: str | None = None,
    hidden: Collection[str] = (),
    translate: bool = True,
) -> None:
    """Draws every field, or those of one group: `hit_stop`, say, or "" for those that are in none."""
    column, fields = layout.column(), form.fields
    column.use_property_split, column.use_property_decorate = True, False
    for declared in form.params:
        if group in (None, declared.name.rpartition(".")[0]) and declared.name not in hidden:
            name = form.field_name(declared.name)
            text = fields.bl_rna.properties[name].name
            place = column
            if declared.name in _CLIP_FIELDS:
                place = column.column(align=True)
                place.use_property_split = False
                place.label(text=text, text_ctxt=CONTEXT, translate=translate)
                text = ""
            place.prop(fields, name, text=text, text_ctxt=CONTEXT, translate=translate)
    draw_refusal(layout, form.key)


def draw_problems(layout: UILayout, problems: Sequence[Problem], with_clip: bool = False) -> None:
    for problem in problems[:_MOST_PROBLEMS]:
        place = f"{problem.clip}: " if with_clip and problem.clip else ""
        icon = "CANCEL" if problem.severity == "error" else "ERROR"
        paragraph(layout.box(), f"{place}{problem.message} {problem.fix}", icon)
    if len(problems) > _MOST_PROBLEMS:
        layout.label(text=iface("…and {count} more", count=len(problems) - _MOST_PROBLEMS), translate=False)
