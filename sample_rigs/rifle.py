"""A carbine with a ghost ring, and a 4× scope on a see-through mount."""

import bpy

from . import gun
from .keying import Key, Tracks
from .modelling import Modeller, mirrored
from .palette import GREEN_GLOW, GUNMETAL, POLYMER, RED_GLOW, SAND, SHADOW, STEEL
from .rigging import Bone

BORE = -65
TRIGGER = (0, 174, -106)
SCOPE = gun.Scope(eye=(0, 20, 45), reticle=(0, 300, 45), magnification=4.0)
LAYOUT = gun.Layout(
    grip=(0, 130, -130),
    front_sight=(0, 560, 0),
    muzzle=(0, 720, BORE),
    ejection_port=(16, 232, -63),
    magazine_well=(0, 243, -130),
    scope=SCOPE,
    moving_parts=[
        Bone("Trigger", "Body", TRIGGER),
        Bone("Bolt", "Body", (0, 200, BORE)),
        Bone("Charging_Handle", "Body", (0, 80, -46)),
        Bone("Magazine", "Body", (0, 243, -130)),
    ],
)

BOLT_BACK = (-3, -62, 0)  # inwards too, since it stands proud of the ejection port
FIRE: Tracks = {
    "Trigger": gun.trigger_pull(4),
    "Bolt": [Key(0), Key(1, BOLT_BACK), Key(3, slam=True), Key(4)],
}
RELOAD: Tracks = {
    "Body": [
        Key(0),
        Key(10, (70, 120, 5), (13, 30, 17)),
        Key(13, (72, 122, 8), (14, 32, 18)),
        Key(17, (66, 122, -3), (11, 28, 17)),
        Key(28, (74, 120, 2), (13, 33, 19)),
        Key(42, (70, 122, 0), (12, 31, 17)),
        Key(46, (70, 122, -2), (12, 30, 17)),
        Key(48, (79, 120, 15), (16, 35, 18), slam=True),
        Key(53, (68, 116, 2), (12, 28, 16)),
        Key(62, (-1, -2, -4), (-1, -2.5, -0.4)),
        Key(66),
    ],
    "Magazine": [
        Key(0),
        Key(13),
        Key(17, (0, 3, -65)),
        Key(27, (-30, -70, -430), (-35, 15, 0), slam=True),
        Key(31, (-30, -70, -430), (-35, 15, 0)),
        Key(41, (0, 3, -68), (5, 0, 0)),
        Key(44, (0, 1, -42)),
        Key(47, slam=True),
        Key(66),
    ],
}


def build() -> bpy.types.Object:
    return gun.build("Rifle", LAYOUT, parts(), {"fire": FIRE, "reload": RELOAD})


def parts() -> gun.Parts:
    return _receiver, _furniture, _barrel, _iron_sights, _scope, _moving_parts


def _receiver(shapes: Modeller) -> None:
    metal, black, steel = (shapes.part("Body", paint) for paint in (GUNMETAL, SHADOW, STEEL))
    metal.bar(mirrored([(13, -81), (15.5, -75), (15.5, -54), (9, -42)]), (86, 288), 1.5)
    rear = [(78, -52), (88, -52), (88, -80), (280, -80), (280, -92), (206, -108), (112, -110), (102, -94)]
    metal.slab([*rear, (78, -84)], 27, 2)
    metal.slab([(206, -82), (280, -82), (281, -126), (205, -137)], 32, 2.5)
    metal.slab([(203, -131), (283, -120), (284, -128), (202, -140)], 36, 1.5)
    guard = [(146, -130), (158, -137), (206, -135), (206, -139), (156, -142), (142, -134)]
    metal.slab(guard, 13, 0.8)
    gun.rail(metal, (90, 532), -34)
    black.box((196, 268), (-72, -56), 1, x=15.3)
    metal.box((194, 270), (-86, -73), 2, 0.5, x=17.5)
    metal.slab([(176, -72), (193, -72), (193, -55), (184, -55)], 10, 2.5, x=18)
    metal.rod((12, 140, -62), (25, 106, -62), (7, 7, 7, 8.5))
    for y, z in ((100, -86), (272, -86), (160, -96), (184, -96)):
        steel.rod((-16.5 if y > 200 else -14.5, y, z), (16.5 if y > 200 else 14.5, y, z), (2.6, 2.6))
    steel.slab([(118, -97), (140, -100), (142, -92), (118, -93)], 31, 1)
    steel.box((194, 204), (-92, -70), 3, 0.8, x=-16.5)


