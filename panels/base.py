"""What every panel shares."""

import re
from typing import Any

import bpy
from bpy.types import Context, Object, Panel, UILayout

from ..addon.blender import relations
from ..addon.properties.declared import refusals
from ..addon.ui import drawing, results
from ..addon.ui.translation import iface
from ..core.errors import GunfeelError

_MARGIN, _ICON, _POPOVER = 66, 22, 310  # pixels, at a resolution scale of 1
# A line may break after a space or a slash, within a very long word, and anywhere in Chinese.
_PIECE = re.compile(r"(?:[\u3400-\u9fff]|[^\s/\u3400-\u9fff]{1,24}|/)[，。：；、）”]*\s*")


class Drawn(Panel):
    layout: UILayout  # the stubs allow None, which a panel that is being drawn never has


class Sidebar(Drawn):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Gunfeel"
    page = ""  # of the manual, which the header's ? button opens

    def draw_header_preset(self, context: Context | None) -> None:
        if self.page:
            button = self.layout.operator("gunfeel.open_manual", text="", icon="QUESTION", emboss=False)
            button.page = self.page
            self.layout.separator(factor=0.5)


def paragraph(layout: UILayout, text: str, icon: Any = "NONE") -> None:
    """Draws text over as many lines as it needs, since Blender's labels do not wrap."""
    room = _room(0 if icon == "NONE" else _ICON)
    column = layout.column(align=True)
    column.scale_y = 0.8
    for number, line in enumerate(_wrapped(iface(text), room)):
        column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)


def text_fits(text: str, beside: float = 0) -> bool:
    """Whether a line of the panel holds this text, where something else takes `beside` pixels."""
    return drawing.text_width(text, bpy.context.preferences.ui_styles[0].widget.points) <= _room(beside)


def _room(beside: float) -> float:
    scale = drawing.ui_scale()
    region = bpy.context.region  # in a popover, the whole header
    width = region.width if region.type == "UI" else _POPOVER * scale
    return width - scale * (_MARGIN + beside)


def sentence(help_text: str) -> str:
    return iface("{text}.", text=iface(help_text))


def _wrapped(text: str, room: float) -> list[str]:
    lines, size = [""], bpy.context.preferences.ui_styles[0].widget.points
    for piece in _PIECE.findall(text):
        if lines[-1] and drawing.text_width(lines[-1] + piece.rstrip(), size) > room:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def said(layout: UILayout, panel: str) -> None:
    """Draws what the panel's last operator had to say."""
    if lines := results.last.lines.get(panel):
        box = layout.box()
        for line in lines:
            paragraph(box, line)


def warn(layout: UILayout, text: str) -> None:
    box = layout.box()
    box.alert = True
    paragraph(box, text, "ERROR")


def draw_refusal(layout: UILayout, form: str) -> None:
    """Says why the last edit was refused, if it was one of this form's."""
    if form in refusals:
        alert = layout.column()
        alert.alert = True
        paragraph(alert, refusals[form], "ERROR")


def draw_edit_limits(layout: UILayout, armature: Object) -> None:
    """Says so if edits to the armature would not be saved, or not be undone."""
    try:
        relations.check_editable(armature)
    except GunfeelError as error:
        paragraph(layout, str(error), "LINKED")
    if bpy.context.mode.startswith("EDIT"):
        paragraph(layout, "In Edit Mode, Blender's undo skips changes made here.", "INFO")
