"""Which panels the sidebar shows for each kind of rig, their order, and their pages of the manual."""

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api, registration
from gunfeel.addon.blender import cache
from gunfeel.addon.ui import relevance
from gunfeel.operators.manual import page_file
from gunfeel.panels.base import Sidebar
from gunfeel.panels.clips import listed_rows
from support import guns
from support.blender import open_sample

pytestmark = pytest.mark.usefixtures("addon")
GUN = ["Rig", "Clips", "Player View", "Feel", "Events", "Preview", "Bake", "Export"]
CHARACTER = ["Rig", "Clips", "Events", "Moveset", "Attack Shapes", "Hurtboxes", "Preview", "Bake", "Export"]


def panels():
    return [cls for cls in registration.interface_classes() if issubclass(cls, Sidebar)]


def sidebar():
    cache.clear()
    tops = [cls for cls in panels() if cls.bl_space_type == "VIEW_3D" and not hasattr(cls, "bl_parent_id")]
    tops.sort(key=lambda cls: cls.bl_order)
    return [cls.bl_label for cls in tops if not hasattr(cls, "poll") or cls.poll(bpy.context)]


def add_armature(*bones):
    bpy.ops.object.armature_add(location=(9, 0, 0), enter_editmode=True)
    for name in bones:
        bpy.context.object.data.edit_bones.new(name).tail = (0, 0, 1)
    bpy.ops.object.mode_set(mode="OBJECT")


def test_a_gun_has_a_guns_panels_until_all_are_asked_for():
    open_sample("pistol")
    assert sidebar() == GUN
    bpy.context.scene.gunfeel.show_all_panels = True
    assert set(sidebar()) == {*GUN, *CHARACTER}


def test_a_character_has_a_characters_panels_until_all_are_asked_for():
    open_sample("swordsman")
    assert sidebar() == CHARACTER and not relevance.shows_conform()
    bpy.context.scene.gunfeel.show_all_panels = True
    assert "Feel" in sidebar() and relevance.shows_conform()


def test_an_empty_scene_has_only_the_rig_panel():
    guns.empty_scene()
    assert sidebar() == ["Rig"]


def test_a_bare_gun_gains_its_panels_when_it_is_conformed():
    guns.empty_scene()
    guns.skinned_gun()
    assert sidebar() == ["Rig", "Clips", "Events", "Export"] and relevance.shows_conform()
    bpy.ops.gunfeel.conform()
    assert sidebar() == GUN


@pytest.mark.parametrize(("bone", "may_be_a_gun"), [("thigh.L", False), ("Bone.001", True)])
def test_a_rig_without_a_moveset_is_offered_one_and_conform_too_if_in_doubt(bone, may_be_a_gun):
    guns.empty_scene()
    add_armature(bone)
    assert sidebar() == CHARACTER and relevance.shows_conform() == may_be_a_gun


def test_a_character_beside_a_gun_has_its_panels_while_it_is_active():
    open_sample("pistol")
    add_armature("thigh.L")
    assert {"Moveset", "Hurtboxes", "Feel"} <= set(sidebar())


def test_what_a_rig_holds_is_never_hidden():
    open_sample("pistol")
    gun = api.find_rig().main
    gun.gunfeel_hitboxes.boxes.add()
    assert set(sidebar()) - set(GUN) == {"Hurtboxes"}
    gun.gunfeel_attack_shapes.boxes.add()
    bpy.ops.gunfeel.moveset_add(section="commands")
    assert set(sidebar()) == {*GUN, *CHARACTER}
    open_sample("swordsman")
    api.find_rig().main.gunfeel.profile = "smg"
    assert "Feel" in sidebar()


def test_baked_clips_fold_away_unless_playing_or_searched_for():
    def names(search=""):
        return {row.name for row in listed_rows(search)}

    open_sample("pistol")
    own = {clip.name for clip in api.find_rig().own_clips}
    bpy.ops.gunfeel.bake()
    assert names() == own and "feel_peek" in names("PEEK")
    bpy.ops.gunfeel.play_clip(clip="feel_peek")
    assert names() == own | {"feel_peek"}
    bpy.context.window_manager.gunfeel_clips.show_baked = True
    assert names() == {clip.name for clip in api.find_rig().clips}
    bpy.context.window_manager.gunfeel_clips.show_baked = False


def test_each_panel_links_to_a_page_that_exists():
    for cls in panels():
        if cls.page or not hasattr(cls, "bl_parent_id"):
            assert page_file(cls.page).is_file()
    assert bpy.ops.gunfeel.open_manual(page="export") == {"FINISHED"}
    with pytest.raises(RuntimeError, match="is not in"):
        bpy.ops.gunfeel.open_manual(page="../README")
