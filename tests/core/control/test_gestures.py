import pytest
from gunfeel.core.control.checks import check_moveset
from gunfeel.core.control.gestures import parse_alternatives, parse_gesture
from gunfeel.core.control.manifest import manifest_of, read_manifest
from gunfeel.core.data.document import parse_document
from gunfeel.core.errors import InputError
from gunfeel.core.preview.combo import buttons_of
from hypothesis import given, settings
from hypothesis import strategies as st
from support.movesets import clips, drops, moveset, run, sword, tap

NUMPAD = {str(n): [(n - 1) % 3 - 1, (n - 1) // 3 - 1] for n in range(1, 10)}


def each_plays_itself(*gestures):
    return moveset(
        str(
            {
                "commands": {gesture: {"input": gesture} for gesture in gestures},
                "weapons": {"any": [{"command": gesture, "clip": gesture} for gesture in gestures]},
                "clips": {gesture: {"length": 1} for gesture in gestures},
            }
        )
    )


def script(text):
    """`0:+A 5:-A 7:6` presses A at frame 0, releases it at 5, and tilts forward at 7."""
    for word in text.split():
        at, what = word.split(":")
        key = {"+": "press", "-": "release"}.get(what[0])
        yield float(at), {key: what[1:]} if key else {"stick": NUMPAD[what]}


@pytest.mark.parametrize(
    ("gestures", "played", "expected"),
    [
        (["X"], "3:+x 9:+X", [("X", 3)]),
        (["tap X"], "0:+X 12:-X 20:+X 33:-X", [("tap X", 12)]),
        (["hold X"], "0:+X 17:-X 20:+X 99:-X", [("hold X", 38)]),
        (["tap X", "hold X"], "0:+X 18:-X", [("hold X", 18)]),
        (["hold X 500 ms"], "0:+X", [("hold X 500 ms", 30)]),
        (["charge X"], "0:+X 17:-X 20:+X 38:-X", [("charge X", 38)]),
        (["chord A+B"], "0:+A 50:+B 60:-A 61:-B 62:+A", [("chord A+B", 50)]),
        (["A", "A+B"], "0:+A 1:+B", [("A+B", 1)]),
        (["A", "B", "A+B"], "0:+B 3:+A", [("A+B", 3)]),
        (["A", "B", "A+B"], "0:+A 4:+B", [("A", 3), ("B", 7)]),
        (["tap A", "A+B"], "0:+A 1:+B 5:-A", [("A+B", 1)]),
        (["double tap X"], "0:+X 1:-X 15:+X 16:-X 20:+X 21:-X 40:+X", [("double tap X", 15)]),
        (["X", "236X"], "0:2 3:3 6:6 8:+X", [("236X", 8)]),
        (["X", "236X"], "0:2 90:3 93:6 95:+X", [("236X", 95)]),
        (["X", "236X"], "0:2 3:3 6:6 22:+X", [("X", 22)]),
        (["X", "236X"], "0:6 3:3 6:2 8:+X", [("X", 8)]),
        (["X", "236X"], "0:2 3:3 6:6 8:+X 9:-X 10:+X", [("236X", 8), ("X", 10)]),
        (["B", "88B"], "0:8 2:5 4:8 6:+B", [("88B", 6)]),
        (["B", "88B"], "0:8 6:+B", [("B", 6)]),
        (["K", "[2]8K"], "0:2 30:8 32:+K", [("[2]8K", 32)]),
        (["K", "[2]8K"], "0:1 15:2 30:8 32:+K", [("[2]8K", 32)]),
        (["K", "[2]8K"], "0:2 29:8 32:+K", [("K", 32)]),
        (["X", "6X"], "0:6 50:+X 51:-X 60:+X 61:-X 62:5 63:+X", [("6X", 50), ("6X", 60), ("X", 63)]),
        (["66"], "0:6 2:5 4:6", [("66", 4)]),
        (["stick left", "stick forward"], "0:4 0.5:8 1.5:5", [("stick left", 0), ("stick forward", 1)]),
        (["X", "]X["], "0:+X 90:-X 95:-X", [("X", 0), ("]X[", 90)]),
        (["tap X", "]X["], "0:+X 5:-X 10:+X 40:-X", [("tap X", 5), ("]X[", 40)]),
        (["A+B", "]A["], "0:+A 1:+B 9:-A", [("A+B", 1)]),
        (["]X[", "236]X["], "0:+X 50:2 53:3 56:6 58:-X", [("236]X[", 58)]),
        (["623X", "236]X["], "0:6 2:2 4:3 6:6 8:+X 10:-X", [("623X", 8)]),
        (["Y", "]X[ Y"], "0:+X 5:+Y 6:-Y 50:-X 55:+Y", [("Y", 5), ("]X[ Y", 55)]),
        (["B", "↑↑B"], "0:8 2:5 4:8 6:+B", [("↑↑B", 6)]),
        (["X | 236Y"], "0:+X 5:+Y 6:-Y 10:2 12:3 14:6 16:+Y", [("X | 236Y", 0), ("X | 236Y", 16)]),
        (["Y", "X | 236Y"], "0:2 2:3 4:6 6:+Y", [("X | 236Y", 6)]),
        (["236Y | X", "6X"], "0:6 6:+X", [("6X", 6)]),
        (["236X | 236]X["], "0:2 2:3 4:6 6:+X 8:-X", [("236X | 236]X[", 6)]),
        (["hold X | hold Y 1"], "0:+X 5:+Y", [("hold X | hold Y 1", 18), ("hold X | hold Y 1", 65)]),
        (["X", "360X"], "0:6 2:3 4:2 6:1 8:4 10:+X", [("X", 10)]),
        (["X", "360X"], "0:6 2:4 4:2 6:8 8:+X", [("X", 8)]),
        (["X", "360X"], "0:6 2:2 30:4 32:8 34:+X", [("X", 34)]),
        (["360X", "63214X"], "0:6 2:3 4:2 6:1 8:4 10:7 12:8 14:+X", [("360X", 14)]),
        (["360X", "720X"], "0:6 2:2 4:4 6:8 8:6 10:2 12:+X", [("360X", 12)]),
        (["360X", "720X"], "0:6 2:2 4:4 6:8 8:6 10:2 12:4 14:8 16:+X", [("720X", 16)]),
    ],
)
def test_gestures(gestures, played, expected):
    assert clips(run(each_plays_itself(*gestures), *script(played))) == expected


@pytest.mark.parametrize("way", ["69874123", "63214789"])
@pytest.mark.parametrize("start", range(8))
def test_a_circle_goes_either_way_from_any_start(way, start):
    played = " ".join(f"{2 * index}:{way[(start + index) % 8]}" for index in range(8))
    assert clips(run(each_plays_itself("X", "360X"), *script(f"{played} 18:+X"))) == [("360X", 18)]


@pytest.mark.parametrize("names", [("a", "b"), ("b", "a")])
@pytest.mark.parametrize(
    ("played", "priority", "expected"),
    [
        ("0:6 60:2 63:3 66:6 68:+X", 1, "wave"),  # a walk first
        ("0:6 60:5 62:2 64:3 66:6 68:+X", 1, "wave"),
        ("0:6 58:3 60:2 63:3 66:6 68:+X", 1, "wave"),
        ("50:6 52:+Y 60:2 63:3 66:6 68:+X", 1, "wave"),  # the 6 was for another attack
        ("56:6 60:2 63:3 68:+X", 0, "thrust"),
        ("56:6 60:2 63:3 66:6 68:+X", 0, "thrust"),  # overshot
        ("0:6 60:2 63:3 68:+X", 0, "thrust"),  # out of a walk
        ("0:6 50:5 56:6 60:2 63:3 66:6 68:+X", 0, "thrust"),
    ],
)
def test_a_walk_does_not_turn_236_into_623(names, played, priority, expected):
    quarter, zigzag = names
    moves = sword(f"""
        commands:
          light: {{input: ''}}
          wave: {{input: ''}}
          {quarter}: {{input: 236X}}
          {zigzag}: {{input: 623X, priority: {priority}}}
        weapons: {{sword: [{{command: {quarter}, clip: wave}}, {{command: {zigzag}, clip: thrust}}]}}""")
    assert clips(run(moves, *script(played))) == [(expected, 68)]


def test_a_half_circle_may_start_from_a_walk_and_return_to_it():
    played = script("0:6 60:3 62:2 64:1 66:4 68:6 70:+X")
    assert clips(run(each_plays_itself("X", "63214X"), *played)) == [("63214X", 70)]


@pytest.mark.parametrize(
    ("within", "press", "expected"), [(0.5, 90, "wave"), (0.5, 91, "slash_1"), (0, 91, "wave")]
)
def test_within_counts_from_leaving_the_first_direction(within, press, expected):
    moves = sword(f"commands: {{wave: {{input: 236236X, within: {within}}}}}")
    assert clips(run(moves, *script(f"0:2 60:3 65:6 70:2 75:3 80:6 {press}:+X"))) == [(expected, press)]


@pytest.mark.parametrize(("last", "expected"), [(18, [("wave", 18)]), (19, [])])
def test_within_counts_from_the_first_press(last, expected):
    moves = sword("commands: {wave: {input: 'B, B, Z', within: 300 ms}}")
    assert clips(run(moves, *script(f"0:+B 5:-B 9:+B {last}:+Z"))) == expected


def test_a_list_of_alternatives_is_stored_as_one_text():
    moves = sword("commands: {light: {input: [X, 236Z, ']B[']}}")
    assert manifest_of(moves)["moveset"]["commands"]["light"]["input"] == "X | 236Z | ]B["
    assert read_manifest(manifest_of(moves)).commands == moves.commands
    assert moves.commands["light"].gesture == moves.gestures["light"] == parse_gesture("X")
    assert buttons_of(moves) == set("XYZAB")


@pytest.mark.parametrize(
    ("played", "end"),
    [
        ("0:+L 5:+R 10:-L 20:-R", 20),
        ("0:+L 5:+Z 10:-L 20:-Z", 10),
        ("0:2 0:6 0:+Z 20:-Z", 20),
        ("0:8 20:5", 20),
    ],
)
def test_a_held_command_lasts_while_an_alternative_is_kept_up(played, end):
    moves = sword("""
        idle: idle
        commands: {guard: {input: [L, R, 26Z, stick forward]}}
        weapons: {sword: [{command: guard, clip: guard}]}
        clips: {guard: {length: 99, loop: true}, idle: {length: 999, loop: true}}""")
    assert clips(run(moves, *script(played)))[-1] == ("idle", end)


@pytest.mark.parametrize(
    ("commands", "rules"),
    [
        ("wave: {input: [236X, hold Y]}", ["ambiguous-move"]),
        ("wave: {input: ↓↘→X, within: 1}, heavy: {input: 236X}", ["ambiguous-move"]),
        ("wave: {input: ']X['}", []),
        ("wave: {input: [A, 236X]}", []),
        ("wave: {input: [A, 236Z]}, dodge: {input: [A, Z]}", ["unreachable-move"]),
        ("dodge: {input: 236X, within: 0.1}", []),
    ],
)
def test_the_checks_see_every_alternative(commands, rules):
    assert [problem.rule for problem in check_moveset(sword(f"commands: {{{commands}}}"))] == rules


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("{input: X, within: 1}", "times a sequence"),
        ("{input: [X, X, Y]}", "write a sequence as 'X, X, Y'"),
        ("{input: 'X | '}", "empty alternative"),
        ("{input: [X, {a: b}]}", "found a mapping. Write a gesture"),
        ("{input: [A, B, C, D, E, F, G, H, I]}", "over 8 alternatives"),
    ],
)
def test_a_bad_command_says_why(command, cause):
    with pytest.raises(InputError, match=cause):
        sword(f"commands: {{light: {command}}}")


