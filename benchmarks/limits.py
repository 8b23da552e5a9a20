"""How long it takes to refuse a file that passes a limit only at its very end.

Run `python benchmarks/limits.py`. The baseline is `yaml.load` with LibYAML on the same text. It counts
CPU time, and exits 1 if a refusal takes two seconds.
"""

import contextlib
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import yaml
from gunfeel.core.data.document import MAX_BYTES, MAX_VALUES, read_document
from gunfeel.core.data.node import MAX_DEPTH
from gunfeel.core.data.take_limits import MAX_INPUTS
from gunfeel.core.errors import InputError
from gunfeel.core.feel.take import load_take

NEARLY_FULL = "a:\n" + "- {b: [1, 2]}\n" * (MAX_VALUES // 5 - 100)
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
LINE = "  - {at: 1.25, look: [12.5, -3.25]}\n"
CASES: dict[str, tuple[Callable[[Path], object], str]] = {
    "size": (read_document, "a: " + "x" * MAX_BYTES),
    "values in brackets": (read_document, "[" + "1, " * MAX_VALUES + "]"),
    "values on lines": (read_document, "- x\n" * MAX_VALUES),
    "nesting": (read_document, f"{NEARLY_FULL}z: {'[' * (MAX_DEPTH + 1)}{']' * (MAX_DEPTH + 1)}"),
    "aliases": (read_document, NEARLY_FULL + BOMB),
    "a take's inputs": (load_take, "duration: 9\ninput:\n" + LINE * (MAX_INPUTS + 1)),
    "a take's length": (load_take, f"input:\n{LINE * MAX_INPUTS}duration: 11 min\n"),
}


def refusal_time(load: Callable[[Path], object], path: Path) -> float:
    started = time.process_time()
    with contextlib.suppress(InputError):
        load(path)
        raise AssertionError(f"{path} was not refused")
    return time.process_time() - started


def main() -> int:
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for name, (load, text) in CASES.items():
            path = Path(folder) / "case.yaml"
            path.write_text(text)
            seconds, started = refusal_time(load, path), time.process_time()
            yaml.load(text, yaml.CSafeLoader)
            print(
                f"{name}: refused in {seconds:.2f} s; loading it takes {time.process_time() - started:.2f} s"
            )
            slowest = max(slowest, seconds)
    return int(slowest >= 2)


if __name__ == "__main__":
    sys.exit(main())
