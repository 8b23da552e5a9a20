"""A seeded family of low-poly guns with their true muzzle, grips and sights, to test what guesses those.

A gun is in metres, with X to its right, Y along the barrel and Z up. It is built about z = 0 at the bore and
y = 0 just behind the trigger, so a test hides that frame with `placed` before anything guesses.
"""

import math
import random
from dataclasses import dataclass

import numpy as np

from .gun_arms import Arms, Hold, arms
from .solids import band, beam, box, column, cylinder, heights, lathe, rod, slab, tube, unit

__all__ = ["KINDS", "Arms", "Gun", "arms", "generate", "placed"]


@dataclass(frozen=True, eq=False)
class Gun:
    kind: str
    style: str  # the variety within the kind, to group failures by
    length: float
    parts: dict
    glass: frozenset
    triangles: np.ndarray
    muzzle: np.ndarray
    grip: np.ndarray  # inside the handle, as is the foregrip
    foregrip: np.ndarray | None
    iron: tuple | None  # the rear notch or peep, and the top of the front post
    scope: tuple | None  # the centres of the rear and the front lens
    holds: tuple  # the shape of each handle, for `arms`


class _Bench:
    """A gun being built, with one artist's habits and the fittings that the kinds share."""

    def __init__(self, seed):
        dice = random.Random(f"gun {seed}")
        self.between, self.count, self.dice = dice.uniform, dice.randint, dice
        self.sides = self.pick(6, 7, 8, 8, 10, 12, 12, 16)
        self.chamfer = self.pick(0, 0.12, 0.2, 0.3)
        self.girth = self.between(0.9, 1.3)
        self.hollow = self.chance(0.8)
        self.solids, self.glass = {}, set()
        self.muzzle = self.grip = self.foregrip = self.iron = self.scope = None

    def pick(self, *options):
        return self.dice.choice(options)

    def chance(self, share):
        return self.dice.random() < share

    def add(self, name, *solids):
        self.solids.setdefault(name, []).extend(solids)

    def triangles(self):
        return np.concatenate([solid for solids in self.solids.values() for solid in solids])

    def surface(self, y):
        return heights(self.triangles(), 0, y).max()

    def skyline(self, back=-9.0, front=9.0):
        """The highest point near the centre plane between two places."""
        triangles = self.triangles()
        low, high = triangles.min(axis=1), triangles.max(axis=1)
        near = (low[:, 0] < 0.005) & (high[:, 0] > -0.005) & (low[:, 1] < front) & (high[:, 1] > back)
        return high[near, 2].max()

    def bored(self, name, stations, bore, z=0.0, x=0.0):
        """Add a turned part, with a blind bore in its front if this artist models bores."""
        (back, _), (front, _) = stations[0], stations[-1]
        inside = [(front, bore), (front - (front - back) * self.between(0.2, 0.9), bore)]
        self.add(name, lathe(stations + (inside if self.hollow else []), self.sides, z, x))
        self.muzzle = (0.0, front, z)

    def barrel(self, back, front, radius, devices=0.5):
        radius *= self.girth
        bore = radius * self.between(0.45, 0.7)
        self.bored("barrel", [(back, radius * self.between(1, 1.25)), (front, radius)], bore)
        if not self.chance(devices):
            return
        if self.chance(0.45):
            wide, end = radius + self.between(0.007, 0.012), front + self.between(0.1, 0.19)
            self.bored("suppressor", [(front - 0.004, radius), (front + 0.006, wide), (end, wide)], bore)
            return
        wide, end = radius * self.between(1.2, 1.6), front + self.between(0.025, 0.06)
        self.bored("brake", [(front - 0.004, radius * 1.15), (end, wide)], bore)
        if self.chance(0.4):
            for side in (-1, 1):
                self.add("brake", box(front, end - 0.005, -bore, bore, wide, side * wide * 1.3))

    def pistol_grip(self, top, rake=None, depth=None, guard=0.88):
        """Add a grip and its trigger under a body, and return the (z, back, front) of its butt."""
        rake = math.radians(self.between(0, 25) if rake is None else rake)
        depth, drop = depth or self.between(0.038, 0.054), self.between(0.085, 0.115)
        width, flare = self.between(0.024, 0.03) * self.girth, self.between(-0.002, 0.01)
        swell, stations = self.pick(0, 0.002, 0.005), []
        for share, behind, ahead in (
            (-0.08, 0.008, 0), (0.15, -0.002, 0), (0.42, swell, swell), (0.65, swell, 0), (1, flare, swell),
        ):  # fmt: skip
            front = -share * drop * math.tan(rake)
            stations.append((top - share * drop, front - depth - behind, front + ahead, width))
        self.add("grip", column(stations, self.chamfer))
        centre = (0, -(drop * math.tan(rake) + depth) / 2, top - drop / 2)
        self.grip = Hold(centre, (0, math.sin(rake), math.cos(rake)), width / 2, depth * math.cos(rake) / 2)
        self.trigger(top, [(-0.022, top - 0.031)], guard)
        return stations[-1][:3]

    def trigger(self, top, guard_end, guard=0.9):
        path = [(0.014, top + 0.006), (0.012, top - 0.008), (0.015, top - 0.017), (0.022, top - 0.023)]
        self.add("trigger", band(path, 0.005, 0.006))
        if self.chance(guard):
            reach, rounding = self.between(0.042, 0.056), self.between(0.003, 0.013)
            path = [(reach, top + 0.006), (reach, top - 0.032 + rounding), (reach - rounding, top - 0.032)]
            self.add("guard", band(path + guard_end, self.between(0.003, 0.006), self.between(0.008, 0.016)))

    def magazine(self, back, top, depth, drop, curve):
        """Add a box magazine that turns forwards by `curve` degrees along its length."""
        path, steps = [(back + depth / 2, top + 0.012)], self.count(3, 6) if curve else 1
        lean = self.between(0, 6)
        for step in range(steps):
            angle, (y, z) = math.radians(lean + curve * step / steps), path[-1]
            path.append((y + math.sin(angle) * drop / steps, z - math.cos(angle) * drop / steps))
        self.add("magazine", band(path, depth, 0.021 * self.girth))
        if self.chance(0.6):
            self.add("receiver", box(back - 0.003, back + depth + 0.007, top - 0.025, top + 0.004, 0.033))

    def handguard(self, back, front, bottom, top, width, vertical=0.25, name="handguard"):
        taper = self.between(0, 0.15) * (top - bottom)
        stations = [(back, bottom, top, width), (front, bottom + taper, top, width - taper)]
        self.add(name, beam(stations, self.pick(self.chamfer, 0.3)))
        y = back + min((front - back) * 0.55, 0.15)
        self.foregrip = Hold((0, y, (bottom + top + taper / 2) / 2), (0, 1, 0), (top - bottom) / 2, width / 2)
        if self.chance(0.4):
            ribs = np.linspace(back + 0.02, front - 0.025, self.count(3, 7))
            self.add(
                name,
                *(box(at, at + 0.008, bottom * 0.6 + top * 0.4, top - 0.01, width + 0.004) for at in ribs),
            )
        if self.chance(vertical):
            self.vertical_grip(back + (front - back) * self.between(0.55, 0.8), bottom + taper)

    def vertical_grip(self, y, top):
        radius, drop = self.between(0.014, 0.019), self.between(0.08, 0.115)
        if self.chance(0.6):
            self.add("foregrip", rod((0, y, top + 0.008), (0, y, top - drop), radius, self.sides))
        else:
            self.add("foregrip", box(y - radius, y + radius, top - drop, top + 0.008, radius * 1.6))
        self.foregrip = Hold((0, y, top - drop * 0.55), (0, 0, 1), radius, radius)

    def stock(self, front, top, style=None):
        style = style or self.pick("solid", "solid", "skeleton", "telescopic")
        back, width = front - self.between(0.19, 0.28), self.between(0.028, 0.038) * self.girth
        heel = top - self.pick(0, self.between(0, 0.035)) * (style != "telescopic")
        toe, front = heel - self.between(0.095, 0.135), front + 0.01
        if style == "solid":
            neck = (front - 0.06, top - 0.05, top - 0.004, width * 0.85)
            self.add(
                "stock", beam([(back, toe, heel, width), neck, (front, top - 0.04, top, width)], self.chamfer)
            )
        elif style == "skeleton":
            bar = self.between(0.008, 0.018)
            self.add("stock", band([(front, top - 0.01), (back, heel - 0.01)], bar, bar))
            self.add("stock", band([(front, top - 0.028), (back, toe + 0.015)], bar, bar))
        else:
            middle = back + (front - back) * self.between(0.5, 0.7)
            profile = [(back, toe), (back + 0.03, toe), (back + 0.06, top - 0.055), (middle, top - 0.04)]
            self.add("stock", slab([*profile, (middle, top), (back, top)], width))
            self.add("stock", cylinder(back + 0.02, front, 0.013, self.sides, top - 0.017))
        self.add(
            "butt", box(back - 0.014, back + 0.003, toe - 0.002, heel + 0.002, width + 0.003, 0, self.chamfer)
        )

    def classic_stock(self, bottom, top):
        """Add a one-piece stock whose wrist is the grip, with the trigger ahead of the wrist."""
        width, sag = self.between(0.028, 0.035) * self.girth, self.between(0.018, 0.04)
        back, heel = -self.between(0.3, 0.37), top - self.between(0.025, 0.065)
        knob, waist = self.pick(0, 0.012, 0.03), bottom + 0.038
        stations = [
            (back, heel - self.between(0.11, 0.135), heel, width * 1.25),
            (-0.145, bottom - sag - 0.02, top - self.between(0.014, 0.028), width * 1.15),
            (-0.11, bottom - sag - 0.008 - knob, waist - sag, width),
            (-0.065, bottom - sag * 0.55, waist - sag * 0.5, width),
            (-0.01, bottom, top - 0.004, width * 1.1),
            (0.02, bottom + 0.001, top - 0.003, width * 1.1),
        ]
        self.add("stock", beam(stations, self.chamfer))
        self.add("butt", box(back - 0.014, back + 0.002, *stations[0][1:], 0, self.chamfer))
        axis = unit((0, 0.09, sag + 0.02))
        self.grip = Hold((0, -0.065, (bottom + waist - sag * 1.05) / 2), axis, width / 2, 0.02)
        self.trigger(
            bottom, [(0.004, bottom - 0.03), (-0.008, bottom - 0.018), (-0.01, bottom + 0.006)], 0.95
        )

    def rail(self, back, front):
        base = self.surface((back + front) / 2)
        self.add("rail", box(back, front, base - 0.004, base + 0.005, 0.018))
        if self.chance(0.6):
            teeth = np.linspace(back, front - 0.007, min(int((front - back) / 0.014), 18))
            self.add("rail", *(box(y, y + 0.007, base + 0.004, base + 0.009, 0.021) for y in teeth))

    def side_handle(self, y, z, width, name="charging_handle", droop=0.0):
        side = self.pick(1, 1, -1)
        end = np.array((side * (width / 2 + self.between(0.015, 0.035)), y - droop / 3, z - droop))
        self.add(
            name, rod((0, y, z), end, 0.004), rod(end - (0.007, 0, 0), end + np.array((0.007, 0, 0)), 0.008)
        )

    def irons(self, rear, front, small=False, peep=0.4):
        """Add sights whose line clears all that is built so far, so they go on last."""
        line = self.skyline() + (self.between(0.004, 0.008) if small else self.between(0.008, 0.028))
        rear_base, front_base = self.surface(rear) - 0.003, self.surface(front) - 0.003
        gap, thick = self.between(0.0016, 0.003), self.between(0.002, 0.004)
        if not small and self.chance(peep):
            outer = gap + self.between(0.003, 0.005)
            self.add("rear_sight", tube(rear - thick, rear + thick, outer, gap, self.sides, line))
            self.add("rear_sight", box(rear - 0.008, rear + 0.008, rear_base, line - gap - 0.001, 0.012))
        else:
            ear, floor = self.between(0.004, 0.007), line - 0.003
            self.add("rear_sight", box(rear - thick, rear + thick, rear_base, floor, 2 * (gap + ear)))
            for side in (-1, 1):
                x = side * (gap + ear / 2)
                self.add("rear_sight", box(rear - thick, rear + thick, floor - 0.001, line, ear, x))
        shoulder = max(line - 0.009, front_base)
        if shoulder > front_base + 0.004:
            foot = min(0.008 + (shoulder - front_base) * self.between(0, 0.5), 0.03)
            tower = [
                (front_base, front - foot, front + 0.006, 0.01),
                (shoulder, front - 0.005, front + 0.005, 0.009),
            ]
            self.add("front_sight", column(tower))
        post = [
            (shoulder - 0.001, front - 0.004, front + 0.004, 0.003),
            (line, front - 0.002, front + 0.002, 0.0025),
        ]
        self.add("front_sight", column(post))
        protection = None if small else self.pick(None, "hood", "wings")
        if protection == "hood":
            self.add("front_sight", tube(front - 0.006, front + 0.006, 0.0115, 0.009, self.sides, line))
        elif protection == "wings":
            self.add("front_sight", box(front - 0.005, front + 0.005, line - 0.012, line - 0.008, 0.018))
            for x in (-0.008, 0.008):
                self.add(
                    "front_sight", box(front - 0.004, front + 0.004, line - 0.01, line + 0.004, 0.002, x)
                )
        self.iron = ((0, rear, line), (0, front, line))

    def telescope(self, middle, length, beside=None):
        """Add a scope on rings, or on brackets at the (x, z) `beside` the body."""
        radius = self.between(0.012, 0.017)
        eyepiece, bell = radius * self.between(1.15, 1.5), radius * self.between(1.1, 1.9)
        back, front, widest = middle - length / 2, middle + length / 2, max(eyepiece, bell)
        x, z = beside or (0.0, self.skyline(back) + widest + self.between(0.003, 0.012))
        outline = [(0, eyepiece), (0.15, eyepiece), (0.24, radius), (0.68, radius), (0.85, bell), (1, bell)]
        outline = [(back + share * length, r) for share, r in outline]
        for y in (back + length * 0.3, back + length * 0.62):
            if beside:
                self.add("scope_mount", rod((x / 3, y, z / 3), (x * 0.85, y, z * 0.85), 0.007))
            else:
                self.add(
                    "scope_mount", box(y - 0.007, y + 0.007, self.surface(y) - 0.003, z - radius * 0.8, 0.016)
                )
            self.add(
                "scope_mount", tube(y - 0.006, y + 0.006, radius + 0.003, radius - 0.001, self.sides, z, x)
            )
        lenses, inset = self.pick("glass", "glass", "opaque", "absent", "solid"), self.between(0.002, 0.008)
        if lenses == "solid":
            self.add("scope", lathe(outline, self.sides, z, x))
        else:
            inside = [(front, bell - 0.002), (middle, radius - 0.003), (back, eyepiece - 0.002)]
            self.add("scope", lathe(outline + inside, self.sides, z, x, endless=True))
        if lenses in ("glass", "opaque"):
            back, front = back + inset, front - inset
            self.add("rear_lens", cylinder(back, back + 0.002, eyepiece - 0.001, self.sides, z, x))
            self.add("front_lens", cylinder(front - 0.002, front, bell - 0.001, self.sides, z, x))
            self.glass = {"rear_lens", "front_lens"} if lenses == "glass" else set()
        if self.chance(0.7):
            centre = np.array((x, middle - length * 0.04, z))
            for out in np.array([(0, 0, 1), (-1 if x < 0 else 1, 0, 0)]):
                self.add("scope", rod(centre + out * radius * 0.8, centre + out * (radius + 0.012), 0.008, 8))
        self.scope = ((x, back, z), (x, front, z))

    def sights(self, rear, front, scope=0.25, middle=None):
        """Add irons, a scope, a scope over irons or, now and then, nothing."""
        scoped = self.chance(scope)
        if self.chance(0.35 if scoped else 0.88):
            self.irons(rear, front)
        if scoped:
            self.telescope(rear + 0.075 if middle is None else middle, self.between(0.12, 0.22))

    def pin(self, y, z):
        reach = heights(self.triangles()[..., [1, 2, 0]], y, z).max() + 0.001
        self.add("pins", rod((-reach, y, z), (reach, y, z), 0.003, 8))

    def bipod(self, y, z):
        reach = self.between(0.15, 0.22)
        foot = self.pick((0.018, reach, -0.012), (reach * 0.45, reach * 0.15, -reach * 0.9))
        self.add("bipod", box(y - 0.012, y + 0.012, z - 0.014, z + 0.012, 0.03))
        for side in (-1, 1):
            self.add(
                "bipod", rod((side * 0.01, y, z - 0.007), (side * foot[0], y + foot[1], z + foot[2]), 0.005)
            )


