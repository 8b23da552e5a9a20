import pytest
from support.movesets import clips, drops, moveset, run, sword, tap

FIRST = ("slash_1", 0)

# A jab whose combo outlasts it, with a walk that keeps the combo and a kick that does not.
JAB = """
commands:
  jab: {input: X, priority: 1}
  kick: {input: B, priority: 1}
  walk: {input: stick, keeps_combo: true}
weapons:
  fists:
  - {command: jab, clip: jab}
  - {command: jab, clip: cross, after: jab}
  - {command: kick, clip: kick}
  - {command: walk, clip: walk}
clips:
  jab: {length: 20}
  cross: {length: 20}
  kick: {length: 10}
  walk: {length: 30, loop: true}
"""
LATE_RESET = "clips: {jab: {marks: [{mark: command_reset, frame: 90}]}}"
COOLDOWN = "clips: {jab: {marks: [{mark: earliest_exit, frame: 90}]}}"
FORWARD, CENTRE = {"stick": [0, 1]}, {"stick": [0, 0]}


@pytest.mark.parametrize(
    ("button", "at", "outcome"),
    [
        ("X", 3, "guard"),
        ("X", 12, "too_early"),
        ("X", 20, ("slash_2", 30)),
        ("X", 35, ("slash_2", 35)),
        ("X", 45, ("thrust", 45)),
        ("X", 56, ("slash_1", 56)),
        ("A", 5, ("roll", 5)),
        ("A", 25, ("roll", 30)),
        ("A", 45, ("roll", 45)),
    ],
)
@pytest.mark.parametrize("fps", [24, 60])
def test_a_second_press_during_a_slash(button, at, outcome, fps):
    result = run(sword(), *tap(0, "X"), *tap(at, button), fps=fps)
    if isinstance(outcome, str):
        assert (clips(result), drops(result)) == ([FIRST], [("light", outcome)])
    else:
        assert (clips(result), drops(result)) == ([FIRST, outcome], [])


@pytest.mark.parametrize(
    ("command", "first", "last", "clip", "runs_at"),
    [
        ("light", 0, 5, None, "guard"),
        ("light", 6, 17, None, "too_early"),
        ("light", 18, 29, "slash_2", 30),
        ("light", 30, 41, "slash_2", None),
        ("light", 42, 53, "thrust", None),
        ("light", 54, 61, "slash_1", None),
        ("dodge", 0, 9, "roll", None),
        ("dodge", 10, 17, None, "too_early"),
        ("dodge", 18, 29, "roll", 30),
        ("dodge", 30, 61, "roll", None),
        ("heavy", 0, 17, None, "too_early"),
        ("heavy", 30, 61, "thrust", None),
    ],
)
@pytest.mark.parametrize("start", [0, 36, 30_001])
def test_the_first_and_last_frame_of_each_window(command, first, last, clip, runs_at, start):
    for at in (first, last, last + 0.999):
        result = run(sword(), (start, "light"), (start + at, command), frames=start + 80, fps=1)
        assert clips(result)[1:] == ([(clip, pytest.approx(start + (runs_at or at)))] if clip else [])
        assert drops(result) == ([] if clip else [(command, runs_at)])


def test_a_cancel_before_the_cost_spends_nothing():
    assert run(sword(), (0, "light"), (5, "dodge"))["resources"] == {"stamina": 100}
    assert run(sword(), (0, "light"), (25, "dodge"))["resources"] == {"stamina": 80}


def test_a_move_needs_its_whole_cost():
    assert drops(run(sword("resources: {stamina: 19}"), (0, "light"))) == [("light", "cost")]
    assert run(sword("resources: {stamina: 20}"), (0, "light"))["resources"] == {"stamina": 0}


def test_the_buffer_keeps_the_higher_priority_and_then_the_newer():
    result = run(sword(), (0, "light"), (20, "dodge"), (22, "light"))
    assert (clips(result)[1:], drops(result)) == ([("roll", 30)], [("light", "outranked")])
    result = run(sword(), (0, "light"), (20, "light"), (22, "heavy"))
    assert (clips(result)[1:], drops(result)) == ([("thrust", 30)], [("light", "replaced")])


