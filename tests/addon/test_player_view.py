"""Player View, against the preview's game, and against the same file without it."""

import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers, tuning
from gunfeel.addon.player_view import views
from gunfeel.addon.preview.setups import ShooterSetup
from gunfeel.addon.preview.shelf import shelf
from gunfeel.addon.properties.access import settings_of
from gunfeel.addon.properties.preview import player_view_settings
from gunfeel.addon.ui import results
from gunfeel.core.errors import InputError
from gunfeel.core.feel.inputs import Input, Take
from gunfeel.core.preview.feel_track import LEAD_IN
from gunfeel.core.preview.settings import Options
from mathutils import Matrix
from support.blender import SAMPLES, open_sample

TENTH_OF_A_MILLIMETRE = 1e-4
pytestmark = pytest.mark.usefixtures("addon")


def area():
    return next(a for a in bpy.context.window_manager.windows[0].screen.areas if a.type == "VIEW_3D")


def start(sample="rifle", clip="reload", place="hip", feel="still"):
    rig = open_sample(sample)
    api.play_clip(rig, rig.clip(clip))
    views.switch_on(area(), place)
    player_view_settings().feel = feel
    views.refresh()
    return rig


def in_viewport(rig, bones):
    """Bones' heads from the viewport's own settings, in metres: right, forward, up."""
    view = area().spaces.active.region_3d
    eye = Matrix.LocRotScale(view.view_location, view.view_rotation, None)
    into = (eye @ Matrix.Translation((0, 0, view.view_distance))).inverted() @ rig.main.matrix_world
    x, y, z = np.array([into @ rig.main.pose.bones[bone].head for bone in bones]).T * rig.metres
    return np.stack([x, -z, y], axis=1)


def muzzle_at(rig, frame):
    bpy.context.scene.frame_set(frame)
    return in_viewport(rig, ["Function_Muzzle"])


def fov_on_screen():
    """A viewport's lens is for a sensor of 72 mm along its longer side."""
    region = area().regions[-1]
    focal = area().spaces.active.lens / 72 * max(region.width, region.height)
    return 2 * math.degrees(math.atan(views.view_in(area()).screen[3] / 2 / focal))


def assert_as_in_preview(rig, setup, lines, first, frames, bones=None):
    """The preview plays `lines`, and is at the clip's first frame after `first` seconds."""
    game, wanted = setup.game(Options(), None), {}
    bones = bones or [bone.name for bone in rig.main.data.bones if bone.name in game.figure.index]
    bones = [bone for bone in bones if bone != "Root" and not bone.startswith("HP_Camera")]
    for line in lines:
        game.feed(line)
    for frame in sorted(frames):
        game.advance_to(first + frame / rig.fps)
        seen = np.linalg.inv(game.camera) @ game.worlds[[game.figure.index[bone] for bone in bones]]
        wanted[frame] = seen[:, :3, 3], game.frame.gun_fov
    for frame in frames:
        bpy.context.scene.frame_set(int(rig.main.animation_data.action.frame_range[0]) + frame)
        assert (
            np.linalg.norm(in_viewport(rig, bones) - wanted[frame][0], axis=1).max() < TENTH_OF_A_MILLIMETRE
        )
        assert fov_on_screen() == pytest.approx(wanted[frame][1], rel=1e-5)


def test_every_place_and_feel_shows_a_reload_as_the_preview_does_in_any_order_of_frames():
    rig = start("rifle_arms")
    tuning.set_value(rig.main, "ads.gun_fov", 50)
    setup, frames = ShooterSetup(rig, Options()), [30, 8, 45, 44, 12, 50]
    assert any(event.type == "feel_weight" for event in setup.gun.clips.timelines["reload"].events)
    play = Input(LEAD_IN, play="reload")
    for place, feel, lines in (
        ("hip", "still", []),
        ("hip", "walking", [Input(0, move=(0, 1))]),
        ("iron", "walking", [Input(0, aim=True, move=(0, 1))]),
        ("optical", "still", [Input(0, aim=True, sight="optical")]),
        ("wall", "still", [Input(0, wall=0.0)]),
    ):
        player_view_settings().feel = feel
        views.switch_on(area(), place)
        assert_as_in_preview(rig, setup, [*lines, play], LEAD_IN, frames)

    # The clip lines up with the moment at which a take plays it.
    lines = (Input(0.1, fire=True, look=(40, 5)), Input(0.6, fire=False, peek=1), Input(1.3, reload=True))
    shelf.put(Take(5.0, (*lines, Input(1.9, aim=True, look=(-50, 0), stance="crouch"))))
    player_view_settings().feel = "take"
    views.refresh()
    assert views.place_in(area()) == ""
    assert_as_in_preview(rig, setup, shelf.take.input, 1.3, frames)


