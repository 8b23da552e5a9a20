"""Playing a preview without a window."""

import itertools
import math

import bpy
import numpy as np
from gunfeel.core.maths.transforms import angle_of, rigid

FRAME = 1 / 60
LOOKING_ALONG_Y = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1.0]])


def play(session, seconds, /, ticks=(FRAME,), mouse=(0, 0), shown=None, **keys):
    """A key goes down with True, up with False, and is tapped with "tap". `mouse` is in pixels a second."""
    for key, how in keys.items():
        session.controls.key(key, bool(how))
        if how == "tap":
            session.controls.key(key, False)
    for tick in itertools.cycle(ticks):
        if seconds < 1e-6:
            return
        seconds -= tick
        session.controls.mouse(mouse[0] * tick, mouse[1] * tick)
        session.tick(tick)
        if shown is not None:
            shown.append((session.game.time, session.picture(16 / 9), session.game.worlds))


def texts(session):
    return [text.text for text in session.picture(16 / 9).hud.texts]


def go_to(seconds):
    scene = bpy.context.scene
    frame = seconds * scene.render.fps
    scene.frame_set(int(frame), subframe=frame % 1)


def bones_in_blender(names):
    """Their world matrices in metres, from whichever armature has each."""
    found, depsgraph = {}, bpy.context.evaluated_depsgraph_get()
    for obj in (obj.evaluated_get(depsgraph) for obj in bpy.context.scene.objects if obj.pose):
        found |= {bone.name: obj.matrix_world @ bone.matrix for bone in obj.pose.bones if bone.name in names}
    return {name: in_metres(matrix) for name, matrix in found.items()}


def in_metres(matrix):
    matrix = rigid(np.array(matrix))
    matrix[:3, 3] *= bpy.context.scene.unit_settings.scale_length
    return matrix


def gap(first, second):
    """Millimetres and degrees."""
    first, second = rigid(first), rigid(second)
    return 1000 * np.linalg.norm(first[:3, 3] - second[:3, 3]), angle_of(np.linalg.inv(first) @ second)


def gaps_on_screen(session, shown):
    """The worst gap of each bone as the camera sees it, and of the field of view."""
    index, worst, fov = session.game.figure.index, {}, 0
    for time, picture, worlds in shown:
        go_to(time)
        camera = bpy.context.scene.camera.evaluated_get(bpy.context.evaluated_depsgraph_get())
        from_camera = np.linalg.inv(in_metres(camera.matrix_world) @ LOOKING_ALONG_Y)
        for name, matrix in bones_in_blender(index).items():
            seen = gap(from_camera @ matrix, np.linalg.inv(picture.camera) @ worlds[index[name]])
            worst[name] = np.maximum(worst.get(name, 0), seen)
        fov = max(fov, abs(math.degrees(camera.data.angle_y) - picture.gun_fov))
    return worst, fov


def assert_close(worst):
    millimetres, degrees = np.max(list(worst.values()), axis=0)
    print(f"{millimetres:.4f} mm, {degrees:.4f}°")
    assert millimetres < 0.1 and degrees < 0.02, {
        k: v for k, v in worst.items() if v[0] >= 0.1 or v[1] >= 0.02
    }
