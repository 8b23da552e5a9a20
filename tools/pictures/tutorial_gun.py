"""Follows docs/tutorial-gun.md with the mouse and the keyboard, and takes its pictures.

Only the two file browsers are skipped. tutorial_gun.gd plays the export in Godot.
"""

from pathlib import Path

import bl_ext.user_default.gunfeel as gunfeel
import bpy
from bl_ext.user_default.gunfeel.addon.preview import live
from bl_ext.user_default.gunfeel.addon.ui import results
from bpy_extras.view3d_utils import location_3d_to_region_2d
from in_window import FOLDER, area, hover, inside, region, tap, wait, window
from in_window_pictures import godot_picture, picture, sidebar_picture, tidy

PANELS = ("Rig", "Clips", "Player View", "Feel", "Events", "Preview", "Bake", "Export")
KEYS = {".": "PERIOD", "-": "MINUS"}
KEYS |= dict(
    zip(
        "0123456789",
        ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"],
        strict=True,
    )
)
# Places in the window, in pixels from its bottom left corner.
VIEWPORT, FRAME_FIELD, ARMS_DOT = (300, 600), (910, 78), (1330, 847)
LEFT, RIGHT, HELP = 0.25, 0.66, 0.765  # how far across the sidebar a control is


def in_sidebar(down, across=RIGHT):
    bar = region("UI")
    return int(bar.x + bar.width * across), bar.y + bar.height - down


def find(name, down, across=RIGHT):
    """Where the control is whose command or property holds `name`. A search is slow, so it starts `down`."""
    for off in sorted(range(-128, 129, 16), key=abs):
        yield from hover(*(place := in_sidebar(down + off, across)))
        with inside("UI"):
            found = bpy.context.property[1] if bpy.context.property else ""
            if bpy.ops.ui.copy_python_command_button.poll():
                bpy.ops.ui.copy_python_command_button()
                found = bpy.context.window_manager.clipboard
        if name in found:
            return place
    raise AssertionError(f"The sidebar has no {name} near {down}")


def click(place, **modifiers):
    yield from tap("LEFTMOUSE", *place, **modifiers)
    yield from wait(2)


def press(name, down, across=RIGHT):
    yield from click((yield from find(name, down, across)))


def keys(*names, at=VIEWPORT, **modifiers):
    """Types each character, or key such as RET, with the mouse `at` a place."""
    yield from hover(*at)
    for name in names:
        kind, letter = KEYS.get(name, name.upper()), {"unicode": name} if len(name) == 1 else {}
        window().event_simulate(kind, "PRESS", x=at[0], y=at[1], **letter, **modifiers)
        window().event_simulate(kind, "RELEASE", x=at[0], y=at[1], **modifiers)
    yield from wait(2)


def fill(place, text):
    yield from click(place)
    yield from keys(*text, "RET", at=place)


def choose(menu, letter):
    """Opens a menu, and picks the entry that has this letter underlined."""
    yield from click(menu)
    yield from keys(letter, at=menu)


def fold(place, **modifiers):
    yield from click(place, **modifiers)
    yield 0.5  # a panel slides
    yield from wait(2)


def switch(old, new):
    """Closes one panel, which puts every header in a known place, and opens another alone."""
    yield from fold(in_sidebar(18 + 28 * PANELS.index(old), LEFT))
    yield from fold(in_sidebar(18 + 28 * PANELS.index(new), LEFT), ctrl=True)


def go_to(frame):
    yield from fill(FRAME_FIELD, str(frame))
    assert bpy.context.scene.frame_current == frame


def until(condition):
    for _ in range(400):
        if condition():
            return
        yield
    raise AssertionError(f"Line {condition.__code__.co_firstlineno} never came true: {results.last.lines}")


def fire(down):
    """Presses Play, and fires a burst."""
    yield from press("gunfeel.preview(mode='PLAY')", down)
    yield from until(lambda: live.current)
    yield from click(VIEWPORT)
    window().event_simulate("LEFTMOUSE", "PRESS", x=VIEWPORT[0], y=VIEWPORT[1])
    yield from until(lambda: live.current.session.game.shots > 4)
    window().event_simulate("LEFTMOUSE", "RELEASE", x=VIEWPORT[0], y=VIEWPORT[1])


def conform_and_play():
    yield from keys("a", "DEL")
    with inside():
        bpy.ops.import_scene.gltf(filepath=str(Path(gunfeel.__file__).parent / "sample_rigs/bare_rifle.glb"))
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "rifle.blend"))
    yield from tidy()
    yield from keys("HOME")
    yield from picture("tutorial-gun-import", height=660)

    yield from fill((yield from find("length", 125)), "0.9")
    yield from press("gunfeel.conform(", 156)
    yield from picture("tutorial-gun-conform", height=660)

    yield from fire(543)
    yield from picture("tutorial-gun-play")
    yield from keys("ESC")
    yield from until(lambda: not live.current)


