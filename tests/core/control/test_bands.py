import pytest
from gunfeel.core.control.bands import MAX_EVENT_ROWS, event_rows, window_rows
from support.movesets import sword


def starts(row):
    return [(band.label, round(band.start, 6)) for band in row]


def test_a_row_of_windows_for_all_commands_and_one_for_each_that_is_named():
    general, dodge = window_rows(sword(), "slash_1")
    assert starts(general) == [
        ("Guard", 0), ("Too early", 6), ("Buffered", 18), ("Combo", 30),
        ("Delayed branch", 42), ("Opener", 54),
    ]  # fmt: skip
    assert starts(dodge)[0] == ("dodge: Early cancel", 0)
    assert general[-1].end == pytest.approx(69)


def test_a_clip_that_nothing_follows_shows_no_combo():
    assert starts(window_rows(sword(), "slash_2")[0]) == [("Too early", 0), ("Buffered", 24), ("Opener", 36)]
    assert window_rows(sword(), "roll") == []


@pytest.mark.parametrize(("width", "counts"), [(1, [3]), (2, [2, 1]), (9, [1, 1, 1])])
def test_events_share_a_row_where_their_labels_fit(width, counts):
    assert [len(row) for row in event_rows(sword(), "slash_1", lambda _: width)] == counts


def test_a_crowd_of_events_loses_labels_but_no_event():
    shots = ", ".join(f"{{type: fire, frame: {frame}}}" for frame in range(40))
    rows = event_rows(sword(f"clips: {{roll: {{events: [{shots}]}}}}"), "roll", lambda _: 100)
    assert (len(rows), sum(map(len, rows))) == (MAX_EVENT_ROWS, 40)
