"""The Framing panel: what the camera cuts, and where an arm's end shows."""

from bpy.types import Context

from ..addon.ui import results
from ..addon.ui.translation import iface
from ..core.framing.sighting import NEAR_PLANE
from .base import Sidebar, paragraph

_MOST_FINDINGS = 40


class GUNFEEL_PT_framing(Sidebar):
    bl_label = "Framing"
    bl_parent_id = "GUNFEEL_PT_player_view"
    bl_order = 1

    def draw(self, context: Context | None) -> None:
        layout, findings = self.layout, results.last.framing
        layout.operator("gunfeel.check_framing", icon="VIEWZOOM")
        if findings is None:
            return
        layout.label(
            text=results.tally(findings, iface), icon="NONE" if findings else "CHECKMARK", translate=False
        )
        for number, finding in enumerate(findings[:_MOST_FINDINGS]):
            box = layout.box()
            title = iface("Cut by the camera") if finding.rule == NEAR_PLANE else iface("An arm's end shows")
            box.label(text=title, icon="CANCEL" if finding.severity == "error" else "ERROR", translate=False)
            paragraph(box, f"{finding.message} {finding.fix}")
            box.operator("gunfeel.go_to_finding", icon="HIDE_OFF").finding = number
        if len(findings) > _MOST_FINDINGS:
            layout.label(
                text=iface("…and {count} more", count=len(findings) - _MOST_FINDINGS), translate=False
            )
