"""A glTF mesh as FBX geometry, with its skin and shape keys."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..core.maths.transforms import Array
from .fbx_binary import Document, Record
from .fbx_takes import CENTIMETRES, PERCENT
from .glb import GlbReader


@dataclass(frozen=True)
class Morph:
    name: str
    weight: float
    moves: Array


@dataclass(frozen=True)
class Mesh:
    """A mesh as arrays, with a row for each of glTF's vertices, which are split at every seam."""

    points: Array
    normals: Array
    uvs: list[Array]
    colours: list[Array]
    joints: Array  # node indices; no columns without a skin
    weights: Array
    morphs: list[Morph]
    corners: Array  # (triangles, 3)
    slots: Array  # each triangle's place in `materials`
    materials: list[int | None]


def read_mesh(source: GlbReader, index: int) -> Mesh | None:
    node = source.json["nodes"][index]
    if "mesh" not in node:
        return None
    mesh = source.json["meshes"][node["mesh"]]
    parts = mesh["primitives"]

    def joined(name: str, width: int) -> Array:
        return np.concatenate([_attribute(source, part["attributes"], name, width) for part in parts])

    def numbered(prefix: str, width: int) -> list[Array]:
        names = {name for part in parts for name in part["attributes"] if name.startswith(prefix)}
        return [joined(name, width) for name in sorted(names)]

    def morph(number: int, name: str) -> Morph:
        moves = np.concatenate([source.array(part["targets"][number]["POSITION"]) for part in parts])
        return Morph(name, float(mesh["weights"][number]), moves.astype(float) * CENTIMETRES)

    counts = [source.json["accessors"][part["attributes"]["POSITION"]]["count"] for part in parts]
    starts = itertools.accumulate([0, *counts[:-1]])
    corners = [
        source.array(part["indices"]).reshape(-1, 3).astype(int) + start
        for part, start in zip(parts, starts, strict=True)
    ]
    materials = list(dict.fromkeys(part.get("material") for part in parts))
    slots = np.repeat([materials.index(part.get("material")) for part in parts], [len(c) for c in corners])
    joints, weights = np.zeros((sum(counts), 0), int), np.zeros((sum(counts), 0))
    if "skin" in node:
        joints = np.array(source.json["skins"][0]["joints"])[joined("JOINTS_0", 4).astype(int)]
        weights = joined("WEIGHTS_0", 4)
    return Mesh(
        joined("POSITION", 3) * CENTIMETRES,
        joined("NORMAL", 3),
        [uv * (1, -1) + (0, 1) for uv in numbered("TEXCOORD_", 2)],
        numbered("COLOR_", 4),
        joints,
        weights,
        [morph(*entry) for entry in enumerate(mesh.get("extras", {}).get("targetNames", []))],
        np.concatenate(corners),
        slots,
        materials,
    )


def add_geometry(out: Document, holder: Record, name: str, mesh: Mesh) -> tuple[Record, Array]:
    """Adds a mesh with its seams welded. Returns its record, and the row of each welded vertex."""
    alike = np.hstack([mesh.points, mesh.joints, mesh.weights, *(morph.moves for morph in mesh.morphs)])
    _, kept, welded = np.unique(alike, axis=0, return_index=True, return_inverse=True)
    polygons = welded.ravel()[mesh.corners]
    polygons[:, 2] = ~polygons[:, 2]  # marks a polygon's last corner
    geometry = out.create("Geometry", name, "Mesh").put(
        GeometryVersion=124,
        Vertices=mesh.points[kept].astype("<f8"),
        PolygonVertexIndex=polygons.astype("<i4"),
    )
    out.connect(geometry, holder)

    layers: dict[int, list[str]] = {}

    def element(kind: str, number: int, label: str, mapping: str, reference: str) -> Record:
        layers.setdefault(number, []).append(f"LayerElement{kind}")
        return geometry.add(f"LayerElement{kind}", number).put(
            Version=101, Name=label, MappingInformationType=mapping, ReferenceInformationType=reference
        )

    corners = mesh.corners.astype("<i4")
    element("Normal", 0, "", "ByPolygonVertex", "Direct").put(Normals=mesh.normals[corners].astype("<f8"))
    # The normals hold the hard edges, but Unreal warns of a mesh without smoothing groups.
    element("Smoothing", 0, "", "ByPolygon", "Direct").put(Smoothing=np.ones(len(corners), "<i4"))
    element("Material", 0, "", "ByPolygon", "IndexToDirect").put(Materials=mesh.slots.astype("<i4"))
    for number, uv in enumerate(mesh.uvs):
        record = element("UV", number, f"UV{number}", "ByPolygonVertex", "IndexToDirect")
        record.put(UV=uv.astype("<f8"), UVIndex=corners)
    for number, linear in enumerate(mesh.colours):
        record = element("Color", number, f"Color{number}", "ByPolygonVertex", "IndexToDirect")
        record.put(Colors=_as_srgb(linear).astype("<f8"), ColorIndex=corners)
    for number, kinds in layers.items():
        layer = geometry.add("Layer", number).put(Version=100)
        for kind in kinds:
            layer.add("LayerElement").put(Type=kind, TypedIndex=number)
    return geometry, kept


