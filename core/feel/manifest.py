"""A rig's geometry from the manifest of its export."""

import json
from pathlib import Path

from ..document import from_data
from ..errors import InputError
from ..params import read
from .formats import without_format
from .geometry import Geometry

MAX_BYTES = 50_000_000

_MEND = "Pass the .gunfeel.json that `gunfeel export` wrote for a gun."


def load_geometry(path: Path | str) -> Geometry:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"{path}: it is over the limit of {MAX_BYTES // 10**6} MB. {_MEND}")
        manifest = json.loads(content)
        rig = manifest.get("rig") if isinstance(manifest, dict) else None
        if not isinstance(rig, dict) or not rig.get("geometry"):
            raise InputError(f"{path}: it has no rig.geometry. {_MEND}")
        without_format(from_data({"format": manifest.get("format", 1)}, str(path)))
        return read(Geometry, from_data(rig["geometry"], str(path), "rig.geometry"))
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}). {_MEND}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: it is not a JSON text that can be read. {_MEND}") from error
