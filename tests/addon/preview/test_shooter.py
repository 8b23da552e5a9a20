import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import hitboxes, tuning
from gunfeel.addon.bake.playback import play_clip
from gunfeel.addon.rig.rig import find_rig
from gunfeel.core.errors import AssetError
from gunfeel.core.preview.figure import Play
from gunfeel.core.preview.gunfire import MAX_MARKS
from gunfeel.core.preview.scenery import WALL_DISTANCE
from gunfeel.core.preview.sprites import Shape
from mathutils import Matrix
from support import guns, truth
from support.blender import open_sample
from support.playing import FRAME, play, texts
from support.virtual_pad import VirtualPad

PIXELS = 10  # a degree, at the default mouse speed


def tune(**values):
    for path, value in values.items():
        tuning.set_value(find_rig().main, path.replace("__", "."), value)


def steady(sample="rifle"):
    open_sample(sample)
    tune(**{f"{layer}__enabled": False for layer in ("breathing", "recoil", "shake", "jitter")})


def turn(session, right, up=0):
    session.controls.mouse(right * PIXELS, up * PIXELS)
    play(session, 1.5)


def marks(session):
    return session.picture(1).sprites.decals[:, :12].reshape(-1, 4, 3).mean(axis=1)


def where(session, bone):
    return session.picture(2).on_screen(session.game.worlds[session.game.figure.index[bone]][:3, 3])


@pytest.mark.parametrize("sample", [pytest.param("rifle_arms", marks=pytest.mark.slow), "rifle", "swordsman"])
@pytest.mark.parametrize("mode", ["OBJECT", "POSE", "EDIT"])
def test_a_preview_leaves_the_file_as_it_was(start, sample, mode):
    rig = open_sample(sample)
    bpy.context.scene.tool_settings.use_keyframe_insert_auto = True
    bpy.context.scene.frame_set(7)
    rig.main.pose.bones[3].location.x += 0.02  # not keyed yet
    bpy.context.view_layer.objects.active = rig.main
    bpy.ops.object.mode_set(mode=mode)
    before = guns.scene_state()
    session = start()
    play(session, 0.5, leftmouse=True, w=True, r="tap", mouse=(100, 0), shown=[])
    assert guns.scene_state() == before


@pytest.mark.slow
def test_the_preview_draws_the_vertices_that_blender_has(start):
    session = start("rifle_arms")
    figure, iron = session.game.figure, session.setup.gun.iron

    drawn = figure.vertices(figure.worlds(figure.pose([Play("reload", 1.0)]), iron))

    play_clip(find_rig(), find_rig().clip("reload"))
    truth.go(30)
    actual = np.vstack(list(truth.vertices().values()))
    assert max(np.linalg.norm(drawn - point, axis=1).min() for point in actual[::37]) < 1e-4


@pytest.mark.parametrize(("presses", "aim", "fov"), [(0, "HP_Sight", 60), (1, "HP_Sight_Optical", 16.426)])
def test_either_sight_sits_on_the_centre_and_stays_there_in_a_peek(start, presses, aim, fov):
    steady()
    bpy.data.actions.remove(bpy.data.actions["idle"])
    session = start()
    play(session, 1, rightmouse=True, **{"f": "tap"} if presses else {})
    assert session.picture(2).fov == pytest.approx(fov, abs=1e-3)
    assert where(session, aim) == pytest.approx((1080, 540), abs=0.1)
    play(session, 1, e=True)
    assert where(session, aim) == pytest.approx((1080, 540), abs=0.1)
    assert session.game.camera[0, 3] > 0.05


def test_an_aimed_shot_marks_the_wall_under_the_sight_after_a_tracer_and_a_flash(start):
    steady()
    session = start()
    play(session, 0.5, rightmouse=True)
    turn(session, 5)
    play(session, FRAME, leftmouse="tap")
    shapes = session.picture(1).sprites.array()[:, 16].tolist()
    assert (shapes.count(Shape.STREAK), shapes.count(Shape.STAR)) == (1, 2)
    assert marks(session)[0] == pytest.approx((WALL_DISTANCE * math.tan(math.radians(5)), 15, 1.65), abs=0.01)


def test_hip_shots_land_inside_the_crosshair(start):
    steady()
    session, widest = start(), 0
    for _ in range(60):
        play(session, 0.05, ticks=(0.05,), leftmouse=True)
        widest = max(widest, session.game.frame.crosshair)
    offsets = [math.dist(session.picture(1).on_screen(mark), (540, 540)) for mark in marks(session)]
    assert widest / 2 < max(offsets) <= widest + 1


def test_a_head_shot_shows_its_damage_and_shakes_the_pad(start):
    steady()
    session, pad = start(), VirtualPad()
    session.tick(FRAME)
    pad.trigger("lefttrigger", 1)
    turn(session, math.degrees(math.atan2(-3, 9.5)))
    pad.trigger("righttrigger", 1)
    play(session, FRAME)
    assert "60" in texts(session) and "Dummy at 10 m  ·  head ×2  ·  60" in texts(session)
    assert "RT" in texts(session) and len(marks(session)) == 0
    assert pad.rumbles[-1][1] == 0xFFFF
    pad.unplug()
    play(session, 0.5)
    assert session.game.shots == 1 and "A gamepad was unplugged." in texts(session)


def test_the_damage_of_a_burst_counts_up_and_starts_again_after_a_pause(start):
    steady()
    session = start()
    play(session, 0.5, rightmouse=True)
    turn(session, math.degrees(math.atan2(-3, 9.5)))
    play(session, 0.25, leftmouse=True)  # three shots at 650 rpm, each 30 × 2
    assert "180" in texts(session) and "60" not in texts(session)
    play(session, 1, leftmouse=False)
    play(session, 0.1, leftmouse="tap")
    assert "60" in texts(session) and "240" not in texts(session)