@pytest.mark.parametrize("line", ["a: {input: ]X[}", "input: ]X[", "input: [2]8K", "input: [X, 236]X[]"])
def test_brackets_without_quotes_say_so(line):
    with pytest.raises(InputError, match="in quotes"):
        parse_document(line, "moves.yaml")


def test_facing_left_mirrors_a_sequence():
    moves, left = each_plays_itself("X", "236X"), (0, {"facing": "left"})
    assert clips(run(moves, left, *script("0:2 3:1 6:4 8:+X"))) == [("236X", 8)]
    assert clips(run(moves, left, *script("0:2 3:3 6:6 8:+X"))) == [("X", 8)]


@pytest.mark.parametrize(("stick", "count"), [([0, 0.25], 0), ([0, 0.26], 1), ([0.4, 1], 1), ([0.42, 1], 0)])
def test_the_dead_zone_and_the_snap_angle(stick, count):
    lines = (0, {"stick": stick}), (0.5, {"stick": [0, 0]})
    assert len(clips(run(each_plays_itself("stick forward"), *lines))) == count


def test_a_trigger_is_a_button_above_its_threshold():
    lines = [(10 * i, {"trigger": {"RT": value}}) for i, value in enumerate([0.5, 0.6, 0.95, 1, 0, 0.7])]
    result = run(each_plays_itself("RT", "trigger RT 0.9"), *lines)
    assert clips(result) == [("RT", 10), ("trigger RT 0.9", 20), ("RT", 50)]


