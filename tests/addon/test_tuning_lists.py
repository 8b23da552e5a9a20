"""The Feel panel's lists: the selector's modes, the sights' fields of view and the crosshair's states."""

import json
import math

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import tuning
from gunfeel.addon.properties.declared import refusals
from gunfeel.addon.rig import profile
from gunfeel.addon.ui import curve_editor, feel_edits
from gunfeel.addon.ui.feel_fields import mode_name, slot_name, state_form
from gunfeel.addon.ui.overview import scene_armature
from gunfeel.core.feel.profile import load_profile, with_overrides
from gunfeel.core.tuning.entries import SIGHT_FOVS, STATES, laid_over
from gunfeel.core.tuning.parameters import PARAMETERS
from gunfeel.operators.feel import GUNFEEL_OT_revert_feel
from gunfeel.panels.feel import has_effect
from gunfeel.panels.feel_rows import is_shown
from support.blender import open_sample
from support.tuning import link_scene, undoable

SHARED = """extends: rifle
fire: {modes: [burst, semi]}
ads: {sight_gun_fov: {Optical: 20, thermal: 15}}
crosshair:
  states:
    v1.2 潜行: {when: [crouching, moving], radius: 25, time: 0.3}
    hop: {when: airborne, radius: 60}
"""
SNEAK = f"{STATES}.v1.2 潜行"


@pytest.fixture
def shared(tmp_path):
    (tmp_path / "shared.yaml").write_text(SHARED, "utf-8")
    return tmp_path / "shared.yaml"


@pytest.fixture
def gun(addon, shared):
    profile.set_base(open_sample("rifle").main, shared)
    return scene_armature()


def fields():
    return bpy.context.scene.gunfeel_feel


def feel():
    return profile.live_profile(scene_armature())


def stored():
    return json.loads(scene_armature().gunfeel.overrides or "{}")


def edit(index, field, value):
    setattr(fields(), slot_name(STATES, index, field), value)


def states():
    return {name: (str(state.when), state.radius) for name, state in feel().crosshair.states.items()}


def test_the_selectors_toggles_keep_its_order(gun):
    assert [getattr(fields(), mode_name(mode)) for mode in ("auto", "semi", "bolt")] == [True, True, False]
    setattr(fields(), mode_name("burst"), False)
    assert stored() == {"fire": {"modes": ["semi"]}}
    setattr(fields(), mode_name("burst"), True)
    assert (stored(), feel().fire.choices) == ({}, ("auto", "burst", "semi"))


def test_each_sight_has_a_field_and_stores_only_its_own_value(gun):
    assert feel_edits.sight_names(gun) == ["iron", "optical", "thermal"]
    setattr(fields(), slot_name(SIGHT_FOVS, 0), math.radians(45))
    setattr(fields(), slot_name(SIGHT_FOVS, 1), 0)
    assert stored() == {"ads": {"sight_gun_fov": {"iron": 45, "optical": 0}}}
    bpy.ops.gunfeel.revert_feel(path=f"{SIGHT_FOVS}.optical")
    assert feel().ads.sight_gun_fov == {"iron": 45, "optical": 20, "thermal": 15}
    setattr(fields(), slot_name(SIGHT_FOVS, 0), 0)
    assert stored() == {}


@pytest.mark.parametrize("name", ["ads__gun_fov", slot_name(SIGHT_FOVS, 0)])
def test_a_field_of_view_is_dragged_up_from_0(gun, name):
    for dragged, shown in ((0.2, 0), (0.7, 1), (1.5, 1.5), (0.3, 0)):
        setattr(fields(), name, math.radians(dragged))
        assert (math.degrees(getattr(fields(), name)), refusals) == (pytest.approx(shown), {})


def test_a_state_is_added_named_edited_and_removed_with_undo(gun):
    bpy.ops.ed.undo_push()
    undoable(bpy.ops.gunfeel.add_crosshair_state)
    assert states()["State 1"] == ("", 20)
    for field, value in (("", " no "), ("when", "Aiming and not moving， speed<0.5,"), ("radius", 9)):
        edit(2, field, value)
    bpy.ops.ed.undo_push()
    assert states()["no"] == ("aiming, not moving, speed < 0.5", 9)
    assert getattr(fields(), slot_name(STATES, 2, "when")) == "aiming, not moving, speed < 0.5"
    assert len(feel_edits.overridden(scene_armature())) == 1
    undoable(bpy.ops.gunfeel.remove_crosshair_state, state="no")
    assert stored() == {}
    bpy.ops.ed.undo()
    assert list(states()) == ["v1.2 潜行", "hop", "no"]


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [
        ("when", "moving, croching", "Did you mean 'crouching'"),
        ("when", "ammo > 1", "not a number to compare"),
        ("", "hop", "already"),
        ("", "  ", "from 1 to 60 characters"),
    ],
)
def test_a_wrong_word_or_name_is_refused_beside_its_state(gun, field, text, reason):
    edit(0, field, text)
    assert reason in refusals[state_form(0)]
    assert stored() == {}


def test_the_rest_of_an_edited_state_follows_the_shared_file(gun, shared):
    edit(0, "radius", 30)
    edit(0, "curve", "linear")
    assert feel_edits.overridden(gun) == [f"{SNEAK}.curve", f"{SNEAK}.radius"]
    shared.write_text(SHARED.replace("0.3", "0.75").replace("60", "70"), "utf-8")
    assert (feel().crosshair.states["v1.2 潜行"].time, states()["hop"][1]) == (0.75, 70)
    bpy.ops.gunfeel.revert_feel(path=f"{SNEAK}.curve")
    edit(0, "radius", 25)
    assert stored() == {}


