"""A glTF reader written from the Khronos specification. It shares no code with the exporter."""

import json
import struct
from pathlib import Path

import numpy as np

COMPONENTS = {5120: "b", 5121: "B", 5122: "<h", 5123: "<H", 5125: "<I", 5126: "<f"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
DEFAULTS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
TO_Z_UP = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1.0]])


def slerp(a, b, share):
    cosine = a @ b
    b, angle = (b if cosine >= 0 else -b), np.arccos(min(abs(cosine), 1))
    if angle < 1e-6:
        return a + (b - a) * share
    return (np.sin((1 - share) * angle) * a + np.sin(share * angle) * b) / np.sin(angle)


def matrix_of(translation, rotation, scale):
    *vector, w = np.array(rotation) / np.linalg.norm(rotation)
    cross = np.cross(np.eye(3), vector)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * scale
    matrix[:3, 3] = translation
    return matrix


class Gltf:
    """Results are turned to Blender's Z up."""

    def __init__(self, path):
        content = Path(path).read_bytes()
        magic, _, total, length = struct.unpack_from("<4sIII", content)
        assert (magic, total) == (b"glTF", len(content))
        self.json, self.buffer = json.loads(content[20 : 20 + length]), content[28 + length :]
        self.nodes = self.json["nodes"]
        self.index = {node["name"]: index for index, node in enumerate(self.nodes)}
        self.parents = {c: index for index, node in enumerate(self.nodes) for c in node.get("children", [])}
        self.animations = {animation["name"]: animation for animation in self.json.get("animations", [])}
        self._arrays = {}

    def array(self, index):
        if index not in self._arrays:
            accessor = self.json["accessors"][index]
            view, width = self.json["bufferViews"][accessor["bufferView"]], WIDTHS[accessor["type"]]
            assert "byteStride" not in view and "sparse" not in accessor
            start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
            flat = np.frombuffer(
                self.buffer, COMPONENTS[accessor["componentType"]], accessor["count"] * width, start
            )
            self._arrays[index] = flat.reshape(-1, width).astype(float if flat.dtype.kind == "f" else int)
        return self._arrays[index]

    @property
    def joints(self):
        return [self.nodes[index]["name"] for skin in self.json.get("skins", []) for index in skin["joints"]]

    def ancestors(self, name):
        index, found = self.index[name], []
        while index in self.parents:
            index = self.parents[index]
            found.append(self.nodes[index]["name"])
        return found

    def tracks(self, clip):
        """Times and values, by node name and path."""
        animation, found = self.animations[clip], {}
        for channel in animation["channels"]:
            sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
            assert sampler.get("interpolation", "LINEAR") == "LINEAR"
            times = self.array(sampler["input"])[:, 0]
            values = self.array(sampler["output"]).reshape(len(times), -1)
            found[self.nodes[target["node"]]["name"], target["path"]] = (times, values)
        return found

    def duration(self, clip):
        return max(times[-1] for times, _ in self.tracks(clip).values())

    def values(self, clip, time):
        found = {}
        for key, (times, values) in self.tracks(clip).items() if clip else ():
            after = int(np.searchsorted(times, time))
            if after in (0, len(times)):
                found[key] = values[min(after, len(times) - 1)]
            else:
                a, b = values[after - 1], values[after]
                share = (time - times[after - 1]) / (times[after] - times[after - 1])
                found[key] = slerp(a, b, share) if key[1] == "rotation" else a + (b - a) * share
        return found

    def worlds(self, clip=None, time=0.0, values=None):
        """Each node's matrix by its name. `values` stands in for a clip's."""
        values, found = self.values(clip, time) if values is None else values, {}

        def world(index):
            node = self.nodes[index]
            if node["name"] not in found:
                parts = [values.get((node["name"], path), node.get(path, d)) for path, d in DEFAULTS.items()]
                above = world(self.parents[index]) if index in self.parents else TO_Z_UP
                found[node["name"]] = above @ matrix_of(*parts)
            return found[node["name"]]

        return {node["name"]: world(index) for index, node in enumerate(self.nodes)}

    def vertices(self, clip=None, time=0.0):
        """Each mesh node's points by its name."""
        values = self.values(clip, time)
        worlds = self.worlds(values=values)
        return {node["name"]: self._points(node, worlds, values) for node in self.nodes if "mesh" in node}

    def _points(self, node, worlds, values):
        mesh, found = self.json["meshes"][node["mesh"]], []
        for primitive in mesh["primitives"]:
            attributes = primitive["attributes"]
            points = self.array(attributes["POSITION"])
            weights = values.get((node["name"], "weights"), mesh.get("weights", []))
            for weight, target in zip(weights, primitive.get("targets", []), strict=True):
                points = points + weight * self.array(target["POSITION"])
            matrices = np.broadcast_to(worlds[node["name"]], (len(points), 4, 4))
            if "skin" in node:
                skin = self.json["skins"][node["skin"]]
                inverses = self.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
                joints = np.array([worlds[self.nodes[index]["name"]] for index in skin["joints"]]) @ inverses
                shares = self.array(attributes["WEIGHTS_0"])[..., None, None]
                matrices = (joints[self.array(attributes["JOINTS_0"])] * shares).sum(axis=1)
            found.append(np.einsum("vij,vj->vi", matrices[:, :3, :3], points) + matrices[:, :3, 3])
        return np.concatenate(found)
