import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import markers, markup
from gunfeel.addon.blender import actions
from gunfeel.addon.edits import marker_edits
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.addon.properties.declared import refusals
from gunfeel.addon.rig.rig import find_rig
from gunfeel.addon.ui import marker_watch
from gunfeel.addon.ui.event_forms import form_of
from gunfeel.addon.ui.focus import focus
from gunfeel.addon.ui.marker_watch import catch_up
from gunfeel.core.control.event_library import built_in_types
from gunfeel.core.control.timeline import Mark
from support import movesets
from support.blender import open_sample
from support.markup import character, form, frames, held

pytestmark = pytest.mark.usefixtures("addon")


def add(kind, frame, **options):
    bpy.context.scene.frame_set(frame)
    assert bpy.ops.gunfeel.add_marker("EXEC_DEFAULT", True, kind=kind, **options) == {"FINISHED"}


def slash():
    return bpy.data.actions["slash_1"]


def marked(fps=60):
    rig = character(fps=fps)
    apply_moveset(rig, movesets.sword())
    return rig


@pytest.mark.parametrize("kind", built_in_types())
def test_every_type_is_added_at_the_playhead_with_a_form_of_its_defaults(kind):
    character()
    add(kind, 10)
    declared = built_in_types()[kind]
    assert held(slash()) == [(kind, 10, 22 if declared.kind == "span" else None)]
    assert form(kind).the_frame == 10
    for name, parameter in declared.params.items():
        expected = parameter.default if parameter.type in ("number", "integer", "boolean", "choice") else ""
        assert getattr(form(kind), f"the_{name}") == pytest.approx(expected)


def test_the_form_changes_the_selected_event_and_its_name_follows():
    marked()
    add("hitbox", 40)
    fields = form("hitbox")
    fields.the_reach, fields.the_hit, fields.the_end = 2.1, "chop", 45
    item = marker_edits.selected(slash()).item
    assert (item.params["reach"], item.params["hit"], item.end) == (2.1, "chop", 45)
    assert (
        frames(slash()).items() >= {"hitbox: slash": 14, "hitbox: chop": 40, "hitbox: chop end": 45}.items()
    )
    assert [problem.rule for problem in focus().problems()] == ["unknown-hit"]


def test_lists_and_curves_are_typed_and_a_wrong_value_is_refused_with_its_cause():
    marked()
    add("early_cancel", 3)
    form("mark").the_commands = "heavy， wave"
    assert marker_edits.selected(slash()).item == Mark("early_cancel", 3, ("heavy", "wave"))
    add("turn_magnet", 3)
    form("turn_magnet").the_curve = "[[0, 1], [1, 0.5]]"
    form("turn_magnet").the_curve = "ease_otu"
    assert "Did you mean 'ease_out'?" in refusals["turn_magnet"]
    assert form("turn_magnet").the_curve == "[[0, 1], [1, 0.5]]"
    form("turn_magnet").the_curve = ""
    assert marker_edits.selected(slash()).item.params["curve"] is None


def test_a_project_type_gets_a_form_and_reaches_the_manifest(tmp_path):
    rig = character()
    params = "foot: {type: choice, choices: [Left, Right]}, name: {type: integer}, 位置: {type: vector}"
    (tmp_path / "types.yaml").write_text(f"脚步: {{params: {{{params}}}}}", "utf-8")
    bpy.ops.gunfeel.load_event_types(filepath=str(tmp_path / "types.yaml"))
    add("脚步", 6)
    form_of(focus(), marker_edits.selected(slash()))  # as the panel does
    catch_up()
    fields = form_of(focus(), marker_edits.selected(slash())).fields
    fields.the_foot, fields.the_name, fields.field_3 = "right", 7, "1, 2, 3"
    [event] = markup.manifest_part(rig, rig.clips)[0]["slash_1"]["events"]
    assert (event["type"], event["params"]) == ("脚步", {"foot": "right", "name": 7, "位置": [1, 2, 3]})


