"""The swordsman's clips, as key poses at 60 frames a second. He stays in place: the game moves him."""

import math
from dataclasses import replace

from .posing import Pose

GUARD = Pose()
STEPPING = (160, 330, 70)
LUNGE = (170, 470, 0)

_BREATH = Pose(hips=(0, 6, -98), chest_turn=(-9, 0, -5), sword_arm=(-45, 405, -8), sword=(38, 0, 13))
IDLE = {0: GUARD, 60: _BREATH, 120: GUARD}


def _walking(phase: float) -> Pose:
    def foot(x: float, at: float) -> tuple[float, float, float]:
        if at <= 0.5:  # on the floor, at a steady speed
            return (x, 300 - 1200 * at, 0)
        return (x, 300 * math.cos(math.tau * at), -110 * math.sin(math.tau * at))

    swing, sway = math.cos(math.tau * phase), math.sin(math.tau * phase)
    return Pose(
        hips=(18 * sway, 0, -48 - 22 * math.cos(2 * math.tau * phase)),
        hips_turn=(-3, 0, 8 * swing),
        chest_turn=(-3, 0, -15 * swing),
        sword_arm=(-66 - 10 * swing, 460, -25),
        sword=(24 - 7 * swing, 0, -6),
        free_arm=(-80 + 26 * swing, 510, 12),
        right_foot=foot(115, phase),
        left_foot=foot(-115, (phase + 0.5) % 1),
        feet_pitch=(22 * min(sway, 0), -22 * max(sway, 0)),
    )


WALK = {frame: _walking(frame % 60 / 60) for frame in range(0, 61, 3)}

_WOUND_RIGHT = Pose(
    hips=(30, -60, -100), hips_turn=(2, 0, -15), chest_turn=(2, 0, -38),
    sword_arm=(12, 400, -100), sword=(32, 70, -150), free_arm=(-15, 430, -15),
)  # fmt: skip
_CUT_ACROSS = Pose(
    hips=(0, 130, -150), hips_turn=(-9, 0, 18), chest_turn=(-8, 0, 4), right_foot=LUNGE,
    sword_arm=(-8, 535, 0), sword=(2, 80, -5), free_arm=(-45, 400, 70),
)  # fmt: skip
_SWUNG_LEFT = Pose(
    hips=(-20, 170, -175), hips_turn=(-11, 0, 38), chest_turn=(-9, 0, 32), right_foot=LUNGE,
    sword_arm=(-22, 500, 68), sword=(-14, 80, 108), free_arm=(-35, 470, 140),
)  # fmt: skip
SLASH_1 = {
    0: GUARD,
    8: _WOUND_RIGHT,
    10: replace(_WOUND_RIGHT, sword=(28, 75, -156), right_foot=STEPPING),
    14: _CUT_ACROSS,
    17: _SWUNG_LEFT,
    24: replace(_SWUNG_LEFT, sword_arm=(-26, 470, 76), sword=(-17, 75, 122)),
    32: Pose(hips=(0, 60, -105), sword_arm=(-38, 420, 20), sword=(24, 25, 48), right_foot=STEPPING),
    40: GUARD,
}

_WOUND_LEFT = Pose(
    hips=(-20, -20, -150), hips_turn=(-8, 0, 40), chest_turn=(-8, 0, 35),
    sword_arm=(-24, 420, 90), sword=(-12, -95, 145), free_arm=(-45, 430, 130),
)  # fmt: skip
_SWUNG_RIGHT = Pose(
    hips=(30, 150, -130), hips_turn=(-4, 0, -8), chest_turn=(3, 0, -30), right_foot=LUNGE,
    sword_arm=(16, 530, -78), sword=(28, -105, -100), free_arm=(-25, 470, 60),
)  # fmt: skip
SLASH_2 = {
    0: GUARD,
    7: _WOUND_LEFT,
    9: replace(_WOUND_LEFT, sword=(-14, -100, 150), right_foot=STEPPING),
    13: replace(_CUT_ACROSS, sword=(2, -105, 8)),
    16: _SWUNG_RIGHT,
    24: replace(_SWUNG_RIGHT, sword_arm=(18, 510, -88), sword=(34, -95, -118)),
    32: Pose(hips=(0, 60, -100), sword_arm=(-24, 430, -35), sword=(42, -30, -25), right_foot=STEPPING),
    40: GUARD,
}

