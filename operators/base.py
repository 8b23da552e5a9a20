"""What every operator shares."""

from typing import Any

from bpy.types import Context, Operator

from ..addon.blender import cache, progress
from ..addon.ui import results
from ..addon.ui.overview import overview
from ..addon.ui.translation import rpt, tip
from ..core.errors import GunfeelError
from ..core.rig.findings import FindingsError


class Job(Operator):
    """One undo step, whose expected failures are a message and never a traceback."""

    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Context) -> str | None:
        """Does the work, and returns what to tell the user."""
        raise NotImplementedError

    def execute(self, context: Context | None) -> set[Any]:
        assert context is not None
        try:
            with progress.on_cursor():
                message = self.run(context)
            if message:
                self.report({"INFO"}, rpt(message))
        except GunfeelError as error:
            if isinstance(error, FindingsError):
                results.last.findings = error.findings
            self.report({"ERROR"}, rpt(str(error)))
            return {"CANCELLED"}
        finally:
            cache.clear()
            for window in context.window_manager.windows:
                for area in window.screen.areas:
                    area.tag_redraw()
        return {"FINISHED"}


class RigJob(Job):
    """Needs a gun or a character."""

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        if problem := overview().problem:
            cls.poll_message_set(tip(problem))
        return not problem


class WeaponJob(Job):
    """Needs a gun that has the spec's bones."""

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        found = overview()
        if not found.is_weapon:
            cls.poll_message_set(tip(found.problem or "The gun has no HP_ bones yet: press Conform"))
        return found.is_weapon
