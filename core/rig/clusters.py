"""Grouping what belongs together: by bounding boxes, by links, or by shared corners."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from ..maths.masks import lowest_linked
from ..maths.transforms import Array

Item = TypeVar("Item", bound=Hashable)


def box_of(points: Array) -> Array:
    return np.array([points.min(axis=0), points.max(axis=0)])


def size_of(box: Array) -> float:
    return float(np.linalg.norm(box[1] - box[0]))


def gap_between(first: Array, second: Array) -> float:
    return float(np.linalg.norm(np.maximum(0, np.maximum(first[0] - second[1], second[0] - first[1]))))


def is_scenery(box: Array, weapon: Array) -> bool:
    """Whether a box is a floor, a backdrop or far away, and not a part that was left loose."""
    size, reach = size_of(box), size_of(weapon)
    is_sheet = (box[1] - box[0]).min() < 1e-3 * size
    return size > 5 * reach or (is_sheet and size > reach) or gap_between(box, weapon) > 5 * reach


def clusters(boxes: Sequence[Array]) -> list[list[int]]:
    """The boxes' indices in groups that touch, the group with the largest box first."""
    lows, highs = np.moveaxis(np.reshape(boxes, (-1, 2, 3)), 1, 0)
    left = np.argsort(-np.linalg.norm(highs - lows, axis=1), kind="stable")
    groups = []
    while len(left):
        group, left = [int(left[0])], left[1:]
        reach = 0.03 * size_of(boxes[group[0]])
        for member in group:
            gaps = np.maximum(0, np.maximum(lows[left] - highs[member], lows[member] - highs[left]))
            touches = np.linalg.norm(gaps, axis=1) <= reach
            group.extend(left[touches].tolist())
            left = left[~touches]
        groups.append(group)
    return groups


def connected(items: Iterable[Item], links: Iterable[tuple[Item, Item]]) -> list[list[Item]]:
    """The items in groups that the links join."""
    groups = {item: [item] for item in items}
    for first, second in links:
        if groups[first] is not groups[second]:
            larger, smaller = sorted((groups[first], groups[second]), key=len, reverse=True)
            larger.extend(smaller)
            groups.update(dict.fromkeys(smaller, larger))
    return list({id(group): group for group in groups.values()}.values())


def islands(triangles: Array) -> Array:
    """A number for each triangle, which those share that hang together by their corners' positions."""
    size = size_of(box_of(triangles.reshape(-1, 3))) or 1.0
    cells = np.round((triangles - triangles[0, 0]) / size * 1e5).astype(np.int64)
    corners = np.unique(cells @ (1, 1 << 20, 1 << 40), return_inverse=True)[1].reshape(-1, 3)
    return np.asarray(lowest_linked(corners, int(corners.max()) + 1)[corners[:, 0]])


def main_lump(triangles: Array) -> Array:
    """Which triangles hang together with the bulk. Models often come with spare rounds lying beside them."""
    labels = np.unique(islands(triangles), return_inverse=True)[1]
    lows, highs = np.full((labels.max() + 1, 3), np.inf), np.full((labels.max() + 1, 3), -np.inf)
    np.minimum.at(lows, labels, triangles.min(axis=1))
    np.maximum.at(highs, labels, triangles.max(axis=1))
    boxes = np.stack([lows, highs], axis=1)
    # Past this many, the islands are loose faces, and comparing them would be slow.
    groups = clusters(list(boxes)) if len(boxes) <= 5000 else [list(range(len(boxes)))]
    sizes = [size_of(box_of(boxes[group].reshape(-1, 3))) for group in groups]
    return np.isin(labels, groups[int(np.argmax(sizes))])
