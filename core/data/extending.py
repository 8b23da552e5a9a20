"""Following `extends` from one file to the next, for profiles and movesets."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from .document import read_document
from .formats import without_format
from .node import Node

MAX_CHAIN = 32

Locate = Callable[[str, Path, Node], Path]  # finds what a name, in a file of that folder, stands for


def chain_of(path: Path, locate: Locate, kinds: str, wanted: str) -> Iterator[tuple[Path, Node]]:
    """A file, then each one that it extends, with their documents less `format` and `extends`.

    For the messages, `kinds` says what the files are, such as "profiles", and `wanted` what `extends` holds.
    """
    seen: list[Path] = []
    while True:
        document = without_format(read_document(path))
        fields = document.fields()
        extends = fields.pop("extends", None)
        seen.append(path)
        yield path, replace(document, value=fields)
        if extends is None:
            return
        # A file written on Windows is shared with other systems.
        path = locate(extends.text(wanted).replace("\\", "/"), path.parent, extends)
        if any(path.samefile(earlier) for earlier in seen):
            circle = " → ".join(file.name for file in (*seen, path))
            raise extends.error(
                f"{kinds} extend each other in a circle: {circle}. Make one extend none of these."
            )
        if len(seen) == MAX_CHAIN:
            raise extends.error(f"over {MAX_CHAIN} {kinds} extend one another. Merge some.")
