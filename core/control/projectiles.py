"""What a `projectile` event spawns, how it flies and whom it touches."""

import math
from collections.abc import Sequence
from typing import Any

from ..maths.vectors import Vec3, mix_points
from .clock import reached
from .fighters import Fighter, bearing, ground_distance, moved, turned
from .hits import Spawn

MAX_GENERATIONS = 6  # so that one which spawns itself comes to an end


class Projectile:
    def __init__(self, params: dict[str, Any], owner: Fighter, stage: int, start: Vec3, yaw: float) -> None:
        self.params, self.stage = params, stage
        self.position = self._origin = self._before = start
        self.yaw, self.pitch = yaw, params["pitch"]
        self.generation = 1
        self.since_cast = 0.0  # its age and that of all which spawned it
        self.age = 0.0
        self.hits = 0
        self._owner = owner
        self.is_spent = False
        self._touched: dict[str, tuple[int, float]] = {}  # how often, and at what age last

    @property
    def is_over(self) -> bool:
        has_landed = self.params["path"] == "arc" and self.position[2] < self._owner.stats.position[2]
        return self.is_spent or has_landed or reached(self.age, self.params["lifetime"])

    @property
    def flies(self) -> bool:
        return self.params["spawns"] in ("projectile", "buff")

    def fly(self, seconds: float, targets: Sequence[Fighter]) -> None:
        params = self.params
        seconds = min(seconds, params["lifetime"] - self.age)
        self.age += seconds
        self.since_cast += seconds
        self._before = self.position
        if not self.flies:
            return
        if params["path"] == "homing":
            self._home(seconds, targets)
            self.position = moved(self.position, self.yaw, params["speed"] * seconds, self.pitch)
        elif params["path"] == "boomerang":
            part = self.age / params["lifetime"]
            start = mix_points(self._origin, self._owner.chest, part)
            self.position = moved(start, self.yaw, params["speed"] * self.age * (1 - part), self.pitch)
        else:
            x, y, z = moved(self._origin, self.yaw, params["speed"] * self.age, self.pitch)
            drop = params["gravity"] * self.age**2 / 2 if params["path"] == "arc" else 0
            self.position = (x, y, z - drop)

    def spawn(self, kind: Spawn | None, struck: Fighter | None = None) -> list["Projectile"]:
        """The projectile of that kind, if any, that goes on from here, or from where this one struck."""
        if kind is None or self.generation == MAX_GENERATIONS:
            return []
        right, forward, up = self._nearest_to(struck) if struck else self.position
        start = (right, forward, max(up, self._owner.stats.position[2]))
        child = Projectile(vars(kind), self._owner, self.stage, start, self.yaw)
        child.generation, child.since_cast = self.generation + 1, self.since_cast
        return [child]

    def heading_to(self, target: Fighter) -> float:
        """The yaw along which its blow reaches the target."""
        if not self.flies:
            return bearing(self.position, target.position)
        return (
            bearing(self._before, self.position) if ground_distance(self._before, self.position) else self.yaw
        )

    def touches(self, targets: Sequence[Fighter]) -> list[Fighter]:
        """The targets that it hits now, in the order of its flight. Each counts against its hit count."""
        params, touched = self.params, []
        for target in sorted(targets, key=lambda target: ground_distance(self._before, target.position)):
            count, last = self._touched.get(target.name, (0, -math.inf))
            is_ready = count < params["hit_count"] and reached(self.age, last + params["rehit_interval"])
            if params["spawns"] != "dummy" and not self.is_spent and is_ready and self._meets(target):
                self._touched[target.name] = (count + 1, self.age)
                self.is_spent = self.flies and not params["piercing"] and count + 1 == params["hit_count"]
                touched.append(target)
        return touched

    def _home(self, seconds: float, targets: Sequence[Fighter]) -> None:
        goal = min(
            (target.chest for target in targets), key=lambda at: math.dist(at, self.position), default=None
        )
        if goal:
            most = self.params["turn_rate"] * seconds
            rise = math.degrees(math.atan2(goal[2] - self.position[2], ground_distance(self.position, goal)))
            self.yaw = turned(self.yaw, bearing(self.position, goal), most)
            self.pitch = turned(self.pitch, rise, most)

    def _nearest_to(self, target: Fighter) -> Vec3:
        # The whole of the last step counts, so that a fast one cannot jump over a target.
        (x0, y0, _), (x1, y1, _), (x, y, _) = self._before, self.position, target.position
        squared = (x1 - x0) ** 2 + (y1 - y0) ** 2
        part = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / squared if squared else 1.0
        return mix_points(self._before, self.position, min(max(part, 0.0), 1.0))

    def _meets(self, target: Fighter) -> bool:
        nearest, radius = self._nearest_to(target), self.params["radius"]
        is_level = -radius <= nearest[2] - target.position[2] <= target.stats.height + radius
        return bool(is_level and ground_distance(nearest, target.position) <= radius + target.stats.radius)
