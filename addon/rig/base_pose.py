"""The base pose: what each channel holds when a clip does not key it."""

import json
from collections import Counter
from collections.abc import Iterable

from bpy.types import ID, Key, Object

from ..blender import actions, channels
from ..blender.channels import REST, Values
from ..blender.owners import address_of, owners_of
from ..blender.relations import constraints, driven_paths, is_editable
from ..properties.access import settings_of
from .clips import Clip

Channel = tuple[ID, str]
Pose = dict[Channel, Values]

HAND_OVER = "Gunfeel Hand"  # starts the name of a constraint that is on only where a clip keys it


def is_stored(obj: Object) -> bool:
    return bool(settings_of(obj).base_pose)


def is_chosen(objects: list[Object]) -> bool:
    """Whether a base pose is stored that an animator or Conform has settled."""
    records = (json.loads(settings_of(obj).base_pose) for obj in objects if is_stored(obj))
    return any(not record.get("provisional") for record in records)


def resolve(objects: list[Object], clips: list[Clip]) -> Pose:
    """The base pose as stored. A keyed channel that it lacks gets a value that no current frame changes."""
    keyed = _keyed(clips)
    pose, stored = _present(objects, keyed), _stored(objects)
    unknown = [channel for channel in pose if channel in keyed and channel not in stored]
    neutral = {channel: value for channel in unknown if (value := _neutral(channel))}
    pose |= neutral | _usual(clips, {c: pose[c] for c in unknown if c not in neutral})
    pose |= {channel: values for channel, values in stored.items() if channel in pose}
    return pose | _hand_overs(objects)


def settled(objects: list[Object], clips: list[Clip]) -> set[Channel]:
    """The channels whose base pose does not follow the pose on screen."""
    return {*_stored(objects), *_keyed(clips), *_hand_overs(objects)}


def as_found(objects: list[Object], clips: list[Clip]) -> Pose:
    """The pose that a file came with, less what its playing actions have written over it."""
    playing = {use[0] for owner in owners_of(objects) for use in actions.uses(owner, playing_only=True)}
    active = [clip for clip in clips if playing & set(clip.actions)]
    overwritten = _keyed(active)
    pose = present(objects, clips)
    voters = [*active, *(clip for clip in clips if clip not in active)]
    pose |= _usual(voters, {channel: values for channel, values in pose.items() if channel in overwritten})
    return pose | {channel: values for channel, values in _stored(objects).items() if channel in pose}


def present(objects: list[Object], clips: list[Clip]) -> Pose:
    """What bones, shape keys and every other keyed channel hold now."""
    return _present(objects, _keyed(clips))


def _present(objects: list[Object], keyed: dict[Channel, None]) -> Pose:
    wanted, owners = dict(keyed), owners_of(objects)
    for owner in owners:
        if isinstance(owner, Key):
            wanted |= {(owner, block.path_from_id("value")): None for block in owner.key_blocks[1:]}
        elif isinstance(owner, Object) and owner.pose:
            paths = (channels.bone_path(bone.name, name) for bone in owner.pose.bones for name in REST)
            wanted |= {(owner, path): None for path in paths}
    driven = {(owner, path) for owner in owners for path in driven_paths(owner)}
    found = {channel: channels.read(*channel) for channel in wanted if channel not in driven}
    return {channel: values for channel, values in found.items() if values is not None} | _hand_overs(objects)


def _hand_overs(objects: list[Object]) -> Pose:
    found = ((obj, c) for obj in objects for _, c in constraints(obj) if c.name.startswith(HAND_OVER))
    return {(obj, constraint.path_from_id("influence")): (0.0,) for obj, constraint in found}


def apply(pose: Pose) -> None:
    for (owner, path), values in pose.items():
        channels.write(owner, path, values)


