"""The part of the Feel panel where attachments multiply parameters."""

from typing import Literal

import bpy
from bpy.types import Context, Object, UILayout

from ..addon import tuning
from ..addon.blender import relations
from ..addon.properties.access import settings_of
from ..addon.ui.feel_fields import field_name
from ..addon.ui.overview import overview
from ..addon.ui.translation import iface
from ..core.errors import GunfeelError
from ..core.tuning.parameters import PARAMETERS
from .base import paragraph
from .feel import FeelSection
from .feel_rows import group_title


class GUNFEEL_PT_feel_attachments(FeelSection):
    bl_label = "Attachments"
    bl_order = 100

    def draw(self, context: Context | None) -> None:
        found = overview()
        members = ((context.scene.objects.get(name), role) for name, role in found.roles)

        def is_listed(obj: Object, role: str) -> bool:
            is_chosen = obj == context.active_object != found.main
            return role == "ATTACHMENT" or is_chosen or bool(settings_of(obj).multipliers)

        listed = [obj for obj, role in members if obj and is_listed(obj, role)]
        if listed:
            paragraph(
                self.layout, "An attachment multiplies parameters. It counts while its camera icon is on."
            )
        else:
            paragraph(
                self.layout, "An attachment multiplies parameters. Select a part of the gun to add one."
            )
        for obj in listed:
            _draw_attachment(self.layout.box().column(align=True), obj)


def _draw_attachment(layout: UILayout, obj: Object) -> None:
    fields = bpy.context.scene.gunfeel_factors
    is_open = fields.attachment == obj.name
    try:
        factors, is_readable = tuning.multipliers_of(obj), True
    except GunfeelError:
        factors, is_readable = {}, False
    header = layout.row(align=True)
    arrow: Literal["DOWNARROW_HLT", "RIGHTARROW"] = "DOWNARROW_HLT" if is_open else "RIGHTARROW"
    header.operator("gunfeel.show_multipliers", text="", icon=arrow, emboss=False).attachment = obj.name
    header.label(text=f"{obj.name} ({len(factors)})" if factors else obj.name, translate=False)
    header.prop(obj, "hide_render", text="", emboss=False)
    if not is_open:
        return
    body = layout.column(align=True)
    body.enabled, body.active = relations.is_editable(obj), not obj.hide_render
    heading = ""
    for path in sorted(factors):
        is_known = hasattr(fields, field_name(path))
        if is_known and heading != (heading := group_title(path)):
            body.label(text=heading, translate=False)
        row = body.row(align=True)
        if is_known:
            row.prop(fields, field_name(path), text=f"{iface(PARAMETERS[path].title)} ×", translate=False)
        else:
            row.label(text=path, icon="ERROR", translate=False)
        button = row.operator("gunfeel.remove_multiplier", text="", icon="X")
        button.attachment, button.path = obj.name, path
    body.separator()
    if is_readable:
        body.operator("gunfeel.add_multiplier", icon="ADD").attachment = obj.name
    else:
        body.operator("gunfeel.remove_multiplier", text="Clear Multipliers", icon="X").attachment = obj.name
