"""From sampled world matrices to the local tracks of a node tree."""

import functools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..maths.transforms import Array, compose, continuous, decompose, entries
from .model import TRANSFORM_CHANNELS, Animation, ModelNode

_SHEAR = 5e-5  # relative; well above the noise of single precision
_STILL = 1e-6


def fit_tree(
    nodes: Sequence[ModelNode], worlds_of: Callable[[int], Array], floors: Sequence[int | None]
) -> Iterator[tuple[Array, float]]:
    """Each node's local matrices and its remaining shear. `worlds_of` gives one node's world matrices.

    A location, rotation and scale cannot undo a parent's stretch or collapse, so a node whose parent does
    that is moved up the tree, at most to its entry in `floors`. Parents come before their children.
    """
    is_plain: list[bool] = []
    inverse = functools.lru_cache(maxsize=2)(lambda index: _inverse_of_unstretched(worlds_of(index)))
    for index, node in enumerate(nodes):
        worlds = worlds_of(index)
        is_plain.append(_is_unstretched(worlds))
        if is_plain[index] and (node.parent is None or is_plain[node.parent]):
            yield worlds if node.parent is None else inverse(node.parent) @ worlds, 0.0
            continue
        options = []
        parent = node.parent
        while True:
            local, shear = _relative(worlds, None if parent is None else worlds_of(parent))
            options.append((shear, parent, local))
            if shear < _SHEAR or parent is None or parent == floors[index]:
                break
            parent = nodes[parent].parent
        # Only a real gain is worth a changed hierarchy.
        shear, node.parent, local = options[-1] if options[-1][0] < options[0][0] / 2 else options[0]
        yield local, shear if shear >= _SHEAR else 0.0


def channels_of(local: Array) -> dict[str, Array]:
    """Translation, rotation and scale for a run of matrices."""
    location, rotation, scale = decompose(local)
    visible = np.einsum("ni,ni->n", scale, scale) > 1e-18
    if visible.any() and not visible.all():
        # Something scaled to nothing keeps its last rotation, so that it does not spin as it shrinks.
        latest = np.maximum.accumulate(np.where(visible, np.arange(len(visible)), np.argmax(visible)))
        rotation = rotation[latest]
    return dict(zip(TRANSFORM_CHANNELS, (location, continuous(rotation), scale), strict=True))


def split(values: Array, lengths: Sequence[int], base: Array, channel: str) -> list[Array]:
    """Cuts one channel's values into a track for each clip. A track that holds still has a single row."""
    starts = np.cumsum([0, *lengths[:-1]])
    if channel == "rotation":
        values = values * np.repeat(np.where(values[starts] @ base < 0, -1, 1), lengths)[:, None]
    tolerance = _STILL * max(1.0, float(np.abs(base).max()))
    low, high = np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)
    is_base, is_still = (
        (np.maximum(high - held, held - low).max(axis=1) <= tolerance).tolist()
        for held in (base, values[starts])
    )
    # Copies, so that the rows which are dropped can be freed.
    return [
        base[None] if is_base[clip] else values[start : start + (1 if is_still[clip] else length)].copy()
        for clip, (start, length) in enumerate(zip(starts.tolist(), lengths, strict=True))
    ]


def prune(nodes: Sequence[ModelNode], animations: Sequence[Animation]) -> None:
    """Drops the tracks that hold the base pose in every clip.

    An ordinary clip keeps a track for every channel that any clip moves, even where it holds the base
    pose: otherwise an engine would show whatever the last clip left there.
    """
    moved = {
        (index, channel)
        for animation in animations
        for (index, channel), values in animation.tracks.items()
        if len(values) > 1 or values.tobytes() != nodes[index].pose[channel].tobytes()
    }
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
    """Whether the matrices only move and turn: the usual case, which needs no search for shear."""
    axes = entries(matrices)
    return bool(np.abs(np.einsum("kin,kjn->nij", axes, axes) - np.eye(3)).max() < _SHEAR / 4)


def _inverse_of_unstretched(matrices: Array) -> Array:
    """Inverts matrices by their transpose and one Newton step, in a third of the time of `inv`."""
    guess = np.zeros_like(matrices)
    guess[:, :3, :3], guess[:, 3, 3] = matrices[:, :3, :3].swapaxes(1, 2), 1
    guess[:, :3, 3] = -np.einsum("nji,nj->ni", matrices[:, :3, :3], matrices[:, :3, 3])
    return np.asarray(guess @ (2 * np.eye(4) - matrices @ guess))