@pytest.mark.parametrize(
    ("place", "feel", "lines"),
    [
        ("iron", "firing", [Input(0, aim=True), Input(LEAD_IN, fire=True)]),
        ("sprint", "walking", [Input(0, sprint=True, move=(0, 1))]),
    ],
)
def test_firing_and_sprinting_are_as_in_the_preview(place, feel, lines):
    rig = open_sample("rifle")
    for clip in rig.own_clips:
        api.set_clip_role(rig, clip.name, "none")
    still = bpy.data.actions.new("empty")
    api.play_clip(rig, None)
    rig.main.animation_data.action = still
    views.switch_on(area(), place)
    player_view_settings().feel = feel
    views.refresh()
    assert_as_in_preview(rig, ShooterSetup(api.find_rig(), Options()), lines, LEAD_IN, [25, 3, 24, 10])


def test_a_fire_clip_kicks_the_gun_over_another_clip_and_plays_once_on_its_own():
    rig = open_sample("rifle")
    api.play_clip(rig, rig.clip("fire"))
    root, (first, last) = rig.main.pose.bones["HP_Root"], rig.clip("fire").range
    for frame, share in ((first, 0), (first + 1, 1), (last, 0)):
        root.location, root.rotation_quaternion = (0, -0.03 * share, 0.01 * share), (1, 0.05 * share, 0, 0)
        for path in ("location", "rotation_quaternion"):
            root.keyframe_insert(path, frame=frame)
    api.set_clip_role(rig := api.find_rig(), "idle", "none")
    setup, pull = ShooterSetup(rig := api.find_rig(), Options()), Input(LEAD_IN, fire=True)
    views.switch_on(area(), "hip")
    player_view_settings().feel = "firing"
    views.refresh()
    tap = [pull, Input(LEAD_IN + 0.01, fire=False)]
    assert_as_in_preview(rig, setup, tap, LEAD_IN, range(1, int(last - first) + 1))
    api.play_clip(rig, None)
    rig.main.animation_data.action = bpy.data.actions.new("empty")
    views.refresh()
    assert_as_in_preview(rig, setup, [pull], LEAD_IN, [1, 2, 4, 5, 7], ["HP_Root", "Function_Muzzle"])


def test_keyed_cameras_on_a_moved_rig_in_centimetres_are_as_in_the_preview():
    rig = open_sample("rifle")
    api.add_camera_motion(rig)
    api.play_clip(rig := api.find_rig(), rig.clip("reload"))
    rig.scene.unit_settings.scale_length = 0.01
    rig.main.matrix_world = (
        Matrix.Rotation(0.7, 4, "Z") @ Matrix.Translation((30, 5, 160)) @ Matrix.Scale(100, 4)
    )
    for number, name in enumerate(("Root", "HP_Root", "HP_Camera_Iron", "HP_Camera_Motion"), 1):
        bone = rig.main.pose.bones[name]
        bone.location, bone.rotation_quaternion = (0.01 * number, -0.02, 0.03), (1, 0.1, 0.03 * number, -0.05)
        bone.rotation_quaternion.normalize()
        for path in ("location", "rotation_quaternion"):
            bone.keyframe_insert(path, frame=20)
    rig = api.find_rig()
    views.switch_on(area(), "optical")
    lines = [Input(0, aim=True, sight="optical"), Input(LEAD_IN, play="reload")]
    assert_as_in_preview(rig, ShooterSetup(rig, Options()), lines, LEAD_IN, [19, 30, 10])
    assert area().spaces.active.clip_start == pytest.approx(1)


def test_it_finds_a_clip_that_only_the_arms_play():
    rig = start("rifle_arms", feel="walking")
    rig.main.animation_data.action = bpy.context.view_layer.objects.active = None
    views.refresh()
    assert views.view_in(area()).track.performance.clip == "reload"


