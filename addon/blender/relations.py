"""How objects and bones hang together."""

from collections.abc import Iterator
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import ID, ArmatureModifier, Constraint, Object
from mathutils import Matrix

from ...core.errors import AssetError
from ...core.maths.transforms import Array
from ...core.rig import names
from .drivers import drivers_of

GEOMETRY_TYPES = ("MESH", "CURVE", "SURFACE", "FONT")

_BUILDING = ("NODES", "SCREW")  # modifiers that give a bare curve faces


def array(matrix: Matrix) -> Array:
    return np.array(matrix, float)


def is_editable(data: Any) -> bool:
    """Whether changes to the data are saved. Python can change linked data too, but to no effect."""
    override = data.override_library
    return data.library is None and not (override and override.is_system_override)


def check_editable(obj: Object) -> None:
    if not is_editable(obj):
        raise AssetError(
            f"'{obj.name}' is linked, so changes here would not be saved. "
            "Edit it in its own file, or make an editable library override."
        )


def is_local(data: Any) -> bool:
    return data.library is None and data.override_library is None


def original_of(obj: Object) -> Object | None:
    """The linked object that a library override stands for."""
    return cast(Object, obj.override_library.reference) if obj.override_library else None


def bones_of(armature: Object) -> Any:
    """An armature's bones by their present names, which in Edit Mode only its edit bones have."""
    return armature.data.edit_bones if armature.data.is_editmode else armature.data.bones


def is_hidden(obj: Object) -> bool:
    return obj.hide_render or not obj.visible_get() or not collection_renders(obj)


def collection_renders(obj: Object) -> bool:
    """Whether any of the scene's collections that hold the object is rendered."""
    rendered = [bpy.context.scene.collection]
    for collection in rendered:
        rendered.extend(child for child in collection.children if not child.hide_render)
    return any(collection.objects.get(obj.name) for collection in rendered)


def has_surface(obj: Object) -> bool:
    if obj.type == "MESH":
        return bool(obj.data.polygons) or any(modifier.type != "ARMATURE" for modifier in obj.modifiers)
    if obj.type == "CURVE":
        curve = obj.data
        is_solid = curve.bevel_depth or curve.extrude or curve.bevel_object or curve.dimensions == "2D"
        return bool(is_solid) or any(modifier.type in _BUILDING for modifier in obj.modifiers)
    return obj.type in GEOMETRY_TYPES or any(instanced(obj))


def instanced(obj: Object) -> Iterator[tuple[Object, Matrix]]:
    """The geometry that an empty shows from a collection, each with its matrix relative to the empty."""
    if obj.instance_type == "COLLECTION" and obj.instance_collection:
        shift = Matrix.Translation(-obj.instance_collection.instance_offset)
        members = sorted(obj.instance_collection.all_objects, key=lambda member: member.name)
        shapes = bone_shapes(members)
        for member in members:
            if member.hide_render or member.hide_viewport or member in shapes:
                continue
            if member.type in GEOMETRY_TYPES:
                yield member, shift @ member.matrix_world
            for inner, matrix in instanced(member):
                yield inner, shift @ member.matrix_world @ matrix


def bone_shapes(objects: Any) -> set[Object]:
    return {bone.custom_shape for obj in objects if obj.pose for bone in obj.pose.bones if bone.custom_shape}


def armature_modifiers(obj: Object) -> list[Any]:
    return [m for m in obj.modifiers if isinstance(m, ArmatureModifier) and m.object and m.show_viewport]


def skin_of(obj: Object) -> Object | None:
    """The armature that deforms an object."""
    if obj.parent and obj.parent_type == "ARMATURE":
        return obj.parent
    return next((modifier.object for modifier in armature_modifiers(obj)), None)


def deforming_groups(obj: Object) -> dict[int, str]:
    """The names, by index, of the vertex groups that belong to a deforming bone of the object's armature."""
    skin = skin_of(obj)
    deforming = {bone.name for bone in skin.data.bones if bone.use_deform} if skin else set()
    return {group.index: group.name for group in obj.vertex_groups if group.name in deforming}


def parent_bone(obj: Object) -> str | None:
    on_bone = obj.parent and obj.parent_type == "BONE" and obj.parent_bone in obj.parent.data.bones
    return obj.parent_bone if on_bone else None


def view_role(obj: Any) -> str:
    """CAMERA or PLAYER for the objects that show a take through the sights, and otherwise nothing."""
    return obj.gunfeel.view


def is_player(obj: Object | None) -> bool:
    """Whether this is the empty that carries a rig along with a take's camera. It is no part of the rig."""
    return obj is not None and view_role(obj) == "PLAYER"


def ancestors(obj: Object) -> Iterator[Object]:
    while obj.parent and not is_player(obj.parent):
        obj = obj.parent
        yield obj


def is_under(bone: Any, name: str) -> bool:
    """Whether a bone is, or descends from, the named one."""
    return bone.name == name or any(parent.name == name for parent in bone.parent_recursive)


def hangs_from(obj: Object, armature: Object) -> str | None:
    """The armature's bone that the object, or an ancestor of it, is parented to."""
    return next((parent_bone(link) for link in (obj, *ancestors(obj)) if link.parent == armature), None)


def hangs_under_hp_root(obj: Object, armature: Object) -> bool:
    bone = hangs_from(obj, armature)
    return bone is not None and is_under(armature.data.bones[bone], names.HP_ROOT)


def constraints(obj: Object) -> Iterator[tuple[Any, Constraint]]:
    """Each constraint that is switched on, with the object or pose bone that holds it."""
    for holder in (obj, *(obj.pose.bones if obj.pose else ())):
        for constraint in holder.constraints:
            if not constraint.mute:
                yield holder, constraint


def targets(constraint: Any) -> list[tuple[Object, str]]:
    """The constraint's targets, each an object and a bone's name, which may be empty."""
    found = [(item.target, item.subtarget) for item in getattr(constraint, "targets", ())]
    for target, bone in (("target", "subtarget"), ("pole_target", "pole_subtarget")):
        found.append((getattr(constraint, target, None), getattr(constraint, bone, "")))
    return [(obj, bone if obj.type == "ARMATURE" else "") for obj, bone in found if obj]


def dependencies(obj: Object) -> set[Object]:
    """The other objects that place or deform this one."""
    found = {target for _, constraint in constraints(obj) for target, _ in targets(constraint)}
    return {other for other in (*found, obj.parent, skin_of(obj)) if other and other != obj}


def depends_on(obj: Object, wanted: set[Object], stop: Object | None = None) -> bool:
    """Whether the object is one of `wanted`, or is placed by one without going through `stop`."""
    seen = [obj]
    for current in seen:
        if current in wanted:
            return True
        if current != stop:
            seen.extend(dependencies(current) - set(seen))
    return False


def driven_paths(owner: ID) -> set[str]:
    return {curve.data_path for curve in drivers_of(owner)}
