"""Each test runs on the files that ship, and on files that this Blender has just built."""

import itertools
import math
import shutil
from pathlib import Path

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import markup
from gunfeel.addon.checks.validate import check_rules
from gunfeel.core.control import run
from gunfeel.core.control.moveset_yaml import load_moveset
from gunfeel.core.control.take import load_take
from gunfeel.sample_rigs import build
from mathutils import Matrix, Vector
from support.blender import open_rig

SHIPPED = Path(build.__file__).parent
TENTH_MM = 1e-4
SWORD_ATTACKS = ["slash_1", "slash_2", "slash_3", "thrust", "heavy", "wave"]


@pytest.fixture(scope="module", params=["shipped", "built"])
def folder(request, tmp_path_factory):
    """A folder that the files were moved to, so that only a relative link still works."""
    moved = tmp_path_factory.mktemp("moved")
    if request.param == "shipped":
        for path in SHIPPED.glob("*.blend"):
            shutil.copy(path, moved)
    else:
        built = tmp_path_factory.mktemp("built")
        build.build(built)
        for path in built.iterdir():
            path.rename(moved / path.name)
    return moved


def load(folder, name):
    bpy.ops.wm.open_mainfile(filepath=str(folder / f"{name}.blend"), use_scripts=False)
    return bpy.context.view_layer.objects.active


def play(rig, name):
    """Picks the action as a user would, without choosing a slot, and returns its frames."""
    for bone in rig.pose.bones:
        bone.matrix_basis = Matrix()
    action = rig.animation_data.action = bpy.data.actions[name]
    return range(int(action.frame_range[0]), int(action.frame_range[1]) + 1)


def world(rig, bone):
    return rig.matrix_world @ rig.pose.bones[bone].matrix


def relative(rig, bone, to):
    return world(rig, to).inverted() @ world(rig, bone)


def over(frames, measure):
    values = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        values.append(measure())
    return values


def gap(first, second):
    """How far two transforms put points 10 cm from their origin apart."""
    return max((first @ Vector(axis) - second @ Vector(axis)).length for axis in Matrix.Scale(0.1, 3))


def meshes():
    return [obj for obj in bpy.context.scene.objects if obj.type == "MESH"]


def test_only_the_compressed_samples_are_written(folder):
    assert {path.name for path in folder.iterdir()} == {f"{name}.blend" for name in build.SAMPLES}
    assert {path.read_bytes()[:4] for path in folder.iterdir()} == {b"\x28\xb5\x2f\xfd"}


@pytest.mark.parametrize("name", build.SAMPLES)
def test_shipped_files_come_from_the_oldest_blender_and_name_no_folder(name):
    zstandard = pytest.importorskip("zstandard")
    with (SHIPPED / f"{name}.blend").open("rb") as file:
        content = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True).read()
    assert content.startswith(b"BLENDER-v402")
    for folder in (b"rigs/", b"rigs\\", b"/home/", b"/root/", b"Users"):
        assert folder not in content


@pytest.mark.parametrize("name", [name for name in build.SAMPLES if name != "broken"])
def test_an_engine_can_skin_it(folder, name):
    load(folder, name)
    for mesh in meshes():
        assert gap(mesh.matrix_world, Matrix()) < 1e-6
        assert not mesh.modifiers["Armature"].use_deform_preserve_volume
        assert len(mesh.data.materials) > 1
        for vertex in mesh.data.vertices:
            assert len(vertex.groups) <= 4
            assert math.isclose(sum(group.weight for group in vertex.groups), 1, abs_tol=1e-6)


@pytest.mark.parametrize("name", ["rifle", "rifle_arms"])
def test_rifle_geometry_in_camera_space(folder, name):
    rig = load(folder, name)
    places = {
        "HP_Root": (0, 0.13, -0.13),
        "Function_Muzzle": (0, 0.72, -0.065),
        "HP_Sight": (0, 0.56, 0),
        "HP_Camera_Optical": (0, 0.02, 0.045),
        "HP_Sight_Optical": (0, 0.30, 0.045),
    }
    for bone, place in places.items():
        assert relative(rig, bone, "HP_Camera_Iron").translation[:] == pytest.approx(place, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "length", "magnification"),
    [("rifle", (0.75, 1), 4), ("pistol", (0.17, 0.23), None), ("sniper", (1.05, 1.3), 8)],
)
def test_size_and_magnification(folder, name, length, magnification):
    rig = load(folder, name)
    assert length[0] < meshes()[0].dimensions.y < length[1]
    assert rig.data.bones["HP_Camera_Optical"].get("magnification") == magnification


