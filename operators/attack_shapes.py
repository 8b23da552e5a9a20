"""The Attack Shapes panel's buttons, and the drag of a shape's handle."""

from typing import Any

from bpy.props import EnumProperty
from bpy.types import Context, Event, Operator
from bpy_extras.view3d_utils import region_2d_to_location_3d
from mathutils import Vector

from ..addon import hitboxes
from ..addon.blender.relations import is_editable
from ..addon.edits.shape_edits import fit_attack_shape
from ..addon.properties.access import shape_list_of
from ..addon.ui import swings
from ..addon.ui.focus import character
from ..addon.ui.hitbox_fields import active_shape, shape_handles
from ..addon.ui.translation import rpt
from ..core.ballistics.capsule import Capsule
from ..core.errors import AssetError
from .base import Job
from .events import ClipJob
from .hitboxes import CharacterJob, active_bone


class GUNFEEL_OT_fit_attack_shape(Job):
    bl_idname = "gunfeel.fit_attack_shape"
    bl_label = "Fit Attack Shape"
    bl_description = (
        "Fit a capsule to the selected weapon, or in Edit Mode to the selected vertices, on the bone that "
        "carries it. Fitting a weapon again resizes its shape"
    )

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return bool(_weapons(context)) or cls.unless("Select a weapon that follows a bone")

    def run(self, context: Context) -> str:
        shape = fit_attack_shape(_weapons(context))
        return rpt("Fitted '{name}' on the bone '{bone}'", name=shape.name, bone=shape.bone)


def _weapons(context: Any) -> list[Any]:
    """The selected objects but armatures, the active one first."""
    layer = context.view_layer.objects
    chosen = [obj for obj in layer if obj and not obj.pose and (obj.select_get() or obj.mode == "EDIT")]
    return sorted(chosen, key=lambda obj: obj != layer.active)


class GUNFEEL_OT_add_attack_shape(CharacterJob):
    bl_idname = "gunfeel.add_attack_shape"
    bl_label = "Add Attack Shape"
    bl_description = "Add an attack shape on the active bone, for a fist, a foot or a tail"

    def run(self, context: Context) -> None:
        with active_bone(self.armature) as bone:
            hitboxes.add_hitbox(self.armature, bone, shape_list_of(self.armature))
        shape_list_of(self.armature).show = True


class GUNFEEL_OT_remove_attack_shape(CharacterJob):
    bl_idname = "gunfeel.remove_attack_shape"
    bl_label = "Remove Attack Shape"
    bl_description = "Remove the active attack shape. The events that name it stay"

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return bool(active_shape(character())) or cls.unless("There is no attack shape")

    def run(self, context: Context) -> None:
        stored = shape_list_of(self.armature)
        hitboxes.remove_hitboxes(self.armature, stored.active, stored)


class GUNFEEL_OT_add_active_frames(ClipJob):
    bl_idname = "gunfeel.add_active_frames"
    bl_label = "Add Hitbox at Active Frames"
    bl_description = "Add a hitbox event that opens the active attack shape while it moves fastest"

    def run(self, context: Context) -> str:
        swings.sample()
        if not (offered := swings.offer()):
            raise AssetError(
                "There are no active frames to offer. They need a clip without a hitbox, in which the "
                "active attack shape moves fast. Add the event in the Events panel."
            )
        swings.take_offer(offered)
        return rpt("Added a hitbox from frame {frame} to {end:g}", frame=offered.frame, end=offered.end)


class GUNFEEL_OT_drag_attack_shape(Operator):
    bl_idname = "gunfeel.drag_attack_shape"
    bl_label = "Edit Attack Shape"
    bl_description = "Drag to move this end of the attack shape, or to change its radius. Shift is slower"
    bl_options = {"UNDO", "INTERNAL", "BLOCKING"}

    part: EnumProperty(items=[(name, name.title(), "") for name in ("start", "end", "radius")])

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        armature = character()
        return bool(armature and is_editable(armature) and context.region_data and shape_handles(context))

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        box = active_shape(character())
        self.before = Capsule(box.start[:], box.end[:], box.radius)
        self.matrix, places = shape_handles(context)  # type: ignore[misc]
        self.place = places[self.part]
        self.mouse = self._under(context, event)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context | None, event: Event | None) -> set[Any]:
        box = active_shape(character())
        if event.type in ("ESC", "RIGHTMOUSE"):
            box.start, box.end, box.radius = self.before
            context.area.tag_redraw()
            return {"CANCELLED"}
        if event.type == "MOUSEMOVE":
            mouse = self._under(context, event)
            self.place, self.mouse = self.place + (mouse - self.mouse) * (0.1 if event.shift else 1), mouse
            point: Any = (self.matrix.inverted_safe() @ self.place)[:]
            if self.part == "radius":
                box.radius = (Vector(point) - Vector(self.before.core_point(point))).length
            else:
                setattr(box, self.part, point)
            context.area.tag_redraw()
        return {"FINISHED"} if (event.type, event.value) == ("LEFTMOUSE", "RELEASE") else {"RUNNING_MODAL"}

    def _under(self, context: Any, event: Any) -> Vector:
        """The point under the mouse that is as far from the viewer as the handle."""
        mouse = event.mouse_region_x, event.mouse_region_y
        return region_2d_to_location_3d(context.region, context.region_data, mouse, self.place)
