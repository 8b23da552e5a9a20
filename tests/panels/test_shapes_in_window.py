import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from support.blender import open_rig, real_rig
from support.window import run_in_window

pytestmark = [pytest.mark.window, pytest.mark.real_rigs]


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("window")
    open_rig(real_rig("kaykit_knight.glb"))
    for obj in bpy.data.objects[:]:
        if obj.parent_bone.startswith("handslot") and obj.name not in ("1H_Sword", "Round_Shield"):
            bpy.data.objects.remove(obj)
    for action in bpy.data.actions:  # Blender 4.2 adds the armature's name
        action.name = action.name.removesuffix("_Rig")
    api.save_file(folder / "knight.blend")
    return run_in_window("from shapes_by_mouse import steps", folder)


def test_two_clicks_give_the_slice_its_hitbox(seen):
    first, last, box = seen["event"]
    assert box == "1H_Sword"
    assert 3 < first < 7 < last < 11  # the blade points forward at frame 7
    assert seen["sampled"]


def test_handles_are_dragged_and_each_drag_is_one_undo_step(seen):
    assert seen["end"] == pytest.approx([-30, 30, 0], abs=2)
    assert seen["radius"][2] > 0.1
    assert seen["end undone"] and seen["radius undone"]


def test_a_rename_is_followed_with_no_click_and_undone(seen):
    assert (seen["renamed"], seen["rename undone"]) == (["grip"] * 2, ["handslot.r"] * 2)
