"""The animator's markers on a baked action outlast the next bake, and the bake's own are renewed."""

import json
from dataclasses import replace

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers, tuning
from gunfeel.addon.edits import marker_edits
from gunfeel.addon.markup import moveset_of
from gunfeel.addon.preview.baking import bake_performance
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.take import read_take
from gunfeel.core.control.timeline import Event
from gunfeel.core.data.document import parse_document
from gunfeel.core.feel.take import parse_take
from support import guns
from support.blender import open_sample
from support.markup import frames, held

BURST = "duration: 1.5\ninput: [{at: 0, fire: true}, {at: 0.25, fire: false}]"
recorded_or_not = pytest.mark.parametrize("is_recorded", [True, False], ids=["recorded", "unrecorded"])


@pytest.fixture
def gun():
    guns.empty_scene(fps=30)
    made = guns.spec_gun()
    guns.key_reload(made)
    tune("fire.rpm", 600)
    return made


def tune(path, value):
    tuning.set_value(bpy.data.objects["Gun"], path, value)


def action(name):
    return bpy.data.actions[name]


def add(name, *events):
    markers.write(action(name), [*markers.entries(action(name)), *map(Entry, events)])


def mark(name, is_recorded=True):
    """Without a record, the action is as the first release stored it."""
    add(name, Event("fire", 13), Event("sound", 2, None, {"name": "mine"}))
    action(name).pose_markers.new("check this").frame = 4
    if not is_recorded:
        action(name).gunfeel_markup.property_unset("baked")


def at(name, kind):
    return pytest.approx([frame for found, frame, _ in held(action(name)) if found == kind], abs=1e-4)


def bake_burst(over=""):
    api.bake_take(api.find_rig(), parse_take(BURST, "burst"), "burst", over)


@recorded_or_not
def test_a_take_keeps_the_animators_markers_and_gets_new_shots(gun, is_recorded):
    bake_burst()
    assert at("feel_burst", "fire") == [0, 3, 6]
    mark("feel_burst", is_recorded)
    for rpm, shots in ((400, [0, 4.5]), (900, [0, 2, 4, 6])):
        tune("fire.rpm", rpm)
        api.bake(api.find_rig())
        assert (at("feel_burst", "fire"), at("feel_burst", "sound")) == ([*shots, 13], [2])
        assert frames(action("feel_burst"))["check this"] == 4
        assert len(action("feel_burst").pose_markers) == len(shots) + 3
    assert api.validate(api.find_rig()) == []


@recorded_or_not
def test_the_markers_of_the_clip_underneath_are_renewed(gun, is_recorded):
    add("reload", Event("sound", 10, None, {"name": "clip"}))
    action("reload").pose_markers.new("contact").frame = 8
    bake_burst("reload")
    mark("feel_burst", is_recorded)
    markers.change_all(action("reload"), lambda item: replace(item, frame=12))
    bake_burst("reload")
    assert (at("feel_burst", "sound"), at("feel_burst", "fire")) == ([2, 12], [0, 3, 6, 13])
    assert [marker.name for marker in action("feel_burst").pose_markers].count("contact") == 1


def test_a_shot_that_the_animator_moved_is_not_doubled(gun):
    bake_burst()
    action("feel_burst").pose_markers["fire 2"].frame = 4
    for _ in range(2):
        bake_burst()
        assert at("feel_burst", "fire") == [0, 4, 6]


def test_the_shots_of_a_retimed_take_are_still_the_bakes(gun):
    bake_burst()
    marker_edits.retime(api.find_rig().clip("feel_burst"), 90)
    api.bake(api.find_rig(), force=True)
    assert at("feel_burst", "fire") == [0, 3, 6]


def test_a_partner_keeps_its_markers_and_hands_them_on_when_it_goes(gun):
    charm = guns.add("Charm")
    charm.parent, charm.parent_type, charm.parent_bone = gun, "BONE", "Body"
    guns.key(charm, "reload_Charm", {"location": {0: (0, 0, 0), 20: (0, 0, 0.1)}})
    bake_burst("reload")
    action("feel_burst_Charm").pose_markers.new("swing").frame = 7
    bake_burst("reload")
    assert frames(action("feel_burst_Charm")) == {"swing": 7}
    bake_burst()
    assert "feel_burst_Charm" not in bpy.data.actions and frames(action("feel_burst"))["swing"] == 7


def test_a_layers_clip_with_markers_outlasts_its_layer(gun, tmp_path):
    api.bake(api.find_rig())
    mark("feel_breath")
    tune("breathing.weight", 0)
    assert "Kept feel_breath for its markers" in " ".join(api.bake(api.find_rig()).notes)
    assert "Left out feel_breath with its events" in " ".join(api.export(api.find_rig(), tmp_path, "a").notes)
    tune("breathing.weight", 0.5)
    api.bake(api.find_rig())
    api.export(api.find_rig(), tmp_path, "b")
    clips = json.loads((tmp_path / "b.gunfeel.json").read_text("utf-8"))["clips"]
    (breath,) = (clip for clip in clips if clip["name"] == "feel_breath")
    assert [(event["type"], event["frame"]) for event in breath["events"]] == [("sound", 2), ("fire", 13)]


def test_an_event_that_a_shorter_bake_leaves_outside_only_warns(gun):
    bake_burst()
    add("feel_burst", Event("sound", 40))
    api.bake_take(api.find_rig(), parse_take("duration: 0.5", "burst"), "burst")
    assert [(f.rule, f.severity) for f in api.validate(api.find_rig())] == [("event-outside-clip", "warning")]


@pytest.mark.parametrize(
    ("sample", "is_recorded"), [("rifle", True), ("swordsman", True), ("swordsman", False)]
)
def test_a_recorded_performance_keeps_them(addon, sample, is_recorded):
    rig = open_sample(sample)
    reloads = "duration: 1.5\ninput: [{at: 0, fire: true}, {at: 0.2, fire: false}, {at: %s, reload: true}]"
    first, second = (parse_take(reloads % time, "take") for time in (0.5, 0.7))
    if not rig.is_weapon:
        swing = "duration: 0.5\ninput: [{at: %s, command: light}]"
        first, second = (
            read_take(parse_document(swing % time, "take"), moveset_of(rig)) for time in (0, 0.1)
        )
    bake_performance(rig, second, "plain")
    wanted = [*held(action("feel_plain")), ("fire", 13, None), ("sound", 2, None)]
    bake_performance(api.find_rig(), first)
    mark("feel_take", is_recorded)
    bake_performance(api.find_rig(), second)
    assert held(action("feel_take")) == sorted(wanted, key=lambda entry: (entry[1], entry[0]))
    assert frames(action("feel_take"))["check this"] == 4
