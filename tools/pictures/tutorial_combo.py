"""Follows docs/tutorial-combo.md with the mouse and the keyboard, and takes its pictures.

Each click says about how many pixels below the sidebar's top its button is, since a search is slow.
Blender is asked what is under the mouse before the click, so a button that has moved is still found.
"""

import bpy
from bl_ext.user_default.gunfeel import api
from bl_ext.user_default.gunfeel.addon import markers
from bl_ext.user_default.gunfeel.addon.preview import live
from bl_ext.user_default.gunfeel.addon.ui import live_forms
from bpy_extras.view3d_utils import location_3d_to_region_2d
from in_window import FOLDER, area, hover, inside, region, tap, wait, window
from in_window_panels import drag, show_only
from in_window_pictures import (
    SAMPLES,
    godot_picture,
    picture,
    sidebar_picture,
    tidy,
    unfold,
    viewport_picture,
)
from mathutils import Vector

TIMELINE = "DOPESHEET_EDITOR"
PLUS, TICK, LOOP, RIGHT = 0.86, 0.11, 0.81, 0.66  # how far across the sidebar those controls are
VIEW = (0, -0.2, 0.95), (-0.7, -1, 0.3)
PICTURE = 400, 600  # a point in the preview


def under_mouse():
    with inside("UI"):
        if bpy.ops.ui.copy_python_command_button.poll():
            bpy.ops.ui.copy_python_command_button()
            return bpy.context.window_manager.clipboard
        return bpy.context.property[1] if bpy.context.property else ""


def find(name, down, across=RIGHT):
    """Where the button is whose command or data path holds `name`."""
    bar = region("UI")
    for off in sorted(range(-160, 161, 16), key=abs):
        place = bar.x + bar.width * across, bar.y + bar.height - down - off
        yield from hover(*place)
        if name in under_mouse():
            return place
    raise AssertionError(f"The sidebar has no {name} near {down}")


def click(place):
    yield from tap("LEFTMOUSE", *place)
    yield from wait(2)


def press(name, down, across=RIGHT):
    yield from click((yield from find(name, down, across)))


def strike(kind, place, **more):
    window().event_simulate(kind, "PRESS", x=int(place[0]), y=int(place[1]), **more)
    window().event_simulate(kind, "RELEASE", x=int(place[0]), y=int(place[1]))


def fill(name, down, text):
    place = yield from find(name, down)
    yield from click(place)
    for letter in text:
        strike("A", place, unicode=letter)
    yield from wait(2)
    strike("RET", place)
    yield from wait()


def click_clip(name, across=0.35):
    row = sorted(bpy.data.actions.keys()).index(name)
    _, y = yield from find(f'clip="{name}"', 52 + 21 * row, TICK)
    yield from click((region("UI").x + region("UI").width * across, y))
    yield from wait()


def expect_marks(clip, *frames):
    found = sorted(item.frame for item in markers.items(bpy.data.actions[clip]))
    assert found == list(frames), (clip, found)


def import_the_character():
    yield from tidy()
    with inside():
        bpy.ops.object.select_all(action="SELECT")
        bpy.ops.object.delete()
        bpy.context.scene.render.fps = 60
        bpy.ops.import_scene.gltf(filepath=str(SAMPLES / "plain_swordsman.glb"))
    yield from show_only("clips")
    for name in ("idle", "walk"):
        yield from click_clip(name, LOOP)
    yield from click_clip("slash_1")
    yield from unfold("rig", "clips")
    yield from viewport_picture("tutorial-combo-import", *VIEW, 5.2, 800, 640)


def give_a_button_an_attack():
    yield from show_only("moveset", "moveset_commands")
    yield from press("section='commands'", 188, PLUS)
    yield from fill("the_name", 183, "attack")
    yield from fill("the_input", 206, "X")
    yield from show_only("moveset", "moveset_moves")
    yield from press("section='moves'", 196, PLUS)
    yield from show_only("moveset", "moveset_commands", "moveset_moves")
    yield from sidebar_picture("tutorial-combo-attack")


def chain_the_slashes():
    yield from show_only("moveset", "moveset_moves")
    for clip, down in (("slash_2", 354), ("slash_3", 391)):
        yield from press("section='moves'", 235, PLUS)
        yield from fill("the_clip", down, clip)
    yield from sidebar_picture("tutorial-combo-chain")


def stand_and_walk():
    yield from show_only("moveset", "moveset_commands")
    yield from press("section='commands'", 135, PLUS)
    yield from fill("the_name", 197, "move")
    yield from fill("the_input", 220, "stick")
    yield from show_only("moveset", "moveset_moves")
    yield from press("section='moves'", 235, PLUS)
    yield from fill("the_clip", 414, "walk")
    yield from show_only("moveset", "moveset_character")
    yield from fill("the_idle", 226, "idle")
    yield from show_only("moveset", "moveset_moves", "moveset_character")
    yield from picture("tutorial-combo-walk", region("UI"), height=702)


