"""The panels of a character, on the sample swordsman."""

import bpy
from bl_ext.user_default.gunfeel.addon import markers
from bl_ext.user_default.gunfeel.addon.blender.state import select
from in_window import area, inside, open_sidebar, press, wait
from in_window_panels import panel_classes, show_only
from in_window_pictures import look_at, open_sample, picture, sidebar_picture, viewport_picture

EDITOR = "DOPESHEET_EDITOR"


def fit_the_blade():
    mesh = bpy.data.objects["Swordsman_Mesh"]
    select([mesh], mesh)
    mesh.vertex_groups.active_index = mesh.vertex_groups["blade"].index
    with inside():
        bpy.ops.object.mode_set(mode="EDIT")
        bpy.ops.mesh.select_all(action="DESELECT")
        bpy.ops.object.vertex_group_select()
        bpy.ops.gunfeel.fit_attack_shape()
        bpy.ops.object.mode_set(mode="OBJECT")
    select([mesh.parent], mesh.parent)
    bpy.context.scene.gunfeel_attack_shape.title = "blade"
    yield from wait()


def steps():
    yield from open_sample("swordsman")
    bpy.ops.gunfeel.play_clip(clip="slash_1")
    entries = markers.entries(bpy.data.actions["slash_1"])
    hitbox = next(entry for entry in entries if getattr(entry.item, "type", "") == "hitbox")
    bpy.context.scene.frame_set(round(hitbox.item.frame) + 3)

    bpy.ops.gunfeel.moveset_pick(section="moves", key="2")
    yield from show_only("moveset", "moveset_moves")
    yield from sidebar_picture("moveset")

    yield from show_only("attack_shapes", "hitboxes")
    yield from press("gunfeel.fit_hitboxes")
    yield from fit_the_blade()
    area().spaces.active.overlay.show_bones = False
    yield from wait(10)
    yield from viewport_picture("hitboxes", (0, -0.5, 0.9), (0.35, -1, 0.8), 4.6, height=840)

    bpy.utils.register_class(panel_classes()["GUNFEEL_PT_events_editor"])
    space = area().spaces.active
    space.show_region_ui = False
    with inside():
        bpy.ops.screen.area_split(direction="HORIZONTAL", factor=0.68)
    yield from wait()
    area().ui_type = "DOPESHEET"
    yield from wait()
    area(EDITOR).spaces.active.ui_mode = "ACTION"
    yield from open_sidebar(EDITOR)
    with inside("WINDOW", EDITOR):
        bpy.ops.gunfeel.show_markers()
        bpy.ops.gunfeel.select_marker(name=hitbox.name)
        bpy.ops.action.select_all(action="DESELECT")
        bpy.ops.action.view_all()
        bpy.ops.gunfeel.select_marker(name=hitbox.name)
    look_at((0, -0.3, 0.9), (1, -1, 0.3), 7)
    yield from picture("events", area(), area(EDITOR))
