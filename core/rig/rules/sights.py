"""Rules on cameras and their aim points."""

from collections.abc import Iterator

import numpy as np

from ...maths.transforms import Array, rigid, transform_points
from .. import names
from ..findings import Finding, distance_text
from ..snapshot import RigSnapshot
from ..spec import RigSpec

_AT_THE_CAMERA = 1e-4  # metres


def sight_behind_camera(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    for camera, aim in names.sights(rig.bones).values():
        ahead = _seen_from(rig, camera, aim)[1]
        if ahead < _AT_THE_CAMERA:
            where = f"{distance_text(-ahead)} behind" if ahead < -_AT_THE_CAMERA else "level with"
            message = f"{aim} is {where} {camera}, which looks along its own +Y."
            fix = f"In Edit Mode, put {camera} behind the sights and point it at {aim}."
            yield Finding("sight-behind-camera", "error", rig.name, aim, message, fix)


def sight_off_centre(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    if pair := names.sights(rig.bones).get("iron"):
        camera, aim = pair
        right, ahead, up = _seen_from(rig, camera, aim)
        miss = float(np.hypot(right, up))
        if ahead >= _AT_THE_CAMERA and miss > spec.limits.sight_offset:
            message = f"The line of view of {camera} misses {aim} by {distance_text(miss)}."
            fix = f"Slide {camera} sideways or up until it looks at {aim}."
            yield Finding("sight-off-centre", "warning", rig.name, aim, message, fix, ("centre", camera, aim))


def unpaired_sight(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    for name in rig.bones:
        camera = name.replace(names.SIGHT, "HP_Camera", 1)
        if name.startswith(f"{names.SIGHT}_") and name != names.SIGHT_OPTICAL and camera not in rig.bones:
            message = f"{name} has no camera, so nothing aims through it."
            yield Finding("unpaired-sight", "warning", rig.name, name, message, f"Add {camera} under Root.")


def sight_blocked(rig: RigSnapshot, spec: RigSpec) -> Iterator[Finding]:
    for found in rig.blockages:
        if found.is_lens:
            message = (
                f"The scope's lenses in '{found.object}' are opaque. The preview looks through them, "
                f"but from {found.camera} an engine will show the lens and not the target."
            )
            fix = (
                "Give the lenses a material with an Alpha below 0.9, or have the game draw the scope's view."
            )
        else:
            message = f"'{found.object}' hides the view from {found.camera}, just above its aim point."
            fix = "Press Pick Sight and click the rear and the front sight, or take off what is in the way."
        yield Finding("sight-blocked", "warning", rig.name, found.camera, message, fix)


def _seen_from(rig: RigSnapshot, camera: str, aim: str) -> Array:
    return transform_points(np.linalg.inv(rigid(rig.bones[camera].rest)), rig.bones[aim].posed[:3, 3])
