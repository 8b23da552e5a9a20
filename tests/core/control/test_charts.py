from dataclasses import replace

from gunfeel.core.control.charts import clip_windows, frame_data, transitions
from gunfeel.core.control.checks import check_moveset
from gunfeel.core.control.edits import standard_marks
from gunfeel.core.control.timeline import Event, Timeline
from hypothesis import given
from hypothesis import strategies as st
from support.movesets import clips, frame, run, sword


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
    assert (roll.startup, roll.invincible) == (None, ((2, 20),))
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
