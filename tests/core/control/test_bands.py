import pytest
from gunfeel.core.control.bands import MAX_EVENT_ROWS, event_rows, window_rows
from support.movesets import CONDITIONAL, sword


def starts(row):
    return [(band.text, round(band.start, 6)) for band in row]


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


OPENER = "{command: light, clip: slash_1}"
NEXT = "{command: light, clip: slash_2, after: slash_1"


@pytest.mark.parametrize(
    ("moves", "late_input", "wanted"),
    [
        (OPENER, "drop", [("Opener", 30)]),
        (OPENER, "opener", [("Opener", 30)]),
        (f"{OPENER}, {NEXT}}}", "drop", [("Combo", 30), ("Too late", 42), ("Opener", 54)]),
        (
            f"{OPENER}, {NEXT}, when: hit}}",
            "opener",
            [("Combo (hit)", 30), ("Opener at reset", 42), ("Opener", 54)],
        ),
        (
            f"{OPENER}, {NEXT}, delayed: yes}}",
            "opener",
            [("Opener", 30), ("Delayed branch", 42), ("Opener", 54)],
        ),
        (
            f"{OPENER}, {NEXT}, delayed: yes, delay: 0.1}}",
            "drop",
            [("Opener", 30), ("Too late", 42), ("Delayed branch", 48), ("Opener", 54)],
        ),
        ("", "drop", [("Combo", 30), ("Delayed branch", 42), ("Opener", 54)]),  # no movelist yet
    ],
)
def test_the_bands_show_only_the_follow_ups_that_there_are(moves, late_input, wanted):
    moveset = sword(f"weapons: {{sword: [{moves}]}}", f"clips: {{slash_1: {{late_input: {late_input}}}}}")
    assert starts(window_rows(moveset, "slash_1")[0])[3:] == wanted


def test_a_named_command_has_no_combo_on_a_clip_that_no_move_plays():
    moveset = sword("weapons: {sword: [{command: dodge, clip: roll}]}")
    assert starts(window_rows(moveset, "slash_1")[1])[3:] == [("dodge: Opener", 30)]


@pytest.mark.parametrize(("buffer", "opens"), [("guard", 6), (0.1, 24)])
def test_a_clips_own_buffer(buffer, opens):
    assert ("Buffered", opens) in starts(
        window_rows(sword(f"clips: {{slash_1: {{buffer: {buffer}}}}}"), "slash_1")[0]
    )


def test_a_next_is_among_the_events():
    rows = [event_rows(sword(CONDITIONAL), clip, len)[0] for clip in ("wave", "fall")]
    assert [(band.text, band.start, band.end) for (band,) in rows] == [
        ("next: fall", 45, None),
        ("next: roll (not airborne)", 0, 20),
    ]


@pytest.mark.parametrize(("width", "counts"), [(1, [3]), (2, [2, 1]), (9, [1, 1, 1])])
def test_events_share_a_row_where_their_labels_fit(width, counts):
    assert [len(row) for row in event_rows(sword(), "slash_1", lambda _: width)] == counts


def test_a_crowd_of_events_loses_labels_but_no_event():
    shots = ", ".join(f"{{type: fire, frame: {frame}}}" for frame in range(40))
    rows = event_rows(sword(f"clips: {{roll: {{events: [{shots}]}}}}"), "roll", lambda _: 100)
    assert (len(rows), sum(map(len, rows))) == (MAX_EVENT_ROWS, 40)