def test_a_held_breath_steadies_the_sight(start):
    def wander(**keys):
        session, shown = start("sniper"), []
        play(session, 1, ticks=(0.1,), rightmouse=True, **keys)
        play(session, 2, ticks=(0.1,), shown=shown)
        return np.ptp([picture.camera[2, 1] for _, picture, _ in shown])

    assert wander(left_shift=True) < wander() / 2


def test_a_parameter_acts_at_once_and_a_broken_profile_waits_to_be_mended(start):
    session = start("rifle")
    play(session, 0.2, leftmouse=True)
    tune(ads__fov=90)
    play(session, 0.2)
    assert session.picture(1).fov == pytest.approx(90)
    find_rig().main.gunfeel.profile = "/nowhere/gun.yaml"
    play(session, 0.2)
    assert any("gun.yaml" in text for text in texts(session)) and session.game.time > 0.59
    find_rig().main.gunfeel.profile = "rifle"
    play(session, FRAME)
    assert not session.problem


def test_the_bolt_waits_for_the_trigger_and_a_reload_refuses_it(start):
    session = start("sniper")
    play(session, 2, leftmouse=True)
    assert "LET GO TO WORK THE BOLT" in texts(session)
    play(session, 0.3, leftmouse=False)
    assert "BOLT" in texts(session)
    play(session, 1.5)
    play(session, 2.7, r="tap", leftmouse=True)
    assert "RELOADING" in texts(session) and session.game.shots == 1
    play(session, 0.2)  # past its earliest exit, on frame 84
    assert session.game.shots == 2


def test_stance_jump_walls_and_third_person(start):
    steady()
    session = start()
    play(session, 1, c="tap", mouse=(0, -400))
    assert session.game.camera[2, 3] == pytest.approx(1.1, abs=0.01)
    play(session, 1, z="tap", mouse=(0, 400))
    assert session.game.camera[2, 3] == pytest.approx(0.35, abs=0.01)
    play(session, 1, space="tap")
    play(session, 0.3, space="tap")
    assert session.game.camera[2, 3] == pytest.approx(1.65 + 9.81 * 0.3**2 / 2, abs=0.01)
    play(session, 8, ticks=(0.1,), w=True)
    assert 14 < session.game.camera[1, 3] < WALL_DISTANCE - 0.4
    play(session, 1, w=False)
    eye = session.game.camera[:3, 3]
    play(session, 1, v="tap")
    assert session.game.camera[:3, 3] - eye == pytest.approx((0.5, -2.2, 0.15), abs=0.05)
    assert "held" not in [model.kind for model in session.picture(1).drawables]


def test_long_fire_that_is_pulled_down_keeps_the_horizon_level_and_the_picture_small(start):
    open_sample("rifle")
    tune(fire__rpm=1500, shake__enabled=False, recoil__yaw_bias=0.5, recoil__recentre=False)
    session = start()
    play(session, 0, leftmouse=True)
    for _ in range(130):
        camera = session.game.camera
        session.controls.mouse(-PIXELS * math.degrees(camera[0, 1]), -PIXELS * math.degrees(camera[2, 1]))
        session.tick(0.1)
    assert session.game.frame.camera.pitch > 90 and abs(session.game.camera[2, 0]) < 1e-6
    assert len(marks(session)) == MAX_MARKS < session.game.shots


def test_the_scene_is_shot_at_with_its_characters_hitboxes_at_any_unit_scale(start):
    guns.empty_scene()
    bpy.context.scene.unit_settings.scale_length = 0.01
    size = Matrix.Scale(100, 4)
    gun = guns.spec_gun(size)
    guns.mesh("Ground", {"": [((-20, -20, -1.1), (20, 20, -1)), ((-20, 9, -1), (20, 10, 5))]}, matrix=size)
    foe = guns.armature("Foe", {"head": (None, (0, 0, 0))}, size)
    foe.location = (500, 485, 65)
    hitboxes.add_hitbox(foe, "head")
    foe.gunfeel_hitboxes.boxes[0].radius = 30
    bpy.context.scene.gunfeel.weapon = gun.name
    tune(breathing__enabled=False, recoil__enabled=False)
    session = start(place="scene")
    play(session, 0.5, rightmouse=True)
    play(session, 0.5, leftmouse="tap")
    assert marks(session)[0] == pytest.approx((0, 9, 0.65), abs=0.02)
    turn(session, 45)
    play(session, FRAME, leftmouse="tap")
    assert any(text.startswith("Foe  ·  head") for text in texts(session))


def test_the_preview_outlives_a_new_name_but_not_the_rig(start):
    session = start("pistol")
    armature = find_rig().main
    armature.name = "Sidearm"
    play(session, 0.3)
    bpy.data.objects.remove(armature)
    with pytest.raises(AssetError, match="'Sidearm' is no longer in the scene"):
        session.tick(FRAME)


def test_the_guns_own_fire_clip_plays_while_it_is_ticked(start):
    def slide_travel():
        session, shown = start(), []
        play(session, 0.2, leftmouse="tap", shown=shown)
        slide = session.game.figure.index["Slide"]
        above = session.game.figure.parents[slide]
        return np.ptp(
            [(np.linalg.inv(worlds[above]) @ worlds[slide])[:3, 3] for _, _, worlds in shown], axis=0
        ).max()

    open_sample("pistol")
    assert slide_travel() > 0.01
    bpy.ops.gunfeel.tick_clip(clip="fire", ticked=False)
    assert slide_travel() < 1e-5
