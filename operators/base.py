"""What every operator shares."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event, Operator

from ..addon.blender import cache, paths, progress
from ..addon.rig.renames import following_renames
from ..addon.rig.unkeyed import keeping_pose
from ..addon.ui import results
from ..addon.ui.overview import overview
from ..addon.ui.translation import rpt, tip
from ..core.errors import GunfeelError
from ..core.files import safe_file_name
from ..core.rig.findings import FindingsError


class Job(Operator):
    """One undo step, whose expected failures are a message and never a traceback."""

    bl_options = {"REGISTER", "UNDO"}
    warning = ""  # `run` may set it. It is reported last, so that the status bar shows it
    keeps_pose = True  # an unkeyed one; see `AsksAboutPose` for an operator that does not

    @classmethod
    def unless(cls, problem: str) -> bool:
        """For `poll`: whether there is no problem. Blender shows one as the reason for a grey button."""
        if problem:
            cls.poll_message_set(tip(problem))
        return not problem

    def prepare(self) -> None:
        """What a base class does before `run`."""

    def run(self, context: Context) -> str | None:
        """Does the work, and returns what to tell the user."""
        raise NotImplementedError

    def execute(self, context: Context | None) -> set[Any]:
        assert context is not None
        try:
            with (
                progress.on_cursor(),
                keeping_pose() if self.keeps_pose else nullcontext(),
                following_renames(),
            ):
                self.prepare()
                message = self.run(context)
            if message:
                self.report({"INFO"}, rpt(message))
            if self.warning:
                self.report({"WARNING"}, rpt(self.warning))
        except GunfeelError as error:
            if isinstance(error, FindingsError):
                results.last.findings = error.findings
            self.report({"ERROR"}, rpt(str(error)))
            return {"CANCELLED"}
        finally:
            cache.note_change()
            for window in context.window_manager.windows:
                for area in window.screen.areas:
                    area.tag_redraw()
        return {"FINISHED"}


class RigJob(Job):
    """Needs a gun or a character."""

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return cls.unless(overview().problem)


class WeaponJob(Job):
    """Needs a gun that has the spec's bones."""

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        found = overview()
        return found.is_weapon or cls.unless(
            found.problem or "This needs a gun that is set up: press Conform in the Rig panel"
        )


class DialogJob(Job):
    """Asks for its properties in a dialog."""

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        return context.window_manager.invoke_props_dialog(self)


class YamlJob(Job):
    """Asks for a YAML file in the file browser, unless it is given one."""

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.yaml;*.yml", options={"HIDDEN"})

    def suggestion(self) -> Path | str:
        """The file that the browser starts at: by default, the last one chosen."""
        return self.filepath

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        if self.filepath and self.properties.is_property_set("filepath", ghost=False):
            return self.execute(context)
        self.filepath = str(self.suggestion())
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    @property
    def path(self) -> Path:
        return paths.resolve(self.filepath)


class SaveYamlJob(YamlJob):
    """Writes the file, and adds `.yaml` to a name that lacks it."""

    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def check(self, context: Context | None) -> bool:
        # The browser must warn about the very file that will be replaced.
        before, self.filepath = self.filepath, as_yaml(self.filepath)
        return self.filepath != before

    @property
    def path(self) -> Path:
        return paths.resolve(as_yaml(self.filepath))


def as_yaml(path: str) -> str:
    return with_suffix(path, ".yaml", ".yml")


def with_suffix(path: str, *suffixes: str) -> str:
    """The path with the first suffix added, unless it has one of them already or names no file."""
    is_whole = not Path(path).name or path.lower().endswith((*suffixes, "/", "\\"))
    return path if is_whole else path + suffixes[0]


def beside_blend(name: str) -> Path:
    """A YAML file of this name beside the open file or, if that is not saved, in the home folder."""
    folder = Path(bpy.data.filepath).parent if bpy.data.filepath else Path.home()
    return folder / f"{safe_file_name(name)}.yaml"
