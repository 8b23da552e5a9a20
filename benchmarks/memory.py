"""The peak memory of exporting a ten-minute take, against that of a one-minute take.

Run `python benchmarks/memory.py`, on Linux. The player turns all the time and fires half of it.
"""

import tempfile
from pathlib import Path

import gunfeel
from measure import command_cost, finish, within

_RIFLE = Path(gunfeel.__file__).parent / "sample_rigs" / "rifle.blend"
_AIM = 0.8  # GB


def export_peak(duration: int, folder: Path) -> float:
    lines = [
        f"- {{at: {time}, fire: {time % 4 == 0}, aim: {time % 16 < 8}, look: [{10 - time % 4 * 10}, 0]}}"
        for time in range(0, duration, 2)
    ]
    (folder / "take.yaml").write_text("\n".join([f"duration: {duration}", "input:", *lines]))
    command_cost("bake", _RIFLE, "-o", folder / "rifle.blend", "--take", folder / "take.yaml")
    return command_cost("export", folder / "rifle.blend", "-o", folder / "export")[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        short, long = (export_peak(duration, Path(folder)) for duration in (60, 600))
    within(f"A take of 600 s, where 60 s takes {short:.2f} GB", long, _AIM, "{:.2f} GB")
    finish()


if __name__ == "__main__":
    main()
