"""The fields that panels draw: their units, their labels, and the Feel panel's search."""

import math
import re

import bpy
import pytest
from gunfeel import api, registration
from gunfeel.addon.properties.declared import drawn_name
from gunfeel.addon.rig import profile
from gunfeel.addon.rig.moveset import stored_moveset
from gunfeel.addon.ui import feel_search, live_forms
from gunfeel.addon.ui.feel_fields import field_name
from gunfeel.core.control.event_library import built_in_types
from gunfeel.core.data.params import to_data
from gunfeel.core.tuning.parameters import MAIN, PARAMETERS, full_title, value_at
from gunfeel.panels.feel import file_title
from support.blender import SAMPLES

pytestmark = pytest.mark.usefixtures("addon")

UNITS = [("METRIC", 1), ("METRIC", 0.01), ("IMPERIAL", 1), ("NONE", 0.01)]


def opened(sample, system="METRIC", scale=1):
    api.open_file(SAMPLES / f"{sample}.blend")
    units = bpy.context.scene.unit_settings
    units.system, units.scale_length = system, scale
    return api.find_rig().main


def enter(fields, name, number):
    """Enters a number in the field that a panel draws, and returns the field's label."""
    setattr(fields, drawn_name(fields, name), number)
    return fields.bl_rna.properties[drawn_name(fields, name)].name


@pytest.mark.parametrize(("system", "scale"), UNITS)
def test_feel_is_typed_in_its_labels_unit_and_scripts_keep_theirs(system, scale):
    gun, fields = opened("rifle", system, scale), bpy.context.scene.gunfeel_feel
    for path, typed, label, stored, scripted in [
        ("ads.in_time", 450, "Aim In Time (ms)", 0.45, 0.45),
        ("ammo.reload_time", 3, "Reload Time (s)", 3, 3),
        ("kickback.distance", 31, "Kick Distance (mm)", 0.031, 0.031),
        ("bullet.range", 450, "Range (m)", 450, 450),
        ("sway.roll", 9, "Roll (°)", 9, math.pi / 20),
    ]:
        assert enter(fields, field_name(path), typed) == label
        assert value_at(profile.live_profile(gun), path) == stored
        assert getattr(fields, field_name(path)) == pytest.approx(scripted)
    assert enter(fields, "ads__hip_offset", (120, 5, -40)) == "Hip Position (mm)"
    assert profile.live_profile(gun).ads.hip_offset == (0.12, 0.005, -0.04)


def test_a_form_is_typed_in_its_labels_unit():
    character, form = opened("swordsman"), live_forms.find("settings")
    assert enter(form.fields, "the_buffer", 450) == "Input Buffer (ms)"
    assert stored_moveset(character).buffer == 0.45 == pytest.approx(form.fields.the_buffer)


@pytest.mark.parametrize(("system", "scale"), UNITS)
def test_a_hurtbox_is_typed_in_real_millimetres(system, scale):
    character, fields = opened("swordsman", system, scale), bpy.context.scene.gunfeel_hitbox
    bpy.context.view_layer.objects.active = character
    bpy.ops.gunfeel.add_hitbox()
    assert enter(fields, "radius", 150) == "Radius (mm)"
    boxes = character.gunfeel_hitboxes
    units = 15 if (system, scale) == ("METRIC", 0.01) else 0.15
    assert (boxes.boxes[boxes.active].radius, fields.radius) == pytest.approx((units, units))


def test_no_field_has_a_unit_that_blender_would_switch():
    owners = [cls for cls in registration.interface_classes() if issubclass(cls, bpy.types.PropertyGroup)]
    types = [cls.bl_rna for cls in owners]
    types += [getattr(bpy.ops.gunfeel, name).get_rna_type() for name in dir(bpy.ops.gunfeel)]
    fields = [field for rna in types for field in rna.properties if field.is_runtime]
    assert len(fields) > 500
    assert [field.identifier for field in fields if field.unit != "NONE"] == []


def test_labels_tell_parameters_apart_and_are_not_exported():
    assert len({full_title(path) for path in PARAMETERS}) == len(PARAMETERS)
    hitbox = built_in_types()["hitbox"]
    assert hitbox.params["box"].declared("box").title == "Attack Shape"
    assert not re.search("label|Attack Shape", str(to_data(hitbox)))


def test_the_main_values_are_a_few_parameters():
    assert len(MAIN) <= 12 and set(MAIN) < PARAMETERS.keys()


@pytest.mark.parametrize(
    "query", ["that STAYS", "recoil.keep", "keep: recoil", "left after the fall", "残留", "后坐力　ｋｅｅｐ"]
)
def test_the_search_reads_labels_keys_and_help_in_both_languages(query):
    found = [path for path in PARAMETERS if feel_search.matches(path, query)]
    assert "recoil.keep" in found and len(found) < 4


def test_the_search_finds_a_whole_layer_and_takes_its_words_literally():
    assert all(feel_search.matches(path, "Sway") for path in PARAMETERS if path.startswith("sway."))
    assert not any(feel_search.matches(path, ".*") for path in PARAMETERS)


@pytest.mark.parametrize("stored", ["//smg.yaml", "//../smg.yaml", "//..\\feel\\smg.yaml", "/guns/smg.yaml"])
def test_the_profile_menu_names_a_loaded_file(stored):
    assert file_title(stored) == "smg.yaml"