_RAISED = Pose(
    hips=(0, -70, -60), hips_turn=(5, 0, 0), chest_turn=(12, 0, -15),
    sword_arm=(82, 450, -15), sword=(150, 0, 0), free_arm=(0, 470, 10),
)  # fmt: skip
_CUT_DOWN = replace(_CUT_ACROSS, sword_arm=(12, 535, 8), sword=(28, 0, 4))
_CLEFT = Pose(
    hips=(0, 200, -250), hips_turn=(-18, 0, 25), chest_turn=(-18, 0, 8), right_foot=LUNGE,
    sword_arm=(-42, 530, 10), sword=(-24, 0, 5), free_arm=(-20, 480, 140),
)  # fmt: skip
_RISING = Pose(hips=(0, 70, -120), sword_arm=(-45, 450, 0), sword=(18, 0, 9), right_foot=STEPPING)
SLASH_3 = {
    0: GUARD,
    12: _RAISED,
    16: replace(_RAISED, hips=(0, -20, -50), sword=(165, 0, 0), right_foot=(160, 330, 130)),
    20: _CUT_DOWN,
    23: _CLEFT,
    36: replace(_CLEFT, hips=(0, 190, -230), sword=(-22, 0, 5)),
    47: _RISING,
    56: GUARD,
}

_DRAWN = Pose(
    hips=(20, -110, -140), hips_turn=(0, 0, -25), chest_turn=(0, 0, -28),
    sword_arm=(-50, 270, -120), sword=(4, 0, 5), free_arm=(-4, 510, -8),
)  # fmt: skip
_STABBED = Pose(
    hips=(0, 290, -240), hips_turn=(-14, 0, 42), chest_turn=(-8, 0, 26), right_foot=(130, 650, 0),
    sword_arm=(-2, 545, 2), sword=(0, 70, 2), free_arm=(0, 520, 155),
)  # fmt: skip
THRUST = {
    0: GUARD,
    11: _DRAWN,
    15: replace(_DRAWN, sword_arm=(-48, 290, -128), right_foot=(160, 270, 60)),
    17: Pose(hips=(0, 70, -150), sword_arm=(-36, 330, -20), sword=(2, 30, 3), right_foot=(150, 470, 80)),
    20: _STABBED,
    30: replace(_STABBED, hips=(0, 300, -255), sword_arm=(-4, 530, 2)),
    41: replace(_RISING, right_foot=(150, 400, 70)),
    50: GUARD,
}

_CHARGING = Pose(
    hips=(30, -120, -210), hips_turn=(4, 0, -25), chest_turn=(10, 0, -35),
    sword_arm=(52, 400, -85), sword=(160, 20, -20), free_arm=(2, 520, -10),
)  # fmt: skip
_SMASHED = replace(
    _CLEFT, hips=(0, 270, -340), hips_turn=(-26, 0, 28), chest_turn=(-20, 0, 12),
    sword_arm=(-42, 540, 12), sword=(-23, 0, 6), right_foot=(170, 620, 0),
)  # fmt: skip
HEAVY = {
    0: GUARD,
    16: _CHARGING,
    32: replace(_CHARGING, hips=(30, -145, -250), chest_turn=(14, 0, -44), sword=(185, 20, -20)),
    37: replace(_RAISED, hips=(0, 20, -90), sword=(172, 5, -5), right_foot=(160, 420, 190)),
    41: replace(_CUT_DOWN, hips=(0, 200, -200), right_foot=(170, 620, 0)),
    44: _SMASHED,
    48: replace(_SMASHED, hips=(0, 275, -360), sword=(-20, 0, 6)),
    62: replace(_SMASHED, hips=(0, 255, -320)),
    75: replace(_RISING, right_foot=(160, 390, 70)),
    86: GUARD,
}

