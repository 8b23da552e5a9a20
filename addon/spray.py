"""Fitting the gun in the scene to measured sprays."""

from pathlib import Path

from ..core.tuning import spray_fit
from ..core.tuning.spray_file import load_spray
from . import tuning
from .blender.relations import check_editable
from .blender.state import object_mode
from .rig.profile import gun_profile
from .rig.rig import Rig
from .rig.view_space import view_space


def fit_spray(rig: Rig, path: Path | str, rpm: float) -> spray_fit.Fit:
    """Gives the gun the overrides that land its bursts as in a CSV file, before attachments multiply them."""
    check_editable(rig.main)
    measured = load_spray(path)
    with object_mode():
        geometry = view_space(rig).geometry
    fit = spray_fit.fit_spray(measured, rpm, gun_profile(rig, attachments=False), geometry)
    tuning.set_feel(rig.main, fit.profile)
    return fit
