"""The shooter preview: the weapon, with a body to carry it and a range to shoot at."""

import itertools
import math
from collections import deque

import numpy as np

from ..ballistics.routes import sight_route, third_person_route
from ..control.log import Dropped
from ..feel.ads import lens_ratio
from ..feel.blend import MOMENT
from ..feel.frame import Frame
from ..feel.geometry import Geometry
from ..feel.pose import rotate
from ..feel.profile import Profile
from ..feel.shots import Shot
from ..feel.take import Input, Take
from ..maths.transforms import Array, transform_points
from ..maths.vectors import Vec3, minus, plus
from ..rig import names
from ..weapon.clips import GunClips
from ..weapon.weapon import Weapon
from . import shooter_hud
from .figure import Figure
from .fired import Fired, fired_in
from .gunfire import Gunfire
from .hud import Hud
from .intent import Intent
from .picture import Drawable, Picture, place_of, placed
from .scenery import Scenery
from .sprites import Shape
from .walker import JUMP_TIME, Walker

Rumble = tuple[float, float, float]  # the heavy motor, the light one, and seconds

_STEEPEST = 88.0
_FLASH_TIME = 0.04
_HINTS = {
    "fire_mode": "The gun has one fire mode. Add others under Fire in the Feel panel.",
    "play_clip": "Select a ticked clip of your own in the Clips panel first.",
}
_WALL_MARGIN = 0.05  # metres


