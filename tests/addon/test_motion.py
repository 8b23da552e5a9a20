"""Root motion and the paths of shapes and sockets, against the mathematics of simple clips."""

import math
from dataclasses import replace

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon.blender import actions
from gunfeel.addon.markup import moveset_of
from gunfeel.addon.properties.access import markup_of, settings_of
from gunfeel.addon.properties.preview import preview_settings
from gunfeel.addon.rig.motion import with_motion
from gunfeel.addon.rig.rig import find_rig
from support.all_data import all_data, differences
from support.blender import open_rig, open_sample, real_rig
from support.traveller import BODY, HIPS_ONLY, ROOTED, armed, curve, keyed, marked, traveller

pytestmark = pytest.mark.usefixtures("addon")

STILL = (0, 0, 0)


def motions(in_place=False):
    rig = find_rig()
    moveset = moveset_of(rig)
    clips = {name: replace(timeline, in_place=in_place) for name, timeline in moveset.clips.items()}
    return {name: t.motion for name, t in with_motion(rig, replace(moveset, clips=clips)).clips.items()}


def near(*values):
    return pytest.approx(values, abs=1e-3)


def test_the_root_travels_and_turns_from_the_clips_start():
    traveller()
    curve("curve")
    keyed("jump", "root", [10, 25, 40], [(1, 1, 0), (1, 0, 1), (1, -1, 0)])
    keyed("spin", "root", [0, 1], turns=[STILL, (0, 0, 630)])
    keyed("somersault", "root", [0, 30], [STILL, (0, -1, 0)], [STILL, (360, 0, 0)])
    keyed("sway", "hips", [0, 30], [STILL, (2, 0, 0)])
    keyed("held", "root", [0, 30], [(1, 0, 0), (1, 0, 0)])
    markup_of(curve("layer")).layer = True
    before, found = all_data(), motions()
    assert not differences(before, all_data())
    assert found["curve"].root.keys[0] == (0, 0, 0, 0, 0)
    assert found["curve"].root.at(0.5) == near(2 - math.sqrt(2), math.sqrt(2), 0, 45)
    assert found["curve"].root.keys[-1] == near(1, 2, 2, 0, 90)
    assert found["jump"].root.keys == ((0, 0, 0, 0, 0), (0.5, 0, 1, 1, 0), (1, 0, 2, 0, 0))
    assert found["spin"].root.at(1) == near(0, 0, 0, -630)
    assert found["somersault"].root.keys == ((0, 0, 0, 0, 0), (1, 0, 1, 0, 0))
    assert [found[name].root for name in ("sway", "held", "layer")] == [None] * 3
    assert not any(motion.root for motion in motions(in_place=True).values())


def test_a_half_turn_in_one_frame_is_an_arc():
    armed(traveller())
    swing = keyed("swing", "arm", [0, 10, 11, 30], turns=[STILL, STILL, (0, 0, 180), (0, 0, 180)])
    marked(swing, ("hitbox", 9, 12, {"box": "blade"}), ("hitbox", 20, 25, {"box": "the game's own"}))
    (name, path), *others = motions()["swing"].shapes.items()
    assert (name, others, path.keys[0][0], path.keys[-1][0]) == ("blade", [], 0.3, 0.4)
    for share in np.linspace(0, 1, 200):
        way = np.array([-math.sin(share * math.pi), math.cos(share * math.pi), 0])
        *ends, radius = path.at((10 + share) / 30)
        assert (
            np.linalg.norm(np.reshape(ends, (2, 3)) - np.outer([0.5, 1.5], way) - (0, 0, 1.5), axis=1).max()
            < 2e-3
        )
        assert radius == 0.05
    assert len(path.keys) < 100


def test_shapes_and_sockets_go_with_the_root_unless_the_clip_is_in_place():
    armed(traveller())
    marked(curve("curve"), ("parry", 15, 30, {"box": "blade"}), ("projectile", 30, None, {"socket": "foot"}))
    moving, still = motions()["curve"], motions(in_place=True)["curve"]
    assert moving.shapes["blade"].at(1) == near(2.5, 2, 1.5, 3.5, 2, 1.5, 0.05)
    assert moving.sockets["foot"].keys == (near(1, 2, 2.1, 0.05),)
    assert still.shapes["blade"].at(0.75) == near(0, 0.5, 1.5, 0, 1.5, 1.5, 0.05)
    assert still.sockets["foot"].keys == (near(1, -0.1, 0, 0.05),)


