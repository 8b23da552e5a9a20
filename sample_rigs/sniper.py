"""A bolt-action rifle with a walnut stock, open sights and an 8× scope."""

import bpy

from . import gun
from .keying import Key, Tracks
from .modelling import Modeller, mirrored
from .palette import GREEN_GLOW, GUNMETAL, POLYMER, RED_GLOW, SHADOW, STEEL, WALNUT
from .rigging import Bone

BORE = -40
TRIGGER = (0, 166, -86)
SCOPE = gun.Scope(eye=(0, 20, 52), reticle=(0, 410, 52), magnification=8.0)
LAYOUT = gun.Layout(
    grip=(0, 100, -105),
    front_sight=(0, 900, 0),
    muzzle=(0, 980, BORE),
    ejection_port=(17, 255, -33),
    magazine_well=(0, 258, -92),
    scope=SCOPE,
    moving_parts=[
        Bone("Trigger", "Body", TRIGGER),
        Bone("Bolt", "Body", (0, 150, BORE)),
        Bone("Magazine", "Body", (0, 258, -92)),
    ],
)

LIFTED, BACK = (0, -65, 0), (0, -85, 0)
FIRE: Tracks = {"Trigger": gun.trigger_pull(6)}
BOLT_CYCLE: Tracks = {
    "Body": [
        Key(0),
        Key(5, (8, 40, -14), (1.5, -7, 2)),
        Key(9, (8, 50, -12), (2.5, -13, 3)),
        Key(15, (10, 36, -12), (4, -11, 2)),
        Key(18, (10, 38, -13), (3.5, -11, 2)),
        Key(23, (7, 56, -16), (1, -10, 3)),
        Key(27, (7, 44, -18), (1, -2, 2)),
        Key(33, (0, -1, -1), (-0.3, 1, 0)),
        Key(36),
    ],
    "Bolt": [
        Key(0),
        Key(5),
        Key(9, turn=LIFTED),
        Key(10, turn=LIFTED),
        Key(15, BACK, LIFTED, slam=True),
        Key(18, BACK, LIFTED),
        Key(22, turn=LIFTED, slam=True),
        Key(23, turn=LIFTED),
        Key(26, slam=True),
        Key(36),
    ],
}
RELOAD: Tracks = {
    "Body": [
        Key(0),
        Key(8, (30, 90, -25), (5, -12, 7)),
        Key(16, (32, 78, -22), (7, -15, 7)),
        Key(26, (75, 140, -10), (12, 28, 16)),
        Key(31, (70, 140, -19), (10, 25, 16)),
        Key(42, (77, 138, -12), (12, 30, 17)),
        Key(55, (74, 140, -16), (11, 28, 16)),
        Key(58, (80, 138, -2), (14, 32, 17), slam=True),
        Key(68, (32, 80, -22), (6, -13, 7)),
        Key(73, (30, 98, -26), (4, -12, 7)),
        Key(77, (26, 80, -28), (3, -4, 5)),
        Key(86, (0, -2, -2), (-0.5, 1.5, 0)),
        Key(90),
    ],
    "Bolt": [
        Key(0),
        Key(6),
        Key(10, turn=LIFTED),
        Key(11, turn=LIFTED),
        Key(16, BACK, LIFTED, slam=True),
        Key(68, BACK, LIFTED),
        Key(72, turn=LIFTED, slam=True),
        Key(73, turn=LIFTED),
        Key(76, slam=True),
        Key(90),
    ],
    "Magazine": [
        Key(0),
        Key(27),
        Key(31, (0, 0, -50), (6, 0, 0)),
        Key(39, (-30, -70, -450), (-30, 15, 0), slam=True),
        Key(42, (-30, -70, -450), (-30, 15, 0)),
        Key(52, (0, 0, -52), (8, 0, 0)),
        Key(54, (0, 0, -36), (3, 0, 0)),
        Key(57, slam=True),
        Key(90),
    ],
}


def build() -> bpy.types.Object:
    parts = _stock, _action, _barrel, _scope, _moving_parts
    return gun.build("Sniper", LAYOUT, parts, {"fire": FIRE, "reload": RELOAD, "bolt_cycle": BOLT_CYCLE})


def _stock(shapes: Modeller) -> None:
    wood, polymer, black = (shapes.part("Body", paint) for paint in (WALNUT, POLYMER, SHADOW))
    top = [(-186, -58), (16, -54), (40, -72), (72, -74), (112, -56), (136, -45), (380, -45)]
    grip = [(380, -90), (150, -92), (126, -102), (110, -126), (104, -160), (58, -156), (46, -132), (24, -128)]
    wood.slab([*top, *grip, (-186, -186)], 42, 8)
    sections = ((370, 21, -90), (400, 23, -90), (640, 19, -78), (662, 14, -66))
    outlines = [
        (y, mirrored([(w - 9, low), (w, low + 10), (w, -51), (w - 5, -44)])) for y, w, low in sections
    ]
    wood.loft([[(x, y, z) for x, z in outline] for y, outline in outlines])
    polymer.slab([(-185, -55), (-185, -189), (-198, -189), (-204, -178), (-200, -120), (-203, -62)], 43, 4)
    polymer.bar(mirrored([(22.5, -88), (22.5, -56), (12, -44)]), (-140, -10), 3)
    polymer.slab([(56, -154), (106, -158), (105, -165), (56, -161)], 36, 2)
    for y in (-112, -40):
        shapes.part("Body", STEEL).rod((-25, y, -74), (25, y, -74), (5, 5))
    for y in (450, 505, 560):
        black.slab([(y, -61), (y + 36, -61), (y + 39, -55), (y + 3, -55)], 46.4 - (y - 400) / 30)
    metal = shapes.part("Body", GUNMETAL)
    metal.box((606, 636), (-94, -76), 38, 3)
    for side in (1, -1):  # a folded bipod
        metal.rod((side * 15, 620, -88), (side * 20, 730, -80), (6, 6))
        shapes.part("Body", STEEL).rod((side * 20, 730, -80), (side * 22, 785, -76), (4, 4))
        polymer.rod((side * 22, 783, -76), (side * 22.6, 800, -75), (6, 7.5))


