"""The `bpy` package is built without languages, so only a Blender program can show that Chinese appears."""

import re

import pytest
from support.blender import SAMPLES
from support.window import run_in_window

pytestmark = pytest.mark.window

SCRIPT = """
import bpy
from bpy.app.translations import pgettext
from bl_ext.user_default.gunfeel import registration
from bl_ext.user_default.gunfeel.addon.ui import results, translation
from in_window import inside, open_blend, open_sidebar

def shown(group, name, item=None):
    field = group.bl_rna.properties[name]
    return pgettext((field.enum_items[item] if item else field).name, field.translation_context)

def words():
    scene, preview = bpy.context.scene, bpy.context.window_manager.gunfeel_preview
    conform, panel = bpy.ops.gunfeel.conform.get_rna_type(), bpy.types.GUNFEEL_PT_clips
    return [
        pgettext(panel.bl_label, panel.bl_rna.translation_context),
        pgettext(conform.name, conform.translation_context),
        shown(scene.gunfeel_feel, "typed_sway__roll"),
        shown(scene.gunfeel_feel, "bullet__range"),
        shown(preview, "place", "range"),
        shown(scene.gunfeel_forms.projectile, "the_path", "straight"),
    ]

def steps():
    seen = {"english": words()}
    bpy.context.preferences.view.language = "zh_HANS"
    yield from open_blend(SAMPLE)
    yield from open_sidebar()
    seen["chinese"] = words()
    messages = translation.messages(registration.interface_classes())
    seen["all"] = [(text, pgettext(text, context)) for context, text in messages]
    seen["name"] = translation.iface("Loaded {name}", name="Rifle")
    with inside():
        try:
            bpy.ops.gunfeel.remove_hitbox()
        except RuntimeError as error:
            seen["poll"] = str(error)
        bpy.ops.gunfeel.bake()
    seen["report"] = results.last.lines["bake"][0]
    bpy.ops.preferences.addon_disable(module="bl_ext.user_default.gunfeel")
    seen["disabled"] = pgettext("Bake Feel Clips", "gunfeel")
    return seen
"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    script = f"{SCRIPT}\nSAMPLE = {str(SAMPLES / 'pistol.blend')!r}"
    return run_in_window(script, tmp_path_factory.mktemp("window"))


def test_words_have_our_sense_and_not_blenders(seen):
    assert seen["english"] == ["Clips", "Conform", "Roll (°)", "Range (m)", "Range", "Straight"]
    assert seen["chinese"] == ["动画片段", "规范化", "侧倾 (°)", "最大距离 (m)", "靶场", "直线"]


def test_all_that_is_registered_is_chinese_but_for_names(seen):
    left = {text for text, shown in seen["all"] if not re.search("[\u4e00-\u9fff]", shown)}
    left = {text for text in left if re.search("[A-Za-z]", text)}  # a menu may hold plain numbers
    axes = {sign + axis for sign in "+-" for axis in "XYZ"}
    assert left == {"Godot", "three.js", "Unity", "Unreal", "glTF", "FBX", "Buff", *axes}
    assert "整层的强度。\n范围：0× 至 10×。\nYAML：sway.weight" in {shown for _, shown in seen["all"]}


def test_poll_messages_and_reports_are_chinese_and_a_users_name_stays(seen):
    assert "没有受击框" in seen["poll"]
    assert re.fullmatch(r"已烘焙 \d+ 个片段。", seen["report"])
    assert seen["name"] == "已载入 Rifle"


def test_disabling_takes_the_catalogue_away(seen):
    assert seen["disabled"] == "Bake Feel Clips"
