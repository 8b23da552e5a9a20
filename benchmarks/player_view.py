"""What Player View adds to a frame change, against a 60 Hz frame.

That is the frame's handler and a tick of the timer, with the slower look at the file five times a second.
Each frame is new to it. Run `python benchmarks/player_view.py`. It counts CPU time, and exits 1 on a miss.
"""

import statistics
import time
from collections.abc import Sequence
from pathlib import Path

import bpy
import gunfeel
from gunfeel import api
from gunfeel.addon.player_view import views
from gunfeel.addon.properties.preview import player_view_settings
from measure import finish, within

FPS = 60
LOOKS_A_SECOND = 5
MOST_OF_A_FRAME = 0.10

SAMPLES = Path(gunfeel.__file__).parent / "sample_rigs"


def play(frames: Sequence[int], is_on: bool) -> float:
    """The CPU time of one frame change."""
    started = time.process_time()
    for number, frame in enumerate(frames):
        bpy.context.scene.frame_set(frame)
        if is_on:
            (views.tick if number % (FPS // LOOKS_A_SECOND) else views.refresh)()
    return (time.process_time() - started) / len(frames)


def added(area: bpy.types.Area, place: str, frames: Sequence[int]) -> float:
    """Off and on take turns, which gives both the same machine."""
    differences = []
    for _ in range(9):
        without = play(frames, is_on=False)
        views.switch_on(area, place)
        differences.append(play(frames, is_on=True) - without)
        assert views.is_on(area)
        views.switch_off(area)
    return statistics.median(differences)


def main() -> None:
    gunfeel.register()
    api.open_file(SAMPLES / "rifle_arms.blend")
    api.play_clip(rig := api.find_rig(), rig.clip("reload"))
    area = next(a for a in bpy.context.window_manager.windows[0].screen.areas if a.type == "VIEW_3D")
    forwards = range(1, 2 * FPS + 1)
    print(f"A frame change without it: {play(forwards, is_on=False) * 1000:.2f} ms")
    for name, feel, place, frames in (
        ("Walking, from the hip", "walking", "hip", forwards),
        ("Firing, through the scope", "firing", "optical", forwards),
        ("Firing, played backwards", "firing", "hip", forwards[::-1]),
    ):
        player_view_settings().feel = feel
        within(f"{name}, of a frame", added(area, place, frames) * FPS, MOST_OF_A_FRAME, "{:.1%}")
    finish()


if __name__ == "__main__":
    main()
