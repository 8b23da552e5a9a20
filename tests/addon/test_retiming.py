"""Retime Clip, and keys that were scaled without it."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers
from gunfeel.addon.blender import actions
from gunfeel.addon.edits import marker_edits
from gunfeel.addon.ui.clip_list import set_part
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event
from support import guns, truth
from support.blender import open_sample
from support.guns import bone, key
from support.markup import held

SWING = {"location": {0: (0, 0, 0), 20: (0, 0, 0.1)}}


@pytest.fixture
def gun():
    guns.empty_scene()
    made = guns.spec_gun()
    guns.key_reload(made, first=4)
    return made


def ends(clip, owner):
    (track,) = (track for track in api.find_rig("Gun").clip(clip).tracks if track.owner.name == owner)
    return track.curves()[0].range()[:]


@pytest.mark.parametrize("partner", ["swing_Charm", "reload_Charm", "inspect_Charm"])
def test_a_partner_that_another_clip_plays_stays_as_it_is_there(gun, partner):
    charm = guns.add("Charm")
    charm.parent, charm.parent_type, charm.parent_bone = gun, "BONE", "Body"
    key(gun, "inspect", {bone("Body"): SWING["location"]})
    swing = key(charm, partner, SWING, keep=True)
    for clip in ("reload", "inspect"):
        if not partner.startswith(clip):
            set_part(api.find_rig(), api.find_rig().clip(clip), charm, swing)
    actions.assign(gun, bpy.data.actions["reload"], actions.slots(bpy.data.actions["reload"])[0])
    marker_edits.retime(api.find_rig().clip("reload"), 48)
    assert (ends("reload", "Gun"), ends("reload", "Charm")) == ((8, 48), (0, 40))
    assert (ends("inspect", "Gun"), ends("inspect", "Charm")) == ((0, 20), (0, 20))
    assert [clip.name for clip in api.find_rig().clips] == ["inspect", "reload"]
    assert charm.animation_data.action.frame_range[1] == 40


def test_a_second_gun_keeps_its_timing(gun):
    other, action = guns.skinned_gun(guns.SPEC_BONES, name="Other"), bpy.data.actions["reload"]
    other.location.x = 3
    for obj in (gun, other):
        actions.assign(obj, action, actions.slots(action)[0])
    marker_edits.retime(api.find_rig("Gun").clip("reload"), 40)
    assert [obj.animation_data.action.frame_range[:] for obj in (gun, other)] == [(4, 44), (4, 24)]
    assert [[clip.name for clip in api.find_rig(name).clips] for name in ("Gun", "Other")] == [["reload"]] * 2


MODIFIERS = {
    "range": ("GENERATOR", {"use_restricted_range": True, "frame_end": 18, "frame_start": 8, "blend_in": 3}),
    "polynomial": ("GENERATOR", {"coefficients": (0.3, 0.1)}),
    "factors": ("GENERATOR", {"mode": "POLYNOMIAL_FACTORISED", "coefficients": (0.3, 0.1)}),
    "sine": ("FNGENERATOR", {"phase_multiplier": 0.4, "phase_offset": 1}),
    "stepped": ("STEPPED", {"frame_step": 3, "frame_offset": 1}),
    "stepped late": ("STEPPED", {"use_frame_start": True, "frame_end": 19, "frame_start": 12}),
    "limits": ("LIMITS", {"use_min_x": True, "use_max_x": True, "max_x": 17, "min_x": 9}),
    "noise": ("NOISE", {"scale": 3, "offset": 2}),
    "envelope": ("ENVELOPE", {}),
    "elastic": ("CYCLES", {}),
}


@pytest.mark.parametrize("factor", [0.25, 3])
@pytest.mark.parametrize("name", MODIFIERS)
def test_a_curve_keeps_its_shape_under_a_modifier(gun, name, factor):
    curve, (kind, settings) = actions.curves(bpy.data.actions["reload"])[-1], MODIFIERS[name]
    modifier = curve.modifiers.new(kind)
    if name == "noise" and not hasattr(modifier, "use_legacy_noise"):
        pytest.skip("This Blender's noise changes its pattern with its scale")
    for setting, value in settings.items():
        setattr(modifier, setting, value)
    for frame in (6, 15) if name == "envelope" else ():
        modifier.control_points.add(frame)
        modifier.control_points[-1].max = frame
    if name == "elastic":
        curve.keyframe_points[0].interpolation = "ELASTIC"
    times = np.arange(0.13, 20, 0.5)
    before = [curve.evaluate(4 + time) for time in times]
    marker_edits.retime(api.find_rig().clip("reload"), 20 * factor)
    assert [curve.evaluate(4 + time * factor) for time in times] == pytest.approx(before, abs=1e-4)


@pytest.mark.parametrize("factor", [0.5, 2])
def test_a_strip_plays_the_whole_clip_at_its_new_speed(gun, factor):
    action = bpy.data.actions["reload"]
    strip = gun.animation_data.nla_tracks.new().strips.new("reload", 100, action)
    if actions.HAS_SLOTS:
        strip.action_slot = action.slots[0]
    strip.blend_in = 4

    def shown(times):
        return np.array([truth.go(100 + time) or truth.bone("Gun", "Magazine") for time in times])

    before = shown(np.arange(2, 20, 2))
    marker_edits.retime(api.find_rig().clip("reload"), 20 * factor)
    assert shown(np.arange(2, 20, 2) * factor) == pytest.approx(before, abs=1e-5)
    assert (strip.frame_start, strip.frame_end) == (100, 100 + 20 * factor)


def keyed(frames):
    action = bpy.data.actions["reload"]
    values = np.outer(np.sin(frames), (0, 0, 0.1))
    for collection in actions.curve_collections(action):
        collection.clear()
    actions.write_curves(action, actions.slots(action)[0], bone("Body"), "Body", np.array(frames), values)
    return action


def rules():
    return [finding.rule for finding in api.validate(api.find_rig())]


DENSE = np.arange(61)
SCALED = {
    "sparse": ([0, 20, 40, 60], [0, 30, 60, 90]),
    "snapped": ([0, 7, 12, 23, 30, 51, 60], [0, 11, 18, 35, 45, 77, 90]),
    "dense": (DENSE, DENSE * 1.5),
    "dense and snapped": (DENSE, np.floor(DENSE * 1.5 + 0.5)),
    "shrunk": ([0, 7, 23, 60], [0, 3.5, 11.5, 30]),
    "moved": ([0, 7, 23, 60], [5, 12, 28, 65]),
}
ORDINARY = {
    "a hold at the end": ([0, 7, 23, 60], [0, 7, 23, 60, 90]),
    "a later last key": ([0, 7, 23, 60], [0, 7, 23, 70]),
    "cut": ([0, 7, 23, 41, 60], [0, 7, 23, 41]),
    "dense and lengthened": (DENSE, np.arange(91)),
    "dense and cut": (DENSE, np.arange(46)),
    "polished": ([0, 7, 23, 60], [0, 9, 15, 25, 60]),
}


@pytest.mark.slow
@pytest.mark.parametrize("has_old_keys", [True, False])
@pytest.mark.parametrize("name", [*SCALED, *ORDINARY])
def test_validate_tells_scaled_keys_from_ordinary_work(gun, name, has_old_keys):
    old, new = (SCALED | ORDINARY)[name]
    action = keyed(old)
    markers.write(action, [Entry(Event("sound", 20))])
    if not has_old_keys:
        action.gunfeel_markup.property_unset("laid_out_keys")
    keyed(new)
    assert rules() == ["markers-left-behind"] * (name in SCALED)
    marker_edits.fit_markers(action, stretch=False)
    assert rules() == []


def test_keys_scaled_inside_a_manual_range_are_found_and_fitted(gun):
    action = keyed([0, 20, 40])
    markers.write(action, [Entry(Event("sound", 20))])
    action.use_frame_range, action.frame_range = True, (0, 80)
    assert rules() == []
    keyed([0, 30, 60])
    assert rules() == ["markers-left-behind"]
    marker_edits.fit_markers(action)
    assert (held(action), rules()) == ([("sound", 30, None)], [])


def test_markers_that_were_moved_along_are_not_reported(gun):
    action = keyed([0, 20, 40])
    markers.write(action, [Entry(Event("sound", 20))])
    keyed([0, 30, 60]).pose_markers[0].frame = 30
    assert rules() == []


@pytest.mark.parametrize("sample", ["rifle", "swordsman"])
@pytest.mark.slow
def test_each_marked_clip_of_a_sample_is_found_once_it_is_scaled(sample):
    marked = [clip for clip in open_sample(sample).clips if markers.items(clip.lead)]
    assert marked and rules() == []
    for clip in marked:
        for point in (point for curve in actions.curves(clip.lead) for point in curve.keyframe_points):
            point.co.x *= 1.5
        clip.lead.frame_end *= 1.5
    assert rules().count("markers-left-behind") == len(marked)
