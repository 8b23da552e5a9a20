from dataclasses import replace

from gunfeel.core.control.charts import clip_windows, frame_data, transitions
from gunfeel.core.control.checks import check_moveset
from gunfeel.core.control.edits import standard_marks
from gunfeel.core.control.timeline import Event, Timeline
from hypothesis import given
from hypothesis import strategies as st
from support.movesets import CONDITIONAL, clips, frame, run, sword


def test_bands():
    rows = clip_windows(sword(), "slash_1")
    assert {name: [(w.kind, frame(w.start)) for w in row] for name, row in rows.items()} == {
        "": [("guard", 0), ("too_early", 6), ("buffer", 18), ("combo", 30), ("delayed", 42), ("opener", 54)],
        "dodge": [("cancel", 0), ("too_early", 10), ("buffer", 18), ("opener", 30)],
    }


def test_frame_data():
    data = {entry.clip: entry for entry in frame_data(sword())}
    slash, roll = data["slash_1"], data["roll"]
    assert (slash.startup, slash.active, slash.recovery, slash.costs) == (
        14,
        ((14, 22),),
        38,
        {"stamina": 20},
    )
    assert (roll.startup, roll.defences) == (None, {"invincible": ((2, 20),)})
    assert [
        (c.target, c.kind, frame(c.buffer_from), frame(c.opens), frame(c.closes)) for c in slash.cancels
    ] == [
        ("slash_2", "combo", 18, 30, 42),
        ("thrust", "delayed", None, 42, 54),
        ("slash_1", "exit", None, 54, None),
        ("thrust", "exit", 18, 30, None),
        ("wave", "exit", 18, 30, None),
        ("roll", "cancel", None, 0, 10),
        ("roll", "exit", 18, 30, None),
    ]


def test_frame_data_counts_at_the_movesets_rate():
    slash = frame_data(sword("clips: {slash_1: {fps: 24}}"))[0]
    assert (slash.fps, slash.active, slash.total) == (60, ((35, 55),), 150)


def ways_from(moves, source):
    ways = (way for way in transitions(moves) if way.source == source)
    return [(w.command, w.when, w.kind, w.target, frame(w.opens), frame(w.closes)) for w in ways]


def test_each_of_the_moves_that_differ_in_their_conditions_is_a_transition():
    moves = sword(CONDITIONAL)
    assert [(when, target) for _, when, _, target, *_ in ways_from(moves, "")] == [
        ("", "slash_1"),
        ("airborne", "wave"),
    ]
    assert set(ways_from(moves, "slash_1")) == {
        ("light", "", "exit", "slash_1", 30, None),
        ("light", "airborne", "exit", "wave", 30, None),
        ("light", "hit", "combo", "slash_2", 30, 42),
        ("light", "blocked", "combo", "slash_2", 30, 42),
        ("light", "hit, stamina >= 50", "combo", "thrust", 30, 42),
    }


def test_a_next_follows_at_the_end_or_leaves_a_loop_at_any_time():
    moves = sword(CONDITIONAL)
    assert ways_from(moves, "wave")[-1] == ("", "", "next", "fall", 45, 45)
    assert ways_from(moves, "fall")[-1] == ("", "not airborne", "next", "roll", 0, None)
    assert "roll" in [entry.clip for entry in frame_data(moves)]


def test_the_controller_takes_every_transition_that_the_chart_shows():
    lead_in = {"slash_1": ["light"], "slash_2": ["light", "light"], "thrust": ["heavy"], "wave": ["wave"]}
    ways = [way for way in transitions(sword()) if way.source]
    assert {way.source for way in ways} == set(lead_in)
    for way in ways:
        lines = [(30 * i, command) for i, command in enumerate(lead_in[way.source])]
        start, at = lines[-1][0], way.opens if way.buffer_from is None else way.buffer_from
        result = run(sword(), *lines, (start + at * 60, way.command))
        assert clips(result)[-1] == (way.target, start + frame(way.opens))


@given(st.floats(0, 500), st.lists(st.floats(0, 1), min_size=2, max_size=2).map(sorted), st.booleans())
def test_the_standard_timeline_is_in_order_and_lets_the_hit_land(length, span, hits):
    events = (Event("hitbox", span[0] * length, span[1] * length),) if hits else ()
    timeline = Timeline(length=length, events=events)
    marks = standard_marks(timeline, ("dodge",))
    assert (
        check_moveset(replace(sword("weapons: {sword: []}"), clips={"a": replace(timeline, marks=marks)}))
        == []
    )
    assert all(marks[1].frame <= event.frame and event.end <= marks[2].frame for event in events)