def describe_the_blow():
    yield from show_only("moveset", "moveset_hits")
    yield from press("section='hits'", 135, PLUS)
    x, y = yield from find("paired_distance", 459)
    yield from click((x - 100, y - 26))  # the fold Hit Stop
    yield from fill(live_forms.find("hits").field_name("hit_stop.time"), 516, "80")
    yield from sidebar_picture("tutorial-combo-hit-data")


def mark_the_hit():
    yield from show_only("attack_shapes")
    sword = bpy.data.objects["Sword"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    middle = sword.matrix_world @ (sum(map(Vector, sword.bound_box), Vector()) / 8)
    x, y = location_3d_to_region_2d(region(), area().spaces.active.region_3d, middle)
    yield from click((region().x + x, region().y + y))
    yield from press("fit_attack_shape", 71)
    yield from show_only("events")
    yield from press("add_active_frames", 98)
    bpy.context.scene.frame_set(15)
    yield from show_only("events", "attack_shapes")
    yield from viewport_picture("tutorial-combo-hitbox", *VIEW, 6.5, 1000, 640)


def mark_the_windows():
    yield from drag((700, area().y - 2), (700, area().y + 70))
    with inside("WINDOW", TIMELINE):
        bpy.ops.anim.scene_range_frame()
    yield from show_only("clips", "events")
    bar = region("UI")
    x, y = bar.x + bar.width * 0.757, bar.y + bar.height - 400  # the Events panel's menu of tools
    for clip in ("slash_1", "slash_2", "slash_3"):
        if clip != "slash_1":
            yield from click_clip(clip)
            yield 1  # the offer comes once the swing has been sampled
            yield from press("add_active_frames", 426)
        yield from click((x, y))
        yield from click((x + 68, y - 24))  # Add Standard Marks
        if clip == "slash_1":
            yield from picture("tutorial-combo-windows", area(TIMELINE))
    expect_marks("slash_1", 5, 11, 22, 31, 40)
    expect_marks("slash_2", 5, 10, 21, 31, 40)
    expect_marks("slash_3", 8, 17, 29, 43, 56)


def play():
    """Plays while paused, a frame at a time, since this window is too slow to play in."""

    def after(frames, *texts):
        for _ in range(frames):
            strike("PERIOD", PICTURE)
        yield from wait(2)
        shown = [text.text for text in live.current.session.picture(1.6).hud.texts]
        assert all(any(text in line for line in shown) for text in texts), shown

    yield from show_only("preview")
    yield from press("mode='PLAY'", 52, 0.5)
    yield from click(PICTURE)
    strike("P", PICTURE)
    window().event_simulate("W", "PRESS", x=PICTURE[0], y=PICTURE[1])
    yield from after(40)
    window().event_simulate("W", "RELEASE", x=PICTURE[0], y=PICTURE[1])
    yield from after(10)
    for frames, text in ((20, "1 HIT"), (22, "2 HITS"), (34, "3 HITS")):
        strike("LEFTMOUSE", PICTURE)
        yield from after(frames, text)
    yield from picture("tutorial-combo-preview", region())
    yield from after(60)
    for frames in (39, 1):
        strike("LEFTMOUSE", PICTURE)
        yield from after(frames, "slash_1")
    yield from picture("tutorial-combo-too-late", region())
    strike("ESC", PICTURE)
    yield from wait()


def widen_the_window():
    yield from show_only("clips", "events")
    for clip in ("slash_2", "slash_1"):
        yield from click_clip(clip)
        yield from press("latest_exit", 697, 0.4)
        yield from fill("the_frame", 483, "40")
    expect_marks("slash_1", 5, 11, 22, 40, 40)
    expect_marks("slash_2", 5, 10, 21, 40, 40)
    yield from picture("tutorial-combo-wider", area(TIMELINE))


def export():
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "hero.blend"))
    assert not api.validate(api.find_rig())
    yield from show_only("export")
    place = yield from find("export_engine", 67)
    yield from click(place)
    strike("G", place)  # Godot
    yield from press("gunfeel.export", 93)
    yield from picture("tutorial-combo-export", region("UI"), height=172)  # the rest names a temporary folder


def steps():
    yield from import_the_character()
    yield from give_a_button_an_attack()
    yield from chain_the_slashes()
    yield from stand_and_walk()
    yield from describe_the_blow()
    yield from mark_the_hit()
    yield from mark_the_windows()
    yield from play()
    yield from widen_the_window()
    yield from export()
    printed = godot_picture("tutorial-combo-godot", "tutorial_combo.gd")
    assert "slash_3 70" in printed, printed
