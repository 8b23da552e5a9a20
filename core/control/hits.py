"""Hit data: what a hitbox or a projectile does to whatever it touches."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..data.params import REQUIRED, param
from ..maths.curves import Curve
from .log import HitResolved

REACTIONS = (
    "flinch",
    "hit",
    "knock_back",
    "knock_down",
    "launch",
    "parried",
    "block",
    "guard_break",
    "death",
)
PAIRED_REACTIONS = ("throw", "parry", "backstab", "execution")
SIDES = ("front", "right", "back", "left", "up", "down")


@dataclass(frozen=True)
class HitStop:
    time: float = param(0.0, "How long the game slows on a hit", "s", 0, 10, label="Duration")
    rate: float = param(0.0, "Its speed meanwhile; 0 freezes it", "×", 0, 1, label="Game Speed")
    curve: Curve | None = param(
        None, "How the speed returns to normal over that time; at the end, unless set", label="Return Curve"
    )
    decay: float = param(
        0.5, "Each further hit of one attack multiplies the time by this", "×", 0, 1, label="Each Further Hit"
    )

    def rate_at(self, part: float) -> float:
        """The game's speed at a share, from 0 to 1, of the hit-stop."""
        return self.rate + (1 - self.rate) * (self.curve(part) if self.curve else 0.0)


@dataclass(frozen=True)
class CameraMotion:
    clip: str = param("", "A hand-keyed camera clip, which cuts the one before it", label="Camera Clip")
    ped_x: float = param(0.0, "Movement to the right", "m", -100, 100, label="Move Right")
    ped_y: float = param(0.0, "Movement upward", "m", -100, 100, label="Move Up")
    dolly: float = param(0.0, "Movement forward", "m", -100, 100, label="Move Forward")
    pitch: float = param(0.0, "Turn upward", "°", -180, 180, label="Tilt Up")
    yaw: float = param(0.0, "Turn to the right", "°", -180, 180, label="Pan Right")
    roll: float = param(0.0, "Turn clockwise", "°", -180, 180)
    intensity: float = param(1.0, "Multiplies every channel", "×", 0, 100, label="Strength")
    frequency: float = param(20.0, "Swings a second; 0 pushes one way", "Hz", 0, 1000)
    noise: float = param(0.0, "The share of the motion that is random", "", 0, 1, label="Randomness")
    decay: float = param(0.08, "The time in which it falls to half", "s", 0.001, 60, label="Fade to Half In")


@dataclass(frozen=True)
class Buff:
    name: str = param(REQUIRED, "the buff's name")
    phase: Literal["on_hit", "on_damage", "after_hit"] = param("on_hit", "When it is given", label="Given")
    target: Literal["victim", "attacker"] = param("victim", "Who gets it", label="Given To")


@dataclass(frozen=True)
class BuffType:
    duration: float | None = param(
        None, "How long it lasts after it was last given; for ever, unless set", "s", 0.001, 1e6
    )
    stacks: int = param(1, "How many times it can count at once", "", 1, 100, label="Max Stacks")
    damage: float = param(
        1.0, "Each stack multiplies the damage that its bearer deals", "×", 0, 100, label="Damage Dealt"
    )
    damage_taken: float = param(1.0, "Each stack multiplies the damage that its bearer takes", "×", 0, 100)
    life_steal: float = param(0.0, "The share of damage dealt that each stack returns as health", "", 0, 100)
    attack_type: str = param("", "The one attack type that it counts for; all, unless set")


@dataclass(frozen=True)
class Spawn:
    """What flies or lingers. A `projectile` event has the same parameters, and a name and a socket."""

    spawns: Literal["projectile", "area", "dummy"] = param("projectile", "An area or a dummy stays in place")
    hit: str = param("", "Its hit data", label="Hit Data")
    path: Literal["straight", "arc", "homing", "boomerang"] = param("straight", "How it flies")
    speed: float = param(15.0, "Its speed at the start", "m/s", 0, 10_000)
    lifetime: float = param(2.0, "How long it lasts", "s", 0.001, 600)
    radius: float = param(0.2, "Its size", "m", 0, 1000)
    pitch: float = param(0.0, "How steeply it starts upward", "°", -90, 90, label="Launch Angle")
    gravity: float = param(9.81, "How fast an arc falls", "m/s²", 0, 1000)
    turn_rate: float = param(180.0, "How fast it homes", "°/s", 0, 100_000)
    hit_count: int = param(1, "How often it can hit one target", "", 1, 1000, label="Hits per Target")
    piercing: bool = param(False, "Whether it flies on through a target")
    rehit_interval: float = param(
        0.2, "The time between hits on one target", "s", 0, 600, label="Between Hits"
    )
    on_hit: str = param("", "The moveset's projectile that it spawns on its first hit", label="Spawn on Hit")
    on_end: str = param("", "The one that it spawns if it lands or runs out of time", label="Spawn at End")


@dataclass(frozen=True)
class AttackType:
    effect: str = param("", "The effect that a hit of this type shows")
    sound: str = param("", "The sound that it makes")


@dataclass(frozen=True)
class Hit:
    damage: float = param(1.0, "Multiplies the attacker's power", "×", 0, 1e6)
    charge_damage: tuple[float, ...] = param(
        (), "Replaces damage at charge stage 1, 2 and so on", "×", 0, 1e6, label="Charged Damage"
    )
    poise: float = param(
        0.0,
        "Poise damage. While the victim has poise left, it only flinches",
        "",
        0,
        1e6,
        label="Poise Damage",
    )
    status: dict[str, float] = param(
        {}, "Build-up of each status, such as poison", "", 0, 1e6, label="Status Build-Up"
    )
    attack_type: str = param("", "Picks the victim's defence multiplier, the effect and the sound")
    buffs: tuple[Buff, ...] = param((), "Buffs that it gives")
    hit_stop: HitStop = param(HitStop(), "The pause on impact")
    camera: CameraMotion = param(CameraMotion(), "Camera motion on impact")
    direction: Literal["forward", "left", "right", "up", "down"] = param(
        "forward", "The way that the blow travels, as the attacker sees it"
    )
    reaction: Literal["none", "flinch", "hit", "knock_back", "knock_down", "launch"] = param(
        "hit", "What the victim does. A flinch is additive and interrupts nothing"
    )
    paired: Literal["none", "throw", "parry", "backstab", "execution"] = param(
        "none", "A reaction that both play together, where its condition holds", label="Paired Move"
    )
    push: float = param(
        1.0, "How far a knock-back or knock-down moves the victim", "m", 0, 100, label="Knock-Back"
    )
    launch_speed: float = param(5.0, "How fast a launch throws the victim upward", "m/s", 0, 100)
    fall_gain: float = param(
        0.01,
        "Gravity added by each point of damage taken in the air",
        "×",
        0,
        100,
        label="Gravity per Damage",
    )
    paired_distance: float | None = param(
        None,
        "A paired reaction lines both up, this far apart; they stay as they stand, unless set",
        "m",
        0,
        100,
    )


def reaction_clip(reactions: Mapping[str, str], result: HitResolved) -> tuple[str, bool]:
    """The victim's most particular clip for a hit, if any, and whether it is paired or for a status."""
    specials = (result.paired,) if result.reaction == "death" else (result.paired, *result.statuses)
    if special := next(filter(None, map(reactions.get, specials)), ""):
        return special, True
    # A broken guard staggers even a character that has no clip of its own for it.
    names = (result.reaction, "hit") if result.reaction == "guard_break" else (result.reaction,)
    clips = (reactions.get(f"{name}_{result.side}") or reactions.get(name) for name in names)
    return next(filter(None, clips), ""), False