def test_blenders_own_edits_one_after_another():
    marked(fps=24)
    sound = slash().pose_markers["sound: swish"]
    sound.name = "whoosh"
    catch_up()
    assert ("sound", 5.2, None) in held(slash())
    sound.frame = 7
    catch_up()
    slash().pose_markers.new("whoosh").frame = 20
    slash().pose_markers.remove(slash().pose_markers["hitbox: slash"])
    catch_up()
    events = [(e.item.frame, e.name, e.item.params) for e in markers.entries(slash()) if "whoosh" in e.name]
    assert events == [(7, "whoosh", {"name": "swish"}), (20, "whoosh 2", {"name": "swish"})]
    assert not any("hitbox" in name for name in frames(slash()))
    assert markers.is_settled(slash())


def test_a_timer_runs_only_while_a_change_waits_to_be_stored():
    marked()
    marker_watch.watch()
    assert not bpy.app.timers.is_registered(marker_watch.tick)
    slash().pose_markers["sound: swish"].name = "whoosh"
    marker_watch.watch()
    assert bpy.app.timers.is_registered(marker_watch.tick)
    bpy.app.timers.unregister(marker_watch.tick)  # without a window, Blender runs no timer
    assert marker_watch.tick() is None and markers.is_settled(slash())


def test_a_marker_that_lost_its_data_stays_reported_until_it_is_given_some():
    rig = marked()
    sound = slash().pose_markers["sound: swish"]
    sound.name, sound.frame, sound.select = "whoosh", 15, True
    catch_up()
    assert [finding.rule for finding in markup.findings(rig)] == ["marker-lost-data"]
    add("sound", 0, adopt=True)
    assert markup.findings(rig) == []
    assert (marker_edits.selected(slash()).name, marker_edits.selected(slash()).item.frame) == ("whoosh", 15)


def test_a_span_that_lost_its_end_is_reported_and_the_form_restores_it():
    rig = marked()
    slash().pose_markers.remove(slash().pose_markers["hitbox: slash end"])
    catch_up()
    assert [finding.rule for finding in markup.findings(rig)] == ["span-reversed"]
    bpy.ops.gunfeel.select_marker(name="hitbox: slash")
    form("hitbox").the_end = 22
    assert markup.moveset_of(rig) == movesets.sword()


def test_a_copy_of_the_action_has_markers_of_its_own():
    marked()
    before, copy = held(slash()), slash().copy()
    copy.pose_markers["sound: swish"].frame = 1
    assert held(slash()) == before
    assert held(copy) == [("sound", 1, None), *(entry for entry in before if entry[0] != "sound")]


def test_each_operator_is_one_undo_step():
    character()
    bpy.ops.ed.undo_push()
    add("trail", 5)
    bpy.ops.gunfeel.delete_marker("EXEC_DEFAULT", True, name="trail")
    assert frames(slash()) == {}
    bpy.ops.ed.undo()
    assert held(slash()) == [("trail", 5, 17)]
    bpy.ops.ed.undo()
    assert (held(slash()), frames(slash())) == ([], {})


def test_the_standard_timeline_fits_around_the_hit_and_keeps_named_marks():
    rig = character(start=10)
    add("hitbox", 30)
    apply_moveset(rig, movesets.moveset("commands: {dodge: {input: A}, move: {input: stick}}"))
    bpy.ops.gunfeel.standard_timeline()
    assert [item.commands for item in markers.items(slash()) if getattr(item, "commands", ())] == [("dodge",)]
    marks = {kind: frame for kind, frame, _ in held(slash())}
    assert list(marks) == [
        "buffer_guard",
        "early_cancel",
        "hitbox",
        "earliest_exit",
        "latest_exit",
        "command_reset",
    ]
    assert (marks["earliest_exit"] > 42, marks["command_reset"]) == (True, 70)
    assert markup.findings(rig) == []
    apply_moveset(rig, movesets.sword())
    bpy.ops.gunfeel.standard_timeline()
    cancels = [item for item in markers.items(slash()) if getattr(item, "mark", "") == "early_cancel"]
    assert cancels == [Mark("early_cancel", 20, ("dodge",))]


