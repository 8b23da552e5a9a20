"""How far a bake's editable keys are from the solver's motion, and that in words."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class KeyFit:
    """One clip's greatest misses, between frames too, in millimetres and degrees. None is not measured."""

    clip: str
    keys_before: int  # on the fullest channel
    keys_after: int
    bones: float  # at any bone's head
    on_frames: float  # the same on whole frames, which is what a render shows
    degrees: float  # of the gun, or of any bone of a character
    fast_frames: tuple[int, ...]  # those after which whole frames cannot keep the tolerance
    muzzle: float | None = None
    sights: float | None = None
    grip: float | None = None
    camera: float | None = None  # degrees, of its turning or its field of view


def fit_lines(fits: Sequence[KeyFit]) -> list[str]:
    """A few sentences on all the clips together."""
    if not fits:
        return []

    def worst(name: str) -> float | None:
        return max((value for fit in fits if (value := getattr(fit, name)) is not None), default=None)

    def listed(unit: str, **labels: str) -> str:
        found = ((worst(name), label) for name, label in labels.items())
        return ", ".join(f"{value:.2f}{unit} {label}" for value, label in found if value is not None)

    places = listed(
        " mm", muzzle="at the muzzle", sights="at the sights", grip="at the grip", bones="at any bone"
    )
    turns = listed(
        "°", degrees="of turning" if worst("muzzle") is None else "for the gun", camera="for the camera"
    )
    lines = [
        f"Editable keys: at most {worst('keys_after'):,} on a channel, down from {worst('keys_before'):,}.",
        f"Furthest from the exact motion: {places}; {turns}.",
    ]
    if fast := [fit for fit in fits if fit.fast_frames]:
        frames = fast[0].fast_frames
        where = ", ".join(fit.clip for fit in fast)
        where += f" (frames {_runs(frames)})" if len(fast) == 1 else ""
        lines.append(
            f"Keys on whole frames cannot follow the fastest motion of {where}. On the frames themselves "
            f"every bone is within {worst('on_frames'):.2f} mm. A higher frame rate follows it more closely."
        )
    return lines


def _runs(frames: Sequence[int]) -> str:
    """Frames as a short list of stretches. Small gaps are closed."""
    runs: list[list[int]] = []
    for frame in frames:
        if runs and frame - runs[-1][1] < 4:
            runs[-1][1] = frame + 1
        else:
            runs.append([frame, frame + 1])
    return ", ".join(f"{start} to {end}" for start, end in runs[:4]) + (" and later" if len(runs) > 4 else "")
