import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import markers, markup
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event, Mark
from support import movesets
from support.markup import character, frames, held

pytestmark = pytest.mark.usefixtures("addon")


def rules(rig):
    return [finding.rule for finding in markup.findings(rig)]


def test_times_count_from_the_clips_start():
    rig = character({"swing": 40}, fps=30, start=5)
    markers.write(rig.clip("swing").lead, [Entry(Event("sound", 15)), Entry(Mark("earliest_exit", 20))])
    parts, moveset = markup.manifest_part(rig, rig.clips)
    assert moveset is None
    assert parts["swing"] == {
        "events": [{"type": "sound", "time": 1 / 3, "end": None, "frame": 10, "params": {"name": ""}}],
        "marks": [{"mark": "earliest_exit", "time": 0.5, "frame": 15, "commands": []}],
    }


def test_a_rig_without_markers_has_no_findings_and_no_moveset():
    rig = character()
    assert markup.findings(rig) == []
    assert markup.manifest_part(rig, rig.clips[:1]) == ({"roll": {"events": [], "marks": []}}, None)


@pytest.mark.parametrize("fps", [24, 29.97, 60])
def test_the_moveset_comes_back_as_it_was_applied(fps):
    rig, moveset = character(fps=fps, start=3), movesets.sword()
    assert apply_moveset(rig, moveset) == []
    assert markup.moveset_of(rig) == moveset
    assert markup.findings(rig) == []


def test_an_event_on_the_last_frame_is_not_past_the_exported_duration():
    rig = character({"swing": 64}, fps=24)
    apply_moveset(rig, movesets.moveset("clips: {swing: {events: [{type: sound, frame: 64}]}}"))
    [event] = markup.manifest_part(rig, rig.clips)[0]["swing"]["events"]
    assert event["time"] == rig.clips[0].range[1] / 24
    assert rules(rig) == []


def test_shots_keep_their_fractions_and_replace_only_shots():
    action = character().clip("roll").lead
    markers.write(action, [Entry(Event("sound", 3))])
    markup.set_shots(action, [1, 2])
    markup.set_shots(action, [0, 5.25, 5.4])
    assert held(action) == [("fire", 0, None), ("sound", 3, None), ("fire", 5.25, None), ("fire", 5.4, None)]
    assert frames(action) == {"sound": 3, "fire": 0, "fire 2": 5, "fire 3": 5}


def test_feel_weight_spans_are_lines_of_a_take():
    rig = character({"reload": 120}, fps=30, start=10)
    spans = [Event("feel_weight", 25, 40, {"layers": ["bob"], "weight": 0.25}), Event("feel_weight", 10, 99)]
    markers.write(rig.clips[0].lead, map(Entry, spans))
    everything, bob = markup.feel_weight_spans(rig, rig.clips[0])
    assert (everything.at, everything.feel_weight.duration, len(everything.feel_weight.layers)) == (0, 2, 9)
    assert (bob.at, bob.feel_weight.duration) == (0.5, 0.5)
    assert (bob.feel_weight.layers, bob.feel_weight.weight) == (("bob",), 0.25)


@pytest.mark.parametrize(
    ("items", "rule"),
    [
        ([Mark("earliest_exit", 30), Mark("latest_exit", 20)], "marks-out-of-order"),
        ([Event("sound", 41)], "event-outside-clip"),
        ([Event("trail", 20, 10)], "span-reversed"),
        ([Event("effect", 5, None, {"socket": "Bnoe"})], "unknown-bone"),
        ([Mark("early_cancel", 5, ("doge",))], "unknown-command"),
        ([Event("hitbox", 5, 9, {"hit": "slsh"})], "unknown-hit"),
        ([Event("feel_weight", 5, 9, {"layers": ["swya"]})], "unknown-layer"),
        ([Event("footstep", 5)], "unknown-event-type"),
        ([Event("sound", 5, None, {"volume": 1})], "stale-parameter"),
        ([Event("damage_taken", 5, 9, {"multiplier": "lots"})], "stale-parameter"),
    ],
)
def test_each_fault_of_a_clip_is_found(items, rule):
    rig = character()
    apply_moveset(rig, movesets.sword())
    markers.write(rig.clip("roll").lead, map(Entry, items))
    [finding] = markup.findings(rig)
    assert finding.rule == rule
    assert "'roll'" in finding.message


def test_a_replaced_action_is_an_unknown_clip():
    rig = character()
    apply_moveset(rig, movesets.sword())
    copy = bpy.data.actions["thrust"].copy()
    copy.name, copy.use_fake_user = "rolls", True
    bpy.data.actions.remove(bpy.data.actions["roll"])
    rig.catch_up()
    [finding] = markup.findings(rig)
    assert finding.rule == "unknown-clip"
    assert "Did you mean 'rolls'?" in finding.fix


def test_a_marker_without_its_data_is_found_and_a_plain_one_is_not():
    rig = character()
    apply_moveset(rig, movesets.sword())
    action = rig.clip("slash_1").lead
    action.pose_markers.new("contact pose").frame = 7
    assert rules(rig) == []
    action.gunfeel_markup.entries["sound: swish"].data = "{"
    [finding] = markup.findings(rig)
    assert finding.rule == "marker-lost-data"
    assert "'sound: swish' at frame 13" in finding.message


def test_a_damaged_moveset_is_a_finding():
    rig = character()
    rig.main.gunfeel_moveset.data = "{"
    assert rules(rig) == ["damaged-moveset"]


def test_findings_count_frames_as_the_timeline_does():
    rig = character({"swing": 40}, fps=30, start=5)
    markers.write(rig.clips[0].lead, [Entry(Event("sound", 26))])
    assert "at frame 26 never fires: the clip runs from frame 5 to 25" in markup.findings(rig)[0].message


def test_an_export_without_a_played_clip_says_so():
    rig = character()
    apply_moveset(rig, movesets.sword())
    assert markup.export_notes(rig, rig.clips) == []
    assert "lacks roll." in markup.export_notes(rig, rig.clips[1:])[0]
