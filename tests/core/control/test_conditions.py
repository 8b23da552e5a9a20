"""Conditions, a clip's own buffer, `next` and regeneration."""

import pytest
from gunfeel.core.control.checks import check_moveset
from gunfeel.core.control.conditions import parse_condition
from gunfeel.core.control.controller import Controller
from gunfeel.core.control.edits import cancelling_commands, standard_marks
from gunfeel.core.control.take import Input
from gunfeel.core.errors import InputError
from hypothesis import given
from hypothesis import strategies as st
from support.movesets import clips, drops, moveset, run, tap

BASE = """
flags: [airborne]
resources: {stamina: 100}
commands:
  light: {input: X}
  jump: {input: A}
  move: {input: stick, keeps_combo: true}
hits: {cut: {}}
clips:
  one:
    length: 60
    marks: [{mark: buffer_guard, frame: 6}, {mark: earliest_exit, frame: 30}]
    events: [{type: hitbox, frame: 24, end: 28, hit: cut}]
  two: {length: 20}
  three: {length: 20}
  walk: {length: 30, loop: true}
  sprint: {length: 30, loop: true}
"""
DUMMY = {"dummy": {"position": [0, 1, 0]}}


def with_moves(*moves, more="{}"):
    return moveset(BASE, f"weapons: {{sword: [{', '.join(moves)}]}}", more)


def light(clip, **keys):
    return (
        "{"
        + ", ".join(f"{key}: {value}" for key, value in ({"command": "light", "clip": clip} | keys).items())
        + "}"
    )


def flag(frame, is_set):
    return frame, {"flags": {"airborne": is_set}}


def rules(moves):
    return [(problem.rule, problem.severity) for problem in check_moveset(moves)]


@pytest.mark.parametrize(
    ("when", "guard", "second"),
    [("hit", None, "one"), ("hit", "", "two"), ("hit", "block", "one"), ("hit", "invincible", "one"),
     ("blocked", "block", "two"), ("blocked", "", "one"), ("not hit", None, "two"), ("not hit", "", "one")],
)  # fmt: skip
def test_a_follow_up_buffered_before_the_hit_waits_for_it(when, guard, second):
    moves = with_moves(light("one"), light("two", after="one", when=when))
    targets = {} if guard is None else {"dummy": DUMMY["dummy"] | ({guard: True} if guard else {})}
    assert clips(run(moves, (0, "light"), (20, "light"), targets=targets)) == [("one", 0), (second, 30)]


@pytest.mark.parametrize("frame", [20, 40])
def test_a_command_with_no_move_that_fits_is_dropped_with_the_reason(frame):
    moves = with_moves("{command: jump, clip: one}", light("two", after="one", when="hit"))
    result = run(moves, (0, "jump"), (frame, "light"))
    assert (clips(result), drops(result)) == ([("one", 0)], [("light", "conditions")])


def test_a_hit_is_forgotten_with_its_clip():
    moves = with_moves(light("one"), light("two", when="hit"))
    assert clips(run(moves, (0, "light"), (40, "light"), targets=DUMMY))[1] == ("two", 40)
    assert clips(run(moves, (0, "light"), (70, "light"), targets=DUMMY))[1] == ("one", 70)


def test_a_projectile_confirms_only_the_clip_that_threw_it():
    throw = "clips: {three: {length: 20, events: [{type: projectile, frame: 0, hit: cut, speed: 6}]}}"
    moves = with_moves("{command: jump, clip: three}", light("two"), light("one", after="two", when="hit"),
                       light("one", after="three", when="hit"), more=throw)  # fmt: skip
    near, far = ({"dummy": {"position": [0, distance, 0]}} for distance in (1.6, 3.6))  # frames 10 and 30
    assert clips(run(moves, (0, "jump"), (15, "light"), targets=near)) == [("three", 0), ("one", 20)]
    assert clips(run(moves, (0, "jump"), (15, "light"), (35, "light"), targets=far))[2] == ("two", 40)


@pytest.mark.parametrize(
    ("lines", "clip"),
    [([], "one"), ([flag(0, True)], "two"), ([flag(0, True), (1, {"stick": [0, 1]})], "three"),
     ([flag(0, True), flag(1, False)], "one"), ([flag(0, True), (1, {"stick": [0, 0.2]})], "two")],
)  # fmt: skip
def test_the_move_with_the_most_conditions_wins(lines, clip):
    moves = with_moves(light("three", when="[airborne, stick]"), light("one"), light("two", when="airborne"))
    assert clips(run(moves, *lines, (5, "light"))) == [(clip, 5)]


