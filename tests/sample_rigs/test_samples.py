"""Each test runs on the files that ship, and on files that this Blender has just built."""

import itertools
import json
import math
import shutil
from pathlib import Path

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import markup
from gunfeel.addon.checks.validate import check_rules
from gunfeel.addon.rig.profile import live_profile
from gunfeel.core.control import run
from gunfeel.core.control.moveset_yaml import load_moveset
from gunfeel.core.control.take import load_take
from gunfeel.sample_rigs import build
from mathutils import Matrix, Vector
from support.blender import open_rig

SHIPPED = Path(build.__file__).parent
TENTH_MM = 1e-4
GUNS = ["rifle", "pistol", "sniper", "shotgun", "rifle_arms"]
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
        build.build(built, build.SAMPLES)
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


def frames_of(clip, kind):
    """The frames of one kind of event or mark in a manifest's clip."""
    return [
        item["frame"]
        for item in clip["events"] + clip["marks"]
        if kind in (item.get("type"), item.get("mark"))
    ]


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


@pytest.mark.parametrize("name", GUNS)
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


def play_all(rig, clip):
    """Plays a clip on the gun, and on its arms if it moves them."""
    frames = play(rig, clip)
    if f"{clip}_arms" in bpy.data.actions:
        assert play(bpy.data.objects["Arms", None], f"{clip}_arms") == frames
    elif "idle_arms" in bpy.data.actions:
        bpy.data.objects["Arms", None].animation_data.action = None
    return frames


def test_hands_stay_on_the_gun(folder):
    gun, arms = load_with_arms(folder)

    def slip(frames, side, grip):
        return max(over(frames, lambda: gap(world(arms, f"hand_{side}"), world(gun, grip))))

    for clip in ("idle", "equip", "holster", "inspect", "reload", "reload_empty"):
        frames = play_all(gun, clip)
        for side in "R" if "reload" in clip else "LR":
            assert slip(frames, side, f"Grip_{side}") < TENTH_MM, clip
    pulls = over(frames, lambda: -gun.pose.bones["Charging_Handle"].location.y)
    drawing = [frame for frame in frames[1:] if pulls[frame] > pulls[frame - 1]]
    assert max(pulls) > 0.05
    assert slip(drawing, "L", "Grip_Handle") < TENTH_MM


def poses():
    rigs = [obj for obj in bpy.context.scene.objects if obj.type == "ARMATURE"]
    return [world(rig, bone.name) for rig in rigs for bone in rig.pose.bones]


@pytest.mark.parametrize(
    ("name", "clips"),
    [
        ("rifle_arms", ["fire", "inspect", "reload", "reload_empty", "holster", "equip"]),
        ("shotgun", ["fire", "pump", "reload_start", "reload_insert", "reload_insert", "reload_end"]),
    ],
)
def test_clips_join_from_the_base_pose_and_back_to_it(folder, name, clips):
    rig = load(folder, name)
    base = last = poses()
    for clip in clips:
        frames = play_all(rig, clip)
        first, end = over((frames[0], frames[-1]), poses)
        assert max(map(gap, last, first)) < TENTH_MM, clip
        last = end
    assert max(map(gap, last, base)) < TENTH_MM


def points(mesh, bone=None):
    """Where the vertices are now: all of them, or those that follow a bone."""
    group = mesh.vertex_groups[bone].index if bone else None
    posed = mesh.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
    return [mesh.matrix_world @ v.co for v in posed if not bone or v.groups[0].group == group]


def is_in_view_at_the_hip(rig, point):
    """Whether a point is ahead and within a vertical field of view of 60°."""
    _, ahead, up = point + Vector((0.11, 0.1, -0.05)) - world(rig, "HP_Camera_Iron").translation
    return abs(up) < ahead * math.tan(math.radians(30))


def test_the_rifle_is_drawn_from_out_of_view(folder):
    gun, _ = load_with_arms(folder)
    frames = play_all(gun, "equip")

    def is_seen():
        return any(is_in_view_at_the_hip(gun, point) for mesh in meshes() for point in points(mesh))

    assert over((frames[0], frames[-1]), is_seen) == [False, True]


def test_the_last_shot_leaves_only_the_bolt_back(folder):
    gun, _ = load_with_arms(folder)
    bpy.context.scene.frame_set(play(gun, "fire_last")[-1])
    assert [bone.name for bone in gun.pose.bones if gap(bone.matrix_basis, Matrix()) > TENTH_MM] == ["Bolt"]


def test_the_shell_comes_from_out_of_view_and_is_home_at_the_ammo_event(folder):
    rig = open_rig(folder / "shotgun.blend")
    (home,) = frames_of(markup.manifest_part(rig, rig.clips)[0]["reload_insert"], "ammo")
    gun, seat = rig.main, relative(rig.main, "Shell", "Body")
    frames = play(gun, "reload_insert")
    is_whole = over(frames, lambda: gun.pose.bones["Shell"].scale.x > 0.1)
    away = over(frames, lambda: gap(relative(gun, "Shell", "Body"), seat))
    out = [frame for frame in frames if is_whole[frame] and away[frame] > TENTH_MM]
    seen = over(out, lambda: any(is_in_view_at_the_hip(gun, p) for p in points(meshes()[0], "Shell")))
    assert not seen[0] and seen[-1]
    assert home == out[-1] + 1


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


