"""The panels of a gun, on the samples."""

import bpy
from in_window import area, inside, press, wait
from in_window_pictures import open_sample, picture, unfold, viewport_picture


def steps():
    yield from open_sample("broken")
    yield from press("gunfeel.validate")
    yield from viewport_picture("findings", (0, -0.04, 0), (1, 0.3, 0.3), 0.9)

    yield from open_sample("rifle")
    yield from unfold("export", "export_options")
    yield from press("gunfeel.export")
    yield from viewport_picture("exported", (0, 0.19, 0.03), (1, 0.5, 0.3), 1.2, height=710)

    yield from open_sample("rifle_arms")
    bpy.ops.gunfeel.bake()
    bpy.ops.gunfeel.play_clip(clip="reload")
    bpy.context.scene.frame_set(20)
    yield from unfold("clips")
    yield from viewport_picture("clips", (0, 0.14, -0.08), (-1, 0.5, 0.35), 1.4, height=690)

    yield from unfold("player_view", "gun_position", "framing")
    with inside():
        bpy.ops.gunfeel.player_view()
    area().spaces.active.overlay.show_bones = False
    yield from wait()
    yield from picture("player-view", area(), area("DOPESHEET_EDITOR"))
