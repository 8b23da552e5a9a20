"""What the guns share: the skeleton, and parts such as scopes and rails.

A gun is modelled with the eye behind its iron sights at (0, 0, 0), so the sight line is the Y axis.
It is saved with its grip at the world's origin.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import bpy
from mathutils import Vector

from . import scene
from .keying import Key, Tracks, clip, open_with
from .modelling import Modeller, Outline, Part, Point, mirrored, vector
from .palette import BRASS, GUNMETAL, POLYMER, SHADOW
from .rigging import Bone, armature

Parts = Sequence[Callable[[Modeller], None]]  # each adds some of a gun's shapes

FPS = 30
EYE = (0, 0, 0)
IDLE: Tracks = {
    "Body": [
        Key(0),
        Key(30, (0.5, -0.8, 1.0), (0.14, 0.3, -0.05)),
        Key(58, (-0.4, 0.4, -0.6), (-0.08, -0.2, 0.06)),
        Key(90),
    ]
}


@dataclass(frozen=True)
class Scope:
    eye: Point
    reticle: Point
    magnification: float


@dataclass(frozen=True)
class Layout:
    grip: Point
    front_sight: Point
    muzzle: Point
    ejection_port: Point
    magazine_well: Point
    moving_parts: Sequence[Bone]
    scope: Scope | None = None

    def bones(self) -> list[Bone]:
        rightwards = vector(self.ejection_port) + Vector((30, 0, 0))
        bones = [
            Bone("Root", None, self.grip, vector(self.grip) + Vector((0, 100, 0)), deform=False),
            Bone("HP_Camera_Iron", "Root", EYE, deform=False),
            Bone("HP_Camera_Optical", "Root", self.scope.eye if self.scope else EYE, deform=False),
            Bone("HP_Root", "Root", self.grip, vector(self.grip) + Vector((0, 65, 0)), deform=False),
            Bone("Body", "HP_Root", self.grip),
            Bone("HP_Sight", "Body", self.front_sight, deform=False),
            Bone("Function_Muzzle", "Body", self.muzzle, deform=False),
            Bone("Function_Eject", "Body", self.ejection_port, rightwards, deform=False),
            Bone("Function_Mag", "Body", self.magazine_well, deform=False),
            *self.moving_parts,
        ]
        if self.scope:
            bones.append(Bone("HP_Sight_Optical", "Body", self.scope.reticle, deform=False))
        return bones


def build(name: str, layout: Layout, parts: Parts, clips: Mapping[str, Tracks]) -> bpy.types.Object:
    """Starts a new file with the gun, its clips and the shared idle."""
    scene.start(FPS)
    rig = assemble(name, layout, parts)
    for clip_name, tracks in {"idle": IDLE, **clips}.items():
        clip(rig, clip_name, tracks, loop=clip_name == "idle")
    open_with(rig, "idle")
    return rig


def model(parts: Parts) -> Modeller:
    shapes = Modeller()
    for add in parts:
        add(shapes)
    return shapes


def assemble(name: str, layout: Layout, parts: Parts, extra_bones: Sequence[Bone] = ()) -> bpy.types.Object:
    rig = armature(name, [*layout.bones(), *extra_bones], layout.grip)
    if layout.scope:
        rig.data.bones["HP_Camera_Optical"]["magnification"] = layout.scope.magnification
    model(parts).skin(f"{name}_Mesh", rig, layout.grip)
    return rig


def trigger_pull(length: int) -> list[Key]:
    return [Key(0), Key(1, turn=(-16, 0, 0)), Key(length - 2, turn=(-16, 0, 0)), Key(length)]


def trigger(part: Part, pivot: Point) -> None:
    blade = [(-4, 0), (4, 0), (2, -9), (3, -16), (8, -23), (2, -21), (-3, -15), (-4, -8)]
    part.slab([(pivot[1] + y, pivot[2] + z) for y, z in blade], 6, 0.8)


def cartridge(model: Modeller, bone: str, y: float, z: float, length: float, radius: float) -> None:
    shape = [(0, 1), (0.62, 0.95), (0.68, 0.62), (0.85, 0.55), (1, 0.12)]
    model.part(bone, BRASS).lathe([(y + length * along, radius * r) for along, r in shape], z, sides=8)


def rail(part: Part, y: tuple[int, int], top: float) -> None:
    part.box(y, (top - 9, top - 3), 16)
    tooth = mirrored([(8, top - 6), (10.5, top - 3), (8, top)])
    for start in range(y[0], y[1] - 6, 13):
        part.bar(tooth, (start, start + 7))


def scope_tube(model: Modeller, outside: Outline, inside: Outline, z: float, turrets_at: float) -> None:
    """An open tube with a black lining. It has no glass, so it stays clear in any renderer."""
    lining = [(y, radius + 0.3) for y, radius in reversed(inside)]
    model.part("Body", GUNMETAL).lathe([*outside, *lining], z, sides=24, hollow=True)
    model.part("Body", SHADOW).lathe([*inside, *lining], z, sides=24, hollow=True)
    knobs = model.part("Body", POLYMER)
    knobs.ring((turrets_at - 17, turrets_at + 17), z, 19, 23, sides=24)
    centre = Vector((0, turrets_at, z))
    for outwards in (Vector((0, 0, 1)), Vector((1, 0, 0)), Vector((-1, 0, 0))):
        model.part("Body", GUNMETAL).rod(centre + outwards * 19, centre + outwards * 28, (9, 9), 12)
        knobs.rod(centre + outwards * 27, centre + outwards * 37, (12, 12, 12, 10.5), 12)


def see_through_mount(part: Part, y: float, base: float, z: float, tube: float) -> None:
    """A scope ring on two legs, between which the iron sights stay in view."""
    span = (y - 7, y + 7)
    part.ring(span, z, tube - 0.5, tube + 3, sides=24)
    part.box((y - 9, y + 9), (base - 7, base + 4), 28, 1.5)
    outer = [(13, base), (24, base + 15), (24, z - 30), (19, z - tube * 0.5)]
    inner = [(13.5, z - tube * 0.75), (19.5, z - 31), (19.5, base + 17), (9, base + 3)]
    for side in (1, -1):
        part.bar([(side * x, height) for x, height in outer + inner], span, 0.8)


def reticle_lines(part: Part, centre: Point, reach: tuple[float, float], width: float, upper: bool) -> None:
    """Lines that run left, right, down and perhaps up, between two distances from the aim point."""
    _, y, z = centre[:]
    depth, (near, far) = (y, y + 0.1), reach
    for side in (1, -1):
        part.box(depth, (z - width / 2, z + width / 2), far - near, x=side * (near + far) / 2)
        if side < 0 or upper:
            part.box(depth, (z + side * near, z + side * far), width)