def _pistol(b):
    back, front = -b.between(0.055, 0.072), b.between(0.075, 0.15)
    top, width = b.between(0.012, 0.018), b.between(0.022, 0.028) * b.girth
    under, style = -b.between(0.024, 0.032), b.pick("full slide", "full slide", "bare barrel")
    nose = front if style == "full slide" else b.between(0.06, 0.07)
    stations = [
        (back, -0.012, top - 0.004, width),
        (back + 0.006, -0.012, top, width),
        (nose, -0.012, top, width),
    ]
    b.add("slide", beam(stations, b.chamfer))
    for y in back + 0.008 + 0.006 * np.arange(b.count(3, 6)):
        b.add("slide", box(y, y + 0.003, -0.009, top - 0.007, width + 0.002))
    chin, tail = max(nose - b.between(0.002, 0.04), 0.06), back - b.between(0, 0.015)
    profile = [(tail, -0.018), (back + 0.01, under), (chin - 0.004, under), (chin, -0.01), (back, -0.01)]
    b.add("frame", slab(profile, width * 0.92))
    z, rear, fore = b.pistol_grip(under, guard=0.96)
    b.add("magazine", box(rear + 0.004, fore + 0.003, z - b.pick(0.005, 0.008, 0.04), z + 0.004, 0.022))
    b.add("frame", box(-0.025, 0.002, -0.018, -0.013, 0.005, -width / 2))
    if b.chance(0.5):
        b.add(
            "hammer",
            band([(back + 0.004, -0.012), (back - 0.004, 0.002), (back - 0.013, 0.007)], 0.006, 0.007),
        )
    if chin > 0.09 and b.chance(0.3):
        b.add("light", cylinder(0.06, chin - 0.003, 0.012, b.sides, under - 0.009))
    if style == "bare barrel":
        front += 0.03
    b.barrel(0.0, front + b.between(0.001, 0.008), 0.0065, devices=0.25)
    if b.chance(0.9):
        b.irons(back + 0.012, front - 0.009, small=True)
    return style


