"""`gunfeel demo`: the whole pipeline on the sample rigs."""

import argparse
from pathlib import Path

from ..core.data.file_kinds import HTML
from ..core.errors import InputError
from ..core.feel.take import load_take
from ..core.files import check_folder, existing, write_shared
from ..core.rig.findings import count_text
from ..exporters.report.page import report_html
from ..exporters.report.sources import load_subject
from . import blender, inputs
from .blender import say

_PACKAGE = Path(__file__).parents[1]
_SAMPLES = _PACKAGE / "sample_rigs"
_SHIPPED = ("*.blend", "*.glb", "*.yaml", "sounds/*.wav")
_TAKE = _PACKAGE / "presets" / "takes" / "burst.yaml"
_SOUND = ("rifle", "pistol", "sniper", "shotgun", "rifle_arms", "swordsman")
_REPORTS = {"feel.html": ("rifle", "sniper"), "combos.html": ("swordsman",)}
_GUIDE = {
    "burst.blend": "in Blender: press Numpad 0, then Space, for a burst through the sights",
    "feel.html": "in a browser: spray, recoil and sway, the rifle beside the sniper",
    "combos.html": "in a browser: the swordsman's combos and frame data",
    "export/rifle_arms.glb": "in an engine or any glTF viewer",
    "samples/broken.blend": "in Blender, with the add-on: press Validate in the Gunfeel tab",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("gunfeel-demo"), metavar="DIR", help="default: gunfeel-demo"
    )


def run(args: argparse.Namespace) -> int:
    folder, samples = args.output, args.output / "samples"
    check_folder(folder)
    shipped = [path for pattern in _SHIPPED for path in _SAMPLES.glob(pattern)]
    copies = {samples / path.relative_to(_SAMPLES): path.read_bytes() for path in shipped}
    copies[samples / _TAKE.name] = _TAKE.read_bytes()
    _check_nothing_is_lost(folder, copies)
    blender.start()
    from .. import api

    write_shared(copies)

    with inputs.opened(samples / "broken.blend") as rig:
        say(f"validate  broken.blend: {count_text(api.validate(rig))}, on purpose")
        say(f"conform   broken.blend: {count_text(api.conform(rig).findings)} left for a person to mend")
    with inputs.opened(samples / "rifle_arms.blend") as rig:
        clips = api.bake(rig).baked
        api.bake_and_play(rig, load_take(_TAKE), _TAKE.stem)
    api.save_file(folder / "burst.blend")
    say(f"bake      rifle_arms.blend: {len(clips)} feel clips and a take")
    for name in _SOUND:
        with inputs.opened(samples / f"{name}.blend") as rig:
            report = api.export(rig, folder / "export", name)
        say(f"export    {name}.blend: {len(report.clips)} clips, {count_text(report.findings)}")
    for page, names in _REPORTS.items():
        subjects = [load_subject(str(folder / "export" / f"{name}.gunfeel.json")) for name in names]
        HTML.write(folder / page, report_html(*subjects).encode())

    say("\nOpen:")
    for path, hint in _GUIDE.items():
        say(f"  {folder / path}\n      {hint}")
    return 0


def _check_nothing_is_lost(folder: Path, copies: dict[Path, bytes]) -> None:
    """Raises if the demo would replace an edited sample, or a file that no demo made."""
    lost = [path for path, content in copies.items() if existing(path) not in (None, content)]
    if not any(path.exists() for path in copies):
        results = ("burst.blend", *_REPORTS, *(f"export/{name}.gunfeel.json" for name in _SOUND))
        lost += [folder / name for name in results if (folder / name).exists()]
    if lost:
        raise InputError(
            f"{lost[0]}: the demo would overwrite this file, which is not as a demo left it. "
            "Give -o another folder, or move the file."
        )
