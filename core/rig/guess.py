"""Guessing a gun's barrel, muzzle, sights and grip, and knowing what is in doubt.

The shape decides. What the file's names, hands and moving parts suggest is weighed with it, and a named
point is taken only where the shape agrees.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from ..errors import AssetError, InputError
from ..maths.transforms import Array, unit
from .clusters import box_of, gap_between, main_lump
from .shape import grip as grips
from .shape.irons import find_irons
from .shape.scope import Scope, find_scope
from .shape.signs import Clues, Reading, frames_for, readings
from .sight_view import hidden_share

AXES = {
    f"{sign}{letter}": np.eye(3)[index] * (1 if sign == "+" else -1)
    for index, letter in enumerate("XYZ")
    for sign in "+-"
}


@dataclass(frozen=True)
class Hints:
    """What the file says beside the shape, in the same space as the triangles."""

    muzzle: Array | None = None
    camera: Array | None = None
    sight: Array | None = None
    trigger: Array | None = None
    hands: list[Array] = field(default_factory=list)  # the middle of each
    scope: Array | None = None  # for each triangle, whether it is in a part that is named as a scope
    glass: Array | None = None  # likewise, whether it can be seen through
    clues: Clues = field(default_factory=Clues)


@dataclass(frozen=True)
class Guess:
    axes: Array  # columns: right, forward, up
    length: float
    muzzle: Array
    grip: Array
    iron: tuple[Array, Array]  # eye and aim point
    optical: tuple[Array, Array] | None
    magnification: float
    doubts: tuple[str, ...]  # of barrel, up, muzzle and grip

    def scaled(self, factor: float) -> "Guess":
        iron = (self.iron[0] * factor, self.iron[1] * factor)
        optical = self.optical and (self.optical[0] * factor, self.optical[1] * factor)
        length, muzzle, grip = self.length * factor, self.muzzle * factor, self.grip * factor
        return replace(self, length=length, muzzle=muzzle, grip=grip, iron=iron, optical=optical)


def parse_axis(text: str, example: str = "-Y (--forward=-Y)") -> Array:
    name = text.strip().upper().replace("−", "-")
    axis = AXES.get(name, AXES.get(f"+{name}"))
    if axis is None:
        raise InputError(f"'{text}' is not a direction. Use one of {', '.join(AXES)}, as in {example}.")
    return np.asarray(axis)


def parse_axes(forward: str | None, up: str | None) -> tuple[Array | None, Array | None]:
    ahead, above = parse_axis(forward) if forward else None, parse_axis(up, "+Z (--up=+Z)") if up else None
    if ahead is not None and above is not None and ahead @ above:
        raise InputError(f"Up cannot be {up} when the barrel is {forward}. Give an axis across the barrel.")
    return ahead, above


def axis_name(direction: Array) -> str:
    return max(AXES, key=lambda name: float(AXES[name] @ direction))


def guess_gun(
    triangles: Array,
    hints: Hints,
    forward: Array | None = None,
    up: Array | None = None,
    real_length: float | None = None,
) -> Guess:
    """Guesses a gun's axes and points from its triangles, (n, 3, 3), without arms or stray parts."""
    size, ranked = read_shape(triangles, hints.clues, forward, up, real_length)
    best, rivals = ranked[0], [rival for rival in ranked[1:] if ranked[0].is_rivalled_by(rival)]
    local = triangles @ best.axes * size

    def seen(point: Array | None) -> Array | None:
        return None if point is None else point @ best.axes * size

    def placed(point: Array) -> Array:
        return np.asarray(best.axes @ point / size)

    box = box_of(local.reshape(-1, 3))
    muzzle, is_muzzle_sure = _muzzle(best, box, seen(hints.muzzle))
    grip, is_grip_sure = _grip(
        best, box, seen(hints.trigger), [hand @ best.axes * size for hand in hints.hands]
    )
    scope = find_scope(local, best.side, best.muzzle.point, _marked(hints.scope, local))
    opaque = local[~_marked(hints.glass, local)]
    iron = _iron(opaque, scope, best, box, grip)
    iron = _with_helpers(opaque, iron, seen(hints.camera), seen(hints.sight))
    doubts = {
        "barrel": any(rival.axes[:, 1] @ best.axes[:, 1] < 0.9 for rival in rivals),
        "up": any(rival.axes[:, 2] @ best.axes[:, 2] < 0.9 for rival in rivals) and up is None,
        "muzzle": not is_muzzle_sure,
        "grip": not is_grip_sure,
    }
    lenses = scope and [np.array([scope.x, y, scope.z]) for y in (scope.rear - 0.05, scope.front)]
    return Guess(
        best.axes,
        float(box[1, 1] - box[0, 1]) / size,
        placed(muzzle),
        placed(grip),
        (placed(iron[0]), placed(iron[1])),
        (placed(lenses[0]), placed(lenses[1])) if lenses else None,
        4.0 if scope and scope.front - scope.rear > 0.075 else 1.0,  # a short tube is a red dot
        tuple(name for name, is_in_doubt in doubts.items() if is_in_doubt),
    )


