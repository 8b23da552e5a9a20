"""Loading a moveset again from the file that it came from."""

import contextlib
from typing import Any

from bpy.props import BoolProperty
from bpy.types import Context, Event

from ..addon.files.moveset_source import edits_at_stake, reload_moveset, source_of
from ..addon.properties.access import moveset_record_of
from ..addon.ui.focus import active_rig, focus
from ..addon.ui.translation import iface, rpt, tip
from ..core.errors import GunfeelError
from .moveset import MovesetJob

_MOST_NAMES = 4


class ReloadMoveset(MovesetJob):
    bl_idname = "gunfeel.reload_moveset"
    bl_label = "Reload Moveset"
    bl_description = (
        "Load the moveset again from its YAML file and those that it extends. "
        "It asks first if that would undo edits made here"
    )
    bl_options = {"UNDO"}

    discard_edits: BoolProperty(
        name="Discard Edits",
        description="Reload even if that undoes edits made in Blender",
        options={"HIDDEN", "SKIP_SAVE"},
    )

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        if (found := focus()) and not moveset_record_of(found.armature).source:
            return cls.unless("The moveset did not come from a file: press Load YAML")
        return super().poll(context)

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        source = moveset_record_of(found.armature).source if (found := focus()) else ""
        return f"{tip(cls.bl_description)}.\n{source}"

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        with contextlib.suppress(GunfeelError):  # `execute` reports it
            if edits := edits_at_stake(active_rig()):
                names = [part or iface("the moveset") for part in edits]
                listed = ", ".join(names[:_MOST_NAMES]) + (", …" if names[_MOST_NAMES:] else "")
                self.discard_edits = True
                return context.window_manager.invoke_confirm(
                    self,
                    event,
                    message=iface("This undoes the edits made here to {names}.", names=listed),
                    confirm_text=iface("Discard Edits"),
                    icon="WARNING",
                )
        return self.execute(context)

    def run(self, context: Context) -> str:
        rig = active_rig()
        for problem in reload_moveset(rig, self.discard_edits):
            self.report({"WARNING"}, rpt(str(problem)))
        return rpt("Loaded {name}", name=source_of(rig.main).name)
