"""What an export cannot carry gets a true finding, from `validate` too, and a broken export is caught."""

import re

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import hitboxes
from support import guns, setups, truth
from support.blender import open_sample
from support.exports import exported
from support.setups import REST, drive, key_any, prop, skinned

THOROUGH = api.ExportOptions(thorough=True, formats=("glb", "fbx"))


@pytest.fixture
def gun():
    return setups.gun_with_clips()


def only_finding(folder, rule):
    """Of the export, which `validate` must give too."""
    (finding,) = exported(folder).report.findings
    assert finding.rule == rule and api.validate(api.find_rig()) == [finding]
    return finding


def millimetres(finding):
    number, unit = re.search(r"([\d.]+) (mm|cm|m)\b", finding.message).groups()
    return float(number) * {"mm": 1, "cm": 10, "m": 1000}[unit]


def keyed_array(gun):
    part = prop("Part", gun)
    array = part.modifiers.new("Array", "ARRAY")
    array.relative_offset_displace = (0, 1, 0)
    key_any(part, "reload_Part", 'modifiers["Array"].count', {0: 1, 13: 2, 14: 1}, "CONSTANT")


def driven_array(gun):
    array = prop("Part", gun).modifiers.new("Array", "ARRAY")
    array.relative_offset_displace, gun["links"] = (0, 1, 0), 1
    drive(array, "count", -1, "v", gun, '["links"]')
    key_any(gun, "reload", '["links"]', {0: 1, 13: 2, 14: 1}, "CONSTANT")


def with_key(part):
    part.shape_key_add(name="Basis")
    block = part.shape_key_add(name="Open")
    for point in block.data:
        point.co.x += 0.1
    block.value = 0
    return part.data.shape_keys


def absolute_keys(gun):
    keys = with_key(skinned("Part", gun))
    keys.use_relative = False
    key_any(keys, "reload_Part", "eval_time", {0: 0.0, 13: 10.0, 20: 0.0})


def opened_seam(gun):
    part = guns.mesh("Part", {"Body": [((0, 0.2, 0.06), (0.02, 0.3, 0.09))]}, gun)
    part.modifiers.new("Mirror", "MIRROR")
    part.modifiers.move(1, 0)
    key_any(with_key(part), "reload_Part", 'key_blocks["Open"].value', {0: 0.0, 13: 1.0, 20: 0.0})


def hooked(gun):
    part, hook = prop("Part", gun), guns.add("Hook")
    hook.parent, hook.parent_type, hook.parent_bone = gun, "BONE", "Body"
    bpy.context.view_layer.update()
    part.modifiers.new("Hook", "HOOK").object = hook
    part.modifiers[0].vertex_indices_set([0, 1])
    key_any(hook, "reload_Hook", "location", {0: REST, 13: (0.1, 0, 0), 20: REST})


def keyed_nodes(gun):
    cube = setups.instancing(prop("Part", gun))
    path, small = cube.inputs["Size"].path_from_id("default_value"), (0.004,) * 3
    key_any(cube.id_data, "reload_Rounds", path, {0: small, 13: (0.004, 0.004, 0.244), 20: small})


UNCARRIED = {
    keyed_array: "Array",
    driven_array: "the driver on",
    absolute_keys: "absolute shape keys",
    opened_seam: "Mirror",
    hooked: "Hook",
    keyed_nodes: "Rounds",
}


@pytest.mark.mostly_slow
@pytest.mark.parametrize("build", UNCARRIED)
def test_motion_that_no_engine_can_show_is_found_with_its_place_and_cause(gun, build, tmp_path):
    build(gun)
    finding = only_finding(tmp_path, "export-differs")
    assert (finding.object, finding.severity) == ("Part", "warning")
    assert "'reload' at frame 13," in finding.message and UNCARRIED[build] in finding.message
    assert millimetres(finding) == pytest.approx(120 if build == keyed_nodes else 100, abs=1)


def test_a_kind_of_object_that_is_not_exported_is_found(gun, tmp_path):
    blob = guns.add("Blob", bpy.data.metaballs.new("Blob"))
    blob.data.elements.new().radius, blob.data.resolution = 0.1, 0.02
    blob.parent, blob.parent_type, blob.parent_bone = gun, "BONE", "Body"
    assert "lacks" in only_finding(tmp_path, "export-differs").message


def test_a_spec_can_make_a_difference_stop_the_export(gun, tmp_path):
    keyed_array(gun)
    (tmp_path / "spec.yaml").write_text("extends: default\nrules: {export-differs: error}")
    spec = api.load_spec(tmp_path / "spec.yaml")
    assert [finding.severity for finding in api.validate(api.find_rig(), spec)] == ["error"]
    with pytest.raises(api.FindingsError):
        api.export(api.find_rig(), tmp_path / "out", "gun", spec=spec)
    assert not (tmp_path / "out").exists()


