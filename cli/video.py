"""`gunfeel video`: writes a clip or a take as an .mp4 with sound."""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from ..core.data.document import read_document
from ..core.data.params import params_of
from ..core.data.take_limits import check_take_length
from ..core.errors import InputError
from ..core.feel.take import Take
from ..core.preview.video_options import VideoOptions, check_video_output
from . import inputs
from .blender import say
from .progress import Progress

_DECLARED = params_of(VideoOptions)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_rig_arguments(parser)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.mp4", help="where to write")
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--clip", metavar="NAME", help="show this clip, at the speed at which it is keyed")
    subject.add_argument("--take", type=Path, metavar="T", help="show this YAML file of timed input")
    parser.add_argument(
        "--sight", default="", metavar="NAME", help="look through a sight, such as iron (default: the hip)"
    )
    parser.add_argument("--size", default="1280x720", metavar="WxH", help="in pixels (default: 1280x720)")
    for name, meaning in (
        ("fps", "frames a second, such as 29.97 (default: the scene's)"),
        ("speed", "from 0.1 to 1; below 1 is slow motion"),
        ("orbit", "degrees to move the camera around a character"),
    ):
        declared = _DECLARED[name]
        parser.add_argument(
            f"--{name}", type=inputs.number(declared), default=declared.default, metavar="N", help=meaning
        )
    parser.add_argument("--events", action="store_true", help="name each event in the picture as it fires")
    parser.add_argument("--frame-numbers", action="store_true", help="show the clip's frame number")
    parser.add_argument("--no-readouts", action="store_true", help="hide the crosshair and the readouts")
    parser.add_argument(
        "--sounds",
        type=Path,
        metavar="FOLDER",
        help="where sounds are found by name (default: the file's own)",
    )
    inputs.add_feel_arguments(parser)


def run(args: argparse.Namespace) -> int:
    options = _options(args)
    check_video_output(args.output)
    inputs.check_profile(args.profile)
    if args.sounds and not args.sounds.is_dir():
        raise InputError(f"{args.sounds}: there is no such folder. Name the folder that holds the sounds.")
    if args.take:
        read_document(args.take, check_take_length)  # before the wait for Blender
    with inputs.opened(args.file, args.object) as rig:
        from ..addon.preview.takes import load_take
        from ..addon.preview.video.run import Video
        from ..addon.properties.access import settings_of

        inputs.apply_feel_arguments(rig, args.profile, args.seed)
        if args.sounds:
            settings_of(rig.scene).sound_folder = str(args.sounds.absolute())
        subject = load_take(rig, args.take) if args.take else args.clip
        if isinstance(subject, Take) and args.seed is not None:
            subject = replace(subject, seed=args.seed)
        video = Video(rig, subject, args.output, options)
        bar = Progress(video.report.frames)
        try:
            for share in video.steps():
                bar.done = round(share * bar.total)
                bar.show([args.output])
        finally:
            bar.clear()
    say("\n".join(video.report.lines()))
    return 0


def _options(args: argparse.Namespace) -> VideoOptions:
    if not (size := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", args.size)):
        raise InputError(f"--size: found '{args.size[:60]}'. Give a width and a height, such as 1920x1080.")
    shown = args.events, args.frame_numbers, not args.no_readouts
    return VideoOptions(args.sight, int(size[1]), int(size[2]), args.fps, args.speed, *shown, args.orbit)
