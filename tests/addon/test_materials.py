"""Materials in an export: those that can be carried are, and the rest get a finding."""

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from support import guns, setups, truth
from support.exports import exported
from support.setups import drive, key_any

RED = (0.8, 0.1, 0.05, 1.0)


@pytest.fixture
def paint():
    mesh = setups.gun_with_clips().children[0]
    mesh.data.uv_layers.new()
    return setups.material(mesh)


def result(folder):
    """The first material as written, and the findings, which `validate` must give too."""
    model = exported(folder, clips="fire")
    assert api.validate(api.find_rig(), options=api.ExportOptions("fire")) == model.report.findings
    return model.json["materials"][0], model.report.findings


def add(paint, kind, into, socket=0):
    node = paint.node_tree.nodes.new(kind)
    paint.node_tree.links.new(node.outputs[0], into.inputs[socket])
    return node


def output(paint):
    return paint.node_tree.nodes["Material Output"]


def principled(paint):
    return paint.node_tree.nodes["Principled BSDF"]


@pytest.mark.parametrize("kind", ["Diffuse", "Anisotropic", "Toon"])
def test_an_older_shader_keeps_its_colour(paint, kind, tmp_path):
    add(paint, f"ShaderNodeBsdf{kind}", output(paint)).inputs["Color"].default_value = RED
    before = guns.scene_state(), paint.node_tree.nodes.keys()
    written, findings = result(tmp_path)
    assert (written["name"], findings) == ("Paint", [])
    assert written["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx(RED)
    assert (guns.scene_state(), paint.node_tree.nodes.keys()) == before


def test_a_diffuse_shader_keeps_its_texture_and_transparency(paint, tmp_path):
    mix = add(paint, "ShaderNodeMixShader", output(paint))
    mix.inputs[0].default_value = 0.25
    add(paint, "ShaderNodeBsdfTransparent", mix, 1)
    add(paint, "ShaderNodeTexImage", add(paint, "ShaderNodeBsdfDiffuse", mix, 2)).image = bpy.data.images.new(
        "Wood", 4, 4
    )
    surface = result(tmp_path)[0]["pbrMetallicRoughness"]
    assert "baseColorTexture" in surface and surface["baseColorFactor"][3] == 0.25


@pytest.mark.parametrize("how", ["The action 'fire_Paint' keys", "A driver changes"])
def test_a_glow_that_changes_is_exported_at_its_base_value_with_a_finding(paint, how, tmp_path):
    principled(paint).inputs["Emission Color"].default_value = RED
    strength, gun = principled(paint).inputs["Emission Strength"], bpy.data.objects["Gun"]
    if how.startswith("A driver"):
        gun["heat"] = 0.0
        key_any(gun, "fire", '["heat"]', {0: 0.0, 2: 5.0, 6: 0.0})
        drive(strength, "default_value", -1, "v", gun, '["heat"]')
    else:
        key_any(paint.node_tree, "fire_Paint", strength.path_from_id("default_value"), {0: 0, 2: 5, 6: 0})
    truth.go(2)
    written, (finding,) = result(tmp_path)
    assert not any(written.get("emissiveFactor", ())) and strength.default_value == 5
    assert (
        finding.rule == "not-exported"
        and f"{how} Emission Strength of the material 'Paint'" in finding.message
    )
    assert [clip.name for clip in api.find_rig().clips] == ["fire", "reload"]


def test_an_action_of_a_material_alone_is_no_clip(paint, tmp_path):
    key_any(paint, "PaintAction", "roughness", {0: 0.0, 9: 1.0})
    assert [finding.rule for finding in result(tmp_path)[1]] == ["not-exported"]
    assert [clip.name for clip in api.find_rig().clips] == ["fire", "reload"]


def test_a_missing_image_is_named_if_the_material_uses_it(paint, tmp_path):
    image = bpy.data.images.new("Wood", 4, 4)
    image.source, image.filepath = "FILE", str(tmp_path / "wood.png")
    paint.node_tree.nodes.new("ShaderNodeTexImage").image = image
    assert result(tmp_path)[1] == []
    add(paint, "ShaderNodeTexImage", principled(paint)).image = image
    (finding,) = result(tmp_path)[1]
    assert (finding.rule, finding.object) == ("missing-image", "Gun_Mesh") and "wood.png" in finding.message


def test_a_procedural_colour_gets_a_finding(paint, tmp_path):
    add(paint, "ShaderNodeTexChecker", principled(paint))
    (finding,) = result(tmp_path)[1]
    assert finding.rule == "not-exported" and "Checker" in finding.message


def test_a_simulation_gets_a_finding(paint, tmp_path):
    setups.prop("Sling", bpy.data.objects["Gun"]).modifiers.new("Cloth", "CLOTH")
    assert ("not-exported", "Sling") in [(finding.rule, finding.object) for finding in result(tmp_path)[1]]


def test_a_missing_material_library_is_an_error_that_names_it(paint, tmp_path):
    library = tmp_path / "materials.blend"
    bpy.data.libraries.write(str(library), {bpy.data.materials.new("Steel")})
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.materials = ["Steel"]
    bpy.data.meshes["Gun_Mesh"].materials[0] = wanted.materials[0]
    api.save_file(tmp_path / "gun.blend")
    library.unlink()
    api.open_file(tmp_path / "gun.blend")
    (finding,) = api.validate(api.find_rig())
    assert (finding.rule, finding.severity) == ("missing-library", "error")
    assert "materials.blend" in finding.message and "'Steel'" in finding.message


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["HueSaturation", "ValToRGB", "ObjectInfo", "MixRGB", "Invert"])
def test_a_colour_that_nodes_work_out_gets_a_finding(paint, kind, tmp_path):
    node = add(paint, f"ShaderNode{kind}", principled(paint))
    (finding,) = result(tmp_path)[1]
    assert finding.rule == "not-exported" and node.name in finding.message
    node.outputs[0].links[0].is_muted = True
    assert result(tmp_path)[1] == []


def test_a_colour_given_to_a_group_is_exported_or_gets_a_finding(paint, tmp_path):
    tree = bpy.data.node_groups.new("Steel", "ShaderNodeTree")
    tree.interface.new_socket("Tint", in_out="INPUT", socket_type="NodeSocketColor")
    tree.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
    given, shader, last = map(
        tree.nodes.new, ("NodeGroupInput", "ShaderNodeBsdfPrincipled", "NodeGroupOutput")
    )
    tree.links.new(given.outputs[0], shader.inputs[0])
    tree.links.new(shader.outputs[0], last.inputs[0])
    group = paint.node_tree.nodes.new("ShaderNodeGroup")
    group.node_tree = tree
    group.inputs[0].default_value = RED
    paint.node_tree.links.new(group.outputs[0], output(paint).inputs[0])
    written, findings = result(tmp_path)
    is_red = written["pbrMetallicRoughness"].get("baseColorFactor") == pytest.approx(RED)
    assert [finding.rule for finding in findings] == ([] if is_red else ["not-exported"])


def test_a_placed_texture_and_keys_on_an_unconnected_node_get_no_finding(paint, tmp_path):
    texture = add(paint, "ShaderNodeTexImage", principled(paint))
    texture.image = bpy.data.images.new("Wood", 4, 4)
    add(paint, "ShaderNodeUVMap", add(paint, "ShaderNodeMapping", texture))
    spare = paint.node_tree.nodes.new("ShaderNodeValue").outputs[0]
    key_any(paint.node_tree, "fire_Paint", spare.path_from_id("default_value"), {0: 0, 6: 1})
    assert result(tmp_path)[1] == []