class Shooter:
    """The shooter preview's game: `feed` it in order, and `advance_to` each tick. It is in view space."""

    HELP = (
        *(("fire", "Fire"), ("aim", "Aim"), ("reload", "Reload"), ("sprint", "Sprint")),
        *(("inspect", "Inspect"), ("holster", "Holster, draw"), ("fire_mode", "Next fire mode")),
        *(("play_clip", "Play the selected clip"), ("peek_left peek_right", "Peek")),
        *(("hold_breath", "Hold breath, aiming"), ("jump", "Jump"), ("crouch prone", "Crouch, prone")),
        *(("sight", "Next sight"), ("view", "Third person")),
    )

    def __init__(
        self,
        figure: Figure,
        clips: GunClips,
        geometry: Geometry,
        profile: Profile,
        seed: int,
        scenery: Scenery,
    ) -> None:
        self.figure, self.scenery = figure, scenery
        self.weapon = Weapon(profile, geometry, seed, clips)
        self.selected = ""  # the clip that is chosen in the clip list
        self.notice = -math.inf, ""  # when a key last did nothing, and why
        self.walker, self.gunfire = Walker(scenery, profile.ads), Gunfire(scenery, profile, seed)
        self.sight, self.last_shot = geometry.sights[0].name, -math.inf
        self.shots = 0
        self.rumbles: list[Rumble] = []
        self.fired: list[Fired] = []  # every event and shot so far
        self.has_arms = any(map(names.is_arm, figure.index))
        self._is_firing = self._is_sprinting = False
        self._waiting: deque[Input] = deque()
        self._root = figure.index[names.HP_ROOT]
        parent = figure.parents[self._root]
        self._above_root = figure.space if parent is None else figure.at_rest[parent]
        self._below_root = np.linalg.inv(self._above_root)
        self._from_rest = np.linalg.pinv(figure.at_rest)
        self._pose(self.weapon.frame_at(0.0))

    @property
    def time(self) -> float:
        return self.weapon.time

    def retune(self, profile: Profile) -> None:
        self.weapon.profile = profile
        self.gunfire.effects.params = profile.hit_effects
        self.walker.take_in(Input(self.time), profile.ads)

    def lines_for(self, intent: Intent, seconds: float) -> list[Input]:
        """The weapon's inputs for what the player now asks, in a tick that will last `seconds`."""
        player, held, now = self.walker.player, intent.held, self.time
        wanted: dict[str, object] = {
            "aim": "aim" in held,
            "peek": ("peek_right" in held) - ("peek_left" in held),
            "hold_breath": {"hold_breath", "aim"} <= held,
            "move": (round(intent.move[0], 2), round(intent.move[1], 2)),
            "look": self._look(intent.turn, seconds),
            "airborne": player.airborne and now < self.walker.took_off + JUMP_TIME,
            "wall": self._wall(),
        }
        changes: dict[str, object] = {}
        for action in intent.presses:
            if action in ("crouch", "prone"):
                wanted["stance"] = "stand" if player.stance == action else action
            elif action == "jump":
                wanted["airborne"] = player.stance == "stand"
                wanted["stance"] = "stand"
            elif action == "view":
                is_behind = (player.view or self.weapon.profile.ads.view) == "third_person"
                wanted["view"] = "first_person" if is_behind else "third_person"
            elif action == "sight":
                sights = [sight.name for sight in self.weapon.geometry.sights]
                changes["sight"] = sights[(sights.index(self.sight) + 1) % len(sights)]
            else:
                changes |= self._handling(action, held)
        if self._is_sprinting and "sprint" not in held:
            changes["sprint"] = False
        changes |= {name: value for name, value in wanted.items() if value != getattr(player, name)}
        if changes.get("wall") == math.inf:
            changes["wall"] = "none"
        lines = [Input(now, **changes)] if changes else []  # type: ignore[arg-type]

        pulls = [*(is_down for action, is_down in intent.changes if action == "fire"), "fire" in held]
        is_firing = self._is_firing
        for pull in pulls:
            if pull != is_firing:
                lines.append(Input(now, fire=(is_firing := pull)))
        return lines

    def feed(self, action: Input) -> None:
        self.weapon.feed(action)
        self._waiting.append(action)

    def advance_to(self, time: float) -> None:
        profile, seconds = self.weapon.profile, time - self.time
        while self._waiting and self._waiting[0].at <= time + MOMENT:
            action = self._waiting.popleft()
            self.walker.take_in(action, profile.ads)
            self.sight = (action.sight or self.sight).strip().lower()
            self._is_firing = self._is_firing if action.fire is None else action.fire
            self._is_sprinting = self._is_sprinting if action.sprint is None else action.sprint
        frame = self.weapon.advance_to(time)
        self.walker.walk(seconds, frame.heading[0] + frame.camera.yaw, frame.action == "sprint")
        for dropped in (record for record in frame.records if isinstance(record, Dropped)):
            self.notice = time, f"No {dropped.command.partition(' ')[0]}: {dropped.message}."
        self.fired += fired_in(frame.records, frame.shots)
        self.last_shot = frame.shots[-1].time if frame.shots else self.last_shot
        self._pose(frame)
        for shot in frame.shots:
            self._shoot(shot)
        if self.gunfire.advance_to(time):
            self.rumbles.append((0.6, 1.0, 0.06))

    def show(self, frame: Frame) -> None:
        """Poses the gun and the camera for a frame that was worked out elsewhere."""
        self._pose(frame)

    def recording(self, lines: list[Input]) -> Take:
        return Take(max(self.time, 0.001), tuple(lines))

    def picture(self, aspect: float) -> Picture:
        frame, scenery = self.frame, self.scenery
        picture = Picture(
            self.camera, frame.fov, Hud(aspect), has_floor=scenery.has_floor, gun_fov=frame.gun_fov
        )
        gun = Drawable(
            self.figure.mesh, self.figure.skin(self.worlds), "held" if frame.first_person else "actor"
        )
        picture.drawables += [*scenery.drawables, gun]
        if not frame.first_person:
            grip = place_of(self.worlds[self._root])
            hands = [] if self.has_arms else [grip, plus(grip, minus(self.muzzle, grip), 0.45)]
            picture.drawables.append(self.walker.body(self.time, self._viewpoint.eye, hands))
        self.gunfire.draw(picture, self.time)
        if (glow := 1 - (self.time - self.last_shot) / _FLASH_TIME) > 0:
            size = (0.09 + 0.07 * glow) * (1 - 0.3 * frame.aiming)
            picture.sprites.facing(
                self.muzzle, size, (1.0, 0.55, 0.15, 0.5 + glow / 2), Shape.STAR, self.shots % 8
            )
            picture.flash = (*self.muzzle, 0.2 + 0.35 * glow)
        shooter_hud.draw(self, picture.hud)
        return picture

    def _handling(self, action: str, held: frozenset[str]) -> dict[str, object]:
        """What a press asks of the hands."""
        frame, modes = self.frame, self.weapon.profile.fire.choices
        if action in ("reload", "inspect") or (action == "sprint" and "aim" not in held):
            return {action: True}
        if action == "holster":
            return {"equip": frame.action == "holster"}
        if action == "fire_mode" and len(modes) > 1:
            return {action: next((b for a, b in itertools.pairwise(modes) if a == frame.fire_mode), modes[0])}
        if action == "play_clip" and self.selected in self.weapon.clips.timelines:
            return {"play": self.selected}
        if action in _HINTS:
            self.notice = self.time, _HINTS[action]
        return {}

    def _wall(self) -> float:
        """How far ahead of the eye the scenery is, where it could touch the gun."""
        eye, ads = self._viewpoint.eye, self.weapon.profile.ads
        reach = self.weapon.geometry.muzzle[1] + max(ads.hip_offset[1] * ads.strength, 0.0) + _WALL_MARGIN
        start = place_of(eye)
        hit = self.scenery.world(start, plus(start, tuple(eye[:3, 1].tolist()), reach))
        return round(math.dist(start, hit.point), 3) if hit else math.inf

    def _look(self, turn: tuple[float, float], seconds: float) -> tuple[float, float]:
        if seconds <= 0:
            return self.walker.player.look
        frame, ads = self.frame, self.weapon.profile.ads
        # A magnified sight turns slower, so that the hand moves the picture as far as from the hip.
        zoom = math.tan(math.radians(frame.fov) / 2) / math.tan(math.radians(ads.fov) / 2)
        pitch = frame.heading[1] + frame.camera.pitch
        up = min(max(turn[1] * zoom, min(-_STEEPEST - pitch, 0)), max(_STEEPEST - pitch, 0))
        yaw_rate, pitch_rate = (
            round(min(max(a / seconds, -1e5), 1e5), 2) + 0.0 for a in (turn[0] * zoom, up)
        )
        return yaw_rate, pitch_rate

    def _pose(self, frame: Frame) -> None:
        figure, geometry, ads = self.figure, self.weapon.geometry, self.weapon.profile.ads
        self.frame = frame
        self._viewpoint = self.walker.viewpoint(frame.time, frame.heading, frame.camera, frame.aiming, ads)
        turn = frame.gun.rotation
        feel = placed(minus(plus(frame.gun.location, geometry.pivot), rotate(turn, geometry.pivot)), turn)
        eye = placed(frame.eye.location, frame.eye.rotation)
        rig, offset = self._viewpoint.eye @ np.linalg.inv(eye), self._below_root @ feel @ self._above_root
        self.worlds = figure.worlds(figure.pose(frame.plays), rig, {self._root: offset})
        self._keyed = self._keyed_camera(rig, eye)
        self.camera = self._viewpoint.camera @ self._keyed
        index = figure.index.get(names.MUZZLE, figure.index[names.SIGHT])
        self.muzzle: Vec3 = place_of(self.worlds[index])
        if frame.first_person and frame.gun_fov != frame.fov:  # the flash and tracers start where it is drawn
            ratio = lens_ratio(frame.fov, frame.gun_fov)
            redrawn = self.camera @ np.diag([ratio, 1, ratio, 1]) @ np.linalg.inv(self.camera)
            self.muzzle = place_of(redrawn @ self.worlds[index])

    def _keyed_camera(self, rig: Array, eye: Array) -> Array:
        """What the animator's clips add to the view, through HP_Camera_Iron and HP_Camera_Motion."""
        figure = self.figure
        iron = figure.index[names.CAMERA_IRON]
        keyed = self.worlds[iron] @ self._from_rest[iron]
        if (motion := figure.index.get(names.CAMERA_MOTION)) is not None:
            parent = figure.parents[motion]
            above = rig if parent is None else self.worlds[parent] @ self._from_rest[parent]
            keyed = keyed @ np.linalg.inv(above @ figure.at_rest[motion]) @ self.worlds[motion]
        return np.asarray(np.linalg.inv(rig @ eye) @ keyed @ eye)

    def _shoot(self, shot: Shot) -> None:
        profile, scenery = self.weapon.profile, self.scenery
        view = self.walker.viewpoint(shot.time, shot.heading, shot.camera, self.frame.aiming, profile.ads)
        camera = view.camera @ self._keyed
        for x, y, z in transform_points(camera, shot.rays).tolist():
            ends = place_of(camera), (x, y, z), self.muzzle
            route = (
                sight_route(*ends)
                if self.frame.first_person
                else third_person_route(profile.bullet, *ends, scenery.world, scenery.targets)
            )
            self.gunfire.fire(shot, route, profile)
        self.shots += 1
        kick = min(0.3 + 0.2 * abs(profile.recoil.pitch * profile.recoil.strength), 1.0)
        self.rumbles.append((kick, 0.4, min(0.6 * profile.fire.interval, 0.14)))
