"""Conform beside a second gun, after a failure, and on a rig too large to measure on every frame."""

import json

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers
from gunfeel.addon.blender import actions
from gunfeel.addon.conform import edit, measure, skeleton
from gunfeel.addon.rig.clips import pair
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event
from support import guns, truth
from support.all_data import all_data, differences
from support.arms import simple_arms, tie
from support.blender import open_rig, real_rig
from support.guns import bone, key, key_reload, skinned_gun

TILT = {0: (1, 0, 0, 0), 10: (0.9, 0.3, 0, 0)}


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene()


def two_guns(layout=guns.OWN_BONES):
    carbine, rifle = (skinned_gun(layout, name=name) for name in ("Carbine", "Rifle"))
    rifle.location.x = 3
    return carbine, rifle


def marked(action):
    markers.write(action, [Entry(Event("sound", 6, None, {"name": "click"}))])
    return action


def strip(obj, action):
    made = obj.animation_data_create().nla_tracks.new().strips.new(action.name, 0, action)
    if actions.HAS_SLOTS:
        made.action_slot = action.slots[0]


def share(how, action, *objects):
    for obj in objects:
        if how == "assigned":
            actions.assign(obj, action, actions.slots(action)[0])
        elif how == "strip":
            strip(obj, action)
        elif how == "paired":
            pair(action, obj, obj, action, actions.slots(action)[0])


def on_screen(mesh):
    return np.array([truth.go(frame) or truth.vertices()[mesh] for frame in (5, 10, 0)])


def played(gun, action):
    pose = truth.pose_now()
    frames = np.array([found[f"{gun}_Mesh"] for _, found in truth.record({gun: action}, pose)])
    truth.play({}, pose)
    return frames


def exported(gun, folder):
    report = api.export(api.find_rig(gun), folder, gun)
    assert [found for found in report.findings if found.rule != "implausible-size"] == []
    clips = json.loads((folder / f"{gun}.gunfeel.json").read_text("utf-8"))["clips"]
    own = [clip for clip in clips if not clip["name"].startswith("feel_")]
    return {clip["name"]: [(event["type"], event["frame"]) for event in clip["events"]] for clip in own}


@pytest.mark.slow
@pytest.mark.parametrize("how", ["assigned", "strip", "paired", "fits"])
def test_resizing_a_gun_leaves_one_that_shares_its_action(how, tmp_path):
    carbine, rifle = two_guns()
    action = marked(key_reload(carbine))
    before = {gun: played(gun, "reload") for gun in ("Carbine", "Rifle")}
    carbine.animation_data.use_nla = rifle.animation_data.use_nla = True
    share(how, action, carbine, rifle)
    shown = {gun: on_screen(f"{gun}_Mesh") for gun in before}

    api.conform(api.find_rig("Carbine"), length=0.45)
    assert np.array_equal(on_screen("Rifle_Mesh"), shown["Rifle"])
    assert on_screen("Carbine_Mesh") == pytest.approx(0.45 * shown["Carbine"], abs=1e-5)
    assert np.array_equal(played("Rifle", "reload"), before["Rifle"])
    assert played("Carbine", "Carbine|reload") == pytest.approx(0.45 * before["Carbine"], abs=1e-5)
    api.conform(api.find_rig("Rifle"), length=0.9)
    assert bpy.data.actions.keys() == ["Carbine|reload", "reload"]
    assert exported("Carbine", tmp_path) == exported("Rifle", tmp_path) == {"reload": [("sound", 6)]}


@pytest.mark.parametrize("named", ["Rifle", "Rifle_Mesh"])
def test_a_gun_beside_a_conformed_one_keeps_its_own_armature(named):
    _, rifle = two_guns()
    api.conform(api.find_rig("Carbine"))
    api.conform(api.find_rig(named))
    assert {"HP_Sight", "Body", "Magazine"} <= set(rifle.data.bones.keys())
    assert [obj.name for obj in bpy.data.objects if obj.type == "ARMATURE"] == ["Carbine", "Rifle"]


