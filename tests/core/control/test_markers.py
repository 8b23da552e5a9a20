from dataclasses import replace

import pytest
from gunfeel.core.control.markers import Entry, Marker, end_of, looks_like_ours, named, pair, whole
from gunfeel.core.control.timeline import Event, Mark
from hypothesis import given, settings
from hypothesis import strategies as st

SWING = Entry(Event("sound", 4.8, None, {"name": "swing"}), "swing")
CUT = Entry(Event("hitbox", 5.6, 8.8, {"hit": "slash"}), "cut", "cut end")
EXIT = Entry(Mark("earliest_exit", 12.0), "earliest_exit")
STORED = (SWING, CUT, EXIT)
AS_STORED = {"swing": 5, "cut": 6, "cut end": 9, "earliest_exit": 12}


def paired(*added, without=(), plain=(), **moves):
    markers = [
        Marker(name, moves.get(name.replace(" ", "_"), at))
        for name, at in AS_STORED.items()
        if name not in without
    ]
    return pair(STORED, [*map(Marker._make, added), *markers], plain)


def items(pairing):
    return [entry.item for entry in pairing.entries]


def test_untouched_markers_keep_their_fractions():
    assert items(paired()) == [SWING.item, CUT.item, EXIT.item]


def test_only_a_moved_marker_loses_its_fraction():
    assert items(paired(cut_end=11)) == [SWING.item, replace(CUT.item, end=11), EXIT.item]


def test_two_markers_swap_places():
    assert items(paired(swing=12, earliest_exit=5)) == [
        replace(SWING.item, frame=12),
        CUT.item,
        Mark("earliest_exit", 5),
    ]


@pytest.mark.parametrize("name", ["挥剑", "cut"])
def test_a_renamed_marker_keeps_its_data_even_under_anothers_name(name):
    assert items(paired((name, 5), without=["swing"])) == items(paired())


def test_a_mark_renamed_as_another_becomes_it():
    assert items(paired(("latest_exit", 12), without=["earliest_exit"]))[2] == Mark("latest_exit", 12)


@pytest.mark.parametrize(
    ("added", "span"),
    [
        ([("cut", 20)], (20, 23.2)),
        ([("cut end", 20)], (16.8, 20)),
        ([("cut", 20), ("cut end", 24)], (20, 24)),
    ],
)
def test_either_or_both_ends_duplicate_a_span(added, span):
    *originals, copy = items(paired(*added))
    assert originals == items(paired())
    assert (copy.frame, copy.end) == pytest.approx(span)
    assert copy.params == {"hit": "slash"}


def test_a_span_goes_with_its_start_but_outlives_its_end():
    pairing = paired(without=["cut"])
    assert (items(pairing), pairing.strangers) == ([SWING.item, EXIT.item], ())
    assert items(paired(without=["cut end"]))[1] == replace(CUT.item, end=None)


@pytest.mark.parametrize("name", ["contact", "F_05"])
def test_a_plain_marker_does_not_inherit_a_deleted_events_data(name):
    pairing = paired((name, 5), without=["swing"], plain=["contact"])
    assert (items(pairing), pairing.strangers, pairing.suspects) == ([CUT.item, EXIT.item], (0,), ())


def test_a_marker_both_renamed_and_moved_unseen_is_suspected():
    assert paired(("whoosh", 7), without=["swing"]).suspects == (0,)
    assert paired(("whoosh", 7)).suspects == ()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("hitbox: slash 2 end", True),
        ("latest_exit", True),
        ("hitbox 3", True),
        ("hitbox idea", False),
        ("end", False),
    ],
)
def test_which_names_look_like_events(name, expected):
    assert looks_like_ours(name, ["hitbox"]) == expected


@given(st.lists(st.sampled_from(["", "a", "a 2", "a end", "刀" * 21, "x" * 63]), max_size=8))
def test_names_are_distinct_and_fit_blender(wanted):
    entries = named([Entry(Event("trail", 0, 1, {"name": "刀" * 40}), name) for name in wanted], ["a"])
    names = ["a", *(name for entry in entries for name in (entry.name, entry.end_name))]
    assert len(set(names)) == len(names)
    assert max(len(name.encode()) for name in names) <= 63


EDIT = st.tuples(st.sampled_from(["move", "rename", "copy", "delete"]), st.integers(0, 9), st.integers(0, 4))


@settings(max_examples=150)
@given(st.lists(EDIT, max_size=12))
def test_any_edits_that_are_each_noticed_keep_every_markers_data(edits):
    stored = named([Entry(Event("sound", 2, None, {"name": name})) for name in "abc"], [])
    truth = [[entry.name, 2, entry.item.params["name"]] for entry in stored]
    for edit, which, value in edits:
        if not truth:
            return
        marker = truth[which % len(truth)]
        if edit == "move":
            marker[1] = value
        elif edit == "rename":
            marker[0] = f"own {value}" if f"own {value}" not in [name for name, _, _ in truth] else marker[0]
        elif edit == "copy":
            truth.insert(0, [marker[0], value, marker[2]])
        else:
            truth.remove(marker)
        stored = named(pair(stored, [Marker(name, frame) for name, frame, _ in truth]).entries, [])
        assert len(stored) == len(truth)
        for entry in stored:
            assert [whole(entry.item.frame), entry.item.params["name"]] == truth[entry.start][1:]
            assert end_of(entry.item) is None
            truth[entry.start][0] = entry.name
