"""Makes a review video: checks the request, draws each frame, mixes the sounds and writes the file."""

import tempfile
from collections.abc import Generator
from dataclasses import dataclass, field
from pathlib import Path

import bpy

from ....core.control.timeline import Event
from ....core.errors import InputError
from ....core.preview.settings import Options
from ....core.preview.takes import AnyTake, check_kind, length_of
from ....core.preview.video_options import VideoOptions, check_video_output
from ....exporters.png import png_bytes
from ...blender import progress
from ...rig.rig import Rig
from ...rig.sounds import problems_in, sounds_of
from ..render import Renderer
from .encoding import check_encoder, write_video
from .offscreen import photograph, start_drawing
from .subjects import film_of_clip, film_of_take, is_guns_take


@dataclass
class VideoReport:
    """What a video holds. `sounds` counts those that play in it."""

    path: Path
    size: tuple[int, int]
    fps: float
    frames: int
    sounds: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def facts(self) -> str:
        heard = {0: "no sound", 1: "1 sound"}.get(self.sounds, f"{self.sounds} sounds")
        return f"{self.frames / self.fps:.1f} s, {self.size[0]} × {self.size[1]}, {self.fps:.5g} fps, {heard}"

    def lines(self) -> list[str]:
        return [*self.notes, f"Wrote {self.path}: {self.facts}."]


class Video:
    """A video that is ready to be drawn. It has copied the rig, and `steps` does the slow work."""

    def __init__(
        self,
        rig: Rig,
        subject: str | AnyTake,
        path: Path,
        options: VideoOptions,
        preview: Options | None = None,
    ) -> None:
        check_video_output(path)
        preview, notes = preview or Options(), []
        clip = rig.clip(subject) if isinstance(subject, str) else None
        if isinstance(subject, str):
            assert clip
            seconds = (clip.range[1] - clip.range[0]) / rig.fps
        else:
            check_kind(subject, rig.is_weapon)
            seconds = length_of(subject)
        if options.sight and not (clip and rig.is_weapon and not is_guns_take(rig, clip)):
            notes.append("The chosen sight is not used: it counts only for a gun's own clip.")
        options.count_frames(seconds, rig.fps)  # refuses before the wait for a copy of the rig
        check_encoder()
        start_drawing()
        if isinstance(subject, str):
            self.film = film_of_clip(rig, rig.clip(subject), seconds, options, preview)
        else:
            self.film = film_of_take(rig, subject, seconds, options, preview)
        count, self._rate = options.count_frames(self.film.seconds, rig.fps), options.rate(rig.fps)
        self.report = VideoReport(path, options.size, float(self._rate), count, notes=notes)
        self._scene, self._samples = rig.scene, 1 + preview.smooth_edges

    def steps(self) -> Generator[float, None, None]:
        """Does the work, and gives the share of the frames that is drawn. Closing it leaves no file."""
        try:
            with tempfile.TemporaryDirectory(prefix="gunfeel-", dir=bpy.app.tempdir or None) as folder:
                pictures, renderer = [], Renderer()
                for number, picture in enumerate(self.film.pictures(), 1):
                    pixels = photograph(renderer, picture, self.report.size, self._samples)
                    pictures.append(Path(folder, f"{number}.png"))
                    pictures[-1].write_bytes(png_bytes(pixels, quickly=True))
                    yield number / self.report.frames
                self._write(pictures)
        except OSError as error:
            raise InputError(
                f"{bpy.app.tempdir}: cannot keep the video's frames there ({error.strerror}). Make room, "
                "or choose another folder under Preferences > File Paths > Temporary Files."
            ) from error

    def _write(self, pictures: list[Path]) -> None:
        report, fired, scene = self.report, self.film.fired, self._scene
        cues = [(time / self.film.options.speed, path) for time, path in sounds_of(scene, fired)]
        problems = problems_in(scene, ((None, Event(e.type, 0, None, e.params)) for e in fired))
        report.notes += [problem.message for problem in problems if problem.rule == "missing-sound"]
        report.frames, unread = write_video(report.path, pictures, report.size, self._rate, cues)
        report.sounds = sum(path not in unread for _, path in cues)
        report.notes += dict.fromkeys(unread.values())


def make_video(
    rig: Rig,
    subject: str | AnyTake,
    path: Path | str,
    options: VideoOptions | None = None,
    preview: Options | None = None,
) -> VideoReport:
    """Writes a take, or the clip of this name, as an .mp4 with sound. The open file stays as it is."""
    video = Video(rig, subject, Path(path), options or VideoOptions(), preview)
    for share in video.steps():
        progress.tell(share)
    return video.report
