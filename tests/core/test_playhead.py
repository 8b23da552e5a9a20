import pytest
from gunfeel.core.playhead import dragged, landed, played
from hypothesis import given
from hypothesis import strategies as st

ENDS = (1, 60)


def frames(passage):
    return [frame for part in passage.frames for frame in part]


@given(st.integers(1, 60), st.sampled_from([1, -1]), st.lists(st.integers(1, 25), min_size=1, max_size=30))
def test_playback_passes_each_frame_once_a_lap_whatever_is_dropped(start, way, steps):
    now, direction, passed = start, 0, []
    for step in steps:
        before, now = now, (now + way * step - 1) % 60 + 1
        passage = played(before, now, ENDS, direction, step)
        direction, passed = passage.direction, passed + frames(passage)
    assert passed == [(start + way * count - 1) % 60 + 1 for count in range(1, sum(steps) + 1)]


def test_a_long_first_step_is_not_taken_for_a_short_one_backwards():
    assert frames(played(1, 51, ENDS, 0, 48)) == list(range(2, 52))


@pytest.mark.parametrize(("before", "now"), [(5, 40), (40, 5), (90, 1)])
def test_a_jump_passes_only_where_it_lands(before, now):
    assert frames(played(before, now, ENDS, 1, 1)) == [now]


def test_a_drag_passes_all_but_the_frame_that_it_leaves():
    assert (frames(dragged(3, 6)), frames(dragged(6, 3))) == ([4, 5, 6], [5, 4, 3])


def test_playing_keeps_the_rhythm_of_events_between_frames():
    assert [played(7, 10, ENDS, 1, 3).delay(f) for f in (7.9, 8.5, 10, 10.75, 11)] == [None, 0, 0, 0.75, None]


def test_by_hand_an_event_is_on_the_frame_of_its_marker():
    assert [landed(10).delay(frame) for frame in (9.4, 9.6, 10.4, 10.6)] == [None, 0, 0, None]
