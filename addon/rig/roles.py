"""The part that each of a gun's clips plays: set on its action, or else guessed from its name."""

from ...core.data.node import keyword
from ...core.errors import InputError, suggest
from ...core.feel.tables import TABLES
from ...core.weapon.clips import ROLES
from ...core.weapon.roles import assign_roles
from ..blender import channels
from ..blender.cache import note_change
from ..properties.access import settings_of
from .clips import Clip, editable_lead
from .rig import Rig

AUTO, NONE = "auto", "none"
CHOICES = (AUTO, NONE, *ROLES, *TABLES)


def playable_clips(rig: Rig) -> list[Clip]:
    """The clips that a weapon may play: the animator's own, if they are ticked."""
    return [clip for clip in rig.own_clips if rig.is_ticked(clip) and not clip.too_long()]


def chosen_role(clip: Clip) -> str:
    stored = settings_of(clip.lead).role
    return stored if stored in CHOICES else AUTO


def roles_of(rig: Rig) -> dict[str, Clip]:
    """The clip for each role that has one. A character has none."""
    clips = {clip.name: clip for clip in playable_clips(rig)} if rig.is_weapon else {}
    chosen = {
        name: {AUTO: None, NONE: ""}.get(role := chosen_role(clip), role) for name, clip in clips.items()
    }
    # Among several guns, an action that keys a bone which this one lacks is probably another's.
    doubtful = [name for name, clip in clips.items() if rig.chosen and _keys_missing_bones(clip)]
    return {role: clips[name] for role, name in assign_roles(chosen, doubtful).items()}


def _keys_missing_bones(clip: Clip) -> bool:
    return any(channels.read(t.owner, curve.data_path) is None for t in clip.tracks for curve in t.curves())


def role_names(rig: Rig) -> dict[str, str]:
    """The role of each clip that has one, by the clip's name."""
    return {clip.name: role for role, clip in roles_of(rig).items()}


def set_clip_role(rig: Rig, clip: str, role: str) -> None:
    """Gives a gun's clip a role, `none`, or `auto` to have it guessed. A clip that had the role loses it."""
    found, role = rig.clip(clip), keyword(role)
    if role not in CHOICES:
        raise InputError(f"'{role[:60]}' is not a role. {suggest(role, CHOICES)}")
    if found.is_baked:
        raise InputError(f"'{found.name}' is a bake, which has no role. Rename it to make it your own.")
    rivals = [
        c for c in rig.own_clips if role not in (AUTO, NONE) and chosen_role(c) == role and c is not found
    ]
    lead, *others = map(editable_lead, (found, *rivals))
    for action in others:
        settings_of(action).role = NONE
    settings_of(lead).role = "" if role == AUTO else role
    note_change()
