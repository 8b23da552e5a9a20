"""Playing the whole weapon by its keys, and holding the bake and the export to what the preview showed."""

import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api, runtime
from gunfeel.addon import tuning
from gunfeel.addon.blender import actions
from gunfeel.addon.preview.baking import bake_performance
from gunfeel.core.preview.scenery import WALL_DISTANCE
from gunfeel.core.preview.sprites import Shape
from support.blender import open_sample
from support.playing import FRAME, assert_close, gaps_on_screen, play, texts

COARSE = (0.05,)


def tune(**values):
    for path, value in values.items():
        tuning.set_value(api.find_rig().main, path.replace("__", "."), value)


def showing(session, words):
    return any(text.startswith(words) for text in texts(session))


@pytest.mark.slow
def test_each_key_does_its_part_and_the_screen_says_so(start):
    open_sample("rifle_arms")
    tune(ammo__magazine=3, ammo__reserve=9, fire__modes=["semi"])
    api.play_clip(api.find_rig(), api.find_rig().clip("holster"))
    session = start()
    for seconds, keys, seen in (
        (0.1, {"r": "tap"}, ["3 / 9", "reload  "]),  # into the chamber
        (2.5, {}, ["4 / 8", "idle  "]),
        (0.1, {"r": "tap"}, ["No reload: the gun is full."]),
        (1.0, {"leftmouse": True}, ["0 / 8"]),
        (1.0, {"leftmouse": False, "r": "tap"}, ["reload_empty  ", "RELOADING"]),
        (0.5, {"left_shift": True}, ["0 / 8", "sprint: no clip"]),
        (0.5, {"left_shift": False, "i": "tap"}, ["inspect  "]),
        (1.0, {"x": "tap"}, ["holster  "]),
        (0.2, {"x": "tap", "b": "tap"}, ["equip  ", "SEMI"]),
        (1.0, {}, ["idle  "]),
        (0.2, {"g": "tap"}, ["holster  0.20 s"]),
    ):
        play(session, seconds, ticks=COARSE, **keys)
        assert all(showing(session, words) for words in seen), (seen, texts(session))


def test_an_unticked_clip_never_plays(start):
    api.play_clip(rig := open_sample("rifle"), rig.clip("reload"))
    bpy.ops.gunfeel.tick_clip(clip="reload", ticked=False)
    session = start()
    play(session, 0.2, r="tap")
    assert showing(session, "No reload") and showing(session, "idle")
    play(session, 0.2, g="tap")
    assert showing(session, "Select a ticked clip") and showing(session, "idle")


def test_walking_up_to_the_wall_keeps_the_muzzle_out_of_it(start):
    session = start("rifle")
    play(session, 5, ticks=COARSE, w=True)
    game = session.game
    assert game.camera[1, 3] > WALL_DISTANCE - 0.72 and game.muzzle[1] < WALL_DISTANCE + 0.1
    play(session, 1.5, ticks=COARSE, w=False, s=True)
    assert abs(game.frame.gun.pitch) < 2


@pytest.mark.parametrize("sample", ["rifle", pytest.param("rifle_arms", marks=pytest.mark.slow)])
def test_an_edited_sway_and_the_guns_own_lens_reach_the_shot_the_bake_and_the_export(start, sample, tmp_path):
    api.bake(open_sample(sample))
    for curve in actions.curves(bpy.data.actions["feel_sway_yaw"]):
        if curve.data_path.endswith("location"):
            curve.keyframe_points[0].co.y += 0.03
            curve.keyframe_points[0].interpolation = "BEZIER"
    tune(ads__fov=80, ads__gun_fov=45, ads__follows_clips=True, sway__ads=1)
    session, shown = start(), []
    session.start_recording()
    play(session, 0.6, shown=shown, rightmouse=True)
    play(session, 0.1, shown=shown, mouse=(900, 0))
    picture = session.picture(1)
    x, y, z, _ = (
        np.linalg.inv(picture.camera) @ session.game.worlds[session.game.figure.index["HP_Sight"]][:, 3]
    )
    drawn = np.array([x, z]) / y / math.tan(math.radians(45 / 2))
    play(session, FRAME, shown=shown, leftmouse="tap")
    hole = session.picture(1).sprites.decals[0]
    assert hole[16] == Shape.HOLE
    x, y, z, _ = np.linalg.inv(picture.camera) @ [*hole[:12].reshape(4, 3).mean(axis=0), 1]
    aimed = np.degrees(np.arctan(drawn * math.tan(math.radians(80 / 2))))
    assert np.hypot(*aimed) > 2 and np.degrees(np.arctan([x / y, z / y])) == pytest.approx(aimed, abs=0.01)

    play(session, 0.4, shown=shown, leftmouse=True)
    play(session, 0.4, shown=shown, leftmouse=False, rightmouse=False, r="tap")
    play(session, 0.4, shown=shown, left_shift=True)
    session.stop_recording()
    bake_performance(api.find_rig(), session.take)
    worst, fov = gaps_on_screen(session, shown)
    assert_close({name: gap for name, gap in worst.items() if name.startswith(("HP_", "Function_"))})
    assert fov < 0.02

    api.export(api.find_rig(), tmp_path, "gun", api.ExportOptions(clips="idle, fire*, reload*"))
    exported = runtime.load_weapon(tmp_path / "gun.gunfeel.json")
    for line in session.take.input:
        exported.feed(line)
    replay = start(looping=session.take)
    for _ in range(17):
        replay.tick(0.1)
        theirs, ours = exported.advance_to(replay.game.time), replay.game.frame
        assert theirs.gun.location == pytest.approx(ours.gun.location, abs=1e-6)
        assert [s.yaw for s in theirs.shots] == pytest.approx([s.yaw for s in ours.shots], abs=1e-3)
