"""Starting and stopping the preview, and its takes."""

from pathlib import Path
from typing import Any, cast

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, Operator, SpaceView3D

from ..addon.bake.finishing import trim_of
from ..addon.blender import paths
from ..addon.preview import live
from ..addon.preview.events import Grab, Listener
from ..addon.preview.setups import demo_take
from ..addon.preview.shelf import shelf
from ..addon.preview.takes import baked_take, current_take, load_take, save_take
from ..addon.properties.preview import preview_settings
from ..addon.rig.rig import find_rig
from ..addon.ui.translation import rpt, tip
from ..core.errors import InputError
from ..core.files import write_files
from ..core.preview.takes import fits
from ..devices.mapping import DEFAULT_MAP, load_map
from .bake import bake_take_in_hand, force_field, show_baked
from .base import Job, RigJob, SaveYamlJob, YamlJob, as_yaml, beside_blend
from .pose import AsksAboutPose, warn_of_pose

_MODES = (
    ("PLAY", "Play", "Play the gun or the character here, with a gamepad or the keyboard and mouse"),
    ("RECORD", "Record", "Play from the start, and keep what you do as a take"),
    ("LOOP", "Loop", "Play the take, or a demonstration, over and over while you change parameters"),
)


class GUNFEEL_OT_preview(RigJob):
    bl_idname = "gunfeel.preview"
    bl_label = "Preview"
    bl_description = "Play the gun or the character in the viewport"
    bl_options = set()  # it changes nothing, so there is nothing to undo

    mode: EnumProperty(name="Mode", items=_MODES, options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        return tip(next(text for mode, _, text in _MODES if mode == properties.mode))

    def run(self, context: Context) -> None:
        if bpy.app.background or context.area is None or context.area.type != "VIEW_3D":
            raise InputError("The preview needs a 3D Viewport. Start it from the sidebar of one.")
        live.stop()
        warn_of_pose(self)
        looping = None
        if self.mode == "LOOP":
            rig = find_rig()
            looping = shelf.take if shelf.take and fits(shelf.take, rig.is_weapon) else demo_take(rig)
        preview = live.start(cast(SpaceView3D, context.space_data), looping)
        if self.mode == "RECORD":
            preview.session.start_recording()
        # These events wake the listener when nothing else does.
        manager = context.window_manager
        preview.cleanup.callback(
            manager.event_timer_remove, manager.event_timer_add(1.0, window=context.window)
        )
        with context.temp_override(region=preview.viewport().region):
            bpy.ops.gunfeel.preview_listen("INVOKE_DEFAULT")  # type: ignore[attr-defined]


class GUNFEEL_OT_preview_stop(Job):
    bl_idname = "gunfeel.preview_stop"
    bl_label = "Stop"
    bl_description = "Stop the preview. A recording that is under way is kept"
    bl_options = set()

    def run(self, context: Context) -> None:
        live.stop()


class _Modal(Operator):
    ear: Listener | Grab

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return live.current is not None

    def modal(self, context: Context | None, event: Event | None) -> set[Any]:
        assert event is not None
        return self.ear.hear(event)


class GUNFEEL_OT_preview_listen(_Modal):
    bl_idname = "gunfeel.preview_listen"
    bl_label = "Preview"
    bl_description = "Pass keys to the running preview"
    bl_options = {"INTERNAL"}

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        assert live.current
        self.ear = Listener(live.current)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}


class GUNFEEL_OT_preview_grab(_Modal):
    bl_idname = "gunfeel.preview_grab"
    bl_label = "Preview with the Mouse"
    bl_description = "Give the mouse to the running preview"
    bl_options = {"INTERNAL", "BLOCKING", "GRAB_CURSOR"}

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        assert live.current and context and context.window and event
        self.ear = Grab(live.current, context.window, event)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}


class _FileJob(YamlJob):
    bl_options = set()

    def suggestion(self) -> Path:
        return beside_blend(shelf.name or "take")

    @property
    def path(self) -> Path:
        name = self.filepath if Path(self.filepath).suffix else as_yaml(self.filepath)
        if Path(name).suffix.lower() not in (".yaml", ".yml"):
            raise InputError(f"'{name}' is not a YAML file. Give a name that ends in .yaml.")
        return paths.resolve(name)


class _TakeJob(Job):
    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return shelf.take is not None or cls.unless("There is no take yet: record one, or load one")


class GUNFEEL_OT_save_take(_FileJob, SaveYamlJob, _TakeJob):
    bl_idname = "gunfeel.save_take"
    bl_label = "Save Take"
    bl_description = "Write the take as a YAML file of timed input"

    def run(self, context: Context) -> str:
        save_take(current_take(), self.path)
        shelf.put(shelf.take, self.path.stem, True)
        return rpt("Saved {path}", path=self.path)


class GUNFEEL_OT_load_take(_FileJob):
    bl_idname = "gunfeel.load_take"
    bl_label = "Load Take"
    bl_description = "Load a take from a YAML file or from a baked clip, to loop it or bake it"

    action: StringProperty(
        name="Action", description="A baked take, in place of a file", options={"SKIP_SAVE", "HIDDEN"}
    )

    filter_glob: StringProperty(default="*.yaml;*.yml;*.json", options={"HIDDEN"})

    @property
    def path(self) -> Path:
        is_from_game = self.filepath.lower().endswith(".json")
        return paths.resolve(self.filepath) if is_from_game else super().path

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        return self.execute(context) if self.action else _FileJob.invoke(self, context, event)

    def run(self, context: Context) -> str:
        if self.action:
            name = self.action.rpartition("|")[2].removeprefix("feel_")
            shelf.put(baked_take(find_rig(), self.action), name, True)
            if trim_of(bpy.data.actions[self.action]):
                return rpt("Loaded the whole of '{name}'. Its trim stays with the baked clip.", name=name)
        else:
            shelf.put(load_take(find_rig(), self.path), self.path.stem, True)
        return rpt("Loaded '{name}'. Press Loop to watch it.", name=shelf.name)


class GUNFEEL_OT_bake_performance(AsksAboutPose, _TakeJob):
    bl_idname = "gunfeel.bake_performance"
    bl_label = "Bake Take"
    bl_description = "Turn the take, a recording of what you played, into keyframes with the present settings"
    bl_options = {"UNDO"}
    has_dialog = True

    name: StringProperty(
        name="Name", description="The new clip's name, to which feel_ is put in front", options={"SKIP_SAVE"}
    )
    over: StringProperty(
        name="On Top Of", description="A hand-keyed clip to bake it over", options={"SKIP_SAVE", "HIDDEN"}
    )
    force: force_field()

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        self.name = shelf.name
        return super().invoke(context, event)

    def run(self, context: Context) -> str:
        return show_baked(context, bake_take_in_hand(self.name, self.over, self.force))


class GUNFEEL_OT_copy_input_map(_FileJob):
    bl_idname = "gunfeel.copy_input_map"
    bl_label = "New Mapping"
    bl_description = "Save the default controls as a YAML file for you to edit, and use that file"

    def suggestion(self) -> Path:
        return beside_blend("controls")

    def run(self, context: Context) -> str:
        if self.path.exists():
            load_map(self.path)
        else:
            write_files({self.path: DEFAULT_MAP.read_bytes()})
        preview_settings().input_map = str(self.path)
        return rpt("Edit {path}, then play again.", path=self.path)
