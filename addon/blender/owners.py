"""The data blocks that a clip can animate: objects, and whatever they use."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import bpy
from bpy.types import ID, Key, Object

from . import drivers, relations
from .actions import animation_of

# What these hold is no part of the object that names them.
_NOT_ENTERED = ("ACTION", "COLLECTION", "SCENE")
_LOOKS = ("MATERIAL", "LIGHT", "CAMERA", "WORLD")

Address = tuple[str, bool]  # a name, and whether it stands for that object's shape keys


def owners_of(objects: list[Object]) -> dict[ID, Object]:
    """Everything that a clip of these objects can animate, with the object that it belongs to.

    That is the objects, their shape keys, and each animated block that they use however indirectly:
    a path's curve, a material, or an empty that a driver reads.
    """
    owners: dict[ID, Object] = {obj: obj for obj in objects}
    for obj in objects:
        if keys := getattr(obj.data, "shape_keys", None):
            owners.setdefault(keys, obj)
    for block, obj in blocks_used(objects).items():
        for part in _with_node_tree(block):
            if animation_of(part):
                owners.setdefault(part, obj)
    scene = bpy.context.scene
    if scene and scene.animation_data and any(map(drivers.reads_active_scene, owners)):
        owners.setdefault(scene, objects[0])
    return owners


def blocks_used(objects: Collection[Object]) -> dict[ID, Object]:
    """The objects and every block that they lead to, each with the nearest object that uses it."""
    uses: dict[ID, list[ID]] = defaultdict(list)
    for block, users in _users().items():
        for user in users:
            uses[user].append(block)
    shapes = relations.bone_shapes(objects)
    found: dict[ID, Object] = {obj: obj for obj in objects}
    waiting = list(found)
    for user in waiting:
        override = user.override_library  # it names what it was made from, which plays no part
        origins = (override.reference, override.hierarchy_root) if override else ()
        for block in uses[user] if user.id_type not in _NOT_ENTERED else ():
            obj = block if isinstance(block, Object) else None
            is_scaffolding = obj and (obj in shapes or relations.view_role(obj))
            if block not in found and block not in origins and not is_scaffolding:
                found[block] = obj or found[user]
                waiting.append(block)
    return found


def animated_blocks() -> Iterator[ID]:
    """Every block in the file that has animation data."""
    blocks = (part for block in _users() for part in _with_node_tree(block))
    return (block for block in blocks if animation_of(block))


def address_of(owner: ID, obj: Object) -> Address:
    """How stored data names an owner. A pointer would drag it along when an action is appended."""
    return (obj.name, owner != obj) if isinstance(owner, Object | Key) else (_label(owner), False)


def owner_at(address: Address) -> ID | None:
    """The block in the file that has this address."""
    name, shape_keys = address
    if obj := bpy.context.scene.objects.get(name) or bpy.data.objects.get(name):
        return getattr(obj.data, "shape_keys", None) if shape_keys else obj
    others = (block for block in animated_blocks() if not isinstance(block, Object | Key))
    return next((block for block in others if _label(block) == name), None)


def holder_of(owner: ID) -> ID:
    """The material, light or texture whose own node tree this is, or else the block itself."""
    if not owner.is_embedded_data:
        return owner
    blocks = (*bpy.data.materials, *bpy.data.lights, *bpy.data.textures, *bpy.data.worlds)
    return next((block for block in blocks if block.node_tree == owner), owner)


def is_look(owner: ID) -> bool:
    """Whether a block decides only how things look, and moves nothing."""
    return owner.id_type in _LOOKS or isinstance(owner, bpy.types.ShaderNodeTree)


def _users() -> dict[ID, set[ID]]:
    """Every block in the file, with those that name it."""
    return bpy.data.user_map()  # type: ignore[call-arg]


def _label(owner: ID) -> str:
    holder = holder_of(owner)
    return f"{holder.name} ({holder.id_type.lower()}{' nodes' * (holder != owner)})"


def _with_node_tree(block: Any) -> list[ID]:
    tree = block.node_tree if block.id_type in ("MATERIAL", "LIGHT", "TEXTURE", "WORLD") else None
    return [block, tree] if tree else [block]