def _revolver(b):
    radius, fore = b.between(0.018, 0.025), b.between(0.042, 0.056)
    axis, under, top = -radius * 0.6, -radius * 1.6 - 0.009, radius * 0.4 + 0.006
    front, width = fore + b.between(0.05, 0.2), 0.016 * b.girth
    b.add("cylinder", cylinder(0.001, fore, radius, b.sides, axis))
    if b.chance(0.5):
        for angle in np.arange(6) * math.pi / 3:
            x, z = radius * 0.74 * math.cos(angle), axis + radius * 0.74 * math.sin(angle)
            b.add("cylinder", cylinder(0.008, fore + 0.001, radius * 0.32, 6, z, x))
    profile = [
        (0.002, under),
        (0.002, top),
        (-0.016, top),
        (-0.032, -0.012),
        (-0.052, under + 0.008),
        (-0.054, under),
    ]
    b.add("frame", slab(profile, width * 1.3), box(fore, fore + 0.014, under, top, width))
    b.add(
        "frame",
        box(0, fore + 0.002, top - 0.005, top, width),
        box(0, fore + 0.002, under, under + 0.008, width),
    )
    b.add("hammer", band([(-0.022, -0.012), (-0.03, 0.002), (-0.044, top - 0.005)], 0.006, 0.006))
    b.pistol_grip(under, b.between(10, 25), b.between(0.034, 0.044), guard=0.96)
    b.barrel(fore + 0.002, front, 0.008, devices=0)
    style = b.pick("underlug", "ejector rod")
    if style == "underlug":
        b.add("barrel", box(fore, front - 0.003, -0.022, -0.006, 0.012, 0, b.chamfer))
        b.add("barrel", box(fore, front - 0.002, 0.006, top, 0.008))
    else:
        b.add("ejector", cylinder(fore, fore + (front - fore) * 0.6, 0.004, b.sides, axis))
    if b.chance(0.9):
        b.irons(-0.008, front - 0.01, small=True)
    return style


