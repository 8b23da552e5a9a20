"""The peak memory of exporting a ten-minute take, against that of a one-minute take.

Run `python benchmarks/memory.py`, on Linux. The player turns all the time and fires half of it.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import gunfeel

_RIFLE = Path(gunfeel.__file__).parent / "sample_rigs" / "rifle.blend"
_AIM = 0.8  # GB


def peak_of(*arguments: object) -> float:
    """The peak memory in GB of a command or its worker, whichever is larger."""
    line = [sys.executable, "-m", "gunfeel", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(line, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"gunfeel {arguments[0]} failed.")
    return usage.ru_maxrss * 1024 / 1e9


def export_peak(duration: int, folder: Path) -> float:
    lines = [
        f"- {{at: {time}, fire: {time % 4 == 0}, aim: {time % 16 < 8}, look: [{10 - time % 4 * 10}, 0]}}"
        for time in range(0, duration, 2)
    ]
    (folder / "take.yaml").write_text("\n".join([f"duration: {duration}", "input:", *lines]))
    peak_of("bake", _RIFLE, "-o", folder / "rifle.blend", "--take", folder / "take.yaml")
    return peak_of("export", folder / "rifle.blend", "-o", folder / "export")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        short, long = (export_peak(duration, Path(folder)) for duration in (60, 600))
    verdict = f"{long / short:.1f} × the memory (under {_AIM} GB){' MISSED' * (long >= _AIM)}"
    print(f"A take of 600 s: {long:.2f} GB against {short:.2f} GB for 60 s, {verdict}")
    sys.exit(long >= _AIM)


if __name__ == "__main__":
    main()
