"""What each export was made from, so that one whose inputs have not changed is skipped.

Contents count, not dates, since a fresh checkout has new dates. An export has a record of its own, so
shards can share a folder.
"""

import contextlib
import hashlib
import json
import os
import time
from pathlib import Path

from ..core.errors import InputError
from ..core.export.outcome import Outcome
from ..core.export.sources import RECORDS, note_source
from ..core.files import digest_of, write_files
from ..core.rig.findings import Finding
from ..core.sounds import sounds_in
from . import blender

_PACKAGE = Path(__file__).parents[1]
_OURS = ("addon", "cli", "core", "engines", "exporters", "presets")


class Records:
    def __init__(self, output: Path, options: object) -> None:
        self.output, self.folder = output, output / RECORDS
        self.digests: dict[tuple[object, ...], str] = {}
        # Two installs from Git can have one version number, so our own files count.
        ours = [
            path for name in _OURS for path in sorted((_PACKAGE / name).rglob("*.*")) if path.suffix != ".pyc"
        ]
        digests = [*map(self._digest, (_PACKAGE / "blender_manifest.toml", *ours))]
        made_by = (blender.version(), digests, options)
        self.made_by = hashlib.sha256(ascii(made_by).encode()).hexdigest()

    def recall(self, path: Path, name: str) -> Outcome | None:
        """The last export's outcome, if its inputs and its files are unchanged."""
        try:
            record = json.loads(self._file(name).read_bytes())
            if (record["made_by"], record["source"]) != (self.made_by, os.path.realpath(path)):
                return None
            if any(self._digest(self.output / file) != digest for file, digest in record["files"].items()):
                return None
            findings = [Finding(**entry | {"remedy": tuple(entry["remedy"])}) for entry in record["findings"]]
            return Outcome(path, findings, is_unchanged=True)
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None  # a damaged record costs one export

    def keep(self, outcome: Outcome, name: str) -> None:
        if not outcome.written:
            return
        note_source(self.output, name, outcome.path.resolve(), self._digest)
        began = time.time() - outcome.seconds
        # Without a record the file is exported again, which is always right.
        with contextlib.suppress(OSError, InputError):
            files = {str(path): self._digest(path) for path in sorted(outcome.read)}
            if any(path.is_file() and began <= path.stat().st_mtime <= time.time() for path in outcome.read):
                return  # it was saved during the export, which may hold either version
            for path in (*outcome.written, *outcome.shared):
                files[os.path.relpath(path.parent.resolve() / path.name, self.output.resolve())] = (
                    self._digest(path)
                )
            record = {"made_by": self.made_by, "source": os.path.realpath(outcome.path), "files": files}
            findings = [vars(finding) for finding in outcome.findings]
            write_files({self._file(name): json.dumps(record | {"findings": findings}, indent=1).encode()})

    def _file(self, name: str) -> Path:
        return self.folder / f"{name}.record"

    def _digest(self, path: Path) -> str:
        """A file's cached SHA-256. It is empty for a missing file, whose arrival is a change too.

        A folder's is that of the names of its sounds, which events look for.
        """
        if names := sounds_in(path):
            return hashlib.sha256(ascii(sorted(names.values())).encode()).hexdigest()
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            return ""
        status = path.stat()
        key = (path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if key not in self.digests:
            self.digests[key] = digest_of(path)
        return self.digests[key]
