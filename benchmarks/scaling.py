"""An export of ten times the clips, frames or markers, against the small one.

Run `python benchmarks/scaling.py`.
"""

import tempfile

import scenes
from gunfeel import api
from measure import finish, report, seconds

# The small scenes are large enough that what grows, and not the fixed cost, is most of their time.
CASES = {
    "clips": {"clips": 40, "frames": 40},
    "frames": {"clips": 2, "frames": 1000},
    "events": {"clips": 2, "frames": 40, "events": 200},
}


def export_time(sizes: dict[str, int], folder: str) -> float:
    scenes.character(vertices=500, **sizes)
    return min(seconds(lambda: api.export(api.find_rig(), folder, "character")) for _ in range(3))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, sizes in CASES.items():
            small, large = (export_time(sizes | {name: sizes[name] * times}, folder) for times in (1, 10))
            report(f"{sizes[name] * 10:,} {name} against {sizes[name]:,}", large, small, slower=12)
    finish()


if __name__ == "__main__":
    main()
