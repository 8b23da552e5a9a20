"""A pump-action shotgun, which is loaded a shell at a time."""

from dataclasses import replace

import bpy

from . import gun
from .keying import Key, Tracks
from .modelling import Modeller, mirrored
from .palette import BRASS, CRIMSON, GUNMETAL, POLYMER, RED_GLOW, SHADOW, STEEL, WALNUT
from .rigging import Bone

BORE, TUBE = -34, -62
TRIGGER = (0, 196, -82)
SHELL = (0, 392, TUBE)  # its base. At rest it is hidden in the magazine tube.
LAYOUT = gun.Layout(
    grip=(0, 120, -95),
    front_sight=(0, 836, 0),
    muzzle=(0, 860, BORE),
    ejection_port=(18, 330, -38),
    magazine_well=(0, 325, -82),
    moving_parts=[
        Bone("Trigger", "Body", TRIGGER),
        Bone("Pump", "Body", (0, 570, TUBE)),
        Bone("Shell", "Body", SHELL),
    ],
)

PUMP_BACK = (0, -80, 0)
FIRE: Tracks = {"Trigger": gun.trigger_pull(6)}
PUMP: Tracks = {
    "Body": [
        Key(0),
        Key(6, (4, -14, 4), (4, 7, 1.5)),
        Key(8, (4, -12, 4), (4.2, 8, 1.5)),
        Key(12, (1, 10, -4), (-1, 2, 0)),
        Key(16),
    ],
    "Pump": [Key(0), Key(1), Key(6, PUMP_BACK, slam=True), Key(8, PUMP_BACK), Key(12, slam=True), Key(16)],
}

# Rolled over, so that the eye sees the loading port. The three reload clips meet in this pose.
LOADING = Key(0, (60, 30, 30), (12, 80, 36))
RELOAD_START: Tracks = {
    "Body": [Key(0), Key(9, (62, 32, 34), (13, 84, 37)), replace(LOADING, frame=12)],
}
# One shell serves every time. It shrinks inside the tube, and grows again below the view.
# It first waits for the blend from the clip before, which would show it on its way.
POUCH, TINY = (230, -140, -110), 0.01
RELOAD_INSERT: Tracks = {
    "Body": [
        LOADING,
        Key(13, (60, 29, 28), (11.5, 79, 36)),
        Key(17, (55, 38, 34), (13.5, 82, 36), slam=True),
        replace(LOADING, frame=21),
    ],
    "Shell": [
        Key(0),
        Key(4),
        Key(5, size=TINY),
        Key(6, POUCH, (50, 0, 20), size=TINY),
        Key(7, POUCH, (50, 0, 20)),
        Key(11, (14, -100, -72), (32, 0, 4)),
        Key(13, (0, -90, -27), (20, 0, 0)),
        Key(15, (0, -68, -2), (2, 0, 0)),
        Key(17),
        Key(21),
    ],
}
RELOAD_END: Tracks = {"Body": [LOADING, Key(10, (-1, -2, -4), (-1, -3, -0.4)), Key(15)]}


def build() -> bpy.types.Object:
    clips = {
        "fire": FIRE,
        "pump": PUMP,
        "reload_start": RELOAD_START,
        "reload_insert": RELOAD_INSERT,
        "reload_end": RELOAD_END,
    }
    return gun.build("Shotgun", LAYOUT, (_receiver, _stock, _barrel, _moving_parts), clips)


def _receiver(shapes: Modeller) -> None:
    metal, black, steel = (shapes.part("Body", paint) for paint in (GUNMETAL, SHADOW, STEEL))
    sections = ((166, -40), (182, -29), (212, -20), (390, -20))
    outlines = [(y, mirrored([(17, -50), (17, top - 9), (9, top)])) for y, top in sections]
    metal.loft([[(x, y, z) for x, z in outline] for y, outline in outlines])
    # The lower half is a frame around the loading port.
    metal.box((166, 280), (-82, -50), 34)
    metal.box((378, 390), (-82, -50), 34)
    for side in (1, -1):
        metal.box((280, 378), (-82, -50), 4.5, x=side * 14.75)
        black.box((280, 378), (-81, -50), 0.4, x=side * 12.4)
    black.box((280, 378), (-50.5, -49), 25)
    black.lathe([(377.5, 11), (379, 11)], TUBE)
    black.box((294, 368), (-48, -30), 1, x=16.8)
    metal.box((212, 294), (-49, -30), 3.6, 0.8, x=17)  # the bolt slides under this plate
    outer = [(170, -82), (172, -104), (182, -113), (214, -113), (226, -102), (228, -82)]
    metal.slab([*outer, (223, -82), (221, -100), (212, -109), (184, -109), (176, -102), (175, -82)], 13, 0.8)
    for y in (200, 256):
        steel.rod((-17.6, y, -70), (17.6, y, -70), (3, 3))
    for side in (1, -1):
        black.box((216, 222), (-21, 0), 4, x=side * 5)
    black.box((216, 222), (-21, -6), 6)


def _stock(shapes: Modeller) -> None:
    wood, polymer = shapes.part("Body", WALNUT), shapes.part("Body", POLYMER)
    top = [(-160, -72), (30, -62), (56, -76), (88, -72), (140, -48), (168, -43)]
    bottom = [(168, -83), (146, -88), (120, -106), (100, -146), (62, -140), (48, -126), (-160, -196)]
    wood.slab([*top, *bottom], 36, 7)
    polymer.slab([(-159, -69), (-159, -199), (-174, -201), (-180, -190), (-176, -132), (-179, -76)], 38, 4)


def _barrel(shapes: Modeller) -> None:
    metal, polymer = shapes.part("Body", GUNMETAL), shapes.part("Body", POLYMER)
    metal.lathe([(388, 13), (450, 13), (480, 11.5), (860, 11.5), (860, 9.3), (830, 9.2)], BORE)
    shapes.part("Body", SHADOW).lathe([(831, 9.2), (856, 9.2)], BORE)
    metal.lathe([(388, 12.5), (770, 12.5)], TUBE)
    polymer.lathe([(768, 14), (790, 14), (796, 9)], TUBE)
    polymer.box((742, 760), (TUBE, BORE), 18, 2)
    metal.slab([(806, -24), (848, -24), (844, -9), (830, -9)], 7, 1)
    polymer.box((834, 839), (-10, -3.6), 3.6)
    shapes.part("Body", RED_GLOW).box((834, 839), (-3.6, 0), 3.6)


def _moving_parts(shapes: Modeller) -> None:
    gun.trigger(shapes.part("Trigger", STEEL), TRIGGER)
    shapes.part("Pump", STEEL).box((297, 366), (-46, -32), 1.6, x=17)
    outline = mirrored([(11, -88), (22, -76), (23, -54), (16, -43)])
    shapes.part("Pump", WALNUT).bar(outline, (478, 672), 4)
    groove = mirrored([(11.2, -88.4), (22.4, -76.2), (23.4, -56)])
    for y in range(506, 650, 17):
        shapes.part("Pump", POLYMER).bar(groove, (y, y + 4))
    for side in (1, -1):
        shapes.part("Pump", STEEL).box((384, 482), (-49, -44), 2, x=side * 13)
    base = SHELL[1]
    shapes.part("Shell", BRASS).lathe([(base, 11), (base + 2, 11), (base + 2, 10.3), (base + 15, 10.3)], TUBE)
    shapes.part("Shell", CRIMSON).lathe([(base + 15, 10), (base + 60, 10), (base + 62, 8)], TUBE)
