"""Reading and playing sound files through Blender's `aud`, which some builds lack. Nothing here raises."""

import contextlib
import functools
import importlib
import re
from collections import deque
from pathlib import Path
from typing import Any

import bpy

try:
    aud: Any = importlib.import_module("aud")  # its type stubs are wrong
except ImportError:
    aud = None

_HEADERS = re.compile(rb"RIF[FX]|RF64|OggS|fLaC|ID3|\xff[\xe0-\xff]")
_LONGEST_KEPT = 10.0  # seconds; a longer sound is read as it plays
_VOICES = 48  # sounds at once; one more ends the oldest


def is_readable(path: Path) -> bool:
    """Whether Blender can play a file. Without `aud`, whether it begins as a sound file does."""
    if aud:
        return _sound(path) is not None
    with contextlib.suppress(OSError), path.open("rb") as file:
        return bool(_HEADERS.match(file.read(4)))
    return False


def _sound(path: Path) -> Any:
    try:
        status = path.stat()
    except OSError:
        return None
    return _read(str(path), status.st_mtime_ns, status.st_size) if path.is_file() else None


@functools.lru_cache(maxsize=256)
def _read(path: str, *_version: int) -> Any:
    with contextlib.suppress(aud.error, UnicodeError):
        sound: Any = aud.Sound(path)
        if sound.length > _LONGEST_KEPT * sound.specs[0]:
            return sound
        kept = sound.cache()
        return kept if kept.length else None
    return None


class Speaker:
    """Plays on the audio device of Blender's preferences, apart from the scene's own sound."""

    def __init__(self) -> None:
        self.handles: deque[Any] = deque(maxlen=_VOICES)
        self.problem = ""  # why the last sound was not heard
        self._name = ""  # of the device that was last asked for
        self._device: Any = None

    def play(self, path: Path, delay: float = 0.0) -> None:
        """Starts a file after some seconds, unless it cannot be read or there is no device."""
        if not (self._open() and (sound := _sound(path))):
            return
        sound = sound.delay(delay) if delay > 0 else sound
        if len(self.handles) == _VOICES:
            self.handles[0].stop()
        # A device can be lost: under OpenAL, whenever Blender closes its own.
        if not self._start(sound):
            self.close()
            self._start(sound)

    def stop(self) -> None:
        while self.handles:
            self.handles.pop().stop()

    def close(self) -> None:
        """Lets the device go. The next sound opens it again, even one that could not be opened before."""
        self.stop()
        self._name, self._device, self.problem = "", None, ""

    def _start(self, sound: Any) -> bool:
        with contextlib.suppress(aud.error):
            if device := self._open():
                self.handles.append(device.play(sound))
                return bool(self.handles[-1].status)
        return False

    def _open(self) -> Any:
        if (name := bpy.context.preferences.system.audio_device) != self._name:
            self.close()
            self._name = name
            if aud and name != "None":
                with contextlib.suppress(aud.error):
                    self._device = aud.Device(name)
            if not aud:
                self.problem = "This Blender was built without sound."
            elif not self._device:
                self.problem = "Blender has no audio device. Choose one in Preferences > System > Sound."
        return self._device


speaker = Speaker()
