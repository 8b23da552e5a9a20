"""Recording, looping and baking. Blender's own evaluation of the baked keys is the judge."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import markers, tuning
from gunfeel.addon.bake.run import bake
from gunfeel.addon.blender import actions
from gunfeel.addon.conform.run import conform
from gunfeel.addon.preview.baking import bake_performance
from gunfeel.addon.preview.setups import demo_take
from gunfeel.addon.preview.shelf import shelf
from gunfeel.addon.preview.takes import baked_take, current_take, load_take, save_take
from gunfeel.addon.rig.rig import find_rig
from gunfeel.core.control.log import ClipStarted
from gunfeel.core.errors import AssetError, InputError
from gunfeel.core.feel.take import Input, Take
from support import guns
from support.blender import SAMPLES, command, open_rig, open_sample, real_rig
from support.playing import (
    FRAME,
    LOOKING_ALONG_Y,
    assert_close,
    bones_in_blender,
    gap,
    gaps_on_screen,
    go_to,
    in_metres,
    play,
)

DROPPING = (3 * FRAME,)
UNEVEN = (0.011, 0.25, 0.004, 0.07, 0.021)


def shoot(session, ticks, pitch=-25, reloads=True):
    shown, how = [], {"ticks": ticks}
    session.start_recording()
    play(session, 0.4, **how, shown=shown, mouse=(300, pitch), w=True, leftmouse=True)
    play(session, 0.5, **how, shown=shown, mouse=(-200, pitch), w=False, rightmouse=True, e=True)
    play(session, 1.3, **how, shown=shown, leftmouse=False, e=False, f="tap", c="tap")
    if reloads:
        play(session, 3.2, **how, shown=shown, mouse=(40, 0), rightmouse=False, r="tap")
    play(session, 0.3, **how, shown=shown, leftmouse="tap")
    session.stop_recording()
    return shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "ticks"),
    [
        ("rifle", DROPPING),
        ("rifle", UNEVEN),
        ("sniper", DROPPING),
        ("rifle_arms", UNEVEN),
    ],
)
def test_a_baked_take_is_what_the_preview_showed_however_many_frames_it_dropped(start, sample, ticks):
    session = start(sample)
    shown = shoot(session, ticks)
    assert session.game.shots >= 2 and any("RELOADING" in [t.text for t in p.hud.texts] for _, p, _ in shown)
    bake_performance(find_rig(), session.take)
    worst, fov = gaps_on_screen(session, shown)
    assert "HP_Root" in worst and len(worst) > 8 and fov < 0.02
    assert_close(worst)
    shots = [
        item for item in markers.items(bpy.data.actions["feel_take"]) if getattr(item, "type", "") == "fire"
    ]
    assert len(shots) == session.game.shots


def test_the_baked_camera_turns_as_the_previews_did(start):
    session = start("pistol")
    shown = shoot(session, UNEVEN, pitch=-200, reloads=False)
    iron = session.setup.gun.iron
    bake_performance(find_rig(), session.take)
    for time, picture, _ in shown:
        go_to(time)
        camera = np.linalg.inv(iron) @ in_metres(bpy.context.scene.camera.matrix_world) @ LOOKING_ALONG_Y
        assert gap(camera, picture.camera)[1] < 0.02
    assert not [action for action in bpy.data.actions if action.name.startswith("under_")]


def test_the_baked_camera_leans_crouches_and_swings_behind_as_the_previews_did(start):
    lines = Input(0, look=(40, -30), peek=1, stance="crouch", fire=True), Input(0.4, view="third_person")
    session, shown = start("rifle", looping=Take(1.1, lines)), []
    standing = session.game.camera
    play(session, 1, ticks=UNEVEN[2:], shown=shown)
    bake_performance(find_rig(), session.looping)
    for time, picture, _ in shown:
        go_to(time)
        baked = in_metres(bpy.context.scene.camera.matrix_world) @ LOOKING_ALONG_Y
        seen = np.linalg.inv(session.setup.gun.iron) @ baked, np.linalg.inv(standing) @ picture.camera
        assert np.less(gap(*seen), (0.1, 0.02)).all()


def test_a_takes_own_seed_is_saved_and_decides_its_loop(start, tmp_path):
    def kick(take):
        session = start("rifle", looping=take)
        play(session, 0.5, ticks=(0.25,))
        return session.game.frame.camera

    plain = Take(1, (Input(0, fire=True),))
    first = kick(plain)
    save_take(Take(1, plain.input, seed=5), tmp_path / "seeded.yaml")
    seeded = load_take(find_rig(), tmp_path / "seeded.yaml")
    assert seeded.seed == 5 and kick(seeded) != first == kick(Take(1, plain.input, seed=0))


@pytest.mark.real_rigs
@pytest.mark.parametrize("name", ["jtoastie_akm_arms.glb", "quaternius_pistol.blend"])
def test_so_is_a_real_rigs(start, name):
    conform(open_rig(real_rig(name)), length=0.9 if "akm" in name else 0.22)
    session = start()
    shown = shoot(session, UNEVEN)
    bake_performance(find_rig(), session.take)
    assert_close(gaps_on_screen(session, shown)[0])


def test_a_take_is_saved_loaded_and_looped_at_another_rate(start, tmp_path):
    session = start("rifle")
    last = shoot(session, UNEVEN)[-1]
    shelf.put(session.take, "take")
    assert bpy.ops.gunfeel.save_take(filepath=str(tmp_path / "連射")) == {"FINISHED"}
    shelf.put(None)
    bpy.ops.gunfeel.load_take(filepath=str(tmp_path / "連射.yaml"))
    assert (shelf.take, shelf.name) == (session.take, "連射")

    replay, shown = start(looping=shelf.take), []
    play(replay, last[0], ticks=(last[0] / 100,), shown=shown, leftmouse=True, mouse=(900, 0))
    root = replay.game.figure.index["HP_Root"]
    on_screen = [np.linalg.inv(picture.camera) @ worlds[root] for _, picture, worlds in (last, shown[-1])]
    assert on_screen[0] == pytest.approx(on_screen[1], abs=1e-6)
    assert replay.game.shots == session.game.shots
    play(replay, 0.2)
    assert replay.game.time < 0.25


@pytest.mark.parametrize("sample", ["pistol", "swordsman"])
def test_a_script_saves_loads_and_bakes_a_recording(start, sample, tmp_path):
    session, path = start(sample), str(tmp_path / "mine.yaml")
    shelf.put(None)
    with pytest.raises(InputError, match="no take yet"):
        current_take()
    play(session, FRAME, f9="tap")
    play(session, 0.3, leftmouse="tap", r="tap", w=True)
    play(session, FRAME, f9="tap")
    shelf.put(session.take)
    save_take(current_take(), path)
    assert bake_performance(find_rig(), load_take(find_rig(), path), "mine").baked == ["feel_mine"]
    assert session.take.input and baked_take(find_rig(), "feel_mine") == session.take
    with pytest.raises(InputError, match="feel_mine"):
        baked_take(find_rig(), "feel_mien")


def test_a_take_is_baked_again_after_a_parameter_changes_and_keeps_its_reload(addon):
    rig = open_sample("rifle")
    take = Take(2, (Input(0, fire=True), Input(0.49, fire=False), Input(0.6, reload=True)))

    def result():
        go_to(1.7)
        bones = bones_in_blender({"Magazine", "HP_Root"})
        shots = [i for i in markers.items(bpy.data.actions["feel_burst"]) if getattr(i, "type", "") == "fire"]
        return len(shots), np.linalg.inv(bones["HP_Root"]) @ bones["Magazine"]

    shelf.put(take, "burst")
    bpy.ops.gunfeel.bake_performance()
    count, magazine = result()
    tuning.set_value(rig.main, "fire.rpm", 1200)
    assert "feel_burst" in bake(find_rig()).baked
    assert (count, result()[0]) == (6, 10)
    assert result()[1] == pytest.approx(magazine, abs=1e-5)

    shelf.put(None)
    bpy.ops.gunfeel.load_take(action="feel_burst")
    assert (shelf.take, shelf.name) == (take, "burst")
    bake_performance(find_rig(), Take(2), "burst")
    assert gap(result()[1], magazine)[0] > 20
    assert not [action for action in bpy.data.actions if action.name.startswith("under_")]


@pytest.mark.slow
def test_bake_take_without_a_file_bakes_the_recording(start):
    session = start("rifle")
    shelf.put(None)
    with pytest.raises(RuntimeError, match="record one"):
        bpy.ops.gunfeel.bake_take()
    shown = shoot(session, UNEVEN)
    shelf.put(session.take, "take")
    assert bpy.ops.gunfeel.bake_take() == {"FINISHED"} and shelf.is_kept
    assert_close(gaps_on_screen(session, shown)[0])


@pytest.mark.parametrize("sample", ["rifle_arms", "swordsman"])
def test_a_bake_never_replaces_the_animators_action(addon, sample):
    rig = open_sample(sample)
    take = Take(1, (Input(0, reload=True),)) if rig.is_weapon else demo_take(rig)
    bpy.data.actions.new("feel_take")
    before = sorted(bpy.data.actions.keys())
    with pytest.raises(AssetError, match="your own action"):
        bake_performance(find_rig(), take)
    assert sorted(bpy.data.actions.keys()) == before


def test_a_take_of_the_wrong_kind_is_refused(start):
    with pytest.raises(InputError, match="This take is a gun's, and the rig is a character"):
        start("swordsman", looping=Take(1))


def fight(session, ticks):
    shown, how = [], {"ticks": ticks}
    session.start_recording()
    play(session, 0.4, **how, shown=shown, d=True, w=True)
    play(session, 0.3, **how, shown=shown, d=False, w=False, j="tap")
    play(session, 1.0, **how, shown=shown, j="tap")
    play(session, 0.9, **how, shown=shown, k="tap", a=True)
    session.stop_recording()
    return shown


def with_root_motion():
    """The roll travels 2 m."""
    action = bpy.data.actions["roll"]
    root = bpy.data.objects["Swordsman"].data.bones["root"]
    ahead = np.array(root.matrix_local.to_3x3().inverted()) @ (0, -2, 0)
    path, keys = guns.bone("root"), np.array([(0, 0, 0), ahead])
    actions.write_curves(action, actions.slots(action)[0], path, "root", np.array([0, 42]), keys)


@pytest.mark.slow
@pytest.mark.parametrize(("ticks", "travels"), [(DROPPING, False), (UNEVEN, True)])
def test_a_baked_fight_is_what_the_preview_showed(start, ticks, travels):
    open_sample("swordsman")
    if travels:
        with_root_motion()
    session = start()
    shown = fight(session, ticks)
    played = [r.clip for r in session.game.fight.controller.log if isinstance(r, ClipStarted)]
    assert {"walk", "slash_1", "slash_2", "roll"} <= set(played)
    bake_performance(find_rig(), session.take, "fight")
    figure, worst = session.game.figure, {}
    for time, _, worlds in shown:
        go_to(time)
        for name, matrix in bones_in_blender(figure.index).items():
            worst[name] = np.maximum(
                worst.get(name, 0), gap(figure.space @ matrix, worlds[figure.index[name]])
            )
    assert_close(worst)
    kinds = [item.type for item in markers.items(bpy.data.actions["feel_fight"])]
    assert (kinds.count("hitbox"), kinds.count("invincible")) == (2, 1)
    bpy.ops.gunfeel.load_take(action="feel_fight")
    assert shelf.take == session.take


def test_root_motion_moves_the_player_and_stays_after_the_clip(start):
    open_sample("swordsman")
    with_root_motion()
    session, shown = start(), []
    play(session, FRAME, s=True, k="tap")
    play(session, 1.2, s=False, shown=shown)
    places = np.array([worlds[session.game.figure.index["root"]][:3, 3] for _, _, worlds in shown])
    steps = np.linalg.norm(np.diff(places, axis=0), axis=1)
    assert steps.sum() == pytest.approx(2 * 40 / 42, abs=0.002)
    assert steps.max() < 2 / 42 + 0.001


@pytest.mark.parametrize("sample", ["rifle", "sniper", "swordsman"])
def test_each_sample_has_something_to_loop(start, sample):
    take = demo_take(open_sample(sample))
    session = start(looping=take)
    play(session, take.duration - 0.3, ticks=(0.2,), shown=[])
    if sample == "swordsman":
        played = [
            r.clip for r in session.game.fight.controller.log if isinstance(r, ClipStarted) and r.command
        ]
        assert played == ["slash_1", "slash_2", "slash_3", "thrust", "heavy", "wave", "roll"]
    else:
        assert session.game.shots >= 3


@pytest.mark.parametrize(
    ("sample", "lines", "event"),
    [("rifle", "{at: 0, reload: true}", "sound"), ("swordsman", "{at: 0, command: light}", "hitbox")],
)
def test_the_command_bakes_what_a_preview_saves(sample, lines, event, tmp_path):
    (tmp_path / "mine.yaml").write_text(f"duration: 2\ninput: [{lines}]")
    done = command(
        "bake", SAMPLES / f"{sample}.blend", "-o", "out.blend", "--take", "mine.yaml", cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    open_rig(tmp_path / "out.blend")
    assert event in {item.type for item in markers.items(bpy.data.actions["feel_mine"])}
