"""A script for windowed Blender that tunes a gun with the mouse, and notes the profile after each step."""

from pathlib import Path

import bl_ext.user_default.gunfeel as gunfeel
import bpy
from bl_ext.user_default.gunfeel.addon import tuning
from bl_ext.user_default.gunfeel.addon.rig import profile
from bl_ext.user_default.gunfeel.addon.ui.overview import scene_armature
from bl_ext.user_default.gunfeel.core.data.params import params_of, to_data
from bl_ext.user_default.gunfeel.core.feel.profile import Profile
from bl_ext.user_default.gunfeel.core.tuning.parameters import value_at
from in_window import FOLDER, inside, move, open_blend, open_sidebar, region, screenshot, tap, wait, window
from in_window_panels import click, drag, find_field, show_only

SAMPLES = Path(gunfeel.__file__).parent / "sample_rigs"
ROW, MAIN_VALUES = 21, 400  # pixels

seen = {}


def note(step, path):
    seen[step] = to_data(value_at(profile.live_profile(scene_armature()), path))


def undo(**modifiers):
    yield from tap("Z", 500, 500, ctrl=True, **modifiers)
    yield from wait()


def steps():
    yield from open_blend(SAMPLES / "rifle.blend")
    yield from open_sidebar()
    yield from typing()
    yield from slider_and_curve()
    yield from pattern()
    yield from every_panel()
    return seen


def every_panel():
    gun = scene_armature()
    tuning.set_multiplier(gun.children[0], "recoil.weight", 0.8)
    bpy.context.scene.gunfeel_factors.attachment = gun.children[0].name
    yield from show_only(
        "feel", "feel_layers", "feel_attachments", *(f"feel_{layer}" for layer in params_of(Profile))
    )
    gun.gunfeel.profile = "//missing.yaml"
    with inside():
        bpy.ops.object.mode_set(mode="EDIT")
    yield from show_only("feel", "feel_layers", "feel_sway")
    yield from open_blend(SAMPLES / "swordsman.blend")
    yield from show_only("hitboxes")
    bar = region("UI")
    yield from click(bar.x + 130, bar.y + bar.height - 70)
    seen["hitboxes fitted by the button"] = len(bpy.data.objects["Swordsman"].gunfeel_hitboxes.boxes)


def type_into(field, text, below):
    x, y = yield from find_field(field, below)
    yield from click(x, y)
    for letter in text:
        window().event_simulate("A", "PRESS", unicode=letter, x=x, y=y)
    yield from tap("RET", x, y)
    yield from wait()


def typing():
    units = bpy.context.scene.unit_settings
    units.system, units.scale_length = "IMPERIAL", 0.01
    yield from show_only("feel", "feel_layers")
    yield from type_into("ads__in_time", "450", 6 * ROW)
    note("time typed", "ads.in_time")
    yield from type_into("feel", "gun dip", MAIN_VALUES)
    yield from type_into("landing__depth", "35", MAIN_VALUES)
    note("length typed", "landing.depth")
    bpy.context.window_manager.gunfeel_search.feel = ""


def slider_and_curve():
    yield from show_only("feel", "feel_layers", "feel_sway")
    x, y = yield from find_field("sway__max_lag", MAIN_VALUES + 6 * ROW)
    yield from drag((x, y), (x + 60, y))
    note("slider dragged", "sway.max_lag")
    yield from undo()
    note("slider undone", "sway.max_lag")

    yield from click(x + 78, y - ROW)
    with inside("UI"):
        bpy.ops.view2d.scroll_down(page=True)
    yield from wait()
    _, below = yield from find_field("sway__yaw", MAIN_VALUES + 8 * ROW)

    def spot(x, y):
        """The graph is 228 by 168 pixels, and shows y from -0.25 to 1.25."""
        return region("UI").x + 21 + 228 * x, below + 16 + 168 * (y + 0.25) / 1.5

    yield from drag(spot(0.5, 0.75), spot(0.5, 0.25))
    note("curve dragged", "sway.curve")
    yield from screenshot(FOLDER / "curve.png")
    yield from undo()
    note("curve undone", "sway.curve")
    yield from undo(shift=True)
    note("curve redone", "sway.curve")
    with inside("UI"):
        bpy.ops.view2d.scroll_up(page=True)


def pattern():
    profile.set_base(scene_armature(), "rifle_pattern")
    bpy.ops.ed.undo_push()
    yield from show_only("feel", "feel_layers", "feel_recoil")
    note("pattern", "recoil.pattern")
    x, y = yield from find_field("recoil__pattern_end", MAIN_VALUES + 10 * ROW)

    def spot(index, right=0.0):
        board = window().modal_operators[0].board
        x, y = board.pixel(board.pattern.points[index])
        return region().x + x + right * board.zoom * board.pattern.share, region().y + y

    yield from click(x, y + ROW)
    yield from drag(spot(3), spot(3, 1))
    note("point dragged", "recoil.pattern")
    yield from tap("LEFTMOUSE", *spot(-1, 3), ctrl=True)
    note("point added", "recoil.pattern")
    yield from tap("X", *spot(1))
    note("point deleted", "recoil.pattern")
    yield from undo()
    note("delete undone", "recoil.pattern")
    yield from drag(spot(2), spot(2, -2), release=False)
    yield from tap("ESC", *spot(2))
    note("drag abandoned", "recoil.pattern")
    yield from move(*spot(3))
    yield from screenshot(FOLDER / "pattern.png")
    yield from tap("RET", 500, 500)
    note("kept", "recoil.pattern")
    yield from undo()
    note("editing undone", "recoil.pattern")

    yield from click(x, y + ROW)
    yield from drag(spot(3), spot(3, 1), shift=True)
    note("rest dragged", "recoil.pattern")
    yield from tap("ESC", 500, 500)
    seen["cancelled"] = scene_armature().gunfeel.overrides, len(window().modal_operators)
