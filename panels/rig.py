"""The Rig panel: conform, validate, the findings, the points and the objects' roles."""

from collections.abc import Sequence
from typing import Any

import bpy
from bpy.types import Context, UILayout

from ..addon.conform.corrections import movable_points
from ..addon.properties.access import moveset_record_of, settings_of
from ..addon.rig.view_space import MAGNIFICATION
from ..addon.ui import results
from ..addon.ui.overview import Kind, Overview, overview, scene_armature
from ..addon.ui.relevance import shows_conform
from ..addon.ui.translation import CONTEXT, iface
from ..core.rig import names
from ..core.rig.findings import Finding
from .base import Sidebar, paragraph, said
from .forms import draw_field, labelled

_MOST_FINDINGS = 20
_FIRST_STEP = "Open or import a gun or a character. To model a gun from nothing, press New Rig."
_SIGHTS = {"iron": "Iron", "optical": "Optical"}
_ROLES = {"GUN": "Gun", "ARMS": "Arms", "ATTACHMENT": "Attachment"}


class GUNFEEL_PT_rig(Sidebar):
    bl_label = "Rig"
    page = "rigs"
    bl_order = 10

    def draw(self, context: Context | None) -> None:
        layout, found, settings = self.layout, overview(), settings_of(context.scene)
        if (found.problem and not found.is_empty) or settings.weapon:
            labelled(layout, iface("Work On"), 0).prop_search(
                settings, "weapon", context.scene, "objects", text=""
            )
        if found.problem:
            paragraph(layout, _FIRST_STEP if found.is_empty else found.problem, "INFO")
            layout.operator("gunfeel.new_rig", icon="ARMATURE_DATA")
            return
        if found.armature:
            layout.label(text=found.armature, icon="ARMATURE_DATA", translate=False)
        if step := _next_step(found):
            paragraph(layout, step, "INFO")
        column = layout.column(align=True)
        if found.is_weapon:
            row = column.row(align=True)
            row.operator("gunfeel.turn_round", icon="ARROW_LEFTRIGHT")
            row.operator("gunfeel.roll", icon="FILE_REFRESH")
        elif shows_conform():
            _draw_conform(column)
        column.operator("gunfeel.validate", icon="CHECKMARK")
        said(layout, "rig")
        if changes := results.last.lines.get("changes"):
            _draw_changes(layout, changes)
        if results.last.findings is not None:
            _draw_findings(layout, results.last.findings)
        layout.prop(settings, "show_all_panels")


def _next_step(found: Overview) -> str:
    """What to do with a rig that cannot be played yet."""
    if found.is_weapon:
        return ""
    if found.kind == Kind.GUN:
        return "This looks like a gun. Press Conform to find its muzzle, sights and grip."
    if found.kind == Kind.UNSURE:
        return "If this is a gun, press Conform. If it is a character, start in the Moveset panel."
    if found.main and not moveset_record_of(found.main).data:
        return "This looks like a character. Give it moves in the Moveset panel, or export it as it is."
    return ""


def _draw_conform(layout: UILayout, settings: Sequence[str] = ("forward", "up", "length")) -> None:
    chosen: Any = bpy.context.window_manager.gunfeel_conform
    for name in settings:
        draw_field(layout, chosen, name)
    layout.separator()
    row = layout.row()
    row.scale_y = 1.4
    button = row.operator("gunfeel.conform", icon="MOD_ARMATURE")
    button.forward, button.up, button.length = chosen.forward, chosen.up, chosen.length


class _Child(Sidebar):
    bl_parent_id = "GUNFEEL_PT_rig"
    bl_options = {"DEFAULT_CLOSED"}


class GUNFEEL_PT_conform_again(_Child):
    bl_label = "Conform Again"
    bl_order = 3

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return overview().is_weapon

    def draw(self, context: Context | None) -> None:
        _draw_conform(self.layout.column(align=True))


class GUNFEEL_PT_points(_Child):
    bl_label = "Sights and Points"
    bl_order = 1

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return overview().is_weapon and overview().main is not None

    def draw(self, context: Context | None) -> None:
        layout, main = self.layout, scene_armature()
        bones = main.data.bones.keys()
        layout.prop(settings_of(context.scene), "show_sight_line")
        column = layout.column(align=True)
        for sight, (camera, _) in names.sights(bones).items():
            row = column.row(align=True)
            text = sight_label(sight)
            row.operator("gunfeel.look_through", text=text, icon="HIDE_OFF", translate=False).sight = sight
            if main.data.bones[camera].get(MAGNIFICATION):
                row.prop(main.data.bones[camera], f'["{MAGNIFICATION}"]', text="×", translate=False)
            _pick_sight(row, sight, text="")
        column.prop(context.window_manager.gunfeel_sight, "eye_distance")
        column = layout.column(align=True)
        for bone in sorted(movable_points(bones), key=lambda name: (not name.startswith("HP_"), name)):
            split = column.split(factor=0.34, align=True)
            split.label(text=_point_label(bone, bones), translate=False)
            row = split.row(align=True)
            button = row.operator("gunfeel.reveal", text=bone, translate=False)
            button.object, button.bone = main.name, bone
            is_editing = context.mode == "EDIT_MESH"
            row.operator(
                "gunfeel.move_point", text="", icon="VERTEXSEL" if is_editing else "PIVOT_CURSOR"
            ).bone = bone
        column = layout.column(align=True)
        column.operator("gunfeel.add_sight", icon="ADD")
        column.operator("gunfeel.add_function", icon="ADD")
        if names.CAMERA_MOTION not in bones:
            column.operator("gunfeel.add_camera_motion", icon="ADD")
        layout.operator("gunfeel.save_picture", icon="IMAGE_DATA")


