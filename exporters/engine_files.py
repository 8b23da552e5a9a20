"""What an export adds for an engine: an importer from engines/, and settings for each model."""

from dataclasses import dataclass
from pathlib import Path

from ..core.files import existing

_SHIPPED = Path(__file__).resolve().parents[1] / "engines"


@dataclass(frozen=True)
class Destination:
    folder: Path
    stem: str

    def file(self, suffix: str) -> Path:
        return self.folder / f"{self.stem}.{suffix}"

    def ancestors(self) -> list[Path]:
        """The folder, then each that holds it."""
        whole = self.folder.resolve()
        return [self.folder, *whole.parents]


@dataclass(frozen=True)
class EngineFiles:
    own: dict[Path, bytes]
    shared: dict[Path, bytes]  # the same for every export, so that several can write them at once
    notes: list[str]

    def changed(self) -> dict[Path, bytes]:
        """Its own files that differ from those on disk. An engine reloads any file that is touched."""
        return {path: data for path, data in self.own.items() if existing(path) != data}


def shipped(engine: str, into: Path) -> dict[Path, bytes]:
    """The files of an engine's importer and its licence, without templates, which end in .in."""
    source = _SHIPPED / engine
    files = {
        into / path.relative_to(source): path.read_bytes()
        for path in sorted(source.rglob("*.*"))
        if path.suffix not in (".in", ".pyc") and not path.name.startswith(".")
    }
    return files | {into / "LICENSE.txt": (_SHIPPED / "LICENSE").read_bytes()}


def template(engine: str, name: str) -> str:
    return (_SHIPPED / engine / f"{name}.in").read_text("utf-8")
