"""The HTML report of the gun in the scene."""

from dataclasses import replace
from pathlib import Path

import bpy

from ..core.data.file_kinds import HTML
from ..core.feel.profile import load_profile
from ..core.tuning.spray_file import SUFFIXES, load_spray
from ..exporters.report.page import Subject, report_html
from .blender.state import object_mode
from .rig.profile import gun_profile
from .rig.rig import Rig
from .rig.view_space import view_space


def default_path() -> Path:
    blend = Path(bpy.data.filepath or Path(bpy.app.tempdir) / "untitled.blend")
    return blend.with_suffix(".feel.html")


def write_report(rig: Rig, path: Path | str, beside: str | Path | None = None) -> None:
    """Writes the gun's HTML report. `beside` is a preset, a profile's file or a spray's CSV to plot too."""
    HTML.check(path)
    subjects = [Subject(rig.main.name, gun_profile(rig))]
    if beside and Path(beside).suffix.lower() in SUFFIXES:
        subjects.append(Subject(Path(beside).name, spray=load_spray(beside)))
    elif beside:
        name = Path(beside).name
        name += " (profile)" * (name.lower() == rig.main.name.lower())
        subjects.append(Subject(name, load_profile(beside)))
    with object_mode():
        geometry = view_space(rig).geometry
    HTML.write(path, report_html(*(replace(subject, geometry=geometry) for subject in subjects)).encode())
