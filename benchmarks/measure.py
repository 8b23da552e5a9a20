"""What the benchmarks share. Run them on a quiet machine: most count elapsed time."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NoReturn

_missed: list[str] = []


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def report(what: str, time: float, baseline: float, *, faster: float = 0, slower: float = 0) -> None:
    """Prints a time beside its baseline's, and notes a miss of the aim, which is `faster` or `slower`."""
    if slower:
        verdict, is_miss = f"{time / baseline:.2f} × the time (at most {slower:g})", time > slower * baseline
    else:
        verdict = f"{baseline / time:.1f} × the speed" + f" (at least {faster:g})" * bool(faster)
        is_miss = baseline < faster * time
    print(
        f"{what}: {time:.2f} s against {baseline:.2f} s, {verdict}{' MISSED' if is_miss else ''}", flush=True
    )
    if is_miss:
        _missed.append(what)


def within(what: str, figure: float, limit: float, form: str = "{:.2f} ×") -> None:
    """Prints a figure beside its limit, and notes a miss."""
    print(f"{what}: {form.format(figure)} (limit {form.format(limit)}){' MISSED' * (figure >= limit)}")
    if figure >= limit:
        _missed.append(what)


def command_cost(*arguments: object) -> tuple[float, float]:
    """A gunfeel command's CPU seconds, and the peak GB of its largest process. It needs Linux."""
    line = [sys.executable, "-m", "gunfeel", *map(str, arguments)]
    _, status, used = os.wait4(subprocess.Popen(line, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"gunfeel {arguments[0]} failed.")
    return used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e9


def finish() -> NoReturn:
    """Exits at once, with 1 after a miss. bpy 4.2 can crash, and 4.5 hang, in an ordinary exit."""
    sys.stdout.flush()
    os._exit(int(bool(_missed)))