def _smg(b):
    style = b.pick(
        "magazine ahead", "magazine ahead", "magazine in grip", "magazine in grip", "side magazine"
    )
    back, top, under = -b.between(0.07, 0.14), b.between(0.018, 0.03), -b.between(0.028, 0.042)
    width, in_grip = b.between(0.034, 0.044) * b.girth, style == "magazine in grip"
    fore = b.between(0.065, 0.1) if in_grip else b.between(0.13, 0.16)
    if b.chance(0.4):
        b.add(
            "receiver",
            cylinder(back, fore, top, b.sides),
            box(back + 0.003, fore, under, -0.004, width * 0.8),
        )
    else:
        b.add("receiver", box(back, fore, under, top, width, 0, b.chamfer))
    z, rear, ahead = b.pistol_grip(under, b.between(0, 8) if in_grip else None)
    if in_grip:
        b.add("magazine", box(rear + 0.008, ahead - 0.005, z - b.between(0.03, 0.11), z + 0.01, 0.02))
    elif style == "side magazine":
        b.add("magazine", box(0.085, 0.12, -0.011, 0.011, reach := b.between(0.13, 0.2), -reach / 2))
    else:
        b.magazine(b.between(0.065, 0.085), under, 0.033, b.between(0.12, 0.2), b.pick(0, 25))
    nose = fore
    if not in_grip or b.chance(0.65):
        nose += b.between(0.08, 0.14)
        b.handguard(fore - 0.004, nose, under + 0.003, top - 0.004, width * 1.05, vertical=0.35)
    b.barrel(fore - 0.02, nose + b.between(0.015, 0.09), 0.008)
    if b.chance(0.6):
        b.stock(back, top - 0.004)
    b.side_handle(fore * 0.5, 0.006, width)
    b.add("receiver", box(0.01, 0.05, -0.005, 0.008, 0.012, width / 2 - 0.005))
    b.add(
        "receiver", rod((-width * 0.55, -0.02, under + 0.012), (width * 0.55, -0.02, under + 0.012), 0.005, 8)
    )
    if b.chance(0.4):
        b.rail(back + 0.03, fore - 0.02)
    b.sights(back + 0.015, nose - 0.012, scope=0.15)
    return style


