import pytest
from support.window import run_in_window

pytestmark = pytest.mark.window


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    return run_in_window("from tuning_by_mouse import steps", tmp_path_factory.mktemp("window"))


def test_a_number_is_typed_in_the_unit_shown_whatever_the_scenes_units(seen):
    """The length's field is found by typing in the search."""
    assert (seen["time typed"], seen["length typed"]) == (0.45, 0.035)


def test_a_slider_is_dragged_and_undone(seen):
    assert seen["slider dragged"] > seen["slider undone"] == 20


def test_a_curve_point_is_dragged_undone_and_redone(seen):
    curve = seen["curve dragged"]
    assert len(curve["points"]) == 7
    assert curve["table"][len(curve["table"]) // 2] == pytest.approx(0.25, abs=0.04)
    assert (seen["curve undone"], seen["curve redone"]) == ("ease_out", curve)


def test_a_pattern_point_is_dragged_a_degree_to_the_right(seen):
    def changes(step):
        return [new[0] - old[0] for new, old in zip(seen[step], seen["pattern"], strict=True)]

    assert changes("point dragged") == pytest.approx([0, 0, 1, -1, *[0] * 24], abs=0.03)
    assert changes("rest dragged") == pytest.approx([0, 0, 1, *[0] * 25], abs=0.03)


def test_pattern_points_are_added_and_deleted(seen):
    added = seen["point added"]
    assert added[-1] == pytest.approx([3, 0], abs=0.03)
    assert (added[:-1], seen["point deleted"][1:]) == (seen["point dragged"], added[2:])
    assert seen["delete undone"] == seen["drag abandoned"] == seen["kept"] == added


def test_editing_a_pattern_is_one_undo_step_and_can_be_cancelled(seen):
    assert seen["editing undone"] == seen["pattern"]
    overrides, running = seen["cancelled"]
    assert "recoil" not in overrides
    assert not running


def test_every_section_and_the_hitboxes_draw(seen):
    """An error while drawing fails the fixture."""
    assert seen["hitboxes fitted by the button"] > 10
