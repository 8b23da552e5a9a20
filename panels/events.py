"""The Events panel and menus, in the Action Editor, the Timeline and the 3D view."""

import contextlib
from collections.abc import Iterable
from typing import Literal

import bpy
from bpy.types import Action, Context, Menu, UILayout

from ..addon import markers
from ..addon.blender.relations import is_local
from ..addon.edits import marker_edits
from ..addon.properties.access import markup_of
from ..addon.rig.moveset import stored_moveset
from ..addon.ui import event_forms, marker_watch
from ..addon.ui.focus import Focus, clip_focus, focus
from ..addon.ui.relevance import shows_moveset
from ..addon.ui.translation import CONTEXT, iface
from ..core.control.event_library import all_event_types, built_in_types
from ..core.control.markers import Entry, end_of, kind_of, whole
from ..core.control.timeline import MARK_HELP, MARKS, Mark
from ..core.data.params import label
from ..core.errors import GunfeelError
from .attack_shapes import draw_offer
from .base import Drawn, Sidebar, paragraph, sentence
from .forms import draw_field, draw_form, draw_problems
from .sounds import draw_event_sound, draw_folder, draw_mute

_Icon = Literal["MARKER_HLT", "ARROW_LEFTRIGHT", "KEYFRAME_HLT"]

_MOST_ROWS = 14
_GROUPS = {
    "Combat": ("hitbox", "projectile", "fire", "cost", "buff", "distance_magnet", "turn_magnet"),
    "Gun": ("ammo", "magazine_out", "magazine_in", "eject"),
    "Defence": ("invincible", "super_armour", "parry", "block", "damage_taken"),
    "Sound and Effects": ("sound", "effect", "trail", "weapon_visible", "weapon_animation"),
    "Time and Camera": ("animation_speed", "game_speed", "camera_shake", "camera_closeup", "feel_weight"),
}
# What a gun has a use for. Earliest Exit says when a reload may be left.
_GUN_GROUPS = {
    "Gun": ("fire", *_GROUPS["Gun"], "feel_weight"),
    "Sound and Effects": ("sound", "effect", "camera_shake"),
}
_GUN_MARKS = ("earliest_exit",)


def _icon(is_mark: bool, is_span: bool) -> _Icon:
    return "MARKER_HLT" if is_mark else "ARROW_LEFTRIGHT" if is_span else "KEYFRAME_HLT"


def _draw_kinds(menu: Menu, adopt: bool) -> None:
    found, types = focus(), dict(built_in_types())
    with contextlib.suppress(GunfeelError):
        types = all_event_types(stored_moveset(found.armature if found else None))
    own = tuple(name for name in types if name not in built_in_types())
    row = menu.layout.row()

    def column(title: str, kinds: Iterable[str]) -> UILayout:
        entries = row.column()
        entries.label(text=title, text_ctxt=CONTEXT)
        entries.separator()
        for kind in kinds:
            icon = _icon(kind in MARKS, kind in types and types[kind].kind == "span")
            button = entries.operator(
                "gunfeel.add_marker", text=label(kind), icon=icon, translate=kind not in own
            )
            button.kind, button.adopt = kind, adopt
        return entries

    is_melee = shows_moveset()
    marks = column("Marks", MARKS if is_melee else _GUN_MARKS)
    if is_melee and not adopt:
        marks.separator()
        marks.operator("gunfeel.standard_timeline", icon="PRESET")
    for title, kinds in ((_GROUPS if is_melee else _GUN_GROUPS) | ({"Your Own": own} if own else {})).items():
        column(title, kinds)


class GUNFEEL_MT_add_marker(Menu):
    bl_label = "Add at Playhead"
    bl_description = (
        "Add an event, such as a sound, or a mark, which says when the player may act, at the playhead"
    )

    def draw(self, context: Context | None) -> None:
        _draw_kinds(self, adopt=False)


class GUNFEEL_MT_adopt_marker(Menu):
    bl_label = "Make It an Event"
    bl_description = "Make the selected marker an event or a mark"

    def draw(self, context: Context | None) -> None:
        _draw_kinds(self, adopt=True)


class GUNFEEL_MT_marker_tools(Menu):
    bl_label = "Event Tools"
    bl_description = "Copy, retime and show the clip's events and marks"

    def draw(self, context: Context | None) -> None:
        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        if shows_moveset():
            layout.operator("gunfeel.standard_timeline", icon="PRESET")
        layout.operator("gunfeel.copy_markers", text="Copy to Other Clips…", icon="DUPLICATE")
        layout.operator("gunfeel.retime_clip", text="Retime Clip…", icon="TIME")
        layout.separator()
        layout.operator("gunfeel.load_event_types", text="Load Event Types…", icon="FILEBROWSER")
        layout.prop(context.scene.gunfeel_events, "show_bands")


class _Events(Drawn):
    bl_label = "Events"

    def draw(self, context: Context | None) -> None:
        layout, found = self.layout, clip_focus()
        if not found:
            paragraph(layout, "Click a clip in the Clips panel, to add events to it.", "INFO")
            return
        layout.label(text=found.clip, icon="ACTION", translate=False)
        row = layout.row(align=True)
        row.menu("GUNFEEL_MT_add_marker", icon="ADD")
        row.menu("GUNFEEL_MT_marker_tools", text="", icon="DOWNARROW_HLT")
        draw_mute(row)
        _draw_notes(layout, found.action)
        draw_offer(layout)
        try:
            _draw_selected(layout, found)
            _draw_list(layout, found)
            draw_problems(layout, found.problems())
        except GunfeelError as error:
            paragraph(layout, str(error), "CANCEL")
        draw_folder(layout)
        marker_watch.watch()


