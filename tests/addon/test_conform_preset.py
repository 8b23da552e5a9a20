"""Which guns Conform gives a preset, and which keep their feel."""

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.tuning import set_value
from mathutils import Matrix
from support import guns


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene()


def conformed(**options):
    """The stored profile, and what the report says of it."""
    report = api.conform(api.find_rig(), **options)
    return api.find_rig().main.gunfeel.profile, [line for line in report.lines() if "preset" in line]


def test_a_new_gun_gets_the_preset_for_its_new_length_and_then_keeps_it():
    guns.mesh("Model", guns.BOXES)
    said = "Chose the preset service_pistol, for its length. The Feel panel changes it."
    assert conformed(length=0.2) == ("service_pistol", [said])
    assert conformed(length=0.9) == ("service_pistol", [])


def test_an_objects_name_tells():
    guns.skinned_gun(name="OldShotgun")
    profile, (said,) = conformed(length=1)
    assert profile == "pump_shotgun" and "OldShotgun" in said


def test_the_files_name_tells_and_its_folders_does_not(tmp_path):
    guns.skinned_gun()
    (tmp_path / "revolvers").mkdir()
    api.save_file(tmp_path / "revolvers" / "smg.blend")
    api.open_file(tmp_path / "revolvers" / "smg.blend")
    assert conformed(length=0.3)[0] == "machine_pistol"


def test_the_imported_models_name_tells():
    guns.skinned_gun()
    assert conformed(length=0.3, source="guns/44Magnum.gltf")[0] == "revolver"


@pytest.mark.parametrize(("way", "preset"), [(-0.05, "bolt_rifle"), (0, "assault_rifle")])
def test_a_bolt_clip_tells_if_it_moves_anything(way, preset):
    guns.skinned_gun()
    gun = api.find_rig().main
    guns.key(gun, "Bolt", {guns.bone(gun.data.bones[-1].name): {0: (0, 0, 0), 5: (0, way, 0), 9: (0, 0, 0)}})
    assert conformed(length=1)[0] == preset


def test_a_gun_with_the_specs_bones_keeps_the_stored_default():
    guns.spec_gun(Matrix.Scale(2, 4))
    assert conformed(length=0.2) == ("rifle", [])
    assert not api.find_rig().main.gunfeel.is_property_set("profile")


@pytest.mark.parametrize("is_wrapped", [False, True])
@pytest.mark.parametrize("change", ["profile", "value"])
def test_feel_that_was_set_before_stays_even_under_a_new_armature(change, is_wrapped):
    guns.skinned_gun()
    old = api.find_rig().main
    if is_wrapped:
        guns.key(old, "Draw", {"location": {0: (0, 0, 0), 9: (0, 0, 0.1)}}, keep=True)
    if change == "profile":
        api.set_profile(old, "rifle")
    else:
        set_value(old, "fire.rpm", 500)
    assert conformed(length=0.2) == ("rifle", [])
    assert (api.find_rig().main != old) == is_wrapped
    assert api.gun_profile(api.find_rig()).fire.rpm == (650 if change == "profile" else 500)


def test_a_new_rig_is_an_assault_rifle():
    assert api.new_rig().gunfeel.profile == "assault_rifle"


def test_a_reload_without_its_ammo_event_is_a_warning_only_once_the_animator_has_chosen(addon):
    guns.empty_scene()
    gun = guns.mesh(
        "Gun", {"": [((-0.02, -0.45, 0), (0.02, 0.45, 0.06)), ((-0.02, 0.1, -0.15), (0.02, 0.16, 0))]}
    )
    guns.key(gun, "reload", {"location": {0: (0, 0, 0), 20: (0, 0, -0.1)}})
    gun.animation_data.action = bpy.data.actions["reload"]

    def warns():
        return "reload-without-ammo" in [finding.rule for finding in api.validate(api.find_rig())]

    assert "`ammo` event" in " ".join(api.conform(api.find_rig()).lines()) and not warns()
    api.set_profile(api.find_rig().main, "assault_rifle")
    assert warns()
