import json
import math
import typing

import pytest
import yaml

bpy = pytest.importorskip("bpy")

from gunfeel.addon import tuning
from gunfeel.addon.files.opening import save_file
from gunfeel.addon.properties.declared import drawn_name
from gunfeel.addon.rig import profile
from gunfeel.addon.rig.rig import find_rig
from gunfeel.addon.ui.feel_fields import field_name
from gunfeel.addon.ui.overview import scene_armature
from gunfeel.core.errors import GunfeelError
from gunfeel.core.feel.profile import load_profile, profile_files
from gunfeel.core.maths.curves import Curve
from gunfeel.core.tuning.parameters import PARAMETERS, is_collection, value_at
from gunfeel.panels.feel import has_effect
from support.blender import open_sample
from support.tuning import link_scene, reopen, undoable


@pytest.fixture
def gun(addon):
    return open_sample("rifle").main


@pytest.fixture
def shared(tmp_path):
    path = tmp_path / "步枪 feel.yaml"
    path.write_text("extends: rifle\nfire: {rpm: 500}\n")
    return path


def fields():
    return bpy.context.scene.gunfeel_feel


def feel():
    return profile.live_profile(scene_armature())


def stored():
    return json.loads(scene_armature().gunfeel.overrides or "{}")


def grip(gun):
    obj = bpy.data.objects.new("Grip", None)
    bpy.context.scene.collection.objects.link(obj)
    obj.parent, obj.gunfeel.role = gun, "ATTACHMENT"
    return obj


def other_value(declared, value):
    """One that differs, as the field takes it and as the profile should then hold it."""
    factor = math.radians(1) if declared.unit == "°" else 1
    if isinstance(value, bool):
        return not value, not value
    if isinstance(value, Curve):
        return "overshoot", Curve("overshoot")
    if isinstance(value, str):
        word = next(word for word in typing.get_args(declared.type) if word != value)
        return word, word
    number = float(f"{declared.low + 0.617 * (declared.high - declared.low):.4g}")
    if isinstance(value, tuple):
        return (number * factor, 0, 0), (number, 0, 0)
    return (int(number),) * 2 if declared.type is int else (number * factor, number)


@pytest.mark.slow
def test_every_parameter_round_trips_through_its_field_and_the_file(gun, tmp_path):
    wanted = {}
    for path, declared in PARAMETERS.items():
        if not is_collection(declared):
            given, wanted[path] = other_value(declared, value_at(feel(), path))
            setattr(fields(), field_name(path), given)
            shown = getattr(fields(), field_name(path))
            assert (shown[:] if isinstance(given, tuple) else shown) == pytest.approx(given), path
            assert (
                fields()
                .bl_rna.properties[drawn_name(fields(), field_name(path))]
                .description.startswith(declared.help)
            )
    reopen(tmp_path / "gun.blend", without_addon=True)
    baked_with = profile.gun_profile(find_rig())
    assert {path: value_at(baked_with, path) for path in wanted} == wanted
    assert set(tuning.overrides_of(scene_armature())) == set(wanted)


@pytest.mark.slow
def test_the_ends_of_every_range_can_be_reached(gun):
    for path, declared in PARAMETERS.items():
        for beyond, limit in ((-1e9, declared.low), (1e9, declared.high)) if declared.type is float else ():
            setattr(fields(), field_name(path), beyond)
            assert value_at(feel(), path) == limit, path
            tuning.revert(gun)


def test_a_cancelled_drag_leaves_no_override(gun, shared):
    shared.write_text("sway: {yaw: 1.23456789}")
    profile.set_base(gun, shared)
    before = fields().sway__yaw
    fields().sway__yaw = 0.5
    fields().sway__yaw = before
    assert gun.gunfeel.overrides == ""


def test_reverting_one_a_layer_and_all(gun):
    for path in ("sway.yaw", "sway.pitch", "crosshair.moving.radius", "crosshair.bloom", "bob.ads"):
        tuning.set_value(gun, path, 7)
    bpy.ops.gunfeel.revert_feel(path="sway.yaw")
    bpy.ops.gunfeel.revert_feel(path="crosshair")
    assert stored() == {"sway": {"pitch": 7}, "bob": {"ads": 7}}
    bpy.ops.gunfeel.revert_feel()
    assert feel() == load_profile("rifle")


