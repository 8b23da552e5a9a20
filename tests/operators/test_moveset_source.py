"""A rig remembers its moveset's file, and reloads it without losing edits unasked."""

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers
from gunfeel.addon.files.moveset_source import edits_at_stake, source_of
from gunfeel.addon.rig.moveset import stored_moveset
from gunfeel.addon.ui import live_forms
from gunfeel.core.control.manifest import load_playable
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Mark
from gunfeel.core.data.document import noting_reads
from support import movesets
from support.blender import command
from support.markup import character, form, held

pytestmark = pytest.mark.usefixtures("addon")

ORC_CLIPS = {"Chop": 90, "slash_2": 50, "thrust": 70, "wave": 45, "roll": 40, "taunt": 30}
ORC = "extends: shared.yaml\nrename: {clips: {slash_1: Chop}}\nclips: {Chop: {length: 90}}\n"


@pytest.fixture
def orc(tmp_path):
    (tmp_path / "shared.yaml").write_text(movesets.SWORD)
    (tmp_path / "orc.yaml").write_text(ORC)
    return character(ORC_CLIPS, fps=24, start=1)


def load(folder):
    assert bpy.ops.gunfeel.load_moveset(filepath=str(folder / "orc.yaml")) == {"FINISHED"}


def edit_shared(folder, more=""):
    (folder / "shared.yaml").write_text(movesets.SWORD.replace("frame: 36", "frame: 40") + more)


def mark(clip, frame):
    markers.write(bpy.data.actions[clip], [Entry(Mark("earliest_exit", frame))])


def test_a_reload_brings_the_shared_files_changes(orc, tmp_path):
    assert not bpy.ops.gunfeel.reload_moveset.poll()
    load(tmp_path)
    assert ("earliest_exit", 1 + 45 * 0.4, None) in held(bpy.data.actions["Chop"])
    mark("taunt", 3)  # which no file lists
    for buffer in (0.3, 0.4):
        edit_shared(tmp_path, f"  # a note\nbuffer: {buffer}")
        assert bpy.ops.gunfeel.reload_moveset() == {"FINISHED"}
        assert stored_moveset(orc.main).buffer == buffer
    assert held(bpy.data.actions["slash_2"]) == [("earliest_exit", 1 + 40 * 0.4, None)]
    assert held(bpy.data.actions["taunt"]) == [("earliest_exit", 3, None)]


@pytest.mark.parametrize("edited", ["", "wave", "slash_2", "taunt"])
def test_a_reload_loses_no_edit_unless_told_to(orc, tmp_path, edited):
    load(tmp_path)
    if edited:
        mark(edited, 3)
    else:
        setattr(form("settings"), live_forms.find("settings").field_name("blend"), 0.5)
    edit_shared(tmp_path, "  taunt: {}")
    before = stored_moveset(orc.main), [held(action) for action in bpy.data.actions]
    with pytest.raises(
        RuntimeError, match=f"edits made in Blender to {repr(edited) if edited else 'the moveset'}\\."
    ):
        bpy.ops.gunfeel.reload_moveset()
    assert (stored_moveset(orc.main), [held(action) for action in bpy.data.actions]) == before
    bpy.ops.gunfeel.reload_moveset(discard_edits=True)
    assert (stored_moveset(orc.main).blend, held(bpy.data.actions["taunt"]), edits_at_stake(orc)) == (
        0.1,
        [],
        [],
    )


def test_an_edit_that_the_file_has_too_is_not_at_stake(orc, tmp_path):
    load(tmp_path)
    mark("slash_2", 1 + 40 * 0.4)
    assert edits_at_stake(orc) == ["slash_2"]
    edit_shared(tmp_path)
    assert api.reload_moveset(orc) == []


def test_a_broken_or_missing_file_changes_nothing(orc, tmp_path):
    api.apply_moveset_file(orc, tmp_path / "orc.yaml")
    before = stored_moveset(orc.main)
    (tmp_path / "shared.yaml").unlink()
    with pytest.raises(RuntimeError, match=r"orc.yaml, line 1: extends: there is no moveset"):
        bpy.ops.gunfeel.reload_moveset("INVOKE_DEFAULT")
    assert stored_moveset(orc.main) == before


def test_saving_does_not_flatten_a_file_that_extends(orc, tmp_path):
    load(tmp_path)
    with pytest.raises(RuntimeError, match="extends another"):
        bpy.ops.gunfeel.save_moveset(filepath=str(tmp_path / "orc.yaml"))
    assert (tmp_path / "orc.yaml").read_text() == ORC


def test_apply_stores_a_relative_path_that_only_a_reload_follows(orc, tmp_path):
    api.save_file(tmp_path / "bare.blend")
    (tmp_path / "rigs").mkdir()
    assert (
        command(
            "apply", tmp_path / "bare.blend", tmp_path / "orc.yaml", "-o", tmp_path / "rigs" / "orc.blend"
        ).returncode
        == 0
    )
    with noting_reads() as read:
        api.open_file(tmp_path / "rigs" / "orc.blend")
        rig = api.find_rig()
        api.export(rig, tmp_path / "out", "orc")
    assert not {"orc.yaml", "shared.yaml"} & {path.name for path in read}
    assert (rig.main.gunfeel_moveset.source, edits_at_stake(rig)) == ("//../orc.yaml", [])
    manifest = tmp_path / "out" / "orc.gunfeel.json"
    assert "orc.yaml" not in manifest.read_text(encoding="utf-8")
    played = movesets.run(load_playable(manifest), (0, "light"), (40, "light"))
    assert movesets.clips(played) == [("Chop", 0), ("slash_2", 45)]

    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "rigs" / "orc.blend"), link=True) as (there, here):
        here.objects = [name for name in there.objects if name == "Armature"]
    bpy.context.scene.collection.objects.link(here.objects[0])
    override = here.objects[0].override_create(remap_local_usages=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "out" / "level.blend"))
    assert source_of(override) == tmp_path / "orc.yaml"