def _draw_notes(layout: UILayout, action: Action) -> None:
    space, active = bpy.context.space_data, bpy.context.view_layer.objects.active
    shown = active and active.animation_data and active.animation_data.action
    if not is_local(action):
        paragraph(layout, "The action is linked: mark it in its own file.", "LINKED")
    elif space.type == "DOPESHEET_EDITOR" and action.pose_markers:
        if space.mode != "ACTION" or not space.show_pose_markers or not space.show_markers:
            layout.operator("gunfeel.show_markers", icon="HIDE_OFF")
        elif shown != action:
            paragraph(
                layout, iface("To drag the markers, select what plays '{name}'.", name=action.name), "INFO"
            )
    if is_local(action) and (ranges := marker_edits.ranges_to_fit(action)):
        box, (then, now) = layout.box(), ranges
        text = "The keys ran from {then[0]:g} to {then[1]:g}, and now run from {now[0]:g} to {now[1]:g}."
        paragraph(box, iface(text, then=then, now=now), "TIME")
        row = box.row(align=True)
        row.operator("gunfeel.fit_markers", text="Fit Markers").stretch = True
        row.operator("gunfeel.fit_markers", text="Leave Them").stretch = False


def _draw_selected(layout: UILayout, found: Focus) -> None:
    action = found.action
    if (entry := marker_edits.selected(action)) is None:
        if (plain := marker_edits.selected_plain(action)) is not None:
            box = layout.box()
            box.label(text=action.pose_markers[plain].name, icon="MARKER", translate=False)
            box.menu("GUNFEEL_MT_adopt_marker")
        return
    box, item = layout.box(), entry.item
    box.enabled = is_local(action)
    is_built_in = kind_of(item) in (*MARKS, *built_in_types())
    box.label(text=label(kind_of(item)), icon=_entry_icon(entry), text_ctxt=CONTEXT, translate=is_built_in)
    if form := event_forms.form_of(found, entry):
        draw_form(box, form, translate=is_built_in)
    draw_event_sound(box if box.enabled else layout)  # a linked clip can still be heard
    if isinstance(item, Mark):
        if item.mark in ("latest_exit", "command_reset"):
            draw_field(box, markup_of(action), "late_input")
        paragraph(box, sentence(MARK_HELP[item.mark]))
    if any(abs(frame - whole(frame)) > 1e-3 for frame in (item.frame, end_of(item) or 0.0)):
        paragraph(
            box,
            iface("Exactly {frames} in the scene. Moving it rounds that.", frames=_frames_text(entry)),
            "INFO",
        )


def _draw_list(layout: UILayout, found: Focus) -> None:
    action, moveset = found.action, found.moveset()
    entries = sorted(markers.entries(action), key=lambda entry: entry.item.frame)
    if not entries:
        return
    selected, column = marker_edits.selected(action), layout.box().column(align=True)
    start, scale = 0.0, 1.0
    # Frame data counts from the clip's start at the moveset's rate. The markers stay on the scene's frames.
    if moveset.commands and moveset.fps != (scene_fps := moveset.clips[found.clip].fps):
        start, scale = found.range[0], moveset.fps / scene_fps
        column.label(text=iface("Frames at the moveset's {fps:g} fps", fps=moveset.fps), translate=False)
    middle = entries.index(selected) if selected else 0
    first = max(min(middle - _MOST_ROWS // 2, len(entries) - _MOST_ROWS), 0)
    for entry in entries[first : first + _MOST_ROWS]:
        row, is_selected = column.row(align=True), entry == selected
        split = row.split(factor=0.72, align=True)
        for text, has_icon in ((entry.name, True), (_frames_text(entry, start, scale), False)):
            split.operator(
                "gunfeel.select_marker",
                text=text,
                icon=_entry_icon(entry) if has_icon else "NONE",
                translate=False,
                emboss=is_selected,
                depress=is_selected,
            ).name = entry.name
        row.operator("gunfeel.delete_marker", text="", icon="X", emboss=False).name = entry.name
    if len(entries) > _MOST_ROWS:
        text = iface(
            "{first} to {last} of {count}", first=first + 1, last=first + _MOST_ROWS, count=len(entries)
        )
        column.label(text=text, translate=False)


def _entry_icon(entry: Entry) -> _Icon:
    return _icon(isinstance(entry.item, Mark), end_of(entry.item) is not None)


def _frames_text(entry: Entry, start: float = 0.0, scale: float = 1.0) -> str:
    frames = (entry.item.frame, end_of(entry.item))
    return "–".join(f"{round((frame - start) * scale, 2):g}" for frame in frames if frame is not None)


class GUNFEEL_PT_events(_Events, Sidebar):
    page = "events"
    bl_order = 50
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return focus() is not None


class GUNFEEL_PT_events_editor(_Events, Sidebar):
    page = "events"
    bl_space_type = "DOPESHEET_EDITOR"  # type: ignore[assignment]


class GUNFEEL_PT_events_popover(_Events):
    bl_description = "The clip's events and marks"
    bl_space_type = "DOPESHEET_EDITOR"
    bl_region_type = "HEADER"
    bl_ui_units_x = 14


def draw_header(header: bpy.types.Header, context: Context) -> None:
    if bpy.data.armatures and context.space_data.mode in ("ACTION", "DOPESHEET", "TIMELINE"):
        row = header.layout.row(align=True)
        row.menu("GUNFEEL_MT_add_marker", text="", icon="ADD")
        row.popover("GUNFEEL_PT_events_popover")


def draw_marker_menu(menu: Menu, context: Context) -> None:
    menu.layout.separator()
    menu.layout.menu("GUNFEEL_MT_add_marker", text="Add Gunfeel Event or Mark", text_ctxt=CONTEXT)
