"""Each rule, on a rig that trips it and on the nearest one that does not."""

import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.core.rig.findings import RULE_IDS
from mathutils import Matrix
from support import guns, truth
from support.blender import open_sample
from support.guns import bone, constrain, key, spec_gun

BOX = {"": [((0.03, 0.2, 0), (0.05, 0.3, 0.03))]}


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene()


def findings(spec=None):
    return api.validate(api.find_rig(), spec)


def renamed(old, new):
    spec_gun().data.bones[old].name = new


def reparented(name, parent):
    guns.edit_bones(spec_gun(), lambda bones: setattr(bones[name], "parent", bones[parent]))


def part(parent_bone=None, hidden=False):
    gun, obj = spec_gun(), guns.mesh("Rail", BOX)
    obj.hide_render = hidden
    if parent_bone:
        obj.parent, obj.parent_type, obj.parent_bone = gun, "BONE", parent_bone


def unweighted():
    spec_gun().children[0].vertex_groups["Magazine"].remove(range(40, 43))


def weighted_to_root():
    gun = spec_gun()
    gun.data.bones["Root"].use_deform = True
    gun.children[0].vertex_groups["Magazine"].name = "Root"


def connected():
    guns.edit_bones(spec_gun(), lambda bones: setattr(bones["HP_Root"], "use_connect", True))


def constrained(name, kind, **settings):
    constrain(spec_gun().pose.bones[name], kind, guns.add("Target"), **settings)


def driven():
    spec_gun().driver_add(bone("HP_Root"), 1).driver.expression = "0"


def keyed(path, *values):
    key(spec_gun(), "dip", {path: dict(zip((0, 10), values, strict=True))})


def transformed(matrix):
    gun = spec_gun()
    guns.key_reload(gun)
    gun.matrix_world = matrix


def sized(factor, unit=1.0):
    spec_gun(Matrix.Scale(factor, 4))
    bpy.context.scene.unit_settings.scale_length = unit


def skinned(**settings):
    gun = spec_gun()
    guns.key_reload(gun)
    gun.children[0].vertex_groups["Body"].add([40], 1, "REPLACE")
    for name, value in settings.items():
        setattr(gun.children[0].modifiers[0], name, value)
    return gun


def weights(count):
    extra = {f"Part{n}": ("Body", (0, 0.1 * n, 0)) for n in range(count - 1)}
    mesh = spec_gun(**extra).children[0]
    for name in extra:
        mesh.vertex_groups.new(name=name).add([0], 0.5, "REPLACE")


def deleted_bone():
    gun = spec_gun(Hammer=("Body", (0, 0, 0.05)))
    key(gun, "fire", {bone("Hammer"): {0: (0, 0, 0), 5: (0, 0.1, 0)}, bone("Body"): {0: (0, 0, 0)}})
    guns.edit_bones(gun, lambda bones: bones.remove(bones["Hammer"]))


def sight_at(x=0, y=0.655):
    spec_gun(HP_Sight=("Body", (x, y, 0.1)))


def in_the_way(top=0.13, alpha=1.0, transmission=0.0, y=0.2):
    obj = guns.mesh("Plate", {"Body": [((-0.01, y, 0.06), (0.01, y + 0.002, top))]}, spec_gun())
    obj.data.materials.append(guns.material(Alpha=alpha, **{"Transmission Weight": transmission}))


def in_doubt():
    spec_gun().gunfeel.doubts = "barrel"


CANTED = {"HP_Camera_Canted": ("Root", (0.03, -0.15, 0.08)), "HP_Sight_Canted": ("Body", (0.03, 0.3, 0.08))}
STILL, MOVED = (0, 0, 0), (0, 0, 0.02)

