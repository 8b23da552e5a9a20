"""Every kind of form treats a refused edit alike: nothing changes, and the reason is kept for its panel."""

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import hitboxes
from gunfeel.addon.properties.declared import refusals
from gunfeel.addon.properties.preview import preview_settings
from gunfeel.addon.ui.feel_fields import FEEL
from gunfeel.addon.ui.hitbox_fields import HITBOX
from support.blender import open_sample
from support.markup import character, form
from support.tuning import link_scene

pytestmark = pytest.mark.usefixtures("addon")


def feel(folder):
    open_sample("rifle")
    link_scene(folder / "library.blend", folder / "shot.blend")
    return FEEL, bpy.context.scene.gunfeel_feel, "fire__rpm", 900, "is linked"


def multiplier(folder):
    part = open_sample("rifle").parts[0]
    part.gunfeel.multipliers = "damaged"
    bpy.context.scene.gunfeel_factors.attachment = part.name
    return FEEL, bpy.context.scene.gunfeel_factors, "recoil__weight", 0.5, "not a JSON object"


def hitbox(folder):
    armature = character().main
    hitboxes.add_hitbox(armature, "Bone")
    link_scene(folder / "library.blend", folder / "shot.blend")
    return HITBOX, bpy.context.scene.gunfeel_hitbox, "radius", 0.7, "is linked"


def event(folder):
    character()
    bpy.ops.gunfeel.add_marker(kind="turn_magnet")
    return "turn_magnet", form("turn_magnet"), "the_curve", "ease_ot", "Did you mean 'ease_out'?"


def command(folder):
    character()
    bpy.ops.gunfeel.moveset_add(section="commands")
    return "commands", form("commands"), "the_whitelist", "[", "Can Queue"


@pytest.mark.parametrize("set_up", [feel, multiplier, hitbox, event, command])
def test_a_refused_edit_changes_nothing_and_says_why(set_up, tmp_path, capfd):
    key, fields, name, value, reason = set_up(tmp_path)
    before = getattr(fields, name)
    setattr(fields, name, value)
    assert getattr(fields, name) == before != value
    assert list(refusals) == [key] and reason in refusals[key]
    assert "Traceback" not in capfd.readouterr().err
    bpy.ops.wm.read_homefile(use_empty=True)
    assert not refusals


def test_the_next_edit_clears_the_reason(tmp_path):
    _, fields, name, value, _ = event(tmp_path)
    setattr(fields, name, value)
    setattr(fields, name, "linear")
    assert (getattr(fields, name), refusals) == ("linear", {})


def test_a_stored_setting_is_held_within_its_range():
    preview_settings().rumble = 99
    assert (preview_settings().rumble, refusals) == (2, {})
    preview_settings().property_unset("rumble")
