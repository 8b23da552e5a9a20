"""What the benchmarks that need Blender share. Run them on a quiet machine: they count elapsed time."""

import os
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


def finish() -> NoReturn:
    """Exits at once, with 1 after a miss. bpy 4.2 can crash, and 4.5 hang, in an ordinary exit."""
    sys.stdout.flush()
    os._exit(int(bool(_missed)))
