"""The keys of the rifle with arms: how it is drawn, put away, looked over and reloaded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from . import rifle
from .arms import FINGERS
from .keying import Key, Tracks
from .modelling import Point

Influences = Mapping[tuple[str, str], Sequence[tuple[int, float]]]  # (bone, constraint): (frame, value)


@dataclass(frozen=True)
class Move:
    """A clip of both rigs. The hands hold the gun, unless `hand_spaces` frees the left one."""

    gun: Tracks
    arms: Tracks
    left_hand: Sequence[Key] = ()  # offsets from its hold on the seated magazine
    hand_spaces: Influences = field(default_factory=dict)
    handover: Influences = field(default_factory=dict)  # of the magazine, between the gun and the hand


def _until(frame: int, keys: Sequence[Key]) -> list[Key]:
    return [key for key in keys if key.frame <= frame]


def _left_fingers(shapes: Mapping[int, tuple[float, float, float]]) -> Tracks:
    """Keys from degrees by frame: how far the knuckles and the middle joints open, and the thumb."""
    joints = {f"{finger}_{joint + 1}_L": joint for joint in (0, 1) for finger in FINGERS} | {"thumb_1_L": 2}
    return {
        bone: [Key(frame, turn=(0, shape[joint], 0)) for frame, shape in shapes.items()]
        for bone, joint in joints.items()
    }


def _trigger_finger(lifted: int, lowered: int, end: int) -> Tracks:
    """Lays the finger along the receiver between two frames, which may be the clip's own ends."""

    def keys(turn: Point) -> list[Key]:
        poses = {0: (0, 0, 0), end: (0, 0, 0), lifted: turn, lowered: turn}
        return [Key(frame, turn=poses[frame]) for frame in sorted(poses)]

    return {"index_1_R": keys((16, 0, -4)), "index_2_R": keys((0, 0, -32)), "index_3_R": keys((0, 0, -45))}


def _dropped(move: Point, down: int, up: int, end: int) -> list[Key]:
    """Lowers a shoulder between two frames, so that the gun swings clear of the sleeve."""
    return [Key(0), Key(down, move), Key(up, move), Key(end)]


FIRE_LAST: Tracks = {
    "Trigger": rifle.FIRE["Trigger"],
    "Bolt": [Key(0), Key(1, rifle.BOLT_BACK), Key(4, rifle.BOLT_BACK)],
}

STOWED = Key(0, (20, -20, -200), (-26, -20, 30))
EQUIP = Move(
    gun={
        "Body": [
            STOWED,
            Key(6, (12, 10, -70), (-7, -14, 13)),
            Key(12, (2, 16, 6), (2.5, -4, 1.5)),
            Key(16, (0, -6, -3), (-0.6, 1.5, -0.4)),
            Key(21),
        ]
    },
    arms=_trigger_finger(0, 12, 21),
)
HOLSTER = Move(
    gun={
        "Body": [
            Key(0),
            Key(4, (2, 14, 4), (2, -4, 2)),
            Key(9, (12, 6, -85), (-10, -16, 14), slam=True),
            replace(STOWED, frame=15),
        ]
    },
    arms=_trigger_finger(5, 15, 15),
)
INSPECT = Move(
    gun={
        "Body": [
            Key(0),
            Key(16, (45, 125, 18), (12, 16, 44)),
            Key(22, (47, 128, 14), (11, 17, 47)),
            Key(46, (44, 124, 18), (13, 20, 43)),
            Key(58, (28, 130, 14), (17, -20, 32)),
            Key(72, (10, 135, 25), (22, -72, 24)),
            Key(94, (6, 133, 28), (24, -78, 21)),
            Key(108, (-6, 10, -5), (0, -4, -1)),
            Key(113, (0, -3, -2), (-0.6, 1.5, 0.3)),
            Key(120),
        ]
    },
    arms={
        **_trigger_finger(8, 106, 120),
        "upper_arm_R": _dropped((0, 150, -215), 9, 102, 120),
        "upper_arm_L": _dropped((0, 110, -140), 50, 98, 120),
    },
)

GRAB, SEATED, RELEASE, END = 13, 47, 50, 66
HOLDING, OPEN, ON_MAGAZINE = (0, 0, 0), (35, 18, -40), (0, -22, -42)
_TO_MAGAZINE = {0: HOLDING, 6: OPEN, 10: OPEN, GRAB: ON_MAGAZINE, RELEASE: ON_MAGAZINE, 54: OPEN}
_AT_MAGAZINE = [(0, 0), (10, 0), (GRAB, 1), (15, 0), (46, 0), (SEATED, 1), (RELEASE, 1), (53, 0)]


def _handover(end: int) -> Influences:
    carried = [(0, 0), (GRAB, 1), (SEATED, 0), (end, 0)]
    return {("Magazine", "Leave Gun"): carried, ("Magazine", "Left Hand"): carried}


