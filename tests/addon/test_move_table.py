"""The table of moves through Blender: the buttons, the command and an export."""

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers, markup
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.addon.ui import results
from support import movesets
from support.blender import command
from support.markup import character, frames

pytestmark = pytest.mark.usefixtures("addon")


def marked(fps=24):
    rig = character(fps=fps, start=1)
    apply_moveset(rig, movesets.sword())
    return rig


def stored():
    """All that the file holds of the moveset, as it is stored."""
    return {
        action.name: ([(e.name, e.data) for e in action.gunfeel_markup.entries], frames(action))
        for action in bpy.data.actions
    } | {"": api.find_rig().main.gunfeel_moveset.data}


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize("fps", [24, 29.97])
def test_an_exports_table_counts_at_the_movesets_rate_and_changes_nothing(tmp_path, fps):
    rig = marked(fps)
    bpy.data.actions["slash_2"].pose_markers[0].frame += 1
    before = stored()
    api.export(rig, tmp_path, "hero")
    assert ",X,slash_1,60,14,8,38,6,,10,30,42,54," in (tmp_path / "hero.moves.csv").read_text("utf-8")
    assert api.apply_moves(rig, tmp_path / "hero.moves.csv").changes == []
    assert stored() == before


def test_the_buttons_change_only_what_was_edited_in_one_undo_step(tmp_path):
    marked()
    action = bpy.data.actions["slash_1"]
    action.pose_markers["hitbox: slash"].name = "my cut"
    action.pose_markers.new("a note").frame = 3
    markers.settle(action)
    before, others = stored(), [item for item in markers.items(action) if item.frame != 1 + 14 * 24 / 60]
    bpy.ops.gunfeel.save_moves(filepath=str(tmp_path / "hero"))
    edit(tmp_path / "hero.csv", ",60,14,8,", ",60,22,8,")
    bpy.ops.ed.undo_push()
    bpy.ops.gunfeel.apply_moves("EXEC_DEFAULT", True, filepath=str(tmp_path / "hero.csv"))
    assert "clip slash_1: startup 14 → 22" in results.last.lines["moveset"]
    assert markup.moveset_of(api.find_rig()) == movesets.moveset(
        movesets.SWORD.replace("14, end: 22", "22, end: 30")
    )
    assert markers.items(action)[:-1] == others
    assert frames(action) == before["slash_1"][1] | {"my cut": 10, "my cut end": 13}
    assert stored() | {"slash_1": None} == before | {"slash_1": None}
    bpy.ops.ed.undo()
    assert stored() == before


def test_a_table_with_one_fault_changes_nothing(tmp_path):
    rig, path = marked(), tmp_path / "hero.moves.csv"
    before = stored()
    api.save_moves(rig, path)
    edit(path, ",slash,1,20,", ",slash,3,25,")
    edit(path, "roll,40,", "roll,50,")
    with pytest.raises(api.InputError, match="row 7, column 'length'"):
        api.apply_moves(rig, path)
    assert stored() == before


def test_an_export_keeps_a_table_until_its_edits_are_applied(tmp_path):
    rig, path = marked(60), tmp_path / "hero.moves.csv"
    api.export(rig, tmp_path, "hero")
    bpy.data.actions["slash_1"].pose_markers["latest_exit"].frame += 1
    api.export(rig, tmp_path, "hero")
    edit(path, ",30,43,", ",30.0,44,")
    mine = path.read_bytes()
    assert any("was kept" in note for note in api.export(rig, tmp_path, "hero").notes)
    assert path.read_bytes() == mine
    api.apply_moves(rig, path)
    api.export(rig, tmp_path, "hero")
    assert path.read_bytes() == mine.replace(b"30.0", b"30")


@pytest.mark.slow
def test_the_command_lists_the_changes_and_play_takes_the_blend(tmp_path):
    api.save_moves(marked(), tmp_path / "hero.moves.csv")
    api.save_file(tmp_path / "hero.blend")
    edit(tmp_path / "hero.moves.csv", ",60,14,8,", ",60,22,8,")
    done = command("apply", "hero.blend", "hero.moves.csv", "-o", "hero.blend", cwd=tmp_path)
    assert done.stdout.splitlines() == [
        "clip slash_1: startup 14 → 22", "clip slash_1: recovery 38 → 30", "Wrote hero.blend. Changes: 2.",
    ]  # fmt: skip
    (tmp_path / "take.yaml").write_text("input: [{at: 0, press: X}]")
    played = command("play", "hero.blend", "--take", "take.yaml", cwd=tmp_path).stdout
    assert "(at 60 fps)" in played and "22.0  event   slash_1: hitbox" in played
