"""What an animator can choose about a review video, and how large one may be."""

import math
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from ..data.file_kinds import Kind
from ..data.node import from_data
from ..data.params import param, params_of, read_value
from ..errors import InputError
from ..files import check_folder

MAX_SECONDS, MAX_FRAMES = 600, 18_001
MAX_PIXELS = MAX_FRAMES * 1280 * 720  # every frame waits on the disk until the last is drawn

_SLOWEST_RATE, _FASTEST_RATE = 1, 240


@dataclass(frozen=True)
class VideoOptions:
    """How a review video looks. An odd width or height is rounded up, since H.264 needs even ones."""

    sight: str = param("", "The sight that a gun's clip is seen through. Without one it is seen from the hip")
    width: int = param(1280, "The picture's width", "px", 64, 4096)
    height: int = param(720, "The picture's height", "px", 64, 4096)
    fps: float | None = param(
        None, "Frames a second; the scene's, unless set", "fps", _SLOWEST_RATE, _FASTEST_RATE
    )
    speed: float = param(1.0, "Below 1 is slow motion. Sounds keep their pitch", "×", 0.1, 1)
    events: bool = param(False, "Write each event's name in the picture as it fires")
    frame_numbers: bool = param(False, "Write the clip's frame number in the picture, as the timeline counts")
    readouts: bool = param(True, "Show the preview's crosshair and readouts")
    orbit: float = param(0.0, "How far to move the camera around a character", "°", -180, 180)

    def __post_init__(self) -> None:
        for name, declared in params_of(VideoOptions).items():
            if declared.low is not None:
                value = read_value(declared, from_data(getattr(self, name), f"The video's {name}"))
                object.__setattr__(self, name, value)

    @property
    def size(self) -> tuple[int, int]:
        return self.width + self.width % 2, self.height + self.height % 2

    def rate(self, scene_fps: float) -> Fraction:
        """The exact frame rate. Television's rates are meant in full: 29.97 is 30000/1001."""
        fps = self.fps or min(max(scene_fps, _SLOWEST_RATE), _FASTEST_RATE)
        television = Fraction(1000 * round(fps), 1001)
        is_television = fps != round(fps) and abs(fps - television) < 0.005
        return television if is_television else Fraction(fps).limit_denominator(100)

    def count_frames(self, seconds: float, scene_fps: float) -> int:
        """How many frames show this much of a game, both ends included. It refuses a video past a limit."""
        lasts, (width, height) = seconds / self.speed, self.size
        if lasts > MAX_SECONDS:
            raise InputError(
                f"The video would last {lasts:,.0f} s, over the limit of {MAX_SECONDS} s. "
                "Choose a shorter clip or take, or less slow motion."
            )
        count = math.ceil(lasts * self.rate(scene_fps) - 1e-3) + 1
        if count > (most := min(MAX_FRAMES, MAX_PIXELS // (width * height))):
            raise InputError(
                f"The video would have {count:,} frames, and the limit at {width} × {height} is {most:,}. "
                "Choose a lower frame rate, a smaller size, or a shorter clip or take."
            )
        return count


def check_video_output(path: Path) -> None:
    """Raises, before any work is done, if a video could not or must not be written there."""
    if path.suffix.lower() != ".mp4":
        raise InputError(f"{path}: the output is a video. End its name with .mp4.")
    Kind("a video", (".mp4",)).check(path)
    check_folder(path.parent)
