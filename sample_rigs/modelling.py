"""Low-poly shapes, gathered into one skinned mesh. Lengths are millimetres: X right, Y forward, Z up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import cast

import bpy  # isort: skip (bmesh and mathutils exist only once bpy is imported)
import bmesh
from mathutils import Vector

from .palette import Paint

MM = 0.001
Point = tuple[float, float, float] | Vector
Outline = Sequence[tuple[float, float]]
Weights = Mapping[str, float]


def vector(point: Point) -> Vector:
    """Makes a Vector of a point. Blender's stubs refuse to make one from another."""
    return Vector(point[:])


@dataclass
class Modeller:
    points: list[Vector] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    faces: list[list[int]] = field(default_factory=list)
    paints: list[Paint] = field(default_factory=list)

    def part(self, bone: str, paint: Paint) -> "Part":
        return Part(self, bone, paint)

    def mesh(self, name: str, origin: Point) -> bpy.types.Mesh:
        """Makes the painted mesh, with `origin` moved to the world's origin."""
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata([(point - vector(origin)) * MM for point in self.points], [], self.faces)
        paints = list(dict.fromkeys(self.paints))
        for paint in paints:
            mesh.materials.append(paint.material())
        mesh.polygons.foreach_set("material_index", [paints.index(paint) for paint in self.paints])
        _face_outwards(mesh)
        mesh.shade_smooth()
        mesh.set_sharp_from_angle(angle=math.radians(24))
        return mesh

    def skin(self, name: str, armature: bpy.types.Object, origin: Point = (0, 0, 0)) -> bpy.types.Object:
        """Makes the mesh object that `armature` deforms."""
        skinned = bpy.data.objects.new(name, self.mesh(name, origin))
        armature.users_collection[0].objects.link(skinned)
        skinned.parent = armature
        cast(bpy.types.ArmatureModifier, skinned.modifiers.new("Armature", "ARMATURE")).object = armature
        groups = skinned.vertex_groups
        for index, weights in enumerate(self.weights):
            for bone, weight in weights.items():
                (groups.get(bone) or groups.new(name=bone)).add([index], weight, "REPLACE")
        return skinned


