"""A take's reloads are baked by every route, and follow the animator's reload clip."""

from pathlib import Path

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers
from gunfeel.addon.blender import actions
from gunfeel.addon.preview.baking import bake_performance
from gunfeel.addon.preview.takes import baked_take
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.take import Take as FightTake
from gunfeel.core.control.timeline import Event
from gunfeel.core.feel.take import Input, Take
from support import guns, truth
from support.blender import command, open_sample
from support.markup import frames, held

TAKE = Take(2, (Input(1, reload=True),))  # the reload starts on frame 30


@pytest.fixture(autouse=True)
def gun(addon):
    guns.empty_scene(fps=30)
    made = guns.spec_gun()
    guns.key(made, "reload", {guns.bone("Magazine"): {0: (0, 0, 0), 10: (0, 0, -0.1), 20: (0, 0, 0)}})
    return made


def set_drop(metres, action="reload"):
    """Moves the magazine's lowest key."""
    path = guns.bone("Magazine")
    curves = actions.curves(bpy.data.actions[action])
    (curve,) = (curve for curve in curves if (curve.data_path, curve.array_index) == (path, 2))
    min(curve.keyframe_points, key=lambda key: key.co.y).co.y = -metres
    curve.update()


def drop(action="feel_take"):
    """How far down Blender shows the magazine, ten frames into the reload."""
    truth.play({"Gun": action})
    truth.go(40)
    return pytest.approx(-bpy.data.objects["Gun"].pose.bones["Magazine"].location.z, abs=1e-5)


def joined():
    return [action.name for action in bpy.data.actions if action.name.startswith("under_")]


def open_first_release():
    """The file holds this gun and take, a sound on frame 4 of the reload, and the animator's marker."""
    api.open_file(Path(__file__).parents[1] / "fixtures" / "recording_format_1.blend")


def rebake(force=False):
    return api.bake(api.find_rig(), force)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("bake", [api.bake_take, api.bake_and_play, bake_performance])
def test_each_route_plays_the_reload_and_follows_a_change_to_it(bake, tmp_path):
    bake(api.find_rig(), TAKE)
    assert drop() == 0.1 and "feel_take" not in rebake().baked
    set_drop(0.25)
    assert "was baked before" in " ".join(api.export(api.find_rig(), tmp_path, "gun").notes)
    assert "feel_take" in rebake().baked
    assert drop() == 0.25 and baked_take(api.find_rig(), "feel_take") == TAKE
    assert "was baked before" not in " ".join(api.export(api.find_rig(), tmp_path, "gun").notes)


def test_a_recording_that_the_first_release_baked_is_baked_again_whole():
    open_first_release()
    bpy.data.actions[joined()[0]].pose_markers.new("underneath").frame = 9
    assert drop() == 0.1 and baked_take(api.find_rig(), "feel_take") == TAKE
    set_drop(0.25)
    assert "feel_take" in rebake().baked and drop() == 0.25 and not joined()
    assert held(bpy.data.actions["feel_take"]) == [("sound", 34, None)]
    assert frames(bpy.data.actions["feel_take"]).items() >= {"check this": 7, "underneath": 9}.items()


def test_a_take_follows_the_reloads_events_even_past_its_own_end():
    fade = {"layers": [], "weight": 0.0, "fade": 0.1}
    markers.write(bpy.data.actions["reload"], [Entry(Event("feel_weight", 15, 20, fade))])
    bake_performance(api.find_rig(), Take(1.2, TAKE.input))
    markers.write(bpy.data.actions["reload"], [Entry(Event("sound", 4))])
    assert rebake().kept == []
    assert held(bpy.data.actions["feel_take"]) == [("sound", 34, None)]


def test_an_object_that_the_reload_no_longer_moves_leaves_the_take(gun):
    charm = guns.add("Charm")
    charm.parent, charm.parent_type, charm.parent_bone = gun, "BONE", "Body"
    guns.key(charm, "reload_Charm", {"location": {0: (0, 0, 0), 20: (0, 0, 0.1)}})
    bake_performance(api.find_rig(), TAKE)
    assert "feel_take_Charm" in bpy.data.actions
    bpy.data.actions.remove(bpy.data.actions["reload_Charm"])
    rebake()
    assert not [action.name for action in bpy.data.actions if "Charm" in action.name]


def test_an_edited_joined_clip_stays_until_replace_edited():
    open_first_release()
    set_drop(0.4, *joined())
    set_drop(0.25)
    assert "has been edited" in " ".join(rebake().notes) and drop() == 0.4
    rebake(force=True)
    assert drop() == 0.25


def test_a_polished_take_is_left_whole():
    bake_performance(api.find_rig(), TAKE)
    set_drop(0.4, "feel_take")
    set_drop(0.25)
    assert rebake().kept == ["feel_take"] and drop() == 0.4


@pytest.mark.parametrize("is_old", [False, True])
def test_a_take_keeps_its_reloads_when_the_reload_clip_goes(is_old):
    open_first_release() if is_old else bake_performance(api.find_rig(), TAKE)
    bpy.data.actions["reload"].name = "swap"
    assert "no reload clip" in " ".join(rebake().notes)
    assert drop() == 0.1 and baked_take(api.find_rig(), "feel_take") == TAKE


def test_a_take_over_another_takes_joined_clip_stays_itself():
    other = Take(2, (Input(0, aim=True),))
    open_first_release()
    api.bake_take(api.find_rig(), other, "other", *joined())
    assert baked_take(api.find_rig(), "feel_other") == other
    api.bake_take(api.find_rig(), other, "other")
    assert len(joined()) == 1


def test_a_chosen_clip_stands_in_for_the_reloads_and_the_bake_says_so():
    assert "left out" in " ".join(api.bake_take(api.find_rig(), TAKE, over="reload").notes)
    assert drop() == 0 and not joined()


def test_a_bake_that_fails_leaves_no_action():
    with pytest.raises(api.InputError, match="thermal"):
        api.bake_take(api.find_rig(), Take(2, (*TAKE.input, Input(0, sight="thermal"))))
    assert bpy.data.actions.keys() == ["reload"]


@pytest.mark.slow
def test_the_export_command_takes_a_character_with_a_baked_take(tmp_path):
    bake_performance(open_sample("swordsman"), FightTake(0.5))
    api.save_file(tmp_path / "fighter.blend")
    done = command("export", "fighter.blend", "-o", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_take_of_the_first_release_gains_the_fire_clip_only_when_asked():
    api.open_file(Path(__file__).parents[1] / "fixtures" / "format_1" / "gun.blend")
    guns.key(
        api.find_rig().main, "fire", {guns.bone("Body", "scale"): {0: (1, 1, 1), 2: (1, 2, 1), 4: (1, 1, 1)}}
    )

    def has_fire():
        return guns.bone("Body", "scale") in {
            c.data_path for c in actions.curves(bpy.data.actions["feel_take"])
        }

    assert "still without the fire clip" in " ".join(rebake().notes) and not has_fire()
    rebake(force=True)
    assert has_fire()
