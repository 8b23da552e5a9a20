"""Reading back an FBX that `write_fbx` wrote, by FBX's own rules."""

import struct
from collections import defaultdict
from typing import Any

import numpy as np

from ..core.maths.transforms import Array, scaling
from .fbx_binary import Record
from .readback import Z_UP, Moment, Written, WrittenMesh, rigid_skin

_HEADER = 27  # bytes
_NUMBERS = {"I": "<i", "L": "<q", "D": "<d"}
_ARRAYS = {"f": "<f4", "d": "<f8", "i": "<i4", "l": "<i8"}
_TICKS_A_SECOND = 46_186_158_000
_DEFAULTS = {"Lcl Translation": (0, 0, 0), "Lcl Rotation": (0, 0, 0), "Lcl Scaling": (1, 1, 1)}


def read_fbx(content: bytes) -> Written:
    file = _File(content)
    models = file.of_kind("Model")
    indices = {model.id: index for index, model in enumerate(models)}
    base = {name: np.array([_setting(m, name) or d for m in models], float) for name, d in _DEFAULTS.items()}
    parents = {indices[child.id]: indices[m.id] for m in models for child in file.under(m, "Model")}
    shown = {
        _name(geometry): (indices[model.id], geometry)
        for model in models
        for geometry in file.under(model, "Geometry")
    }
    channels = {name: file.deformers(geometry, "BlendShape") for name, (_, geometry) in shown.items()}
    stacks = file.of_kind("AnimationStack")

    def moment(clip: int | None, time: float) -> Moment:
        values = {name: rows.copy() for name, rows in base.items()}
        percents = {c.id: _child(c, "DeformPercent") for listed in channels.values() for c in listed}
        layers = [] if clip is None else file.under(stacks[clip], "AnimationLayer")
        for group in (group for layer in layers for group in file.under(layer, "AnimationCurveNode")):
            (target, name), curves = file.driven[group.id], file.under(group, "AnimationCurve")
            now = [
                np.interp(time * _TICKS_A_SECOND, _child(c, "KeyTime"), _child(c, "KeyValueFloat"))
                for c in curves
            ]
            if name in values:
                values[name][indices[target]] = now
            else:
                percents[target] = now[0]
        weights = {
            n: np.array([percents[c.id] / 100 for c in listed]) for n, listed in channels.items() if listed
        }
        return Moment(_matrices(*values.values()), weights)

    return Written(
        [*map(_name, models)],
        [parents.get(index) for index in range(len(models))],
        {name: _mesh(file, indices, *entry) for name, entry in shown.items()},
        scaling(0.01) @ Z_UP,
        moment,
    )


class _File:
    def __init__(self, content: bytes) -> None:
        top = {record.name: record for record in _records(content, _HEADER, len(content))}
        self._objects = {record.id: record for record in top["Objects"].children}
        self._children: dict[int, list[Record]] = defaultdict(list)
        self.driven: dict[int, tuple[Any, str]] = {}  # the object and property that a curve node sets
        for _, child, parent, *name in (link.values for link in top["Connections"].children):
            self._children[parent].append(self._objects[child])
            if name:
                self.driven[child] = parent, name[0]

    def of_kind(self, kind: str) -> list[Record]:
        return [record for record in self._objects.values() if record.name == kind]

    def under(self, parent: Record, kind: str) -> list[Record]:
        return [record for record in self._children[parent.id] if record.name == kind]

    def deformers(self, geometry: Record, kind: str) -> list[Record]:
        """A skin's clusters, or a blend shape's channels."""
        found = (record for record in self.under(geometry, "Deformer") if record.values[2] == kind)
        return [part for deformer in found for part in self.under(deformer, "Deformer")]


def _mesh(file: _File, indices: dict[Any, int], node: int, geometry: Record) -> WrittenMesh:
    points, polygons = _child(geometry, "Vertices").reshape(-1, 3), _child(geometry, "PolygonVertexIndex")
    shapes = [file.under(channel, "Geometry")[0] for channel in file.deformers(geometry, "BlendShape")]
    morphs = np.zeros((len(shapes), len(points), 3))
    for morph, shape in zip(morphs, shapes, strict=True):
        morph[_child(shape, "Indexes")] = _child(shape, "Vertices").reshape(-1, 3)
    skin = rigid_skin(node, len(points))
    if clusters := [c for c in file.deformers(geometry, "Skin") if _child(c, "Indexes") is not None]:
        places, shares = np.zeros((len(points), 4), int), np.zeros((len(points), 4))
        counts = np.zeros(len(points), int)
        for place, cluster in enumerate(clusters):
            rows = _child(cluster, "Indexes")
            places[rows, counts[rows]], shares[rows, counts[rows]] = place, _child(cluster, "Weights")
            counts[rows] += 1
        joints = np.array([indices[file.under(cluster, "Model")[0].id] for cluster in clusters])
        skin = joints, np.array([_child(c, "Transform").reshape(4, 4).T for c in clusters]), places, shares
    return WrittenMesh(points, np.where(polygons < 0, ~polygons, polygons), morphs, *skin)


def _matrices(places: Array, degrees: Array, scales: Array) -> Array:
    """The nodes' local matrices. Each turns about X, then Y, then Z."""
    matrices = np.tile(np.eye(4), (len(places), 1, 1))
    for axis in (2, 1, 0):
        turn, (a, b) = np.tile(np.eye(4), (len(places), 1, 1)), ((axis + 1) % 3, (axis + 2) % 3)
        sine, cosine = np.sin(np.radians(degrees[:, axis])), np.cos(np.radians(degrees[:, axis]))
        turn[:, a, a], turn[:, a, b], turn[:, b, a], turn[:, b, b] = cosine, -sine, sine, cosine
        matrices = matrices @ turn
    matrices[:, :3, :3] *= scales[:, None]
    matrices[:, :3, 3] = places
    return matrices


def _name(record: Record) -> str:
    return str(record.values[1].partition("\0")[0])


def _child(record: Record, name: str) -> Any:
    return next((child.values[0] for child in record.children if child.name == name), None)


def _setting(record: Record, name: str) -> tuple[Any, ...] | None:
    tables = (child for child in record.children if child.name == "Properties70")
    return next((row.values[4:] for table in tables for row in table.children if row.values[0] == name), None)


def _records(content: bytes, at: int, stop: int) -> list[Record]:
    """Reads the records that follow one another from `at`, up to an end mark."""
    found = []
    while at < stop:
        end, count, _, length = struct.unpack_from("<IIIB", content, at)
        if not end:
            break
        name, at, values = content[at + 13 : at + 13 + length].decode(), at + 13 + length, []
        for _ in range(count):
            value, at = _value(content, at)
            values.append(value)
        found.append(Record(name, tuple(values), _records(content, at, end)))
        at = end
    return found


def _value(content: bytes, at: int) -> tuple[Any, int]:
    """The value that starts at `at`, and where it ends."""
    code, at = chr(content[at]), at + 1
    if code in _NUMBERS:
        return struct.unpack_from(_NUMBERS[code], content, at)[0], at + struct.calcsize(_NUMBERS[code])
    (length,) = struct.unpack_from("<I", content, at)
    if code in _ARRAYS:
        values = np.frombuffer(content, _ARRAYS[code], length, at + 12)
        return values, at + 12 + values.nbytes
    raw = content[at + 4 : at + 4 + length]
    return raw.decode() if code == "S" else raw, at + 4 + length
