"""Aiming down sights: where the camera and the gun are, and the field of view."""

import math
from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from ..maths.vectors import Vec3, minus, plus
from .blend import Blend
from .inputs import View
from .motion import Motion
from .player import Player
from .pose import ORIGIN
from .sights import Sights


@dataclass(frozen=True)
class AdsParams:
    enabled: bool = param(True, "Move the gun and the camera between hip and sights; off, both stay at rest")
    weight: float = param(1.0, "How far the gun is lowered at the hip", "×", 0, 2, label="Hip Pose Strength")
    in_time: float = param(0.22, "How long it takes to raise the sights", "s", 0, 5, label="Aim In Time")
    in_curve: Curve = param(Curve("ease_out"), "How the sights come up", label="Aim In Curve")
    out_time: float = param(0.2, "How long it takes to lower the sights", "s", 0, 5, label="Aim Out Time")
    out_curve: Curve = param(Curve("ease_in_out"), "How the sights go down", label="Aim Out Curve")
    fov: float = param(
        60.0,
        "The vertical field of view, before a sight's magnification",
        "°",
        10,
        150,
        label="Field of View",
    )
    centre: bool = param(
        True, "Shift the gun so that the aim point is at the screen's centre", label="Centre the Sights"
    )
    hip_offset: Vec3 = param(
        (0.11, 0.1, -0.05), "The gun at the hip: right, forward, up", "m", -10, 10, label="Hip Position"
    )
    hip_rotation: Vec3 = param((-1.5, 0.5, -3.0), "The gun at the hip: yaw, pitch, roll", "°", -60, 60)
    sight_time: float = param(
        0.2, "How long it takes to change from one sight to another", "s", 0, 5, label="Sight Change"
    )
    view: View = param("first_person", "Where the camera is while not aiming", label="Camera")
    third_person_offset: Vec3 = param(
        (0.5, -2.2, 0.15),
        "The third-person camera, from the eye: right, forward, up",
        "m",
        -50,
        50,
        label="Third-Person Camera",
    )
    swap_at: float = param(
        0.8,
        "How far the camera has come to the eye when the first-person gun is shown",
        "",
        0,
        1,
        label="Gun Appears At",
    )
    eye_stand: Vec3 = param(
        (0.0, 0.0, 1.65),
        "The standing eye, from the character's feet",
        "m",
        -50,
        50,
        label="Eye When Standing",
    )
    eye_crouch: Vec3 = param(
        (0.0, 0.1, 1.1),
        "The crouching eye, from the character's feet",
        "m",
        -50,
        50,
        label="Eye When Crouching",
    )
    eye_prone: Vec3 = param(
        (0.0, 0.6, 0.35), "The prone eye, from the character's feet", "m", -50, 50, label="Eye When Prone"
    )
    stance_time: float = param(
        0.35, "How long a change of stance or of view takes", "s", 0, 5, label="Stance Change"
    )
    stance_curve: Curve = param(Curve("ease_in_out"), "How the eye moves between stances")
    iron_zoom: float = param(
        1.0, "How much the iron sight narrows the field of view", "×", 1, 4, label="Iron Sight Zoom"
    )
    gun_fov: float = param(0.0, "The field of view that the gun is drawn with; 0 is the world's", "°", 0, 150)
    sight_gun_fov: dict[str, float] = param(
        {},
        "The same in each sight, by its name; 0 narrows the hip's by the sight's zoom",
        "°",
        0,
        150,
        label="Gun FOV in each sight",
    )
    follows_clips: bool = param(
        False,
        "An aimed shot follows the aim point where the idle, the fire clip or another has moved it",
        label="Aim Follows Clips",
    )

    def __post_init__(self) -> None:
        fovs = {name.strip().lower(): fov for name, fov in self.sight_gun_fov.items()}
        object.__setattr__(self, "sight_gun_fov", fovs)  # so Iron lies over the iron of a profile below
        if any(0 < fov < 1 for fov in (self.gun_fov, *fovs.values())):
            raise ValueError("a gun's field of view is under 1°. Write at least 1, or 0 for the world's.")

    @property
    def strength(self) -> float:
        return self.weight if self.enabled else 0.0