class GUNFEEL_PT_objects(_Child):
    bl_label = "Objects"
    bl_order = 2

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return not overview().is_empty

    def draw(self, context: Context | None) -> None:
        layout, roles, objects = self.layout, dict(overview().roles), context.scene.objects
        column = layout.column(align=True)
        for obj in objects:
            if obj.name in roles or settings_of(obj).role != "AUTO" or obj == context.active_object:
                row = column.row(align=True)
                row.label(text=obj.name, translate=False)
                guess = _ROLES.get(roles.get(obj.name, ""), "Not Included")
                if obj.name in roles and overview().kind != Kind.GUN and settings_of(obj).role == "AUTO":
                    guess = "Included"
                text = "Ignore" if settings_of(obj).role == "IGNORE" else guess
                row.prop_menu_enum(settings_of(obj), "role", text=text, text_ctxt=CONTEXT)
        if shows_conform() or overview().problem or settings_of(context.scene).spec_file:
            draw_field(layout, settings_of(context.scene), "spec_file", placeholder=iface("Built-in"))
            layout.operator("gunfeel.new_rig", icon="ARMATURE_DATA")


def sight_label(sight: str) -> str:
    return iface(_SIGHTS[sight]) if sight in _SIGHTS else sight.capitalize()


def _point_label(bone: str, bones: list[str]) -> str:
    """What a bone marks, as the viewport's overlay calls it."""
    for sight, (camera, aim) in names.sights(bones).items():
        if bone in (camera, aim):
            return iface("{sight} eye" if bone == camera else "{sight} aim", sight=sight_label(sight))
    known = {names.HP_ROOT: "Grip", names.MUZZLE: "Muzzle"}
    return iface(known.get(bone, "Socket" if bone.startswith("Function_") else ""))


def _pick_sight(layout: UILayout, sight: str, text: str | None = None) -> None:
    button = layout.operator("gunfeel.set_sight", text=text, icon="EYEDROPPER")
    button.sight, button.eye_distance = sight, bpy.context.window_manager.gunfeel_sight.eye_distance


def _draw_changes(layout: UILayout, changes: list[str]) -> None:
    """Lists what Conform changed. It starts folded, or it would push Play and Export off the screen."""
    header, body = layout.panel("gunfeel_changes", default_closed=True)
    header.label(text="What Changed", text_ctxt=CONTEXT)
    for line in changes if body else ():
        paragraph(body, line)


def _draw_findings(layout: UILayout, findings: list[Finding]) -> None:
    """Lists what the last check found, in a fold that can be closed to bring Play and Export nearer."""
    if not findings:
        layout.label(text=results.tally(findings, iface), icon="CHECKMARK", translate=False)
        return
    row, body = layout.panel("gunfeel_findings")
    row.label(text=results.tally(findings, iface), translate=False)
    if sum(bool(finding.remedy) for finding in findings) > 1:
        button = row.row()
        button.ui_units_x = 3  # or it takes half of the line, and cuts the count off
        button.operator("gunfeel.fix", text="Fix All")
    if body is None:
        return
    for number, finding in enumerate(findings[:_MOST_FINDINGS]):
        box = body.box()
        row = box.row(align=True)
        title = row.row()
        title.alert = finding.severity == "error"
        title.label(text=finding.rule, icon="CANCEL" if title.alert else "ERROR", translate=False)
        if finding.remedy:
            button = row.row(align=True)
            button.ui_units_x = 2
            button.operator("gunfeel.fix").finding = number
        if finding.object:
            reveal = row.operator("gunfeel.reveal", text="", icon="RESTRICT_SELECT_OFF")
            reveal.object, reveal.bone = finding.object, finding.bone or ""
        subject = "" if finding.bone or not finding.object else f"{finding.object}: "
        paragraph(box, f"{subject}{finding.message} {finding.fix}")
        if finding.rule == "unsure-guess":
            box.operator("gunfeel.confirm_guess", icon="CHECKMARK")
        elif finding.rule == "implausible-size":
            _draw_conform(box.column(align=True), ("length",))
        elif finding.rule == "sight-blocked":
            _pick_sight(box, (finding.bone or "").removeprefix("HP_Camera_").lower())
    if len(findings) > _MOST_FINDINGS:
        body.label(text=iface("…and {count} more", count=len(findings) - _MOST_FINDINGS), translate=False)
