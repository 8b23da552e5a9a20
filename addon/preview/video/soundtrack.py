"""Lays sound files at their times in one track. Blender's audio library reads and resamples them."""

import importlib
import wave
from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np

from ....core.maths.transforms import Array

RATE, CHANNELS = 48_000, 2

_LOUDEST = 0.9  # AAC overshoots a little
_FADE = RATE // 50  # samples, so that a sound which is cut off does not click


def mix(cues: Sequence[tuple[float, Path]], longest: float) -> tuple[Array, dict[Path, str]]:
    """The samples of each file from its time in seconds, and a note for each that could not be read.

    The track ends with its last sound, or at `longest`. If it would clip, all of it is made quieter.
    """
    if cues and not bpy.app.build_options.audaspace:
        note = "This build of Blender has no audio, so the video is silent."
        return np.zeros((0, CHANNELS), "f4"), {path: note for _, path in cues}
    sounds = {path: _samples(path, longest) for path in dict.fromkeys(path for _, path in cues)}
    placed = [(round(time * RATE), sounds[path]) for time, path in cues if len(sounds[path])]
    end = max((start + len(samples) for start, samples in placed), default=0)
    track = np.zeros((min(end, round(longest * RATE)), CHANNELS), "f4")
    for start, samples in placed:
        part = track[start : start + len(samples)]
        part += samples[: len(part)]
    if _FADE < len(track) < end:
        track[-_FADE:] *= np.linspace(1, 0, _FADE, dtype="f4")[:, None]
    track *= _LOUDEST / max(float(np.abs(track).max(initial=0)), _LOUDEST)
    unread = (path for path, samples in sounds.items() if not len(samples))
    return track, {path: f"Blender cannot read the sound {path}. Save it again as WAV." for path in unread}


def write_track(path: Path, track: Array) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((CHANNELS, 2, RATE, len(track), "NONE", ""))
        file.writeframes((track * 32767).astype("<i2").tobytes())


def _samples(path: Path, longest: float) -> Array:
    aud = importlib.import_module("aud")  # not every build has it

    try:
        sound = aud.Sound(str(path)).limit(0, longest).rechannel(CHANNELS)
        return np.nan_to_num((sound if sound.specs[0] == RATE else sound.resample(RATE, True)).data())
    except aud.error:
        return np.zeros((0, CHANNELS), "f4")