def _carry_handle(b, back, front, top):
    crown = top + b.between(0.028, 0.042)
    path = [
        (back + 0.004, top - 0.005),
        (back + 0.006, crown - 0.008),
        (back + 0.014, crown),
        (front - 0.025, crown),
    ]
    b.add("carry_handle", band([*path, (front - 0.012, crown - 0.008), (front, top - 0.005)], 0.009, 0.016))


def _rifle(b):
    style = b.pick("AR", "AR", "AK")
    back, fore = -b.between(0.06, 0.09), b.between(0.15, 0.19)
    top, under, width = b.between(0.02, 0.03), -b.between(0.035, 0.05), b.between(0.032, 0.042) * b.girth
    nose = fore + b.between(0.15, 0.3 if style == "AR" else 0.2)
    front = nose + b.between(0.06, 0.2) + 0.06 * (style == "AK")
    upper = [
        (back, -0.012, top - 0.012, width),
        (back + 0.02, -0.012, top, width),
        (fore, -0.012, top, width),
    ]
    b.add("receiver", beam(upper, b.chamfer), box(back, fore - 0.003, under, -0.005, width * 0.9))
    b.pistol_grip(under)
    curve = b.between(30, 50) if style == "AK" else b.pick(0, 0, 18)
    b.magazine(
        b.between(0.062, 0.078), under, b.between(0.055, 0.07), b.between(0.11, 0.17) + curve / 1000, curve
    )
    b.handguard(fore - 0.004, nose, -b.between(0.024, 0.034), top - 0.003, width * b.between(1, 1.3))
    b.barrel(fore, front, 0.0085, devices=0.75)
    b.stock(back, top - 0.01, b.pick("solid", "skeleton") if style == "AK" else None)
    b.side_handle(b.between(0, 0.1), 0.006, width)
    rear, post = back + 0.03, b.pick(nose - 0.015, nose + 0.035)
    if style == "AK":
        b.add("gas_tube", cylinder(fore, nose + 0.05, 0.008, b.sides, top - 0.004))
        b.add("gas_tube", band([(nose + 0.045, top - 0.002), (nose + 0.07, 0.005)], 0.014, 0.013))
        rear, post = b.pick(fore - 0.015, fore - 0.015, rear), front - 0.02
    elif b.chance(0.4):
        _carry_handle(b, back + 0.015, fore - 0.01, top)
        style, rear = "AR with carry handle", back + 0.036
    else:
        b.rail(back + 0.02, b.pick(fore, nose))
    b.sights(rear, post, middle=0.045)
    return style