def test_a_state_that_the_profile_brings_is_turned_off_and_stays_so_when_saved(gun, tmp_path):
    bpy.ops.gunfeel.remove_crosshair_state(state="hop")
    edit(0, "", "sneak")
    assert states() == {"v1.2 潜行": ("", 25), "hop": ("", 60), "sneak": ("crouching, moving", 25)}
    before = feel()
    tuning.save_profile(gun, tmp_path / "mine.yaml", use=False)
    assert load_profile(tmp_path / "mine.yaml") == before
    bpy.ops.gunfeel.revert_feel(path=f"{STATES}.hop.when")
    assert states()["hop"] == ("airborne", 60)


def test_a_saved_file_and_a_scripts_override_hold_only_the_changed_entries(gun, shared):
    tuning.set_value(gun, STATES, {"hop": {"time": 1}})
    assert stored() == {"crosshair": {"states": {"hop": {"time": 1}}}}
    tuning.save_profile(gun, shared.with_name("mine.yaml"))
    shared.write_text(SHARED.replace("60", "70"), "utf-8")
    assert (states()["hop"][1], feel().crosshair.states["hop"].time) == (70, 1)


def test_saving_over_the_shared_file_keeps_its_entries(gun, shared):
    edit(1, "radius", 5)
    before = feel()
    tuning.save_profile(gun, shared)
    assert (load_profile(shared), list(states()), stored()) == (before, ["v1.2 潜行", "hop"], {})


def test_only_what_differs_in_a_mapping_is_laid_over_its_base(shared):
    base = load_profile(shared)
    changed = with_overrides(base, {"crosshair": {"states": {"hop": {"time": 1}}}}, "")
    assert laid_over(base.crosshair.states, changed.crosshair.states) == {"hop": {"time": 1}}
    assert laid_over({"iron": 30, "optical": 20}, {"iron": 30, "optical": 0}) == {"optical": 0}


def test_too_many_states_are_refused(gun):
    tuning.set_value(gun, STATES, {f"s{number}": {} for number in range(30)})
    with pytest.raises(RuntimeError, match="over 32"):
        bpy.ops.gunfeel.add_crosshair_state()
    assert len(states()) == 32


def test_a_linked_guns_states_are_not_edited(gun, tmp_path):
    link_scene(tmp_path / "library.blend", tmp_path / "shot.blend")
    edit(0, "radius", 30)
    assert "is linked" in refusals[state_form(0)]
    assert stored() == {}


def test_a_states_curve_is_dragged_and_may_be_removed_while_open(gun):
    bpy.ops.gunfeel.add_crosshair_state()
    path = f"{STATES}.State 1.curve"
    bpy.ops.gunfeel.edit_curve(path=path)
    mapping = curve_editor.widget(gun, path).mapping
    mapping.curves[0].points[0].location = (0, 0.5)
    mapping.update()
    curve_editor.sync()
    assert feel().crosshair.states["State 1"].curve(0) == pytest.approx(0.5)
    bpy.ops.gunfeel.remove_crosshair_state(state="State 1")
    curve_editor.close_editor()
    assert stored() == {}


@pytest.mark.parametrize(
    ("path", "end"),
    [
        ("fire.modes", "Burst, Semi"),
        (f"{SIGHT_FOVS}.optical", "20 °"),
        (f"{SNEAK}.when", "crouching, moving"),
        (f"{STATES}.gone.when", "this override"),
    ],
)
def test_a_revert_button_gives_the_profiles_value(gun, path, end):
    button = bpy.context.window_manager.operator_properties_last("gunfeel.revert_feel")
    button.path = path
    assert GUNFEEL_OT_revert_feel.description(None, button).endswith(end)


def test_an_extended_magazine_and_what_cannot_be_multiplied(gun):
    fields().ammo__magazine = 30
    part = gun.children[0].name
    bpy.ops.gunfeel.add_multiplier(attachment=part, path="ammo.magazine")
    bpy.context.scene.gunfeel_factors.ammo__magazine = 1.33
    assert feel().ammo.magazine == 40
    offered = set(bpy.ops.gunfeel.add_multiplier.get_rna_type().properties["path"].enum_items.keys())
    assert offered & {"fire.modes", SIGHT_FOVS, STATES, "wall.offset"} == {"wall.offset"}


def test_what_is_dimmed_and_hidden():
    def paths(test, **overrides):
        tuned = with_overrides(load_profile("rifle"), overrides, "")
        return {path for path in PARAMETERS if test(tuned, path)}

    usual = paths(has_effect)
    assert paths(has_effect, fire={"modes": ["burst"]}) - usual == {"fire.burst_count", "fire.burst_pause"}
    assert paths(has_effect, ammo={"magazine": 5}) - usual == {"ammo.reserve", "ammo.chamber"}
    off = paths(has_effect, sprint={"enabled": False})
    assert {path for path in off if path.startswith("sprint.")} == {"sprint.out_time"}
    pixels, degrees = paths(is_shown), paths(is_shown, crosshair={"unit": "degrees"})
    assert {PARAMETERS[path].unit for path in pixels - degrees} == {"px", "px/s"}
    assert {PARAMETERS[path].unit for path in degrees - pixels} == {"°", "°/s"}
