"""An armature that meets the spec, for a gun that is yet to be modelled."""

from typing import cast

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...core.feel.geometry import SAMPLE_RIFLE
from ...core.maths.transforms import translation
from ...core.rig import names
from ...core.rig.first_preset import first_preset
from .. import properties
from ..blender.state import edit_mode
from ..properties.access import settings_of
from ..rig.rig import Rig
from ..rig.view_space import set_magnification
from .skeleton import add_bone

_LENGTH = 0.87  # metres, of the rifle that these bones fit


def new_rig(name: str = "Gun") -> Object:
    """Adds an armature with the spec's bones at the 3D cursor, rifle-sized and pointing along +Y."""
    properties.register()
    scene, (iron, scope) = bpy.context.scene, SAMPLE_RIFLE.sights
    armature = bpy.data.objects.new(name, bpy.data.armatures.new(name))
    scene.collection.objects.link(armature)
    armature.location, armature.show_in_front = scene.cursor.location, True
    rig = Rig(cast(Scene, scene), armature, [armature])
    layout = {
        names.ROOT: (None, SAMPLE_RIFLE.pivot, 0.12),
        names.CAMERA_IRON: (names.ROOT, iron.camera, 0.04),
        names.CAMERA_OPTICAL: (names.ROOT, scope.camera, 0.04),
        names.CAMERA_MOTION: (names.ROOT, iron.camera, 0.02),
        names.HP_ROOT: (names.ROOT, SAMPLE_RIFLE.pivot, 0.18),
        "Body": (names.HP_ROOT, SAMPLE_RIFLE.pivot, 0.3),
        names.SIGHT: ("Body", iron.aim, 0.04),
        names.SIGHT_OPTICAL: ("Body", scope.aim, 0.04),
        names.MUZZLE: ("Body", SAMPLE_RIFLE.muzzle, 0.04),
    }
    with edit_mode(armature) as bones:
        for bone, (parent, place, length) in layout.items():
            head = (np.array(place) - SAMPLE_RIFLE.pivot) / rig.metres
            add_bone(bones, bone, parent, translation(head), length / rig.metres).use_deform = bone == "Body"
    set_magnification(armature.data.bones[names.CAMERA_OPTICAL], scope.magnification)
    settings_of(armature).profile = first_preset(_LENGTH, [name]).preset
    rig.store_base()
    return armature
