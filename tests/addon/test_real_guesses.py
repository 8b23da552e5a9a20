"""Other people's guns, conformed with only a length. The answers are model-labelled, from pictures."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from support import truth
from support.blender import open_rig, real_rig
from support.gltf import Gltf

pytestmark = pytest.mark.real_rigs

WAYS = {"+X": (1, 0, 0), "-X": (-1, 0, 0), "+Y": (0, 1, 0), "-Y": (0, -1, 0)}
# The length and the barrel. Then, as shares of the gun's own length and height: the grip, the bore's height,
# and the height of the iron sights or, marked by a pair, of the scope.
GUNS = {
    "quaternius_pistol.blend": (0.22, "+X", (0.2, 0.45), 0.89, 0.99),
    "quaternius_rifle.blend": (0.9, "+Y", (0.24, 0.6), 0.8, 0.97),
    "quaternius_shotgun.fbx": (1.0, "+Y", (0.31, 0.7), 0.9, 1),
    "jtoastie_akm_arms.glb": (0.88, "+X", (0.3, 0.42), 0.73, 0.96),
    "dojo_sniper_objects.gltf": (1.2, "+Y", (0.26, 0.5), 0.67, ("scope", 0.85)),
    "wild/kriss_arms/scene.gltf": (0.62, "-Y", (0.4, 0.55), 0.76, 0.92),
    "wild/mk23_arms/scene.gltf": (0.245, "-Y", (0.24, 0.4), 0.85, 0.99),
    "wild/repeater/blaster-repeater.glb": (0.5, "-Y", (0.15, 0.35), 0.53, 0.94),
    "wild/laser_pistol/small_laser_pistol.glb": (0.22, "-Y", (0.21, 0.33), 0.69, 1),
    "wild/handgun_hand/Handgun.blend": (0.25, "-X", (0.2, 0.33), 0.88, 1),
    "wild/handgun_hand_gltf/Handgun.gltf": (0.25, "-X", (0.2, 0.33), 0.88, 1),
    "wild/launcher_hand/GrenadeLauncher.blend": (0.7, "-X", (0.15, 0.27), 0.77, 1),
    "wild/scifi_shotgun/shotgun.glb": (1.0, "-X", (0.27, 0.35), 0.45, ("scope", 0.91)),
    "wild/scifi_pistol/gun.glb": (0.3, "+X", (0.18, 0.25), None, 0.96),  # it has two bores
    "wild/rpg7/scene.gltf": (1.3, "-Y", (0.55, 0.25), 0.53, ("scope", 0.78)),
    "wild/gsh18/low-poly_gsh-18.glb": (0.184, "+X", (0.2, 0.45), 0.86, 0.99),
    "wild/revolver/44Magnum.gltf": (0.3, "+Y", (0.15, 0.35), 0.82, 0.99),
    "wild/double_barrel/doublebarrelshotgun.gltf": (1.1, "+Y", (0.22, 0.58), 0.91, 1),
    "wild/stg44_obj/stg44.obj": (0.94, "+Y", (0.31, 0.55), 0.77, 0.97),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", GUNS)
def test_a_real_gun_is_guessed_right_and_exports(name, tmp_path):
    length, barrel, grip, bore, sight = GUNS[name]
    api.conform(open_rig(real_rig(name)), length=length)
    report = api.export(api.find_rig(), tmp_path, "gun", api.ExportOptions(parts=("gun",)))
    has_scope, model = isinstance(sight, tuple), Gltf(tmp_path / "gun.glb")
    # Each scope here has opaque lenses.
    expected = {"sight-blocked"} if has_scope else {"unsure-guess"} if bore is None else set()
    assert {finding.rule for finding in report.findings} - {"engine-skinning", "missing-image"} == expected

    worlds, side = model.worlds(), np.array([WAYS[barrel], (0, 0, 1)]).T
    points = np.concatenate(list(model.vertices().values())) @ side
    low, size = points.min(axis=0), np.ptp(points, axis=0)

    def is_at(bone, along, up, within):
        gap = worlds[bone][:3, 3] @ side - low - size * (along or 0, up)
        return np.linalg.norm(gap * (along is not None, 1)) < within

    assert size[0] == pytest.approx(length, rel=0.01)
    assert worlds["HP_Camera_Iron"][:3, 1] @ WAYS[barrel] > 0.999 and worlds["HP_Camera_Iron"][2, 2] > 0.999
    assert is_at("HP_Root", *grip, 0.02 + 0.03 * length)
    assert bore is None or is_at("Function_Muzzle", 1, bore, 0.004 + 0.012 * length)
    assert ("HP_Sight_Optical" in worlds) == has_scope
    aim, height = ("HP_Sight_Optical", sight[1]) if has_scope else ("HP_Sight", sight)
    assert is_at(aim, None, height, 0.04 * size[1])


def test_a_gun_saved_in_the_middle_of_its_reload_is_aimed_as_it_idles():
    api.conform(open_rig(real_rig("wild/mk23_arms/scene.gltf")), length=0.245)
    rig = api.find_rig()
    api.play_clip(rig, rig.clip("Idle"))
    camera, muzzle = (truth.bone(rig.main.name, name) for name in ("HP_Camera_Iron", "Function_Muzzle"))
    assert camera[:3, 1] @ muzzle[:3, 1] > np.cos(np.radians(2))


def test_real_arms_keep_their_size_beside_a_huge_real_gun():
    api.open_file(real_rig("quaternius_pistol.blend"))
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.import_scene.gltf(filepath=str(real_rig("wild/arms_only/fps_arms.glb")))
    before = truth.vertices()["arms"]
    assert api.conform(api.find_rig(), length=0.22).forward == "+X"
    assert np.abs(truth.vertices()["arms"] - before).max() < 1e-4
