"""An export into an empty folder, as a Godot project: its demo, and what a second export does."""

import json
import re
import shutil

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon.export.run import export
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.core.export.options import ExportOptions
from support.engine_assets import cases_gun, exported
from support.engines import PROBES, godot, imported, in_godot, program
from support.movesets import moveset

pytestmark = pytest.mark.engine


def test_the_demo_sways_peeks_and_fires(tmp_path):
    program("godot")
    exported("rifle", tmp_path, "godot")
    godot(tmp_path, "--import")
    output = godot(
        tmp_path, "--fixed-fps", 30, "--quit-after", 300, "-s", shutil.copy(PROBES / "demo.gd", tmp_path)
    )
    seen = json.loads(output.partition("SEEN ")[2].splitlines()[0])
    yaws, rolls, sights = (
        np.array([frame[key] for frame in seen["frames"]]) for key in ("yaw", "roll", "sight")
    )
    # The gun trails a turn to the left, and then one to the right.
    assert yaws[30] - yaws[58] > np.radians(0.5)
    assert np.degrees(np.arcsin(rolls[100])) == pytest.approx(8, abs=0.1)
    assert sights[100] == pytest.approx([0, 0, -0.56], abs=1e-3)
    assert sights[130:156, 2].max() > -0.56 + 0.015  # the kick
    assert "reload: sound" in seen["text"]


def test_a_second_import_doubles_nothing_and_takes_a_moved_event(addon, tmp_path):
    program("godot")
    rig, options = cases_gun(), ExportOptions(engine="godot")
    job = {"poses": {"gun": {"bones": [], "times": {}}}}
    job["runs"] = [{"model": "gun", "steps": [[0, "play", "bolt_cycle"]], "ticks": 40}]

    def round_trip():
        export(rig, tmp_path, "gun", options)
        imported.cache_clear()
        found = in_godot(tmp_path, job)
        sounds = [(event[0], event[4]["name"]) for event in found["runs"][0]["events"] if event[3] == "sound"]
        return found["models"], re.findall("uid=.*", (tmp_path / "gun.glb.import").read_text()), sounds

    *first, sounds = round_trip()
    assert sounds == [(10, "one"), (10, "two")]
    assert not list(tmp_path.glob("*.translation"))
    events = "[{frame: 12, type: sound, name: one}, {frame: 12, type: sound, name: two}]"
    apply_moveset(rig, moveset(f"clips: {{bolt_cycle: {{events: {events}}}, fire_loop: {{loop: true}}}}"))
    assert round_trip() == (*first, [(12, "one"), (12, "two")])
