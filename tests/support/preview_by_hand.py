"""A script for windowed Blender that plays both previews, ends them in every way, and notes what it sees."""

import contextlib
import io
import shutil
import sys
from pathlib import Path

import bl_ext.user_default.gunfeel as gunfeel
import bpy
import numpy as np
from bl_ext.user_default.gunfeel.addon.blender import actions
from bl_ext.user_default.gunfeel.addon.preview import events, live
from bl_ext.user_default.gunfeel.addon.preview.shelf import shelf
from bl_ext.user_default.gunfeel.addon.properties.preview import preview_settings
from bl_ext.user_default.gunfeel.addon.ui import curve_editor, marker_watch, results
from in_window import (
    FOLDER,
    area,
    find_button,
    inside,
    move,
    open_blend,
    open_sidebar,
    press,
    screenshot,
    tap,
    wait,
    window,
)
from in_window_panels import click, drag, find_field, hover, show_only
from virtual_pad import VirtualPad

SAMPLES = Path(gunfeel.__file__).parent / "sample_rigs"
MIDDLE = (250, 550)

seen = {}


def file_state():
    scene, view = bpy.context.scene, area().spaces.active.region_3d
    bones = [bone for obj in scene.objects if obj.pose for bone in obj.pose.bones]
    return {
        "data": sorted(
            repr(block) for block in bpy.data.user_map() if not isinstance(block, bpy.types.Image)
        ),
        "pose": np.round([bone.matrix_basis for bone in bones], 6).tolist(),
        "keys": [
            actions.keys(curve).tolist() for action in bpy.data.actions for curve in actions.curves(action)
        ],
        "playing": [obj.animation_data and repr(obj.animation_data.action) for obj in scene.objects],
        "view": (view.view_perspective, view.view_location[:], view.view_rotation[:], view.view_distance),
        "rest": (scene.frame_current, bpy.context.mode, [obj.select_get() for obj in scene.objects]),
    }


def changed_since(before):
    return [part for part, value in file_state().items() if value != before[part]]


def has_timer():
    return any(map(bpy.app.timers.is_registered, (live.tick, marker_watch.tick, curve_editor.sync)))


def leftovers():
    """What still runs."""
    yield from hover(*MIDDLE)
    yield from wait()
    found = [operator.bl_idname for operator in window().modal_operators]
    found += ["timer"] * has_timer() + ["session"] * bool(live.current)
    return found + ["SDL"] * bool(sys.modules["sdl2"].SDL_WasInit(0))


def share_of_sky(name):
    """How much of the viewport is the preview's blue sky."""
    yield from screenshot(FOLDER / f"{name}.png")
    image = bpy.data.images.load(str(FOLDER / f"{name}.png"))
    pixels = np.empty(len(image.pixels), "f4")
    image.pixels.foreach_get(pixels)
    red, _, blue, _ = pixels.reshape(image.size[1], -1, 4)[
        area().y : area().y + area().height, : area().width
    ].T
    bpy.data.images.remove(image)
    return float(((blue > 0.6) & (blue > red + 0.1)).mean())


def key(name, value):
    window().event_simulate(name, value, x=MIDDLE[0], y=MIDDLE[1])


def until(condition):
    for _ in range(400):
        if condition():
            return
        yield
    raise AssertionError(f"line {condition.__code__.co_firstlineno} never came true: {results.last.lines}")


def start(mode="PLAY"):
    with inside():
        bpy.ops.gunfeel.preview(mode=mode)
    yield from hover(*MIDDLE)


def firing():
    yield from start()
    yield from tap("LEFTMOUSE", *MIDDLE)
    key("LEFTMOUSE", "PRESS")
    yield from until(lambda: live.current.session.game.shots)


def open_copy(name):
    for file in SAMPLES.glob("*.blend"):
        shutil.copy(file, FOLDER)
    yield from open_blend(FOLDER / f"{name}.blend")
    bpy.context.scene.tool_settings.use_keyframe_insert_auto = True
    bpy.context.scene.frame_set(7)
    with inside():
        bpy.ops.object.mode_set(mode="POSE")
        bones = bpy.context.object.pose.bones
        bones.get("Magazine", bones[2]).location.z += 0.01  # not keyed yet
        bpy.ops.ed.undo_push(message="Pose")
    yield from wait()


def shooter():
    yield from open_copy("rifle_arms")
    yield from show_only("preview", "preview_options", "preview_controls")
    before = file_state()
    # Searching for a button takes many frames, and they are slow once the preview draws.
    play_or_stop = yield from find_button("gunfeel.preview(mode='PLAY')")
    yield from tap("LEFTMOUSE", *play_or_stop)
    yield from until(lambda: live.current)
    session = live.current.session
    for name in ("G", "X", "X", "I", "DEL"):  # none may reach the scene; X holsters, and draws again
        yield from tap(name, *MIDDLE)
    yield from tap("LEFTMOUSE", *MIDDLE)
    seen["a click takes the mouse"] = (live.current.has_mouse, session.game.shots)
    yield from move(MIDDLE[0] + 50, MIDDLE[1])
    yield from until(lambda: session.game.frame.heading[0])
    seen["yaw"] = session.game.frame.heading[0]
    key("LEFTMOUSE", "PRESS")
    yield from until(lambda: session.game.shots > 4)
    seen["sky at the hip"] = yield from share_of_sky("hip")
    key("RIGHTMOUSE", "PRESS")
    key("E", "PRESS")
    yield from until(lambda: session.game.frame.aiming == 1 and session.game.frame.camera.location[0] > 0.05)
    yield from tap("TAB", *MIDDLE)
    yield from until(lambda: session.game.frame.aiming == 0)
    seen["Tab frees the mouse"] = not live.current.has_mouse
    yield from click(*play_or_stop)
    seen["the Stop button"] = (changed_since(before), (yield from leftovers()))
    seen["sky after stopping"] = yield from share_of_sky("stopped")


