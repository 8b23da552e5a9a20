"""Finding which objects of a scene make up the weapon."""

import numpy as np
from bpy.types import Object, Scene

from ...core.errors import AssetError, InputError, suggest
from ...core.maths.transforms import Array, transform_points
from ...core.rig import names
from ...core.rig.clusters import box_of, clusters, connected, gap_between, is_scenery, size_of
from ..blender import relations, visibility
from ..blender.relations import ancestors, has_surface, is_hidden, skin_of
from ..properties.access import settings_of
from .arms import is_named_arms, skinned_by


def find_members(scene: Scene, chosen: str = "") -> tuple[Object | None, list[Object]]:
    """The main armature, if there is one, and every object that takes part, by name."""
    shapes = relations.bone_shapes(scene.objects)
    objects = [obj for obj in scene.objects if obj not in shapes and _given_role(obj) != "IGNORE"]
    objects = [obj for obj in objects if not (settings_of(obj).view or is_default_cube(obj))]
    objects.sort(key=lambda obj: obj.name_full)
    by_name = {obj.name: obj for obj in objects}
    if chosen in scene.objects and _given_role(scene.objects[chosen]) == "IGNORE":
        raise InputError(f"'{chosen}' is set to Ignore. Change its Role, or start from the original file.")
    if chosen and chosen not in by_name:
        raise InputError(f"There is no object '{chosen}' to work on. {suggest(chosen, by_name)}")
    groups = _connected(objects)
    shown = (obj for obj in objects if not is_hidden(obj) or visibility.is_hidden_by_its_action(obj))
    visible = [obj for obj in shown if has_surface(obj)]
    rivals = _rival_armatures(objects, visible)
    if chosen:
        # Among its kin alone, or a conformed gun elsewhere would outrank this one's own armature.
        kin = [obj for obj in objects if obj in groups[by_name[chosen]]]
        rivals = _rival_armatures(kin, visible)
        rivals = _own_armature(by_name[chosen], kin, rivals) or _nearest_in_kin(by_name[chosen], rivals)
    if len(rivals) > 1:
        raise several_guns(rivals)

    armature = rivals[0] if rivals else None
    core = groups[armature] if armature else _largest_cluster(visible, groups, by_name.get(chosen))
    if armature and is_arms(armature) and all(role(o, armature) == "ARMS" for o in core if o in visible):
        core = [*core, *_oversized_gun([obj for obj in visible if obj not in core], core, groups)]
    members = set(core) | _lying_near(core, objects, groups, visible, alone=bool(chosen))
    if armature and chosen:
        others = {*_rival_armatures(objects, visible), *_guns_in_hand(objects, armature)} - {armature}
        own = relations.dependencies(armature) - others  # such as a wrapped gun that rides on shared arms
        rest = (obj for obj in members if (skin_of(obj) or obj) not in own)
        members -= {obj for obj in rest if relations.depends_on(obj, others, armature)}
    return armature, [obj for obj in objects if obj in members]


def role(obj: Object, main: Object | None) -> str:
    """What an object is to the weapon: GUN, ARMS or ATTACHMENT."""
    skin = skin_of(obj)
    if settings_of(obj).role != "AUTO":
        return settings_of(obj).role
    if obj == main:
        return "GUN"
    if obj.type == "ARMATURE" and is_arms(obj):
        return "ARMS"
    if skin and skin != main and settings_of(skin).role != "AUTO":
        return settings_of(skin).role
    is_named = skin is None and obj.type != "ARMATURE" and is_named_arms(obj)
    if is_named or (skin and obj.name in skinned_by(skin).arm_meshes):
        return "ARMS"
    if skin and skin != main and role(skin, main) == "ATTACHMENT":
        return "ATTACHMENT"
    if main and (relations.hangs_from(obj, main) or "").startswith("Function_"):
        return "ATTACHMENT"
    given = _given_role(obj)
    # A gun that is parented to a hand is still the gun.
    return given if given == "ATTACHMENT" else "GUN"


