"""Checking a gun's roles and reloads."""

from collections.abc import Iterator

from ...core.errors import GunfeelError
from ...core.rig.findings import Finding
from ...core.weapon.checks import reload_problems
from .. import markup
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.roles import chosen_role, playable_clips, roles_of


def handling_findings(rig: Rig) -> Iterator[Finding]:
    roles = roles_of(rig)
    if not roles:
        return
    for clip in playable_clips(rig):
        if (holder := roles.get(role := chosen_role(clip))) and holder is not clip:
            message = f"Clip '{clip.name}': It has the role {role}, but so has '{holder.name}', which plays."
            yield Finding(
                "role-taken", "warning", rig.main.name, None, message, "Change one in the Clips panel."
            )
    try:
        problems = list(reload_problems(markup.gun_clips(rig), gun_profile(rig).ammo))
    except GunfeelError:  # a broken profile or moveset has a message of its own
        return
    yield from markup.as_findings(rig, problems)
