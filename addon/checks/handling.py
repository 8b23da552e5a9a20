"""Checking a gun's roles, its reloads, and the sights that its profile names."""

from collections.abc import Iterator

from ...core.errors import GunfeelError, suggest
from ...core.rig import names
from ...core.rig.findings import Finding
from ...core.weapon.checks import reload_problems
from .. import markup
from ..properties.access import settings_of
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.roles import chosen_role, playable_clips, roles_of


def handling_findings(rig: Rig) -> Iterator[Finding]:
    if not rig.is_weapon:
        return
    roles = roles_of(rig)
    for clip in playable_clips(rig):
        if (holder := roles.get(role := chosen_role(clip))) and holder is not clip:
            message = f"Clip '{clip.name}': It has the role {role}, but so has '{holder.name}', which plays."
            yield Finding(
                "role-taken", "warning", rig.main.name, None, message, "Change one in the Clips panel."
            )
    try:
        profile, clips = gun_profile(rig), markup.gun_clips(rig)
    except GunfeelError:  # a broken profile or moveset has a message of its own
        return
    # A magazine that only Conform chose must not make a clean gun fail a strict pipeline.
    settings = settings_of(rig.main)
    is_unasked = settings.profile == settings.first_preset and '"ammo"' not in settings.overrides
    problems = reload_problems(clips, profile.ammo)
    yield from markup.as_findings(
        rig, (p for p in problems if not (is_unasked and p.rule == "reload-without-ammo"))
    )
    sights = names.sights(rig.main.data.bones.keys())
    for name, fov in profile.ads.sight_gun_fov.items():
        if fov and name not in (
            *sights,
            "iron",
            "optical",
        ):  # a shared profile may serve guns without a scope
            message = f"The profile's `ads.sight_gun_fov` names '{name[:60]}', which is no sight of this gun."
            yield Finding("unknown-sight", "warning", rig.main.name, None, message, suggest(name, sights))
