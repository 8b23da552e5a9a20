"""Our share of a preview tick, against a 60 Hz frame and against itself a thousand shots on.

That is input, the solver or controller, bullets, the pose, and the arrays and text that go to the GPU.
Run `python benchmarks/preview.py`, with gunfeel[bpy,gamepad]. It counts CPU time, and exits 1 on a miss.
"""

import math
import statistics
import time
from pathlib import Path

import bpy  # noqa: F401 (mathutils needs it first)
import gunfeel
from gunfeel.addon import tuning
from gunfeel.addon.files import opening
from gunfeel.addon.preview.session import Session
from gunfeel.addon.properties.preview import chosen
from gunfeel.addon.rig.rig import find_rig
from gunfeel.core.preview.settings import Options
from gunfeel.core.preview.shooter import Shooter
from gunfeel.devices.controls import Handling
from measure import finish, within

FPS = 60
SHOTS = 1000
MOST_OF_A_FRAME = 0.10
MOST_GROWTH = 1.1  # the noise of the measure

SAMPLES = Path(gunfeel.__file__).parent / "sample_rigs"


def play_a_second(session: Session, keys: dict[int, tuple[str, bool]], rise: float = 0.0) -> float:
    """The CPU time of one tick. The view sweeps the wall, or the sky above it, against the recoil."""
    started = time.process_time()
    for tick in range(FPS):
        if tick in keys:
            session.controls.key(*keys[tick])
        right, _, up = session.game.camera[:3, 1] if isinstance(session.game, Shooter) else (0, 1, 0)
        session.controls.mouse(4 * math.cos(math.tau * tick / FPS) - 100 * right, 100 * (rise - up))
        session.options, session.handling = chosen(Options), chosen(Handling)
        session.tick(1 / FPS)
        picture = session.picture(16 / 9)
        picture.sprites.array()
        picture.hud.array()
    return (time.process_time() - started) / FPS


def main() -> None:
    opening.open_file(SAMPLES / "rifle_arms.blend")
    tuning.set_value(find_rig().main, "fire.rpm", 900)
    tuning.set_value(find_rig().main, "ammo.magazine", 10_000)
    firing = {0: ("leftmouse", True), 5: ("rightmouse", True), 35: ("rightmouse", False)}
    old, fresh = Session(find_rig()), Session(find_rig())
    old.start_recording()
    fresh.start_recording()
    ticks = []
    while old.game.shots < SHOTS:
        ticks.append(play_a_second(old, firing))
    # Taking turns gives both the same machine.
    growth = statistics.median(play_a_second(old, firing) / play_a_second(fresh, firing) for _ in range(21))
    in_flight = [play_a_second(old, firing, 0.5) for _ in range(15)]  # misses fly the longest

    opening.open_file(SAMPLES / "swordsman.blend")
    fight, mashing = Session(find_rig()), {tick: ("j", tick % 20 == 0) for tick in range(0, FPS, 10)}
    shares = {
        "Shooter, firing and recording": statistics.median(ticks) * FPS,
        "Shooter, firing at the sky": statistics.median(in_flight) * FPS,
        "Combo, attacking": statistics.median(play_a_second(fight, mashing) for _ in range(20)) * FPS,
    }
    for name, share in shares.items():
        within(f"{name}, of a frame", share, MOST_OF_A_FRAME, "{:.1%}")
    within(f"After {SHOTS:,} shots, against a fresh preview's tick", growth, MOST_GROWTH)
    finish()


if __name__ == "__main__":
    main()
