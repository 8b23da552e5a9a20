import pytest
from support.window import run_in_window

pytestmark = pytest.mark.window


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    return run_in_window("from preview_by_hand import steps", tmp_path_factory.mktemp("window"))


def test_the_gun_is_played_with_the_mouse(seen):
    assert seen["a click takes the mouse"] == [True, 0] and seen["Tab frees the mouse"]
    assert seen["yaw"] == pytest.approx(5, abs=0.05)


def test_the_picture_is_on_screen_only_while_the_preview_runs(seen):
    assert seen["sky at the hip"] > 0.05 and seen["sky in the combo"] > 0.02
    assert seen["sky after stopping"] < 0.01 and seen["sky after disabling"] < 0.01


def test_a_combo_is_stepped_a_frame_at_a_time(seen):
    assert {"slash_2", "2 HITS", "hitbox", "PAUSED"} <= set(seen["combo"])


def test_a_pad_is_recorded_until_it_is_unplugged(seen):
    assert seen["unplugging"] == [[], 0, True]


def test_the_loop_follows_a_slider_while_it_is_dragged_and_outlives_its_undo(seen):
    dragged, undone = seen["dragged, then undone"]
    assert seen["the loop plays the take"] and dragged > undone == 20
    assert seen["undo"] == [[], True]


def test_the_take_is_baked_from_the_panel_as_one_undo_step(seen):
    baked, shown, running = seen["baked"]
    assert baked == shown and not running and seen["the bake undone"]


@pytest.mark.parametrize(
    ("way", "message"),
    [
        ("the Stop button", None),
        ("the lit Record button", None),
        ("Esc", None),
        ("Esc in a combo", None),
        ("an error in a tick", "ZeroDivisionError"),
        ("an error in drawing", "ZeroDivisionError"),
        ("saving and loading", None),
        ("closing the viewport", "viewport was closed"),
        ("disabling the add-on", None),
        ("deleting the rig", "'Rifle' is no longer in the scene"),
    ],
)
def test_nothing_is_left_changed_or_running(seen, way, message):
    assert seen[way] == [[], []]
    said = seen.get(f"{way} says")
    assert message in said[0] if message else not said


def test_saving_and_autosave_go_on_and_an_idle_add_on_has_no_timer(seen):
    assert seen["it plays on after saving"] and seen["it steps aside for autosave"]
    assert not seen["the file counts as changed"] and not seen["idle timer"]