def test_scale_units_place_and_facing_count():
    armature = traveller()
    armed(armature)
    marked(curve("curve"), ("hitbox", 0, 30, {"box": "blade"}))
    armature.location, armature.scale, bpy.context.scene.unit_settings.scale_length = (
        (5, 6, 7),
        (4, 4, 4),
        0.5,
    )
    found = motions()["curve"]
    assert found.root.at(1) == near(4, 4, 0, 90)
    assert found.shapes["blade"].at(0) == near(0, 1, 3, 0, 3, 3, 0.1)
    preview_settings().faces = "+Y"
    assert motions()["curve"].root.at(1) == near(-4, -4, 0, 90)
    settings_of(armature).faces = "+X"
    assert motions()["curve"].root.at(1) == near(4, -4, 0, 90)


def test_without_a_root_the_armature_counts_and_then_hips_that_get_somewhere():
    traveller(HIPS_ONLY)
    curve("object", None)
    keyed("walk", "hips", [0, 15, 30], [STILL, (0, -1, 0.1), (0, -2, 0)], [STILL, (0, 0, 10), STILL])
    keyed("sway", "hips", [0, 15, 30], [STILL, (0, -1, 0), (0.05, 0, 0)], [STILL, (0, 0, 90), (0, 0, 10)])
    keyed("about", "hips", [0, 30], turns=[STILL, (0, 0, -180)])
    found = motions()
    assert found["object"].root.at(1) == near(2, 2, 0, 90)
    assert found["walk"].root.keys == ((0, 0, 0, 0, 0), (1, 0, 2, 0, 0))
    assert found["about"].root.at(1) == near(0, 0, 0, 180)
    assert found["sway"].root is None


@pytest.mark.parametrize(
    ("bones", "moved"),
    [
        ({"ik_foot_root": (STILL, None), "root": (STILL, None), **BODY}, "root"),
        ({"_rootJoint": (STILL, None), "root": (STILL, "_rootJoint"), **BODY}, "root"),
        ({"c_pos": (STILL, None), "root": (STILL, "c_pos"), **BODY}, "c_pos"),
        ({"c_pos": (STILL, None), "root": (STILL, "c_pos"), **BODY}, "root"),
        ({"根": (STILL, None), **BODY, "hips": ((0, 0, 1), "根")}, "根"),
        ({"root": (STILL, None), **HIPS_ONLY}, "root"),
    ],
)
def test_the_root_is_found_among_others(bones, moved):
    traveller(bones, controls=set(bones) - set(BODY))
    keyed("nudge", moved, [0, 30], [STILL, (0, -0.1, 0)])  # too little for a guess from the hips
    assert motions()["nudge"].root.at(1) == near(0, 0.1, 0, 0)


def test_a_root_that_a_constraint_or_a_parent_moves_travels():
    armature = traveller(ROOTED | {"handle": ((0, 0, 1), None)}, controls=("root", "handle"))
    copy = armature.pose.bones["root"].constraints.new("COPY_LOCATION")
    copy.target, copy.subtarget, copy.use_z = armature, "handle", False
    eased = keyed("eased", "handle", [0, 2], [STILL, (0, -4, 0)])
    for point in (point for found in actions.curves(eased) for point in found.keyframe_points):
        point.interpolation, point.easing = "QUAD", "EASE_IN"
    root = motions()["eased"].root
    for share in np.linspace(0, 1, 50):
        assert root.at(share * 2 / 30) == pytest.approx((0, 4 * share**2, 0, 0), abs=0.5e-3)


def test_a_downloaded_rig_that_lies_in_centimetres_under_a_turned_armature():
    lying = {name: (np.array([x, z, -y]) * 100, parent) for name, ((x, y, z), parent) in HIPS_ONLY.items()}
    armature = traveller(lying)
    armature.scale, armature.rotation_euler.x = (0.01,) * 3, math.pi / 2
    keyed("walk", "hips", [0, 30], [STILL, (0, 5, 150)], [STILL, (0, 90, 0)])
    assert motions()["walk"].root.at(1) == near(0, 1.5, 0, -90)


def test_a_gun_has_no_root_motion():
    open_sample("rifle")
    assert not any(motion.root for motion in motions().values())


@pytest.mark.real_rigs
def test_the_knights_dodges_travel_and_its_spin_turns():
    open_rig(real_rig("kaykit_knight.glb"))
    ends = {name: motion.root.at(9) for name, motion in motions().items() if motion.root}
    assert ends["2H_Melee_Attack_Spin"] == near(0, 0, 0, 360)
    assert {name: end for name, end in ends.items() if any(end[:3])} == {
        "Dodge_Backward": near(0, -0.65, 0, 0),
        "Dodge_Forward": near(0, 0.25, 0, 0),
        "Dodge_Left": near(-0.5, 0, 0, 0),
        "Dodge_Right": near(0.5, 0, 0, 0),
    }
