"""Editing the moveset's lists, and reading and writing it as YAML."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event

from ..addon import moveset_files
from ..addon.blender import paths
from ..addon.blender.relations import is_editable
from ..addon.ui import moveset_forms
from ..addon.ui.moveset_forms import SECTIONS
from ..addon.ui.subject import active_rig, subject
from ..addon.ui.translation import rpt, tip
from ..core.control.moveset_yaml import load_moveset
from ..core.files import safe_file_name
from .base import Job

_SECTIONS = [(key, section.noun.title(), "") for key, section in SECTIONS.items()]


class ArmatureJob(Job):
    @classmethod
    def poll(cls, context: Context | None) -> bool:
        cls.poll_message_set(tip("Select an armature"))
        return subject() is not None


class MovesetJob(ArmatureJob):
    """Changes the armature's moveset."""

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        if (found := subject()) and not is_editable(found.armature):
            cls.poll_message_set(tip("The armature is linked: edit it in its own file, or override it"))
            return False
        return super().poll(context)


class AddItem(MovesetJob):
    bl_idname = "gunfeel.moveset_add"
    bl_label = "Add to Moveset"
    bl_description = "Add one to this list"
    bl_options = {"UNDO", "INTERNAL"}

    section: EnumProperty(items=_SECTIONS[:-1])  # event types come from YAML

    def run(self, context: Context) -> None:
        found = subject()
        moveset_forms.add_item(found.armature, self.section, found.clip)


class RemoveItem(MovesetJob):
    bl_idname = "gunfeel.moveset_remove"
    bl_label = "Remove from Moveset"
    bl_description = "Remove the highlighted one from this list"
    bl_options = {"UNDO", "INTERNAL"}

    section: EnumProperty(items=_SECTIONS)

    def run(self, context: Context) -> None:
        moveset_forms.remove_item(subject().armature, self.section)


class PickItem(ArmatureJob):
    bl_idname = "gunfeel.moveset_pick"
    bl_label = "Pick"
    bl_description = "Show its settings"
    bl_options = {"INTERNAL"}

    section: EnumProperty(items=_SECTIONS)
    key: StringProperty()

    def run(self, context: Context) -> None:
        for key in moveset_forms.items_of(subject().armature, self.section):
            if str(key) == self.key:
                moveset_forms.pick(self.section, key)


class _Browses:
    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.yaml;*.yml", options={"HIDDEN"})

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        if self.filepath and self.properties.is_property_set("filepath", ghost=False):
            return self.execute(context)
        if not self.filepath:
            self.filepath = f"{Path(bpy.data.filepath).stem or safe_file_name(subject().armature.name)}.yaml"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


class LoadMoveset(_Browses, MovesetJob):
    bl_idname = "gunfeel.load_moveset"
    bl_label = "Load Moveset"
    bl_description = (
        "Replace the moveset from a YAML file, with the events and marks of each clip that it lists"
    )
    bl_options = {"UNDO"}

    def run(self, context: Context) -> str:
        path = paths.resolve(self.filepath)
        for problem in moveset_files.apply_moveset(active_rig(), load_moveset(path), path.name):
            self.report({"WARNING"}, str(problem))
        return rpt("Loaded {name}", name=path.name)


class SaveMoveset(_Browses, ArmatureJob):
    bl_idname = "gunfeel.save_moveset"
    bl_label = "Save Moveset"
    bl_description = "Write the moveset, with its clips' events and marks, to a YAML file"
    bl_options: set[Any] = set()

    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def check(self, context: Context | None) -> bool:
        """The file browser then warns of the very file that would be replaced."""
        before, self.filepath = self.filepath, _as_yaml(self.filepath)
        return before != self.filepath

    def run(self, context: Context) -> str:
        path = paths.resolve(_as_yaml(self.filepath))
        moveset_files.save_moveset(active_rig(), path)
        return rpt("Saved {path}", path=path)


class LoadEventTypes(_Browses, MovesetJob):
    bl_idname = "gunfeel.load_event_types"
    bl_label = "Load Event Types"
    bl_description = "Add the project's own event types from a YAML file. Those of the same name are replaced"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> str:
        names = moveset_files.load_event_types(active_rig(), paths.resolve(self.filepath))
        return rpt("Loaded {name}", name=", ".join(names)) if names else "Loaded no event types"


def _as_yaml(path: str) -> str:
    return path if path.lower().endswith((".yaml", ".yml", "/", "\\")) else f"{path}.yaml"


CLASSES = (AddItem, RemoveItem, PickItem, LoadMoveset, SaveMoveset, LoadEventTypes)
