"""The profiles that ship with gunfeel. The command line lists them without loading the solver."""

from pathlib import Path

PRESETS = Path(__file__).parents[2] / "presets" / "feel"


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.yaml"))
