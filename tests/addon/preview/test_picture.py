import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon.preview.meshes import material_of, parts_of
from gunfeel.core.preview.hud import PLATE
from gunfeel.core.preview.scenery import FLOOR
from support.playing import play

BROWN = (0.5, 0.25, 0.125)


class Nodes:
    def __init__(self, kind="BsdfPrincipled"):
        self.material = bpy.data.materials.new("Paint")
        if not self.material.node_tree:
            self.material.use_nodes = True
        self.tree = self.material.node_tree
        self.shader = self.add(kind)
        self.link(self.shader.outputs[0], self.tree.get_output_node("ALL").inputs["Surface"])

    def add(self, kind):
        return self.tree.nodes.new(f"ShaderNode{kind}")

    def link(self, output, socket):
        self.tree.links.new(output, socket)

    def image(self):
        node = self.add("TexImage")
        node.image = bpy.data.images.new("Skin", 2, 2)
        return node.outputs[0]

    def mix(self, blend, share, below, above):
        node = self.add("Mix")
        node.data_type, node.blend_type, node.inputs[0].default_value = "RGBA", blend, share
        for socket, given in zip(node.inputs[6:8], (below, above), strict=True):
            if isinstance(given, tuple):
                socket.default_value = (*given, 1)
            else:
                self.link(given, socket)
        return node.outputs[2]


@pytest.mark.parametrize("kind", ["BsdfPrincipled", "BsdfDiffuse", "BsdfAnisotropic", "BsdfToon", "Emission"])
def test_a_material_has_its_shaders_colour(addon, kind):
    nodes = Nodes(kind)
    nodes.shader.inputs[0].default_value = (*BROWN, 1)
    found = material_of(nodes.material)
    assert (found.colour, found.emission)[:: -1 if kind == "Emission" else 1] == (BROWN, (0, 0, 0))


@pytest.mark.parametrize(("share", "colour"), [(1, BROWN), (0.5, (0.75, 0.625, 0.5625)), (0, (1, 1, 1))])
def test_a_tint_multiplies_an_image(addon, share, colour):
    nodes = Nodes()
    nodes.link(nodes.mix("MULTIPLY", share, nodes.image(), BROWN), nodes.shader.inputs[0])
    found = material_of(nodes.material)
    assert (found.colour, found.image) == (colour, "Skin")


def test_a_white_material_without_its_image_is_grey(addon):
    nodes = Nodes()
    nodes.material.diffuse_color = (1, 1, 1, 1)
    nodes.link(nodes.add("TexImage").outputs[0], nodes.shader.inputs[0])
    assert max(material_of(nodes.material).colour) < 0.8


def test_a_colour_is_followed_through_a_group_and_a_mix(addon):
    group = bpy.data.node_groups.new("Pass", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Colour", in_out=side, socket_type="NodeSocketColor")
    group.links.new(
        group.nodes.new("NodeGroupInput").outputs[0], group.nodes.new("NodeGroupOutput").inputs[0]
    )
    nodes = Nodes()
    (inner := nodes.add("Group")).node_tree = group
    nodes.link(nodes.mix("MIX", 0.25, (1, 0, 0), (0, 0, 1)), inner.inputs[0])
    nodes.link(inner.outputs[0], nodes.shader.inputs[0])
    assert material_of(nodes.material).colour == (0.75, 0, 0.25)


def test_a_black_part_glows_in_its_own_colour_and_from_its_own_image(addon):
    nodes = Nodes()
    nodes.shader.inputs[0].default_value = (0, 0, 0, 1)
    nodes.shader.inputs["Emission Strength"].default_value = 2
    nodes.link(nodes.mix("MULTIPLY", 1, nodes.image(), BROWN), nodes.shader.inputs["Emission Color"])
    found = material_of(nodes.material)
    assert (found.emission, found.emission_image, found.image) == ((1, 0.5, 0.25), "Skin", "")
    nodes.shader.inputs["Emission Strength"].default_value = 500
    red, green, blue = material_of(nodes.material).emission
    assert red == 2 * green == 4 * blue < 2, "a strong glow keeps its hue"


@pytest.mark.parametrize("domain", ["POINT", "CORNER"])
def test_vertex_colours_show_only_where_the_material_uses_them(addon, domain):
    mesh = bpy.data.meshes.new("Tile")
    mesh.from_pydata(np.eye(3).tolist(), [], [(2, 0, 1)])
    layer = mesh.color_attributes.new("Wear", "FLOAT_COLOR", domain)
    for datum, vertex in zip(layer.data, (0, 1, 2) if domain == "POINT" else (2, 0, 1), strict=True):
        datum.color = (*np.eye(3)[vertex], 1)
    nodes = Nodes()
    assert (next(parts_of(mesh, [nodes.material], np.eye(4))).colours == 1).all()
    (painted := nodes.add("VertexColor")).layer_name = "Wear"
    nodes.link(painted.outputs[0], nodes.shader.inputs[0])
    part = next(parts_of(mesh, [nodes.material], np.eye(4)))
    assert (part.colours == part.positions).all()


def test_the_floor_is_far_from_every_grey():
    assert np.ptp(FLOOR.colour) > 0.5 * max(FLOOR.colour)


@pytest.mark.slow
def test_no_plate_of_the_display_lies_over_the_gun(start):
    session = start("rifle_arms")
    session.shows_help = False
    for keys in ({}, {"leftmouse": True}, {"leftmouse": False, "r": "tap"}, {}, {}, {}, {"b": "tap"}):
        play(session, 0.3, ticks=(0.1,), **keys)
        picture, game = session.picture(16 / 9), session.game
        seen = np.array(list(filter(None, map(picture.on_screen, game.figure.vertices(game.worlds)[::5]))))
        plates = [row for row in picture.hud.rows if row[12:15] == PLATE[:3]]
        assert plates and len(seen) > 100
        for row in plates:
            assert not ((seen > row[:2]) & (seen < row[6:8])).all(axis=1).any(), (keys, row)