@pytest.mark.slow
def test_among_two_guns_it_follows_the_chosen_one():
    alone = muzzle_at(start("pistol", feel="none"), 0)
    rig = start(feel="none")
    settings_of(rig.scene).weapon = rig.main.name
    with bpy.data.libraries.load(str(SAMPLES / "pistol.blend")) as (theirs, ours):
        ours.objects = theirs.objects
    for obj in ours.objects:
        rig.scene.collection.objects.link(obj)
    pistol = next(obj for obj in ours.objects if obj.type == "ARMATURE")
    pistol.location.x, settings_of(rig.scene).weapon = 2, pistol.name
    rig = api.find_rig()
    views.refresh()
    assert muzzle_at(rig, 0) == pytest.approx(alone, abs=TENTH_OF_A_MILLIMETRE)


def test_it_follows_the_profile_the_markers_and_a_pose_which_it_never_wipes():
    rig = start(feel="walking")
    before = muzzle_at(rig, 20)
    action = rig.clip("reload").lead
    markers.write(action, [entry for entry in markers.entries(action) if "feel_weight" not in entry.name])
    views.refresh()
    assert np.linalg.norm(muzzle_at(rig, 20) - before) > 5 * TENTH_OF_A_MILLIMETRE

    player_view_settings().feel = "none"
    tuning.set_value(rig.main, "ads.hip_offset", (0.1, 0.1, -0.05))
    views.refresh()
    before = muzzle_at(rig, 20)
    tuning.set_value(rig.main, "ads.hip_offset", (0.13, 0.1, -0.05))
    views.tick()
    assert in_viewport(rig, ["Function_Muzzle"]) - before == pytest.approx(np.array([[0.03, 0, 0]]), abs=1e-6)

    views.switch_on(area(), "iron")
    before = in_viewport(rig, ["Function_Muzzle"])
    rig.main.pose.bones["HP_Camera_Iron"].location.y = -0.04
    rig.main.pose.bones["HP_Root"].scale = 1, 1, 1.001
    bpy.context.view_layer.update()
    assert (in_viewport(rig, ["Function_Muzzle"]) - before)[0, 1] == pytest.approx(0.04, abs=1e-3)
    rig.main.data.bones["HP_Camera_Iron"]["magnification"] = 2.0  # the base pose is read again
    views.refresh()
    assert math.tan(math.radians(fov_on_screen() / 2)) == pytest.approx(math.tan(math.radians(30)) / 2)
    assert rig.main.pose.bones["HP_Camera_Iron"].location.y == pytest.approx(-0.04)


def test_a_scope_past_the_longest_lens_keeps_its_field_of_view_on_a_smaller_screen():
    rig = start(place="optical")
    full = views.view_in(area()).screen[3]
    rig.main.data.bones["HP_Camera_Optical"]["magnification"] = 25.0
    views.refresh()
    assert math.tan(math.radians(fov_on_screen() / 2)) == pytest.approx(math.tan(math.radians(30)) / 25)
    assert views.view_in(area()).screen[3] < full / 2


@pytest.mark.slow
def test_a_baked_take_is_not_given_its_feel_twice():
    take = Take(1.0, (Input(0.1, fire=True), Input(0.3, aim=True)))
    rig = open_sample("rifle")
    for clip in rig.own_clips:
        api.set_clip_role(rig, clip.name, "none")
    setup = ShooterSetup(rig := api.find_rig(), Options())
    shelf.put(take, "burst")
    assert bpy.ops.gunfeel.bake_performance() == {"FINISHED"}
    views.switch_on(area(), "hip")
    rig, game = api.find_rig(), setup.game(Options(), None)
    for line in take.input:
        game.feed(line)
    game.advance_to(12 / rig.fps)
    wanted = (np.linalg.inv(game.camera) @ game.worlds[game.figure.index["Function_Muzzle"]])[:3, 3]
    first = int(rig.main.animation_data.action.frame_range[0])
    assert muzzle_at(rig, first + 12)[0] == pytest.approx(wanted, abs=1e-3)


def viewport_state():
    """Every plain setting of the viewport."""
    space = area().spaces.active
    return {
        (type(owner).__name__, prop.identifier): repr(getattr(owner, prop.identifier))
        if prop.type == "ENUM" or prop.type == "POINTER"
        else np.array(getattr(owner, prop.identifier)).tolist()
        for owner in (space, space.overlay, space.shading, space.region_3d)
        for prop in owner.bl_rna.properties
        if not (prop.is_readonly or prop.identifier in ("view_matrix", "studio_light"))
    }


def contents():
    kinds = (prop.identifier for prop in bpy.data.bl_rna.properties if prop.type == "COLLECTION")
    names = {kind: sorted(data.name for data in getattr(bpy.data, kind)) for kind in kinds}
    poses = [np.array(b.matrix_basis).tolist() for o in bpy.data.objects if o.pose for b in o.pose.bones]
    return names, poses, viewport_state()


