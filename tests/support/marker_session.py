"""A script for `run_in_window`: an animator works on the markers of the swordsman's `hit` clip."""

import bpy
from bl_ext.user_default.gunfeel.addon import markers
from bl_ext.user_default.gunfeel.addon.blender.registry import classes_of
from bl_ext.user_default.gunfeel.panels import moveset
from in_window import (
    FOLDER,
    area,
    inside,
    move,
    open_blend,
    open_sidebar,
    region,
    screenshot,
    tap,
    wait,
    window,
)

EDITOR = "DOPESHEET_EDITOR"
SAMPLE = ""


def sounds():
    entries = [e for e in markers.entries(bpy.data.actions["hit"]) if getattr(e.item, "type", "") == "sound"]
    return [
        (e.name, e.item.frame, e.item.params["name"]) for e in sorted(entries, key=lambda e: e.item.frame)
    ]


def at(frame, height=22):
    main = region("WINDOW", EDITOR)
    return main.x + main.view2d.view_to_region(frame, 0, clip=False)[0], main.y + height


def key(name, place, **modifiers):
    yield from tap(name, *place, **modifiers)
    for modifier in modifiers:  # or Blender takes it to be down still
        window().event_simulate(f"LEFT_{modifier.upper()}", "RELEASE", x=int(place[0]), y=int(place[1]))
    yield 0.3
    yield from wait()


def button(value, place):
    window().event_simulate("LEFTMOUSE", value, x=int(place[0]), y=int(place[1]))
    yield from wait(2)


def slide(start, end):
    steps = round(abs(end - start) * 2)
    for step in range(steps + 1):
        yield from move(*at(start + (end - start) * step / steps))


def drag(start, end, cancel=False):
    yield from move(*at(start))
    yield from button("PRESS", at(start))
    # Blender counts from where the mouse has gone far enough for this to be a drag.
    yield from slide(start, end + 1.2)
    yield 0.3
    if cancel:
        yield from key("ESC", at(end))
    yield from button("RELEASE", at(end))
    yield 0.3


def typed(text, place):
    for letter in text:
        window().event_simulate(letter.upper(), "PRESS", unicode=letter, x=int(place[0]), y=int(place[1]))
        window().event_simulate(letter.upper(), "RELEASE", x=int(place[0]), y=int(place[1]))
        yield
    yield from key("RET", place)


def hover_until(places, is_there):
    for place in places:
        yield from move(*place)
        yield
        if is_there():
            return place
    raise AssertionError("The mouse never came over it")


def is_over_field(name):
    with inside("UI", EDITOR):
        if bpy.ops.ui.copy_data_path_button.poll():
            bpy.ops.ui.copy_data_path_button()
    return bpy.context.window_manager.clipboard.endswith(name)


def open_editor(clip):
    yield from open_blend(SAMPLE)
    bpy.context.preferences.view.smooth_view = 0
    bpy.context.object.animation_data.action = bpy.data.actions[clip]
    area().ui_type = "DOPESHEET"
    yield from wait()
    area(EDITOR).spaces.active.ui_mode = "ACTION"
    yield from open_sidebar(EDITOR)
    with inside("WINDOW", EDITOR):
        bpy.ops.action.view_all()
    yield from wait()


def steps():
    seen = {}
    yield from open_editor("hit")
    bpy.context.scene.frame_set(6)
    bpy.ops.ed.undo_push()
    bar = region("UI", EDITOR)
    x = bar.x + bar.width * 0.6

    yield from key("LEFTMOUSE", (x, bar.y + bar.height - 78))
    sound = (bar.x - 44, bar.y + bar.height - 129)  # in the menu that has opened
    yield from move(sound[0] + 30, sound[1] + 4)
    yield from key("LEFTMOUSE", sound)
    seen["added"] = sounds()

    column = ((x, y) for y in range(bar.y + bar.height - 100, bar.y, -12))
    field = yield from hover_until(column, lambda: is_over_field("sound.the_name"))
    yield from key("LEFTMOUSE", field)
    yield from typed("thud", field)
    seen["typed"] = sounds()
    yield from key("Z", at(15, 300), ctrl=True)
    seen["untyped"] = sounds()
    yield from key("Z", at(15, 300), ctrl=True, shift=True)

    yield from drag(6, 11)
    seen["dragged"] = sounds()
    yield from drag(11, 3, cancel=True)
    seen["cancelled"] = sounds()

    yield from key("D", at(11), shift=True)
    yield from slide(11, 26.2)
    yield from key("LEFTMOUSE", at(26))
    seen["duplicated"] = sounds()

    yield from key("F2", at(26))
    yield from typed("echo", at(26))
    yield from drag(26, 28)
    seen["renamed"] = sounds()

    yield from key("DEL", at(28))
    seen["deleted"] = sounds()
    yield from key("Z", at(15, 300), ctrl=True)
    seen["undone"] = sounds()

    yield from screenshot(FOLDER / "bands.png")
    image = bpy.data.images.load(str(FOLDER / "bands.png"))
    places = [at(frame, 50) for frame in (7, 19, 29)]
    seen["bands"] = [image.pixels[(i := 4 * (y * image.size[0] + x)) : i + 3] for x, y in places]
    seen["project"] = yield from use_a_project_type()
    seen["drawn"] = yield from draw_the_rest()
    return seen


def use_a_project_type():
    """Its form does not exist until a panel has asked for it."""
    (FOLDER / "types.yaml").write_text("footstep: {params: {foot: {type: bone}}}")
    bpy.ops.gunfeel.load_event_types(filepath=str(FOLDER / "types.yaml"))
    bpy.ops.gunfeel.add_marker(kind="footstep")
    yield 1
    bar = region("UI", EDITOR)
    column = ((bar.x + bar.width * 0.6, y) for y in range(bar.y + bar.height - 100, bar.y, -12))
    field = yield from hover_until(column, lambda: is_over_field(".the_foot"))
    yield from key("LEFTMOUSE", field)
    yield from typed("hips", field)
    return markers.items(bpy.data.actions["hit"])[-1].params


def draw_the_rest():
    """The dialogs, and the moveset editor with everything unfolded. A fault prints a traceback."""
    for dialog in (bpy.ops.gunfeel.copy_markers, bpy.ops.gunfeel.retime_clip):
        with inside("WINDOW", EDITOR):
            dialog("INVOKE_DEFAULT")
        yield from wait()
        yield from key("ESC", at(15, 300))
    unfolded = set()
    moveset._Part.fold = lambda panel, name: unfolded.add(name) or panel.layout
    bpy.ops.gunfeel.moveset_add(section="buffs")
    for panel in reversed(classes_of(moveset)):
        bpy.utils.unregister_class(panel)
    for panel in classes_of(moveset):
        panel.bl_options = set()
        bpy.utils.register_class(panel)
    area(EDITOR).ui_type = "VIEW_3D"
    yield from open_sidebar()
    with inside():
        browsing = bpy.ops.gunfeel.save_moveset("INVOKE_DEFAULT")
    yield 1
    return sorted(unfolded), sorted(browsing)
