"""A service pistol with three-dot sights, held at arm's length."""

import bpy

from . import gun
from .keying import Key, Tracks
from .modelling import Modeller, mirrored
from .palette import GREEN_GLOW, GUNMETAL, OLIVE, POLYMER, RED_GLOW, SHADOW, STEEL
from .rigging import Bone

BORE = -19
TRIGGER = (0, 446, -42)
LAYOUT = gun.Layout(
    grip=(0, 396, -76),
    front_sight=(0, 546, 0),
    muzzle=(0, 561, BORE),
    ejection_port=(13, 462, -11),
    magazine_well=(0, 380, -132),
    moving_parts=[
        Bone("Trigger", "Body", TRIGGER),
        Bone("Slide", "Body", (0, 400, BORE)),
        Bone("Magazine", "Body", (0, 380, -132)),
    ],
)

SLIDE_BACK = (0, -42, 0)
FIRE: Tracks = {
    "Trigger": gun.trigger_pull(5),
    "Slide": [Key(0), Key(1, SLIDE_BACK), Key(3, slam=True), Key(5)],
}
RELOAD: Tracks = {
    "Body": [
        Key(0),
        Key(7, (45, -40, 20), (24, 24, 22)),
        Key(10, (44, -40, 13), (20, 20, 22)),
        Key(20, (50, -46, 22), (27, 32, 25)),
        Key(29, (48, -44, 18), (25, 30, 24)),
        Key(31, (54, -42, 32), (31, 34, 24), slam=True),
        Key(36, (30, -30, -6), (10, -14, 16)),
        Key(40, (30, -42, -4), (14, -18, 17)),
        Key(43, (28, -22, -9), (6, -13, 14), slam=True),
        Key(50, (0, 2, -2), (-1.5, 1.5, -0.5)),
        Key(54),
    ],
    # The magazine slides along the grip, which leans back by one in four.
    "Magazine": [
        Key(0),
        Key(7),
        Key(11, (0, -26, -104), slam=True),
        Key(17, (30, -170, -440), (-30, -15, 0)),
        Key(19, (-40, -170, -440), (-30, 15, 0)),
        Key(26, (0, -27, -108)),
        Key(30, slam=True),
        Key(54),
    ],
    "Slide": [Key(0), Key(36), Key(39, SLIDE_BACK), Key(40, SLIDE_BACK), Key(42, slam=True), Key(54)],
}


def build() -> bpy.types.Object:
    return gun.build("Pistol", LAYOUT, parts(), {"fire": FIRE, "reload": RELOAD})


def parts() -> gun.Parts:
    return _frame, _slide, _magazine


def _frame(shapes: Modeller) -> None:
    frame, metal, polymer = (shapes.part("Body", paint) for paint in (OLIVE, GUNMETAL, POLYMER))
    frame.slab([(362, -31), (552, -31), (552, -40), (547, -45), (384, -45), (374, -39), (360, -37)], 27, 2)
    front = [
        (432, -40),
        (428, -70),
        (421, -77),
        (421, -88),
        (416, -95),
        (415, -107),
        (411, -114),
        (409, -132),
    ]
    back = [(354, -132), (353, -121), (364, -90), (378, -60), (379, -49), (372, -40)]
    frame.slab(front + back, 30, 4)
    polymer.slab([(386, -62), (419, -62), (402, -124), (364, -124), (371, -94)], 32, 1.2)
    outer = [(424, -74), (436, -75), (480, -75), (487, -69), (489, -44)]
    frame.slab([*outer, (483, -44), (482, -66), (478, -70.5), (436, -70.5), (426, -66)], 13, 1)
    for y in (504, 518, 532):
        polymer.box((y, y + 5), (-45.5, -39), 27.4)
    metal.box((410, 436), (-37, -32), 30, 1)
    metal.box((456, 463), (-40, -34), 29, 0.8)
    metal.rod((-16.5, 422, -54), (16.5, 422, -54), (3.6, 3.6))
    metal.lathe([(450, 7), (560, 7), (561, 6.3), (561, 4.5), (545, 4.4)], BORE)
    shapes.part("Body", SHADOW).lathe([(546, 4.4), (558, 4.4)], BORE)
    metal.lathe([(470, 2.5), (557.5, 2.5)], -29, sides=8)
    gun.trigger(shapes.part("Trigger", STEEL), TRIGGER)


def _slide(shapes: Modeller) -> None:
    steel, metal, black = (shapes.part("Slide", paint) for paint in (STEEL, GUNMETAL, SHADOW))
    steel.bar(mirrored([(13, -31), (13, -13), (8.5, -6.5)]), (368, 557), 1.5)
    for y in (*range(377, 410, 6), *range(514, 540, 6)):
        metal.slab([(y, -28), (y + 2.2, -28), (y + 5.2, -14), (y + 3, -14)], 26.3)
    metal.bar([(-4, -6.2), (8.7, -6.2), (13.3, -12.9), (13.3, -19), (-4, -19)], (446, 480))
    metal.box((367.5, 370), (-28, -12), 14)
    notch = mirrored([(0, -7), (9.5, -7), (8.5, 0), (2.2, 0), (2.2, -3.8), (0, -3.8)])
    black.bar(notch, (374, 381))
    black.slab([(543, -7), (552, -7), (549, 0), (543, 0)], 3.8)
    shapes.part("Slide", RED_GLOW).lathe([(542.7, 1.6), (544, 1.6)], -2.1)
    for side in (1, -1):
        shapes.part("Slide", GREEN_GLOW).lathe([(373.7, 1.1), (375, 1.1)], -1.9, x=side * 5.2)


def _magazine(shapes: Modeller) -> None:
    shapes.part("Magazine", GUNMETAL).slab([(392, -38), (423, -38), (399.5, -132), (368.5, -132)], 20, 1.5)
    shapes.part("Magazine", POLYMER).slab([(358, -132), (411, -132), (413, -140), (359, -141)], 29, 2)
    gun.cartridge(shapes, "Magazine", 394, -36.5, 28, 4.5)
