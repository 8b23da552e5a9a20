"""Telling a gun from what lies around it, by bounding boxes."""

from collections.abc import Sequence

import numpy as np

from ..maths.transforms import Array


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
    left = sorted(range(len(boxes)), key=lambda index: -size_of(boxes[index]))
    groups = []
    while left:
        group = [left.pop(0)]
        reach = 0.03 * size_of(boxes[group[0]])
        for member in group:
            touching = [index for index in left if gap_between(boxes[index], boxes[member]) <= reach]
            left = [index for index in left if index not in touching]
            group.extend(touching)
        groups.append(group)
    return groups
