"""Finding which objects of a scene make up the weapon."""

from collections.abc import Iterable

import numpy as np
from bpy.types import Object, Scene

from ...core.errors import AssetError, InputError, suggest
from ...core.maths.transforms import Array, transform_points
from ...core.rig import names
from ...core.rig.clusters import box_of, clusters, gap_between, is_scenery, size_of
from ..blender import relations, visibility
from ..blender.relations import ancestors, has_surface, is_hidden, skin_of
from ..properties.access import settings_of


def find_members(scene: Scene, chosen: str = "") -> tuple[Object | None, list[Object]]:
    """The main armature, if there is one, and every object that takes part, by name."""
    shapes = relations.bone_shapes(scene.objects)
    objects = [obj for obj in scene.objects if obj not in shapes and _given_role(obj) != "IGNORE"]
    objects = [obj for obj in objects if not settings_of(obj).view]
    objects.sort(key=lambda obj: obj.name_full)
    by_name = {obj.name: obj for obj in objects}
    if chosen and chosen not in by_name:
        raise InputError(f"There is no object '{chosen}' to work on. {suggest(chosen, by_name)}")
    groups = _connected(objects)
    shown = (obj for obj in objects if not is_hidden(obj) or visibility.is_hidden_by_its_action(obj))
    visible = [obj for obj in shown if has_surface(obj)]
    rivals = _rival_armatures(objects, visible)
    if chosen:
        # Among its kin alone, or a conformed gun elsewhere would outrank this one's own armature.
        kin = [obj for obj in objects if obj in groups[by_name[chosen]]]
        rivals = _nearest_in_kin(by_name[chosen], _rival_armatures(kin, visible))
    if len(rivals) > 1:
        raise _several(rivals)

    armature = rivals[0] if rivals else None
    core = groups[armature] if armature else _largest_cluster(visible, groups, by_name.get(chosen))
    members = set(core) | _lying_near(core, objects, groups, visible, alone=bool(chosen))
    if armature and chosen:
        others = set(_rival_armatures(objects, visible)) - {armature}
        members -= {obj for obj in members if relations.depends_on(obj, others, armature)}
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
    if skin and skin != main:
        return role(skin, main)
    if obj.type != "ARMATURE" and (names.is_arm(obj.name) or _mostly_arms(g.name for g in obj.vertex_groups)):
        return "GUN" if _holds_gun_too(obj) else "ARMS"
    if main and (relations.hangs_from(obj, main) or "").startswith("Function_"):
        return "ATTACHMENT"
    given = _given_role(obj)
    # A gun that is parented to a hand is still the gun.
    return given if given == "ATTACHMENT" else "GUN"


def is_arms(armature: Object) -> bool:
    """Whether an armature holds arms and no gun."""
    if settings_of(armature).role != "AUTO":
        return settings_of(armature).role == "ARMS"
    bones = [bone.name for bone in armature.data.bones if bone.use_deform]
    has_gun = names.is_weapon(armature.data.bones.keys()) or names.names_a_gun(bones)
    return not has_gun and (names.is_arm(armature.name) or _mostly_arms(bones))


def _mostly_arms(bones: Iterable[str]) -> bool:
    arm_like = [names.is_arm(name) for name in bones]
    return sum(arm_like) > 0.4 * len(arm_like)


def _holds_gun_too(obj: Object) -> bool:
    """Whether a mesh is weighted to gun bones too. Importers give it a group for every bone anyway."""
    if obj.type != "MESH" or not obj.vertex_groups:
        return False
    groups = obj.vertex_groups.keys()
    some = obj.data.vertices[:][:: len(obj.data.vertices) // 200 + 1]
    strongest = [max(vertex.groups, key=lambda entry: entry.weight).group for vertex in some if vertex.groups]
    bones = [groups[index] for index in strongest if index < len(groups)]
    return names.names_a_gun(bones) or not (names.is_arm(obj.name) or _mostly_arms(bones))


def _given_role(obj: Object) -> str:
    return next(
        (settings_of(link).role for link in (obj, *ancestors(obj)) if settings_of(link).role != "AUTO"),
        "AUTO",
    )


def _connected(objects: list[Object]) -> dict[Object, list[Object]]:
    groups = {obj: [obj] for obj in objects}
    for obj in objects:
        for other in relations.dependencies(obj):
            if other in groups and groups[other] is not groups[obj]:
                larger, smaller = sorted((groups[obj], groups[other]), key=len, reverse=True)
                larger.extend(smaller)
                groups.update(dict.fromkeys(smaller, larger))
    return groups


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
        raise _several(alike)
    if chosen:
        return [*found[0], *(parent for obj in found[0] for parent in ancestors(obj))]
    return [member for obj in found[0] for member in groups[obj]]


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


def _several(guns: list[Object]) -> AssetError:
    listed = " and ".join(f"'{obj.name}'" for obj in guns[:4])
    return AssetError(
        f"The scene holds {len(guns)} guns or rigs: {listed}. Name one with `--object {guns[0].name}` "
        "or in the panel's Weapon field, or keep one to a file."
    )