def test_conditions_choose_between_two_commands_on_one_button():
    moves = with_moves(
        light("one"), "{command: jump, clip: two, when: airborne}", more="commands: {jump: {input: X}}"
    )
    assert rules(moves) == []
    assert clips(run(moves, *tap(0, "X"), flag(90, True), *tap(100, "X"))) == [("one", 0), ("two", 100)]


@pytest.mark.parametrize(
    ("text", "holds_at"),
    [("stamina >= 10", (10, 11)), ("stamina>10", (11,)), ("stamina ≤ 10", (9, 10)), ("stamina < 10", (9,)),
     ("stamina = 10", (10,)), ("stamina != 10", (9, 11)), ("NOT stamina >= 10", (9,))],
)  # fmt: skip
def test_comparisons(text, holds_at):
    assert tuple(n for n in (9, 10, 11) if parse_condition(text).holds(set(), {"stamina": n})) == holds_at


@pytest.mark.parametrize(
    "text",
    [
        "",
        "not",
        "hit and stick",
        "hit && stick",
        "stamina >=",
        "stamina => 3",
        "stamina > x",
        "stamina > 10%",
    ],
)
def test_what_is_no_condition_is_refused_at_its_place(text):
    with pytest.raises(InputError, match=r"moveset\.yaml.*when"):
        with_moves(light("one", when=f"'{text}'"))


@given(st.text("not hi体>=<!1.5e-≥, ", max_size=14))
def test_a_condition_reads_back_as_it_is_written_or_is_refused(text):
    try:
        condition = parse_condition(text)
    except ValueError:
        return
    assert parse_condition(str(condition)) == condition


def test_a_held_move_ends_with_its_conditions_and_gives_way_to_a_fitter_one():
    drain = "clips: {sprint: {events: [{type: cost, frame: 15, resource: stamina, amount: 30}]}}"
    moves = with_moves(
        "{command: move, clip: walk, when: not airborne}",
        "{command: move, clip: sprint, when: [not airborne, stamina >= 50]}",
        more=drain,
    )
    lines = (0, {"stick": [0, 1]}), flag(60, True), flag(70, False), (80, {"resources": {"stamina": 60}})
    # 100 falls to 70 at frame 15, and to 40 at frame 45.
    expected = [("sprint", 0), ("walk", 45), ("walk", 70), ("sprint", 80), ("walk", 95)]
    assert clips(run(moves, *lines, frames=120)) == expected


@pytest.mark.parametrize(("buffer", "first_kept"), [("null", 18), ("50 ms", 27), ("0", 30), ("Guard", 6)])
def test_a_clip_has_its_own_buffer(buffer, first_kept):
    moves = with_moves(light("one"), light("two", after="one"), more=f"clips: {{one: {{buffer: {buffer}}}}}")
    assert clips(run(moves, (0, "light"), (first_kept, "light")))[1:] == [("two", 30)]
    assert clips(run(moves, (0, "light"), (first_kept - 1, "light")))[1:] == []


JUMP = """
idle: sprint
clips:
  two: {next: [three, {clip: walk, when: airborne}]}
  walk: {next: {clip: three, when: not airborne}}
"""


def test_a_jump_falls_and_lands_by_itself():
    moves = with_moves("{command: jump, clip: two}", more=JUMP)
    high = run(moves, (0, "jump"), flag(10, True), flag(97, False))
    assert clips(high)[1:] == [("two", 0), ("walk", 20), ("three", 97), ("sprint", 117)]
    assert clips(run(moves, (0, "jump")))[1:] == [("two", 0), ("three", 20), ("sprint", 40)]


def test_next_yields_to_a_buffered_command_but_not_to_a_held_stick():
    moves = with_moves("{command: jump, clip: two}", light("one"), "{command: move, clip: sprint}", more=JUMP)
    assert clips(run(moves, (0, "jump"), (15, "light")))[2] == ("one", 20)
    assert clips(run(moves, (0, "jump"), (15, {"stick": [0, 1]})))[2:] == [("three", 20), ("sprint", 40)]


def test_a_held_guard_is_raised_held_and_lowered():
    more = "{commands: {jump: {held: true}}, clips: {two: {next: walk}, walk: {next: three}}}"
    moves = with_moves("{command: jump, clip: two}", more=more)
    assert clips(run(moves, (0, {"press": "A"}), (100, {"release": "A"}))) == [
        ("two", 0),
        ("walk", 20),
        ("three", 100),
    ]
    assert clips(run(moves, *tap(0, "A"))) == [("two", 0)]