def test_a_drag_needs_the_pointer_to_move():
    result = run(
        each_plays_itself("drag L", "tap L"), *script("0:+L 2:-L 10:+L 14:-L"), (12, {"pointer": [30, 0]})
    )
    assert clips(result) == [("tap L", 2), ("drag L", 14)]


@pytest.mark.parametrize(("held", "expected"), [(29, []), (30, ["thrust"]), (59, ["thrust"]), (60, ["wave"])])
def test_charge_stages_pick_the_move(held, expected):
    moves = sword("""
        commands: {heavy: {input: charge Y 0.5 1}}
        weapons: {sword: [{command: heavy, clip: thrust}, {command: heavy, clip: wave, charge: 2}]}""")
    assert [clip for clip, _ in clips(run(moves, *script(f"0:+Y {held}:-Y")))] == expected


def test_a_charge_builds_while_the_character_cannot_act():
    result = run(sword("commands: {wave: {input: '[2]8X'}}"), (0, "heavy"), *script("30:2 68:8 71:+X"))
    assert clips(result)[1] == ("wave", 71)


def test_priority_beats_length():
    assert clips(run(sword("commands: {light: {priority: 5}}"), *script("0:2 3:3 6:6 8:+X"))) == [
        ("slash_1", 8)
    ]


def test_a_special_of_another_weapon_does_not_swallow_the_press():
    moves = sword("weapon: staff\nweapons: {staff: [{command: light, clip: thrust}]}")
    assert clips(run(moves, *script("0:2 3:3 6:6 8:+X"))) == [("thrust", 8)]


