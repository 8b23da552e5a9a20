"""The table of moves, written, edited with Python's own csv module, and read back."""

import csv
import io
from dataclasses import replace

import pytest
from gunfeel.core.control.move_table_edits import table_edits
from gunfeel.core.errors import InputError
from gunfeel.exporters.moves_csv import moves_csv
from hypothesis import given
from hypothesis import strategies as st
from support.movesets import SWORD, moveset, sword

# Row 2 is slash_1, 3 slash_2, 4 and 5 thrust, 6 wave and 7 roll.
BUSY = """
resources: {mana: 50}
hits: {tip: {damage: 0.5, charge_damage: [2, 3]}}
clips:
  thrust:
    marks: [{mark: early_cancel, frame: 4, commands: [wave, dodge]}]
    events:
    - {type: hitbox, frame: 10, end: 13, hit: slash}
    - {type: hitbox, frame: 12, end: 15, hit: slash}
    - {type: hitbox, frame: 20, end: 24, hit: tip}
    - {type: cost, frame: 9, resource: stamina, amount: 5}
    - {type: cost, frame: 1, resource: stamina, amount: 10}
    - {type: cost, frame: 2, resource: mana, amount: -3}
  wave: {events: [{type: projectile, frame: 25, hit: tip}]}
"""


def rows_of(moves):
    return list(csv.DictReader(io.StringIO(moves_csv(moves).decode("utf-8-sig"))))


def saved(rows, separator=",", encoding="utf-8", lead=""):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(k for row in rows for k in row)), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return (lead + text.getvalue()).encode(encoding)


def edited(moves, *cells):
    """Each cell is (the spreadsheet's row or rows, the heading, the text)."""
    rows = rows_of(moves)
    for numbers, heading, text in cells:
        for number in [numbers] if isinstance(numbers, int) else numbers:
            rows[number - 2][heading] = text
    return rows


def apply(moves, *cells):
    return table_edits(moves, saved(edited(moves, *cells)), "a.csv")


def spans(edits, clip):
    return [(event.frame, event.end) for event in edits.moveset.clips[clip].events if event.end]


def test_a_row_holds_the_frame_data():
    first, _, delayed, *_ = ({key: text for key, text in row.items() if text} for row in rows_of(sword(BUSY)))
    assert first == {
        "weapon": "sword", "command": "light", "input": "X", "clip": "slash_1", "length": "60",
        "startup": "14", "active": "8", "recovery": "38", "buffer_guard": "6", "early_cancel: dodge": "10",
        "earliest_exit": "30", "latest_exit": "42", "command_reset": "54", "hit": "slash", "damage": "1",
        "cost: stamina": "20", "recovery_as_saved": "38", "fps": "60",
    }  # fmt: skip
    assert delayed.items() >= {
        ("after", "slash_1"), ("delayed", "yes"), ("startup", "10"), ("active", "5 (5) 4"),
        ("early_cancel: dodge, wave", "4"), ("hit", "slash + tip"), ("damage", "1 + 0.5"),
        ("damage: stage 2", "3"), ("cost: stamina", "10 + 5"), ("cost: mana", "-3"),
    }  # fmt: skip


def test_a_clip_with_a_rate_of_its_own_is_counted_at_the_movesets():
    row = rows_of(sword("clips: {slash_1: {fps: 24}}"))[0]
    assert (row["startup"], row["active"], row["length"], row["fps"]) == ("35", "20", "150", "60")


@given(st.lists(st.floats(0, 9), min_size=4, max_size=4), st.floats(0, 1e6))
def test_an_unedited_table_changes_nothing(times, damage):
    a, b, c, d = (sum(times[: index + 1]) for index in range(4))
    events = f"[{{type: hitbox, frame: {a}, end: {b}, hit: slash}}, {{type: hitbox, frame: {c}, end: {d}}}]"
    marks = f"[{{mark: earliest_exit, frame: {d}}}]"
    moves = sword(
        f"clips: {{roll: {{events: {events}, marks: {marks}}}}}", f"hits: {{slash: {{damage: {damage}}}}}"
    )
    edits = table_edits(moves, moves_csv(moves), "a.csv")
    assert (edits.moveset, edits.changes, edits.items) == (moves, [], {})