def test_idle_and_reactions_have_a_next_too():
    more = """
    idle: sprint
    reactions: {hit: two}
    clips: {sprint: {next: {clip: one, when: airborne}}, two: {next: three}}
    """
    result = run(with_moves(light("one"), more=more), (0, {"hit_by": "cut"}), flag(50, True), flag(60, False))
    assert clips(result)[1:5] == [("two", 0), ("three", 20), ("sprint", 40), ("one", 50)]


REGEN = """
regen: {stamina: {rate: 20, delay: 0.5}}
clips: {two: {events: [{type: cost, frame: 6, resource: stamina, amount: 70}]}}
"""


@pytest.mark.parametrize(
    ("seconds", "stamina"), [(0.05, 100), (0.1, 30), (0.6, 30), (1.6, 50), (4.1, 100), (9, 100)]
)
def test_stamina_comes_back_after_the_delay_up_to_where_it_began(seconds, stamina):
    controller = Controller(with_moves(light("two"), more=REGEN))
    controller.feed(Input(command="light"))
    controller.advance_to(seconds)
    assert controller.state().resources["stamina"] == pytest.approx(stamina)


@pytest.mark.parametrize(("when", "frame"), [("[]", 156), ("stamina >= 80", 186), ("stamina > 80", 186)])
def test_a_held_move_starts_the_moment_that_regeneration_allows(when, frame):
    moves = moveset(
        BASE, REGEN, f"{{commands: {{light: {{held: true}}}}, weapons: {{w: [{light('two', when=when)}]}}}}"
    )
    assert clips(run(moves, (0, "light"), (30, "light"), fps=7)) == [("two", 0), ("two", frame)]


def test_checks_of_conditions():
    assert rules(with_moves(light("one", when="airborn"))) == [("unknown-flag", "error")]
    assert rules(with_moves(light("one", when="mana > 1"))) == [("unknown-resource", "error")]
    assert rules(with_moves(light("one"), more="flags: [hit]")) == [("reserved-flag", "error")]
    assert rules(with_moves(light("one"), more="regen: {mana: {}}")) == [("unknown-resource", "error")]
    assert rules(with_moves(light("one"), more="clips: {one: {next: tow}}")) == [("unknown-clip", "error")]
    assert rules(with_moves(light("one", when="[stamina > 5, stamina < 3]"))) == [
        ("unreachable-move", "warning")
    ]
    assert rules(with_moves(light("one", when="hit"), light("two", when="hit"))) == [
        ("ambiguous-move", "error")
    ]
    assert rules(with_moves(light("one", when="stick"), light("two", when="airborne"))) == [
        ("ambiguous-move", "warning")
    ]
    assert rules(with_moves(light("one", when="stamina < 5"), light("two", when="stamina >= 5"))) == []


@pytest.mark.parametrize(
    ("more", "eats"),
    [
        ("{}", False),
        ("commands: {move: {keeps_combo: false}}", True),
        ("commands: {move: {priority: 1}}", True),
        ("clips: {one: {marks: [{mark: earliest_exit, frame: 20}]}}", True),
        ("{commands: {move: {keeps_combo: no}}, clips: {one: {length: 30,"
         " marks: [{mark: command_reset, frame: 60}]}}}", True),
        ("clips: {one: {marks: [{mark: early_cancel, frame: 10}, {mark: earliest_exit, frame: 30}]}}", True),
        ("clips: {one: {marks: [{mark: early_cancel, frame: 10, commands: [jump]},"
         " {mark: earliest_exit, frame: 30}]}}", False),
        ("{commands: {move: {keeps_combo: no}}, clips: {one: {marks: [{mark: earliest_exit, frame: 30},"
         " {mark: earliest_exit, frame: 60, commands: [move]}]}}}", False),
    ],
)  # fmt: skip
def test_the_check_warns_exactly_where_the_stick_eats_the_combo(more, eats):
    moves = with_moves(light("one"), light("two", after="one"), "{command: move, clip: walk}", more=more)
    result = run(moves, (0, "light"), (5, {"stick": [0, 1]}), (40, "light"), targets=DUMMY)
    assert (len(result["hits"]) == 1 and ("two", 40) in clips(result)) != eats
    assert rules(moves) == [("movement-eats-combo", "warning")] * eats


def test_a_walk_becomes_a_sprint_without_its_stop_even_after_its_start():
    more = "clips: {two: {next: walk}, walk: {next: three}, sprint: {next: three}}"
    moves = with_moves(
        "{command: move, clip: two}", "{command: move, clip: sprint, when: airborne}", more=more
    )
    lines = (0, {"stick": [0, 1]}), flag(40, True), flag(50, False), (80, {"stick": [0, 0]})
    expected = [("two", 0), ("walk", 20), ("sprint", 40), ("two", 50), ("walk", 70), ("three", 80)]
    assert (clips(run(moves, *lines)), rules(moves)) == (expected, [])