def test_a_pause_uses_up_neither_a_sequence_nor_the_buffer():
    pause = (20, {"pause": True}), *tap(50, "X"), (120, {"pause": False})
    result = run(sword(), *script("14:2 17:3 122:6 124:+X"), *pause)
    assert (clips(result), drops(result)) == ([("wave", 124)], [("X", "paused")])
    assert clips(run(sword(), (0, "light"), (19, "light"), *pause))[1] == ("slash_2", 130)


def test_hit_stop_uses_up_neither_a_sequence_nor_the_buffer():
    moves = sword("buffer: 0.3\nhits: {slash: {hit_stop: {time: 1}}}")
    dummy = {"targets": {"dummy": {"position": [0, 1, 0]}}}
    assert clips(run(moves, (0, "light"), *script("10:2 13:3 76:6 80:+X"), **dummy))[1] == ("wave", 90)
    assert clips(run(moves, (0, "light"), (13, "light"), **dummy))[1] == ("slash_2", 90)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("２３６ｘ", "236X"),
        ("2, 3, 6 + X", "236X"),
        ("HOLD y", "hold Y"),
        ("b + a", "A+B"),
        ("↙↓↘←→↖↑↗x", "12346789X"),
        ("X↑", "X 8"),
        ("[↓]⬆️ + K", "[2]8K"),
        ("double tap →", "66"),
        ("］ x ［", "]X["),
        ("360° + X", "360X"),
    ],
)
def test_other_spellings(typed, clean):
    assert parse_gesture(typed) == parse_gesture(clean)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hlod Y", "Did you mean 'hold'"),
        ("hold", "names no button"),
        ("charge Y 1 0.5", "rise"),
        ("A+A", "twice"),
        ("[2]", "held direction"),
        ("stick up", "forward"),
        ("hold ]X[", "release alone"),
        ("]X", "no button"),
        ("360", "a button last"),
        ("2360X", "circle comes first"),
        ("236X within 0.5", "key of the command"),
        ("26" * 8 + "X", "over 16 steps"),
        ("X" * 201, "over 200 characters"),
    ],
)
def test_a_bad_gesture_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_gesture(text)


