"""What the Review Video panel shows: how far a video has come, and the last one that was made."""

from dataclasses import dataclass
from pathlib import Path


@dataclass
class Status:
    share: float | None = None  # of the video that is being made
    path: Path | None = None


status = Status()
