"""A script for windowed Blender that gives the knight an attack shape and a hitbox with the mouse."""

import bpy
from bl_ext.user_default.gunfeel import api
from bl_ext.user_default.gunfeel.addon import markers
from bl_ext.user_default.gunfeel.addon.blender.state import select
from bl_ext.user_default.gunfeel.addon.ui import swings
from bl_ext.user_default.gunfeel.addon.ui.hitbox_fields import shape_handles
from bpy_extras.view3d_utils import location_3d_to_region_2d
from in_window import FOLDER, area, inside, open_blend, open_sidebar, press, region, screenshot, tap, wait
from in_window_panels import drag, show_only
from mathutils import Euler

CLIP = "1H_Melee_Attack_Slice_Horizontal"

seen = {}


def shape():
    return bpy.data.objects["Rig"].gunfeel_attack_shapes.boxes[0]


def event():
    return markers.items(bpy.data.actions[CLIP])[0]


def handle(part):
    with inside():
        place = shape_handles(bpy.context)[1][part]
        x, y = location_3d_to_region_2d(region(), bpy.context.region_data, place)
    return region().x + x, region().y + y


def undo():
    yield from tap("Z", 300, 300, ctrl=True)
    yield from wait(6)


def steps():
    yield from open_blend(FOLDER / "knight.blend")
    rig = api.find_rig()
    api.play_clip(rig, rig.clip(CLIP))
    select([bpy.data.objects["1H_Sword"]], bpy.data.objects["1H_Sword"])
    view = area().spaces.active.region_3d
    view.view_location, view.view_distance = (0.3, -0.4, 0.9), 6.5
    view.view_rotation = Euler((0.9, 0, -0.3)).to_quaternion()
    yield from open_sidebar()
    yield from show_only("attack_shapes", "events")
    yield from press("fit_attack_shape")
    yield from screenshot(FOLDER / "offer.png")
    yield from press("add_active_frames")
    seen["event"] = event().frame, event().end, event().params["box"]
    bpy.context.scene.frame_set(8)
    yield from screenshot(FOLDER / "sweep.png")
    seen["sampled"] = not swings.is_behind()

    for part in ("end", "radius"):
        before, (x, y) = (shape().end[:], shape().radius), handle(part)
        yield from drag((x, y), (x - 30, y + 30))
        seen[part] = handle(part)[0] - x, handle(part)[1] - y, shape().radius - before[1]
        yield from undo()
        seen[f"{part} undone"] = (shape().end[:], shape().radius) == before

    bpy.data.objects["Rig"].data.bones["handslot.r"].name = "grip"
    bpy.ops.ed.undo_push()
    yield from wait(8)
    seen["renamed"] = shape().bone, event().params["bone"]
    yield from undo()
    seen["rename undone"] = shape().bone, event().params["bone"]
    return seen