def test_the_whitelist_limits_only_buffering():
    moves = sword("commands: {light: {whitelist: [dodge]}}")
    assert drops(run(moves, (0, "light"), (20, "light"))) == [("light", "not_whitelisted")]
    assert clips(run(moves, (0, "light"), (20, "dodge")))[1] == ("roll", 30)
    assert clips(run(moves, (0, "light"), (31, "light")))[1] == ("slash_2", 31)


def test_a_higher_priority_interrupts_a_clip_that_does_not_name_it():
    result = run(sword(), (0, "heavy"), (60, "light"), (62, "dodge"))
    assert (clips(result)[1:], drops(result)) == ([("roll", 62)], [("light", "overtaken")])


def test_a_general_early_cancel_is_not_for_the_clips_own_command():
    moves = moveset(JAB, "clips: {jab: {marks: [{mark: early_cancel, frame: 5}]}}")
    assert clips(run(moves, (0, "jab"), (2, "kick")))[1:] == [("kick", 2)]
    assert clips(run(moves, (0, "jab"), (2, "jab")))[1:] == []


def test_a_named_mark_overrides_the_general_one():
    marks = "[{mark: earliest_exit, frame: 18}, {mark: earliest_exit, frame: 4, commands: [kick]}]"
    assert clips(run(moveset(JAB, f"clips: {{jab: {{marks: {marks}}}}}"), (0, "jab"), (1, "kick")))[1] == (
        "kick",
        4,
    )


def test_without_marks_only_a_buffered_command_continues_the_combo():
    assert clips(run(moveset(JAB), (0, "jab"), (19, "jab")))[1] == ("cross", 20)
    assert clips(run(moveset(JAB), (0, "jab"), (20, "jab")))[1] == ("jab", 20)


@pytest.mark.parametrize(("setting", "second"), [("drop", []), ("opener", [("jab", 18)])])
def test_the_clip_says_what_a_late_follow_up_does(setting, second):
    marks = "[{mark: latest_exit, frame: 10}, {mark: command_reset, frame: 18}]"
    moves = moveset(JAB, f"clips: {{jab: {{late_input: {setting}, marks: {marks}}}}}")
    result = run(moves, (0, "jab"), (12, "jab"))
    assert (clips(result)[1:], drops(result)) == (second, [] if second else [("jab", "too_late")])
    assert clips(run(moves, (0, "jab"), (12, "kick")))[1] == ("kick", 12)


@pytest.mark.parametrize(("at", "clip"), [(42, "thrust"), (47, "thrust"), (48, "wave"), (53, "wave")])
def test_a_delayed_branch_in_stages(at, clip):
    moves = sword("""weapons: {sword: [{command: light, clip: slash_1},
        {command: light, clip: thrust, after: slash_1, delayed: true},
        {command: light, clip: wave, after: slash_1, delayed: true, delay: 0.1}]}""")
    assert clips(run(moves, (0, "light"), (at, "light")))[1] == (clip, at)


def test_a_late_reset_lasts_through_idle_and_a_walk_but_no_other_clip():
    moves, walk = moveset(JAB, LATE_RESET), ((30, FORWARD), (50, CENTRE))
    assert clips(run(moves, (0, "jab"), (89, "jab")))[-1] == ("cross", 89)
    assert clips(run(moves, (0, "jab"), *walk, (40, "jab")))[:3] == [("jab", 0), ("walk", 30), ("cross", 40)]
    assert clips(run(moves, (0, "jab"), *walk, (89, "jab")))[-1] == ("cross", 89)
    assert clips(run(moves, (0, "jab"), *walk, (90, "jab")))[-1] == ("jab", 90)
    assert clips(run(moves, (0, "jab"), (30, "kick"), (60, "jab")))[-1] == ("jab", 60)


