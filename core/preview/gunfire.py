"""Bullets in the air, and what they leave: marks, sparks and damage. Nothing here grows with the shots."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from ..ballistics.bullet import Bullet, Impact
from ..ballistics.effects import HitEffect, HitEffects
from ..ballistics.routes import Route
from ..feel.profile import Profile
from ..feel.shots import Shot
from ..maths.vectors import plus
from .hud import AMBER, CENTRE, WHITE, faded
from .picture import Picture
from .scenery import Scenery
from .sprites import ROW_LENGTH, Shape, decal

MAX_MARKS = 256

_MAX_BULLETS = 128
_BURN_TIME = 0.7  # of a tracer, which is a dot by then and costs as much as a near one
_SPARK_TIME, _NUMBER_TIME = 0.3, 0.9
_TRACER, _SPARK, _DUST = (1.0, 0.72, 0.3, 1.0), (1.0, 0.62, 0.2, 1.0), (0.62, 0.6, 0.56, 0.7)


class Landed(NamedTuple):
    time: float
    impact: Impact
    effect: HitEffect | None
    number: int  # of impacts before it


class Gunfire:
    def __init__(self, scenery: Scenery, profile: Profile, seed: int) -> None:
        self.effects = HitEffects(profile.hit_effects, seed)
        self.sparks: deque[Landed] = deque(maxlen=12)
        self.hits: deque[Landed] = deque(maxlen=12)  # on hurtboxes
        self.damage = self._tally = 0.0
        self._scenery = scenery
        self._bullets: deque[tuple[Shot, Bullet]] = deque(maxlen=_MAX_BULLETS)
        self._marks = np.zeros((MAX_MARKS, ROW_LENGTH), "f4")
        self._marked = self._impacts = 0

    def fire(self, shot: Shot, route: Route, profile: Profile) -> None:
        self._bullets.append((shot, Bullet(profile.bullet, route, shot.number)))

    def advance_to(self, time: float) -> list[Landed]:
        """Flies the bullets on to a time, and returns the new hits on hurtboxes."""
        world, targets, found = self._scenery.world, self._scenery.targets, []
        for shot, bullet in self._bullets:
            if bullet.flying and (impact := bullet.advance(time - shot.time, world, targets)):
                found.append((shot.time + impact.time, impact, shot.in_burst > 0))
        landed = [self._land(*entry) for entry in sorted(found, key=lambda entry: entry[0])]
        kept = [entry for entry in self._bullets if entry[1].flying or _glows(entry[1], time - entry[0].time)]
        self._bullets = deque(kept, _MAX_BULLETS)
        return [entry for entry in landed if entry.impact.hitbox]

    def draw(self, picture: Picture, time: float) -> None:
        sprites = picture.sprites
        sprites.decals = self._marks[: self._marked]
        for shot, bullet in self._bullets:
            if (left := 1 - (time - shot.time) / _BURN_TIME) > 0:
                sprites.streak(bullet.streak(time - shot.time), 0.005, faded(_TRACER, 3 * left))
        for start, impact, effect, _ in self.sparks:
            if effect and (age := (time - start) / _SPARK_TIME) < 1:
                size, puff = 0.16 * effect.scale, plus(impact.point, impact.normal, 0.15 * age)
                sprites.facing(
                    puff, size * (0.5 + 1.1 * math.sqrt(max(age, 0))), faded(_DUST, 1 - age), Shape.GLOW
                )
                if age < 0.35:
                    sprites.facing(
                        impact.point, size * (1 + age), faded(_SPARK, 2 - 5 * age), Shape.STAR, effect.variant
                    )
        if self.hits:
            self._draw_tally(picture, self.hits[-1], time)

    def _draw_tally(self, picture: Picture, last: Landed, time: float) -> None:
        """Draws the damage as one number that counts up, since one for each hit could not be read."""
        impact = last.impact
        if (age := (time - last.time) / _NUMBER_TIME) < 1 and (spot := picture.on_screen(impact.point)):
            is_bold = impact.hitbox is not None and impact.hitbox.multiplier > 1
            colour, size = faded(AMBER if is_bold else WHITE, 3 - 3 * age), 42 + 14 * max(1 - 10 * age, 0)
            picture.hud.text(
                f"{self._tally:.0f}", spot[0] + 110, spot[1] + 40 + 50 * age, size, colour, CENTRE
            )

    def _land(self, time: float, impact: Impact, in_burst: bool) -> Landed:
        landed = Landed(time, impact, self.effects.hit(time, impact.distance, in_burst), self._impacts)
        self._impacts += 1
        if landed.effect:
            self.sparks.append(landed)
        if impact.hitbox:
            last = self.hits[-1] if self.hits else None
            runs_on = last is not None and last.impact.name == impact.name and time - last.time < _NUMBER_TIME
            self._tally = self._tally * runs_on + impact.damage
            self.hits.append(landed)
            self.damage += impact.damage
        else:
            # Larger than life, and more so far away: a spray pattern must be readable from where it was shot.
            radius = 0.02 + 0.0028 * min(impact.distance, 60)
            point = plus(impact.point, impact.normal, 0.002 + 0.0003 * impact.distance)
            self._marks[self._marked % MAX_MARKS] = decal(
                point, impact.normal, radius, WHITE, Shape.HOLE, landed.number % 16
            )
            self._marked += 1
        return landed


def _glows(bullet: Bullet, age: float) -> bool:
    return bullet.has_tracer and age < _BURN_TIME