@pytest.mark.parametrize("shared", ["action", "slots", "armature", "mesh"])
def test_renaming_a_bone_leaves_the_other_gun(shared):
    if shared == "slots" and not actions.HAS_SLOTS:
        pytest.skip("This Blender has no slots")
    carbine, rifle = two_guns()
    for gun in (carbine, rifle):
        gun.data.bones["Body"].name = "Root"
    action = key(carbine, "tilt", {bone("Root", "rotation_quaternion"): TILT}, keep=True)
    slot = actions.slots(action)[0]
    if shared == "slots":
        slot = action.slots.new("OBJECT", "Rifle").identifier
        turns = np.array([(1, 0, 0, 0), (0.9, 0, 0.3, 0)])
        actions.write_curves(
            action, slot, bone("Root", "rotation_quaternion"), "Root", np.array([0, 10]), turns
        )
    actions.assign(rifle, action, slot)
    if shared == "armature":
        rifle.data = carbine.data
    if shared == "mesh":
        rifle.children[0].data = carbine.children[0].data
    before = [on_screen(mesh) for mesh in ("Rifle_Mesh", "Carbine_Mesh")]
    api.conform(api.find_rig("Carbine"))
    assert "Gun_Root" in carbine.data.bones and rifle.data.bones.keys() == ["Root", "Magazine"]
    assert np.array_equal(on_screen("Rifle_Mesh"), before[0])
    assert on_screen("Carbine_Mesh") == pytest.approx(before[1], abs=1e-5)
    assert all(curve.group.name == "Root" for curve in actions.curves(action, slot) if curve.group)


def test_channels_that_an_applied_transform_drops_stay_for_the_other_gun():
    carbine, rifle = two_guns()
    carbine.scale = (2, 2, 2)
    action = key(carbine, "reload", {"scale": {0: (2, 2, 2)}, bone("Body", "rotation_quaternion"): TILT})
    share("assigned", action, carbine, rifle)
    api.conform(api.find_rig("Carbine"))
    assert carbine.scale[:] == (1, 1, 1)
    assert [curve.data_path for curve in actions.curves(action)].count("scale") == 3


def test_a_fix_moves_the_camera_keys_of_one_gun():
    carbine, rifle = two_guns(guns.SPEC_BONES)
    dip = {0: (0, 0, 0), 10: (0, 0, -0.1)}
    action = key(carbine, "dip", {bone("HP_Camera_Iron"): dip})
    share("assigned", action, carbine, rifle)
    assert api.fix_all(api.find_rig("Carbine"))[1] == []
    assert {curve.data_path for curve in actions.curves(action)} == {bone("HP_Camera_Iron")}
    assert {c.data_path for c in actions.curves(carbine.animation_data.action)} == {bone("HP_Camera_Motion")}


def test_loose_parts_that_share_their_actions_stay_one_clip(tmp_path):
    parts = [guns.mesh(name, {name: guns.BOXES[name]}) for name in guns.BOXES]
    for part, depth in zip(parts, (-0.02, -0.3), strict=True):
        action = key(part, f"reload_{part.name}", {"location": {0: (0, 0, 0), 10: (0, 0, depth)}}, keep=True)
        twin = guns.mesh(f"Other_{part.name}", {part.name: guns.BOXES[part.name]})
        twin.delta_location.x = 5
        share("assigned", action, twin)
    marked(bpy.data.actions["reload_Body"])
    before = on_screen("Other_Magazine")
    api.conform(api.find_rig("Body"), length=0.5)
    assert np.array_equal(on_screen("Other_Magazine"), before)
    assert exported("Gun_Rig", tmp_path) == {"reload": [("sound", 6)]}


def test_an_action_that_two_parts_of_one_gun_play_is_resized_once():
    parts = [guns.mesh(name, {name: guns.BOXES[name]}) for name in guns.BOXES]
    share("assigned", key(parts[0], "draw", {"location": {0: (0, 0, -0.4), 10: (0, 0, 0)}}), *parts)
    before = on_screen("Magazine")
    api.conform(api.find_rig(), length=0.5)
    assert on_screen("Magazine") == pytest.approx(0.5 * before, abs=1e-5)


