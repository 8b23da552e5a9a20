"""From sampled world matrices to the local tracks of a node tree."""

import functools
from collections.abc import Sequence

import numpy as np

from .model import TRANSFORM_CHANNELS, Animation, Node
from .transforms import Array, compose, continuous, decompose

_SHEAR = 5e-5  # relative; well above the noise of single precision
_STILL = 1e-6


def fit_tree(nodes: Sequence[Node], worlds: Array, floors: Sequence[int | None]) -> tuple[list[Array], Array]:
    """Each node's local matrices, and its remaining shear, for `worlds` shaped (samples, nodes, 4, 4).

    A location, rotation and scale cannot undo a parent's stretch or collapse, so a node whose parent does
    that is moved up the tree, at most to its entry in `floors`. Parents come before their children.
    """
    fitted, shears = [], np.zeros(len(nodes))
    is_plain = [_is_unstretched(worlds[:, index]) for index in range(len(nodes))]
    inverse = functools.lru_cache(maxsize=4)(lambda index: np.linalg.inv(worlds[:, index]))
    for index, node in enumerate(nodes):
        if is_plain[index] and node.parent is not None and is_plain[node.parent]:
            fitted.append(inverse(node.parent) @ worlds[:, index])
            continue
        options = []
        parent = node.parent
        while True:
            local, shear = _relative(worlds[:, index], None if parent is None else worlds[:, parent])
            options.append((shear, parent, local))
            if shear < _SHEAR or parent is None or parent == floors[index]:
                break
            parent = nodes[parent].parent
        # Only a real gain is worth a changed hierarchy.
        shear, node.parent, local = options[-1] if options[-1][0] < options[0][0] / 2 else options[0]
        shears[index] = shear if shear >= _SHEAR else 0
        fitted.append(local)
    return fitted, shears


def channels_of(local: Array) -> dict[str, Array]:
    """Translation, rotation and scale for a run of matrices."""
    location, rotation, scale = decompose(local)
    visible = np.abs(scale).max(axis=1) > 1e-9
    if visible.any() and not visible.all():
        # Something scaled to nothing keeps its last rotation, so that it does not spin as it shrinks.
        latest = np.maximum.accumulate(np.where(visible, np.arange(len(visible)), np.argmax(visible)))
        rotation = rotation[latest]
    return dict(zip(TRANSFORM_CHANNELS, (location, continuous(rotation), scale), strict=True))


def prune(nodes: Sequence[Node], animations: Sequence[Animation]) -> None:
    """Drops tracks that no clip needs, and shortens those that hold still.

    An ordinary clip keeps a track for every channel that any clip moves, even where it holds the base
    pose: otherwise an engine would show whatever the last clip left there.
    """
    moved = set()
    tolerances = {
        (index, channel): _STILL * max(1.0, float(np.abs(base).max()))
        for index, node in enumerate(nodes)
        for channel, base in node.pose.items()
    }
    for animation in animations:
        for (index, channel), values in list(animation.tracks.items()):
            base = nodes[index].pose[channel]
            if channel == "rotation" and values[0] @ base < 0:
                values = -values
            tolerance = tolerances[index, channel]
            if np.abs(values - base).max() <= tolerance:
                values = base[None]
            else:
                moved.add((index, channel))
                values = values[:1] if np.abs(values - values[0]).max() <= tolerance else values
            animation.tracks[index, channel] = values
    for animation in animations:
        kept = {key: values for key, values in animation.tracks.items() if key in moved}
        # An animation needs a track to have a length.
        animation.tracks = kept or dict(list(animation.tracks.items())[:1])


def _relative(world: Array, parent: Array | None) -> tuple[Array, float]:
    parent = np.broadcast_to(np.eye(4), world.shape) if parent is None else parent
    usable = np.abs(np.linalg.det(parent[:, :3, :3])) > 1e-18
    local = np.array(np.broadcast_to(np.eye(4), world.shape))
    local[usable] = np.linalg.inv(parent[usable]) @ world[usable]
    if usable.any():
        local[~usable] = local[np.argmax(usable)]
    error = np.abs(parent @ compose(*decompose(local)) - world)[:, :3].max(axis=(1, 2))
    return local, float((error / np.maximum(np.abs(world[:, :3, :3]).max(axis=(1, 2)), 1)).max())


def _is_unstretched(matrices: Array) -> bool:
    """The usual case, which needs no search for shear."""
    linear = matrices[:, :3, :3]
    return bool(np.abs(linear.transpose(0, 2, 1) @ linear - np.eye(3)).max() < _SHEAR / 4)
