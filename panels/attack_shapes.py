"""The Attack Shapes panel, and the active shape's handles in the viewport."""

from typing import Any

from bpy.types import Context, GizmoGroup, UILayout, UIList
from mathutils import Matrix

from ..addon.blender import relations
from ..addon.properties.access import shape_list_of
from ..addon.properties.declared import typed_name
from ..addon.ui import swings
from ..addon.ui.focus import character
from ..addon.ui.hitbox_fields import SHAPE, active_shape, shape_handles
from ..addon.ui.relevance import shows_attack_shapes
from ..addon.ui.translation import iface
from .base import Sidebar, draw_edit_limits, draw_refusal, paragraph, warn
from .hitbox_overlay import is_shown
from .hitboxes import draw_ends

_HANDLES = {"start": (1.0, 1.0, 1.0), "end": (1.0, 1.0, 1.0), "radius": (0.3, 0.9, 1.0)}


class GUNFEEL_UL_attack_shapes(UIList):
    def draw_item(  # type: ignore[override]
        self, context: Any, layout: Any, data: Any, item: Any, icon: int, active: Any, name: str, index: int
    ) -> None:
        is_lost = item.bone not in relations.bones_of(data.id_data)
        layout.alert = is_lost
        layout.label(text=item.name, icon="ERROR" if is_lost else "MESH_CAPSULE", translate=False)


class GUNFEEL_PT_attack_shapes(Sidebar):
    bl_label = "Attack Shapes"
    page = "hitboxes"
    bl_order = 62
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return shows_attack_shapes()

    def draw(self, context: Context | None) -> None:
        armature = character()
        if armature is None:
            paragraph(self.layout, "Select a character, or the weapon that it holds.", "INFO")
            return
        draw_edit_limits(self.layout, armature)
        stored, layout = shape_list_of(armature), self.layout.column()
        layout.enabled = relations.is_editable(armature)
        row = layout.row(align=True)
        row.label(text=armature.name, icon="ARMATURE_DATA", translate=False)
        row.prop(stored, "handles", text="", icon="GIZMO")
        row.prop(stored, "show", text="", icon="HIDE_OFF" if stored.show else "HIDE_ON", emboss=False)
        layout.operator("gunfeel.fit_attack_shape", text="Fit to Selected", icon="MESH_CAPSULE")
        row = layout.row()
        row.template_list("GUNFEEL_UL_attack_shapes", "", stored, "boxes", stored, "active", rows=3)
        buttons = row.column(align=True)
        buttons.operator("gunfeel.add_attack_shape", text="", icon="ADD")
        buttons.operator("gunfeel.remove_attack_shape", text="", icon="REMOVE")
        if (box := active_shape(armature)) is None:
            paragraph(layout, "An attack shape is what hits. Select the weapon, and press Fit to Selected.")
            return
        draw_offer(layout)
        if box.bone not in relations.bones_of(armature):
            text = "There is no bone '{bone}'. Choose the one that this shape follows."
            warn(layout, iface(text, bone=box.bone))
        fields = context.scene.gunfeel_attack_shape
        layout.prop(fields, "title", text="")
        layout.prop_search(box, "bone", armature.data, "bones", text="")
        layout.prop(fields, typed_name("radius"))
        draw_ends(layout, fields)
        draw_refusal(layout, SHAPE)


def draw_offer(layout: UILayout) -> None:
    """Draws the button that gives a clip without a hitbox its active frames, if there are any."""
    if offered := swings.offer():
        text = iface("Add Hitbox at {frame}–{end:g}", frame=offered.frame, end=round(offered.end, 2))
        layout.operator("gunfeel.add_active_frames", text=text, icon="ARROW_LEFTRIGHT", translate=False)


class GUNFEEL_GGT_attack_shape(GizmoGroup):
    bl_label = "Attack Shape"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_options = {"3D", "PERSISTENT"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        armature = character()
        if not (armature and relations.is_editable(armature) and shape_list_of(armature).handles):
            return False
        return is_shown(armature, shape_list_of(armature)) and bool(shape_handles(context))

    def setup(self, context: Context | None) -> None:
        for part, colour in _HANDLES.items():
            handle: Any = self.gizmos.new("GIZMO_GT_move_3d")
            handle.target_set_operator("gunfeel.drag_attack_shape").part = part
            handle.draw_options, handle.scale_basis = {"FILL", "ALIGN_VIEW"}, 0.09
            handle.color, handle.alpha = colour, 0.8
            handle.color_highlight, handle.alpha_highlight = (1.0, 0.9, 0.3), 1.0

    def draw_prepare(self, context: Context | None) -> None:
        if found := shape_handles(context):
            for handle, part in zip(self.gizmos, _HANDLES, strict=True):
                handle.matrix_basis = Matrix.Translation(found[1][part])
