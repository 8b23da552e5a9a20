"""Points keys at a renamed bone in the clips that Blender forgets: it mends only actions that are in use.

Only keys on a name that no armature has are moved, so none that still do something can be harmed.
"""

from collections import Counter

from bpy.types import Action

from ..blender import actions, channels, relations
from ..properties import identity


def follow_keys(action: Action) -> None:
    """Moves the action's keys from each name that is gone to that bone's new name, unless it has keys."""
    skeletons = [relations.bones_of(armature) for armature in identity.armatures()]
    for name, known_id in identity.known_to(action)["keyed"].items():
        if any(name in bones for bones in skeletons):
            continue
        found = {now for bones in skeletons if (now := identity.present_name(name, known_id, bones))}
        if len(found) == 1 and (new := found.pop()) not in _keyed(action):
            for curve in actions.curves(action):
                if channels.split_bone_path(curve.data_path)[0] == name:
                    curve.data_path = channels.with_bone(curve.data_path, name, new)
                    if curve.group and curve.group.name == name:
                        curve.group.name = new
            action.update_tag()


def note_keys(action: Action) -> None:
    """Records which bone each name in the action's keys stands for."""
    ids: dict[str, str] = {}
    keyed = _keyed(action)
    for bones in map(relations.bones_of, identity.armatures()):
        uses = Counter(map(identity.id_of, bones.values()))
        for name in (name for name in keyed if name in bones):
            if uses[identity.identify(bones[name], bones)] > 1:
                identity.set_apart(bones[name], bones)
            if bone_id := identity.id_of(bones[name]):
                ids.setdefault(name, bone_id)
    identity.store_known(action, identity.known_to(action) | {"keyed": ids})


def _keyed(action: Action) -> list[str]:
    bones = {channels.split_bone_path(curve.data_path)[0] for curve in actions.curves(action)}
    return sorted(filter(None, bones))
