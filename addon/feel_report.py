"""The HTML report of the gun in the scene."""

from pathlib import Path

import bpy

from ..core.data.file_kinds import HTML
from ..core.feel.profile import load_profile
from ..exporters.report.page import Subject, report_html
from .blender.state import object_mode
from .rig.profile import gun_profile
from .rig.rig import Rig
from .rig.view_space import view_space


def default_path() -> Path:
    blend = Path(bpy.data.filepath or Path(bpy.app.tempdir) / "untitled.blend")
    return blend.with_suffix(".feel.html")


def write_report(rig: Rig, path: Path | str, beside: str | Path | None = None) -> None:
    """Writes the gun's HTML report. `beside` is a preset or a profile's file to plot on the same rig."""
    HTML.check(path)
    profiles = {rig.main.name: gun_profile(rig)}
    if beside:
        name = Path(beside).name
        profiles[f"{name} (profile)" if name.lower() == rig.main.name.lower() else name] = load_profile(
            beside
        )
    with object_mode():
        geometry = view_space(rig).geometry
    subjects = [Subject(name, profile, geometry) for name, profile in profiles.items()]
    HTML.write(path, report_html(*subjects).encode())