def _furniture(shapes: Modeller) -> None:
    sand, black, polymer = (shapes.part("Body", paint) for paint in (SAND, SHADOW, POLYMER))
    front = [(150, -106), (148, -134), (139, -148), (140, -156), (133, -162), (117, -204), (119, -212)]
    sand.slab([*front, (76, -206), (75, -196), (106, -132), (108, -118), (98, -104)], 31, 5)
    polymer.slab([(114, -138), (134, -144), (111, -198), (88, -194)], 32.4, 0.8)
    shapes.part("Body", GUNMETAL).lathe([(-100, 14), (66, 14), (66, 17), (80, 17)], BORE)
    sand.bar(mirrored([(12, -86), (21, -74), (20, -56), (10, -46)]), (-138, 18), 3)
    sand.slab([(-138, -80), (-112, -80), (-112, -172), (-138, -180)], 30, 4)
    sand.slab([(-118, -150), (-30, -82), (6, -82), (-2, -96), (-118, -174)], 20, 3)
    polymer.slab([(-137, -44), (-137, -182), (-146, -182), (-152, -168), (-150, -50)], 38, 4)
    polymer.box((-84, -44), (-96, -84), 14, 2)
    sand.bar(mirrored([(11, -92), (22, -79), (22, -54), (11, -42)]), (285, 536), 3)
    for y in range(304, 510, 44):
        slot = [(y, -66), (y + 3, -70), (y + 29, -70), (y + 32, -66), (y + 29, -62), (y + 3, -62)]
        black.slab(slot, 44.5)
        for side in (1, -1):
            vent = [(side * 19.4, -50.7), (side * 15, -45.9), (side * 14, -47), (side * 18, -52)]
            black.bar(vent, (y + 3, y + 29))
    polymer.slab([(478, -91), (516, -91), (512, -112), (503, -112), (497, -99)], 18, 2)


def _barrel(shapes: Modeller) -> None:
    metal, black = shapes.part("Body", GUNMETAL), shapes.part("Body", SHADOW)
    metal.lathe([(530, 10), (604, 10), (609, 8), (668, 8)], BORE)
    hider = [(666, 9), (670, 11.5), (716, 11.5), (720, 9.5), (720, 5), (700, 4)]
    shapes.part("Body", POLYMER).lathe(hider, BORE)
    for y in (682, 694, 706):
        black.box((y, y + 6), (BORE - 4, BORE + 4), 22.8)
    metal.box((542, 584), (-79, -50), 24, 4)


def _iron_sights(shapes: Modeller) -> None:
    metal, polymer = shapes.part("Body", GUNMETAL), shapes.part("Body", POLYMER)
    metal.slab(
        [(544, -52), (552, -52), (558, -22), (564, -22), (575, -52), (583, -52), (568, -14), (552, -14)],
        12,
        1,
    )
    for side in (1, -1):
        ear = [(4, -17), (9, -13), (10, -3), (13, 4), (11.4, 4.6), (8, -2), (7, -11), (3, -14)]
        metal.bar([(side * x, z) for x, z in ear], (554, 566))
    polymer.box((559, 562), (-15, -3), 3)
    shapes.part("Body", GREEN_GLOW).box((559, 562), (-3, 0), 3)
    polymer.box((90, 116), (-38, -27), 25, 2)
    polymer.bar(mirrored([(7, -28), (2.6, -10), (2.2, -7)]), (99, 103))
    polymer.ring((99.5, 102.5), 0, 6.2, 7.6, sides=24)
    metal.rod((12, 102, -31), (18, 102, -31), (5, 5))


def _scope(shapes: Modeller) -> None:
    _, y, z = SCOPE.reticle[:]
    outside = [(96, 20), (99, 22), (130, 22), (142, 18.5), (232, 20), (268, 26), (301, 26), (304, 24.5)]
    gun.scope_tube(shapes, outside, [(96, 18), (142, 16), (232, 18), (268, 22), (304, 22)], z, 188)
    polymer = shapes.part("Body", POLYMER)
    polymer.ring((103, 124), z, 21, 23.2, sides=24)
    shapes.part("Body", SAND).ring((284, 297), z, 25, 27, sides=24)
    for mount in (154, 222):
        gun.see_through_mount(polymer, mount, -34, z, 19.5)
    lines = shapes.part("Body", SHADOW)
    gun.reticle_lines(lines, SCOPE.reticle, (3.5, 13), 0.2, upper=False)
    gun.reticle_lines(lines, SCOPE.reticle, (13, 23), 0.8, upper=False)
    for drop, width in ((5, 3), (7.5, 2.2), (10, 1.5)):
        lines.box((y, y + 0.1), (z - drop - 0.1, z - drop + 0.1), width)
    chevron = mirrored([(0, z), (1.7, z - 2.2), (1, z - 2.2), (0, z - 0.9)])
    shapes.part("Body", RED_GLOW).bar(chevron, (y, y + 0.1))


def _moving_parts(shapes: Modeller) -> None:
    gun.trigger(shapes.part("Trigger", STEEL), TRIGGER)
    shapes.part("Bolt", STEEL).lathe([(198, 8), (258, 8), (258, 6), (266, 6)], -64, x=9, sides=8)
    handle = shapes.part("Charging_Handle", POLYMER)
    handle.box((80, 180), (-50, -44), 10)
    handle.box((74, 85), (-51, -43), 46, 2)

    spine = [(211, -84), (211, -140), (214, -180), (222, -218), (234, -254)]
    belly = [(294, -233), (284, -203), (278, -170), (275, -134), (275, -84)]
    shapes.part("Magazine", SAND).slab(spine + belly, 24, 2.5)
    ribs = shapes.part("Magazine", POLYMER)
    ribs.slab([(230, -252), (296, -229), (300, -238), (233, -262)], 28, 2)
    for (y0, z0), (y1, z1) in (
        ((219, -162), (270, -155)),
        ((222, -186), (273, -177)),
        ((227, -210), (278, -198)),
    ):
        ribs.slab([(y0, z0), (y1, z1), (y1 + 0.6, z1 - 4), (y0 + 0.6, z0 - 4)], 25)
    gun.cartridge(shapes, "Magazine", 215, -81, 57, 4.8)
