"""A gun's profile: the preset or shared file that it extends, its overrides, and its attachments' factors."""

import json
from pathlib import Path

from bpy.types import Object

from ..core.document import keyword
from ..core.feel.profile import Profile, load_profile, preset_names, with_multipliers, with_overrides
from . import paths
from .rig import Rig


def base_of(armature: Object) -> str | Path:
    stored = armature.gunfeel.profile
    return stored if stored in preset_names() else paths.resolve(stored, armature.library)


def set_base(armature: Object, name_or_path: str | Path) -> None:
    """The gun's own overrides stay."""
    load_profile(name_or_path)
    name = keyword(str(name_or_path))
    armature.gunfeel.profile = name if name in preset_names() else paths.for_storing(Path(name_or_path))


def own_profile(armature: Object, base: str | Path | None = None) -> Profile:
    """Without attachments. `base` stands in for the stored one."""
    overrides = json.loads(armature.gunfeel.overrides or "{}")
    source = f"the overrides of '{armature.name}'"
    return with_overrides(load_profile(base or base_of(armature)), overrides, source)


def gun_profile(rig: Rig, base: str | Path | None = None, attachments: bool = True) -> Profile:
    profile = own_profile(rig.main, base)
    for obj in rig.objects if attachments else ():
        if obj.gunfeel.multipliers and not obj.hide_render:
            source = f"the multipliers of '{obj.name}'"
            profile = with_multipliers(profile, json.loads(obj.gunfeel.multipliers), source)
    return profile