def break_sampler(monkeypatch, change):
    from gunfeel.addon.export.sampler import Sampler

    real = Sampler.sample
    monkeypatch.setattr(Sampler, "sample", lambda self, frames: change(real, self, frames))


def late(real, sampler, frames):
    return real(sampler, frames + 0.5 * frames.any())._replace(frames=frames)


def swapped(real, sampler, frames):
    samples = real(sampler, frames)
    return samples._replace(worlds=np.roll(samples.worlds, 1, axis=1))


def slightly_off(real, sampler, frames):
    samples = real(sampler, frames)
    samples.worlds[..., 2, 3] += 0.0002
    return samples


def off_on_one_frame(real, sampler, frames):
    samples = real(sampler, frames)
    samples.worlds[frames == 17, :, 2, 3] += 0.01
    return samples


def blind_between_frames(real, sampler, frames):
    """It sees what an engine would make of whole frames alone."""
    before, after = real(sampler, np.floor(frames)), real(sampler, np.ceil(frames))
    worlds = before.worlds + (after.worlds - before.worlds) * (frames % 1)[:, None, None, None]
    return before._replace(frames=frames, worlds=worlds)


@pytest.mark.parametrize("fault", [late, swapped, slightly_off])
def test_a_sampler_that_is_broken_on_purpose_is_caught(gun, fault, monkeypatch, tmp_path):
    break_sampler(monkeypatch, fault)
    findings = exported(tmp_path).report.findings
    assert ("export-differs", "Gun_Mesh") in [(finding.rule, finding.object) for finding in findings]


@pytest.mark.parametrize(("fault", "where"), [(off_on_one_frame, "17,"), (blind_between_frames, "0.")])
def test_a_thorough_check_looks_at_every_frame_and_between(gun, fault, where, monkeypatch):
    key_any(skinned("Part", gun), "fire_Part", "location", {0: REST, 1: (0, 0, 0.3)})
    break_sampler(monkeypatch, fault)
    findings = api.validate(api.find_rig(), options=api.ExportOptions(thorough=True))
    assert any(f"at frame {where}" in finding.message for finding in findings if finding.object == "Part")


def test_it_is_the_written_file_that_is_checked(gun, monkeypatch, tmp_path):
    from gunfeel.exporters import fbx_takes

    monkeypatch.setattr(fbx_takes, "CENTIMETRES", 101.0)
    findings = exported(tmp_path, formats=("glb", "fbx")).report.findings
    assert findings and all("the .fbx is" in finding.message for finding in findings)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rifle", "pistol", "sniper", "rifle_arms", "swordsman"])
def test_the_samples_draw_no_finding_from_a_thorough_check(name):
    assert api.validate(open_sample(name), options=THOROUGH) == []


def test_the_check_leaves_an_unkeyed_pose_on_other_objects_too(gun, tmp_path):
    keyed_array(gun)
    lamp = guns.add("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    key_any(lamp, "flicker", "location", {0: (5, 0, 0), 9: (6, 0, 0)})
    truth.go(13)
    lamp.location.z = 2
    before = guns.scene_state()
    api.validate(api.find_rig())
    assert guns.scene_state() == before and gun.children[1].modifiers[0].count == 2


def hurtbox_on_no_bone(gun):
    hitboxes.add_hitbox(gun, "Magazine")
    gun.gunfeel_hitboxes.boxes[0].bone = "Mag"


def infinite_place(gun):
    part = prop("Part", gun)
    key_any(part, "fire_Part", "location", {0: REST, 6: (3e38, 0, 0)})
    key_any(part, "fire_Part", "delta_location", {0: REST, 6: (3e38, 0, 0)})


STOPPERS = {
    infinite_place: "'Part' is not a number",
    hurtbox_on_no_bone: "hurtbox",
    lambda gun: setattr(gun.gunfeel, "profile", "gone.yaml"): "gone.yaml",
    lambda gun: setattr(gun.gunfeel, "overrides", '{"peak": {}}'): "peak",
}


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("stopper", STOPPERS)
def test_whatever_stops_an_export_validate_finds_first(gun, stopper, tmp_path):
    stopper(gun)
    with pytest.raises(api.GunfeelError):
        exported(tmp_path)
    errors = [finding for finding in api.validate(api.find_rig()) if finding.severity == "error"]
    assert [finding.rule for finding in errors] == ["cannot-export"] and STOPPERS[stopper] in errors[
        0
    ].message
