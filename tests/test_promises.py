"""The documented names exist, and what format 1 stored still opens whole. Never regenerate the fixtures."""

import importlib
import json
import re
from pathlib import Path

import jsonschema
import pytest
from gunfeel.core.feel.manifest import load_geometry
from gunfeel.core.feel.profile import load_profile
from gunfeel.core.feel.take import load_take
from gunfeel.core.rig.spec import load_spec

ROOT = Path(__file__).resolve().parents[1]
FORMAT_1 = ROOT / "tests/fixtures/format_1"
LISTED = re.findall(
    r"^\| `((?:gunfeel|bpy)\.[\w.]+)` \| (.*) \|$", (ROOT / "docs/scripting.md").read_text("utf-8"), re.M
)


def test_every_documented_name_exists(addon):
    import bpy

    assert len(LISTED) > 20
    for module, names in LISTED:
        found = bpy.ops.gunfeel if module == "bpy.ops.gunfeel" else importlib.import_module(module)
        assert set(re.findall(r"\w+", names)) <= set(dir(found)), module
    assert set(re.findall(r"\w+", dict(LISTED)["gunfeel.api"])) == set(
        importlib.import_module("gunfeel.api").__all__
    )


def test_text_files_of_format_1():
    assert load_profile(FORMAT_1 / "profile.yaml").fire.rpm == 777
    assert [line.at for line in load_take(FORMAT_1 / "take.yaml").input] == [0, 0.1]
    assert load_spec(FORMAT_1 / "spec.yaml").limits.longest == 1.5
    assert load_geometry(FORMAT_1 / "gun.gunfeel.json").sights[0].aim == pytest.approx((0, 0.805, 0))
    schema = json.loads((ROOT / "docs/manifest.schema.json").read_text("utf-8"))
    jsonschema.validate(json.loads((FORMAT_1 / "gun.gunfeel.json").read_text("utf-8")), schema)


def test_a_blend_of_format_1(addon):
    from gunfeel import api
    from gunfeel.addon.bake import owned
    from gunfeel.addon.hitboxes import hitboxes_of

    api.open_file(FORMAT_1 / "gun.blend")
    rig = api.find_rig()
    profile, settings = api.gun_profile(rig), rig.scene.gunfeel
    assert (profile.fire.rpm, profile.peek.angle, profile.recoil.weight, rig.main.gunfeel.seed) == (
        777,
        12,
        0.5,
        9,
    )
    assert rig.base[rig.main, 'pose.bones["Magazine"].location'] == pytest.approx((0, 0, -0.01))
    assert {track.action.name for track in rig.clip("reload").tracks} == {"reload", "wave"}
    assert not rig.is_ticked(rig.clip("feel_breath")) and rig.role(rig.scene.objects["Laser"]) == "ATTACHMENT"
    assert [owned.standing(name) for name in ("feel_peek", "feel_breath", "feel_take")] == [
        "polished",
        "ours",
        "ours",
    ]
    assert (settings.export_folder, settings.export_engine, settings.export_parts) == (
        "//out",
        "GODOT",
        {"GUN", "ATTACHMENT"},
    )
    assert [box.bone for box in hitboxes_of(rig.main)] == ["Body"]
    rig.main.gunfeel.seed = 10
    assert "feel_take" in api.bake(rig).baked
    rig.main.gunfeel.format = 2
    with pytest.raises(api.InputError, match="Update gunfeel"):
        api.find_rig()