@pytest.mark.parametrize("name", ["rifle", "pistol", "sniper", "rifle_arms"])
@pytest.mark.parametrize("camera", ["HP_Camera_Iron", "HP_Camera_Optical"])
def test_the_target_shows_beside_the_aim_point(folder, name, camera):
    eye = world(load(folder, name), camera)

    def blocked(right, up):
        direction = eye.to_3x3() @ Vector((right, 1, up))
        graph = bpy.context.evaluated_depsgraph_get()
        return bpy.context.scene.ray_cast(graph, eye.translation, direction)[0]

    assert not blocked(0.002, 0.002)
    assert not blocked(-0.008, 0.008)
    assert blocked(0, -0.002)  # the front post, or the reticle


@pytest.mark.parametrize(
    ("name", "moving"),
    [
        ("rifle", {"idle": "Body", "fire": "Bolt", "reload": "Magazine"}),
        ("pistol", {"idle": "Body", "fire": "Slide", "reload": "Magazine"}),
        ("sniper", {"idle": "Body", "fire": "Trigger", "reload": "Magazine", "bolt_cycle": "Bolt"}),
    ],
)
def test_gun_clips_move_their_part_and_return_to_rest(folder, name, moving):
    rig = load(folder, name)
    assert bpy.context.scene.render.fps == 30
    assert set(bpy.data.actions.keys()) == set(moving)
    for clip, part in moving.items():
        poses = over(play(rig, clip), lambda: {b.name: b.matrix_basis.copy() for b in rig.pose.bones})
        assert max(gap(pose[part], Matrix()) for pose in poses) > 0.001
        for pose in poses:
            assert pose["HP_Root"] == pose["HP_Camera_Iron"] == Matrix()
        assert max(gap(bone, Matrix()) for bone in [*poses[0].values(), *poses[-1].values()]) < 1e-6


def load_with_arms(folder):
    return load(folder, "rifle_arms"), bpy.data.objects["Arms", None]


def test_arms_are_an_override_that_rests_as_modelled(folder):
    gun, arms = load_with_arms(folder)
    library = arms.override_library.reference.library
    assert (library.filepath, library.is_missing) == ("//arms.blend", False)
    assert (arms.parent, arms.parent_bone) == (gun, "HP_Root")
    for bone in arms.data.bones:
        assert gap(world(arms, bone.name), bone.matrix_local) < TENTH_MM, bone.name


@pytest.mark.parametrize(("clip", "sides"), [("idle", "LR"), ("reload", "R")])
def test_hands_stay_on_the_gun(folder, clip, sides):
    gun, arms = load_with_arms(folder)
    assert play(arms, f"{clip}_arms") == play(gun, clip)

    def slip():
        return max(gap(world(arms, f"hand_{side}"), world(gun, f"Grip_{side}")) for side in sides)

    assert max(over(play(gun, clip), slip)) < TENTH_MM


@pytest.mark.parametrize("moved", ["nothing", "HP_Root", "object"])
def test_the_left_hand_takes_the_magazine_and_brings_it_back(folder, moved):
    gun, arms = load_with_arms(folder)
    frames = play(gun, "reload")
    play(arms, "reload_arms")
    seat = relative(gun, "Magazine", "Body")
    shift = Matrix.Translation((0.1, -0.2, 0.3)) @ Matrix.Rotation(0.5, 4, "X")
    if moved == "HP_Root":
        gun.pose.bones["HP_Root"].matrix_basis = shift
    elif moved == "object":
        gun.matrix_world = shift
    carry = next(c for c in gun.pose.bones["Magazine"].constraints if c.type == "CHILD_OF")
    carried = list(itertools.compress(frames, over(frames, lambda: carry.influence == 1)))

    from_seat = over(frames, lambda: gap(relative(gun, "Magazine", "Body"), seat))
    assert max(from_seat) > 0.3
    assert max(from_seat[: carried[0] + 1] + from_seat[carried[-1] + 1 :]) < TENTH_MM
    holding = [*carried, carried[-1] + 1]
    in_hand = over(holding, lambda: world(arms, "hand_L").inverted() @ world(gun, "Magazine"))
    assert max(gap(place, in_hand[0]) for place in in_hand) < TENTH_MM