def test_undo_and_redo(gun):
    bpy.ops.ed.undo_push()
    fields().fire__rpm = 900
    bpy.ops.ed.undo_push()  # as a slider does
    undoable(bpy.ops.gunfeel.use_preset, preset="pistol")
    undoable(bpy.ops.gunfeel.revert_feel)
    bpy.ops.ed.undo()
    assert (feel().fire.mode, fields().fire__rpm) == ("semi", 900)
    bpy.ops.ed.undo()
    bpy.ops.ed.undo()
    assert (feel().fire.mode, fields().fire__rpm) == ("auto", 650)
    bpy.ops.ed.redo()
    assert fields().fire__rpm == 900


def test_the_live_profile_is_one_object_until_something_changes(gun):
    first = feel()
    bpy.context.scene.frame_set(7)
    gun.location.x += 1
    bpy.context.view_layer.update()
    assert feel() is first
    fields().sway__enabled = False
    assert feel() is feel()
    assert not feel().sway.enabled


def test_editing_any_file_of_the_chain_retunes_every_gun(gun, shared):
    child = shared.with_name("child.yaml")
    child.write_text(f"extends: {shared.name}", encoding="utf-8")
    twin = gun.copy()
    profile.set_base(gun, child)
    profile.set_base(twin, shared)
    tuning.set_value(twin, "fire.pellets", 2)
    assert [profile.live_profile(each).fire.rpm for each in (gun, twin)] == [500, 500]
    shared.write_text("extends: rifle\nfire: {rpm: 1200, pellets: 5}\n")
    fires = [profile.live_profile(each).fire for each in (gun, twin)]
    assert [(fire.rpm, fire.pellets) for fire in fires] == [(1200, 5), (1200, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [(None, "no profile at"), ("fire: {rmp: 1}", "line 1.*Did you mean 'rpm'"), ("", "empty")],
)
def test_a_broken_shared_file_is_a_message_and_loses_nothing(gun, shared, text, message):
    profile.set_base(gun, shared)
    fields().fire__pellets = 3
    shared.unlink() if text is None else shared.write_text(text)
    with pytest.raises(GunfeelError, match=message):
        feel()
    fields().fire__pellets = 9
    shared.write_text("fire: {rpm: 123}")
    assert (feel().fire.rpm, feel().fire.pellets) == (123, 3)


def test_a_broken_file_is_not_loaded(gun, shared):
    shared.write_text("fire: {rpm: .nan}")
    with pytest.raises(RuntimeError, match="not a finite number"):
        bpy.ops.gunfeel.load_profile(filepath=str(shared))
    assert gun.gunfeel.profile == "rifle"


@pytest.mark.parametrize("text", ["{", "[1]", '{"swey": {}}'])
def test_unreadable_overrides_are_a_message_and_can_be_cleared(gun, text):
    gun.gunfeel.overrides = text
    with pytest.raises(GunfeelError, match=f"overrides of '{gun.name}'"):
        feel()
    bpy.ops.gunfeel.revert_feel()
    assert feel() == load_profile("rifle")


def test_saving_makes_a_small_file_that_the_gun_extends(gun, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "gun.blend"))
    fields().sway__yaw = math.radians(4)
    before = feel()
    bpy.ops.gunfeel.save_profile(filepath=str(tmp_path / "feel" / "mine"))
    saved = yaml.safe_load((tmp_path / "feel" / "mine.yaml").read_text())
    assert saved == {"format": 1, "extends": "rifle", "sway": {"yaw": 4}}
    assert (gun.gunfeel.profile, gun.gunfeel.overrides, feel()) == ("//feel/mine.yaml", "", before)


def test_saving_beside_the_shared_file_extends_it(gun, shared):
    profile.set_base(gun, shared)
    tuning.set_value(gun, "fire.pellets", 2)
    tuning.save_profile(gun, shared.parent / "more" / "a.yaml", use=False)
    saved = yaml.safe_load((shared.parent / "more" / "a.yaml").read_bytes())
    assert saved == {"format": 1, "extends": f"../{shared.name}", "fire": {"pellets": 2}}
    assert stored() == {"fire": {"pellets": 2}}


@pytest.mark.parametrize("header", ["extends: smg\n", ""])
def test_saving_over_the_shared_file_moves_the_overrides_into_it(gun, shared, header):
    shared.write_text(header + "fire: {rpm: 500, pellets: 1}")
    profile.set_base(gun, shared)
    tuning.set_value(gun, "peek.angle", 3)
    before = feel()
    tuning.save_profile(gun, shared)
    assert (load_profile(shared), stored()) == (before, {})
    assert yaml.safe_load(shared.read_text())["fire"]["pellets"] == 1


def test_saving_never_replaces_a_preset_or_an_ancestor(gun, shared):
    profile.set_base(gun, shared)
    tuning.save_profile(gun, shared.with_name("child.yaml"))
    for path in (shared, profile_files("smg")[0]):
        before = path.read_bytes()
        with pytest.raises(GunfeelError):
            tuning.save_profile(gun, path)
        assert path.read_bytes() == before


