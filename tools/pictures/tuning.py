"""The recoil pattern's editor, and a gun's panels in Chinese."""

import bpy
from bl_ext.user_default.gunfeel.addon.rig.profile import set_base
from bl_ext.user_default.gunfeel.addon.ui.overview import scene_armature
from in_window import inside, region, tap, wait
from in_window_panels import show_only
from in_window_pictures import open_sample, picture, unfold, viewport_picture


def steps():
    yield from open_sample("rifle")
    set_base(scene_armature(), "rifle_pattern")
    yield from show_only("feel", "feel_layers", "feel_recoil")
    with inside():
        bpy.ops.gunfeel.edit_pattern("INVOKE_DEFAULT")
    yield from wait()
    yield from picture("recoil-pattern", region(), region("UI"))
    yield from tap("ESC", 500, 500)

    bpy.context.preferences.view.language = "zh_HANS"
    yield from open_sample("rifle")
    yield from unfold("feel")
    yield from viewport_picture("chinese", (0, 0.12, 0.03), (1, 0.15, 0.15), 1.2, height=800)