def entangled_gun():
    """A bone that must be renamed, with every kind of reference to it, and a second gun that shares data."""
    carbine, rifle = two_guns()
    for gun in (carbine, rifle):
        gun.data.bones["Body"].name = "Root"
    rifle.children[0].data = carbine.children[0].data
    carbine.scale, carbine.rotation_euler = (2, 2, 2), (0, 0, 1)
    drop = {0: (0, 0, 0), 10: (0, 0, -0.1)}
    for name in ("spare", "stripped", "shared"):
        key(carbine, name, {bone("Root", "rotation_quaternion"): TILT, bone("Magazine"): drop})
    strip(carbine, bpy.data.actions["stripped"])
    share("assigned", marked(bpy.data.actions["shared"]), carbine, rifle)
    carbine.pose.bones["Root"]["note"] = 3
    carbine.pose.bones["Root"].constraints.new("LIMIT_SCALE")
    guns.constrain(carbine.pose.bones["Magazine"], "COPY_SCALE", carbine, "Root")
    charm, lamp = guns.add("Charm"), guns.add("Lamp")
    charm.parent, charm.parent_type, charm.parent_bone = carbine, "BONE", "Root"
    guns.constrain(lamp, "CHILD_OF", carbine, "Root")
    target = charm.driver_add("empty_display_size").driver.variables.new().targets[0]
    target.id, target.data_path = carbine, bone("Root") + "[0]"
    truth.go(0)


@pytest.mark.slow
def test_a_failure_at_any_step_puts_all_data_back(monkeypatch):
    entangled_gun()
    api.find_rig("Carbine")  # which notes the bones that marked actions name
    before, steps, fail_at = all_data(), [], [0]

    def step(name):
        steps.append(name)
        if len(steps) == fail_at[0]:
            raise KeyboardInterrupt

    def failing(holder, name):
        work = getattr(holder, name)
        monkeypatch.setattr(holder, name, lambda *args, **more: (work(*args, **more), step(name))[0])

    for name in ("scale_channels", "drop_channels", "place", "set_parent", "rename_bone", "_own_data"):
        failing(edit.Edit, name)
    for name in ("add_bone", "set_bone_parent", "arrange"):
        failing(skeleton, name)
    failing(measure.Baseline, "check")
    while steps[-1:] != ["check"]:
        steps.clear()
        fail_at[0] += 1
        with pytest.raises(KeyboardInterrupt):
            api.conform(api.find_rig("Carbine"), length=0.45)
        assert differences(before, all_data()) == {}, steps
    assert {"rename_bone", "add_bone"} < set(steps)


@pytest.mark.parametrize("is_conformed", [False, True])
@pytest.mark.parametrize("way", ["hands on the gun", "gun Child Of a hand", "gun's bone Child Of a hand"])
def test_a_refusal_puts_a_gun_with_arms_back(way, is_conformed, monkeypatch):
    arms = simple_arms()
    tie(way, guns.spec_gun() if is_conformed else skinned_gun(), *arms)
    truth.go(0)
    before = all_data()
    monkeypatch.setattr(measure, "TOLERANCE", -1)
    with pytest.raises(api.AssetError, match="changed nothing"):
        api.conform(api.find_rig(), length=0.45)
    assert differences(before, all_data()) == {}


def test_a_second_attempt_starts_from_the_rig_as_it_was():
    gun = skinned_gun()
    gun.data.bones["Body"].name = "Root"
    gun.scale = (2, 2, 2)
    action = key(gun, "tilt", {bone("Root"): {0: (0, 0, 0), 10: (0, 0, 0.1)}}, keep=True)
    actions.curves(action)[0].modifiers.new("NOISE").strength = 0.1  # which applying the scale would shrink
    before = on_screen("Gun_Mesh")
    report = api.conform(api.find_rig())
    assert "Left the armature's transform as it is" in " ".join(report.changes)
    assert {curve.data_path for curve in actions.curves(action)} == {bone("Root")}
    assert gun.children[0].vertex_groups.keys() == ["Root", "Magazine"]
    assert on_screen("Gun_Mesh") == pytest.approx(before, abs=1e-5)


