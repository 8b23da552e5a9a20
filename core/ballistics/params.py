"""The parts of a profile that decide where bullets go and how hits look."""

from dataclasses import dataclass
from typing import Literal

from ..data.params import param
from ..maths.curves import Curve


@dataclass(frozen=True)
class BulletParams:
    kind: Literal["ray", "projectile"] = param(
        "ray",
        "A ray flies straight and arrives at once; a projectile takes time, and drops",
        label="Bullet Type",
    )
    damage: float = param(25.0, "Damage of one hit, before the hurtbox's multiplier", "", 0, 100_000)
    range: float = param(1000.0, "How far a bullet flies before it is dropped", "m", 1, 10_000)
    speed: float = param(800.0, "A projectile's speed at the muzzle", "m/s", 1, 5000, label="Muzzle Speed")
    zeroing: float = param(
        100.0,
        "How far a projectile flies straight before gravity and drag act",
        "m",
        0,
        10_000,
        label="Drop Starts At",
    )
    gravity: float = param(9.81, "How hard a projectile is pulled down", "m/s²", 0, 100)
    drag: float = param(
        0.0,
        "The share of its speed that a projectile loses each metre: 0.001 for a rifle",
        "1/m",
        0,
        0.1,
        label="Air Drag",
    )
    correction_distance: float = param(
        10.0,
        "In third person, how far from the camera a bullet joins the crosshair's ray",
        "m",
        0.5,
        1000,
        label="Meets Crosshair",
    )
    radius: float = param(
        0.0, "How thick a bullet is against hurtboxes; scenery sees a line", "m", 0, 1, label="Bullet Radius"
    )
    virtual_count: int = param(
        0, "Virtual bullets in a ring about the real one; any may hit", "", 0, 32, label="Aim Assist Bullets"
    )
    virtual_radius: float = param(
        0.05, "How far the virtual bullets fly from the real one", "m", 0, 1, label="Assist Radius"
    )
    hitbox_inflation: float = param(
        0.0, "How much every hurtbox grows for this gun's bullets", "m", 0, 1, label="Hurtbox Padding"
    )
    tracer_every: int = param(
        1, "One shot in this many shows a tracer; 0 shows none", "", 0, 100, label="Shots per Tracer"
    )
    tracer_speed: float = param(300.0, "How fast a ray bullet's tracer seems to fly", "m/s", 1, 5000)
    tracer_length: float = param(6.0, "How long a tracer's streak is", "m", 0.01, 1000)


@dataclass(frozen=True)
class HitEffectParams:
    enabled: bool = param(True, "Show an effect where a bullet hits")
    far_distance: float = param(100.0, "The distance at which effects stop growing", "m", 1, 10_000)
    far_scale: float = param(
        3.0, "An effect's size at the far distance, against point blank", "×", 1, 100, label="Size When Far"
    )
    distance_curve: Curve = param(
        Curve("linear"), "How effects grow from point blank to the far distance", label="Size Curve"
    )
    single_scale: float = param(
        1.5, "A single shot's effect, against a burst's big one", "×", 1, 10, label="Single Shot Size"
    )
    small_scale: float = param(
        0.6, "A burst's small effect, against its big one", "×", 0, 1, label="Small Effect Size"
    )
    burst_gap: float = param(
        0.25, "A hit this soon after the last belongs to a burst", "s", 0, 5, label="Burst Window"
    )
    alternation: Literal["regular", "random"] = param(
        "regular",
        "Whether a burst's big effects come at a fixed count or at a varying one",
        label="Big Effects",
    )
    big_every: int = param(
        3, "One effect in this many is big during a burst", "", 1, 100, label="Hits per Big Effect"
    )
    least_interval: float = param(
        0.05, "A hit sooner than this after an effect shows none", "s", 0, 5, label="Shortest Gap"
    )
    variants: int = param(
        4, "How many looks an effect has; none is shown twice running", "", 1, 64, label="Different Looks"
    )