def read_shape(
    triangles: Array, clues: Clues, forward: Array | None, up: Array | None, real_length: float | None
) -> tuple[float, list[Reading]]:
    """The factor that gives the gun a likely real size, and the ways that it could lie at that size."""
    frames = frames_for(triangles, forward, up)
    frame = np.column_stack([*frames[0], np.cross(*frames[0])])
    length, *others = np.ptp(triangles.reshape(-1, 3) @ frame, axis=0).tolist()
    if forward is None and length < 1.45 * min(others):
        raise AssetError(
            "The geometry is not shaped like a gun: it is hardly longer than it is wide. "
            "If it is one, set Barrel to the way that it points (--forward=-Y, say)."
        )
    # Guns are about equally tall, so a slender one is a long one. A stated length can be far off too.
    likely = float(np.clip(0.19 * (length / max(*others, 1e-9)) ** 1.1, 0.15, 1.3))
    stated = real_length or length
    size = (np.sqrt(likely * stated) if 0.1 < stated < 2 else likely) / max(length, 1e-9)
    return float(size), readings(triangles * size, frames, clues, forward, up)


def sure_grip(triangles: Array) -> Array | None:
    """The grip, if the triangles are a whole gun and not a part of one."""
    if not main_lump(triangles).mean() > 0.9:
        return None
    size, (best, *_) = read_shape(triangles, Clues(), None, None, None)
    if not best.grips or best.grips[0].score < grips.SURE or best.signs["slim front"] < 0.1:
        return None
    return np.asarray(best.axes @ (best.muzzle.point[0], *best.grips[0][:2]) / size)


def _marked(marks: Array | None, triangles: Array) -> Array:
    return np.zeros(len(triangles), bool) if marks is None else marks


