"""A colour socket as the preview can draw it: a plain colour, times an image, times the vertex colours.

That is also what glTF holds. Any other node passes on the first colour that it is given.
"""

from typing import Any, NamedTuple

from ...core.maths.vectors import Vec3, mix_points

_WHITE = (1.0, 1.0, 1.0)
_DEEPEST = 32  # nodes, so that a huge tree stays quick


class Paint(NamedTuple):
    colour: Vec3 = _WHITE
    image: str = ""
    attribute: str | None = None  # the name of the vertex colours; empty is the mesh's default ones

    @property
    def is_plain(self) -> bool:
        return not self.image and self.attribute is None

    def times(self, other: "Paint") -> "Paint":
        red, green, blue = (a * b for a, b in zip(self.colour, other.colour, strict=True))
        attribute = other.attribute if self.attribute is None else self.attribute
        return Paint((red, green, blue), self.image or other.image, attribute)


def paint_of(socket: Any) -> Paint | None:
    """Reads an input socket. None means that its colour is procedural, or its image is missing."""
    return _Reader().read(socket, ())


class _Reader:
    def __init__(self) -> None:
        self._steps = 0

    def read(self, socket: Any, groups: tuple[Any, ...]) -> Paint | None:
        """Follows an input socket to its colour.

        `groups` are the group nodes that have been entered, the outermost first.
        """
        link = next((link for link in socket.links if not link.is_muted), None)
        if link is None:
            return Paint(socket.default_value[:3]) if socket.type == "RGBA" else None
        self._steps += 1
        return self._output(link.from_node, link.from_socket, groups) if self._steps < _DEEPEST else None

    def _output(self, node: Any, output: Any, groups: tuple[Any, ...]) -> Paint | None:
        inputs = [socket for socket in node.inputs if socket.enabled and socket.type == "RGBA"]
        match "" if node.mute else node.type:
            case "RGB":
                return Paint(output.default_value[:3])
            case "TEX_IMAGE":
                return Paint(image=node.image.name) if node.image and node.image.size[0] else None
            case "VERTEX_COLOR":
                return Paint(attribute=node.layer_name)
            case "ATTRIBUTE":
                return Paint(attribute=node.attribute_name)
            case "MIX" | "MIX_RGB" if len(inputs) == 2:
                return self._mix(node, *(self.read(socket, groups) for socket in inputs))
            case "GROUP" if node.node_tree:
                ends = (inner for inner in node.node_tree.nodes if inner.type == "GROUP_OUTPUT")
                inputs, groups = [s for end in ends for s in _matching(end.inputs, output)], (*groups, node)
            case "GROUP_INPUT" if groups:
                inputs, groups = _matching(groups[-1].inputs, output), groups[:-1]
        return next(filter(None, (self.read(socket, groups) for socket in inputs)), None)

    @staticmethod
    def _mix(node: Any, below: Paint | None, above: Paint | None) -> Paint | None:
        if below is None or above is None:
            return below or above
        factor = node.inputs[0]
        share = 0.5 if factor.is_linked else min(max(factor.default_value, 0.0), 1.0)
        if node.blend_type == "MULTIPLY":
            return (
                below.times(above._replace(colour=mix_points(_WHITE, above.colour, share)))
                if share
                else below
            )
        if node.blend_type != "MIX":
            return below
        if below.is_plain and above.is_plain:
            return Paint(mix_points(below.colour, above.colour, share))
        return above if share > 0.5 or (share == 0.5 and below.is_plain) else below


def _matching(sockets: Any, output: Any) -> list[Any]:
    return [socket for socket in sockets if socket.identifier == output.identifier]