def add_skin(
    out: Document, geometry: Record, mesh: Mesh, kept: Array, bones: Mapping[int, tuple[Record, Array]]
) -> None:
    """Adds a mesh's weights. `bones` holds each bone's record and bind matrix, by node index."""
    if not mesh.joints.size:
        return
    skin = out.create("Deformer", "", "Skin").put(Version=101, Link_DeformAcuracy=50.0)
    out.connect(skin, geometry)
    joints, weights = mesh.joints[kept], mesh.weights[kept]
    for index, (bone, bind) in bones.items():
        shares = np.where(joints == index, weights, 0).sum(axis=1)
        cluster = out.create("Deformer", "", "Cluster", "SubDeformer").put(Version=100)
        if shares.any():
            cluster.put(
                Indexes=np.flatnonzero(shares).astype("<i4"), Weights=shares[shares > 0].astype("<f8")
            )
        cluster.put(Transform=np.linalg.inv(bind).T.astype("<f8"), TransformLink=bind.T.astype("<f8"))
        out.connect(cluster, skin)
        out.connect(bone, cluster)


def add_morphs(out: Document, geometry: Record, mesh: Mesh, kept: Array) -> list[Record]:
    """Adds a mesh's shape keys, and returns the channels that a take can key."""
    if not mesh.morphs:
        return []
    deformer, channels = out.create("Deformer", "", "BlendShape").put(Version=100), []
    out.connect(deformer, geometry)
    for morph in mesh.morphs:
        moves = morph.moves[kept]
        moved = np.flatnonzero(moves.any(axis=1)) if moves.any() else np.zeros(1)
        shape = out.create("Geometry", morph.name, "Shape")
        shape.put(Version=100, Indexes=moved.astype("<i4"), Vertices=moves[moved.astype(int)].astype("<f8"))
        channel = out.create("Deformer", morph.name, "BlendShapeChannel", "SubDeformer")
        channel.set("DeformPercent", "Number", morph.weight * PERCENT, animatable=True)
        channel.put(Version=100, DeformPercent=morph.weight * PERCENT, FullWeights=np.array([PERCENT], "<f8"))
        out.connect(channel, deformer)
        out.connect(shape, channel)
        channels.append(channel)
    return channels


def _attribute(source: GlbReader, attributes: dict[str, int], name: str, width: int) -> Array:
    """One attribute of a part's vertices. What it lacks, such as a colour's alpha, is 1."""
    rows = np.ones((source.json["accessors"][attributes["POSITION"]]["count"], width))
    if name in attributes:
        values = source.array(attributes[name])
        is_share = source.json["accessors"][attributes[name]].get("normalized")
        rows[:, : values.shape[1]] = values / np.iinfo(values.dtype).max if is_share else values
    return rows


def _as_srgb(colours: Array) -> Array:
    linear = np.maximum(colours[:, :3], 0)
    encoded = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.hstack([encoded, colours[:, 3:]])
