"""The combo preview: a fight, seen over the player's shoulder."""

import itertools
from collections import deque
from dataclasses import replace

import numpy as np

from ..ballistics.capsule import Capsule
from ..control.clock import STEP
from ..control.conditions import Condition
from ..control.event_library import all_event_types
from ..control.fighters import bearing, ground_distance, moved, turn_between
from ..control.log import Dropped, HitResolved, Record
from ..control.moveset import Moveset
from ..control.sweep import blade_at
from ..control.take import Input, Take
from ..control.timeline import Event
from ..feel.pose import from_angles, rotate
from ..maths.transforms import Array
from ..maths.vectors import Vec3, mix_points, plus
from .combo_hud import ComboHud
from .dummy import Dummy
from .fight import AIRBORNE, Fight
from .figure import Figure
from .fired import Fired, fired_in
from .hud import AMBER, CENTRE, DIM, RED, Hud, faded, from_hex
from .intent import Intent
from .picture import Drawable, Material, Picture, place_of, placed
from .scenery import Scenery
from .settings import Options
from .shooter import Rumble
from .solids import capsule_matrices, capsule_mesh
from .sprites import Colour, Shape, decal

_FOV = 42.0
_LONGEST_TICK = 0.25  # seconds
_TRAIL_TIME, _SPARK_TIME, _NUMBER_TIME = 0.12, 0.22, 1.0
_HITBOX = Material((1.0, 0.08, 0.06), emission=(0.8, 0.06, 0.05), alpha=0.4)
_PARRY = Material((0.0, 0.7, 0.9), emission=(0.0, 0.56, 0.72), alpha=0.4)
_GUARDS = {
    "invincible": (0.25, 0.65, 1.0, 0.7),
    "super_armour": (0.1, 0.2, 1.0, 0.45),
    "parry": (0.0, 0.8, 0.9, 0.5),
    "block": (0.5, 0.6, 0.95, 0.4),
}


def buttons_of(moveset: Moveset) -> set[str]:
    steps = (step for gestures in moveset.alternatives.values() for g in gestures for step in g.steps)
    return {button for step in steps for button in step.buttons}


