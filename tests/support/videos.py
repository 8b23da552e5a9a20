"""Sounds to put in a video, and the ffmpeg program as an independent reader of one."""

import json
import shutil
import subprocess
import wave

import numpy as np
import pytest

RATE = 48_000


def write_beep(path, pitch=1000, rate=44_100, channels=1, seconds=0.04, level=0.4):
    """A tone that is loud from its first sample."""
    tone = level * np.cos(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes((tone.repeat(channels) * 32767).astype("<i2").tobytes())
    return path


def _run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not on PATH")
    return subprocess.run(
        [program, "-v", "error", *map(str, arguments)], capture_output=True, check=True
    ).stdout


def streams(path):
    found = json.loads(_run("ffprobe", "-show_streams", "-of", "json", path))["streams"]
    return {stream["codec_type"]: stream for stream in found}


def frames(path):
    video = streams(path)["video"]
    exact = ("-sws_flags", "accurate_rnd+full_chroma_int")
    raw = _run("ffmpeg", "-i", path, *exact, "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
    return np.frombuffer(raw, "u1").reshape(-1, video["height"], video["width"], 3).astype(int)


def samples(path):
    """Both channels, from the first picture's time."""
    assert {float(stream["start_time"]) for stream in streams(path).values()} == {0}
    return np.frombuffer(_run("ffmpeg", "-i", path, "-ar", RATE, "-f", "f32le", "-"), "f4").reshape(-1, 2)


def onsets(path, pitch=1000):
    """The seconds at which tones of one pitch start. Others, 1000 Hz apart, may sound meanwhile."""
    sound, window = samples(path).mean(axis=1), RATE // 1000
    turned = sound * np.exp(-2j * np.pi * pitch * np.arange(len(sound)) / RATE)
    level = np.abs(np.convolve(turned, np.ones(2 * window), "same"))
    loud = np.flatnonzero(level > level.max() / 2)
    return (loud[np.diff(loud, prepend=-RATE) > 5 * window] / RATE).tolist()