def magnified(fov: float, magnification: float) -> float:
    return 2 * math.degrees(math.atan(math.tan(math.radians(fov) / 2) / magnification))


def lens_ratio(fov: float, other: float) -> float:
    """How much larger things look with the other field of view."""
    return math.tan(math.radians(fov) / 2) / math.tan(math.radians(other) / 2)


def zooms(params: AdsParams, sight: str, magnification: float) -> tuple[float, float]:
    """How much a sight magnifies the world, and how much the gun, against the view from the hip."""
    world, own = (
        magnification * (params.iron_zoom if sight == "iron" else 1.0),
        params.sight_gun_fov.get(sight),
    )
    return world, lens_ratio(params.gun_fov or params.fov, own) if own else world


def add_hip(motion: Motion, params: AdsParams, aiming: float) -> None:
    motion.centring = float(params.enabled and params.centre)
    motion.lowered = (1 - aiming) * params.enabled
    if share := motion.lowered * params.weight:
        motion.hip_x, motion.hip_y, motion.hip_z = plus(ORIGIN, params.hip_offset, share)
        motion.hip_yaw, motion.hip_pitch, motion.hip_roll = plus(ORIGIN, params.hip_rotation, share)


class Ads:
    """Blends between hip and sights, and between stances. Each `Layer` is weighted by these blends."""

    def __init__(self, params: AdsParams, player: Player, sights: Sights) -> None:
        self.params = params
        self._player = player
        self._sights = sights
        self._behind = Blend(float(params.view == "third_person"))

    def on_input(self, time: float) -> None:
        params, player = self.params, self._player
        duration, curve = (
            (params.in_time, params.in_curve) if player.aim else (params.out_time, params.out_curve)
        )
        # Turning back halfway takes half the time, though never so little that it looks like a jump.
        left = min(max(abs(player.aim - player.aiming(time)), 0.3), 1.0)
        player.aiming.to(float(player.aim), time, duration * left, curve)
        for blend, is_on in (
            (player.crouching, player.stance == "crouch"),
            (player.lying, player.stance == "prone"),
            (self._behind, (player.view or params.view) == "third_person"),
        ):
            blend.to(float(is_on), time, params.stance_time, params.stance_curve)

    def is_first_person(self, time: float) -> bool:
        return not self.params.enabled or 1 - self._away(time) >= self.params.swap_at

    def boom(self, time: float) -> Vec3:
        return plus(ORIGIN, self.params.third_person_offset, self._away(time) * self.params.enabled)

    def apply(self, motion: Motion, time: float) -> None:
        params, player = self.params, self._player
        aiming = player.aiming(time)
        add_hip(motion, params, aiming)
        motion.fov, motion.gun_fov = params.fov, params.gun_fov or params.fov
        if not params.enabled:
            return
        if aiming > 0:
            self._zoom(motion, time, min(aiming, 1.0))
        behind, crouching, lying = self._behind(time), player.crouching(time), player.lying(time)
        if behind or crouching or lying:
            eye = plus(ORIGIN, params.third_person_offset, behind * (1 - aiming))
            eye = plus(eye, minus(params.eye_crouch, params.eye_stand), crouching)
            eye = plus(eye, minus(params.eye_prone, params.eye_stand), lying)
            motion.camera_x, motion.camera_y, motion.camera_z = eye

    def _away(self, time: float) -> float:
        """How far the camera has gone from the eye to its third-person place, from 0 to 1."""
        return self._behind(time) * (1 - self._player.aiming(time))

    def _zoom(self, motion: Motion, time: float, aiming: float) -> None:
        params, hip, zoom, gun_zoom = self.params, motion.gun_fov, 1.0, 1.0
        for name, share in self._sights.shares(time).items():
            world, gun = zooms(params, name.lower(), self._sights.named(name).magnification)
            zoom, gun_zoom = zoom * world ** (share * aiming), gun_zoom * gun ** (share * aiming)
        if zoom != 1:
            motion.fov = magnified(params.fov, zoom)
        if gun_zoom != 1:
            motion.gun_fov = magnified(hip, gun_zoom)
