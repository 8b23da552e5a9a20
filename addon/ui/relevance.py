"""Which panels fit the scene: a gun's, a character's, or both.

Show All Panels overrules the guess, and a panel that edits something which the rig already holds is shown.
"""

import bpy
from bpy.types import Object

from ..properties.access import hitbox_list_of, moveset_record_of, settings_of, shape_list_of
from .focus import character, focus
from .overview import Kind, kind_of, overview


def shows_all() -> bool:
    return settings_of(bpy.context.scene).show_all_panels


def shows_conform() -> bool:
    return not overview().problem and (overview().kind != Kind.CHARACTER or shows_all())


def shows_feel() -> bool:
    main = overview().main
    is_tuned = main is not None and _is_tuned(main)
    return overview().is_weapon or is_tuned or shows_all()


def shows_preview() -> bool:
    """Whether there is something to play, or will be once the character has a moveset."""
    found = overview()
    return not found.problem and (found.is_weapon or found.kind != Kind.GUN or shows_all())


def shows_melee() -> bool:
    """Whether the active rig may be a character. It need not be the scene's rig, as beside a gun."""
    found = focus()
    return shows_all() or (found is not None and _may_fight(found.armature))


def shows_moveset() -> bool:
    found = focus()
    return shows_melee() or (found is not None and bool(moveset_record_of(found.armature).data))


def shows_attack_shapes() -> bool:
    return shows_melee() or bool((armature := character()) and shape_list_of(armature).boxes)


def shows_hurtboxes() -> bool:
    return shows_melee() or bool((armature := character()) and hitbox_list_of(armature).boxes)


def _may_fight(armature: Object) -> bool:
    found = overview()
    return (found.kind if armature == found.main else kind_of(armature)) != Kind.GUN


def _is_tuned(armature: Object) -> bool:
    settings = settings_of(armature)
    return settings.overrides not in ("", "{}") or settings.is_property_set("profile")
