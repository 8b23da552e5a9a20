"""The part of the Feel panel that copies a measured spray: from a table, or by hand from a screenshot."""

from bpy.types import Context

from ..addon.blender import relations
from ..addon.properties.spray import wall_of
from ..addon.ui.overview import scene_armature
from .base import paragraph, said, warn
from .feel import FeelSection


class GUNFEEL_PT_feel_spray(FeelSection):
    bl_label = "Measured Spray"
    bl_order = 90

    def draw(self, context: Context | None) -> None:
        layout, wall = self.layout, wall_of(context.scene)
        paragraph(layout, "From a CSV file with each shot's yaw and pitch:")
        row = layout.row(align=True)
        cell = row.row(align=True)
        cell.enabled = relations.is_editable(scene_armature())
        cell.operator("gunfeel.fit_spray", icon="IMPORT")
        row.operator("gunfeel.compare_spray", icon="GRAPH")
        said(layout, "spray")
        layout.separator()
        paragraph(layout, "Or by hand, over a screenshot of a wall:")
        layout.template_ID(wall, "image", open="image.open")
        if wall.picture():
            column = layout.column(align=True)
            column.prop(wall, "fov")
            column.row(align=True).prop(wall, "fov_axis", expand=True)
            layout.column(align=True).prop(wall, "first_shot")
        elif wall.image:
            warn(layout, "The picture's file cannot be read. Open it again.")
        layout.operator("gunfeel.edit_pattern")
