"""What an export holds of root motion and attack shapes, read with the tests' own glTF reader."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon.markup import moveset_of
from gunfeel.addon.properties.access import markup_of
from gunfeel.addon.rig.motion import with_motion
from gunfeel.addon.rig.rig import find_rig
from gunfeel.core.control.manifest import read_manifest
from support.exports import assert_plays_as_in_blender, exported
from support.traveller import BODY, HIPS_ONLY, ROOTED, armed, curve, keyed, marked, traveller

pytestmark = pytest.mark.usefixtures("addon")

STILL = (0, 0, 0)


def checked(folder):
    return exported(folder, thorough=True, formats=("glb", "fbx"))


def parents(model):
    return {bone["name"]: bone["parent"] for bone in model.manifest["rig"]["bones"]}


def test_the_root_and_a_shapes_bone_are_exported_though_they_deform_nothing(tmp_path):
    armature = traveller(
        ROOTED | {"slot": ((0, 0, 2), "arm"), "pole": ((0, 1, 1), "root")}, ("root", "slot", "pole")
    )
    armed(armature, bone="slot")
    armature.location, armature.scale = (1, 2, 3), (2, 2, 2)
    model = exported(tmp_path)
    rig = model.manifest["rig"]
    assert parents(model) == {"root": None, "hips": "root", "arm": "hips", "slot": "arm", "foot": "hips"}
    assert (rig["root"], rig["faces"], rig["origin"]) == ("root", "-Y", [1, 2, 3])
    assert rig["attack_shapes"] == [
        {"name": "blade", "bone": "slot", "start": [0, -1, 0], "end": [0, -3, 0], "radius": 0.1}
    ]


def test_the_root_bone_holds_the_root_motion_alone_and_the_manifest_has_what_the_preview_does(tmp_path):
    armed(traveller(ROOTED | {"cape": ((0, 1, 1), None)}))
    marked(curve("curve"), ("hitbox", 3, 9, {"box": "blade"}), ("projectile", 30, None, {"socket": "arm"}))
    keyed("dive", "root", [0, 30], [(1, 0, 0), (1, -2, 0.5)], [STILL, (90, 0, 0)])
    model = checked(tmp_path)
    assert model.report.findings == []
    assert [name for name, parent in parents(model).items() if parent is None] == ["root"]
    assert model.worlds("dive", 1)["root"][:3].ravel() == pytest.approx(
        [1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1, 0.5], abs=1e-6
    )
    assert model.clips["dive"]["root_motion"] == [[0, 0, 0, 0, 0], [1, 0, 2, 0.5, 0]]
    assert model.clips["curve"]["sockets"] == {"arm": [[1, 2, 2, 1.5]]}
    ours, read = with_motion(find_rig(), moveset_of(find_rig())), read_manifest(model.manifest)
    assert read.clips["curve"].motion == ours.clips["curve"].motion and read.clips["curve"].motion.shapes
    for clip in ("curve", "dive"):
        assert_plays_as_in_blender(model, clip, {"Body": clip})


@pytest.mark.parametrize("bone", ["root", None])
def test_a_clip_in_place_keeps_only_its_rise(tmp_path, bone):
    traveller()
    leap = keyed("leap", bone, [0, 4], [(1, 0, 0), (1, -3, 2)], [STILL, (0, 0, 170)])
    markup_of(leap).in_place = True
    model = checked(tmp_path)
    assert model.report.findings == [] and "root_motion" not in model.clips["leap"]
    for share in (0, 0.4, 1):
        foot = model.worlds("leap", share * 4 / 30)["foot"]
        assert foot[:3, 3] == pytest.approx((1.1, 0, 0.05 + 2 * share), abs=1e-5)
        assert foot[:3, :3] == pytest.approx(np.eye(3), abs=1e-5)


def test_hips_that_travel_get_a_bone_above_them_and_a_finding(tmp_path):
    traveller(HIPS_ONLY)
    keyed("sway", "hips", [0, 30], [STILL, (0.05, 0, 0)])
    model = exported(tmp_path)
    assert (model.manifest["rig"]["root"], parents(model)["hips"], model.report.findings) == (None, None, [])
    keyed("walk", "hips", [0, 10], [STILL, (0, -2, 0.25)], [STILL, (10, 0, 90)])
    model = checked(tmp_path)
    (finding,) = model.report.findings
    assert (finding.rule, finding.bone) == ("guessed-root-motion", "hips") and "in walk." in finding.message
    assert model.manifest["rig"]["root"] == parents(model)["hips"] == "RootMotion"
    assert model.worlds("walk", 1 / 3)["RootMotion"][:3, 3] == pytest.approx((0, -2, 0), abs=1e-6)
    assert_plays_as_in_blender(model, "walk", {"Body": "walk"})


def test_a_root_that_moves_vertices_keeps_its_own_pose(tmp_path):
    traveller(controls=())
    keyed("dive", "root", [0, 10], [(1, 0, 0), (1, -2, 0.5)], [STILL, (90, 0, 0)])
    model = checked(tmp_path)
    assert (parents(model)["root"], model.report.findings) == ("RootMotion", [])
    assert_plays_as_in_blender(model, "dive", {"Body": "dive"})


@pytest.mark.parametrize("parts", [["magazine"], [f"finger_{number}" for number in range(10)]])
def test_a_gun_that_is_not_conformed_and_bare_arms_stay_as_they_are(tmp_path, parts):
    traveller({"root": (STILL, None)} | dict.fromkeys(parts, (BODY["arm"][0], "root")))
    curve("reload")
    model = exported(tmp_path)
    assert "root_motion" not in model.clips["reload"] and "root" not in parents(model)
