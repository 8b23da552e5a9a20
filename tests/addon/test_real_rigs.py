"""Other people's rigs through the whole job, measured against the untouched file."""

import json

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.blender.state import refresh_context
from gunfeel.addon.conform.run import conform
from gunfeel.addon.export.run import export
from gunfeel.addon.files.opening import open_file
from support import truth
from support.blender import command, open_rig, real_rig
from support.gltf import Gltf
from support.khronos import assert_valid

pytestmark = pytest.mark.real_rigs

BARRELS = {
    "quaternius_pistol.blend": (1, 0, 0),
    "quaternius_rifle.blend": (0, 1, 0),
    "quaternius_shotgun.fbx": (0, 1, 0),
    "jtoastie_akm_arms.glb": (1, 0, 0),
    "dojo_sniper_objects.gltf": (0, 1, 0),
}


def known_findings(name):
    return {"sight-blocked"} if "sniper" in name else {"engine-skinning"}  # opaque lenses; Preserve Volume


def original_clips(path):
    """Each clip's recording by its action's name, with the file opened by Blender alone."""
    if path.suffix == ".blend":
        bpy.ops.wm.open_mainfile(filepath=str(path))
    else:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        refresh_context()
        (bpy.ops.import_scene.fbx if path.suffix == ".fbx" else bpy.ops.import_scene.gltf)(filepath=str(path))
    truth.linear_skinning()
    bpy.context.view_layer.update()
    pose = truth.pose_now()
    armature = next((obj.name for obj in bpy.data.objects if obj.type == "ARMATURE"), None)
    if armature is None:
        return {None: [(0.0, truth.vertices())]}
    return {action.name: truth.record({armature: action.name}, pose) for action in bpy.data.actions}


def assert_matches(model, recordings):
    size = truth.size_of(next(iter(recordings.values()))[0][1])
    for action, recording in recordings.items():
        # Blender 4.2 adds the armature's name to an imported animation's.
        names = [
            action and action.split("|")[-1].removesuffix(suffix) for suffix in ("", "_Armature", "_Rig")
        ]
        name = next(name for name in names if name is None or name in model.animations)
        gap = truth.largest_gap(model, name, recording)
        print(f"{name}: {gap / size * 1000:.4f} mm per metre")
        assert gap < 1e-4 * size


@pytest.mark.parametrize("name", BARRELS)
def test_a_real_gun_goes_from_conform_to_export(name, tmp_path):
    source, conformed = real_rig(name), tmp_path / "gun.blend"
    before = source.read_bytes()
    for line in (
        ("conform", source, "-o", conformed),
        ("validate", conformed),
        ("export", conformed, "-o", tmp_path),
    ):
        done = command(*line)
        assert done.returncode == 0 and "export-differs" not in done.stdout, done.stdout + done.stderr
    assert source.read_bytes() == before

    model = Gltf(tmp_path / "gun.glb")
    worlds = model.worlds()
    assert worlds["HP_Camera_Iron"][:3, 1] @ BARRELS[name] > 0.999
    assert worlds["HP_Camera_Iron"][2, 2] > 0.999
    recordings = original_clips(source)
    assert len(recordings) == (1 if "dojo" in name else 3)
    assert_matches(model, recordings)
    assert_valid(tmp_path / "gun.glb")


@pytest.mark.parametrize("name", BARRELS)
def test_resizing_scales_every_clip_and_a_second_run_changes_nothing(name, tmp_path):
    rig = open_rig(real_rig(name))
    length = conform(rig).length
    export(rig, tmp_path, "large")
    rig = open_rig(real_rig(name))
    assert {finding.rule for finding in conform(rig, length=0.9).findings} <= known_findings(name)
    assert conform(rig, length=0.9).changes == []
    export(rig, tmp_path, "small")
    large, small = Gltf(tmp_path / "large.glb"), Gltf(tmp_path / "small.glb")
    for clip in (None, *(clip for clip in large.animations if not clip.startswith("feel_"))):
        for mesh, points in large.vertices(clip, 0.3).items():
            assert np.abs(small.vertices(clip, 0.3)[mesh] - points * 0.9 / length).max() < 1e-4


def test_the_knight_exports_as_a_character(tmp_path):
    source = real_rig("kaykit_knight.glb")
    done = command("export", source, "-o", tmp_path)
    assert done.returncode == 0 and "character" in done.stdout and "no findings" in done.stdout
    model = Gltf(tmp_path / "kaykit_knight.glb")
    assert sorted(model.animations) == sorted(Gltf(source).animations)
    assert sorted(model.joints) == sorted(Gltf(source).joints)
    assert json.loads((tmp_path / "kaykit_knight.gunfeel.json").read_text())["rig"]["kind"] == "character"
    open_file(source)
    pose, some = truth.pose_now(), [action.name for action in bpy.data.actions][::15]
    assert_matches(model, {action: truth.record({"Rig": action}, pose) for action in some})
    assert_valid(tmp_path / "kaykit_knight.glb")


@pytest.mark.parametrize("name", BARRELS)
def test_a_thorough_check_finds_no_difference_in_a_real_gun(name):
    conform(open_rig(real_rig(name)), length=0.9)
    findings = api.validate(api.find_rig(), options=api.ExportOptions(formats=("glb", "fbx"), thorough=True))
    assert {finding.rule for finding in findings} <= known_findings(name)


# The rule, the part, and words of the message, where an engine cannot show the set-up.
HARD_RIGS = {
    **dict.fromkeys(("visibility_saved_hidden", "visibility_driven", "driver_control_empty", "follow_path")),
    **dict.fromkeys(("geonodes_instances", "skinned_object_keys", "fast_spin")),
    "emission_keyed": ("not-exported", "Plate", "Emission Strength"),
    "shapekey_mirror_merge": ("export-differs", "Cover", "Mirror"),
    "shapekey_absolute": ("export-differs", "Pad", "absolute"),
    "modifier_keyed": ("export-differs", "Belt", "10.0 cm"),
    "texture_missing": ("missing-image", "Plate", "texture_missing.blend.png"),
}


@pytest.mark.skipif(bpy.app.version < (4, 5), reason="they were saved by Blender 4.5")
@pytest.mark.parametrize("name", HARD_RIGS)
def test_a_hard_rig_is_right_or_has_its_finding(name):
    rig, expected = open_rig(real_rig(f"../hard-rigs/{name}.blend")), HARD_RIGS[name]
    findings = api.validate(rig, options=api.ExportOptions(thorough=not expected))
    assert {clip.name for clip in rig.clips} - {"spin"} == {"fire", "idle", "reload"}
    assert [(f.rule, f.object) for f in findings] == ([expected[:2]] if expected else [])
    assert all(expected[2] in finding.message for finding in findings)
