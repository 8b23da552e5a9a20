"""Opening what people download: OBJ, Collada, text FBX, Mixamo's clips, and glTF with a hard bind pose."""

import codecs

import bpy
import numpy as np
import pytest
from gunfeel import api
from gunfeel.addon.files.dependencies import files_used
from gunfeel.addon.files.gltf_skinning import misfit
from gunfeel.addon.files.obj_text import material_notes
from gunfeel.addon.rig.stage import staged
from gunfeel.cli.selection import expand
from gunfeel.core.errors import InputError
from support.blender import open_rig, real_rig
from support.downloads import bent_arm, mixamo_fbx, walker
from support.gltf import Gltf
from support.khronos import assert_valid

READS_TEXT_FBX = bpy.app.version >= (4, 5)
READS_COLLADA = bpy.app.version < (5, 0)
OBJ = b"v 0 0 0\nv 0.1 0 0\nv 0 0.2 0\nv 0 0 -1\nusemtl steel\nf 1 2 3\nf 2 3 4\n"
MTL = b"newmtl steel\nKd 0.25 0.5 0.75\nmap_Ks shine.png\n"


def base_points(rig):
    with staged(rig) as stage:
        return np.concatenate([stage.vertices(obj) for obj in rig.objects if obj.type == "MESH"])


def exported(path, formats=("glb",)):
    rig = open_rig(path)
    report = api.export(rig, path.parent / "out", "model", api.ExportOptions(formats=formats))
    assert not report.findings
    return Gltf(path.parent / "out/model.glb")


def assert_walks(gltf, clip):
    assert list(gltf.animations) == [clip]
    assert gltf.joints == ["mixamorig:Hips", "mixamorig:Spine"]
    assert gltf.duration(clip) == pytest.approx(1, abs=1e-4)
    for time in (0, 1):
        assert gltf.worlds(clip, time)["mixamorig:Spine"][:3, 3] == pytest.approx((time, 0, 1.2), abs=1e-4)


@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8 + b"# a comment\n"])
def test_an_obj_arrives_with_z_up_and_its_materials(tmp_path, start):
    path = tmp_path / "步枪 1.OBJ"
    path.write_bytes((start + "mtllib 钢 1.mtl\n".encode() + OBJ).replace(b"\n", b"\r\n"))
    (tmp_path / "钢 1.mtl").write_bytes(MTL)
    expected = np.array([(0, 0, 0), (0.1, 0, 0), (0, 0, 0.2), (0, 1, 0)])
    assert base_points(open_rig(path)) == pytest.approx(expected, abs=1e-6)
    assert bpy.data.materials["steel"].diffuse_color[:3] == (0.25, 0.5, 0.75)
    assert {"钢 1.mtl", "shine.png"} <= {used.name for used in files_used(path)}
    assert not material_notes(path)


def test_an_obj_opens_without_its_materials_and_says_so(tmp_path):
    path, library = tmp_path / "gun.obj", tmp_path.resolve() / "lost.mtl"
    path.write_bytes(b"mtllib lost.mtl\n" + OBJ)
    assert len(base_points(open_rig(path))) == 4
    assert library in files_used(path)  # so that its arrival renews the export
    assert ["lost.mtl is missing" in note for note in material_notes(path)] == [True]
    library.write_bytes(codecs.BOM_UTF8 + MTL)
    assert ["byte order mark" in note for note in material_notes(path)] == [True]
    library.unlink()
    (tmp_path / "gun.mtl").write_bytes(MTL)  # Blender reads this one unasked
    assert not material_notes(path)