RELOAD = Move(
    gun={
        "Body": rifle.RELOAD["Body"],
        "HP_Camera_Motion": [
            Key(0),
            Key(14, (0, 3, -6), (-3.5, 1.2, -1)),
            Key(29, (-3, 4, -10), (-6, -1, 1.5)),
            Key(45, (0, 3, -6), (-4, 1, -1)),
            Key(48, (0, 2, -3), (-2.4, 2.2, -1.3), slam=True),
            Key(53, (0, 2, -4), (-3, 0.8, -0.8)),
            Key(END),
        ],
    },
    arms=_left_fingers({**_TO_MAGAZINE, 60: OPEN, END: HOLDING}),
    left_hand=[
        Key(7, (-45, 70, 0), (0, 0, -20)),
        Key(10, (-22, 8, -4)),
        Key(GRAB),
        Key(15, (0, 1, -30)),
        Key(17, (0, 3, -68)),
        Key(21, (-15, -70, -170), (-12, 0, 8)),
        Key(27, (-20, -300, -270), (-35, 0, 25)),
        Key(31, (-20, -310, -260), (-35, 0, 25)),
        Key(37, (-14, -50, -140), (-6, 0, 6)),
        Key(41, (0, 3, -68)),
        Key(44, (0, 1, -44)),
        Key(46, (0, 0, -22)),
        Key(SEATED),
        Key(RELEASE),
        Key(53, (-28, 14, -4)),
        Key(57, (-45, 85, 10), (0, 0, -20)),
    ],
    hand_spaces={
        ("IK_hand_L", "Grip_Magazine"): [*_AT_MAGAZINE, (END, 0)],
        ("IK_hand_L", "Grip_L"): [(0, 1), (1, 1), (7, 0), (57, 0), (63, 1), (END, 1)],
    },
    handover=_handover(END),
)

# The empty reload is the same until the magazine is in. Then the left hand racks the charging handle.
HOOKED, PULLED, LET_GO, EMPTY_END = 62, 67, 69, 90
ON_HANDLE = Key(HOOKED, (-53, -178, 136), (-12, 0, 0))
HOOK = (-4, -22, 0)
_TO_HANDLE = {58: OPEN, HOOKED: HOOK, PULLED + 1: HOOK, LET_GO + 2: OPEN}


def _racked(back: Point) -> list[Key]:
    return [
        Key(0),
        Key(HOOKED + 1),
        Key(PULLED, back),
        Key(LET_GO, back),
        Key(LET_GO + 2, slam=True),
        Key(EMPTY_END),
    ]


RELOAD_EMPTY = Move(
    gun={
        "Body": [
            *_until(53, RELOAD.gun["Body"]),
            Key(HOOKED, (50, 142, 22), (5, 4, 22)),
            Key(PULLED, (52, 132, 27), (8, 0, 23)),
            Key(LET_GO, (52, 131, 27), (8, 0, 23)),
            Key(LET_GO + 3, (48, 142, 18), (4, 5, 21), slam=True),
            Key(77, (34, 90, 6), (4, 4, 13)),
            Key(86, (-1, -2, -4), (-1, 1.5, -0.4)),
            Key(EMPTY_END),
        ],
        "HP_Camera_Motion": [
            *_until(53, RELOAD.gun["HP_Camera_Motion"]),
            Key(PULLED, (0, 0, -3), (-2, -1.2, -1.5)),
            Key(LET_GO + 3, (0, 3, -4), (-3, 0.6, -1), slam=True),
            Key(EMPTY_END),
        ],
        "Charging_Handle": _racked((0, rifle.BOLT_BACK[1], 0)),
        "Bolt": _racked(rifle.BOLT_BACK),
    },
    arms={
        **_left_fingers({**_TO_MAGAZINE, **_TO_HANDLE, 84: OPEN, EMPTY_END: HOLDING}),
        "upper_arm_R": _dropped((0, 50, -110), 9, 76, EMPTY_END),
    },
    left_hand=[
        *_until(53, RELOAD.left_hand),
        Key(58, (-78, -125, 108), (-10, 0, 0)),
        ON_HANDLE,
        Key(LET_GO - 1, (-53, -240, 136), ON_HANDLE.turn),
        Key(LET_GO + 2, (-88, -246, 132), ON_HANDLE.turn),
        Key(76, (-90, -110, 70), (-6, 0, -8)),
        Key(81, (-50, 85, 10), (0, 0, -20)),
    ],
    hand_spaces={
        ("IK_hand_L", "Grip_Magazine"): [*_AT_MAGAZINE, (EMPTY_END, 0)],
        ("IK_hand_L", "Grip_Handle"): [
            (0, 0),
            (60, 0),
            (HOOKED, 1),
            (LET_GO - 1, 1),
            (LET_GO, 0),
            (EMPTY_END, 0),
        ],
        ("IK_hand_L", "Grip_L"): [(0, 1), (1, 1), (7, 0), (81, 0), (87, 1), (EMPTY_END, 1)],
    },
    handover=_handover(EMPTY_END),
)

MOVES = {
    "equip": EQUIP,
    "holster": HOLSTER,
    "inspect": INSPECT,
    "reload": RELOAD,
    "reload_empty": RELOAD_EMPTY,
}
