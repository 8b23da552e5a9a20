"""A clip as an FBX take."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..core.export.model import Animation, ModelNode
from ..core.maths.key_reduction import moving_keys
from ..core.maths.transforms import Array, compose, unit
from .fbx_binary import Document, Long, Record
from .gltf import Y_UP

CENTIMETRES = 100.0
PERCENT = 100.0
PROPERTIES = {"translation": "Lcl Translation", "rotation": "Lcl Rotation", "scale": "Lcl Scaling"}

_TICKS_A_SECOND = 46_186_158_000
_LINEAR_KEY = 0x6104
_DEFAULT_TANGENT_WEIGHTS = np.array([0, 0, 0x0D050D05, 0], "<i4").view("<f4")
_STRAY = np.radians(0.02)  # how far Euler angles may leave the true turn between two keys
_HALVINGS = 8


def take_length(animation: Animation) -> float:
    """A clip's length in FBX. A single pose lasts a frame, since importers drop an empty take."""
    return animation.duration or 1 / animation.fps


def add_take(
    out: Document,
    animation: Animation,
    nodes: Sequence[ModelNode],
    records: Sequence[Record],
    morphs: Mapping[int, Sequence[Record]],
) -> None:
    start, stop = Long(0), Long(round(take_length(animation) * _TICKS_A_SECOND))
    stack = out.create("AnimationStack", animation.name, called="AnimStack")
    for span in ("Local", "Reference"):
        stack.set(f"{span}Start", "KTime", start).set(f"{span}Stop", "KTime", stop)
    layer = out.create("AnimationLayer", animation.name, called="AnimLayer")
    out.connect(layer, stack)
    take = out.takes.add("Take", animation.name).put(FileName="")
    take.add("LocalTime", start, stop)
    take.add("ReferenceTime", start, stop)

    for (index, channel), values in animation.tracks.items():
        times = animation.times
        if len(values) == 1:
            times, values = np.array([0, take_length(animation)]), np.repeat(values, 2, axis=0)
        if channel == "weights":
            for record, column in zip(morphs.get(index, ()), values.T, strict=False):
                _add_curves(out, layer, record, "DeformPercent", times, {"DeformPercent": column * PERCENT})
            continue
        if channel == "rotation":
            times, values = _dense_enough(nodes[index], times, values)
        columns = dict(zip("XYZ", converted(nodes[index], channel, values).T, strict=True))
        _add_curves(out, layer, records[index], PROPERTIES[channel], times, columns)


def converted(node: ModelNode, channel: str, values: Array) -> Array:
    """A run of a node's values as FBX holds them."""
    if channel == "rotation":
        return np.asarray(np.degrees(_euler_angles(_turns(node, values))))
    if channel == "translation":
        return (values @ Y_UP[:3, :3].T if node.parent is None else values) * CENTIMETRES
    return values


def _add_curves(
    out: Document, layer: Record, target: Record, name: str, times: Array, columns: Mapping[str, Array]
) -> None:
    group = out.create(
        "AnimationCurveNode", name[4] if name.startswith("Lcl") else name, called="AnimCurveNode"
    )
    out.connect(group, layer)
    out.connect(group, target, name)
    ticks = np.round(times * _TICKS_A_SECOND).astype("<i8")
    for axis, column in columns.items():
        values = column.astype("<f4")
        needed = moving_keys(values)
        group.set(f"d|{axis}", "Number", float(column[0]), animatable=True)
        curve = out.create("AnimationCurve", "", called="AnimCurve").put(
            Default=float(column[0]),
            KeyVer=4008,
            KeyTime=ticks[needed],
            KeyValueFloat=values[needed],
            KeyAttrFlags=np.array([_LINEAR_KEY], "<i4"),
            KeyAttrDataFloat=_DEFAULT_TANGENT_WEIGHTS,
            KeyAttrRefCount=np.array([len(needed)], "<i4"),
        )
        out.connect(curve, group, f"d|{axis}")


def _dense_enough(node: ModelNode, times: Array, rotations: Array) -> tuple[Array, Array]:
    """Adds keys where lines between Euler angles swing wide: in a fast turn, or near gimbal lock."""
    for _ in range(_HALVINGS):
        angles, middles = _euler_angles(_turns(node, rotations)), unit(rotations[1:] + rotations[:-1])
        gaps = _from_euler((angles[1:] + angles[:-1]) / 2) - _turns(node, middles)
        split = np.flatnonzero(np.linalg.norm(gaps, axis=(1, 2)) / np.sqrt(2) > _STRAY)
        if not len(split):
            break
        times = np.insert(times, split + 1, (times[split] + times[split + 1]) / 2)
        rotations = np.insert(rotations, split + 1, middles[split], axis=0)
    return times, rotations


def _turns(node: ModelNode, rotations: Array) -> Array:
    turns = compose((0, 0, 0), rotations)[:, :3, :3]
    return np.asarray(Y_UP[:3, :3] @ turns if node.parent is None else turns)


def _euler_angles(turns: Array) -> Array:
    """Rotations as angles about X, then Y, then Z, with each key's close to the last one's."""
    level = np.hypot(turns[:, 0, 0], turns[:, 1, 0])
    z = _angle(turns[:, 1, 0], turns[:, 0, 0])
    # In gimbal lock Z is free, so it stays as it last was, and X makes up the rest.
    is_free = level < 1e-6
    latest = np.maximum.accumulate(np.where(is_free, np.argmin(is_free), np.arange(len(z))))
    z = np.zeros(len(z)) if is_free.all() else z[latest]
    # Every turn has a second set of angles, with Z half a turn away.
    flips = np.cumsum(np.append(False, np.cos(np.diff(z)) < 0)) % 2
    z = z + np.pi * flips
    sine, cosine = np.sin(z)[:, None], np.cos(z)[:, None]
    first, second = cosine * turns[:, 0] + sine * turns[:, 1], cosine * turns[:, 1] - sine * turns[:, 0]
    angles = [_angle(-second[:, 2], second[:, 1]), _angle(-turns[:, 2, 0], first[:, 0]), z]
    return np.unwrap(np.stack(angles, axis=1), axis=0)


def _angle(y: Array, x: Array) -> Array:
    """`arctan2` on copies: for a strided array, its place in memory decides the result's last bit."""
    return np.asarray(np.arctan2(y.copy(), x.copy()))


def _from_euler(angles: Array) -> Array:
    halves = angles[..., None] / 2
    x, y, z = np.moveaxis(compose((0, 0, 0), np.dstack([np.cos(halves), np.sin(halves) * np.eye(3)])), 1, 0)
    return np.asarray(z @ y @ x)[:, :3, :3]
