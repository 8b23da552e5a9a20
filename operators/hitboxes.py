"""The Hurtboxes panel's buttons."""

from collections.abc import Iterator
from contextlib import contextmanager

from bpy.props import BoolProperty
from bpy.types import Context, Object

from ..addon import hitboxes
from ..addon.blender.state import object_mode
from ..addon.properties.access import hitbox_list_of
from ..addon.ui.focus import character
from ..addon.ui.hitbox_fields import active_box
from ..addon.ui.translation import rpt
from ..core.errors import AssetError
from .base import Job


class CharacterJob(Job):
    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return bool(character()) or cls.unless("Select a character's armature or mesh")

    @property
    def armature(self) -> Object:
        armature = character()
        assert armature is not None
        return armature


@contextmanager
def active_bone(armature: Object) -> Iterator[str]:
    """Gives the name of the active bone, or else the first, in Object Mode."""
    with object_mode():
        bones = armature.data.bones
        if not bones:
            raise AssetError(f"'{armature.name}' has no bones. Add one in Edit Mode.")
        yield (bones.active or bones[0]).name


class GUNFEEL_OT_fit_hitboxes(CharacterJob):
    bl_idname = "gunfeel.fit_hitboxes"
    bl_label = "Fit Hurtboxes"
    bl_description = (
        "Size a capsule for each bone from the mesh that it moves. "
        "Fitting again resizes them, and keeps their names and multipliers"
    )

    only_selected: BoolProperty(
        name="Only Selected Meshes",
        description="Fit to the selected meshes, props on bones included, and not to every skinned one",
    )

    def run(self, context: Context) -> str:
        count = hitboxes.fit_to_mesh(self.armature, context.selected_objects if self.only_selected else None)
        hitbox_list_of(self.armature).show = True
        text = "Fitted 1 hurtbox to '{name}'" if count == 1 else "Fitted {count} hurtboxes to '{name}'"
        return rpt(text, count=count, name=self.armature.name)


class GUNFEEL_OT_add_hitbox(CharacterJob):
    bl_idname = "gunfeel.add_hitbox"
    bl_label = "Add Hurtbox"
    bl_description = "Add a hurtbox on the active bone"

    def run(self, context: Context) -> None:
        with active_bone(self.armature) as bone:
            hitboxes.add_hitbox(self.armature, bone)


class GUNFEEL_OT_remove_hitbox(CharacterJob):
    bl_idname = "gunfeel.remove_hitbox"
    bl_label = "Remove Hurtbox"
    bl_description = "Remove the active hurtbox"

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return bool(active_box(character())) or cls.unless("There is no hurtbox")

    def run(self, context: Context) -> None:
        hitboxes.remove_hitboxes(self.armature, hitbox_list_of(self.armature).active)


class GUNFEEL_OT_clear_hitboxes(CharacterJob):
    bl_idname = "gunfeel.clear_hitboxes"
    bl_label = "Clear Hurtboxes"
    bl_description = "Remove all of this character's hurtboxes"

    def run(self, context: Context) -> None:
        hitboxes.remove_hitboxes(self.armature)
