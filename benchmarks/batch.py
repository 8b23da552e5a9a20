"""What a batch costs: run again unchanged, and at ten times the files.

Run `python benchmarks/batch.py [FILE]`, on Linux. It exports copies of FILE, or of the sample
pistol, with one worker. It counts the CPU time of all processes, and exits 1 on a miss.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import gunfeel
from measure import command_cost, finish, within

FILES = 100
MOST_WHEN_UNCHANGED = 0.05
MOST_GROWTH = 12
MOST_MEMORY_GROWTH = 1.05


def main() -> None:
    source = Path(sys.argv[1]) if sys.argv[1:] else Path(gunfeel.__file__).parent / "sample_rigs/pistol.blend"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(FILES):
            shutil.copyfile(source, folder / f"gun_{number}{source.suffix}")
        line = ("export", folder, "-o", folder / "out", "--jobs", 1)
        tenth, tenth_peak = command_cost(*line, "--shard", "1/10")
        whole, whole_peak = command_cost(*line, "--force")
        again, _ = command_cost(*line)
    print(f"{FILES} files: {whole:.1f} s of CPU time, and {whole_peak:.2f} GB at the worker's peak")
    within("Unchanged, of the first run's time", again / whole, MOST_WHEN_UNCHANGED, "{:.1%}")
    within("The time of ten times the files", whole / tenth, MOST_GROWTH)
    within("Their memory", whole_peak / tenth_peak, MOST_MEMORY_GROWTH)
    finish()


if __name__ == "__main__":
    main()
