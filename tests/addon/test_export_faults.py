"""An export that is killed, or that meets a clip past the limit."""

import hashlib
import json
from pathlib import Path

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.rig.clips import Clip
from support.blender import open_sample


def test_at_no_moment_does_a_model_disagree_with_the_manifest(tmp_path, monkeypatch):
    rig, options = open_sample("pistol"), api.ExportOptions("feel_peek", formats=("glb", "fbx"))
    api.export(rig, tmp_path, "gun", options)
    digests, real = set(), Path.replace

    def look_as_after_a_kill(path, target):
        real(path, target)
        stated = json.loads((tmp_path / "gun.gunfeel.json").read_bytes())["sha256"]
        for model in tmp_path.glob("gun.???"):
            assert hashlib.sha256(model.read_bytes()).hexdigest() == stated[model.suffix[1:]]
        digests.update(stated.values())

    monkeypatch.setattr(Path, "replace", look_as_after_a_kill)
    api.export(rig, tmp_path, "gun", api.ExportOptions("feel_breath", formats=options.formats))
    assert len(digests) == 4


def test_a_stray_key_is_refused_before_any_clip_is_sampled(tmp_path, monkeypatch):
    track = open_sample("pistol").clip("reload").tracks[0]
    track.action.use_frame_range = False
    track.curves()[0].keyframe_points.insert(900_000, 0)
    api.export(api.find_rig(), tmp_path, "gun", api.ExportOptions("fire"))
    monkeypatch.delattr(Clip, "frames")
    with pytest.raises(api.AssetError, match=r"'reload' is .* over the limit of 200,000"):
        api.export(api.find_rig(), tmp_path, "gun")


@pytest.mark.slow
def test_validate_finds_a_ticked_clip_that_is_too_long_to_export():
    rig = open_sample("rifle_arms")
    track = rig.clip("reload").tracks[0]
    for action in rig.clip("reload").actions:
        action.use_frame_range = False
    track.curves()[0].keyframe_points.insert(900_000, 0)
    # Measuring this warning plays the clips.
    modifiers = [m for obj in rig.parts for m in obj.modifiers if m.type == "ARMATURE"]
    modifiers[0].use_deform_preserve_volume = True
    found = [(finding.rule, finding.severity) for finding in api.validate(api.find_rig())]
    assert found == [("clip-too-long", "error"), ("engine-skinning", "warning")]

    rig.clip("reload").lead.gunfeel.export = "NO"
    assert [finding.rule for finding in api.validate(api.find_rig())] == ["engine-skinning"]
