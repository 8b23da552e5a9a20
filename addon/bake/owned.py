"""Which actions are the bake's own to replace."""

from collections.abc import Iterable
from typing import Literal

import bpy
from bpy.types import ID, Action, Object

from ...core.errors import AssetError
from ..blender import actions
from ..blender.fingerprints import fingerprint
from ..edits import sharing
from ..properties import marker_layout
from ..properties.access import markup_of, settings_of

Standing = Literal["free", "ours", "polished", "theirs"]


def fitted_name(name: str) -> str:
    return name.encode()[: sharing.LONGEST_NAME].decode(errors="ignore")


def local_action(name: str) -> Action | None:
    return bpy.data.actions.get((name, None))


def local_actions(names: Iterable[str]) -> list[Action]:
    """Those of the named actions that exist."""
    return [action for name in names if (action := local_action(name))]


def name_for(name: str, armature: Object) -> str:
    """The name of a gun's baked action. A second gun's is `Pistol|feel_peek`, exported as `feel_peek`."""
    own = fitted_name(f"{armature.name[:20]}|{name}")
    action = local_action(fitted_name(name))
    other = action and bpy.data.objects.get(settings_of(action).made_for)
    return own if local_action(own) or (other and other != armature) else fitted_name(name)


def take_name(name: str, armature: Object) -> str:
    return name_for("feel_" + name.rpartition("|")[2].removeprefix("feel_"), armature)


def partner_name(name: str, owner: ID) -> str:
    """The name of the action that another object plays in a baked clip."""
    return fitted_name(f"{name[:40]}_{owner.name}")


def with_partners(lead: Action | None) -> list[Action]:
    """A clip's main action, then those that its other objects play."""
    paired = [lead, *(entry.action for entry in settings_of(lead).pairings)] if lead else []
    return list(dict.fromkeys(filter(None, paired)))


def is_edited(action: Action) -> bool:
    return settings_of(action).fingerprint != fingerprint(action)


def standing(name: str) -> Standing:
    action = local_action(name)
    if action is None:
        return "free"
    if settings_of(action).made_as != name:
        return "theirs"
    return "polished" if is_edited(action) else "ours"


def check_replaceable(names: Iterable[str], force: bool) -> None:
    for name in names:
        if standing(name) in ("theirs", "" if force else "polished"):
            raise AssetError(refusal(name))


def refusal(name: str) -> str:
    if standing(name) == "theirs":
        return f"'{name}' is your own action, which a bake never replaces. Rename it to get a baked one."
    return (
        f"'{name}' has been edited since it was baked. "
        "Rename it to keep both, or replace it with Replace Edited (--force)."
    )


def emptied(name: str, owner: ID) -> tuple[Action, str]:
    """Makes the named action, or clears its curves, and returns it with its slot. All else on it stays."""
    action = local_action(name) or bpy.data.actions.new(name)
    for collection in actions.curve_collections(action):
        collection.clear()
    return action, actions.ensure_slot(action, owner)


def put_in_place(action: Action, name: str) -> None:
    """Gives a new action the name, users and export tick of the one that it replaces."""
    if (old := local_action(name)) and old != action:
        settings_of(action).export = settings_of(old).export
        old.user_remap(action)
        bpy.data.actions.remove(old)
        for owner in sharing.animated() if actions.HAS_SLOTS else ():
            for user in sharing.users(owner):
                if user.action == action and not user.action_slot:
                    user.action_slot = next(iter(user.action_suitable_slots), None)
    action.name = name


def stamp(action: Action, owner: Object, frames: tuple[float, float], loop: bool = False) -> None:
    """Marks a finished action as the bake's."""
    action.use_fake_user, action.use_cyclic = True, loop
    settings_of(action).made_as, settings_of(action).made_for = action.name, owner.name
    restamp(action, frames)


def restamp(action: Action, frames: tuple[float, float]) -> None:
    """Sets a baked action's frame range, and notes its present keys, so that a later edit can be told."""
    action.use_frame_range, action.frame_range = True, frames
    settings_of(action).fingerprint = fingerprint(action)
    action.update_tag()
    if markup_of(action).entries:
        marker_layout.accept(action)
