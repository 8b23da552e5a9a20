"""Conform on a downloaded gun. It needs Quaternius's rifle (CC0) in the folder GUNFEEL_REAL_RIGS."""

import os
from pathlib import Path

import bpy
from in_window import open_blend, press
from in_window_pictures import tidy, viewport_picture


def steps():
    yield from open_blend(Path(os.environ["GUNFEEL_REAL_RIGS"], "quaternius_rifle.blend"))
    yield from tidy()
    bpy.context.window_manager.gunfeel_conform.length = 1.1
    yield from press("gunfeel.conform")
    yield from viewport_picture("conformed", (0, 0, 0), (1, 0.2, 0.2), 1.3, width=1100, height=840)
