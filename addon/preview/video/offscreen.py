"""Draws the preview's pictures into memory, with or without a window."""

# Blender's stubs lack the constructors of the gpu types.
# mypy: disable-error-code="call-arg"

import functools
import os
import subprocess
import sys

import bpy
import gpu
import numpy as np
from mathutils import Matrix

from ....core.errors import InputError
from ....core.maths.transforms import Array
from ....core.preview.picture import Picture
from ..render import Renderer

_TRIAL = "import bpy, gpu, os; os.write(1, b'<trying>'); gpu.init(); os.write(1, b'<ready>'); os._exit(0)"
_LONGEST_TRIAL = 120  # seconds


@functools.cache
def start_drawing() -> None:
    """Gets the GPU ready where Blender has no window, or raises with the reason that it cannot."""
    if not bpy.app.background:
        return
    if not hasattr(gpu, "init"):
        raise InputError(
            f"Blender {bpy.app.version_string} cannot draw without a window. Use Blender 5.2 or later "
            "(the bpy package on Python 3.13), or open the file and use Preview > Review Video."
        )
    # Two versions of Mesa that share a shader cache can crash each other, and with it a running Blender.
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
    if not _has_driver():
        raise InputError(
            "Blender found no graphics driver that draws without a window. On Linux, install EGL and Mesa "
            "(on Debian and Ubuntu: apt install libegl1 libgl1-mesa-dri). "
            "Or open the file in Blender and use Preview > Review Video."
        )
    gpu.init()


def _has_driver() -> bool:
    """Tries to start the GPU in a second Blender, because without a driver that crashes the process."""
    program = bpy.app.binary_path
    python = (
        [program, "-b", "--factory-startup", "--python-expr"] if program else [sys.executable, "-P", "-c"]
    )
    try:
        said = subprocess.run([*python, _TRIAL], capture_output=True, timeout=_LONGEST_TRIAL).stdout
    except subprocess.TimeoutExpired as error:
        said = error.stdout or b""
    return b"<ready>" in said or b"<trying>" not in said  # one that never started proves nothing


def photograph(renderer: Renderer, picture: Picture, size: tuple[int, int], samples: int = 2) -> Array:
    """The picture as rows of red, green and blue bytes, from the top, in the screen's own colours."""
    width, height = size
    screen = gpu.types.GPUOffScreen(width, height)
    try:
        with screen.bind(), gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():
            gpu.matrix.load_identity()
            gpu.matrix.load_projection_matrix(
                Matrix.Translation((-1, -1, 0)) @ Matrix.Diagonal((2 / width, 2 / height, 1, 1))
            )
            renderer.draw(picture, (0, 0, width, height), samples)
            drawn = gpu.state.active_framebuffer_get()  # type: ignore[attr-defined]  # not in the stubs
            pixels = drawn.read_color(0, 0, width, height, 4, 0, "UBYTE")
    finally:
        screen.free()
    pixels.dimensions = 4 * width * height
    return np.array(pixels, "u1").reshape(height, width, 4)[::-1, :, :3]