@pytest.mark.parametrize("way", ["save as", "save copy", "command line"])
def test_a_file_saved_elsewhere_still_finds_its_shared_profile(gun, shared, tmp_path, way):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "gun.blend"))
    profile.set_base(gun, shared)
    moved = tmp_path / "old" / "gun.blend"
    moved.parent.mkdir()
    if way == "command line":
        save_file(moved)
    else:
        bpy.ops.wm.save_as_mainfile(filepath=str(moved), copy=way == "save copy")
    assert profile.base_of(gun) == shared
    bpy.ops.wm.open_mainfile(filepath=str(moved))
    assert scene_armature().gunfeel.profile == f"//../{shared.name}"


@pytest.mark.parametrize("way", ["save as", "save copy", "command line"])
def test_and_its_spec_take_and_export_folder_while_a_full_path_stays(gun, shared, tmp_path, way):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "gun.blend"))
    gun.gunfeel.profile = str(shared)
    names, paths = ("spec_file", "take_file", "export_folder"), ["spec.yaml", "take.yaml", "game"]

    def stored():
        return [getattr(bpy.context.scene.gunfeel, name) for name in names]

    for name, path in zip(names, paths, strict=True):
        setattr(bpy.context.scene.gunfeel, name, f"//{path}")
    moved = tmp_path / "old" / "gun.blend"
    moved.parent.mkdir()
    if way == "command line":
        save_file(moved)
    else:
        bpy.ops.wm.save_as_mainfile(filepath=str(moved), copy=way == "save copy")
    assert stored() == [f"//../{path}" if way == "save as" else f"//{path}" for path in paths]
    bpy.ops.wm.open_mainfile(filepath=str(moved))
    assert stored() == [f"//../{path}" for path in paths]
    assert scene_armature().gunfeel.profile == str(shared)


def test_an_attachment_multiplies_while_it_is_fitted(gun):
    attachment = grip(gun)
    bpy.ops.gunfeel.add_multiplier(attachment="Grip", path="ads.in_time")
    bpy.context.scene.gunfeel_factors.ads__in_time = 0.5
    assert feel().ads.in_time == pytest.approx(0.5 * fields().ads__in_time)
    assert feel() == profile.gun_profile(find_rig())
    attachment.hide_render = True
    assert feel() == load_profile("rifle")
    bpy.ops.gunfeel.remove_multiplier(attachment="Grip", path="ads.in_time")
    assert attachment.gunfeel.multipliers == ""


def test_a_product_out_of_range_names_the_attachment(gun):
    tuning.set_multiplier(grip(gun), "recoil.keep", 4)
    with pytest.raises(GunfeelError, match=r"'Grip'.*too high"):
        feel()
    assert fields().recoil__keep == pytest.approx(0.45)


@pytest.mark.parametrize("override", [False, True])
def test_linked_guns(gun, shared, tmp_path, override):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "library.blend"))
    profile.set_base(gun, shared)
    tuning.set_value(gun, "fire.pellets", 2)
    (tmp_path / "shots").mkdir()
    link_scene(tmp_path / "library.blend", tmp_path / "shots" / "shot.blend", override)
    assert (feel().fire.rpm, feel().fire.pellets) == (500, 2)
    fields().fire__pellets = 6
    if not override:
        with pytest.raises(RuntimeError, match="is linked"):
            bpy.ops.gunfeel.revert_feel()
    assert fields().fire__pellets == (6 if override else 2)
    reopen(tmp_path / "shots" / "shot.blend")
    assert (feel().fire.rpm, feel().fire.pellets) == (500, 6 if override else 2)


def test_a_slider_keeps_a_pose_that_is_not_keyed(gun):
    bpy.context.view_layer.update()
    for bone in gun.pose.bones:
        bone.location.x = 0.25
    fields().fire__rpm = 900
    bpy.context.view_layer.update()
    assert {bone.location.x for bone in gun.pose.bones} == {0.25}


def test_parameters_without_effect_are_dimmed():
    def dimmed(preset):
        loaded = load_profile(preset)
        return {path for path in PARAMETERS if not has_effect(loaded, path)}

    assert {"recoil.pattern", "fire.bolt_time", "bullet.drag"} <= dimmed("rifle")
    assert "recoil.pitch" not in dimmed("rifle")
    assert {"recoil.pitch"} == dimmed("rifle_pattern") & {"recoil.pitch", "recoil.pattern", "bullet.drag"}