@pytest.mark.real_rigs
def test_a_real_handgun_is_conformed_at_the_second_attempt():
    rig = open_rig(real_rig("wild/handgun_hand_gltf/Handgun.gltf"))

    def names():
        paths = {curve.data_path for action in bpy.data.actions for curve in actions.curves(action)}
        return paths | {group.name for obj in bpy.data.objects for group in obj.vertex_groups}

    before = names()
    assert api.conform(rig, length=0.25).deviation < 0.05e-3
    assert not [name for name in names() - before if "Root.001" in name]


def test_a_modifier_may_give_each_pose_its_own_number_of_vertices():
    gun = skinned_gun()
    mesh = gun.children[0]
    mesh.vertex_groups["Body"].remove([0])
    mesh.vertex_groups["Magazine"].add([0], 1, "REPLACE")
    mesh.modifiers.new("Split", "EDGE_SPLIT").split_angle = 1.7
    key_reload(gun)
    assert len({len(found["Gun_Mesh"]) for _, found in truth.record({"Gun": "reload"})}) > 1
    truth.go(0)
    assert api.conform(api.find_rig(), length=0.5).deviation < 1e-6


def dense_clip(gun, heights):
    """A key on each frame. The body sways, and the magazine is at the given heights."""
    frames = np.arange(len(heights), dtype=float)
    action = bpy.data.actions.new("reload")
    slot = actions.ensure_slot(action, gun)
    actions.write_curves(
        action, slot, bone("Body"), "Body", frames, np.outer(np.sin(frames / 9), (0.1, 0, 0))
    )
    actions.write_curves(action, slot, bone("Magazine"), "Magazine", frames, np.outer(heights, (0, 0, 1)))
    return action


@pytest.mark.parametrize("case", ["spike", "hidden", "noise", "handle"])
def test_a_large_rig_is_refused_for_a_move_on_a_single_frame(case, monkeypatch):
    gun = skinned_gun()
    heights = np.zeros(60)
    heights[37] = {"spike": 0.001, "hidden": 0.01}.get(case, 0)
    heights[12] = 0.5 if case == "hidden" else 0
    action = dense_clip(gun, heights)
    curve = actions.curves(action)[-1]
    if case == "hidden":
        sizes = np.outer(np.arange(60) != 12, (1, 1, 1))
        path = bone("Magazine", "scale")
        actions.write_curves(action, actions.slots(action)[0], path, "Magazine", np.arange(60.0), sizes)
    if case == "noise":
        noise = curve.modifiers.new("NOISE")
        noise.use_restricted_range, noise.frame_end, noise.frame_start = True, 38, 36
    if case == "handle":
        curve.keyframe_points.remove(curve.keyframe_points[37])
        point = curve.keyframe_points[36]
        point.interpolation, point.handle_right_type, point.handle_right = "BEZIER", "FREE", (36.7, 0.1)
    arrange = skeleton.arrange

    def arrange_badly(*arguments):
        arrange(*arguments)
        with arguments[0].bones() as bones:
            for found in bones:
                found.roll += found.name == "Magazine"

    monkeypatch.setattr(measure, "_MOST_VALUES", 0, raising=False)
    monkeypatch.setattr(skeleton, "arrange", arrange_badly)
    monkeypatch.setattr("gunfeel.addon.conform.run._ways", lambda rig: ["apply"])
    with pytest.raises(api.AssetError, match="in the clip 'reload'"):
        api.conform(api.find_rig())


def test_a_large_plain_rig_is_measured_on_few_frames_unless_that_comes_close(monkeypatch):
    gun = skinned_gun()
    gun.scale, gun.rotation_euler = (3, 3, 3), (0.3, 0.2, 1)
    dense_clip(gun, np.cos(np.arange(200) / 5))
    counts, check = [], measure.Baseline.check

    def count(baseline, *arguments):
        counts.append(len(baseline.frames[1]))
        return check(baseline, *arguments)

    monkeypatch.setattr(measure, "_MOST_VALUES", 0)
    monkeypatch.setattr(measure, "_MARGIN", 1e9)
    monkeypatch.setattr(measure.Baseline, "check", count)
    assert api.conform(api.find_rig(), length=0.9).findings == []
    assert counts[0] <= 4 and counts[1:] == [200]