def _muzzle(best: Reading, box: Array, named: Array | None) -> tuple[Array, bool]:
    found, length = best.muzzle, box[1, 1] - box[0, 1]
    if named is not None and abs(named[1] - found.point[1]) < 0.2 * length:
        at_the_end = np.array([named[0], box[1, 1], named[2]])
        if gap_between(box, box_of(at_the_end[None])) < 0.005:
            return named, True
    front = best.side.mask[:, -best.side.mask.shape[1] // (5 if found.is_hollow else 3) :]
    rows = np.flatnonzero(front.any(axis=1))
    if not len(rows):
        return found.point, False
    # Much gun above it suggests a lamp or a launcher under the barrel, and a broad flat end says nothing.
    is_low = best.side.height(np.nonzero(front)[0]) - found.point[2] > 0.02
    is_broad = front[:, -4].sum() * best.side.pixel > 0.05 and not found.is_round
    is_set_back = box[1, 1] - found.point[1] > 0.1 * length and not found.is_hollow
    return found.point, not (is_low or is_broad or is_set_back)


def _grip(best: Reading, box: Array, trigger: Array | None, hands: list[Array]) -> tuple[Array, bool]:
    """The likeliest grip, given where a part that is called the trigger is and where hands hold the gun."""
    x, side = best.muzzle.point[0], best.side
    hands = sorted((h for h in hands if gap_between(box, box_of(h[None])) < 0.05), key=lambda hand: hand[1])
    found = list(best.grips)
    found += [grips.Grip(hand[1], hand[2], 0.5) for hand in hands[:1]]
    found += [] if trigger is None else [grips.Grip(trigger[1] - 0.06, trigger[2] + 0.005, 0.5)]

    def score(grip: grips.Grip) -> float:
        is_held = any(np.hypot(hand[1] - grip.y, hand[2] - grip.z) < 0.055 for hand in hands[:1])
        is_at_trigger = (
            trigger is not None and 0.015 < trigger[1] - grip.y < 0.11 and abs(trigger[2] - grip.z) < 0.08
        )
        return grip.score + 3 * is_held + 2.5 * is_at_trigger

    if not found or max(map(score, found)) < 0:
        column = round(0.28 * side.mask.shape[1])
        rows = np.flatnonzero(side.mask[:, column])
        return np.array([x, side.across(column), side.height(rows) if len(rows) else box[:, 2].mean()]), False
    chosen = max(found, key=score)
    rivals = [score(grip) for grip in found if np.hypot(grip.y - chosen.y, grip.z - chosen.z) > 0.07]
    is_sure = score(chosen) >= grips.SURE and score(chosen) > max(rivals, default=0) + 0.3
    return np.array([x, chosen.y, chosen.z]), is_sure


def _iron(opaque: Array, scope: Scope | None, best: Reading, box: Array, grip: Array) -> tuple[Array, Array]:
    """The eye and the aim point. The eye is over a stock, or behind a gun that has none."""
    rear, front = box[:, 1]
    if grip[1] - rear > 0.14:
        eye = max(grip[1] - 0.13, rear + 0.05)
    else:
        eye = rear - float(np.interp(front - rear, (0.3, 0.6), (0.26, 0.12)))
    bore = best.muzzle.point.copy()
    if len(middles := best.side.middles()) and abs(np.median(middles) - bore[0]) > 0.004:
        bore[0] = np.median(middles)  # the muzzle is one of several barrels
    aim, slope, notch = find_irons(opaque, scope, bore, eye - 0.03)
    eye = min(eye, aim[1] - 0.1, np.inf if notch is None else notch - 0.07)
    return aim + (eye - aim[1]) * np.array([0, 1, slope]), aim


def _with_helpers(
    opaque: Array, guessed: tuple[Array, Array], camera: Array | None, sight: Array | None
) -> tuple[Array, Array]:
    """The sight line moved to the file's own camera and aim point, as far as those are on a usable one."""

    def is_usable(eye: Array, aim: Array) -> bool:
        is_near = all(
            abs(p[0] - guessed[1][0]) < 0.01 and -0.015 < p[2] - guessed[1][2] < 0.04 for p in (eye, aim)
        )
        is_behind = eye[1] < guessed[0][1] + 0.06 and aim[1] - eye[1] > 0.1 and eye[1] > guessed[0][1] - 0.4
        return is_near and is_behind and hidden_share(opaque, eye, aim, np.eye(3)[2])[0] < 0.5

    eye, aim = guessed
    if sight is not None and aim[1] - sight[1] < 0.5 * (aim[1] - eye[1]):
        level = np.array([sight[0], eye[1], sight[2]])
        eye, aim = (level, sight) if is_usable(level, sight) else (eye, aim)
    if camera is not None:
        ahead = aim if aim is sight else np.array([camera[0], aim[1], camera[2]])
        behind = np.array([ahead[0], camera[1], ahead[2]])
        is_on_line = np.linalg.norm(unit(ahead - camera) - (0, 1, 0)) < 0.03
        eye, aim = (behind, ahead) if is_on_line and is_usable(behind, ahead) else (eye, aim)
    return eye, aim