def test_the_reload_dips_the_camera(folder):
    gun, _ = load_with_arms(folder)
    pitches = over(
        play(gun, "reload"), lambda: relative(gun, "HP_Camera_Motion", "HP_Camera_Iron").to_euler().x
    )
    assert min(pitches) < math.radians(-3)
    assert [pitches[0], pitches[-1]] == pytest.approx([0, 0], abs=1e-6)


def test_the_swordsmans_clips_join_up(folder):
    rig = load(folder, "swordsman")
    assert bpy.context.scene.render.fps == 60
    assert set(bpy.data.actions.keys()) == {"idle", "walk", "roll", "hit", *SWORD_ATTACKS}

    def ends(clip):
        frames = play(rig, clip)
        return over((frames[0], frames[-1]), lambda: [bone.matrix.copy() for bone in rig.pose.bones])

    guard = ends("idle")[0]
    for action in bpy.data.actions:
        first, last = ends(action.name)
        assert max(map(gap, first, last)) < TENTH_MM, action.name
        assert action.name == "walk" or max(map(gap, first, guard)) < TENTH_MM, action.name


def test_each_attack_reaches_forward_and_stays_above_the_floor(folder):
    rig = load(folder, "swordsman")
    for clip in SWORD_ATTACKS:
        tips = over(play(rig, clip), lambda: rig.pose.bones["blade"].tail.copy())
        assert max(-tip.y for tip in tips) > 1.4, clip
        assert min(tip.z for tip in tips) > 0, clip


@pytest.mark.parametrize("name", ["rifle", "pistol", "sniper", "rifle_arms", "swordsman"])
def test_a_sound_sample_has_no_findings(folder, name):
    rig = open_rig(folder / f"{name}.blend")
    assert check_rules(rig) + markup.findings(rig) == []
    assert rig.main.gunfeel.base_pose
    assert name == "swordsman" or rig.main.gunfeel.profile == name.removesuffix("_arms")


@pytest.mark.parametrize("name", ["rifle", "pistol", "sniper", "rifle_arms"])
def test_the_magazine_is_heard_as_it_leaves_and_as_it_seats(folder, name):
    rig = open_rig(folder / f"{name}.blend")
    events = markup.manifest_part(rig, rig.clips)[0]["reload"]["events"]
    heard = {event["params"]["name"]: event["frame"] for event in events if event["type"] == "sound"}
    gun, seat = rig.main, relative(rig.main, "Magazine", "Body")
    if name == "rifle_arms":
        play(bpy.data.objects["Arms", None], "reload_arms")
    frames = play(gun, "reload")
    is_out = over(frames, lambda: gap(relative(gun, "Magazine", "Body"), seat) > TENTH_MM)
    out = list(itertools.compress(frames, is_out))
    assert (heard["magazine_out"], heard["magazine_in"]) == (out[0] - 1, out[-1] + 1)


def test_the_swordsman_holds_his_moveset_and_the_take_shows_every_move(folder):
    stored = markup.moveset_of(open_rig(folder / "swordsman.blend"))
    assert stored == load_moveset(SHIPPED / "swordsman.yaml")
    result = run.play(stored, load_take(SHIPPED / "swordsman_take.yaml"))
    moves = [clip["clip"] for clip in result["clips"] if clip["clip"] not in ("idle", "walk")]
    assert moves == ["slash_1", "slash_2", "slash_3", "slash_1", "thrust", "heavy", "slash_1", "roll", "wave"]
    assert [hit["hit"] for hit in result["hits"]] == [
        "slash",
        "slash",
        "finisher",
        "slash",
        "thrust",
        "smash",
        "wave",
    ]
    assert result["dropped"] == []