def recording():
    record = yield from find_button("gunfeel.preview(mode='RECORD')")
    yield from click(*record)
    session, pad = live.current.session, VirtualPad()
    yield from until(lambda: session.pads.names)
    pad.axis("rightx", 0.6)
    pad.trigger("righttrigger", 1)
    yield from until(lambda: session.game.shots > 2)
    before = file_state()
    pad.unplug()
    yield from until(lambda: not session.pads.names)
    shots = session.game.shots
    yield from until(lambda: session.game.time > session.game.last_shot + 0.3)
    seen["unplugging"] = (changed_since(before), session.game.shots - shots, bool(pad.rumbles))
    yield from click(*record)
    seen["the lit Record button"] = (changed_since(before), (yield from leftovers()))

    yield from show_only("feel", "feel_layers", "feel_sway", closed=("preview",))
    x, y = yield from find_field("sway__max_lag", below=500)
    yield from start("LOOP")
    session = live.current.session
    seen["the loop plays the take"] = session.looping == shelf.take and bool(shelf.take)
    yield from drag((x, y), (x + 60, y), release=False)
    lags = [session.game.weapon.profile.sway.max_lag]
    window().event_simulate("LEFTMOUSE", "RELEASE", x=x + 60, y=y)
    yield from wait()
    yield from tap("Z", *MIDDLE, ctrl=True)
    yield from wait()
    seen["dragged, then undone"] = [*lags, session.game.weapon.profile.sway.max_lag]
    seen["undo"] = (changed_since(before), live.current.session is session)

    yield from show_only("bake")
    yield from press("gunfeel.bake_performance")
    yield from tap("RET", *MIDDLE)
    yield from until(lambda: "feel_take" in bpy.data.actions)
    marks = [marker for marker in bpy.data.actions["feel_take"].pose_markers if "fire" in marker.name.lower()]
    seen["baked"] = (len(marks), shots, (yield from leftovers()))
    yield from tap("Z", *MIDDLE, ctrl=True)
    yield from wait()
    seen["the bake undone"] = "feel_take" not in bpy.data.actions


def endings():
    yield from open_copy("rifle")
    with inside():
        bpy.ops.wm.save_mainfile()
    before = file_state()

    def note(way):
        yield from until(lambda: not live.current)
        key("LEFTMOUSE", "RELEASE")
        seen[way] = (changed_since(before), (yield from leftovers()))
        seen[f"{way} says"] = results.last.lines.get("preview")

    yield from firing()
    yield from tap("ESC", *MIDDLE)
    yield from note("Esc")
    seen["the file counts as changed"] = bpy.data.is_dirty

    for way, method in (("an error in a tick", "advance_to"), ("an error in drawing", "picture")):
        yield from firing()
        with contextlib.redirect_stderr(io.StringIO()):
            setattr(live.current.session.game, method, lambda _: 1 / 0)
            yield from note(way)

    yield from firing()
    with inside():
        bpy.ops.wm.save_mainfile()
    yield from wait()
    seen["it plays on after saving"] = bool(live.current)
    yield from open_blend(FOLDER / "rifle.blend")
    # Opening a file evaluates its action, which ends a pose that was not keyed.
    before["pose"] = file_state()["pose"]
    yield from note("saving and loading")

    yield from firing()
    viewport = area()
    viewport.type = "TEXT_EDITOR"
    yield from until(lambda: not live.current)
    viewport.type = "VIEW_3D"
    yield from note("closing the viewport")

    events._SHIFT, events._BREAK = 0, 0.6
    yield from start("LOOP")
    yield from until(lambda: not window().modal_operators)
    yield from until(lambda: window().modal_operators)
    seen["it steps aside for autosave"] = bool(live.current)
    events._SHIFT, events._BREAK = 30, 0.1

    yield from firing()
    bpy.ops.preferences.addon_disable(module=gunfeel.__name__)
    yield from note("disabling the add-on")
    seen["sky after disabling"] = yield from share_of_sky("disabled")
    bpy.ops.preferences.addon_enable(module=gunfeel.__name__)
    preview_settings().smooth_edges = False

    yield from firing()
    bpy.data.objects.remove(bpy.data.objects["Rifle"])
    before = file_state()
    yield from note("deleting the rig")


def combo():
    yield from open_copy("swordsman")
    before = file_state()
    yield from start()
    session = live.current.session
    yield from tap("P", *MIDDLE)
    for frames in (21, 18):
        key("J", "PRESS")
        key("J", "RELEASE")
        for _ in range(frames):
            key("PERIOD", "PRESS")
            key("PERIOD", "RELEASE")
        yield from wait()
    seen["combo"] = [text.text for text in session.picture(1.6).hud.texts]
    seen["sky in the combo"] = yield from share_of_sky("combo")
    yield from tap("ESC", *MIDDLE)
    seen["Esc in a combo"] = (changed_since(before), (yield from leftovers()))


def narrow_the_viewport():
    """Xvfb draws in software, so the tests take as long as the picture is large."""
    with inside():
        bpy.ops.screen.area_split(direction="VERTICAL", factor=0.55)
    yield from wait()
    max((a for a in window().screen.areas if a.type == "VIEW_3D"), key=lambda a: a.x).type = "TEXT_EDITOR"
    yield from open_sidebar()


def steps():
    yield from narrow_the_viewport()
    preview_settings().smooth_edges = False
    seen["idle timer"] = has_timer()
    # The last two rearrange the panels, after which the add-on cannot be disabled.
    for part in (combo, endings, shooter, recording):
        yield from part()
    return seen