_CROUCHED = Pose(
    hips=(0, 20, -360), hips_turn=(-28, 0, 5), chest_turn=(-22, 0, 0), head_turn=(-25, 0, 0),
    sword_arm=(-40, 400, -35), sword=(25, 60, -75), free_arm=(-30, 440, 10),
)  # fmt: skip
_TUCKED = replace(
    _CROUCHED, hips=(0, 0, -590), hips_turn=(-35, 0, 0), chest_turn=(-48, 0, 0), head_turn=(-125, 0, 0),
    sword_arm=(-75, 300, -40), sword=(0, 90, -92), free_arm=(-80, 320, 0),
    right_foot=(130, 70, 0), left_foot=(-130, 50, 0), feet_pitch=(-25, -25),
)  # fmt: skip
ROLL = {
    0: GUARD,
    5: _CROUCHED,
    9: replace(_TUCKED, hips=(0, 0, -450), sword=(8, 90, -100), tumble=(-50, 0, 0)),
    **{13 + 4 * step: replace(_TUCKED, tumble=(-115 - 65 * step, 0, 0)) for step in range(4)},
    30: replace(_CROUCHED, hips=(0, 20, -440), tumble=(-360, 0, 0)),
    42: replace(GUARD, tumble=(-360, 0, 0)),
}

_LOW = Pose(
    hips=(30, -90, -260), hips_turn=(-14, 0, -22), chest_turn=(-12, 0, -35),
    sword_arm=(-45, 500, -115), sword=(-16, 150, -140), free_arm=(-10, 500, -10),
)  # fmt: skip
_FLUNG = Pose(
    hips=(0, 150, -120), hips_turn=(2, 0, 28), chest_turn=(12, 0, 18), right_foot=LUNGE,
    sword_arm=(62, 535, 5), sword=(88, 180, 5), free_arm=(-45, 500, 140),
)  # fmt: skip
WAVE = {
    0: GUARD,
    14: _LOW,
    20: replace(_LOW, sword_arm=(-42, 510, -125), sword=(-12, 160, -155), right_foot=STEPPING),
    23: replace(_CUT_ACROSS, sword_arm=(-50, 520, -45), sword=(-28, 170, -55)),
    25: replace(_CUT_ACROSS, sword_arm=(-8, 540, -4), sword=(2, 180, -4)),
    29: _FLUNG,
    40: replace(_FLUNG, sword_arm=(66, 510, 5), sword=(102, 170, 5)),
    50: Pose(hips=(0, 60, -95), sword_arm=(-12, 420, -6), sword=(62, 55, 10), right_foot=STEPPING),
    58: GUARD,
}

_STRUCK = Pose(
    hips=(0, -130, -100), hips_turn=(10, 0, 8), chest_turn=(20, 6, -16), head_turn=(30, 8, 0),
    sword_arm=(-18, 470, -50), sword=(62, 0, -35), free_arm=(-12, 460, 55),
)  # fmt: skip
HIT = {
    0: GUARD,
    3: _STRUCK,
    8: replace(_STRUCK, hips=(0, -160, -135), chest_turn=(12, 4, -12), head_turn=(14, 4, 0)),
    17: Pose(hips=(0, -70, -150), chest_turn=(-20, 0, -4), head_turn=(-16, 0, 0), sword=(28, 0, 0)),
    30: GUARD,
}

LOOPS = {"idle": IDLE, "walk": WALK}
MOVES = {
    "slash_1": SLASH_1,
    "slash_2": SLASH_2,
    "slash_3": SLASH_3,
    "thrust": THRUST,
    "heavy": HEAVY,
    "roll": ROLL,
    "wave": WAVE,
    "hit": HIT,
}
