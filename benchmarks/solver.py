"""The cost of a solver step with every layer on, against a 60 Hz frame and against itself ten minutes on.

Run `python benchmarks/solver.py`. It counts CPU time, so other programs matter little. It exits 1 on a miss.
"""

import math
import statistics
import time

from gunfeel.core.feel.profile import load_profile
from gunfeel.core.feel.solver import Solver
from gunfeel.core.feel.take import Input, WeightSpan
from measure import finish, within

FPS = 60
BURST = 600
MOST_OF_A_FRAME = 0.02
MOST_GROWTH = 1.2


def firing() -> Solver:
    solver = Solver(load_profile("smg"))
    solver.feed(Input(0, aim=True, fire=True, move=(0, 1), sight="optical"))
    return solver


def play_a_second(solver: Solver) -> float:
    """The CPU time of one step, with mouse input on each and every other control worked once a second."""
    is_odd = round(solver.time) % 2 == 1
    started = time.process_time()
    solver.feed(Input(solver.time, peek=1 if is_odd else -1, airborne=is_odd, hold_breath=is_odd))
    solver.feed(Input(solver.time, feel_weight=WeightSpan(0.5, weight=0.5)))
    for _ in range(FPS):
        solver.feed(Input(solver.time, look=(90 * math.sin(solver.time), 5 * math.cos(solver.time))))
        solver.step(1 / FPS)
    return (time.process_time() - started) / FPS


def main() -> None:
    old, fresh = firing(), firing()
    step = statistics.mean(play_a_second(old) for _ in range(BURST))
    # Taking turns gives both solvers the same machine.
    growth = statistics.median(play_a_second(old) / play_a_second(fresh) for _ in range(30))
    within(f"A step of {step * 1e6:.0f} µs, of a 60 Hz frame", step * FPS, MOST_OF_A_FRAME, "{:.2%}")
    within("After ten minutes of fire, against a fresh solver's step", growth, MOST_GROWTH)
    finish()


if __name__ == "__main__":
    main()
