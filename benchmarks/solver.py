"""The cost of a weapon's step with every layer on, against a 60 Hz frame and against itself ten minutes on.

Run `python benchmarks/solver.py`. It counts CPU time, so other programs matter little. It exits 1 on a miss.
"""

import math
import statistics
import time

from gunfeel.core.control.timeline import Event, Timeline
from gunfeel.core.feel.profile import load_profile
from gunfeel.core.feel.take import Input, WeightSpan
from gunfeel.core.weapon.clips import GunClips
from gunfeel.core.weapon.weapon import Weapon
from measure import finish, within

FPS = 60
BURST, ROUND = 600, 6  # seconds in all, and in which all that the player does comes round
MOST_OF_A_FRAME = 0.015
MOST_GROWTH = 1.2


def firing() -> Weapon:
    timelines = {
        "idle": Timeline(120),
        "fire": Timeline(10, events=(Event("eject", 2),)),
        "reload": Timeline(60, events=(Event("ammo", 40),)),
    }
    clips = GunClips(timelines, {name: name for name in timelines})
    weapon = Weapon(load_profile("machine_pistol"), clips=clips)
    weapon.add_reserve(100_000)
    weapon.feed(Input(0, aim=True, fire=True, move=(0, 1), sight="optical"))
    return weapon


def play_a_second(weapon: Weapon) -> float:
    """The CPU time of one step, with mouse input on each, other controls each second, and reloads."""
    is_odd = round(weapon.time) % 2 == 1
    started = time.process_time()
    weapon.feed(Input(weapon.time, peek=1 if is_odd else -1, airborne=is_odd, hold_breath=is_odd))
    weapon.feed(
        Input(weapon.time, feel_weight=WeightSpan(0.5, weight=0.5), reload=round(weapon.time) % 3 == 2)
    )
    for _ in range(FPS):
        weapon.feed(Input(weapon.time, look=(90 * math.sin(weapon.time), 5 * math.cos(weapon.time))))
        weapon.step(1 / FPS)
    return (time.process_time() - started) / FPS


def main() -> None:
    old, fresh = firing(), firing()
    rounds = (statistics.mean(play_a_second(old) for _ in range(ROUND)) for _ in range(BURST // ROUND))
    step = statistics.median(rounds)
    # Taking turns gives both solvers the same machine.
    growth = statistics.median(play_a_second(old) / play_a_second(fresh) for _ in range(30))
    within(f"A step of {step * 1e6:.0f} µs, of a 60 Hz frame", step * FPS, MOST_OF_A_FRAME, "{:.2%}")
    within("After ten minutes of fire, against a fresh weapon's step", growth, MOST_GROWTH)
    finish()


if __name__ == "__main__":
    main()