# The rule, its severity, a part of its message, whether one click mends it, and the rig.
FAULTS = {
    "no camera": (
        "missing-bone",
        "error",
        "HP_Camera_Optical",
        False,
        lambda: spec_gun(HP_Camera_Optical=None),
    ),
    **{
        name: ("missing-bone", "error", f"'{name}'", True, lambda name=name: renamed("HP_Root", name))
        for name in ("hp_root", "HP_Root.001", "HP Root", "rig:HP_Root")
    },
    "camera on the gun": (
        "wrong-parent",
        "error",
        "HP_Camera_Iron",
        True,
        lambda: reparented("HP_Camera_Iron", "HP_Root"),
    ),
    "sight on Root": (
        "wrong-parent",
        "error",
        "HP_Sight",
        True,
        lambda: spec_gun(HP_Sight=("Root", (0, 0.6, 0.1))),
    ),
    "muzzle on Root": (
        "wrong-parent",
        "error",
        "Muzzle",
        True,
        lambda: spec_gun(Function_Muzzle=("Root", STILL)),
    ),
    "unweighted": ("outside-hp-root", "error", "3 of its 48", True, unweighted),
    "weights on Root": ("outside-hp-root", "error", "8 of its 48", False, weighted_to_root),
    "loose part": ("outside-hp-root", "error", "not attached", True, part),
    "part on Root": ("outside-hp-root", "error", "not attached", True, lambda: part("Root")),
    "connected": ("cannot-follow", "error", "connected", True, connected),
    "pinned": (
        "cannot-follow",
        "error",
        "Copy Location",
        False,
        lambda: constrained("Body", "COPY_LOCATION"),
    ),
    "driven": ("cannot-follow", "error", "driver", False, driven),
    "no inherit": (
        "cannot-follow",
        "error",
        "inherit",
        False,
        lambda: setattr(spec_gun().data.bones["Body"], "use_inherit_rotation", False),
    ),
    "camera keys": (
        "camera-animated",
        "error",
        "'dip'",
        True,
        lambda: keyed(bone("HP_Camera_Iron"), STILL, MOVED),
    ),
    "sight behind": ("sight-behind-camera", "error", "behind", False, lambda: sight_at(y=-0.3)),
    "sight at the eye": ("sight-behind-camera", "error", "", False, lambda: sight_at(y=-0.15)),
    "sight aside": ("sight-off-centre", "warning", "1.20 mm", True, lambda: sight_at(x=0.0012)),
    "a plate before the eye": ("sight-blocked", "warning", "'Plate'", False, in_the_way),
    "a plate past the post": ("sight-blocked", "warning", "'Plate'", False, lambda: in_the_way(y=0.69)),
    "in doubt": ("unsure-guess", "warning", "barrel", False, in_doubt),
    "half a sight": (
        "unpaired-sight",
        "warning",
        "Canted",
        False,
        lambda: spec_gun(HP_Sight_Canted=CANTED["HP_Sight_Canted"]),
    ),
    "scaled": ("object-transform", "warning", "(2, 2, 2)", True, lambda: transformed(Matrix.Scale(2, 4))),
    "turned": (
        "object-transform",
        "warning",
        "30.0°",
        True,
        lambda: transformed(Matrix.Rotation(math.radians(30), 4, "Z")),
    ),
    "mirrored": (
        "object-transform",
        "error",
        "mirrored",
        True,
        lambda: transformed(Matrix.Scale(-1, 4, (1, 0, 0))),
    ),
    "huge": ("implausible-size", "warning", "3.10 m", False, lambda: sized(3.1)),
    "tiny by its unit": ("implausible-size", "warning", "10.00 mm", False, lambda: sized(1, 0.01)),
    "no muzzle": ("no-muzzle", "warning", "Function_Muzzle", False, lambda: spec_gun(Function_Muzzle=None)),
    "preserve volume": (
        "engine-skinning",
        "warning",
        "Preserve Volume",
        False,
        lambda: skinned(use_deform_preserve_volume=True),
    ),
    "envelopes": ("engine-skinning", "warning", "envelopes", False, lambda: skinned(use_bone_envelopes=True)),
    "bendy": (
        "engine-skinning",
        "warning",
        "bendy",
        False,
        lambda: setattr(skinned().data.bones["Body"], "bbone_segments", 4),
    ),
    "five weights": ("engine-skinning", "warning", "5 weights", False, lambda: weights(5)),
    "deleted bone": ("stale-channel", "warning", "Hammer", False, deleted_bone),
    "wrong rotation": (
        "stale-channel",
        "warning",
        "rotation_euler",
        False,
        lambda: keyed(bone("Body", "rotation_euler"), STILL, MOVED),
    ),
}

