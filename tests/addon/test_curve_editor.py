import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import tuning
from gunfeel.addon.rig.profile import live_profile
from gunfeel.addon.ui import curve_editor
from gunfeel.addon.ui.overview import scene_armature
from gunfeel.core.maths.curves import NAMED, Curve
from support.blender import open_sample
from support.tuning import reopen, undoable

PATH = "sway.curve"
XS = [index / 100 for index in range(101)]


@pytest.fixture(autouse=True)
def opened(addon):
    open_sample("pistol")
    bpy.ops.ed.undo_push()
    undoable(bpy.ops.gunfeel.edit_curve, path=PATH)


def mapping():
    return curve_editor.widget(scene_armature(), PATH).mapping


def drawn():
    mapping().initialize()
    return [mapping().evaluate(mapping().curves[0], x) for x in XS]


def solved():
    return [live_profile(scene_armature()).sway.curve(x) for x in XS]


def drag(index, place, handle="AUTO"):
    point = mapping().curves[0].points[index]
    point.location, point.handle_type = place, handle
    mapping().update()


@pytest.mark.parametrize("name", sorted(set(NAMED) - {"instant"}))
def test_a_named_curve_is_shown_and_stays_named(name):
    bpy.context.scene.gunfeel_feel.sway__curve = name
    curve_editor.sync()
    curve_editor.sync()
    assert drawn() == pytest.approx([NAMED[name](x) for x in XS], abs=0.06)
    assert live_profile(scene_armature()).sway.curve == Curve(name)


def test_the_solver_gets_the_curve_that_blender_draws():
    drag(2, (0.3, 1.2))
    curve_editor.sync()
    assert solved() == pytest.approx(drawn(), abs=2e-3)
    assert solved()[30] == pytest.approx(1.2, abs=2e-3)
    assert bpy.context.scene.gunfeel_feel.sway__curve == "keyed"


def test_a_dragged_curve_reopens_with_its_handles_and_leaves_nothing_else(tmp_path):
    drag(2, (0.3, 0.1), "VECTOR")
    drag(4, (0.7, 1.1))
    curve_editor.sync()
    before = drawn()
    reopen(tmp_path / "gun.blend", without_addon=True)
    assert not bpy.data.node_groups
    bpy.ops.gunfeel.edit_curve(path=PATH)
    assert drawn() == pytest.approx(before, abs=5e-3)


def test_undo_and_redo_of_a_drag_that_was_stored_late():
    before = solved()
    drag(2, (0.3, 1.2))
    bpy.ops.ed.undo_push()  # the widget's own, as the mouse is released
    curve_editor.sync()
    bpy.ops.ed.undo()
    curve_editor.sync()
    assert (solved(), scene_armature().gunfeel.overrides) == (before, "")
    bpy.ops.ed.redo()
    curve_editor.sync()
    assert solved()[30] == pytest.approx(1.2, abs=2e-3)


def test_undo_walks_back_through_several_late_edits_and_others():
    shapes = [solved()]
    for height in (1.2, 0.1):
        drag(2, (0.3, height))
        bpy.ops.ed.undo_push()
        curve_editor.sync()
        shapes.append(solved())
    undoable(bpy.ops.gunfeel.edit_curve, path="peek.curve")
    undoable(bpy.ops.gunfeel.use_preset, preset="smg")
    for wanted in (shapes[2], shapes[2], shapes[1], shapes[0]):
        bpy.ops.ed.undo()
        assert solved() == wanted
    for wanted in shapes[1:]:
        bpy.ops.ed.redo()
        assert solved() == wanted


def test_reverting_resets_the_widget():
    before = drawn()
    drag(2, (0.3, 1.2))
    curve_editor.sync()
    tuning.revert(scene_armature(), PATH)
    curve_editor.sync()
    assert drawn() == pytest.approx(before)
    assert scene_armature().gunfeel.overrides == ""


def test_a_copy_of_the_gun_keeps_its_own_curve():
    twin = scene_armature().copy()
    drag(2, (0.3, 1.2))
    bpy.ops.gunfeel.edit_curve(path=PATH)
    assert curve_editor.widget(scene_armature(), PATH) is None
    assert live_profile(twin).sway.curve.name
    assert not live_profile(scene_armature()).sway.curve.name


def test_a_tall_curve_is_not_clipped():
    tuning.set_value(scene_armature(), PATH, [[0, 0], [0.5, 3.4], [1, -2]])
    curve_editor.sync()
    assert (drawn()[50], drawn()[100]) == pytest.approx((3.4, -2), abs=0.01)
