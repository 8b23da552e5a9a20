"""Turns pictures and a soundtrack into an .mp4, with Blender's own FFmpeg and a temporary scene."""

import math
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from ....core.errors import InputError
from ....core.files import replacing
from .soundtrack import RATE, mix, write_track

_RING_OUT = 1.0  # the most seconds for which the last picture is held, while a sound ends


def check_encoder() -> None:
    if not bpy.app.build_options.codec_ffmpeg:
        raise InputError(
            "This build of Blender has no FFmpeg to write videos with. Use one from blender.org."
        )


def write_video(
    path: Path,
    pictures: list[Path],
    size: tuple[int, int],
    rate: Fraction,
    cues: Sequence[tuple[float, Path]],
) -> tuple[int, dict[Path, str]]:
    """Writes the pictures, with each sound file from its time in seconds. It works in the pictures' folder.

    Returns the count of frames, and why any sound was left out.
    """
    track, unread = mix(cues, len(pictures) / float(rate) + _RING_OUT)
    sound = pictures[0].with_name("sound.wav") if len(track) else None
    if sound:
        write_track(sound, track)
    pictures = pictures + pictures[-1:] * (math.ceil(len(track) * rate / RATE) - len(pictures))
    video = _encode(pictures, size, rate, sound)
    # Blender would read a # in the name as a frame number, so it never sees the real one.
    with replacing(path) as temporary:
        shutil.copyfile(video, temporary)
    return len(pictures), unread


def _encode(pictures: Sequence[Path], size: tuple[int, int], rate: Fraction, sound: Path | None) -> Path:
    """Writes H.264 and AAC beside the pictures, and checks that it reads back whole."""
    video = pictures[0].with_name("video.mp4")
    with _leaving_no_data():
        scene = bpy.data.scenes.new("gunfeel video")
        scene.frame_start, scene.frame_end = 1, len(pictures)
        _keep_colours(scene)
        _set_format(scene.render, size, rate, sound is not None)
        scene.render.filepath = str(video)
        editor: Any = scene.sequence_editor_create()
        editor.use_cache_raw = editor.use_cache_final = False
        strips = editor.strips if hasattr(editor, "strips") else editor.sequences  # renamed in Blender 4.4
        strip = strips.new_image("pictures", str(pictures[0]), 1, 1)
        for picture in pictures[1:]:
            strip.elements.append(picture.name)
        try:
            if sound:
                strips.new_sound("sound", str(sound), 2, 1)
            # A render ends by playing the context's scene again, which would wipe a pose that is not keyed.
            with bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0]):
                bpy.ops.render.render(animation=True, scene=scene.name)
            written = bpy.data.movieclips.load(str(video))
        except RuntimeError as error:
            raise _failure(str(error).strip(), video) from error
        if (written.frame_duration, *written.size) != (len(pictures), *size):
            raise _failure(f"it has {written.frame_duration} of {len(pictures)} frames", video)
    return video


def _keep_colours(scene: Scene) -> None:
    """The pictures have the screen's colours already, so nothing may change them again."""
    try:
        scene.display_settings.display_device = "sRGB"
        scene.view_settings.view_transform = "Standard"
    except TypeError as error:
        raise InputError(
            "This Blender's colour configuration lacks the sRGB display or the Standard view, which a video "
            "needs. Start Blender without the OCIO environment variable."
        ) from error
    scene.render.dither_intensity = 0


def _set_format(render: Any, size: tuple[int, int], rate: Fraction, has_sound: bool) -> None:
    render.resolution_x, render.resolution_y, render.resolution_percentage = *size, 100
    render.fps = math.ceil(rate)
    render.fps_base = float(render.fps / rate)
    if hasattr(render.image_settings, "media_type"):  # Blender 5
        render.image_settings.media_type = "VIDEO"
    render.image_settings.file_format, render.image_settings.color_mode = "FFMPEG", "RGB"
    ffmpeg = render.ffmpeg
    ffmpeg.format, ffmpeg.codec, ffmpeg.constant_rate_factor = "MPEG4", "H264", "HIGH"
    ffmpeg.gopsize = 12  # a reviewer steps backward too
    ffmpeg.audio_codec, ffmpeg.audio_mixrate = "AAC" if has_sound else "NONE", RATE


@contextmanager
def _leaving_no_data() -> Iterator[None]:
    """Removes what the block adds to the file. A render adds images of its own."""
    kinds: list[Any] = [bpy.data.scenes, bpy.data.sounds, bpy.data.movieclips, bpy.data.images]
    before = {data.session_uid for kind in kinds for data in kind}
    try:
        yield
    finally:
        for kind in kinds:
            for data in [data for data in kind if data.session_uid not in before]:
                kind.remove(data)


def _failure(cause: str, video: Path) -> InputError:
    return InputError(
        f"Blender could not write the video ({cause}). Check that the disk of {video.parents[1]} has room."
    )