SOUND = {
    "plain": spec_gun,
    "pointing along -X": lambda: spec_gun(Matrix.Rotation(math.pi / 2, 4, "Z")),
    "a further sight": lambda: spec_gun(**CANTED),
    "a part on a bone": lambda: part("Body"),
    "a hidden loose part": lambda: part(hidden=True),
    "a constraint that is off": lambda: constrained("Body", "COPY_LOCATION", influence=0),
    "a constraint in local space": lambda: constrained("Magazine", "COPY_LOCATION", owner_space="LOCAL"),
    "camera keys at rest": lambda: keyed(bone("HP_Camera_Iron"), STILL, STILL),
    "camera motion": lambda: key(
        spec_gun(HP_Camera_Motion=("Root", STILL)), "dip", {bone("HP_Camera_Motion"): {0: STILL, 9: MOVED}}
    ),
    "a sight just ahead": lambda: sight_at(y=-0.1),
    "a sight 0.8 mm aside": lambda: sight_at(x=0.0008),
    "a plate below the line": lambda: in_the_way(top=0.099),
    "a clear plate": lambda: in_the_way(alpha=0.3),
    "a glass plate": lambda: in_the_way(transmission=1),
    "only moved": lambda: transformed(Matrix.Translation((1, 2, 3))),
    "2.9 m long": lambda: sized(2.9),
    "in centimetres": lambda: sized(100, 0.01),
    "blended weights": skinned,
    "four weights": lambda: weights(4),
    "the right rotation": lambda: keyed(bone("Body", "rotation_quaternion"), (1, 0, 0, 0), (1, 0.1, 0, 0)),
}


@pytest.mark.mostly_slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_trips_its_rule_alone(name):
    rule, severity, words, is_fixable, build = FAULTS[name]
    build()
    bpy.context.view_layer.update()
    before, found = guns.scene_state(), findings()
    assert {(f.rule, f.severity) for f in found} == {(rule, severity)}
    assert words in found[0].message and found[0].fix and found[0].object
    assert guns.scene_state() == before
    assert bool(found[0].remedy) == is_fixable
    if is_fixable:
        points = truth.vertices()
        assert api.fix_all(api.find_rig())[1] == []
        for mesh, now in truth.vertices().items():
            assert np.abs(now - points[mesh]).max() < 1e-5


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_rig_has_no_findings(name):
    SOUND[name]()
    assert findings() == []


def test_a_driver_that_needs_scripts_is_reported_and_never_run(tmp_path):
    witness = tmp_path / "ran"
    driver = spec_gun().driver_add(bone("Magazine"), 2)
    driver.driver.expression = f"len(open({str(witness)!r}, 'w').name) * 0"
    driver.mute = True
    bpy.context.view_layer.update()
    driver.mute = False
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "gun.blend"))
    witness.unlink(missing_ok=True)
    api.open_file(tmp_path / "gun.blend")
    assert [found.rule for found in findings()] == ["scripted-driver"]
    assert not witness.exists()


def test_every_rule_is_tripped_above():
    of_exports = {"export-differs", "missing-image", "missing-library", "not-exported"}  # tested with those
    of_exports |= {"guessed-root-motion"}
    of_exports |= {"cuts-near-plane", "arm-end-in-view"}  # test_framing.py
    of_exports |= {
        "reload-without-ammo",
        "reload-left-early",
        "role-taken",
        "feel-clip-unused",
        "unknown-sight",
    }  # test_weapon.py
    assert {fault[0] for fault in FAULTS.values()} | {"scripted-driver", *of_exports} == set(RULE_IDS)


def test_the_camera_fix_moves_the_keys_to_the_motion_bone():
    keyed(bone("HP_Camera_Iron"), STILL, MOVED)
    api.fix_all(api.find_rig())
    truth.play({"Gun": "dip"})
    truth.go(10)
    assert truth.bone("Gun", "HP_Camera_Iron")[:3, 3] == pytest.approx((0, -0.15, 0.1), abs=1e-6)
    assert truth.bone("Gun", "HP_Camera_Motion")[:3, 3] == pytest.approx((0, -0.15, 0.12), abs=1e-6)


def test_a_studio_extends_the_spec(tmp_path):
    spec_gun(Function_Muzzle=None)
    text = "extends: default\nbones: {Function_Eject: {required: true}}\nlimits: {longest: 80 cm}\n"
    (tmp_path / "spec.yaml").write_text(text + "rules: {no-muzzle: off, implausible-size: error}\n")
    found = findings(api.load_spec(tmp_path / "spec.yaml"))
    assert [(f.rule, f.severity) for f in found] == [("missing-bone", "error"), ("implausible-size", "error")]
    assert found[0].bone == "Function_Eject"
    (tmp_path / "spec.yaml").write_text(text + "rules: {no-muzle: off}\n")
    with pytest.raises(api.InputError, match=r"spec.yaml, line 4.*no-muzzle"):
        api.load_spec(tmp_path / "spec.yaml")


@pytest.mark.mostly_slow
@pytest.mark.parametrize("name", ["rifle", "pistol", "sniper", "shotgun", "rifle_arms", "swordsman"])
def test_the_sound_samples_pass(name):
    assert api.validate(open_sample(name)) == []
