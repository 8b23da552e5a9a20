import pytest
from gunfeel.core.errors import InputError
from gunfeel.devices.controls import Controls, Handling
from gunfeel.devices.mapping import load_map
from hypothesis import given
from hypothesis import strategies as st

DEFAULT = load_map()


def loaded(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.yaml").write_text(text, encoding)
    return load_map(tmp_path / "mine.yaml")


def test_the_keyboard_does_everything_and_no_control_does_two_things():
    for bindings in (DEFAULT.for_shooter(), DEFAULT.for_combo(DEFAULT.buttons)):
        every = [
            control
            for action, controls in bindings.items()
            for control in controls
            if action != "hold_breath"
        ]
        assert len(every) == len(set(every))
        assert all(any(not c.startswith("pad_") for c in controls) for controls in bindings.values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_changes_only_what_it_names(tmp_path, encoding):
    text = "Move_Stick: Right\r\nshooter:\r\n  Fire: [Left Mouse, Pad-RB]\r\n  sight: 1\r\n  jump:\r\n"
    mine = loaded(tmp_path, text, encoding)
    changed = {"fire": ("leftmouse", "pad_rb"), "sight": ("one",), "jump": (), "peek_right": ("e",)}
    assert (mine.move_stick, mine.shooter) == ("right", DEFAULT.shooter | changed)
    assert mine.common == DEFAULT.common


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("shooter:\n  fier: [f]", "2.*unknown action. Did you mean 'fire'"),
        ("shooter:\n  fire: [spase]", "2.*Did you mean 'space'"),
        ("shoter: {}", "Did you mean 'shooter'"),
        ("common: {help: Esc}", "Esc always stops"),
        ("format: 2", "Update gunfeel"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, message):
    with pytest.raises(InputError, match=f"mine.yaml.*{message}"):
        loaded(tmp_path, text)


def test_a_movesets_own_buttons_borrow_the_unused_ones():
    bindings = DEFAULT.for_combo({"X", "KICK"})
    assert (bindings["X"], bindings["KICK"]) == (DEFAULT.buttons["X"], DEFAULT.buttons["Y"])


def test_the_mouse_turns_by_its_travel_and_keys_walk_no_faster_diagonally():
    controls = Controls(DEFAULT, DEFAULT.for_shooter())
    controls.mouse(30, -5)
    controls.mouse(10, -5)
    controls.key("w", True)
    controls.key("a", True)
    intent = controls.intent(0.01, Handling(mouse_speed=0.25))
    assert intent.turn == (10, -2.5)
    assert intent.move == pytest.approx((-(0.5**0.5), 0.5**0.5))
    controls.release_keys()
    intent = controls.intent(0.01, Handling())
    assert (intent.turn, intent.move) == ((0, 0), (0, 0))


@given(st.lists(st.tuples(st.sampled_from(["f", "middlemouse", "pad_y"]), st.booleans())))
def test_an_action_is_down_while_any_of_its_controls_is(events):
    controls = Controls(DEFAULT, DEFAULT.for_shooter())
    for name, is_down in events:
        (controls.pad if name == "pad_y" else controls.key)(name, is_down)
    intent = controls.intent(0.01, Handling())
    assert ("sight" in intent.held) == any(dict(events).values())
    assert [is_down for _, is_down in intent.changes] == [i % 2 == 0 for i in range(len(intent.changes))]


def test_a_chord_takes_its_second_control_only_while_the_first_is_held():
    controls = Controls(DEFAULT, DEFAULT.for_shooter())
    for name, value in (
        ("pad_x", 1),
        ("pad_x", 0),
        ("pad_left", 1),
        ("pad_x", 1),
        ("pad_left", 0),
        ("pad_x", 0),
    ):
        controls.pad(name, value)
    changes = controls.intent(0.01, Handling()).changes
    assert changes == (("reload", True), ("reload", False), ("inspect", True), ("inspect", False))
    assert controls.label("inspect") == "D-pad ← + X"


def test_an_older_file_keeps_a_key_that_a_newer_action_has_by_default(tmp_path):
    bindings = loaded(tmp_path, "common: {record: i}\nshooter: {reload: x}").for_shooter()
    assert bindings["inspect"] == ("pad_left+pad_x",) and bindings["holster"] == ("pad_left+pad_y",)
