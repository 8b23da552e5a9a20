"""The pistol with the mistakes that real rigs arrive with, for trying out validation."""

from dataclasses import replace
from typing import Any, cast

import bpy

from ..addon.blender.actions import curves
from . import gun, pistol, scene
from .keying import Key, clip, open_with
from .rigging import armature

BONE_MISTAKES: dict[str, dict[str, Any]] = {
    "HP_Sight": {"head": (4, 546, 0)},  # sight-off-centre
    "HP_Camera_Optical": {"name": "hp_camera_optical"},  # missing-bone, with a near miss
    "HP_Camera_Iron": {"parent": "HP_Root"},  # wrong-parent
    "Function_Eject": {"parent": "Root"},  # wrong-parent
}


def build() -> bpy.types.Object:
    scene.start(gun.FPS)
    bones = [
        replace(bone, **BONE_MISTAKES.get(bone.name, {}))
        for bone in pistol.LAYOUT.bones()
        if bone.name != "Function_Muzzle"  # no-muzzle
    ]
    rig = armature("Broken", bones, pistol.LAYOUT.grip)
    rig.scale = (1.25, 1.25, 1.25)  # object-transform

    mesh = gun.model(pistol.parts()).skin("Broken_Mesh", rig, pistol.LAYOUT.grip)
    mesh.vertex_groups.remove(mesh.vertex_groups["Trigger"])  # outside-hp-root
    _blend_magazine_into_body(mesh)

    dip = [Key(0), Key(20, (0, 0, -8), (-4, 2, 0)), Key(54)]
    clip(rig, "reload", {**pistol.RELOAD, "HP_Camera_Iron": dip})  # camera-animated
    for curve in curves(clip(rig, "fire", pistol.FIRE)):  # stale-channel
        curve.data_path = curve.data_path.replace('"Trigger"', '"Hammer"')
    open_with(rig, "reload")
    return rig


def _blend_magazine_into_body(mesh: bpy.types.Object) -> None:
    """Turns on Preserve Volume, with shared weights that it acts on, to break the rule engine-skinning."""
    cast(bpy.types.ArmatureModifier, mesh.modifiers["Armature"]).use_deform_preserve_volume = True
    magazine = mesh.vertex_groups["Magazine"]
    vertices = [v for v in mesh.data.vertices if any(g.group == magazine.index for g in v.groups)]
    top = [vertex.index for vertex in vertices if vertex.co.z > 0]
    magazine.add(top, 0.9, "REPLACE")
    mesh.vertex_groups["Body"].add(top, 0.1, "REPLACE")