def test_each_kind_of_cell_is_carried_back_and_all_else_stays():
    cells = [
        *((2, "startup", "16"), (2, "active", "5.5"), (2, "latest_exit", "44"), (2, "buffer_guard", "")),
        *((2, "damage", "1.25"), (2, "cost: stamina", "18"), (6, "input", "[2]8K")),
        *((7, "earliest_exit: light, heavy", "33"), (7, "cost: stamina", "7")),
    ]
    edits = apply(sword(), *cells)
    text = SWORD.replace("14, end: 22", "16, end: 21.5").replace("frame: 42", "frame: 44")
    text = text.replace("    - {frame: 6, mark: buffer_guard}\n", "").replace("amount: 20", "amount: 18")
    text = text.replace(
        "type: invincible}", "type: invincible}, {frame: 0, type: cost, resource: stamina, amount: 7}"
    )
    assert edits.moveset == moveset(
        text,
        "{hits: {slash: {damage: 1.25}}, commands: {wave: {input: '[2]8K'}}}",
        "clips: {roll: {marks: [{mark: earliest_exit, frame: 33, commands: [heavy, light]}]}}",
    )
    said = list(map(str, edits.changes))
    assert len(said) == len(cells) + 1
    assert {"clip slash_1: recovery 38 → 38.5", "clip slash_1: buffer_guard 6 → none"} < set(said)
    # The spreadsheet is still open, with a recovery that is now out of date.
    assert table_edits(edits.moveset, saved(edited(sword(), *cells)), "a.csv").changes == []


def test_several_hitboxes_hits_and_costs():
    both = (4, 5)
    assert spans(apply(sword(BUSY), (both, "startup", "12")), "thrust") == [(12, 15), (14, 17), (22, 26)]
    assert spans(apply(sword(BUSY), (both, "active", "7(1)2")), "thrust") == [(10, 13), (12, 17), (18, 20)]
    cells = (both, "cost: stamina", "8+6"), (both, "cost: mana", ""), ((4, 5, 6), "damage: stage 2", "4")
    after = apply(sword(BUSY), *cells).moveset
    assert [(e.frame, e.params["amount"]) for e in after.clips["thrust"].events[3:]] == [(9, 6), (1, 8)]
    assert after.hits["tip"].charge_damage == (2, 4)


def test_an_edit_keeps_the_sub_frame_times_beside_it():
    moves = sword("clips: {roll: {events: [{type: hitbox, frame: 3.14159265358979, end: 7.77777777777}]}}")
    assert spans(apply(moves, (7, "active", "5")), "roll")[0][0] == 3.14159265358979
    ((start, end),) = spans(apply(moves, (7, "startup", "4")), "roll")
    assert (start, end - start) == (4, pytest.approx(7.77777777777 - 3.14159265358979, abs=1e-9))


def test_moves_that_differ_only_in_their_conditions_are_told_apart():
    listed = "{command: light, clip: slash_1}, {command: light, clip: slash_2, when: [hit, stamina >= 10]}"
    moves = sword(f"weapons: {{sword: [{listed}]}}")
    rows = edited(moves, (3, "earliest_exit", "30"), (3, "when", "Stamina>=10, hit"))
    rows = [{key: row[key] for key in ("command", "when", "earliest_exit")} for row in rows]
    assert [change.name for change in table_edits(moves, saved(rows), "a.csv").changes] == ["slash_2"]


def _commas(rows):
    return [{key: text.replace(".", ",") for key, text in row.items()} for row in rows]


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: saved(_commas(rows), ";", "utf-8-sig"),
        lambda rows: saved(_commas(rows), ","),
        lambda rows: saved(rows, "\t", "utf-16"),
        lambda rows: saved(rows, ";", lead="sep=;\r\n"),
        lambda rows: saved(rows, lead="Our moves, v2\n\n").replace(b"\r\n", b"\r,,,\r\r"),
        lambda rows: saved([dict(reversed(row.items())) | {"notes": 'a, "b"\n;'} for row in reversed(rows)]),
        lambda rows: saved(
            [{key.upper().replace("_", " "): t.upper() for key, t in r.items()} for r in rows]
        ),
        lambda rows: saved(
            [{"Clip": r["clip"], "Start-up": r["startup"], "damage": r["damage"]} for r in rows]
        ),
        lambda rows: saved(rows[:1]),
    ],
)
def test_as_spreadsheets_save_it(save):
    content = save(edited(sword(), (2, "startup", "12.5"), (2, "damage", "0.75")))
    wanted = moveset(SWORD.replace("14, end: 22", "12.5, end: 20.5"), "hits: {slash: {damage: 0.75}}")
    assert table_edits(sword(), content, "a.csv").moveset == wanted


