"""The Moveset panel's list of moves, in windowed Blender."""

import pytest
from support.blender import SAMPLES
from support.window import run_in_window

pytestmark = pytest.mark.window

SCRIPT = """
import bpy
from bl_ext.user_default.gunfeel import api
from bl_ext.user_default.gunfeel.addon.moveset_files import apply_moveset
from bl_ext.user_default.gunfeel.core.control.moveset_yaml import load_moveset
from bl_ext.user_default.gunfeel.panels import move_list
from in_window import FOLDER, open_blend, open_sidebar, screenshot
from in_window_panels import show_only


def steps():
    yield from open_blend(SAMPLE)
    for old, new in NAMES.items():
        bpy.data.actions[old].name = new
    apply_moveset(api.find_rig(), load_moveset(FOLDER / "moves.yaml"))
    api.save_moves(api.find_rig(), table := FOLDER / "a.moves.csv")
    table.write_bytes(table.read_bytes().replace(b",40,12,5,", b",40,14,5,"))
    bpy.ops.gunfeel.apply_moves(filepath=str(table))
    bpy.ops.gunfeel.moveset_pick(section="moves", key="1")
    rows, lines, with_clip, paragraph = set(), set(), move_list.with_clip, move_list.paragraph
    move_list.with_clip = lambda *words: rows.add(with_clip(*words)) or with_clip(*words)
    move_list.paragraph = lambda layout, text: lines.add(text) or paragraph(layout, text)
    yield from open_sidebar()
    yield from show_only("moveset", "moveset_moves")
    yield from screenshot(FOLDER / "moves.png")
    return sorted(rows), sorted(lines)
"""
NAMES = {
    "slash_1": "1H_Melee_Attack_Slice_Diagonal",
    "slash_2": "1H_Melee_Attack_Slice_Horizontal",
    "slash_3": "2H_Melee_Attack_Slice_Diagonal",
}


def test_long_names_stay_apart_and_the_picked_move_shows_its_frame_data(tmp_path):
    text = (SAMPLES / "swordsman.yaml").read_text("utf-8")
    text = text.replace("after: slash_2}", "after: slash_2, when: [hit, stamina >= 10]}")
    text = text.replace("  roll:\n", "  roll:\n    next: [{clip: walk, when: stick}]\n")
    for old, new in NAMES.items():
        text = text.replace(old, new)
    (tmp_path / "moves.yaml").write_text(text, "utf-8")
    rows, lines = run_in_window(
        f"{SCRIPT}\nSAMPLE, NAMES = {(str(SAMPLES / 'swordsman.blend'), NAMES)}", tmp_path
    )
    assert len([row for row in rows if row.startswith("light → ") and "…" in row]) == 3
    assert "next walk" in rows
    assert lines == ["40 frames at 60 fps", "Start-up 14, active 5, recovery 21"]