def add_arms():
    _, y = yield from find('page="hands"', 291, HELP)
    yield from fold((in_sidebar(0, LEFT)[0], y))
    yield from press("gunfeel.add_arms(", in_sidebar(0)[1] - y + 56)
    yield from picture("tutorial-gun-arms", height=660)
    _, y = yield from find('page="hands"', 180, HELP)
    yield from fold((in_sidebar(0, LEFT)[0], y))
    yield from fold((in_sidebar(0, LEFT)[0], y - 26))  # Sights and Points
    yield from press('bone="HP_Root"', in_sidebar(0)[1] - y + 220, 0.5)
    assert bpy.context.object.data.bones.active.name == "HP_Root"


def raise_the_gun():
    yield from switch("Rig", "Clips")
    yield from click(new := (yield from find("gunfeel.new_clip", 114, LEFT)))
    yield from keys(*"reload", "TAB", *"48", "RET", at=new)
    yield from keys("RET", at=new)
    yield from switch("Clips", "Player View")
    yield from press("gunfeel.player_view(", 109)
    yield from picture("tutorial-gun-player-view")

    yield from keys("i")
    yield from go_to(8)
    yield from keys(*"g0", "TAB", *"0.1", "TAB", *"0.1", "RET", *"rx20", "RET", *"rz25", "RET", "i")
    yield from picture("tutorial-gun-raise")
    yield from go_to(40)
    yield from keys("i")
    yield from go_to(48)
    yield from keys("g", "r", alt=True)
    yield from keys("i")


def move_the_hand():
    yield from click(ARMS_DOT)
    arms = bpy.context.object
    ring = arms.pose.bones["IK_hand_L"]
    x, y = location_3d_to_region_2d(region(), area().spaces.active.region_3d, arms.matrix_world @ ring.head)
    for away in range(70, 30, -8):  # inwards, to the ring's left side
        if arms.data.bones.active != ring.bone:
            yield from click((region().x + x - away, region().y + y))
    assert arms.data.bones.active == ring.bone
    yield from keys("i")
    yield from go_to(0)
    yield from keys("i")
    yield from go_to(12)
    yield from keys(*"g0.03", "TAB", *"-0.08", "TAB", *"-0.2", "RET", "i")
    yield from picture("tutorial-gun-hand", area(), area("OUTLINER"))
    yield from keys("c", ctrl=True)
    yield from go_to(36)
    yield from keys("v", ctrl=True)
    yield from keys("i")
    yield from go_to(24)
    yield from keys(*"gz-0.25", "RET", "i")

    yield from switch("Player View", "Clips")
    yield from go_to(12)
    yield from press("to='left'", 395, LEFT)
    yield from go_to(36)
    yield from press("to='gun'", 437)
    yield from go_to(16)
    yield from picture("tutorial-gun-magazine")


def add_events():
    yield from switch("Clips", "Events")
    yield from press("gunfeel.add_sample_sounds", 252)
    for frame, letters in ((12, "m"), (36, "ai")):
        yield from go_to(frame)
        for letter in letters:
            yield from choose(in_sidebar(184, LEFT), letter)
    yield from sidebar_picture("tutorial-gun-events")
    for is_playing in (True, False):
        yield from keys("SPACE")
        assert window().screen.is_animation_playing == is_playing


def tune_and_export():
    yield from switch("Events", "Feel")
    for name, down, text in (("rpm", 184, "450"), ("handling", 226, "1.5"), ("kickback", 289, "2")):
        yield from fill((yield from find(name, down, 0.5)), text)
    yield from sidebar_picture("tutorial-gun-feel")
    yield from switch("Feel", "Preview")
    yield from fire(193)
    yield from keys("r")
    yield from until(lambda: live.current.session.game.frame.clip == "reload")
    yield from until(lambda: live.current.session.game.frame.ammo == 31)
    yield from keys("ESC")
    yield from until(lambda: not live.current)

    yield from switch("Preview", "Export")
    yield from choose((yield from find("export_engine", 265)), "g")
    yield from keys("s", ctrl=True)
    yield from press("gunfeel.export(", 291)
    yield from sidebar_picture("tutorial-gun-export")
    assert results.last.findings == [] and (FOLDER / "export/project.godot").exists()


def steps():
    bpy.context.preferences.system.viewport_aa = "FXAA"  # software draws this much faster
    for part in (conform_and_play, add_arms, raise_the_gun, move_the_hand, add_events, tune_and_export):
        yield from part()
    said = godot_picture("tutorial-gun-godot", "tutorial_gun.gd")
    assert "After reload: 31" in said, said