@dataclass(frozen=True)
class Part:
    """Adds closed shapes of one paint that follow one bone."""

    model: Modeller
    bone: str
    paint: Paint

    def loft(
        self, rings: Sequence[Sequence[Point]], hollow: bool = False, weights: Sequence[Weights] = ()
    ) -> None:
        """Joins rings of equal size. The ends are capped or, if `hollow`, joined to each other."""
        model, rows = self.model, []
        for index, ring in enumerate(rings):
            rows.append(list(range(len(model.points), len(model.points) + len(ring))))
            model.points += [vector(point) for point in ring]
            model.weights += [weights[index] if weights else {self.bone: 1.0}] * len(ring)
        faces = [] if hollow else [rows[0][::-1], rows[-1]]
        for near, far in pairwise(rows + rows[:1] if hollow else rows):
            faces += [[near[i - 1], near[i], far[i], far[i - 1]] for i in range(len(near))]
        model.faces += faces
        model.paints += [self.paint] * len(faces)

    def slab(self, outline: Outline, width: float, bevel: float = 0, x: float = 0) -> None:
        """Extrudes a side view in (y, z) to a width."""
        layers = _bevelled(outline, x - width / 2, x + width / 2, bevel)
        self.loft([[(across, y, z) for y, z in shape] for across, shape in layers])

    def bar(self, outline: Outline, y: tuple[float, float], bevel: float = 0) -> None:
        """Extrudes a rear view in (x, z) along Y."""
        layers = _bevelled(outline, *y, bevel)
        self.loft([[(x, along, z) for x, z in shape] for along, shape in layers])

    def box(
        self, y: tuple[float, float], z: tuple[float, float], width: float, bevel: float = 0, x: float = 0
    ) -> None:
        self.slab([(y[0], z[0]), (y[1], z[0]), (y[1], z[1]), (y[0], z[1])], width, bevel, x)

    def lathe(self, profile: Outline, z: float, x: float = 0, sides: int = 12, hollow: bool = False) -> None:
        """Spins a profile in (y, radius) about a line along Y."""
        self.loft([circle((x, y, z), (0, 1, 0), radius, sides) for y, radius in profile], hollow)

    def ring(self, y: tuple[float, float], z: float, inner: float, outer: float, sides: int = 16) -> None:
        profile = [(y[0], inner), (y[0], outer), (y[1], outer), (y[1], inner)]
        self.lathe(profile, z, sides=sides, hollow=True)

    def rod(self, start: Point, end: Point, radii: Sequence[float], sides: int = 8) -> None:
        """A round bar, with its radii evenly spaced from end to end."""
        first, axis = vector(start), vector(end) - vector(start)
        steps = len(radii) - 1
        self.loft([circle(first + axis * (i / steps), axis, radius, sides) for i, radius in enumerate(radii)])

    def limb(
        self, path: Sequence[Point], radii: Sequence[float], weights: Sequence[Weights] = (), sides: int = 8
    ) -> None:
        """A round bar that bends along a path without twisting."""
        points = [vector(point) for point in path]
        spans = [(b - a).normalized() for a, b in pairwise(points)]
        headings = [a + b for a, b in pairwise([spans[0], *spans, spans[-1]])]
        spokes, facing, rings = circle((0, 0, 0), spans[0], 1, sides), spans[0], []
        for point, heading, radius in zip(points, headings, radii, strict=True):
            bend = facing.rotation_difference(heading)
            spokes, facing = [vector(bend @ spoke) for spoke in spokes], heading
            rings.append([point + spoke * radius for spoke in spokes])
        self.loft(rings, weights=weights)

    def ball(self, centre: Point, radius: float, sides: int = 8) -> None:
        reach = Vector((0, 0, radius * 0.92))
        radii = [radius * share for share in (0.4, 0.89, 1, 0.89, 0.4)]
        self.rod(vector(centre) - reach, vector(centre) + reach, radii, sides)


def circle(centre: Point, axis: Point, radius: float, sides: int) -> list[Vector]:
    normal = vector(axis).normalized()
    side = normal.cross(Vector((0, 1, 0) if abs(normal.z) > 0.95 else (0, 0, 1))).normalized()
    up = side.cross(normal)
    angles = [(i + 0.5) * math.tau / sides for i in range(sides)]
    return [vector(centre) + (side * math.cos(angle) + up * math.sin(angle)) * radius for angle in angles]


def mirrored(right_half: Outline) -> Outline:
    """A whole rear view from the points to the right of the centre line."""
    return [*right_half, *[(-x, z) for x, z in reversed(right_half) if x]]


def _bevelled(outline: Outline, start: float, end: float, bevel: float) -> list[tuple[float, Outline]]:
    if not bevel:
        return [(start, outline), (end, outline)]
    inner = _inset(outline, bevel)
    return [(start, inner), (start + bevel, outline), (end - bevel, outline), (end, inner)]


def _inset(outline: Outline, distance: float) -> Outline:
    points = [Vector(point) for point in outline]
    area = sum(a.x * b.y - b.x * a.y for a, b in pairwise(points + points[:1]))
    inset = []
    for before, point, after in zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True):
        first, second = (Vector((-e.y, e.x)).normalized() for e in (point - before, after - point))
        moved = point + (first + second) * (math.copysign(distance, area) / max(1 + first.dot(second), 0.5))
        inset.append((moved.x, moved.y))
    return inset


def _face_outwards(mesh: bpy.types.Mesh) -> None:
    editable = bmesh.new()
    editable.from_mesh(mesh)
    bmesh.ops.recalc_face_normals(editable, faces=list(editable.faces))
    editable.to_mesh(mesh)
    editable.free()
