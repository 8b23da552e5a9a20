"""YAML → .blend → export → play gives what the YAML gives directly."""

import json
import random

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon.edits.marker_edits import retime
from gunfeel.addon.export.run import export
from gunfeel.addon.files.opening import open_file, save_file
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.addon.rig.rig import find_rig
from gunfeel.core.control.manifest import load_playable
from gunfeel.core.control.moveset_yaml import dump_moveset
from gunfeel.core.control.run import play
from gunfeel.core.export.options import ExportOptions
from support import movesets
from support.blender import SAMPLES, command, open_rig, real_rig
from support.markup import character

KNIGHT = {
    "slash_1": ("1H_Melee_Attack_Slice_Diagonal", 60),
    "slash_2": ("1H_Melee_Attack_Slice_Horizontal", 64),
    "thrust": ("1H_Melee_Attack_Stab", 96),
    "wave": ("1H_Melee_Attack_Chop", 64),
    "roll": ("Dodge_Forward", 24),
}
ON_THE_LAST_FRAME = "clips: {wave: {events: [{type: sound, frame: %d}]}}"


def assert_plays_alike(manifest, moveset):
    """A second press on every frame of the first swing, then a long bout of mashing."""
    exported, rng = load_playable(manifest), random.Random(1)
    takes = [movesets.take((0, "light"), (at, second)) for at in range(62) for second in ("light", "dodge")]
    mashing = [(at, rng.choice(list(moveset.commands))) for at in range(0, 1200, 7)]
    takes.append(movesets.take(*mashing, frames=1300, targets={"dummy": {"position": [0, 1, 0]}}))
    results = [play(exported, take, 1) for take in takes]
    assert results == [play(moveset, take, 1) for take in takes]
    assert {clip["clip"] for result in results for clip in result["clips"]} == set(moveset.clips)


def through_a_file(rig, moveset, folder, clips=""):
    assert apply_moveset(rig, moveset) == []
    save_file(folder / "hero.blend")
    report = export(open_rig(folder / "hero.blend"), folder, "hero", ExportOptions(clips))
    assert [finding for finding in report.findings if finding.severity == "error"] == []
    return folder / "hero.gunfeel.json"


@pytest.mark.slow
@pytest.mark.parametrize("fps", [24, 29.97, 60])
def test_at_any_scene_rate(addon, tmp_path, fps):
    moveset = movesets.sword(ON_THE_LAST_FRAME % 45, "resources: {stamina: 500}")
    assert_plays_alike(through_a_file(character(fps=fps, start=1), moveset, tmp_path), moveset)


@pytest.mark.slow
@pytest.mark.real_rigs
@pytest.mark.parametrize("fps", [24, 29.97, 60])
def test_on_the_kaykit_knight(addon, tmp_path, fps):
    lengths = ", ".join(f"{name}: {{length: {length}}}" for name, (_, length) in KNIGHT.items())
    still = "clips: {roll: {in_place: true}}"  # the knight's dodge travels, which a YAML cannot know
    text = dump_moveset(
        movesets.sword(ON_THE_LAST_FRAME % 64, f"clips: {{{lengths}}}", "resources: {stamina: 500}", still)
    )
    text = text.replace("command: wave", "command: special").replace("wave: {input", "special: {input")
    for name, (own, _) in KNIGHT.items():
        text = text.replace(name, own)
    moveset = movesets.moveset(text)
    open_file(real_rig("kaykit_knight.glb"))
    rig = find_rig()
    before = rig.fps
    rig.scene.render.fps, rig.scene.render.fps_base = round(fps), 1.001 if fps == 29.97 else 1
    for clip in map(rig.clip, moveset.clips):
        retime(clip, clip.range[1] * rig.fps / before)
    assert_plays_alike(through_a_file(rig, moveset, tmp_path, ",".join(moveset.clips)), moveset)


@pytest.mark.slow
def test_the_commands_in_a_row(tmp_path):
    text = (
        (SAMPLES / "swordsman.yaml").read_text("utf-8").replace("frame: 12, end: 17", "frame: 12.5, end: 18")
    )
    (tmp_path / "moves.yaml").write_text(text, "utf-8")
    applied = command("apply", SAMPLES / "swordsman.blend", "moves.yaml", "-o", "hero.blend", cwd=tmp_path)
    assert (applied.returncode, applied.stderr) == (0, "")
    assert command("export", "hero.blend", "-o", "out", cwd=tmp_path).returncode == 0
    exported, direct = (
        json.loads(
            command("play", *source, "--take", SAMPLES / "swordsman_take.yaml", "--json", cwd=tmp_path).stdout
        )
        for source in (["out/hero.gunfeel.json"], ["moves.yaml", "--rig", SAMPLES / "swordsman.blend"])
    )
    assert exported == direct
    assert exported["hits"][0]["time"] == pytest.approx(12.5 / 60)
    assert {"hero.events.csv", "hero.combos.csv"} <= {path.name for path in (tmp_path / "out").iterdir()}


def test_a_moveset_with_errors_is_not_written(tmp_path):
    text = (SAMPLES / "swordsman.yaml").read_text("utf-8").replace("bone: blade", "bone: blaed")
    (tmp_path / "moves.yaml").write_text(text.replace("length: 42", "length: 50"), "utf-8")
    done = command("apply", SAMPLES / "swordsman.blend", "moves.yaml", "-o", "hero.blend", cwd=tmp_path)
    assert done.returncode == 1
    assert "Did you mean 'blade'?" in done.stderr
    assert "warning [length-differs] roll" in done.stderr
    assert not (tmp_path / "hero.blend").exists()