def test_copying_stretches_and_replaces_only_what_is_asked():
    marked()
    bpy.ops.gunfeel.copy_markers(to="ROLL, wa*", events=False)
    roll = {kind: frame for kind, frame, _ in held(bpy.data.actions["roll"])}
    assert (roll["invincible"], roll["earliest_exit"], roll["command_reset"], len(roll)) == (2, 20, 36, 6)
    assert ("earliest_exit", 22.5, None) in held(bpy.data.actions["wave"])
    bpy.ops.gunfeel.copy_markers(to="roll", stretch=False)
    assert held(bpy.data.actions["roll"]) == held(slash())
    with pytest.raises(RuntimeError, match="Did you mean 'thrust'"):
        bpy.ops.gunfeel.copy_markers(to="thurst")


def test_retiming_scales_keys_and_markers_together():
    rig = character(start=10)
    apply_moveset(rig, movesets.sword())
    slash().pose_markers.new("contact").frame = 30
    bpy.ops.gunfeel.retime_clip(length=30)
    assert markup.moveset_of(find_rig()).clips["slash_1"] == movesets.sword().clips["slash_1"].retimed(0.5)
    assert (frames(slash())["contact"], marker_edits.ranges_to_fit(slash())) == (20, None)


@pytest.mark.parametrize(("stretch", "span"), [(True, (33, 49)), (False, (14, 22))])
def test_markers_can_follow_keys_that_were_scaled_by_hand(stretch, span):
    marked()
    for curve in actions.curves(slash()):
        curve.keyframe_points[0].co.x, curve.keyframe_points[1].co.x = 5, 125
    add("sound", 6)
    assert marker_edits.ranges_to_fit(slash())[0] == (0, 60)
    bpy.ops.gunfeel.fit_markers(stretch=stretch)
    assert ("hitbox", *span) in held(slash())
    assert marker_edits.ranges_to_fit(slash()) is None


def test_a_bare_armature_beside_another_rig_is_marked_in_pose_mode():
    character()
    bpy.ops.object.armature_add(location=(9, 0, 0))
    other = bpy.context.object
    other.keyframe_insert("location", frame=1)
    other.keyframe_insert("location", frame=20)
    bpy.ops.object.mode_set(mode="POSE")
    add("sound", 4)
    assert (held(other.animation_data.action), held(slash()), other.mode) == (
        [("sound", 4, None)],
        [],
        "POSE",
    )


def test_an_unkeyed_pose_survives():
    bone = character().main.pose.bones["Bone"]
    bpy.context.view_layer.update()
    bone.location.y = 5
    bpy.ops.gunfeel.add_marker(kind="sound")
    form("sound").the_name = "thud"
    bpy.context.view_layer.update()
    assert bone.location.y == 5


def test_with_the_arms_selected_the_event_goes_to_the_clips_lead():
    rig = open_sample("rifle_arms")
    bpy.context.view_layer.objects.active = bpy.data.objects["Arms", None]
    add("sound", 4)
    assert held(rig.clip("idle").lead) == [("sound", 4, None)]
    assert held(bpy.data.actions["idle_arms"]) == []


def test_while_a_strip_is_tweaked_the_playhead_is_mapped_into_the_action():
    animation = character().main.animation_data
    track = animation.nla_tracks.new()
    track.strips.new("strip", 100, slash()).select = True
    animation.nla_tracks.active, animation.action = track, None
    area = bpy.context.screen.areas[0]
    area.type = "NLA_EDITOR"
    with bpy.context.temp_override(area=area):
        bpy.ops.nla.tweakmode_enter()
    add("sound", 112)
    assert held(slash()) == [("sound", 12, None)]