def is_arms(armature: Object) -> bool:
    """Whether an armature holds arms and no gun."""
    if settings_of(armature).role != "AUTO":
        return settings_of(armature).role == "ARMS"
    if names.is_weapon(armature.data.bones.keys()):
        return False
    skinned, bones = skinned_by(armature), [bone.name for bone in armature.data.bones if bone.use_deform]
    if skinned.arm_meshes or skinned.other_meshes:
        return not (skinned.other_meshes or names.names_a_gun(bones))
    is_named = names.is_arm(armature.name) or sum(map(names.is_arm, bones)) > 0.4 * len(bones)
    return is_named and not names.names_a_gun(bones)


def is_default_cube(obj: Object) -> bool:
    """Whether this is the cube of Blender's start-up file, just as it came."""
    if obj.type != "MESH" or len(obj.data.vertices) != 8 or settings_of(obj).role != "AUTO":
        return False
    is_unused = not (obj.parent or obj.modifiers or obj.constraints or obj.animation_data)
    corners = np.abs([vertex.co[:] for vertex in obj.data.vertices])
    is_unmoved = np.allclose(relations.array(obj.matrix_world), np.eye(4)) and np.allclose(corners, 1)
    return is_unused and is_unmoved and not obj.children


def _given_role(obj: Object) -> str:
    return next(
        (settings_of(link).role for link in (obj, *ancestors(obj)) if settings_of(link).role != "AUTO"),
        "AUTO",
    )


def _connected(objects: list[Object]) -> dict[Object, list[Object]]:
    known = set(objects)
    links = ((obj, other) for obj in objects for other in relations.dependencies(obj) if other in known)
    return {obj: group for group in connected(objects, links) for obj in group}


def _rival_armatures(objects: list[Object], visible: list[Object]) -> list[Object]:
    """The armatures that could each be the main one."""
    armatures = [obj for obj in objects if obj.type == "ARMATURE" and _given_role(obj) != "ATTACHMENT"]
    in_use = [obj for obj in armatures if any(obj == skin_of(m) or obj in ancestors(m) for m in visible)]
    weapons = [obj for obj in armatures if names.is_weapon(obj.data.bones.keys()) and not is_arms(obj)]
    guns = [obj for obj in in_use if not is_arms(obj)]
    marked = [obj for obj in armatures if settings_of(obj).role == "GUN"]
    found = marked or [obj for obj in weapons if obj in in_use] or weapons or guns or in_use
    found = found or ([] if visible else armatures)  # clips are often shipped without a mesh
    outermost = [obj for obj in found if not any(parent in found for parent in ancestors(obj))]
    if marked or weapons:
        return outermost
    # Of unmarked armatures that are constrained to each other, the one with most bones leads.
    outermost.sort(key=lambda obj: (not names.names_a_gun(obj.data.bones.keys()), -len(obj.data.bones)))
    rivals: list[Object] = []
    for obj in outermost:
        if not any(relations.depends_on(obj, {r}) or relations.depends_on(r, {obj}) for r in rivals):
            rivals.append(obj)
    return rivals


def _nearest_in_kin(chosen: Object, rivals: list[Object]) -> list[Object]:
    direct = [rival for rival in rivals if relations.depends_on(chosen, {rival})]
    return [chosen] if chosen in rivals else direct or rivals


def _own_armature(chosen: Object, kin: list[Object], rivals: list[Object]) -> list[Object]:
    """A chosen gun's own armature, or the one that Conform put round it, where guns share their arms."""
    line = [skin_of(chosen) or chosen, *ancestors(skin_of(chosen) or chosen)]
    own = next((obj for obj in line if obj.type == "ARMATURE"), None)
    if own is None or own in rivals or is_arms(own) or _given_role(own) == "ATTACHMENT":
        return []
    weapons = [obj for obj in kin if obj.type == "ARMATURE" and names.is_weapon(obj.data.bones.keys())]
    wrappers = [obj for obj in weapons if obj == own.parent or own in relations.dependencies(obj)]
    return wrappers or ([own] if names.names_a_gun(own.data.bones.keys()) else [])


