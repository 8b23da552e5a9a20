"""Editing the moveset's lists, and reading and writing it as YAML or as a table of moves."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context

from ..addon import moveset_files
from ..addon.blender import paths
from ..addon.blender.relations import is_editable
from ..addon.edits import move_table
from ..addon.files.moveset_source import apply_moveset_file
from ..addon.ui import moveset_forms, results
from ..addon.ui.focus import active_rig, focus
from ..addon.ui.moveset_forms import SECTIONS
from ..addon.ui.translation import iface, rpt, tip
from ..core.files import safe_file_name
from .base import Job, SaveYamlJob, YamlJob, with_suffix

_MOST_LINES = 12  # in the panel; the Info editor has them all
_SECTIONS = [(key, section.noun.title(), "") for key, section in SECTIONS.items()]


class ArmatureJob(Job):
    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return bool(focus()) or cls.unless("Select an armature")


class MovesetJob(ArmatureJob):
    """Changes the armature's moveset."""

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        if (found := focus()) and not is_editable(found.armature):
            return cls.unless("The armature is linked: edit it in its own file, or override it")
        return super().poll(context)


class AddItem(MovesetJob):
    bl_idname = "gunfeel.moveset_add"
    bl_label = "Add to Moveset"
    bl_description = "Add one to this list"
    bl_options = {"UNDO", "INTERNAL"}

    section: EnumProperty(items=_SECTIONS[:-1])  # event types come from YAML

    def run(self, context: Context) -> None:
        found = focus()
        moveset_forms.add_item(found.armature, self.section, found.clip)


class RemoveItem(MovesetJob):
    bl_idname = "gunfeel.moveset_remove"
    bl_label = "Remove from Moveset"
    bl_description = "Remove the highlighted one from this list"
    bl_options = {"UNDO", "INTERNAL"}

    section: EnumProperty(items=_SECTIONS)

    def run(self, context: Context) -> None:
        moveset_forms.remove_item(focus().armature, self.section)


class PickItem(ArmatureJob):
    bl_idname = "gunfeel.moveset_pick"
    bl_label = "Pick"
    bl_description = "Show its settings"
    bl_options = {"INTERNAL"}

    section: EnumProperty(items=_SECTIONS)
    key: StringProperty()

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        """Gives the whole names of a move's clips, which its row may have shortened."""
        moves = moveset_forms.items_of(focus().armature, "moves") if properties.section == "moves" else {}
        move = {str(key): move for key, move in moves.items()}.get(properties.key)
        return " → ".join(filter(None, (move["after"], move["clip"]))) if move else tip(cls.bl_description)

    def run(self, context: Context) -> None:
        for key in moveset_forms.items_of(focus().armature, self.section):
            if str(key) == self.key:
                moveset_forms.pick(self.section, key)


class _Browses(YamlJob):
    suffix = "yaml"

    def suggestion(self) -> str:
        stem = Path(bpy.data.filepath).stem or safe_file_name(focus().armature.name)
        return self.filepath or f"{stem}.{self.suffix}"


class LoadMoveset(_Browses, MovesetJob):
    bl_idname = "gunfeel.load_moveset"
    bl_label = "Load Moveset"
    bl_description = (
        "Replace the moveset from a YAML file, with the events and marks of each clip that it lists"
    )
    bl_options = {"UNDO"}

    def run(self, context: Context) -> str:
        for problem in apply_moveset_file(active_rig(), self.path):
            self.report({"WARNING"}, rpt(str(problem)))
        return rpt("Loaded {name}", name=self.path.name)


class SaveMoveset(SaveYamlJob, _Browses, ArmatureJob):
    bl_idname = "gunfeel.save_moveset"
    bl_label = "Save Moveset"
    bl_description = "Write the moveset, with its clips' events and marks, to a YAML file"
    bl_options: set[Any] = set()

    def run(self, context: Context) -> str:
        moveset_files.save_moveset(active_rig(), self.path)
        return rpt("Saved {path}", path=self.path)


class _BrowsesTables(_Browses):
    suffix = "moves.csv"
    filter_glob: StringProperty(default="*.csv;*.tsv;*.txt", options={"HIDDEN"})


class ApplyMoves(_BrowsesTables, ArmatureJob):
    bl_idname = "gunfeel.apply_moves"
    bl_label = "Import Table"
    bl_description = "Bring back a spreadsheet's edits to the table of moves, and list what changed"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> str:
        results.last.lines.pop("moveset", None)
        report = move_table.apply_moves(active_rig(), self.path)
        lines = [*map(str, report.changes), *report.notes]
        for line in lines:
            self.report({"INFO"}, rpt(line))
        more = [iface("…and {count} more", count=len(lines) - _MOST_LINES)] if lines[_MOST_LINES:] else []
        summary = rpt("Changes from {name}: {count}", name=self.path.name, count=len(report.changes))
        results.last.lines["moveset"] = [summary, *lines[:_MOST_LINES], *more]
        return summary


class SaveMoves(_BrowsesTables, ArmatureJob):
    bl_idname = "gunfeel.save_moves"
    bl_label = "Save Table"
    bl_description = (
        "Write each move's input, frame data, marks, damage and cost to a CSV file, for a spreadsheet"
    )
    bl_options: set[Any] = set()

    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def check(self, context: Context | None) -> bool:
        # The browser must warn about the very file that will be replaced.
        before, self.filepath = self.filepath, with_suffix(self.filepath, ".csv")
        return self.filepath != before

    def run(self, context: Context) -> str:
        move_table.save_moves(active_rig(), path := paths.resolve(with_suffix(self.filepath, ".csv")))
        return rpt("Saved {path}", path=path)


class LoadEventTypes(_Browses, MovesetJob):
    bl_idname = "gunfeel.load_event_types"
    bl_label = "Load Event Types"
    bl_description = "Add the project's own event types from a YAML file. Those of the same name are replaced"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> str:
        names = moveset_files.load_event_types(active_rig(), self.path)
        return rpt("Loaded {name}", name=", ".join(names)) if names else "Loaded no event types"
