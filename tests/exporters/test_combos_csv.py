import csv

from gunfeel.core.control.manifest import manifest_of, read_manifest
from gunfeel.exporters.combos_csv import combos_csv
from support.movesets import CONDITIONAL, SWORD, moveset, sword


def lines(moves, first=14):
    manifest = manifest_of(moves)
    rows = combos_csv(manifest, read_manifest(manifest)).decode("utf-8-sig").split("\r\n")
    return [",".join(row.split(",")[:first]) for row in rows]


def test_windows_in_frames_and_seconds():
    assert {
        "sword,,slash_1,light,X,opener,0,,,,,,,",
        "sword,slash_1,slash_2,light,X,combo,0,light,18,30,42,0.3,0.5,0.7",
        "sword,slash_1,thrust,light,X,delayed,0,light,,42,54,,0.7,0.9",
        "sword,slash_1,roll,dodge,A,cancel,0,light,,0,10,,0,0.166667",
    } <= set(lines(sword()))


def test_names_stay_text():
    moves = moveset(SWORD.replace("slash_1", "=1+1").replace("sword", "剑"))
    assert lines(moves)[1] == "剑,,'=1+1,light,X,opener,0,,,,,,,"


def test_conditions_next_and_both_frame_rates():
    manifest = manifest_of(sword(CONDITIONAL))
    for clip in manifest["clips"]:
        clip["fps"] = 24
    rows = list(
        csv.DictReader(combos_csv(manifest, read_manifest(manifest)).decode("utf-8-sig").splitlines())
    )
    keys = ("to", "kind", "command", "when", "open_frame", "open_moveset_frame", "moveset_fps")
    assert {tuple(row[key] for key in keys) for row in rows} > {
        ("slash_2", "combo", "light", "hit", "12", "30", "60"),
        ("slash_2", "combo", "light", "blocked", "12", "30", "60"),
        ("fall", "next", "", "", "18", "45", "60"),
    }