@pytest.mark.parametrize("name", [*GUNS, "swordsman"])
def test_a_sound_sample_has_no_findings(folder, name):
    rig = open_rig(folder / f"{name}.blend")
    assert check_rules(rig) + markup.findings(rig) == []
    assert rig.main.gunfeel.base_pose
    assert name == "swordsman" or rig.main.gunfeel.profile == name.removesuffix("_arms")


@pytest.mark.parametrize(
    ("name", "reload"),
    [*((name, "reload") for name in GUNS if name != "shotgun"), ("rifle_arms", "reload_empty")],
)
def test_a_reloads_events_are_where_the_magazine_leaves_and_seats(folder, name, reload):
    rig = open_rig(folder / f"{name}.blend")
    clip = markup.manifest_part(rig, rig.clips)[0][reload]
    heard = {event["params"]["name"]: event["frame"] for event in clip["events"] if event["type"] == "sound"}
    gun, seat = rig.main, relative(rig.main, "Magazine", "Body")
    frames = play_all(gun, reload)
    is_out = over(frames, lambda: gap(relative(gun, "Magazine", "Body"), seat) > TENTH_MM)
    out = list(itertools.compress(frames, is_out))
    for kind, frame in (("magazine_out", out[0] - 1), ("magazine_in", out[-1] + 1)):
        assert frames_of(clip, kind) == [heard[kind]] == [frame]
    (ammo,), (leave,) = frames_of(clip, "ammo"), frames_of(clip, "earliest_exit")
    assert out[-1] < ammo < leave < frames[-1]
    assert frames_of(clip, "feel_weight") == [0]


@pytest.mark.parametrize(
    ("name", "ejecting", "left_early"),
    [
        ("rifle", {"fire"}, {"reload"}),
        ("pistol", {"fire"}, {"reload"}),
        ("sniper", {"bolt_cycle"}, {"reload"}),
        ("shotgun", {"pump"}, {"reload_end"}),
        ("rifle_arms", {"fire", "fire_last"}, {"equip", "reload", "reload_empty"}),
    ],
)
def test_which_clips_eject_a_shell_and_which_may_be_left_early(folder, name, ejecting, left_early):
    rig = open_rig(folder / f"{name}.blend")
    clips = markup.manifest_part(rig, rig.clips)[0]
    assert {key for key, clip in clips.items() if frames_of(clip, "earliest_exit")} == left_early
    assert {key for key, clip in clips.items() if frames_of(clip, "eject")} == ejecting
    for key in ejecting:
        (event,) = (event for event in clips[key]["events"] if event["type"] == "eject")
        assert event["params"] == {"socket": "Function_Eject"}
        assert "fire" not in key or event["frame"] / rig.fps <= 0.06


@pytest.mark.parametrize(("name", "rounds"), [("rifle_arms", (30, 90, True)), ("shotgun", (6, 24, False))])
def test_ammunition(folder, name, rounds):
    ammo = live_profile(open_rig(folder / f"{name}.blend").main).ammo
    assert (ammo.magazine, ammo.reserve, ammo.chamber) == rounds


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


def test_the_bare_rifle_is_as_built_and_holds_only_meshes(tmp_path):
    build.build(tmp_path, ["bare_rifle"])
    sizes = []
    for folder in (SHIPPED, tmp_path):
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.ops.import_scene.gltf(filepath=str(folder / "bare_rifle.glb"))
        assert {obj.name: obj.type for obj in bpy.data.objects} == {"Rifle": "MESH", "Magazine": "MESH"}
        assert not bpy.data.actions
        sizes.append([size for obj in bpy.data.objects for size in (*obj.dimensions, len(obj.data.polygons))])
    assert sizes[0] == pytest.approx(sizes[1])


def test_the_plain_swordsman_has_the_tutorials_clips_and_none_of_our_data():
    data = (SHIPPED / "plain_swordsman.glb").read_bytes()
    text = data[20 : 20 + int.from_bytes(data[12:16], "little")]
    model = json.loads(text)
    lengths = {
        clip["name"]: round(60 * max(model["accessors"][s["input"]]["max"][0] for s in clip["samplers"]))
        for clip in model["animations"]
    }
    assert lengths == {"idle": 120, "walk": 60, "slash_1": 40, "slash_2": 40, "slash_3": 56, "roll": 42}
    assert {node["name"] for node in model["nodes"] if "mesh" in node} == {"Swordsman_Mesh", "Sword"}
    assert b"gunfeel" not in text and b"extras" not in text