def test_a_cooldown_holds_back_only_its_own_command_whatever_plays():
    result = run(moveset(JAB, COOLDOWN), (0, "jab"), (20, "kick"), (77, "jab"), (78, "jab"))
    assert clips(result) == [("jab", 0), ("kick", 20), ("jab", 90)]
    assert drops(result) == [("jab", "cooldown")]


@pytest.mark.parametrize("marks", [LATE_RESET, COOLDOWN])
def test_marks_past_the_end_can_be_turned_off(marks):
    moves = moveset(JAB, marks, "overlap: {marks_past_end: false}")
    assert clips(run(moves, (0, "jab"), (30, "jab")))[1] == ("jab", 30)


@pytest.mark.parametrize(("rules", "third"), [("incoming", []), ("outgoing", [("thrust", 33)])])
def test_whose_timeline_rules_a_blend(rules, third):
    moves = sword(f"overlap: {{blend_timeline: {rules}}}")
    assert clips(run(moves, (0, "light"), (30, "light"), (33, "heavy")))[2:] == third
    assert clips(run(moves, (0, "light"), (30, "light"), (36, "heavy")))[2:] == []


def test_a_held_stick_is_offered_until_it_runs_and_stays_out_of_the_buffer():
    moves = moveset(JAB, "commands: {jab: {priority: 0}}")
    result = run(moves, (0, "jab"), (10, "jab"), (12, FORWARD))
    assert (clips(result), drops(result)) == ([("jab", 0), ("cross", 20), ("walk", 40)], [])
    assert drops(run(moves, (0, "jab"), (2, FORWARD), (15, CENTRE))) == [("walk", "released")]


def test_walking_resumes_after_an_attack_without_cancelling_it():
    moves = moveset(
        JAB, "idle: stand\nclips: {stand: {length: 9}, jab: {marks: [{mark: early_cancel, frame: 5}]}}"
    )
    result = run(moves, (5, FORWARD), (10, "jab"), (100, CENTRE))
    assert clips(result) == [("stand", 0), ("walk", 5), ("jab", 10), ("walk", 30), ("stand", 100)]


def test_a_held_button_runs_once():
    moves = moveset(JAB, "commands: {kick: {held: true}}")
    assert clips(run(moves, (0, "jab"), (1, {"press": "B"}))) == [("jab", 0), ("kick", 20)]


def test_a_held_guard_keeps_the_character_from_a_held_walk():
    moves = moveset(JAB, "commands: {kick: {held: true}}\nclips: {kick: {loop: true}}")
    result = run(moves, (0, {"press": "B"}), (5, FORWARD), (70, {"release": "B"}), (80, {"press": "B"}))
    assert clips(result) == [("kick", 0), ("walk", 70), ("kick", 80)]


def test_a_script_holds_and_lets_go():
    moves = moveset(JAB, "idle: kick")
    result = run(moves, (1, "jab"), (2, "walk"), (3, {"press": "Z"}), (70, {"let_go": "walk"}))
    assert clips(result)[1:] == [("jab", 1), ("walk", 21), ("kick", 70)]
    assert drops(result) == [("Z", "unbound")]


def test_each_weapon_has_its_own_movelist():
    moves = sword("weapons: {staff: [{command: light, clip: thrust}]}")
    result = run(moves, (0, "light"), (20, "light"), (25, {"weapon": "staff"}), (31, "dodge"), (35, "light"))
    assert clips(result) == [FIRST, ("thrust", 35)]
    assert drops(result) == [("light", "overtaken"), ("dodge", "no_move")]


def test_layers_play_beside_the_base_and_fire_their_own_events():
    moves = sword("""
        commands: {light: {layers: {face: grin}}, whip: {input: B, layers: {arm: crack}}}
        clips: {grin: {length: 9}, crack: {length: 9, events: [{type: sound, frame: 4}]}}""")
    result = run(moves, (0, "light"), (2, "whip"))
    assert clips(result) == [FIRST]
    assert [(layer["layer"], layer["clip"]) for layer in result["layers"]] == [
        ("face", "grin"),
        ("arm", "crack"),
    ]
    assert (result["events"][0]["clip"], result["events"][0]["time"]) == ("crack", 0.1)
