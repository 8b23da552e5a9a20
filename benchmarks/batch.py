"""What a batch costs: run again unchanged, and at ten times the files.

Run `python benchmarks/batch.py [FILE]`, on Linux or macOS. It exports copies of FILE, or of the sample
pistol, with one worker. It counts the CPU time of all processes, and exits 1 on a miss.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import gunfeel

FILES = 100
MOST_WHEN_UNCHANGED = 0.05
MOST_GROWTH = 12
MOST_MEMORY_GROWTH = 1.05


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # of the largest process, which is the worker


def export(folder: Path, *options: str) -> Cost:
    line = [sys.executable, "-m", "gunfeel", "export", ".", "-o", "out", "--jobs", "1", *options]
    started = time.monotonic()
    process = subprocess.Popen(line, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit("The export failed.")
    return Cost(used.ru_utime + used.ru_stime, time.monotonic() - started, _megabytes(used))


def _megabytes(used: resource.struct_rusage) -> float:
    return used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> int:
    source = Path(sys.argv[1]) if sys.argv[1:] else Path(gunfeel.__file__).parent / "sample_rigs/pistol.blend"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(FILES):
            shutil.copyfile(source, folder / f"gun_{number}{source.suffix}")
        tenth, whole, again = export(folder, "--shard", "1/10"), export(folder, "--force"), export(folder)
    unchanged, growth, memory = (
        again.cpu / whole.cpu,
        whole.cpu / tenth.cpu,
        whole.megabytes / tenth.megabytes,
    )
    print(f"{FILES} files: {whole.cpu:.1f} s of CPU time, {whole.wall:.1f} s on the clock")
    print(f"Unchanged: {again.cpu:.2f} s, {unchanged:.1%} of the first run (limit {MOST_WHEN_UNCHANGED:.0%})")
    print(f"Ten times the files: {growth:.1f} × the time (limit {MOST_GROWTH})")
    print(
        f"The worker's peak memory: {tenth.megabytes:.0f} MB, then {whole.megabytes:.0f} MB, "
        f"{memory:.2f} × (limit {MOST_MEMORY_GROWTH})"
    )
    return int(unchanged >= MOST_WHEN_UNCHANGED or growth > MOST_GROWTH or memory > MOST_MEMORY_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