def _thumbhole_bullpup(b):
    back, nose = -b.between(0.24, 0.3), b.between(0.11, 0.14)
    top, under, width = b.between(0.018, 0.028), -0.028, b.between(0.045, 0.055) * b.girth
    z, rear, _ = b.pistol_grip(under, b.between(12, 25), guard=1)
    hole, y = rear - b.between(0.025, 0.045), b.between(0.08, 0.09)
    b.add("body", box(back, nose, under, top, width, 0, b.chamfer))
    profile = [
        (back, z + b.between(0, 0.03)),
        (hole + 0.015, z),
        (hole, z + 0.035),
        (hole + 0.02, under + 0.012),
    ]
    b.add("body", slab([*profile, (back, under + 0.012)], width * 0.95))
    b.add(
        "body", band([(hole - 0.01, z + 0.01), (0.01, z + 0.004), (y - 0.015, z + 0.02)], 0.016, width * 0.65)
    )
    handle = [(under + 0.01, y - 0.02, y + 0.022, 0.036), (under - 0.05, y - 0.024, y + 0.022, 0.036)]
    b.add("foregrip", column([*handle, (z + 0.012, y - 0.04, y - 0.005, 0.034)], b.chamfer))
    b.foregrip = Hold((0, y, under - 0.04), (0, 0, 1), 0.018, 0.022)
    b.add("magazine", box(back + 0.09, nose - 0.03, top - 0.003, top + 0.018, width * 0.85, 0, b.chamfer))
    b.add("butt", box(back - 0.012, back + 0.003, profile[0][1], top, width * 1.04, 0, b.chamfer))
    _carry_handle(b, -0.03, nose - 0.004, top + 0.004)
    b.barrel(0.0, nose + b.between(0.015, 0.06), 0.008)
    b.sights(-0.008, nose - 0.038, scope=0.2, middle=0.035)
    return "thumbhole"


def _bullpup(b):
    if b.chance(0.35):
        return _thumbhole_bullpup(b)
    back, nose = -b.between(0.3, 0.38), b.between(0.17, 0.27)
    top, under, width = b.between(0.022, 0.036), -b.between(0.035, 0.05), b.between(0.04, 0.05) * b.girth
    toe = under - b.between(0.04, 0.07)
    butt = [(back, toe, top, width), (back + 0.04, toe + 0.008, top, width), (back + 0.1, under, top, width)]
    b.add("body", beam([*butt, (0.075, under, top, width)], b.chamfer))
    b.add("butt", box(back - 0.014, back + 0.003, toe - 0.002, top + 0.002, width * 1.05, 0, b.chamfer))
    z, _, ahead = b.pistol_grip(under, b.between(5, 20))
    if b.chance(0.3):
        b.add(
            "guard", band([(0.07, under + 0.005), (0.04, z + 0.004), (ahead - 0.01, z + 0.004)], 0.007, 0.016)
        )
    b.magazine(back + b.between(0.095, 0.11), under, 0.06, b.between(0.1, 0.15), b.pick(0, 15, 25))
    b.handguard(0.07, nose, under + 0.003, top - 0.002, width, vertical=0.35)
    b.barrel(0.1, nose + b.between(0.04, 0.17), 0.009, devices=0.75)
    b.side_handle(0.06, 0.01, width)
    style = b.pick("carry handle", "rail")
    if style == "rail":
        b.rail(-0.11, nose - 0.01)
    else:
        _carry_handle(b, -0.11, nose - 0.01, top)
    b.sights(-0.085, nose - 0.045, scope=0.4)
    return style


def _shotgun(b):
    style = b.pick("pump", "pump", "side-by-side", "over-under")
    radius, front = b.between(0.01, 0.012) * b.girth, b.between(0.42, 0.8)
    top, under, fore = radius + 0.004, -b.between(0.034, 0.044), 0.19 if style == "pump" else 0.085
    width = radius * (4 if style == "side-by-side" else 3)
    action = [(-0.012, under, top - 0.01, width), (0.03, under, top, width), (fore, under, top, width)]
    b.add("receiver", beam(action, b.chamfer))
    if style == "pump" and b.chance(0.3):
        b.add("receiver", box(-0.065, 0.02, under, top - 0.005, width * 0.95, 0, b.chamfer))
        b.pistol_grip(under)
        if b.chance(0.6):
            b.stock(-0.065, top - 0.008)
    else:
        b.classic_stock(under, top - 0.006)
    axes = {"side-by-side": [(0, -radius), (0, radius)], "over-under": [(0, 0), (-2 * radius, 0)]}
    for z, x in axes.get(style, [(0, 0)]):
        b.bored("barrel", [(fore - 0.02, radius * 1.1), (front, radius * 1.02)], radius * 0.8, z, x)
    b.muzzle = (0, front, -radius * (style == "over-under"))
    if style == "pump":
        end, start = max(front - b.between(0.015, 0.2), 0.405), fore + b.between(0.03, 0.05)
        b.add("magazine", cylinder(fore - 0.01, end, radius * 0.95, b.sides, -radius * 2.1))
        b.add("magazine", box(end - 0.025, end - 0.012, -radius * 2, -radius * 0.85, radius))
        b.handguard(
            start, start + 0.15, -radius * 2.1 - 0.022, -0.004, width * 1.3, vertical=0.1, name="pump"
        )
        b.add("receiver", box(0.08, 0.15, -0.012, 0.004, 0.004, width / 2))
    else:
        b.handguard(fore - 0.003, fore + b.between(0.18, 0.26), under, -0.003, width * 1.1, vertical=0)
        b.add("lever", box(0.005, 0.045, top - 0.008, top + 0.002, 0.008))
    if style == "side-by-side" or b.chance(0.4):
        b.add("rib", box(fore - 0.005, front - 0.002, radius * 0.6, radius + 0.002, 0.008))
    if b.chance(0.6):
        b.irons(fore - 0.025, front - 0.012, small=style != "pump" or b.chance(0.5))
    else:
        # A bead alone has no rear point to line it up with, so it is no iron sight.
        b.add("bead", box(front - 0.014, front - 0.01, radius * 0.85, radius + 0.005, 0.003))
    return style