@pytest.mark.parametrize("name", ["=1+1", "-", "1-2", "3e2", "007", "true", "'a", "mar1", "剑, 1"])
def test_a_name_that_a_spreadsheet_would_change_comes_back(name):
    moves = sword()
    weapons = {name: tuple(replace(m, clip=name) if m.clip == "roll" else m for m in moves.weapons["sword"])}
    moves = replace(moves, weapons=weapons, clips=moves.clips | {name: moves.clips["roll"]})
    assert rows_of(moves)[5]["clip"] == (name if "剑" in name else f"'{name}")
    assert [change.name for change in apply(moves, (7, "earliest_exit", "9")).changes] == [name]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (
            (4, "startup", "11"),
            "row 5, column 'startup': it has '10' for the clip 'thrust', and row 4 has '11'",
        ),
        ((2, "damage", "2"), "row 4, column 'damage': it has '1' for the hit 'slash', and row 2 has '2'"),
        ((2, "input", "B"), "row 3, column 'input': it has 'X' for the command 'light', and row 2 has 'B'"),
        ((2, "recovery", "30"), "row 2, column 'recovery': .* follows from the action's length"),
        ((2, "length", "70"), "row 2, column 'length': .* Retime Clip"),
        ((2, "fps", "30"), "row 2, column 'fps'"),
        ((2, "hit", "tip"), "row 2, column 'hit'"),
        ((3, "clip", "slash2"), "row 3, column 'clip': no move .* Did you mean 'slash_2'"),
        ((3, "when", "hit"), "row 3, column 'when': no move"),
        ((2, "startup", "12-May"), "row 2, column 'startup': .* date"),
        ((2, "startup", "-1"), "row 2, column 'startup': '-1' is out of range"),
        ((2, "startup", "61"), "row 2, column 'startup': slash_1: .* never fires"),
        ((2, "startup", ""), "row 2, column 'startup': write it as in '14'"),
        ((3, "startup", "4"), "row 3, column 'startup': 'slash_2' has no hitbox"),
        ((3, "damage", "4"), "row 3, column 'damage': 'slash_2' has no hit data"),
        ((6, "active", "4"), "row 6, column 'active': .* a shot is an instant"),
        (((4, 5), "active", "1 (9) 4"), "row 4, column 'active': .* must hold each"),
        (((4, 5), "active", "5 (0) 4"), "row 4, column 'active': .* a gap is above 0"),
        (((4, 5), "active", "9"), r"row 4, column 'active': write it as in '5 \(5\) 4'"),
        (((4, 5), "cost: stamina", "15"), r"row 4, column 'cost: stamina': write 2 numbers, as in '10 \+ 5'"),
        ((2, "cost: stamina", "1,500"), "row 2, column 'cost: stamina': .* thousands or a fraction"),
        ((2, "earliest_exit", "50"), "row 2, column 'earliest_exit': slash_1: .* lies after latest_exit"),
        ((7, "input", "hodl A"), "row 7, column 'input': .* Did you mean 'hold'"),
        ((7, "input", "#NAME?"), "row 7, column 'input': the spreadsheet made"),
        ((7, "input", "X"), "row 7, column 'input': .* one input starts"),
        ((2, "cost: stamna", "1"), "row 1, column 'cost: stamna': .* Did you mean 'stamina'"),
        ((2, "early_cancel: doge", "1"), "row 1, column 'early_cancel: doge': .* Did you mean 'dodge'"),
        ((2, "Start up", "1"), "row 1, column 'Start up': this column is there twice"),
    ],
)
def test_a_fault_names_its_row_and_column(cell, message):
    with pytest.raises(InputError, match=f"a.csv, {message}"):
        apply(sword(BUSY, "commands: {dodge: {priority: 1}}"), cell)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"startup", b"statrup", "row 1, column 'statrup': .* Did you mean 'startup'"),
        (b"damage,", b"dmg,", "Did you mean 'damage'"),
        (b",14,8,", b",14,5,8,", "row 2: it has more cells"),
        (b"roll,40,", b"roll,4\r\n,", "row 7, column 'fps': the row ends before"),
        (b"hold Y", b'"hold Y', "row 5: this is not valid CSV"),
        (b"hold Y", "é".encode("cp1252"), "Save it as CSV UTF-8"),
        (moves_csv(sword()).partition(b"\n")[2], b"", "row 1: nothing below this header"),
        (b",", b" ", "not a table of moves"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_file(old, new, message):
    with pytest.raises(InputError, match=message):
        table_edits(sword(), moves_csv(sword()).replace(old, new), "a.csv")


def test_a_new_warning_and_the_users_own_columns_are_told():
    edits = apply(sword(), (2, "active", "50"), (2, "notes", "slow"))
    assert edits.ignored == ["notes"]
    assert ["event-outside-clip" in warning for warning in edits.warnings] == [True]


@given(st.integers(2, 7), st.integers(0, 40), st.text("0123456789 .,+-()e'x", max_size=6))
def test_any_cell_is_refused_or_applied_once_and_for_all(number, index, text):
    moves = sword(BUSY)
    headings = list(rows_of(moves)[0])
    content = saved(edited(moves, (number, headings[index % len(headings)], text)))
    try:
        after = table_edits(moves, content, "a.csv").moveset
    except InputError:
        return
    assert table_edits(after, content, "a.csv").changes == []