PIECES = [
    "hold ",
    "charge ",
    "tap ",
    "double ",
    "precise ",
    "chord ",
    "stick ",
    "trigger ",
    "360",
    "]X[",
    *"[]+, .0268XY-%ß|↓→",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=12))
def test_any_text_is_a_gesture_or_a_message(text):
    try:
        assert parse_gesture(text).steps
    except ValueError as error:
        assert "is not a gesture" in str(error)


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_input_has_alternatives_or_a_message(text):
    try:
        assert all(gesture.steps for gesture in parse_alternatives(text))
    except ValueError as error:
        assert str(error).startswith("the input ")


FURTHER = {
    "quarter": {"input": ["236X", "236]X["]},
    "zigzag": {"input": "623X"},
    "back": {"input": ["214Y", "[4]6Y"], "within": 0.2},
    "circle": {"input": "360Y"},
    "plain": {"input": ["X", "]Y["]},
}
MOTIONS = ["236", "623", "6236", "214", "46", "6248", "8426", "5", "6"]


@st.composite
def performances(draw):
    """Motions at any pace, each followed by a button going down or up."""
    rng, time, words = draw(st.randoms(use_true_random=True)), 0.0, []
    for _ in range(8):
        for what in (*rng.choice(MOTIONS), rng.choice("+-") + rng.choice("XY")):
            time += rng.choice([0, 1, 2, 3, 3, 6, 15, 31, rng.uniform(0, 20)])
            words.append((time, what))
    return words


def performed(words, *lines, fps=60):
    moves = {"commands": FURTHER, "weapons": {"any": [{"command": name, "clip": name} for name in FURTHER]}}
    moves["clips"] = {name: {"length": 1} for name in FURTHER}
    played = script(" ".join(f"{time}:{what}" for time, what in words))
    return run(moveset(str(moves)), *lines, *played, fps=fps, frames=words[-1][0] + 30)


@settings(max_examples=15)
@given(performances(), st.floats(0.2, 200))
def test_no_gesture_depends_on_the_tick_rate(words, fps):
    assert performed(words, fps=fps) == performed(words)


@settings(max_examples=15)
@given(performances())
def test_every_gesture_mirrors_with_the_facing(words):
    mirrored = [(time, what.translate(str.maketrans("134679", "316497"))) for time, what in words]
    assert performed(mirrored, (0, {"facing": "left"})) == performed(words)