def _sniper(b):
    style = b.pick("hunting", "chassis")
    under, width = -b.between(0.036, 0.048), b.between(0.036, 0.046) * b.girth
    nose, front, radius = b.between(0.34, 0.46), b.between(0.62, 0.85), b.between(0.015, 0.019)
    b.add("receiver", cylinder(-0.01, 0.2, radius, b.sides))
    b.add("bolt", cylinder(-0.04, 0.02, radius * 0.6, b.sides, 0.003))
    b.side_handle(0.005, 0.005, width, "bolt", droop=b.between(0.005, 0.03))
    if style == "hunting":
        b.classic_stock(under, 0.002)
        b.add("stock", box(-0.005, 0.185, under, 0, width, 0, b.chamfer))
        b.handguard(0.18, nose, under, 0, width, vertical=0)
    else:
        b.add("chassis", box(-0.075, 0.185, under, -0.003, width, 0, b.chamfer))
        b.pistol_grip(under)
        b.stock(-0.075, -0.002)
        b.handguard(0.18, nose, under + 0.006, b.pick(0, radius + 0.003), width, vertical=0.05)
        b.rail(0.0, 0.19)
    if style == "chassis" or b.chance(0.4):
        b.magazine(0.07, under, 0.078, b.between(0.04, 0.09), 0)
    b.barrel(0.18, front, b.between(0.008, 0.011), devices=0.7 if style == "chassis" else 0.15)
    if b.chance(0.45):
        b.bipod(nose - 0.025, under + 0.008)
    if style == "hunting" and b.chance(0.4):
        b.irons(0.3, front - 0.015, small=True)
    b.telescope(b.between(0.07, 0.1), b.between(0.26, 0.36))
    return style


def _drum_launcher(b):
    radius, fore, bore = b.between(0.058, 0.075), b.between(0.19, 0.23), b.between(0.023, 0.027)
    axis, front, top = bore + 0.003 - radius, fore + b.between(0.18, 0.3), bore + 0.016
    b.add("drum", cylinder(0.075, fore, radius * 0.85, b.sides, axis))
    for angle in (np.arange(6) + 0.5) * math.pi / 3:
        x, z = -axis * math.cos(angle), axis - axis * math.sin(angle)
        b.add("drum", cylinder(0.078, fore - 0.003, bore, min(b.sides, 10), z, x))
    b.add("frame", box(-0.065, 0.07, -0.055, top - 0.01, 0.04, 0, b.chamfer))
    b.add("frame", box(0.0, fore + 0.015, top - 0.012, top, 0.028))
    for y in (0.062, fore - 0.002):
        b.add("frame", box(y, y + 0.016, axis - radius * 0.7, top - 0.002, 0.05, 0, b.chamfer))
    b.pistol_grip(-0.055)
    b.stock(-0.065, 0.01)
    b.bored("barrel", [(fore, bore), (front, bore)], bore * 0.82)
    b.handguard(fore + 0.02, front - 0.04, -bore - 0.012, -bore * 0.85, bore * 1.6, vertical=1)
    b.sights(0.02, front - 0.02, scope=0.35, middle=0.09)
    return "drum"


def _launcher(b):
    style = b.pick("drum", "tube", "warhead")
    if style == "drum":
        return _drum_launcher(b)
    radius = b.between(0.022, 0.03) if style == "warhead" else b.between(0.036, 0.06)
    back, front, flare = -b.between(0.42, 0.65), b.between(0.27, 0.45), radius * b.between(1.1, 1.8)
    outside = [(back, flare), (back + 0.12, radius), (front - 0.05, radius), (front - 0.04, radius * 1.12)]
    inside = [(front, radius * 0.85), (back + 0.12, radius * 0.85), (back, flare * 0.9)]
    outside.append((front, radius * 1.12))
    b.add("tube", lathe(outside + inside, b.sides, endless=True) if b.hollow else lathe(outside, b.sides))
    b.muzzle = (0, front, 0)
    b.add("shield", tube(-0.3, -0.1, radius * 1.2, radius * 0.9, b.sides))
    under = -radius - 0.02
    b.add("trigger_housing", box(-0.065, 0.065, under, -radius * 0.82, 0.03))
    b.pistol_grip(under, b.between(0, 18))
    b.vertical_grip(b.between(0.15, front - 0.07), -radius * 0.92)
    if style == "warhead":
        head, length = radius * b.between(1.5, 2), b.between(0.25, 0.38)
        shape = [
            (-0.1, radius * 0.8),
            (0.2, radius * 0.8),
            (0.42, head),
            (0.55, head),
            (0.92, 0.01),
            (1, 0.006),
        ]
        b.add("warhead", lathe([(front + share * length, r) for share, r in shape], b.sides))
    elif b.chance(0.6):
        b.add(
            "shoulder_rest",
            band([(-0.16, -radius - 0.005), (-0.26, -radius - 0.005), (-0.3, -radius - 0.07)], 0.014, 0.04),
        )
    if b.chance(0.7 if style == "tube" else 0.3):
        b.telescope(
            b.between(-0.02, 0.06), b.between(0.11, 0.18), (-radius - 0.04, radius * b.between(0.3, 1.1))
        )
    else:
        b.irons(b.between(-0.06, 0.03), front - 0.02)
    return style


