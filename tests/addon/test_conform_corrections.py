"""What Conform makes of names and leftovers, and correcting its guesses."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.preview.capture import capture_gun
from support import family_scenes as scenes
from support import gun_family, guns, truth
from support.blender import open_sample
from support.gun_scores import is_crossed, off_line
from support.guns import bone, key
from support.solids import cylinder, tube

PISTOL, RIFLE = gun_family.generate(0), gun_family.generate(12)
UNMOVED = np.eye(4)


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene()


def head(name):
    return truth.bone(api.find_rig().main.name, name)[:3, 3]


def rules():
    return [finding.rule for finding in api.validate(api.find_rig())]


def wrong_in(gun):
    return scenes.mistakes_in(api.find_rig().main, gun, UNMOVED)


def test_misleading_names_and_blenders_own_start_up_scene_change_nothing():
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    folder = guns.add("Iron_Sights")
    for name, triangles in RIFLE.parts.items():
        scenes.solid(name, triangles).parent = folder if "sight" in name else None
    guns.mesh("OpticRiser", {"": [((-0.012, 0, 0.01), (0.012, 0.08, 0.03))]})
    guns.add("Camera.001").location = (0, 0.3, 0.02)
    report = api.conform(api.find_rig())
    assert (report.length, report.findings, wrong_in(RIFLE)) == (pytest.approx(RIFLE.length), [], set())
    assert bpy.data.objects["Cube"].parent is None


def test_a_cube_that_was_moved_is_a_part():
    guns.skinned_gun()
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.scale = (0.02,) * 3
    assert "Cube" in [obj.name for obj in api.find_rig().parts]


@pytest.mark.parametrize("way", [1, -1])
def test_a_slide_that_travels_back_tells_which_end_is_the_muzzle(way):
    gun = guns.armature("Gun", {"Body": (None, (0, 0, 0)), "Slide": ("Body", (0, 0, 0))})
    boxes = {
        "Body": [((-0.02, -0.3, 0), (0.02, 0.3, 0.06))],
        "Slide": [((-0.02, -0.1, 0.06), (0.02, 0.1, 0.08))],
    }
    guns.mesh("Mesh", boxes, gun)
    key(gun, "fire", {bone("Slide"): {0: (0, 0, 0), 2: (0, -0.05 * way, 0), 6: (0, 0, 0)}})
    assert api.conform(api.find_rig()).forward == ("+Y" if way > 0 else "-Y")


@pytest.mark.mostly_slow
@pytest.mark.parametrize("settle", ["confirm", "give both", "turn"])
def test_a_doubt_is_a_finding_until_someone_settles_it(settle, tmp_path):
    scenes.solid("Pipe", tube(-0.5, 0.5, 0.04, 0.03, 12))
    (finding,) = api.conform(api.find_rig()).findings
    assert finding.rule == "unsure-guess" and "barrel" in finding.message and "--forward" in finding.fix
    api.save_file(tmp_path / "pipe.blend")
    api.open_file(tmp_path / "pipe.blend")
    assert api.conform(api.find_rig()).changes == []
    assert [found.rule for found in api.fix_all(api.find_rig())[1]] == ["unsure-guess"]
    if settle == "give both":
        assert api.conform(api.find_rig(), api.conform(api.find_rig()).forward, up="+Z").changes
    else:
        (api.confirm_guess if settle == "confirm" else api.turn_round)(api.find_rig())
    assert rules() == []


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    ("forward", "up", "mend"),
    [
        ("-Y", "+Z", api.turn_round),
        ("+Y", "-X", api.roll),
        ("-Y", "+X", lambda rig: api.conform(rig, "+Y")),
        ("+Y", "-Z", lambda rig: api.conform(rig, up="+Z")),
    ],
    ids=["turn round", "roll", "--forward", "--up"],
)
def test_turning_or_rolling_moves_every_point_and_no_vertex(forward, up, mend):
    gun = guns.armature("Gun", {"Body": (None, (0, 0, 0))})
    mesh = scenes.solid("Mesh", RIFLE.triangles)
    scenes.skin(mesh, gun, [[("Body", 1)]] * len(mesh.data.vertices))
    key(
        gun,
        "tilt",
        {bone("Body", "rotation_quaternion"): {0: (1, 0, 0, 0), 3: (0.9, 0.3, 0, 0), 6: (1, 0, 0, 0)}},
    )
    report = api.conform(api.find_rig(), forward, up=up)
    assert (report.forward, report.up) == (forward, up) and "grip" in wrong_in(RIFLE)
    assert mend(api.find_rig()).deviation < 1e-6
    assert wrong_in(RIFLE) == set() and rules() == []
    assert np.abs(truth.vertices()["Mesh"] - [vertex.co for vertex in mesh.data.vertices]).max() < 1e-6


def test_two_points_and_a_distance_set_a_sight():
    guns.spec_gun()
    rear, front = np.array([0.002, 0.05, 0.11]), np.array([0, 0.655, 0.1])
    api.set_sight(api.find_rig(), rear, front, 0.12)
    eye = head("HP_Camera_Iron")
    assert head("HP_Sight") == pytest.approx(front, abs=1e-6) and head("HP_Camera_Optical") == pytest.approx(
        eye
    )
    assert off_line(eye, rear, front) < 1e-6 and np.linalg.norm(eye - rear) == pytest.approx(0.12)
    assert eye[1] < rear[1] and rules() == []
    api.set_sight(api.find_rig(), (0, 0, 0.15), (0, 0.2, 0.15), 0.05, "optical")
    assert head("HP_Sight_Optical") == pytest.approx((0, 0.2, 0.15)) and head(
        "HP_Camera_Iron"
    ) == pytest.approx(eye)
    with pytest.raises(api.AssetError, match="rear sight first"):
        api.set_sight(api.find_rig(), front, rear)


def scoped(alpha):
    guns.mesh("Model", guns.BOXES)
    scenes.solid("Object_7", tube(0, 0.25, 0.018, 0.016, 12) + np.array([0, 0, 0.13]))
    guns.mesh("Object_8", {"": [((-0.005, 0.1, 0.06), (0.005, 0.15, 0.113))]})
    lenses = [cylinder(y, y + 0.002, 0.017, 12) + np.array([0, 0, 0.13]) for y in (0.005, 0.24)]
    scenes.solid("Object_9", np.concatenate(lenses)).data.materials.append(guns.material(Alpha=alpha))
    return api.conform(api.find_rig())


def test_an_opaque_lens_is_a_finding_and_the_preview_looks_through_it():
    (finding,) = scoped(1.0).findings
    assert (finding.rule, finding.bone) == ("sight-blocked", "HP_Camera_Optical")
    assert "'Object_9'" in finding.message and "an engine will show the lens" in finding.message
    gun = capture_gun(rig := api.find_rig(), api.gun_profile(rig))
    corners = gun.figure.vertices(gun.figure.worlds(gun.figure.pose([]), UNMOVED))
    is_opaque = np.concatenate(
        [[part.material.alpha == 1] * len(part.positions) for part in gun.figure.mesh.parts]
    )
    eye = np.add(gun.geometry.sights[1].camera, (0.001, 0, 0.002))
    assert is_crossed(corners.reshape(-1, 3, 3), eye, np.add(eye, (0, 2, 0)))
    assert not is_crossed(corners[is_opaque].reshape(-1, 3, 3), eye, np.add(eye, (0, 2, 0)))
    assert is_opaque.mean() > 0.7


def test_rolling_away_from_a_scope_removes_its_aim_point_and_rolling_back_restores_it():
    scoped(0.3)
    api.conform(api.find_rig(), up="-Z")
    bones = api.find_rig().main.data.bones
    assert "HP_Sight_Optical" not in bones and "magnification" not in bones["HP_Camera_Optical"]
    api.conform(api.find_rig(), up="+Z")
    assert api.find_rig().main.data.bones["HP_Camera_Optical"]["magnification"] == 4


def test_a_glass_lens_is_no_finding():
    assert scoped(0.3).findings == []
    assert head("HP_Sight_Optical") == pytest.approx((0, 0.25, 0.13), abs=0.003)


def test_an_unweighted_vertex_follows_its_neighbours_and_an_unweighted_body_stays_still():
    gun = guns.skinned_gun()
    mesh = gun.children[0]
    key(gun, "reload", {bone("Magazine"): {0: (0, 0, 0), 9: (0, 0, -0.2), 20: (0, 0, 0)}})
    mesh.vertex_groups["Magazine"].remove([40])
    mesh.vertex_groups["Body"].remove(range(8))
    at_rest = truth.vertices()["Gun_Mesh"]
    assert api.conform(api.find_rig()).findings == []
    truth.play({"Gun": "reload"})
    truth.go(9)
    moves = truth.vertices()["Gun_Mesh"] - at_rest
    assert (
        moves[40:] == pytest.approx(np.tile((0, 0, -0.2), (8, 1)), abs=1e-6)
        and np.abs(moves[:40]).max() < 1e-6
    )


@pytest.mark.parametrize("by_length", [True, False])
def test_bone_shapes_keep_their_size_against_the_gun(by_length):
    gun = guns.skinned_gun()
    guns.edit_bones(gun, lambda bones: setattr(bones["Magazine"], "length", 1e-4))
    gun.scale, widget = (13,) * 3, guns.add("Widget")
    for found in gun.pose.bones:
        found.custom_shape, found.use_custom_shape_bone_size = widget, by_length

    def sizes():
        bones = [gun.pose.bones[name] for name in guns.OWN_BONES]
        return np.array(
            [b.custom_shape_scale_xyz[0] * gun.scale[0] * (b.length if by_length else 1) for b in bones]
        )

    bpy.context.view_layer.update()
    before = sizes()
    api.conform(api.find_rig(), length=0.5)
    assert gun.scale[:] == (1, 1, 1) and sizes() == pytest.approx(before * 0.5 / 13, rel=1e-3)


@pytest.mark.slow
def test_the_picture_shows_the_side_and_each_sight(tmp_path):
    scoped(1.0)
    before = guns.scene_state()
    api.save_picture(api.find_rig(), tmp_path / "枪.PNG")
    assert guns.scene_state() == before
    image = bpy.data.images.load(str(tmp_path / "枪.PNG"))
    pixels = np.array(image.pixels).reshape(400, 840 + 2 * 400, 4)[::-1, :, :3]
    is_sky = pixels[..., 2] - pixels[..., 0] > 0.1
    iron, optical = is_sky[:, 840:1240], is_sky[:, 1240:]
    assert iron[190, 190] and not iron[260, 190]  # over the body, and into it
    assert optical[190, 190] and not optical[20, 380]  # through the lenses, and the tube's wall
    is_marked = (np.abs(pixels[:, :840] - np.array([225, 110, 0]) / 255) < 0.01).all(axis=-1)
    assert is_marked[:, :420].any() and is_marked[:, 780:].any()  # the grip and the muzzle
    with pytest.raises(api.InputError, match=r"\.png"):
        api.save_picture(api.find_rig(), tmp_path / "gun.blend")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rifle", "pistol", "sniper"])
def test_a_samples_points_are_found_again_after_turning_it_round_twice(name):
    open_sample(name)
    before = {bone: head(bone) for bone in ("HP_Sight", "Function_Muzzle", "HP_Root")}
    for _ in range(2):
        api.turn_round(api.find_rig())
    gaps = [np.linalg.norm(head(bone) - place) for bone, place in before.items()]
    assert np.less(gaps, (0.003, 0.003, 0.06)).all() and rules() == []


def test_turning_moves_the_grip_even_where_a_clip_keys_hp_root():
    scenes.solid("Mesh", RIFLE.triangles)
    api.conform(api.find_rig(), "-Y")
    key(api.find_rig().main, "dip", {bone("HP_Root"): {0: (0, 0, 0), 3: (0, 0, -0.1), 6: (0, 0, 0)}})
    assert api.turn_round(api.find_rig()).deviation < 1e-6
    assert wrong_in(RIFLE) == set()