def test_a_held_moves_conditions_last_through_its_next():
    more = "{commands: {jump: {held: true}}, clips: {two: {next: walk}, walk: {next: three}}}"
    moves = with_moves("{command: jump, clip: two, when: not airborne}", more=more)
    assert clips(run(moves, (0, {"press": "A"}), flag(40, True))) == [("two", 0), ("walk", 20), ("three", 40)]


@pytest.mark.parametrize("released", [5, 40])
def test_a_fall_outlasts_its_held_button(released):
    moves = moveset(
        BASE, JUMP, "{commands: {jump: {held: true}}, weapons: {w: [{command: jump, clip: two}]}}"
    )
    result = run(moves, (0, {"press": "A"}), flag(10, True), (released, {"release": "A"}), flag(97, False))
    assert clips(result)[1:4] == [("two", 0), ("walk", 20), ("three", 97)]


def test_a_projectile_confirms_its_clip_while_the_player_walks():
    throw = """
    clips:
      three:
        marks: [{mark: command_reset, frame: 90}]
        events: [{type: projectile, frame: 0, hit: cut, speed: 6}]
    """
    moves = with_moves(
        light("three"), light("two", after="three", when="hit"), "{command: move, clip: walk}", more=throw
    )
    result = run(
        moves, (0, "light"), (5, {"stick": [0, 1]}), (50, "light"), targets={"d": {"position": [0, 3.6, 0]}}
    )
    assert clips(result)[:3] == [("three", 0), ("walk", 20), ("two", 50)]


def test_a_parrys_own_reaction_can_lead_to_the_riposte():
    more = """
    hits: {cut: {paired: parry}}
    reactions: {parry: three}
    clips: {two: {events: [{type: parry, frame: 0, end: 9}]}}
    """
    moves = with_moves("{command: jump, clip: two}", light("one", after="three", when="parried"), more=more)
    result = run(moves, (0, "jump"), (5, {"hit_by": "cut"}), (20, "light"))
    assert clips(result) == [("two", 0), ("three", 5), ("one", 25)]


def test_a_buffer_from_the_guard_does_not_reach_through_a_cooldown():
    more = "clips: {two: {buffer: guard, marks: [{mark: earliest_exit, frame: 200}]}}"
    moves = with_moves(light("two"), "{command: move, clip: walk}", more=more)
    result = run(moves, (0, "light"), (5, {"stick": [0, 1]}), (10, "light"))
    assert (clips(result), drops(result)) == ([("two", 0), ("walk", 20)], [("light", "cooldown")])


@pytest.mark.parametrize(
    ("more", "rule"),
    [
        ("clips: {one: {next: [two, three]}}", "ambiguous-move"),
        ("clips: {one: {next: walk}, walk: {next: two}}", "unreachable-move"),
        ("{idle: two, clips: {two: {next: three}}}", "unreachable-move"),
        ("{commands: {light: {layers: {face: two}}}, clips: {two: {next: three}}}", "unreachable-move"),
        ("{buffs: {oil: {attack_type: fier}}, hits: {cut: {attack_type: fire}}}", "unknown-buff"),
        ("{buffs: {rage: {}}, hits: {cut: {buffs: [{name: rag}]}}}", "unknown-buff"),
    ],
)
def test_what_would_have_no_effect_is_warned_of(more, rule):
    assert rules(with_moves(light("one"), more=more)) == [(rule, "warning")]


def test_a_running_attack_that_follows_the_walk_eats_the_combo():
    moves = with_moves(
        light("one"), light("two", after="one"), "{command: move, clip: walk}", light("three", after="walk")
    )
    assert clips(run(moves, (0, "light"), (5, {"stick": [0, 1]}), (40, "light")))[2] == ("three", 40)
    assert rules(moves) == [("movement-eats-combo", "warning")]


def test_the_standard_timeline_keeps_a_roll_safe_and_a_reaction_whole():
    more = "{reactions: {hit: three}, clips: {two: {events: [{type: invincible, frame: 1, end: 17}]}}}"
    moves = with_moves("{command: jump, clip: two}", more=more)
    marks = {mark.mark: mark.frame for mark in standard_marks(moves.clips["two"])}
    assert marks["earliest_exit"] >= 17
    assert (cancelling_commands(moves, "three"), cancelling_commands(moves, "two")) == ((), ("light",))