def _action(shapes: Modeller) -> None:
    metal = shapes.part("Body", GUNMETAL)
    metal.lathe([(138, 14), (144, 17.5), (345, 17.5), (352, 14)], BORE)
    shapes.part("Body", SHADOW).bar(
        [(9, -26.2), (12.6, -27.4), (17.2, -35.3), (17.2, -42), (9, -42)], (215, 300)
    )
    gun.rail(metal, (152, 338), -19)
    outer = [(140, -90), (142, -110), (152, -119), (186, -119), (198, -108), (200, -90)]
    metal.slab([*outer, (195, -90), (193, -106), (184, -115), (154, -115), (146, -108), (145, -90)], 13, 0.8)
    metal.box((198, 316), (-97, -88), 32, 2)
    for y in (190, 330):
        shapes.part("Body", STEEL).rod((-21.6, y, -68), (21.6, y, -68), (4, 4))


def _barrel(shapes: Modeller) -> None:
    metal, polymer, black = (shapes.part("Body", paint) for paint in (GUNMETAL, POLYMER, SHADOW))
    metal.lathe([(350, 14), (420, 14), (470, 12), (925, 9.5)], BORE)
    polymer.lathe([(920, 10), (926, 14), (975, 14), (980, 11), (980, 5), (960, 4)], BORE, sides=8)
    for y in (933, 947, 961):
        black.box((y, y + 8), (BORE - 4.5, BORE + 4.5), 26.3)
    metal.slab([(470, -30), (530, -30), (484, -14), (470, -14)], 16, 1.5)
    black.bar(mirrored([(0, -15), (12, -15), (12, -3), (9, 0), (3, 0), (2, -4.5), (0, -4.5)]), (472, 475))
    metal.slab([(862, -32), (912, -32), (910, -11), (892, -11)], 10, 1.5)
    black.box((899, 903), (-12, -3.6), 3.6)
    shapes.part("Body", GREEN_GLOW).box((899, 903), (-3.6, 0), 3.6)


def _scope(shapes: Modeller) -> None:
    _, y, z = SCOPE.reticle[:]
    outside = [(92, 21), (95, 23), (140, 23), (160, 18.5), (296, 19.5), (356, 29), (417, 29), (420, 27.5)]
    gun.scope_tube(shapes, outside, [(92, 19), (160, 16.5), (296, 17.8), (356, 23), (420, 23)], z, 232)
    polymer = shapes.part("Body", POLYMER)
    polymer.ring((100, 130), z, 22, 24.3, sides=24)
    polymer.ring((376, 402), z, 28, 30.3, sides=24)
    shapes.part("Body", STEEL).ring((134, 138), z, 22, 23.4, sides=24)
    for mount in (186, 282):
        gun.see_through_mount(polymer, mount, -19, z, 19.3)
    lines = shapes.part("Body", SHADOW)
    gun.reticle_lines(shapes.part("Body", RED_GLOW), SCOPE.reticle, (0.4, 2), 0.2, upper=True)
    gun.reticle_lines(lines, SCOPE.reticle, (2, 15), 0.14, upper=True)
    gun.reticle_lines(lines, SCOPE.reticle, (15, 24), 0.8, upper=True)
    for offset in (-12, -9, -6, -3, 3, 6, 9, 12):
        lines.lathe([(y, 0.3), (y + 0.1, 0.3)], z + offset, sides=6)
        lines.lathe([(y, 0.3), (y + 0.1, 0.3)], z, x=offset, sides=6)


def _moving_parts(shapes: Modeller) -> None:
    gun.trigger(shapes.part("Trigger", STEEL), TRIGGER)
    bolt = shapes.part("Bolt", STEEL)
    bolt.lathe([(112, 5), (118, 10), (136, 12), (138, 10), (298, 10)], BORE)
    bolt.bar([(8, -28), (12.2, -27.6), (17.6, -35.6), (17.6, -40), (8, -40)], (218, 297))
    bolt.rod((6, 132, BORE), (32, 130, -42), (5, 4))
    bolt.rod((30, 130, -41), (52, 122, -62), (4, 3.5))
    shapes.part("Bolt", POLYMER).ball((55, 121, -65), 11)
    shapes.part("Magazine", GUNMETAL).slab([(212, -60), (304, -60), (304, -126), (212, -136)], 24, 2)
    shapes.part("Magazine", POLYMER).slab([(209, -134), (307, -123), (307, -131), (209, -142)], 28, 2)
    gun.cartridge(shapes, "Magazine", 218, -57, 78, 6)
