"""Which objects an export holds."""

from bpy.types import Object

from ...core.errors import AssetError
from ...core.export.options import ExportOptions
from ..blender import relations
from ..properties.access import settings_of
from ..rig.arms import arm_bones_beside_gun
from ..rig.rig import Rig

PART_OF_ROLE = {"GUN": "gun", "ARMS": "arms", "ATTACHMENT": "attachments"}


def extra_objects(rig: Rig, options: ExportOptions) -> list[Object]:
    """What was asked for and is no member of the rig."""
    found = relations.bone_shapes(rig.armatures) if "shapes" in options.extras else set()
    for obj in rig.scene.objects:
        is_light = obj.type == "LIGHT" and "lights" in options.extras and not relations.is_hidden(obj)
        is_hidden_part = (
            "hidden" in options.extras and relations.has_surface(obj) and relations.is_hidden(obj)
        )
        is_shape = is_hidden_part and obj in relations.bone_shapes(rig.scene.objects)
        if (is_light or (is_hidden_part and not is_shape)) and settings_of(obj).role != "IGNORE":
            found.add(obj)
    return sorted(found - set(rig.objects), key=lambda obj: obj.name_full)


def shown_objects(rig: Rig, options: ExportOptions) -> list[Object]:
    """The rig's members that should be seen in the export, whether or not it can hold them."""
    return [obj for obj in _members(rig, options) if "hidden" in options.extras or not rig.is_hidden(obj)]


def chosen_objects(rig: Rig, options: ExportOptions) -> list[Object]:
    """The members to export: armatures, geometry, and the empties that hold geometry or mark a point."""
    members, shown = _members(rig, options), shown_objects(rig, options)
    surfaces = {obj for obj in shown if relations.has_surface(obj)}
    if not surfaces and rig.parts:
        raise AssetError(
            f"Nothing is left to export: the rig has no {' or '.join(options.parts)}. "
            "Choose other parts, or set the objects' Role in the Rig panel."
        )
    holders = {parent for obj in surfaces for parent in relations.ancestors(obj)}
    controls = {
        t for obj in rig.objects for _, c in relations.constraints(obj) for t, _ in relations.targets(c)
    }
    above_armatures = {parent for obj in rig.armatures for parent in relations.ancestors(obj)}

    def is_wanted(obj: Object) -> bool:
        if obj.type == "ARMATURE" or obj in surfaces:
            return True
        if obj.type == "EMPTY":
            return obj not in above_armatures and (obj in holders or (obj in shown and obj not in controls))
        return obj.type == "LIGHT" and "lights" in options.extras and obj in shown

    return [obj for obj in members if is_wanted(obj)]


def _members(rig: Rig, options: ExportOptions) -> list[Object]:
    def is_wanted(obj: Object) -> bool:
        has_wanted_arms = "arms" in options.parts and bool(arm_bones_beside_gun(obj))
        return PART_OF_ROLE.get(rig.role(obj)) in options.parts or has_wanted_arms

    return [obj for obj in rig.objects if not rig.is_weapon or is_wanted(obj)]
