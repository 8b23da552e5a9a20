"""The Moveset panel's reload button, pressed in windowed Blender."""

import pytest
from support.blender import SAMPLES
from support.window import run_in_window

pytestmark = pytest.mark.window

SCRIPT = """
from dataclasses import replace

import bpy
from bl_ext.user_default.gunfeel import api
from bl_ext.user_default.gunfeel.addon.rig.moveset import store_moveset, stored_moveset
from in_window import *
from in_window_panels import show_only


def steps():
    yield from open_blend(SAMPLES + "/swordsman.blend")
    armature, file, seen = api.find_rig().main, FOLDER / "orc.yaml", []
    bpy.context.view_layer.objects.active = armature
    file.write_text(f"extends: {SAMPLES}/swordsman.yaml")
    api.apply_moveset_file(api.find_rig(), file)
    yield from open_sidebar()
    yield from show_only("moveset")
    x, y = yield from find_button("reload_moveset", across=0.83)
    for buffer, answer in ((0.3, ""), (0.4, "ESC"), (0.4, "RET")):
        file.write_text(f"extends: {SAMPLES}/swordsman.yaml\\nbuffer: {buffer}")
        if answer:
            store_moveset(armature, replace(stored_moveset(armature), buffer=1))
        yield from tap("LEFTMOUSE", x, y)
        yield from screenshot(FOLDER / f"reload{answer}.png")
        if answer:
            yield from tap(answer, x, y)
            yield from wait()
        seen.append(stored_moveset(armature).buffer)
    return seen
"""


def test_it_reloads_at_once_and_asks_before_it_undoes_an_edit(tmp_path):
    assert run_in_window(f"{SCRIPT}\nSAMPLES = {str(SAMPLES)!r}", tmp_path) == [0.3, 1, 0.4]
