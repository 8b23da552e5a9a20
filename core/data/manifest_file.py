"""Reading an export's manifest from disk."""

import json
from pathlib import Path
from typing import Any

from ..errors import InputError
from .document import read_content
from .formats import without_format
from .node import from_data
from .ready import RUNTIME_VERSION

MAX_BYTES = 32_000_000

_MEND = "Pass the .gunfeel.json that an export (`gunfeel export`) wrote."


def load_manifest(path: Path | str) -> dict[str, Any]:
    try:
        manifest = json.loads(read_content(path, MAX_BYTES))
        json.dumps(manifest, ensure_ascii=False).encode()  # an escape can give half a character
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}). {_MEND}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: it is not a JSON text that can be read. {_MEND}") from error
    if not isinstance(manifest, dict):
        raise InputError(f"{path}: it is not a manifest. {_MEND}")
    without_format(from_data({"format": manifest.get("format", 1)}, str(path)))
    runtime = manifest.get("runtime")
    version = runtime.get("version") if isinstance(runtime, dict) else None
    if isinstance(version, int | float) and version > RUNTIME_VERSION:
        raise InputError(f"{path}: it needs a newer runtime than this gunfeel's. Update gunfeel.")
    return manifest