@pytest.mark.real_rigs
def test_a_real_obj_points_along_y_with_its_magazine_below():
    points = base_points(open_rig(real_rig("wild/stg44_obj/stg44.obj")))
    assert np.ptp(points, axis=0)[1] == pytest.approx(0.94, abs=0.02)
    muzzle, magazine = points[points[:, 1].argmax()], points[points[:, 2].argmin()]
    assert muzzle[1] > 0.6 and muzzle[2] > magazine[2] + 0.2


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("empty.obj", b"", "is empty"),
        ("compiled.obj", b"\x64\x86\x03\0" * 40, "no faces"),
        ("cut.obj", OBJ[:20], "no faces"),
        ("mark.obj", codecs.BOM_UTF8 + OBJ, "without BOM"),
        ("page.fbx", b"<html>Not found</html>", "not an FBX file"),
        (
            "cut.fbx",
            b"; FBX 7.4.0 project file\nObjects: {\nModel: 1, ",
            "cut short" if READS_TEXT_FBX else "4.5",
        ),
        ("mark.fbx", codecs.BOM_UTF8 + b"; FBX 7.4.0", "without BOM" if READS_TEXT_FBX else "4.5 or newer"),
        ("cut.dae", b"<COLLADA><asset", "damaged" if READS_COLLADA else "4.2 or 4.5"),
        ("page.dae", b"<html/>", "no objects" if READS_COLLADA else "4.2 or 4.5"),
        ("a%20b.dae", b"<COLLADA/>", "Rename" if READS_COLLADA else "4.2 or 4.5"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_mend(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{words}"):
        api.open_file(tmp_path / name)


@pytest.mark.skipif(not READS_COLLADA, reason="Blender 5 has no Collada")
def test_collada_keeps_its_skin_and_clip(tmp_path):
    walker(with_mesh=True)
    bpy.ops.wm.collada_export(filepath=str(tmp_path / "walk.dae"))
    gltf = exported((tmp_path / "walk.dae").rename(tmp_path / "走 1.DAE"))
    (clip,) = gltf.animations
    assert gltf.vertices(clip, 1)["Body"].mean(axis=0) == pytest.approx((1, 0, 1.25), abs=1e-4)


def test_a_text_fbx_keeps_its_skin_and_clip(tmp_path):
    path = mixamo_fbx(tmp_path / "走.FBX", with_mesh=True, as_text=True)
    path.write_bytes(path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    if not READS_TEXT_FBX:
        with pytest.raises(InputError, match=r"ASCII FBX.*4\.5 or newer"):
            api.open_file(path)
        return
    gltf = exported(path)
    assert_walks(gltf, "走")
    assert gltf.vertices("走", 1)["Body"].mean(axis=0) == pytest.approx((1, 0, 1.25), abs=1e-4)


def test_a_mixamo_clip_without_a_mesh_is_exported_under_its_files_name(tmp_path):
    path = mixamo_fbx(tmp_path / "Rifle Walk.fbx")
    assert not api.validate(open_rig(path))
    assert_walks(exported(path, ("glb", "fbx")), "Rifle Walk")
    for suffix in ("glb", "fbx"):
        again = (tmp_path / f"out/model.{suffix}").rename(tmp_path / f"again.{suffix}")
        assert [clip.name for clip in open_rig(again).clips] == ["Rifle Walk"]
    assert_walks(exported(again), "Rifle Walk")
    assert_valid(tmp_path / "again.glb")


def test_a_mixamo_clip_in_a_gltf_is_named_too_and_no_other_is(tmp_path):
    for action, clip in (("Armature|mixamo.com|Layer0", "Run"), ("Layer01", "Layer01")):
        walker(with_mesh=True).animation_data.action.name = action
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / "Run.glb"))
        assert [found.name for found in open_rig(tmp_path / "Run.glb").clips] == [clip]


def test_a_folder_skips_an_obj_or_dae_only_if_it_is_a_spare_copy(tmp_path):
    for name in (
        "gun.blend",
        "gun.obj",
        "gun.mtl",
        "Gun.DAE",
        "knife.dae",
        "knife.gunfeel.json",
        "knife.glb",
    ):
        (tmp_path / name).touch()
    assert [path.name for path in expand([str(tmp_path)], output=str(tmp_path))] == ["gun.blend", "knife.dae"]
    assert tmp_path / "gun.obj" in expand([str(tmp_path), str(tmp_path / "gun.obj")])


@pytest.mark.parametrize("packed", [False, True])
def test_a_wrong_guess_at_the_bind_pose_is_mended(tmp_path, packed):
    expected = bent_arm(tmp_path / "arm.gltf", bound_scale=0.2, packed=packed)
    assert base_points(open_rig(tmp_path / "arm.gltf")) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("morph", [False, True])
def test_a_right_guess_is_kept_whatever_the_first_clip_does(tmp_path, morph):
    bent_arm(tmp_path / "arm.gltf", morph=morph)
    api.open_file(tmp_path / "arm.gltf")
    arm = bpy.data.objects["Arm"]
    assert arm.data.vertices[3].co[:] == pytest.approx((1.5, 0, 2), abs=1e-5)  # straight, as it was bound
    shown = arm.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
    assert shown[1 if morph else 3].co[:] == pytest.approx((0.8, -0.4, 0) if morph else (1.5, 0, 2), abs=1e-5)


@pytest.mark.parametrize("kind", ["draco_mesh_compression", "meshopt_compression"])
def test_a_compressed_gltf_is_compared_too(tmp_path, kind):
    walker(with_mesh=True)
    option, path = f"export_{kind}_enable", tmp_path / "packed.glb"
    if option in bpy.ops.export_scene.gltf.get_rna_type().properties:
        bpy.ops.export_scene.gltf(filepath=str(path), **{option: True})
    if not path.exists() or kind.encode() not in path.read_bytes():
        pytest.skip("this Blender lacks the compressor")
    assert base_points(open_rig(path)).max(axis=0) == pytest.approx((0.25, 0.25, 1.5), abs=1e-3)
    bpy.data.objects["Armature"].location.z += 1
    assert "'Body' is 1 m from" in misfit(path, {}, list(bpy.data.objects))


def test_a_gltf_that_is_torn_either_way_is_refused(tmp_path):
    bent_arm(tmp_path / "arm.gltf", bound_scale=10, posed_scale=10)
    with pytest.raises(InputError, match=r"arm\.gltf: .* distorts it.*'Arm' is .* m from.*Export it again"):
        api.open_file(tmp_path / "arm.gltf")
