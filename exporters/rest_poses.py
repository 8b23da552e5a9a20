"""Unity and Unreal subtract a frame of some clip from an additive one. This finds the right frame."""

import numpy as np

from ..core.export.model import Animation, Model

_SAME = 1e-5


def rest_poses(model: Model, notes: list[str]) -> dict[str, tuple[str, float]]:
    """By each additive clip's name, a clip and a time at which the model is in its base pose."""
    additive = [animation for animation in model.animations if animation.additive]
    times = {animation.name: _time_at_rest(model, animation) for animation in model.animations if additive}
    found = {name: (name, time) for name, time in times.items() if time is not None}
    spare = min(found.values(), key=lambda entry: entry[1], default=None)
    if additive and not spare:
        names = ", ".join(animation.name for animation in additive)
        notes.append(
            f"No clip passes through the base pose, so each of these adds to its first frame: {names}."
        )
    return {clip.name: found.get(clip.name) or spare or (clip.name, 0.0) for clip in additive}


def _time_at_rest(model: Model, animation: Animation) -> float | None:
    at_rest = np.ones(len(animation.times), bool)
    for (index, channel), values in animation.tracks.items():
        base = model.nodes[index].pose[channel]
        same = np.abs(values - base).max(axis=1) < _SAME
        at_rest &= same | (np.abs(values + base).max(axis=1) < _SAME) if channel == "rotation" else same
    if not at_rest.any():
        return None
    times = animation.times[at_rest]
    return float(times[np.argmin(np.abs(times - (animation.reference or 0.0)))])
