"""Reading back a .glb that `write_glb` wrote, by glTF's own rules."""

import functools
from typing import Any

import numpy as np

from ..core.maths.transforms import Array, compose, slerp
from .glb import GlbReader
from .readback import Z_UP, Moment, Written, WrittenMesh, rigid_skin

_DEFAULTS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def read_glb(content: bytes) -> Written:
    file = GlbReader(content)
    nodes = file.json["nodes"]
    parents = {child: index for index, node in enumerate(nodes) for child in node.get("children", ())}
    base = {path: np.array([node.get(path, d) for node in nodes], float) for path, d in _DEFAULTS.items()}
    meshes = {index: file.json["meshes"][node["mesh"]] for index, node in enumerate(nodes) if "mesh" in node}
    base_weights = {nodes[i]["name"]: np.array(m["weights"]) for i, m in meshes.items() if "weights" in m}
    array = functools.lru_cache(maxsize=4096)(file.array)

    def moment(clip: int | None, time: float) -> Moment:
        before, after = ({path: values.copy() for path, values in base.items()} for _ in range(2))
        shares, weights = {path: np.zeros(len(nodes)) for path in base}, dict(base_weights)
        animation = {"channels": ()} if clip is None else file.json["animations"][clip]
        between = functools.cache(lambda accessor: _between(array(accessor)[:, 0], time))
        for channel in animation["channels"]:
            sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
            (first, second, share), node, path = between(sampler["input"]), target["node"], target["path"]
            values = array(sampler["output"])
            if path == "weights":
                rows = values.reshape(len(array(sampler["input"])), -1)
                weights[nodes[node]["name"]] = rows[first] + (rows[second] - rows[first]) * share
            else:
                before[path][node], after[path][node] = values[first], values[second]
                shares[path][node] = share
        place, scale = (
            before[path] + (after[path] - before[path]) * shares[path][:, None]
            for path in ("translation", "scale")
        )
        turn = slerp(before["rotation"], after["rotation"], shares["rotation"])
        return Moment(compose(place, turn[:, [3, 0, 1, 2]], scale), weights)

    return Written(
        [node["name"] for node in nodes],
        [parents.get(index) for index in range(len(nodes))],
        {nodes[index]["name"]: _mesh(file, index, mesh["primitives"]) for index, mesh in meshes.items()},
        Z_UP,
        moment,
    )


def _between(times: Array, time: float) -> tuple[int, int, float]:
    """The keys on either side of a time, and how far it is from the first to the second."""
    at = np.float32(time)  # as the keys are, or a time on a step could fall just before it
    second = int(np.searchsorted(times, at))
    if second in (0, len(times)):
        return min(second, len(times) - 1), min(second, len(times) - 1), 0.0
    return second - 1, second, float((at - times[second - 1]) / (times[second] - times[second - 1]))


def _mesh(file: GlbReader, index: int, parts: list[dict[str, Any]]) -> WrittenMesh:
    def joined(accessors: list[dict[str, int]], name: str) -> Array:
        return np.concatenate([file.array(found[name]) for found in accessors])

    attributes = [part["attributes"] for part in parts]
    points = joined(attributes, "POSITION").astype(float)
    starts = np.cumsum([0, *(file.json["accessors"][found["POSITION"]]["count"] for found in attributes)])
    corners = [file.array(part["indices"])[:, 0].astype(int) + starts[n] for n, part in enumerate(parts)]
    targets = zip(*(part.get("targets", ()) for part in parts), strict=True)
    morphs = np.array([joined(list(target), "POSITION") for target in targets])
    skin = rigid_skin(index, len(points))
    if "skin" in (node := file.json["nodes"][index]):
        listed = file.json["skins"][node["skin"]]
        unbinds = file.array(listed["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
        places, weights = joined(attributes, "JOINTS_0"), joined(attributes, "WEIGHTS_0")
        skin = (np.array(listed["joints"]), unbinds, places, weights)
    return WrittenMesh(points, np.concatenate(corners), morphs, *skin)
