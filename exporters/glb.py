"""The binary glTF container: JSON, and arrays in one buffer."""

import json
import struct
from typing import Any

import numpy as np

from ..core.maths.transforms import Array

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_CODES = {np.dtype(name): code for code, name in _COMPONENTS.items()}
_TYPES = {width: name for name, width in _WIDTHS.items()}

VERTEX_BUFFER = 34962
INDEX_BUFFER = 34963


class GlbReader:
    """Reads what Blender's exporter writes: tightly packed arrays, none of them sparse."""

    def __init__(self, content: bytes) -> None:
        (length,) = struct.unpack_from("<I", content, 12)
        self.json: dict[str, Any] = json.loads(content[20 : 20 + length])
        self._binary = memoryview(content)[28 + length :]

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return bytes(self._binary[start : start + view["byteLength"]])

    def array(self, index: int) -> Array:
        accessor = self.json["accessors"][index]
        width, component = _WIDTHS[accessor["type"]], _COMPONENTS[accessor["componentType"]]
        content, offset = self.view(accessor["bufferView"]), accessor.get("byteOffset", 0)
        return np.frombuffer(content, component, accessor["count"] * width, offset).reshape(-1, width)


class GlbWriter:
    def __init__(self) -> None:
        self.json: dict[str, Any] = {"accessors": [], "bufferViews": []}
        self._binary = bytearray()
        self._accessors: dict[tuple[Any, ...], int] = {}

    def view(self, content: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content)}
        self._binary += content + b"\0" * (-len(content) % 4)
        self.json["bufferViews"].append(view | ({"target": target} if target else {}))
        return len(self.json["bufferViews"]) - 1

    def array(self, values: Array, target: int | None = None, **options: bool) -> int:
        """Adds rows of numbers, or finds the same ones. The options are `bounds` and `normalized`."""
        values = values.astype("<f4") if values.dtype.kind == "f" else values
        values = values.reshape(len(values), -1)
        content = values.tobytes()
        key = (content, values.shape, values.dtype.str, target, *options.items())
        if key not in self._accessors:
            accessor = {
                "bufferView": self.view(content, target),
                "componentType": _CODES[values.dtype],
                "count": len(values),
                "type": _TYPES[values.shape[1]],
            }
            if options.get("bounds"):
                accessor |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
            if options.get("normalized"):
                accessor["normalized"] = True
            self._accessors[key] = len(self.json["accessors"])
            self.json["accessors"].append(accessor)
        return self._accessors[key]

    def to_bytes(self) -> bytes:
        buffers = [{"byteLength": len(self._binary)}] if self._binary else []
        # glTF forbids empty lists.
        document = {key: value for key, value in (self.json | {"buffers": buffers}).items() if value != []}
        text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        if self._binary:
            chunks += struct.pack("<I4s", len(self._binary), b"BIN\0") + self._binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