def store(objects: list[Object], pose: Pose, is_provisional: bool = False) -> None:
    """Keeps the pose on the objects. Conform may replace a provisional one with the pose of the hold."""
    owners = owners_of(objects)
    note = {"provisional": True} if is_provisional else {}
    records: dict[Object, dict[str, dict[str, Values]]] = {obj: {} for obj in objects}
    for (owner, path), values in pose.items():
        if obj := owners.get(owner):
            records.setdefault(obj, {}).setdefault(_section(owner, obj), {})[path] = values
    for obj, record in records.items():
        bones = {"bones": obj.data.bones.keys()} if obj.type == "ARMATURE" else {}
        text = json.dumps(record | bones | note, sort_keys=True) if record else ""
        if is_editable(obj) and settings_of(obj).base_pose != text:
            settings_of(obj).base_pose = text
    note_places(objects, pose)


def note_places(objects: list[Object], pose: Pose) -> None:
    """Stores where each object stands that waits for its first key in a clip. `pose` is the base pose.

    The place counts only once a clip keys it. Without it, that first key would move the object in every clip.
    """
    for obj in filter(is_editable, objects):
        animation = actions.animation_of(obj)
        if (
            animation
            and animation.action
            and not actions.curves(animation.action, actions.slot_of(animation))
        ):
            record = json.loads(settings_of(obj).base_pose or '{"provisional": true}')
            places = {name: channels.read(obj, name) for name in REST if (obj, name) not in pose}
            record["object"] = record.get("object", {}) | places
            settings_of(obj).base_pose = json.dumps(record, sort_keys=True)


def _stored(objects: list[Object]) -> Pose:
    pose: Pose = {}
    for owner, obj in owners_of(objects).items():
        record = json.loads(settings_of(obj).base_pose or "{}")
        renamed = _renamed(record.get("bones", []), obj)
        for path, values in record.get(_section(owner, obj), {}).items():
            bone = channels.split_bone_path(path)[0]
            pose[owner, channels.with_bone(path, bone, renamed[bone]) if bone in renamed else path] = tuple(
                values
            )
    return pose


def _section(owner: ID, obj: Object) -> str:
    """Where in its object's record an owner's values stand."""
    return "object" if owner == obj else "shape_keys" if isinstance(owner, Key) else address_of(owner, obj)[0]


def _renamed(before: list[str], obj: Object) -> dict[str, str]:
    """Finds renamed bones: those whose name is gone, at a place that now holds a new name."""
    now = obj.data.bones.keys() if obj.type == "ARMATURE" else []
    gone, new = set(before) - set(now), set(now) - set(before)
    return {old: name for old, name in zip(before, now, strict=False) if old in gone and name in new}


def _keyed(clips: Iterable[Clip]) -> dict[Channel, None]:
    tracks = (track for clip in clips for track in (*clip.tracks, *clip.polish))
    paths = ((track.owner, dict.fromkeys(curve.data_path for curve in track.curves())) for track in tracks)
    return {(owner, path): None for owner, found in paths for path in found}


def _neutral(channel: Channel) -> Values | None:
    bone, name = channels.split_bone_path(channel[1])
    if bone is not None:
        return REST.get(name)
    return (0.0,) if name.startswith("key_blocks[") and name.endswith(".value") else None


def _usual(clips: list[Clip], current: Pose) -> Pose:
    """The values that most clips start or end on. The first clip's start wins a tie."""
    seen: dict[Channel, list[Values]] = {}
    for clip in clips if current else ():
        ends: dict[Channel, list[list[float]]] = {}
        for track in clip.tracks:
            for curve in track.curves():
                channel = (track.owner, curve.data_path)
                values = current.get(channel, ())
                if curve.array_index < len(values) and not isinstance(values[0], str):
                    both = ends.setdefault(channel, [list(values), list(values)])
                    for end, frame in zip(both, clip.range, strict=True):
                        end[curve.array_index] = curve.evaluate(frame)
        for channel, both in ends.items():
            seen.setdefault(channel, []).extend(tuple(end) for end in both)
    usual = {}
    for channel, candidates in seen.items():
        rounded = [tuple(f"{value + 0.0:.5g}" for value in values) for values in candidates]
        usual[channel] = candidates[rounded.index(Counter(rounded).most_common(1)[0][0])]
    return usual
