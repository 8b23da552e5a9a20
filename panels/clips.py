"""The Clips panel."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.types import Context, UILayout

from ..addon.blender import actions
from ..addon.blender.owners import owner_at
from ..addon.properties.access import settings_of
from ..addon.rig.roles import AUTO, NONE
from ..addon.ui.clip_list import Part, Row, can_key, playing_row, rows
from ..addon.ui.overview import overview
from ..addon.ui.pose_notice import all_unkeyed_names, unkeyed_names
from ..addon.ui.translation import CONTEXT, iface
from ..core.data.node import keyword
from ..core.data.params import label
from ..core.data.shortening import shortened
from ..core.feel.tables import TABLES
from ..core.weapon.clips import LOOPS, ROLES
from .base import Sidebar, paragraph, text_fits

_BESIDE_A_NAME, _BESIDE_A_MENU = 104, 10  # pixels; a menu has about half of its line

_clicked: list[tuple[int, str]] = []  # a window's number, and the clip that is to play once it has asked


def _index_of_playing(_: Any) -> int:
    row, names = playing_row(), [action.name_full for action in bpy.data.actions]
    return names.index(row.lead) if row and row.lead in names else -1


def _play_index(_: Any, index: int) -> None:
    for row in rows():
        if 0 <= index < len(bpy.data.actions) and row.lead == bpy.data.actions[index].name_full:
            if bpy.context.window and not bpy.app.background and all_unkeyed_names():
                _clicked[:] = [(bpy.context.window_manager.windows[:].index(bpy.context.window), row.name)]
                bpy.app.timers.register(ask_then_play)
            else:
                bpy.ops.gunfeel.play_clip("EXEC_DEFAULT", True, clip=row.name)  # type: ignore[attr-defined]


def ask_then_play() -> None:
    """Follows a click on the list. A dialog that opened during the click would make Blender click again."""
    if _clicked:
        window, clip = _clicked.pop()
        with bpy.context.temp_override(window=bpy.context.window_manager.windows[window]):
            bpy.ops.gunfeel.play_clip("INVOKE_DEFAULT", True, clip=clip)  # type: ignore[attr-defined]


class ClipListState(bpy.types.PropertyGroup):
    index: bpy.props.IntProperty(
        name="Clip", description="Click to put it on all its objects", get=_index_of_playing, set=_play_index
    )
    show_baked: bpy.props.BoolProperty(
        name="Baked Clips", description="List the feel_ clips that baking made, below your own"
    )


def listed_rows(search: str = "") -> list[Row]:
    """The rows that the list shows. Baked clips fold away, but for one that is playing or searched for."""
    is_open = search or bpy.context.window_manager.gunfeel_clips.show_baked
    found = (row for row in rows() if search.lower() in row.name.lower())
    return [row for row in found if is_open or not row.is_baked or row.is_playing]


class GUNFEEL_UL_clips(bpy.types.UIList):
    """Lists the actions that lead a clip."""

    def draw_item(  # type: ignore[override]
        self, context: Any, layout: Any, data: Any, item: Any, icon: int, active: Any, name: str, index: int
    ) -> None:
        row = next(row for row in rows() if row.lead == item.name_full)
        tick = "CHECKBOX_HLT" if row.is_ticked else "CHECKBOX_DEHLT"
        button = layout.operator("gunfeel.tick_clip", text="", icon=tick, emboss=False)
        button.clip, button.ticked = row.name, not row.is_ticked
        extent = f"{row.range[0]:.0f}–{row.range[1]:.0f}"
        if row.role and keyword(row.name) != row.role:  # which then tells more than the frames do
            extent = iface(label(row.role))
        elif not text_fits(row.name + extent, _BESIDE_A_NAME):  # the name matters more
            extent = ""
        layout.label(
            text=_short(row.name, lambda text: text_fits(text + extent, _BESIDE_A_NAME)), translate=False
        )
        if extent:
            frames = layout.row()
            frames.alignment, frames.active = "RIGHT", False
            frames.label(text=extent, translate=False)
        loop = layout.row()
        loop.enabled = row.role not in LOOPS
        arrow = "FILE_REFRESH" if item.use_cyclic or row.role in LOOPS else "FORWARD"
        loop.prop(item, "use_cyclic", text="", icon=arrow, emboss=False)

    def filter_items(self, context: Any, data: Any, name: Any) -> Any:
        places = {row.lead: n for n, row in enumerate(listed_rows(self.filter_name))}
        listed = [places.get(action.name_full, -1) for action in data.actions]
        order = sorted(range(len(listed)), key=lambda index: listed[index])
        ranks = {index: rank for rank, index in enumerate(order)}
        return [self.bitflag_filter_item * (place >= 0) for place in listed], [
            ranks[i] for i in range(len(listed))
        ]


class GUNFEEL_MT_clip_part(bpy.types.Menu):
    bl_label = "Action"
    bl_description = "The action, or slot, that this object plays in the clip"

    def draw(self, context: Context | None) -> None:
        row, choices = playing_row(), [(iface("None"), "", "")]
        if row is None:
            return
        for action in bpy.data.actions:
            slots = [] if settings_of(action).made_as == action.name else actions.slots(action)
            choices += [(_label(action.name, s if slots[1:] else ""), action.name_full, s) for s in slots]
        parts = (p for p in row.parts if owner_at((p.object, p.shape_keys)) == context.gunfeel_owner)
        part = next(parts)
        for text, name, slot in choices:
            button = self.layout.operator("gunfeel.pair_clip", text=text, translate=False)
            button.clip, button.action, button.slot = row.name, name, slot
            button.object, button.shape_keys = part.object, part.shape_keys


class GUNFEEL_MT_clip_role(bpy.types.Menu):
    bl_label = "Role"
    bl_description = "When the gun plays this clip, or the layer of feel whose place it takes"

    def draw(self, context: Context | None) -> None:
        row, columns = playing_row(), self.layout.row()
        if row is None:
            return
        for title, roles in ((iface("Played"), (AUTO, NONE, *ROLES)), (iface("In Place of a Layer"), TABLES)):
            column = columns.column()
            column.label(text=title, translate=False)
            column.separator()
            for role in roles:
                icon: Any = "RADIOBUT_ON" if role == row.choice else "RADIOBUT_OFF"
                button = column.operator(
                    "gunfeel.set_clip_role", text=iface(label(role)), icon=icon, translate=False
                )
                button.clip, button.role = row.name, role


class GUNFEEL_MT_clip_edits(bpy.types.Menu):
    bl_label = "Clip"
    bl_description = "Rename, retime or delete the clip"

    def draw(self, context: Context | None) -> None:
        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("gunfeel.rename_clip", text="Rename Clip…", icon="GREASEPENCIL")
        layout.operator("gunfeel.retime_clip", text="Retime Clip…", icon="TIME")
        layout.operator("gunfeel.delete_clip", text="Delete Clip…", icon="TRASH")


class GUNFEEL_PT_clips(Sidebar):
    bl_label = "Clips"
    page = "clips"
    bl_order = 20
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return not overview().problem

    def draw_header_preset(self, context: Context | None) -> None:
        if unkeyed_names():  # seen while the panel is closed too
            self.layout.label(text="Unkeyed pose", text_ctxt=CONTEXT, icon="ERROR")
        Sidebar.draw_header_preset(self, context)

    def draw(self, context: Context | None) -> None:
        layout, state = self.layout, context.window_manager.gunfeel_clips
        if listed := listed_rows():
            layout.template_list(
                "GUNFEEL_UL_clips", "", bpy.data, "actions", state, "index", rows=min(len(listed), 6)
            )
        else:
            paragraph(layout, "You have no clip yet. Press New to start one.", "INFO")
        if baked := sum(row.is_baked for row in rows()):
            fold = layout.row()
            arrow: Any = "DOWNARROW_HLT" if state.show_baked else "RIGHTARROW"
            fold.alignment, text = "LEFT", iface("Baked Clips ({count})", count=baked)
            fold.prop(state, "show_baked", text=text, icon=arrow, emboss=False, translate=False)
        _draw_edits(layout.row(align=True))
        if row := playing_row():
            _draw_details(layout.box(), row)
        buttons = layout.column(align=True)
        buttons.operator("gunfeel.play_clip", text="Show Base Pose")
        buttons.operator("gunfeel.set_base_pose")
        if names := unkeyed_names():
            _draw_unkeyed(layout.box(), names)


def _draw_edits(layout: UILayout) -> None:
    layout.operator("gunfeel.new_clip", text="New", text_ctxt=CONTEXT, icon="ADD")
    chosen = layout.row(align=True)
    chosen.enabled = playing_row() is not None
    chosen.operator("gunfeel.duplicate_clip", text="Duplicate", text_ctxt=CONTEXT)
    chosen.menu("GUNFEEL_MT_clip_edits", text="", icon="DOWNARROW_HLT")


def _draw_unkeyed(layout: UILayout, names: str) -> None:
    text = iface("The pose of {names} is not keyed. A preview, bake or export leaves it out.", names=names)
    paragraph(layout, text, "ERROR")
    column = layout.column(align=True)
    if can_key():
        column.operator("gunfeel.settle_pose", text="Key It", text_ctxt=CONTEXT).pose = "KEY"
    column.operator("gunfeel.settle_pose", text="Keep as Base Pose", text_ctxt=CONTEXT).pose = "BASE"
    column.operator("gunfeel.settle_pose", text="Discard", text_ctxt=CONTEXT).pose = "DISCARD"


def _draw_details(layout: UILayout, row: Row) -> None:
    lead = next(action for action in bpy.data.actions if action.name_full == row.lead)
    if row.choice:
        role = iface(label(row.role or NONE if row.choice == AUTO else row.choice))
        split = layout.split(factor=0.25, align=True)
        split.label(text="Role", text_ctxt=CONTEXT)
        text = iface("{role} (guessed)", role=role) if row.choice == AUTO and row.role else role
        split.menu("GUNFEEL_MT_clip_role", text=text, translate=False)
    layout.prop(lead, "use_frame_range", text="Frame Range", text_ctxt=CONTEXT)
    if lead.use_frame_range:
        line = layout.row(align=True)
        line.prop(lead, "frame_start", text="")
        line.prop(lead, "frame_end", text="")
    column = layout.column(align=True)
    for part in row.parts:
        _draw_part(column.split(factor=0.4, align=True), part)


def _draw_part(layout: UILayout, part: Part) -> None:
    if owner := owner_at((part.object, part.shape_keys)):
        layout.label(text=part.object, icon="SHAPEKEY_DATA" if part.shape_keys else "NONE", translate=False)
        layout.context_pointer_set("gunfeel_owner", owner)
        action = bpy.data.actions.get(part.action)
        slot = part.slot if action and actions.slots(action)[1:] else ""
        name = _short(_label(part.action, slot), lambda text: text_fits(2 * text, _BESIDE_A_MENU))
        layout.menu("GUNFEEL_MT_clip_part", text=name or iface("None"), translate=False)


def _short(name: str, fits: Callable[[str], bool]) -> str:
    """Blender would cut off the end of a long name, where clips differ."""
    return shortened(name, fits, [row.name for row in rows()]) or name


def _label(action: str, slot: str) -> str:
    return f"{action} › {actions.slot_label(slot)}" if slot else action


POINTERS = {(bpy.types.WindowManager, "gunfeel_clips"): ClipListState}
