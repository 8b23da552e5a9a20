"""The Hurtboxes panel."""

from typing import Any

from bpy.types import Context, UILayout, UIList

from ..addon.blender import relations
from ..addon.properties.access import hitbox_list_of
from ..addon.properties.declared import typed_name
from ..addon.ui.focus import character
from ..addon.ui.hitbox_fields import HITBOX, active_box
from ..addon.ui.relevance import shows_hurtboxes
from ..addon.ui.translation import iface
from .base import Sidebar, draw_edit_limits, draw_refusal, paragraph, warn


class GUNFEEL_UL_hitboxes(UIList):
    def draw_item(  # type: ignore[override]
        self, context: Any, layout: Any, data: Any, item: Any, icon: int, active: Any, name: str, index: int
    ) -> None:
        is_lost = item.bone not in relations.bones_of(data.id_data)
        row = layout.split(factor=0.72)
        row.alert = is_lost
        row.prop(item, "name", text="", emboss=False, icon="ERROR" if is_lost else "MESH_CAPSULE")
        row.label(text=f"{item.multiplier:.3g}×", translate=False)


class GUNFEEL_PT_hitboxes(Sidebar):
    bl_label = "Hurtboxes"
    page = "hitboxes"
    bl_order = 64
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return shows_hurtboxes()

    def draw(self, context: Context | None) -> None:
        armature = character()
        if armature is None:
            paragraph(self.layout, "Select a character's armature or mesh.", "INFO")
            return
        draw_edit_limits(self.layout, armature)
        stored, layout = hitbox_list_of(armature), self.layout.column()
        layout.enabled = relations.is_editable(armature)
        row = layout.row()
        row.label(text=armature.name, icon="ARMATURE_DATA", translate=False)
        row.prop(stored, "show", text="", icon="HIDE_OFF" if stored.show else "HIDE_ON", emboss=False)
        layout.operator("gunfeel.fit_hitboxes", text="Fit to Mesh", icon="MESH_CAPSULE")
        row = layout.row()
        row.template_list("GUNFEEL_UL_hitboxes", "", stored, "boxes", stored, "active", rows=5)
        buttons = row.column(align=True)
        buttons.operator("gunfeel.add_hitbox", text="", icon="ADD")
        buttons.operator("gunfeel.remove_hitbox", text="", icon="REMOVE")
        buttons.separator()
        buttons.operator("gunfeel.clear_hitboxes", text="", icon="TRASH")
        if (box := active_box(armature)) is None:
            paragraph(layout, "Hurtboxes are where the character can be hit. Press Fit to Mesh.")
            return
        if box.bone not in relations.bones_of(armature):
            warn(
                layout,
                iface("There is no bone '{bone}'. Choose the one that this hurtbox follows.", bone=box.bone),
            )
        fields = context.scene.gunfeel_hitbox
        layout.prop_search(box, "bone", armature.data, "bones", text="")
        column = layout.column(align=True)
        column.prop(box, "multiplier")
        column.prop(fields, typed_name("radius"))
        draw_ends(layout, fields)
        draw_refusal(layout, HITBOX)


def draw_ends(layout: UILayout, fields: Any) -> None:
    ends = layout.row()
    for name in ("start", "end"):
        ends.column(align=True).prop(fields, typed_name(name))
    paragraph(layout, "Start and End are measured from the bone's head, along its own axes.")
