"""The Feel panel's buttons."""

import contextlib
from pathlib import Path
from typing import Any

from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, Object

from ..addon import tuning
from ..addon.blender import relations
from ..addon.rig import profile
from ..addon.ui import curve_editor, feel_edits
from ..addon.ui.feel_fields import choice_title
from ..addon.ui.overview import overview, scene_armature
from ..addon.ui.translation import rpt, tip
from ..core.control.conditions import Conditions
from ..core.data.params import Param, shown_unit
from ..core.errors import GunfeelError, InputError
from ..core.feel.crosshair import AddedState
from ..core.tuning.entries import declared_at, entry_at, value_of
from ..core.tuning.parameters import PARAMETERS, full_title, is_numeric
from .base import Job, SaveYamlJob, YamlJob, beside_blend

_HIDDEN = {"HIDDEN", "SKIP_SAVE"}


class GunJob(Job):
    """Needs an armature to hold the feel. It need not be conformed yet."""

    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return bool(overview().main) or cls.unless("There is no gun with an armature: press Conform")


class ProfileJob(YamlJob, GunJob):
    def suggestion(self) -> Path:
        with contextlib.suppress(GunfeelError):
            if isinstance(base := profile.base_of(scene_armature()), Path):
                return base
        return beside_blend(scene_armature().name)


class GUNFEEL_OT_use_preset(GunJob):
    bl_idname = "gunfeel.use_preset"
    bl_label = "Use Preset"
    bl_description = "Extend this preset. The gun's own overrides stay"

    preset: StringProperty(default="rifle", options=_HIDDEN)

    def run(self, context: Context) -> None:
        relations.check_editable(scene_armature())
        profile.set_base(scene_armature(), self.preset)


class GUNFEEL_OT_load_profile(ProfileJob):
    bl_idname = "gunfeel.load_profile"
    bl_label = "Load Profile"
    bl_description = (
        "Extend a YAML profile. Editing that file retunes every gun that extends it. "
        "The gun's own overrides stay"
    )

    def run(self, context: Context) -> None:
        relations.check_editable(scene_armature())
        profile.set_base(scene_armature(), self.path)


class GUNFEEL_OT_save_profile(SaveYamlJob, ProfileJob):
    bl_idname = "gunfeel.save_profile"
    bl_label = "Save Profile"
    bl_description = (
        "Write this gun's feel as a YAML profile that other guns can extend. Saving over the shared file "
        "moves the overrides into it, and drops its comments"
    )

    use: BoolProperty(
        name="Extend the Saved File",
        description="Make the file this gun's profile, and clear the overrides that it now holds",
        default=True,
    )

    def run(self, context: Context) -> str:
        tuning.save_profile(scene_armature(), self.path, self.use)
        return rpt("Saved {path}", path=self.path)


class GUNFEEL_OT_revert_feel(GunJob):
    bl_idname = "gunfeel.revert_feel"
    bl_label = "Revert to Profile"
    bl_description = "Remove this gun's overrides of a parameter, a layer or everything"

    path: StringProperty(description="A parameter, a layer, or nothing for all", options=_HIDDEN)

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        path = properties.path
        if not path:
            return tip("Remove all of this gun's overrides")
        if path not in PARAMETERS and not entry_at(path):
            return tip("Remove all of this gun's overrides of {layer}", layer=tip(full_title(path)))
        try:
            spoken = _spoken(value_of(profile.live_base(scene_armature()), path), declared_at(path))
        except (GunfeelError, KeyError):
            spoken = ""
        if not spoken:
            return tip("Remove this override")
        return tip("This gun overrides it. Go back to the profile's: {value}", value=spoken)

    def run(self, context: Context) -> None:
        feel_edits.revert(scene_armature(), self.path)


class GUNFEEL_OT_edit_curve(GunJob):
    bl_idname = "gunfeel.edit_curve"
    bl_label = "Edit Curve"
    bl_description = "Show or hide this curve. Dragging a point makes it hand-keyed"

    path: StringProperty(options=_HIDDEN)

    def run(self, context: Context) -> None:
        was_open = curve_editor.widget(scene_armature(), self.path)
        curve_editor.close_editor()
        if not was_open:
            curve_editor.open_editor(scene_armature(), self.path)


class GUNFEEL_OT_add_crosshair_state(GunJob):
    bl_idname = "gunfeel.add_crosshair_state"
    bl_label = "Add State"
    bl_description = "Add a size of the crosshair with conditions of its own, such as for a crouch walk"

    def run(self, context: Context) -> None:
        feel_edits.add_state(scene_armature())


class GUNFEEL_OT_remove_crosshair_state(GunJob):
    bl_idname = "gunfeel.remove_crosshair_state"
    bl_label = "Remove State"
    bl_description = "Remove this state. One that the profile brings stays in the list, turned off"

    state: StringProperty(options=_HIDDEN)

    def run(self, context: Context) -> None:
        feel_edits.remove_state(scene_armature(), self.state)


class AttachmentJob(GunJob):
    attachment: StringProperty(options=_HIDDEN)

    def found(self, context: Context) -> Object:
        if self.attachment not in context.scene.objects:
            raise InputError(f"There is no object '{self.attachment}'. Name one of the gun's attachments.")
        return context.scene.objects[self.attachment]


class GUNFEEL_OT_show_multipliers(AttachmentJob):
    bl_idname = "gunfeel.show_multipliers"
    bl_label = "Show Multipliers"
    bl_description = "Show or hide what this attachment does to the feel"

    def run(self, context: Context) -> None:
        factors = context.scene.gunfeel_factors
        factors.attachment = "" if factors.attachment == self.attachment else self.attachment


class GUNFEEL_OT_add_multiplier(AttachmentJob):
    bl_idname = "gunfeel.add_multiplier"
    bl_label = "Add Multiplier"
    bl_description = "Choose a parameter for this attachment to multiply"
    bl_property = "path"

    path: EnumProperty(
        name="Parameter",
        description="The parameter to multiply",
        items=[
            (path, full_title(path), found.help) for path, found in PARAMETERS.items() if is_numeric(found)
        ],
    )

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> None:
        attachment = self.found(context)
        tuning.set_multiplier(attachment, self.path, tuning.multipliers_of(attachment).get(self.path, 1.0))
        context.scene.gunfeel_factors.attachment = attachment.name


class GUNFEEL_OT_remove_multiplier(AttachmentJob):
    bl_idname = "gunfeel.remove_multiplier"
    bl_label = "Remove Multiplier"
    bl_description = "Stop this attachment from changing it"

    path: StringProperty(description="A parameter, or nothing for all", options=_HIDDEN)

    def run(self, context: Context) -> None:
        tuning.remove_multiplier(self.found(context), self.path)


def _spoken(value: Any, declared: Param) -> str:
    """A value in a tooltip's words, or nothing for one that is too much to say."""
    if isinstance(value, dict | AddedState):
        return ""
    if isinstance(value, Conditions):
        return str(value) or tip("Off")
    if value == ():
        return tip("None")
    if isinstance(value, bool):
        return tip("On" if value else "Off")
    if isinstance(value, int | float):
        unit, scale = shown_unit(declared)
        return f"{value * scale:g} {unit}".strip()
    if isinstance(value, tuple):
        if isinstance(value[0], tuple):
            return tip("{count} kicks", count=len(value))
        return ", ".join(_spoken(n, declared) for n in value)
    return tip(choice_title(value if isinstance(value, str) else value.name or "keyed"))
