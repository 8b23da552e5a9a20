"""Which file each export in a folder came from, so that another file of that name does not replace it.

It is kept beside the exports and not in them, since their bytes must not depend on where the input lies.
"""

import contextlib
import json
import os
from collections.abc import Callable
from pathlib import Path

from ..errors import InputError
from ..files import digest_of, real_path, write_files, write_shared

RECORDS = ".gunfeel"


def other_source(folder: Path, name: str, source: Path) -> Path | None:
    """The file that the export called `name` came from, if that still exists and is not `source`."""
    try:
        noted = json.loads(_file(folder, name).read_bytes())
        # The first place is right if the two were moved or copied together, and the second if not.
        places = [real_path(folder.resolve() / place) for place in noted["places"]]
        other = next((place for place in places if place.is_file()), None)
        if other is None or other.samefile(source) or not (folder / f"{name}.gunfeel.json").exists():
            return None
        return None if digest_of(source) in (noted["sha256"], digest_of(other)) else other
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None  # the next export writes it anew


def note_source(folder: Path, name: str, source: Path, digest: Callable[[Path], str] = digest_of) -> None:
    """Records where an export came from. The export is whole by now, so a failure here is passed over."""
    with contextlib.suppress(OSError, InputError):
        places = [str(source.resolve())]
        with contextlib.suppress(ValueError):  # another drive
            places.insert(0, Path(os.path.relpath(source.resolve(), folder.resolve())).as_posix())
        noted = {"places": places, "sha256": digest(source)}
        write_shared({folder / RECORDS / ".gitignore": b"*\n"})
        write_files({_file(folder, name): json.dumps(noted, indent=1).encode()})


def _file(folder: Path, name: str) -> Path:
    return folder / RECORDS / f"{name}.source"
