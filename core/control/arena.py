"""The player and some training dummies: where magnets, hitboxes and projectiles do their work."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..data.document import from_data
from ..maths.curves import Curve
from .camera import Camera
from .clock import EPSILON, STEP, Clock
from .combat import Blow, guard_of, resolve
from .fighters import Fighter, Stats, bearing, ground_distance, moved, turn_between, turned
from .hits import AttackType, CameraMotion, Hit, HitStop
from .log import HitResolved, Record
from .moveset import Moveset
from .playback import Span
from .projectiles import Projectile
from .timeline import Event

PLAYER = "player"
_NEEDS_TARGETS = ("hitbox", "distance_magnet", "turn_magnet")


class Arena:
    def __init__(
        self,
        moveset: Moveset,
        player: Stats,
        targets: Mapping[str, Stats],
        seed: int,
        clock: Clock,
        log: list[Record],
    ) -> None:
        self.player = Fighter(PLAYER, player)
        self.targets = [Fighter(name, stats) for name, stats in targets.items()]
        for target in self.targets:
            if target.stats.yaw is None:
                target.yaw = bearing(target.position, player.position)
        self.projectiles: list[Projectile] = []
        self.weapons_visible: dict[str, bool] = {}
        self.camera = Camera(seed)
        self._moveset, self._clock, self._log = moveset, clock, log
        self._curves: dict[str, Curve] = {}

    def act(self, event: Event, stage: int) -> None:
        params = event.params
        if event.type == "projectile":
            self.projectiles.append(Projectile(params, self.player, stage))
        elif event.type == "weapon_visible":
            self.weapons_visible[params["weapon"]] = params["visible"]
        elif event.type in ("camera_shake", "camera_closeup"):
            self.camera.add(CameraMotion(**params))
        elif event.type == "buff" and (
            fighter := self.player if params["target"] == "self" else self._nearest()
        ):
            fighter.give(params["name"])

    def swing(self, spans: Sequence[Span]) -> HitResolved | None:
        """Lands the open hitboxes on whoever is newly in reach. Stops at a parry, and returns it."""
        for span in spans:
            if span.event.type != "hitbox":
                continue
            for target in self.targets:
                if target.name not in span.struck and self._in_reach(span.event, target):
                    yaw = bearing(self.player.position, target.position)
                    blow = self._blow(span.event.params["hit"], self.player, target, yaw, span.playback.stage)
                    result = self._land(blow, len(span.struck))
                    span.struck.add(target.name)
                    if result.outcome == "parried":
                        return result
        return None

    def land_projectiles(self) -> None:
        for projectile in self.projectiles:
            # It flies on through whoever is invincible.
            for target in projectile.touches([t for t in self.targets if not t.stats.invincible]):
                if projectile.params["spawns"] == "buff":
                    target.give(projectile.params["name"])
                    continue
                yaw = projectile.heading_to(target)
                self._land(
                    self._blow(projectile.params["hit"], self.player, target, yaw, projectile.stage),
                    projectile.hits,
                )
                projectile.hits += 1
        self.projectiles = [projectile for projectile in self.projectiles if not projectile.is_over]

    def hit_player(self, hit: str, spans: Sequence[Span]) -> HitResolved:
        """The nearest target attacks; without one, the blow comes from the front."""
        front = Stats(position=moved(self.player.position, self.player.yaw, 1.0))
        attacker = self._nearest() or Fighter("enemy", front)
        blow = self._blow(hit, attacker, self.player, bearing(attacker.position, self.player.position), 0)
        return self._land(blow, 0, [span.event for span in spans])

    def next_change(self, spans: Sequence[Span]) -> float:
        """While anything moves, the next point of a fixed grid, so that the tick rate plays no part."""
        is_busy = self.projectiles or any(fighter.is_moving for fighter in (self.player, *self.targets))
        if not is_busy and not (self.targets and any(span.event.type in _NEEDS_TARGETS for span in spans)):
            return math.inf
        return (math.floor((self._clock.real + 2 * EPSILON) / STEP) + 1) * STEP - self._clock.real

    def elapse(self, seconds: float, spans: Sequence[Span]) -> None:
        self.camera.elapse(seconds)
        game_seconds = seconds * self._clock.rate
        for span in spans:
            if span.event.type in ("distance_magnet", "turn_magnet"):
                self._pull(span.event, game_seconds * self._strength(span.event, span.progress(seconds / 2)))
        for fighter in (self.player, *self.targets):
            if fighter.is_moving:
                fighter.elapse(game_seconds)
        for projectile in self.projectiles:
            projectile.fly(game_seconds, self.targets)

    def _pull(self, magnet: Event, seconds: float) -> None:
        player, target, params = self.player, self._nearest(), magnet.params
        if (
            target is None
            or (distance := ground_distance(player.position, target.position)) > params["range"]
        ):
            return
        yaw = bearing(player.position, target.position)
        if magnet.type == "turn_magnet":
            player.yaw = turned(player.yaw, yaw, params["turn_rate"] * seconds)
        else:
            step = min(params["speed"] * seconds, max(distance - params["gap"], 0.0))
            player.position = moved(player.position, yaw, step)

    def _strength(self, magnet: Event, progress: float) -> float:
        if (data := magnet.params["curve"]) is None:
            return 1.0
        if (key := repr(data)) not in self._curves:
            self._curves[key] = Curve.from_node(from_data(data, magnet.type))
        return max(self._curves[key](progress), 0.0)

    def _in_reach(self, hitbox: Event, target: Fighter) -> bool:
        here, there, reach = self.player.position, target.position, hitbox.params["reach"]
        is_level = -target.stats.height <= there[2] - here[2] <= self.player.stats.height + reach
        is_near = ground_distance(here, there) <= reach + target.stats.radius + EPSILON
        is_ahead = (
            abs(turn_between(self.player.yaw, bearing(here, there))) <= hitbox.params["arc"] / 2 + EPSILON
        )
        return bool(is_level and is_near and is_ahead)

    def _nearest(self) -> Fighter | None:
        return min(
            self.targets, key=lambda t: ground_distance(self.player.position, t.position), default=None
        )

    def _blow(self, hit: str, attacker: Fighter, victim: Fighter, yaw: float, stage: int) -> Blow:
        return Blow(hit, self._moveset.hits.get(hit, Hit()), attacker, victim, yaw, stage)

    def _land(self, blow: Blow, earlier_hits: int, open_events: Sequence[Event] = ()) -> HitResolved:
        result = resolve(blow, guard_of(blow.victim.stats, open_events), self._clock.real)
        if result.outcome == "hit":
            kind = self._moveset.attack_types.get(blow.hit.attack_type, AttackType())
            stop = blow.hit.hit_stop
            seconds = stop.time * stop.decay**earlier_hits
            self._stop_time(stop, seconds)
            self.camera.add(blow.hit.camera)
            result = replace(result, hit_stop=seconds, effect=kind.effect, sound=kind.sound)
        self._log.append(result)
        return result

    def _stop_time(self, stop: HitStop, seconds: float) -> None:
        def rate(part: float) -> float:
            return stop.rate + (1 - stop.rate) * (stop.curve(part) if stop.curve else 0.0)

        # Hit-stops never add up: the one that ends last holds.
        if seconds > self._clock.hit_stop.remaining:
            self._clock.hit_stop.follow(rate, seconds, 1.0)
