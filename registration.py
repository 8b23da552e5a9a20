"""Everything that enabling the add-on adds to Blender.

Classes are found in their modules (see addon/blender/registry.py). Whatever else Blender calls is listed
here, but for the drawing of the preview and the pattern editor, which lasts only while they run.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import bpy

from .addon import properties
from .addon.blender import audio, cache, registry
from .addon.files import path_remapping
from .addon.player_view import views
from .addon.preview import live
from .addon.preview.shelf import shelf
from .addon.properties import declared, weapon
from .addon.rig import renames
from .addon.ui import (
    clip_list,
    curve_editor,
    event_forms,
    hearing,
    live_forms,
    marker_watch,
    moveset_forms,
    results,
    swings,
    translation,
    viewport,
)
from .operators import export, rig
from .panels import bands, clips, events, hitbox_overlay, player_view, player_view_overlay, sight_line

_PACKAGES = [f"{__package__}.{name}" for name in ("addon.ui", "operators", "panels")]
_FORGET = (cache.clear, declared.forget_refusals, renames.forget, swings.forget)
_FORGET_FILE = (*_FORGET, results.forget, results.forget_framing, rig.forget_wishes)

# By their list in `bpy.app.handlers`, in the order in which they run.
HANDLERS: dict[str, tuple[Callable[..., None], ...]] = {
    "animation_playback_pre": (hearing.playback_starts,),
    "animation_playback_post": (hearing.silence,),
    "depsgraph_update_post": (cache.after_update, views.after_update, hearing.watch),
    "frame_change_post": (views.after_update, hearing.watch),
    "load_pre": (live.before_loading, hearing.silence, views.switch_all_off, viewport.show_bones_again),
    "load_post": (*_FORGET_FILE, renames.follow_renames, hearing.forget),
    "undo_post": (*_FORGET, curve_editor.after_undo, results.forget, hearing.forget),
    "redo_post": (*_FORGET, curve_editor.after_undo, hearing.forget),
    "save_pre": (
        renames.follow_renames,
        path_remapping.before_saving,
        views.before_saving,
        viewport.show_bones_again,
    ),
    # Paths come first, so that an export on save reads the right files.
    "save_post": (path_remapping.after_saving, export.after_saving, views.after_saving),
    "save_post_fail": (path_remapping.after_saving, views.after_saving),
}
# Each is started by its own module when there is work for it.
TIMERS = (
    clips.ask_then_play,
    curve_editor.sync,
    hearing.tick,
    live.tick,
    marker_watch.tick,
    viewport.tick,
    views.tick,
)
OVERLAYS = (
    (bpy.types.SpaceDopeSheetEditor, marker_watch.watch_scene, "POST_PIXEL"),
    (bpy.types.SpaceView3D, marker_watch.watch_scene, "POST_PIXEL"),
    (bpy.types.SpaceDopeSheetEditor, bands.draw, "POST_PIXEL"),
    (bpy.types.SpaceView3D, hitbox_overlay.draw, "POST_VIEW"),
    (bpy.types.SpaceView3D, sight_line.draw, "POST_PIXEL"),
    (bpy.types.SpaceView3D, player_view_overlay.draw, "POST_PIXEL"),
)
MENUS = {
    "DOPESHEET_HT_header": events.draw_header,
    "DOPESHEET_MT_marker": events.draw_marker_menu,
    "VIEW3D_HT_header": player_view.draw_header,
    "VIEW3D_MT_view": player_view.draw_view_menu,
}

_undo = ExitStack()


def interface_classes() -> list[type]:
    """Every class whose words Blender shows. The forms are among them once they are registered."""
    listed = (cls for package in (properties.__name__, *_PACKAGES) for cls in registry.classes_in(package))
    return [*listed, *live_forms.classes()]


def register() -> None:
    _add_classes()
    _add_callbacks()
    if configuration := bpy.context.window_manager.keyconfigs.addon:
        keys = configuration.keymaps.new(name="Window").keymap_items
        _undo.callback(keys.remove, keys.new(export.Export.bl_idname, "E", "PRESS", ctrl=True, shift=True))
    _undo.callback(bpy.utils.unregister_cli_command, bpy.utils.register_cli_command("gunfeel", _command))


def unregister() -> None:
    live.stop()
    audio.speaker.close()
    views.switch_all_off()
    shelf.put(None)
    viewport.show_bones_again()
    for timer in filter(bpy.app.timers.is_registered, TIMERS):
        bpy.app.timers.unregister(timer)
    _undo.close()
    for forget in _FORGET_FILE:
        forget()


def _add_classes() -> None:
    translation.give_context(interface_classes())
    weapon.clip_names = clip_list.own_clip_names
    hearing.feel_shots = views.shots
    properties.register()
    _undo.callback(properties.unregister)
    for package in _PACKAGES:
        registry.register_package(package)
        _undo.callback(registry.unregister_package, package)
    _undo.callback(live_forms.remove_all)
    event_forms.add_forms()
    moveset_forms.add_forms()
    translation.register(interface_classes())
    _undo.callback(translation.unregister)


def _add_callbacks() -> None:
    blender: Any = bpy.app.handlers
    for name, handlers in HANDLERS.items():
        for handler in handlers:
            getattr(blender, name).append(blender.persistent(handler))
            _undo.callback(getattr(blender, name).remove, handler)
    for space, draw, stage in OVERLAYS:
        _undo.callback(space.draw_handler_remove, space.draw_handler_add(draw, (), "WINDOW", stage), "WINDOW")
    for name, draw_entries in MENUS.items():
        getattr(bpy.types, name).append(draw_entries)
        _undo.callback(getattr(bpy.types, name).remove, draw_entries)


def _command(arguments: list[str]) -> int:
    from .cli.main import main

    return main(arguments, "blender -c gunfeel")
