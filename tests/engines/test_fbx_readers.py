"""The FBX, read back by ufbx, and by Autodesk's own SDK as FBX2glTF holds it."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from support import truth
from support.engine_assets import NAMES, assets, exported, largest_gap
from support.engines import in_ufbx, run, setting
from support.gltf import TO_Z_UP, Gltf

pytestmark = pytest.mark.engine


def poses_in(asset, times):
    """Each bone's matrix at each of a clip's times, by clip."""
    found, poses = in_ufbx(asset.file("fbx"), times), {}
    for clip, rows in found["poses"].items():
        worlds = {"": TO_Z_UP}
        for (name, _, parent, _), values in zip(found["nodes"], np.swapaxes(rows, 0, 1), strict=True):
            worlds[name] = worlds[parent] @ matrices_of(
                values[:, :3] * found["metres"], values[:, 3:7], values[:, 7:]
            )
        poses[clip] = np.stack([worlds[bone] for bone in asset.bones], axis=1)
    return poses


def matrices_of(translations, rotations, scales):
    cross = np.cross(np.eye(3), rotations[:, None, :3])
    matrices = np.tile(np.eye(4), (len(rotations), 1, 1))
    matrices[:, :3, :3] = (np.eye(3) + 2 * rotations[:, 3:, None] * cross + 2 * cross @ cross) * scales[
        :, None
    ]
    matrices[:, :3, 3] = translations
    return matrices


def by_autodesk(path, folder):
    converter = setting("GUNFEEL_NODE_MODULES") / "fbx2gltf/bin/Linux/FBX2glTF"
    output = run(converter, "--binary", "--anim-framerate", "bake30", path, "-o", folder / "back", cwd=folder)
    assert "warning" not in output.lower(), output
    return Gltf(folder / "back.glb")


@pytest.mark.parametrize("name", NAMES)
def test_it_has_one_root_no_leaf_bones_and_each_clip_once_from_zero(name):
    setting("GUNFEEL_UFBX_PYTHON")
    asset = assets()[name]
    found = in_ufbx(asset.file("fbx"))
    assert (found["axes"], found["warnings"]) == (["POSITIVE_X", "POSITIVE_Y", "POSITIVE_Z"], [])
    assert all(entry["fps"] == pytest.approx(found["fps"]) for entry in asset.clips.values())
    ((root, kind, _, scale),) = (node for node in found["nodes"] if not node[2] and node[1] != "skin")
    assert (kind, scale) == ("bone", pytest.approx([1, 1, 1]))
    bones = {node[0] for node in found["nodes"] if node[1] == "bone"}
    assert bones == {root, *(bone["name"] for bone in asset.manifest["rig"]["bones"])}
    lengths = {clip: entry["duration"] or 1 / entry["fps"] for clip, entry in asset.clips.items()}
    assert found["takes"] == [[clip, 0, pytest.approx(length)] for clip, length in lengths.items()]


@pytest.mark.parametrize("name", NAMES)
def test_bones_are_where_blender_has_them_on_every_frame(name):
    setting("GUNFEEL_UFBX_PYTHON")
    asset = assets()[name]
    found = poses_in(asset, {clip: times for clip, (times, _) in asset.poses.items()})
    gaps = {clip: largest_gap(asset, clip, found[clip]) for clip in asset.poses}
    print(f"ufbx {name}: {max(gaps.values(), default=0):.4f} mm per metre")
    assert {clip: gap for clip, gap in gaps.items() if not gap < 0.1} == {}


@pytest.mark.parametrize("clip", ("tumble", "wobble"))
def test_a_turn_through_gimbal_lock_is_right_between_frames_too(clip):
    setting("GUNFEEL_UFBX_PYTHON")
    asset, times = assets()["odd"], np.linspace(0, 0.8, 700).tolist()
    found = poses_in(asset, {clip: times})[clip]
    expected = np.array([[asset.gltf.worlds(clip, time)[bone] for bone in asset.bones] for time in times])
    assert np.degrees(np.abs(found - expected)[..., :3, :3].max()) < 0.5  # of 15° a frame


@pytest.mark.parametrize("name", ("rifle_arms", "swordsman"))
def test_autodesks_reader_puts_each_vertex_where_blender_does(name, tmp_path):
    setting("GUNFEEL_NODE_MODULES")
    asset = assets()[name]
    model = by_autodesk(asset.file("fbx"), tmp_path)
    assert model.animations.keys() == asset.clips.keys()
    ((clip, recording),) = asset.vertices.items()
    on_its_frames = [(time, points) for time, points in recording if abs(time * 30 - round(time * 30)) < 1e-6]
    assert truth.largest_gap(model, clip, on_its_frames[::3]) < 1e-4 * asset.size


@pytest.mark.parametrize("engine", ("unity", "unreal"))
def test_autodesks_reader_finds_the_texture_the_shape_key_and_the_loose_part(engine, tmp_path):
    setting("GUNFEEL_NODE_MODULES")
    original = assets()["odd"].gltf
    exported("odd", tmp_path, engine)
    model = by_autodesk(tmp_path / "odd.fbx", tmp_path)
    for clip in ("tip", "grin", "步枪"):
        ours, theirs = (np.concatenate(list(each.vertices(clip, 0.2).values())) for each in (model, original))
        gaps = np.linalg.norm(ours[:, None] - theirs[None], axis=-1)
        assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 1e-5
    # Unreal moves nothing but bones.
    assert all("skin" in node for node in model.nodes if "mesh" in node) == (engine == "unreal")
    assert image_in(model) == image_in(original)
    assert corners_in(model) == corners_in(original)


def image_in(model):
    (material,) = (material for material in model.json["materials"] if material["name"] == "Skin")
    texture = model.json["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
    view = model.json["bufferViews"][model.json["images"][texture["source"]]["bufferView"]]
    return model.buffer[view["byteOffset"] :][: view["byteLength"]]


def corners_in(model):
    """The textured mesh's triangles, as each corner's UV and normal and the way that the triangle faces."""
    (part,) = model.json["meshes"][model.nodes[model.index["Body_col"]]["mesh"]]["primitives"]
    corners = model.array(part["indices"]).reshape(-1, 3)
    points, uvs, normals = (
        model.array(part["attributes"][key])[corners] for key in ("POSITION", "TEXCOORD_0", "NORMAL")
    )
    facing = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    facing = np.repeat((facing / np.linalg.norm(facing, axis=1, keepdims=True))[:, None], 3, axis=1)
    return sorted(np.concatenate([uvs, normals, facing], axis=-1).round(4).reshape(-1, 8).tolist())
