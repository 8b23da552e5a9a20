import numpy as np
import pytest
from gunfeel.core.feel.profile import Profile, with_overrides
from gunfeel.core.feel.recoil import MAX_PATTERN
from gunfeel.core.tuning.pattern import Pattern, landing_share
from gunfeel.core.tuning.pattern_board import Board
from hypothesis import given
from hypothesis import strategies as st

KICKS = ((0, 1), (1, 1), (-1, 2))


def with_recoil(**values):
    return with_overrides(Profile(), {"fire": {"rpm": 600}, "recoil": values}, "test")


def test_points_are_where_the_worked_example_shoots():
    share = landing_share(with_recoil(rise=0.04, hold=0.02, fall=0.2, keep=0.25, shape="linear"))
    pitches = [pitch for _, pitch in Pattern([(0, 2)] * 4, share).points]
    assert pitches == pytest.approx([0, 1.7, 3.4, 5.1, 6.8])


def test_a_kick_that_is_gone_by_the_next_shot_has_no_share():
    assert landing_share(with_recoil(rise=0.01, hold=0, fall=0.02, keep=0)) is None


def test_moving_one_point_or_the_rest_of_the_burst():
    alone, together = Pattern(KICKS, 0.5), Pattern(KICKS, 0.5)
    alone.move(1, (1, 0))
    together.move(1, (1, 0), with_later=True)
    assert alone.points == [(0, 0), (1, 0), (0.5, 1), (0, 2)]
    assert together.points == [(0, 0), (1, 0), (1.5, 0.5), (1, 1.5)]


@given(st.integers(1, 4), st.tuples(st.floats(-9, 9), st.floats(-9, 9)))
def test_adding_moves_no_other_point_and_deleting_takes_it_back(index, place):
    pattern = Pattern(KICKS, 0.8)
    before = pattern.points
    pattern.insert(index, place)
    assert np.allclose(pattern.points, [*before[:index], place, *before[index:]], atol=1e-3)
    pattern.delete(index)
    assert pattern.kicks == KICKS


def test_a_pattern_stays_within_what_a_profile_allows():
    pattern = Pattern([(0, 1)])
    pattern.move(1, (900, -900))
    assert not pattern.delete(1)
    assert with_recoil(pattern=pattern.kicks).recoil.pattern == ((45, -45),)
    assert not Pattern([(0, 1)] * MAX_PATTERN).insert(1, (0, 0))


def test_undo_redo_and_abandon():
    pattern = Pattern(KICKS)
    for place in ((5, 5), (0, 3)):
        pattern.move(3, place)
    pattern.settle()
    pattern.delete(1)
    pattern.abandon()
    pattern.undo()
    pattern.undo()
    assert pattern.kicks == KICKS
    pattern.redo()
    assert pattern.kicks == ((0, 1), (1, 1), (-1, 1))


def test_the_board_finds_points_and_lines_under_the_mouse():
    board = Board(Pattern(KICKS), "", 1)
    board.frame = (50, 0, 850, 600)
    board.fit()
    assert all(board.contains(board.pixel(point)) for point in board.pattern.points)
    held = board.pixel((1, 2))
    board.zoom_about(held, 2)
    assert board.point_under(held) == 2
    assert board.point_under(board.pixel((0, 0))) is None
    assert board.index_for_new(board.pixel((0.5, 1.5))) == 2
    assert board.index_for_new(board.pixel((3, 0))) == 4
