"""Whoever can hit or be hit: an upright cylinder with health and poise.

Positions are [right, forward, up] in metres. A yaw of 0 faces forward, and a positive one turns right.
"""

import math
from dataclasses import dataclass

from ..data.params import REQUIRED, param
from ..maths.vectors import Vec3, minus, plus

GRAVITY = 9.81
PUSH_TIME = 0.2  # seconds that a knock-back slides for
STATUS_THRESHOLD = 100.0


@dataclass(frozen=True)
class Hurtbox:
    name: str = param(REQUIRED, "what a hit here is called")
    start: Vec3 = param(
        REQUIRED, "one round end's centre, as [right, forward, up] from its feet", "m", -100, 100
    )
    end: Vec3 = param(REQUIRED, "the other end's centre", "m", -100, 100)
    radius: float = param(0.1, "Half its thickness", "m", 0, 100)
    multiplier: float = param(1.0, "What a hit here multiplies damage by", "×", 0, 100)


@dataclass(frozen=True)
class Stats:
    position: Vec3 = param((0.0, 0.0, 0.0), "Where it starts, as [right, forward, up]", "m", -1e4, 1e4)
    yaw: float | None = param(
        None, "The way that it faces; a target faces the player unless set", "°", -360, 360
    )
    radius: float = param(0.4, "Half its width", "m", 0, 100)
    height: float = param(1.8, "Its height", "m", 0, 100)
    health: float = param(100.0, "The damage that it can take", "", 0, 1e12)
    power: float = param(10.0, "The damage of its hits at a coefficient of 1", "", 0, 1e6)
    poise: float = param(0.0, "The poise damage that it takes before it does more than flinch", "", 0, 1e6)
    defence: dict[str, float] = param({}, "Multiplies the damage of each attack type", "×", 0, 1000)
    thresholds: dict[str, float] = param(
        {}, "The build-up that sets off each status; 100 unless set", "", 0, 1e6
    )
    invincible: bool = param(False, "Every hit passes through it")
    parry: bool = param(False, "It parries every hit from the front")
    super_armour: bool = param(False, "Hits only make it flinch")
    damage_taken: float = param(1.0, "Multiplies all damage to it", "×", 0, 1000)
    block: bool = param(False, "It blocks every hit from the front")
    hurtboxes: tuple[Hurtbox, ...] = param((), "Capsules that attack shapes hit in place of its cylinder")


class Fighter:
    def __init__(self, name: str, stats: Stats) -> None:
        self.name, self.stats = name, stats
        self.position, self.yaw = stats.position, stats.yaw or 0.0
        self.health, self.poise = stats.health, stats.poise
        self.build_up: dict[str, float] = {}
        self.buffs: dict[str, int] = {}  # the stacks of each
        self.is_dead = False
        self.airborne = False
        self.gravity_scale = 1.0
        self._rise = 0.0
        self._slide = (0.0, 0.0)  # a yaw and a speed
        self._slide_time = 0.0

    @property
    def is_moving(self) -> bool:
        return self.airborne or self._slide_time > 0

    @property
    def chest(self) -> Vec3:
        x, y, z = self.position
        return x, y, z + 0.6 * self.stats.height

    def to_world(self, point: Vec3) -> Vec3:
        """A point given as [right, forward, up] from its feet."""
        return plus(self.position, yawed(point, self.yaw))

    def to_own(self, point: Vec3) -> Vec3:
        return yawed(minus(point, self.position), -self.yaw)

    def revive(self) -> None:
        if self.is_dead:
            self.build_up, self.buffs = {}, {}
        self.health, self.poise, self.is_dead = self.stats.health, self.stats.poise, False

    def push(self, yaw: float, distance: float) -> None:
        self._slide, self._slide_time = (yaw, distance / PUSH_TIME), PUSH_TIME

    def launch(self, speed: float) -> None:
        self.airborne, self._rise = True, speed

    def elapse(self, seconds: float) -> None:
        sliding = min(seconds, self._slide_time)
        self._slide_time -= sliding
        x, y, z = moved(self.position, self._slide[0], self._slide[1] * sliding)
        if self.airborne:
            gravity, ground = GRAVITY * self.gravity_scale, self.stats.position[2]
            z += (self._rise - gravity * seconds / 2) * seconds
            self._rise -= gravity * seconds
            if z <= ground and self._rise <= 0:
                z, self.airborne, self.gravity_scale = ground, False, 1.0
        self.position = (x, y, z)


def bearing(start: Vec3, end: Vec3) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def ground_distance(start: Vec3, end: Vec3) -> float:
    return math.hypot(end[0] - start[0], end[1] - start[1])


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one yaw to another, from -180 to 180."""
    return (end - start + 180) % 360 - 180


def turned(start: float, end: float, most: float) -> float:
    return start + min(max(turn_between(start, end), -most), most)


def moved(start: Vec3, yaw: float, distance: float, pitch: float = 0.0) -> Vec3:
    yaw, pitch = math.radians(yaw), math.radians(pitch)
    flat = distance * math.cos(pitch)
    return (
        start[0] + flat * math.sin(yaw),
        start[1] + flat * math.cos(yaw),
        start[2] + distance * math.sin(pitch),
    )


def yawed(point: Vec3, yaw: float) -> Vec3:
    sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    return point[0] * cosine + point[1] * sine, point[1] * cosine - point[0] * sine, point[2]