def _blaster(b):
    style = b.pick("hand", "heavy", "wide")
    back, nose = -b.between(0.08, 0.16), b.between(0.11, 0.18) if style == "hand" else b.between(0.25, 0.42)
    top, under, width = b.between(0.025, 0.055), -b.between(0.03, 0.05), b.between(0.05, 0.1)
    hump = top + b.between(0, 0.025)
    stations = [
        (back, under * 0.5, top * 0.5, width * 0.6),
        (-0.06, under, hump, width),
        (0.065, under, top, width),
    ]
    b.add(
        "body",
        beam([*stations, (nose, under * 0.7, top * 0.7, width * b.between(0.6, 1.1))], b.pick(0.15, 0.3)),
    )
    b.pistol_grip(under, guard=0.7)
    radius, front = b.between(0.013, 0.026), nose + b.between(0.04, 0.14)
    mouth = radius * b.between(0.7, 1.5)
    b.bored("emitter", [(nose - 0.02, radius), (front - 0.025, radius), (front, mouth)], mouth * 0.65)
    for y in np.linspace(nose + 0.005, front - 0.03, b.count(0, 2) + int((front - nose) / 0.05)):
        b.add("coils", tube(y, y + 0.006, radius * 1.5, radius * 0.9, b.sides))
    span = b.between(0.1, 0.15) if style == "wide" else width / 2
    pod, end = b.between(0.014, 0.028), nose * b.between(0.5, 1)
    for side in (-1, 1) if style == "wide" or b.chance(0.7) else (b.pick(-1, 1),):
        shape = [(-0.04, pod * 0.5), (-0.02, pod), (end - 0.02, pod), (end, pod * 0.4)]
        b.add("cells", lathe(shape, b.sides, 0, side * span))
    if style == "wide":
        b.add(
            "wings",
            beam(
                [
                    (-0.05, -0.008, 0.01, span * 2),
                    (end * 0.7, -0.006, 0.006, span * 2),
                    (nose, -0.004, 0.004, width * 0.5),
                ]
            ),
        )
    elif b.chance(0.3):
        b.glass = {"cells"}
    for y in -0.04 + 0.018 * np.arange(b.pick(0, 3, 5)):
        b.add("fins", box(y, y + 0.006, 0.01, hump + 0.008, width * 0.7))
    if style != "hand":
        b.handguard(0.12, nose - 0.02, under - 0.015, -0.01, 0.05, vertical=0.45)
        if b.chance(0.5):
            b.stock(back + 0.015, top * 0.5)
    if b.chance(0.65):
        b.sights(-0.055, nose - 0.015, scope=0 if b.glass else 0.3)
    return style


_BUILDERS = {
    "pistol": _pistol, "revolver": _revolver, "smg": _smg, "rifle": _rifle, "bullpup": _bullpup,
    "shotgun": _shotgun, "sniper": _sniper, "launcher": _launcher, "blaster": _blaster,
}  # fmt: skip
KINDS = tuple(_BUILDERS)


def generate(seed):
    """The gun of this seed. Its kind is `KINDS[seed % 9]`."""
    kind, bench = KINDS[seed % len(KINDS)], _Bench(seed)
    style = _BUILDERS[kind](bench)
    # The plainest guns get pins through the action, to bring them up to a game model's triangle count.
    for number in range(math.ceil((300 - len(bench.triangles())) / 28)):
        bench.pin(0.002 + 0.011 * number, -0.02)
    triangles = bench.triangles()
    return Gun(
        kind=kind,
        style=style,
        length=float(np.ptp(triangles[..., 1])),
        parts={name: np.concatenate(solids) for name, solids in bench.solids.items()},
        glass=frozenset(bench.glass),
        triangles=triangles,
        muzzle=np.array(bench.muzzle, float),
        grip=np.array(bench.grip.centre, float),
        foregrip=bench.foregrip and np.array(bench.foregrip.centre, float),
        iron=bench.iron and tuple(np.array(bench.iron, float)),
        scope=bench.scope and tuple(np.array(bench.scope, float)),
        holds=(bench.grip, bench.foregrip),
    )


def placed(seed):
    """A 4×4 matrix for column vectors that turns, scales and moves a gun, and never mirrors it."""
    dice = random.Random(f"place {seed}")
    # Plain `seed % 3` would give each kind only one of the three sorts of turn.
    sort = (seed + seed // len(KINDS)) % 3
    axes = np.concatenate([np.eye(3), -np.eye(3)])
    if sort == 0:
        forward, up = axes[dice.choice((0, 1, 3, 4))], axes[2]
    elif sort == 1:
        forward = dice.choice(list(axes))
        up = dice.choice([axis for axis in axes if not axis @ forward])
    else:
        forward, other = unit([[dice.gauss(0, 1) for _ in range(3)] for _ in range(2)])
        up = unit(np.cross(forward, other))
    scale, matrix = 10 ** dice.uniform(-2, 2), np.eye(4)
    matrix[:3, :3] = scale * np.column_stack([np.cross(forward, up), forward, up])
    matrix[:3, 3] = [scale * dice.uniform(-2, 2) for _ in range(3)]
    return matrix