def _guns_in_hand(objects: list[Object], main: Object) -> list[Object]:
    """The armatures of further guns that ride on the arms, which a conformed gun would otherwise outrank."""
    armatures = [obj for obj in objects if obj.type == "ARMATURE" and _given_role(obj) == "AUTO"]
    arms = set(filter(is_arms, armatures))
    guns = [obj for obj in armatures if len(obj.data.bones) > 1 and names.names_a_gun(obj.data.bones.keys())]
    own = relations.dependencies(main)
    return [obj for obj in guns if obj not in own and relations.depends_on(obj, arms, main)]


def _largest_cluster(
    visible: list[Object], groups: dict[Object, list[Object]], chosen: Object | None
) -> list[Object]:
    solid = [obj for obj in visible if not _is_sheet(_box([obj]))]
    if not solid:
        raise AssetError(
            "There is no gun in the scene: it holds no visible mesh. "
            "Unhide the gun, in viewports and in renders, or open another file."
        )
    found = [[solid[index] for index in cluster] for cluster in clusters([_box([obj]) for obj in solid])]
    if chosen:
        wanted = set(groups[chosen]) if chosen not in solid else {chosen}
        found = [cluster for cluster in found if wanted & set(cluster)] or found
    sizes = [size_of(_box(cluster)) for cluster in found]
    alike = [cluster[0] for cluster, size in zip(found, sizes, strict=True) if size > 0.6 * sizes[0]]
    if len(alike) > 1:
        raise several_guns(alike)
    if chosen:
        return [*found[0], *(parent for obj in found[0] for parent in ancestors(obj))]
    return [member for obj in found[0] for member in groups[obj]]


def _oversized_gun(
    others: list[Object], arms: list[Object], groups: dict[Object, list[Object]]
) -> list[Object]:
    """A long, thin thing that dwarfs empty arms. It is no scenery, but a gun that is yet to be resized."""
    solid = [obj for obj in others if not _is_sheet(_box([obj]))]
    largest = [solid[index] for group in clusters([_box([obj]) for obj in solid])[:1] for index in group]
    if not largest or not is_scenery(_box(largest), _box(arms)):
        return []
    narrowest, height, length = np.sort(np.ptp(_box(largest), axis=0))
    faces = [len(obj.data.polygons) for obj in largest if obj.type == "MESH"]
    is_a_gun = length > 3 * narrowest and height > 1.3 * narrowest and sum(faces) > 12  # a wall has fewer
    return [member for obj in largest for member in groups[obj]] if is_a_gun else []


def _lying_near(
    core: list[Object],
    objects: list[Object],
    groups: dict[Object, list[Object]],
    visible: list[Object],
    alone: bool,
) -> set[Object]:
    """The loose parts and empties near the gun. Beside another gun, only what touches this one counts."""
    shown = [obj for obj in core if obj in visible]
    if not shown:
        return {member for obj in visible for member in groups[obj]}
    weapon = _box(shown)
    near: set[Object] = set()
    for obj in objects:
        if obj in core or obj in near or not (obj in visible or obj.type == "EMPTY"):
            continue
        group = groups[obj]
        box = _box([member for member in group if member in visible] or [obj])
        touches = gap_between(box, weapon) <= 0.05 * size_of(weapon)
        is_rig = any(member.type == "ARMATURE" and not is_arms(member) for member in group)
        if _given_role(obj) != "AUTO" and not alone:
            near.update(group)
        elif not is_scenery(box, weapon) and (touches or (obj in visible and not alone)):
            near.update(() if alone and is_rig else group)
    return near


def _box(objects: list[Object]) -> Array:
    corners = [
        transform_points(relations.array(obj.matrix_world), np.array(obj.bound_box)) for obj in objects
    ]
    return box_of(np.concatenate(corners))


def _is_sheet(box: Array) -> bool:
    return bool((box[1] - box[0]).min() < 1e-4 * size_of(box))


def several_guns(guns: list[Object]) -> AssetError:
    """The error that asks which gun is meant."""
    listed = " and ".join(f"'{obj.name}'" for obj in guns[:4])
    return AssetError(
        f"The scene holds {len(guns)} guns or rigs: {listed}. Name one in the Rig panel's Work On field "
        "(--object NAME), or keep one to a file."
    )
