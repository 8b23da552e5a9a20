"""Markers handled with the mouse and keyboard, in windowed Blender."""

from pathlib import Path

import pytest
from support.blender import SAMPLES
from support.window import run_in_window

pytestmark = pytest.mark.window

SCRIPT = (Path(__file__).parents[1] / "support" / "marker_session.py").read_text("utf-8")


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("window")
    return run_in_window(f"{SCRIPT}\nSAMPLE = {str(SAMPLES / 'swordsman.blend')!r}", folder)


def test_the_menu_adds_an_event_at_the_playhead(seen):
    assert seen["added"] == [["sound", 6, ""]]


def test_a_dragged_marker_keeps_its_data(seen):
    assert seen["dragged"] == [["sound: thud", 11, "thud"]]


def test_a_cancelled_drag_changes_nothing(seen):
    assert seen["cancelled"] == seen["dragged"]


def test_a_duplicate_is_an_event_of_its_own(seen):
    assert seen["duplicated"] == [["sound: thud", 11, "thud"], ["sound: thud 2", 26, "thud"]]


def test_a_marker_renamed_and_then_dragged_keeps_its_data(seen):
    assert seen["renamed"] == [["sound: thud", 11, "thud"], ["echo", 28, "thud"]]


def test_deleting_and_undoing(seen):
    assert seen["deleted"] == [["sound: thud", 11, "thud"]]
    assert seen["undone"] == seen["renamed"]


def test_an_edit_in_the_form_is_one_undo_step(seen):
    assert seen["typed"] == [["sound: thud", 6, "thud"]]
    assert seen["untyped"] == seen["added"]


def test_the_bands_are_drawn_where_their_frames_are(seen):
    # Up to frame 20 the clip is locked, which is grey and then yellow. From there it is open, in teal.
    grey, yellow, teal = seen["bands"]
    assert max(grey) - min(grey) < 0.03
    assert yellow[0] > yellow[1] > yellow[2] + 0.2
    assert teal[1] > teal[0] + 0.05


def test_a_project_type_has_a_form(seen):
    assert seen["project"] == {"foot": "hips"}


def test_the_whole_moveset_editor_draws_and_opens_the_file_browser(seen):
    unfolded, browsing = seen["drawn"]
    assert {"buffs", "camera", "event_types", "overlap", "reactions"} <= set(unfolded)
    assert browsing == ["RUNNING_MODAL"]
