"""Makes the samples' sounds from seeded noise and sines: `python -m gunfeel.sample_rigs.synthesis`.

Each starts on its first sample, so that it is heard on its event's frame.
"""

import wave
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ..core.maths.transforms import Array

RATE = 22_050
FOLDER = Path(__file__).parent / "sounds"


class _Sound:
    """A sound that is built up from parts. Times are seconds, and pitches are in hertz."""

    def __init__(self, name: str, length: float) -> None:
        self.time = np.arange(round(length * RATE)) / RATE
        self.samples = np.zeros_like(self.time)
        self._random = np.random.RandomState(zlib.crc32(name.encode()))  # its stream never changes

    def burst(self, low: float, high: float, decay: float, level: float = 1, at: float = 0) -> "_Sound":
        self.samples += level * self._noise(low, high) * self._struck(at, decay)
        return self

    def ring(self, pitch: float, decay: float, level: float = 1, at: float = 0) -> "_Sound":
        self.samples += level * np.sin(2 * np.pi * pitch * (self.time - at)) * self._struck(at, decay)
        return self

    def clack(self, pitch: float, level: float = 1, at: float = 0, decay: float = 0.018) -> "_Sound":
        """Metal on metal: a click, and overtones that are no multiples of the pitch."""
        for ratio in (1, 1.59, 2.31, 3.47):
            self.ring(pitch * ratio, decay / ratio**0.5, 0.5 * level / ratio, at)
        return self.burst(pitch / 2, 9000, 0.006, level, at)

    def swell(self, low: float, high: float, peak: float, level: float = 1) -> "_Sound":
        """Noise that rises and falls, for air or for parts that slide."""
        share = self.time / peak
        self.samples += level * self._noise(low, high) * (share * np.exp(1 - share)) ** 2
        return self

    def _struck(self, at: float, decay: float) -> Array:
        return np.asarray(np.exp(-np.maximum(self.time - at, 0) / decay) * (self.time >= at))

    def _noise(self, low: float, high: float) -> Array:
        pitches = np.fft.rfftfreq(len(self.time), 1 / RATE)
        band = pitches**2 / (pitches**2 + low**2) / (1 + (pitches / high) ** 4)
        noise = np.fft.irfft(np.fft.rfft(self._random.randn(len(self.time))) * band, len(self.time))
        return np.asarray(0.4 * noise / noise.std())


# Each sound's length, its peak as a share of full scale, and its parts.
_RECIPES: dict[str, tuple[float, float, Callable[[_Sound], _Sound]]] = {
    "fire": (0.4, 0.6, lambda s: s.burst(600, 8000, 0.012, 1.4).burst(60, 1400, 0.07).ring(75, 0.05, 0.9)),
    "magazine_out": (0.22, 0.4, lambda s: s.clack(1900).swell(900, 4000, 0.05, 0.3).clack(1200, 0.4, 0.11)),
    "magazine_in": (0.18, 0.5, lambda s: s.clack(800).ring(150, 0.025, 0.8).clack(2100, 0.7, 0.035)),
    "bolt_open": (0.2, 0.4, lambda s: s.clack(1500, 0.8).swell(1200, 5000, 0.035, 0.4).clack(1100, 1, 0.08)),
    "bolt_locked": (0.18, 0.5, lambda s: s.clack(950, decay=0.03).ring(190, 0.02).clack(1700, 0.5, 0.025)),
    "slide_back": (
        0.15,
        0.35,
        lambda s: s.clack(2200, 0.7).swell(2000, 6000, 0.025, 0.4).clack(1600, 1, 0.05),
    ),
    "slide_home": (0.14, 0.45, lambda s: s.clack(1400, decay=0.025).ring(260, 0.015, 0.7)),
    "pump_back": (0.18, 0.45, lambda s: s.clack(700, 0.8).swell(500, 3000, 0.03, 0.5).clack(1000, 1, 0.07)),
    "pump_home": (0.16, 0.5, lambda s: s.clack(620).ring(130, 0.03).clack(1300, 0.6, 0.03)),
    "shell_in": (0.14, 0.35, lambda s: s.burst(300, 2000, 0.015).ring(320, 0.02, 0.6).clack(1800, 0.6, 0.04)),
    "swing": (0.26, 0.35, lambda s: s.swell(500, 1800, 0.05)),
    "swing_heavy": (0.4, 0.45, lambda s: s.swell(180, 900, 0.08)),
    "stab": (0.16, 0.35, lambda s: s.swell(1000, 3200, 0.03)),
    "blade_cut": (0.3, 0.55, lambda s: s.clack(1250, decay=0.08).burst(100, 1500, 0.04).ring(95, 0.04)),
    "blade_pierce": (
        0.2,
        0.5,
        lambda s: s.clack(2000, 0.6, decay=0.04).burst(150, 900, 0.03).ring(120, 0.03),
    ),
    "step_left": (0.12, 0.2, lambda s: s.burst(80, 700, 0.022).ring(85, 0.02)),
    "step_right": (0.12, 0.2, lambda s: s.burst(90, 800, 0.02).ring(95, 0.02)),
}


def write_sounds(folder: Path = FOLDER) -> None:
    folder.mkdir(exist_ok=True)
    for name, (length, peak, parts) in _RECIPES.items():
        sound = parts(_Sound(name, length))
        samples = sound.samples * np.minimum((length - sound.time) / 0.03, 1)  # it ends without a click
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.round(32767 * peak * samples / np.abs(samples).max()).astype("<i2").tobytes())


if __name__ == "__main__":
    write_sounds()
