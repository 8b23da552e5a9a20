"""Saving a picture of the gun's points and of the view through each sight."""

from collections.abc import Sequence
from pathlib import Path

from ...core.errors import AssetError
from ...core.files import write_files
from ...core.rig import names, picture
from ...core.rig.findings import Finding, distance_text
from ...core.rig.guess import axis_name
from ...exporters.png import png_bytes
from ..blender.state import object_mode
from ..checks import body
from ..checks.validate import check_rules
from ..rig.rig import Rig
from ..rig.shapes import read_shapes
from ..rig.stage import staged
from ..rig.view_space import read_view_space

_POINTS = {"muzzle": names.MUZZLE, "grip": names.HP_ROOT}


def save_picture(rig: Rig, path: Path | str, findings: Sequence[Finding] | None = None) -> None:
    """Draws the gun from the side and through each sight into a PNG file. It needs no window."""
    picture.check_png_name(path)
    with object_mode(), staged(rig) as stage:
        axes = read_view_space(stage).iron[:3, :3]
        others, arms = body.all_pieces(stage, read_shapes(stage, rig.parts))
        bones = stage.bones(rig.main)
    if not (pieces := body.gun_pieces(others)):
        raise AssetError("There is no gun to draw: no visible mesh has faces. Unhide the gun.")
    gun = body.triangles_of(pieces) @ axes
    rules = dict.fromkeys(finding.rule for finding in (check_rules(rig) if findings is None else findings))
    size = distance_text(body.length_of(pieces))
    subject = picture.Subject(
        gun,
        body.glass_of(pieces),
        body.triangles_of(arms) @ axes if arms else gun[:0],
        {label: bones[name].posed[:3, 3] @ axes for label, name in _POINTS.items() if name in bones},
        [
            picture.SightLine(name, line.eye @ axes, line.aim @ axes)
            for name, line in body.sight_lines(bones).items()
        ],
        f"barrel {axis_name(axes[:, 1])}, up {axis_name(axes[:, 2])}, {size}",
        list(rules),
    )
    write_files({Path(path): png_bytes(picture.draw(subject))})
