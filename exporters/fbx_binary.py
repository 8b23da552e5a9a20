"""The binary FBX 7.4 container: nested records, and objects joined by connections."""

import struct
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

_VERSION = 7400
_MAGIC = b"Kaydara FBX Binary  \0\x1a\0"
_END_OF_LIST = bytes(13)
_ARRAY_CODES = {"<f4": b"f", "<f8": b"d", "<i4": b"i", "<i8": b"l"}

# Autodesk's reader checks these three against each other. Fixed ones make the bytes repeatable.
_CREATED = "1970-01-01 10:00:00:000"
_FILE_ID = bytes.fromhex("28b32aebb624ccc2bfc8b02aa92bfcf1")
_FOOTER_ID = bytes.fromhex("fabcab09d0c8d466b176fb831cf7267e")
_LAST_BYTES = bytes.fromhex("f85a8c6adef5d97eece90ce3758f290b")


class Long(int):
    """An integer of 64 bits: an id or a time."""


SCENE = Long(0)


@dataclass
class Record:
    name: str
    values: tuple[Any, ...] = ()
    children: list["Record"] = field(default_factory=list)

    def add(self, name: str, *values: Any) -> "Record":
        self.children.append(Record(name, values))
        return self.children[-1]

    def put(self, **values: Any) -> "Record":
        """Adds a child with one value for each keyword."""
        self.children += [Record(name, (value,)) for name, value in values.items()]
        return self

    def set(self, name: str, kind: str, *values: Any, animatable: bool = False) -> "Record":
        """Adds a typed property."""
        table = next((child for child in self.children if child.name == "Properties70"), None)
        label = {"int": "Integer", "double": "Number", "KTime": "Time"}.get(kind, "")
        (table or self.add("Properties70")).add("P", name, kind, label, "A" * animatable, *values)
        return self

    @property
    def id(self) -> Long:
        return Long(self.values[0])


class Document:
    def __init__(self) -> None:
        self.settings = Record("GlobalSettings").put(Version=1000)
        self.takes = Record("Takes").put(Current="")
        self._objects, self._connections = Record("Objects"), Record("Connections")

    def create(self, kind: str, name: str, subtype: str = "", called: str = "") -> Record:
        """Adds an object. `called` is the class that goes with the name, where that is not `kind`."""
        number = Long(1_000_000 + len(self._objects.children))
        return self._objects.add(kind, number, f"{name}\0\x01{called or kind}", subtype)

    def connect(self, child: Record, parent: Record | None, to_property: str = "") -> None:
        ends = (child.id, parent.id if parent else SCENE)
        self._connections.add("C", *(("OP", *ends, to_property) if to_property else ("OO", *ends)))

    def to_bytes(self, generator: str) -> bytes:
        header = Record("FBXHeaderExtension").put(
            FBXHeaderVersion=1003, FBXVersion=_VERSION, EncryptionType=0
        )
        header.add("CreationTimeStamp").put(
            Version=1000, Year=1970, Month=1, Day=1, Hour=10, Minute=0, Second=0, Millisecond=0
        )
        header.put(Creator=generator)
        documents = Record("Documents").put(Count=1)
        documents.add("Document", Long(1), "Scene", "Scene").put(RootNode=SCENE)
        top = Record("", children=[header]).put(FileId=_FILE_ID, CreationTime=_CREATED, Creator=generator)
        top.children += [self.settings, documents, Record("References"), self._definitions()]
        out = bytearray(_MAGIC + struct.pack("<I", _VERSION))
        for record in (*top.children, self._objects, self._connections, self.takes):
            _write(out, record)
        out += _END_OF_LIST + _FOOTER_ID + bytes(4)
        out += bytes(16 - len(out) % 16) + struct.pack("<I", _VERSION) + bytes(120) + _LAST_BYTES
        return bytes(out)

    def _definitions(self) -> Record:
        counts = Counter(["GlobalSettings", *(record.name for record in self._objects.children)])
        definitions = Record("Definitions").put(Version=100, Count=counts.total())
        for kind, count in counts.items():
            definitions.add("ObjectType", kind).put(Count=count)
        return definitions


def _write(out: bytearray, record: Record) -> None:
    start, values = len(out), b"".join(map(_encoded, record.values))
    out += struct.pack("<IIIB", 0, len(record.values), len(values), len(record.name))
    out += record.name.encode() + values
    for child in record.children:
        _write(out, child)
    # Autodesk's reader skips a stack or layer that lacks the end mark, even an empty one.
    if record.children or not record.values or record.name in ("AnimationStack", "AnimationLayer"):
        out += _END_OF_LIST
    struct.pack_into("<I", out, start, len(out))


def _encoded(value: Any) -> bytes:
    if isinstance(value, np.ndarray):
        # Not compressed: the bytes would depend on the machine's zlib.
        return (
            _ARRAY_CODES[value.dtype.str] + struct.pack("<III", value.size, 0, value.nbytes) + value.tobytes()
        )
    if isinstance(value, str | bytes):
        code, content = (b"S", value.encode()) if isinstance(value, str) else (b"R", value)
        return code + struct.pack("<I", len(content)) + content
    if isinstance(value, float):
        return b"D" + struct.pack("<d", value)
    return b"L" + struct.pack("<q", value) if isinstance(value, Long) else b"I" + struct.pack("<i", value)
