import pytest
from gunfeel.core.control.gestures import parse_gesture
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
    ],
)
def test_gestures(gestures, played, expected):
    assert clips(run(each_plays_itself(*gestures), *script(played))) == expected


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
    [("２３６ｘ", "236X"), ("2, 3, 6 + X", "236X"), ("HOLD y", "hold Y"), ("b + a", "A+B")],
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
    *"[]+, .0268XY-%ß",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=12))
def test_any_text_is_a_gesture_or_a_message(text):
    try:
        assert parse_gesture(text).steps
    except ValueError as error:
        assert "is not a gesture" in str(error)