class Combo:
    """The combo preview's game. `take` gives the fighters and the seed; input comes through `feed`."""

    def __init__(
        self, figure: Figure, moveset: Moveset, take: Take, options: Options, scenery: Scenery
    ) -> None:
        self.figure, self.scenery, self.fight = figure, scenery, Fight(figure, moveset, take, options)
        self.moveset = self.fight.controller.moveset
        self.rumbles: list[Rumble] = []
        self.fired: list[Fired] = []  # every event so far
        self.hud = ComboHud(self.fight.controller)
        self.dummies = {target.name: Dummy(target, figure, moveset) for target in self.fight.arena.targets}
        self._buttons, self._types = buttons_of(moveset), all_event_types(moveset)
        gestures = [gesture for each in moveset.alternatives.values() for gesture in each]
        self._analogue = {button for g in gestures if g.kind == "trigger" for button in g.buttons}
        self._drags = any(gesture.kind == "drag" for gesture in gestures)
        self._flag_keys = {f"flag_{number}": flag for number, flag in enumerate(moveset.flags[:4], 1)}
        self._stick = self._pointer = (0.0, 0.0)
        self._hits: deque[tuple[HitResolved, Vec3]] = deque(maxlen=8)
        self._trail: deque[tuple[float, Vec3, Vec3]] = deque(maxlen=24)
        self._height = max(float(figure.vertices(figure.at_rest)[:, 2].max(initial=0)), 0.3)
        self._orbit = (-72.0, -12.0)
        self._focus, self._yaw, self._distance = self._framing()
        self._pose()

    @property
    def time(self) -> float:
        return self.fight.time

    @property
    def help(self) -> list[tuple[str, str]]:
        """Each button with the commands that it is part of."""
        ends = {
            name: {b for g in each for b in g.buttons} for name, each in self.moveset.alternatives.items()
        }
        uses = {b: [name for name in ends if b in ends[name]] for b in sorted(self._buttons)}
        lines = [(button, f"{button}: {', '.join(names)}"[:26]) for button, names in uses.items()]
        lines += [(action, f"Flag: {flag}"[:26]) for action, flag in self._flag_keys.items()]
        return lines + [("dummy_attack", "The dummy hits back")] * bool(self.moveset.hits)

    def turn_camera(self, turn: tuple[float, float]) -> None:
        self._orbit = (self._orbit[0] + turn[0], min(max(self._orbit[1] + turn[1], -80), 5))

    def lines_for(self, intent: Intent, seconds: float) -> list[Input]:
        now, lines = self.time, []
        if (stick := (round(intent.tilt[0], 2), round(intent.tilt[1], 2))) != self._stick:
            self._stick = stick
            lines.append(Input(now, stick=stick))
        if self._drags and intent.pointer != self._pointer:
            self._pointer = intent.pointer
            lines.append(Input(now, pointer=intent.pointer))
        pulled = {name: round(value, 2) for name, value in intent.triggers.items() if name in self._analogue}
        lines += [Input(now, trigger=pulled)] if pulled else []
        for action, is_down in intent.changes:
            if action in self._buttons and action not in pulled:
                lines.append(Input(now, press=action) if is_down else Input(now, release=action))
            elif action == "dummy_attack" and is_down and self.moveset.hits and not self.fight.coming_blow():
                lines.append(Input(now + self.fight.options.wind_up, hit_by=next(iter(self.moveset.hits))))
            elif is_down and (flag := self._flag_keys.get(action)):
                lines.append(Input(now, flags={flag: flag not in self.state.flags}))
        return lines + self._jump_lines(seconds)

    def _jump_lines(self, seconds: float) -> list[Input]:
        """Stands in for a game's physics: `airborne` is set from a `jump` command until the landing."""
        base, is_set = self.state.base, AIRBORNE in self.state.flags
        if is_set and not self.fight.arena.player.airborne:
            return [Input(self.time, flags={AIRBORNE: False})]
        if is_set or AIRBORNE not in self.moveset.flags or not base or (base.command or "").lower() != "jump":
            return []
        clip, moves = self.moveset.clips[base.clip], self.moveset.weapons[self.state.weapon]
        # A clip whose `next` asks for the flag is a crouch, and the jump begins as it ends.
        is_crouch = any(Condition(AIRBORNE) in each.when for each in clip.next)
        left = (clip.duration - 3 * STEP if is_crouch else 0.0) - base.position
        is_first = any((move.command, move.clip) == (base.command, base.clip) for move in moves)
        if not (is_first and seconds > 0 and -_LONGEST_TICK <= left < seconds):
            return []
        return [Input(self.time + max(left, 0.0), flags={AIRBORNE: True})]

    def feed(self, line: Input) -> None:
        self.fight.feed(line)

    def advance_to(self, time: float) -> None:
        before = self.time
        while self.fight.is_due(time):
            for record in self.fight.step():
                self._notice(record)
        if blow := self.fight.coming_blow():
            self.dummies[self.fight.dummy.name].wind_up(blow, self.time)
        share = 1 - 0.5 ** ((self.time - before) / 0.15)
        focus, yaw, distance = self._framing()
        self._focus = mix_points(self._focus, focus, share)
        self._yaw += turn_between(self._yaw, yaw) * share
        self._distance += (distance - self._distance) * share
        self._pose()

    def recording(self, lines: list[Input]) -> Take:
        return replace(self.fight.take, duration=self.time, input=tuple(lines))

    def picture(self, aspect: float) -> Picture:
        picture, events = Picture(self._camera(), _FOV, Hud(aspect)), self.state.open_events
        tint = next((_GUARDS[event.type] for event in events if event.type in _GUARDS), (0.0, 0.0, 0.0, 0.0))
        skin = self.figure.skin(self.worlds)
        for name, is_visible in self.fight.arena.weapons_visible.items():
            if not is_visible and name in self.figure.index:
                skin[self.figure.index[name], :3, :3] = 0
        dummies = (dummy.drawable(self.fight.game_time, self.time) for dummy in self.dummies.values())
        picture.drawables += [*self.scenery.drawables, Drawable(self.figure.mesh, skin, tint=tint), *dummies]
        for event in events:
            self._draw_event(picture, event)
        self._draw_wind_up(picture)
        self._draw_effects(picture)
        self.hud.draw(picture.hud, self.state, self.fight.dummy, self.fight.arena.player)
        return picture

    def _notice(self, record: Record) -> None:
        self.fired += fired_in([record])
        if isinstance(record, HitResolved):
            arena = self.fight.arena
            victim = self.dummies[record.victim].fighter if record.victim in self.dummies else arena.player
            other = self.fight.dummy if victim is arena.player else arena.player
            point = moved(victim.position, bearing(victim.position, other.position), 0.25)
            self._hits.append((record, plus(point, (0, 0, 0.62 * self._height))))
            if record.outcome in ("hit", "blocked"):
                self.rumbles.append((min(0.4 + 4 * record.hit_stop, 1.0), 0.7, 0.06 + record.hit_stop))
                if record.victim in self.dummies:
                    self.dummies[record.victim].react(record, self.fight.game_time)
        if isinstance(record, HitResolved | Dropped):
            self.hud.notice(record)

    def _pose(self) -> None:
        self.state = self.fight.state
        self.hud.follow(self.state)
        plays = self.fight.plays()
        self.worlds = self.figure.worlds(
            self.figure.pose(plays), self.fight.place(self.fight.arena.player, plays)
        )
        swinging = (self._along(e) for e in self.state.open_events if e.type in ("hitbox", "trail"))
        now = self.fight.game_time
        if (ends := next(filter(None, swinging), None)) and not (self._trail and self._trail[-1][0] == now):
            self._trail.append((now, *ends))

    def _along(self, event: Event) -> tuple[Vec3, Vec3] | None:
        """The two ends of the attack shape or else the bone that an event names."""
        if shape := self._shape(event):
            return shape.start, shape.end
        bone = event.params.get("bone") or event.params.get("name", "")
        if bone not in self.figure.lengths:
            return None
        world = self.worlds[self.figure.index[bone]]
        return place_of(world), plus(place_of(world), tuple(world[:3, 1].tolist()), self.figure.lengths[bone])

    def _shape(self, event: Event) -> Capsule | None:
        """An open event's attack shape, where the controller has it."""
        player = self.fight.arena.player
        for playing in filter(None, (self.state.base, *self.state.layers.values())):
            clip = self.moveset.clips[playing.clip]
            if event in clip.events and (path := clip.motion.shapes.get(event.params.get("box", ""))):
                return Capsule(*blade_at(path.at(playing.time), clip.motion, playing.time, player))
        return None

    def _framing(self) -> tuple[Vec3, float, float]:
        here, there = self.fight.arena.player.position, self.fight.dummy.position
        gap = min(ground_distance(here, there), 6.0)
        x, y, _ = moved(here, bearing(here, there), 0.45 * gap)
        return (x, y, 0.42 * self._height), bearing(here, there), 2.45 * self._height + 0.45 * gap

    def _camera(self) -> Array:
        shake, yaw, pitch = self.state.camera, self._yaw + self._orbit[0], self._orbit[1]
        boom = (shake["ped_x"], shake["dolly"] - self._distance, shake["ped_y"])
        location = plus(self._focus, rotate(from_angles(yaw, pitch, 0), boom))
        return placed(location, from_angles(yaw + shake["yaw"], pitch + shake["pitch"], shake["roll"]))

    def _draw_event(self, picture: Picture, event: Event) -> None:
        player, colour = self.fight.arena.player, from_hex(self._types[event.type].colour)
        feet = (player.position[0], player.position[1], 0.01)
        if event.type in ("hitbox", "parry") and (capsule := self._shape(event)):
            mesh = capsule_mesh((_HITBOX if event.type == "hitbox" else _PARRY,))
            picture.drawables.append(Drawable(mesh, capsule_matrices([capsule]), "ghost"))
        elif event.type == "hitbox":
            # The sector is what decides a hit. The capsule shows which bone a game would put the box on.
            self._draw_sector(picture, event.params["reach"], event.params["arc"], faded(colour, 0.3))
            if ends := self._along(event):
                shape = capsule_matrices([Capsule(*ends, 0.065 * self._height)])
                picture.drawables.append(Drawable(capsule_mesh((_HITBOX,)), shape, "ghost"))
        elif event.type in ("parry", "block") and event.type not in self.moveset.event_types:
            self._draw_sector(picture, 1.0, event.params["arc"], faded(colour, 0.35))
        elif event.type in ("distance_magnet", "turn_magnet"):
            reach = max(event.params["range"], 0.05)
            picture.sprites.rows.append(decal(feet, (0, 0, 1), reach, colour, Shape.DISC, 1 - 0.04 / reach))
            if ground_distance(feet, self.fight.dummy.position) <= reach:
                picture.sprites.streak((feet, (*self.fight.dummy.position[:2], 0.01)), 0.05, colour)
        elif event.type in _GUARDS:
            picture.sprites.rows.append(decal(feet, (0, 0, 1), 0.4 * self._height, colour, Shape.DISC, 0.88))

    def _draw_wind_up(self, picture: Picture) -> None:
        """A ring that closes on the player's own as the dummy's blow lands."""
        right, forward, _ = self.fight.arena.player.position
        for share in (dummy.wound(self.time) for dummy in self.dummies.values()):
            for size in () if share is None else (1.0, 3.0 - 2 * share):
                radius = 0.3 * self._height * size
                ring = decal((right, forward, 0.012), (0, 0, 1), radius, RED, Shape.DISC, 1 - 0.05 / radius)
                picture.sprites.rows.append(ring)

    def _draw_sector(self, picture: Picture, reach: float, arc: float, colour: Colour) -> None:
        player = self.fight.arena.player
        centre = (player.position[0], player.position[1], 0.01)
        rim = [
            moved(centre, player.yaw + arc * share, reach) for share in np.linspace(-0.5, 0.5, 25).tolist()
        ]
        for start in range(0, 24, 2):
            picture.sprites.quad((centre, *rim[start : start + 3]), colour)

    def _draw_effects(self, picture: Picture) -> None:
        sprites = picture.sprites
        for (then, hilt, tip), (now, next_hilt, next_tip) in itertools.pairwise(self._trail):
            if (age := (self.fight.game_time - now) / _TRAIL_TIME) < 1 and now - then < _TRAIL_TIME:
                sprites.quad((hilt, next_hilt, next_tip, tip), (0.85, 0.93, 1.0, 0.6 * (1 - age)), Shape.FADE)
        for projectile in self.fight.arena.projectiles:
            radius = max(projectile.params["radius"], 0.1)
            sprites.facing(projectile.position, 2.5 * radius, (1.0, 0.5, 0.15, 0.6), Shape.GLOW)
            flicker = int(projectile.age * 30) % 8
            sprites.facing(projectile.position, 2 * radius, (1.0, 0.6, 0.2, 1.0), Shape.STAR, flicker)
        for hit, point in self._hits:
            age = self.time - hit.time
            if hit.outcome != "evaded" and (glow := 1 - age / _SPARK_TIME) > 0:
                size = self._height * (0.3 - 0.12 * glow)
                sprites.facing(
                    point, size, (1.0, 0.62, 0.2, min(1.6 * glow, 1)), Shape.STAR, int(hit.time * 60) % 8
                )
                picture.flash = (*point, glow)
            if age < _NUMBER_TIME and (spot := picture.on_screen(point)):
                x, y, opacity = spot[0] + 230, spot[1] + 30 + 190 * age, 4 * (1 - age / _NUMBER_TIME)
                words = [hit.reaction, hit.paired, *hit.statuses] if hit.outcome == "hit" else []
                headline = f"{hit.damage:.0f}" if hit.outcome == "hit" else hit.outcome.upper()
                picture.hud.text(headline, x, y, 44, faded(AMBER, opacity), CENTRE)
                detail = ", ".join(word.replace("_", " ") for word in words if word not in ("none", "hit"))
                picture.hud.text(detail, x, y - 24, 19, faded(DIM, opacity), CENTRE)