def test_a_file_saved_in_player_view_is_the_file_saved_without_it_and_so_is_its_export(tmp_path):
    saved, exported = [], []
    for name in ("off", "on"):
        rig = open_sample("pistol")
        api.play_clip(rig, rig.clip("reload"))
        rig.scene.tool_settings.use_keyframe_insert_auto = True
        area().spaces.active.lock_object = rig.main
        if name == "on":
            views.switch_on(area(), "hip")
        rig.scene.frame_set(15)
        (tmp_path / name).mkdir()
        shown = viewport_state()
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / name / "gun.blend"))
        assert viewport_state() == shown and views.is_on(area()) == (name == "on")
        api.export(api.find_rig(), tmp_path / name / "out", "gun")
        exported.append({p.name: p.read_bytes() for p in (tmp_path / name / "out").rglob("*") if p.is_file()})
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / name / "gun.blend"), load_ui=True)
        assert not views.is_on(area())
        saved.append(contents())
    assert saved[0] == saved[1]
    assert exported[0] and exported[0] == exported[1]


@pytest.mark.parametrize("ending", ["switch", "undo", "error", "no gun", "disabling"])
def test_every_ending_leaves_all_as_it_was(ending, monkeypatch):
    import gunfeel

    rig = open_sample("pistol")
    api.play_clip(rig, rig.clip("reload"))
    rig.scene.frame_set(15)
    bpy.ops.ed.undo_push()
    before = contents()
    with bpy.context.temp_override(area=area()):
        bpy.ops.gunfeel.player_view("EXEC_DEFAULT", True)
    assert viewport_state() != before[2]
    if ending == "undo":
        shown = muzzle_at(rig, 15)
        tuning.set_value(rig.main, "ads.hip_offset", (0.2, 0.2, 0.0))
        bpy.ops.ed.undo_push()
        views.refresh()
        bpy.ops.ed.undo()
        views.tick()
        assert in_viewport(api.find_rig(), ["Function_Muzzle"]) == pytest.approx(shown, abs=1e-6)
    if ending in ("switch", "undo"):
        with bpy.context.temp_override(area=area()):
            bpy.ops.gunfeel.player_view()
    elif ending == "error":
        monkeypatch.setattr("gunfeel.core.preview.feel_track.FeelTrack.at", lambda *_: 1 / 0)
        rig.scene.frame_set(15)
        assert "ZeroDivisionError" in results.last.lines["player_view"][0]
    elif ending == "no gun":
        for obj in rig.objects:
            bpy.data.objects.remove(obj)
        views.tick()
        assert results.last.lines["player_view"] and viewport_state() == before[2]
        return
    else:
        gunfeel.unregister()
        gunfeel.register()
    assert not views.is_on(area())
    assert contents() == before


def test_navigation_is_undone_and_the_camera_view_ends_it():
    rig, view = start(), area().spaces.active.region_3d
    before = in_viewport(rig, ["HP_Root"])
    view.view_location.x += 1
    view.view_distance, view.view_perspective = 3, "ORTHO"
    views.tick()
    assert in_viewport(rig, ["HP_Root"]) == pytest.approx(before) and view.view_perspective == "PERSP"
    with bpy.context.temp_override(area=area()):
        bpy.ops.gunfeel.look_through()
    views.tick()
    assert not views.is_on(area()) and view.view_perspective == "CAMERA"


def test_bad_input_is_named_and_the_last_good_view_stays():
    rig = start()
    with pytest.raises(InputError, match="optical"):
        views.switch_on(area(), "optcal")
    before = muzzle_at(rig, 9)
    settings_of(rig.main).profile = "//missing.yaml"
    views.refresh()
    assert "missing.yaml" in views.problem and muzzle_at(rig, 9) == pytest.approx(before)
    settings_of(rig.main).profile = "rifle"
    rig.main.data.bones["HP_Camera_Iron"]["magnification"] = 0.0
    views.refresh()
    assert "magnification" in views.problem
    rig.main.data.bones["HP_Camera_Iron"]["magnification"] = 1.0
    rig.main.name = "Renamed"
    muzzle_at(rig, 3)
    views.refresh()
    assert not views.problem and views.is_on(area())
    shelf.put(Take(1.0, (Input(0.5, sight="thermal"),)))
    player_view_settings().feel = "take"
    views.refresh()
    assert "thermal" in views.problem and muzzle_at(rig, 40).any()
