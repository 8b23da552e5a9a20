"""One hit against one victim: invincibility, then parry, damage, status, poise and the reaction."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .fighters import STATUS_THRESHOLD, Fighter, Stats, turn_between
from .hits import SIDES, Hit
from .log import BuffGiven, HitResolved
from .timeline import Event

_SWING = {"left": -90.0, "right": 90.0}


@dataclass(frozen=True)
class Guard:
    invincible: bool
    parry_arc: float
    super_armour: bool
    damage_taken: float


@dataclass(frozen=True)
class Blow:
    """A hit that has reached its victim, and has yet to be resolved."""

    hit: str  # the name of its hit data
    attacker: Fighter
    victim: Fighter
    yaw: float  # from the attacker, or along the projectile, to the victim
    stage: int = 0  # of the charge
    earlier_hits: int = 0  # of the same attack, which shorten the hit-stop


def guard_of(stats: Stats, open_events: Iterable[Event] = ()) -> Guard:
    guard = Guard(stats.invincible, 180.0 * stats.parry, stats.super_armour, stats.damage_taken)
    for event in open_events:
        if event.type == "invincible":
            guard = replace(guard, invincible=True)
        elif event.type == "super_armour":
            guard = replace(guard, super_armour=True)
        elif event.type == "parry":
            guard = replace(guard, parry_arc=max(guard.parry_arc, event.params["arc"]))
        elif event.type == "damage_taken":
            guard = replace(guard, damage_taken=guard.damage_taken * event.params["multiplier"])
    return guard


def resolve(blow: Blow, hit: Hit, guard: Guard, time: float) -> HitResolved:
    """Applies the blow to its victim, and says what came of it."""
    victim = blow.victim
    off_front = abs(turn_between(victim.yaw, blow.yaw + 180))
    comes_from = turn_between(victim.yaw, blow.yaw + _SWING.get(hit.direction, 0.0) + 180)
    side = SIDES[round(comes_from / 90) % 4]
    result = HitResolved(time, blow.hit, blow.attacker.name, victim.name, "hit", side=side)
    if guard.invincible:
        return replace(result, outcome="evaded")
    is_throw = hit.paired == "throw" and not victim.airborne
    if guard.parry_arc > 0 and off_front <= guard.parry_arc / 2 and not is_throw:
        return replace(result, outcome="parried", paired="parry" if hit.paired == "parry" else "none")

    buffs = _give_buffs(blow, hit, "on_hit")
    damage = _deal_damage(blow, hit, guard)
    if damage > 0:
        buffs += _give_buffs(blow, hit, "on_damage")
    statuses = _build_up(hit, victim)
    pairs = {"throw": is_throw, "backstab": off_front >= 135, "execution": victim.health <= 0}
    paired = hit.paired if pairs.get(hit.paired) else "none"
    reaction = _react(blow, hit, guard, is_forced=paired != "none")
    buffs += _give_buffs(blow, hit, "after_hit")
    return replace(result, damage=damage, reaction=reaction, paired=paired, statuses=statuses, buffs=buffs)


def _deal_damage(blow: Blow, hit: Hit, guard: Guard) -> float:
    victim = blow.victim
    coefficient = (hit.damage, *hit.charge_damage)[min(blow.stage, len(hit.charge_damage))]
    defence = victim.stats.defence.get(hit.attack_type, 1.0)
    damage = blow.attacker.stats.power * coefficient * defence * guard.damage_taken
    victim.health = max(victim.health - damage, 0.0)
    if victim.airborne:
        victim.gravity_scale += hit.fall_gain * damage
    return damage


def _build_up(hit: Hit, victim: Fighter) -> tuple[str, ...]:
    set_off = []
    for status, amount in sorted(hit.status.items()):
        victim.build_up[status] = victim.build_up.get(status, 0.0) + amount
        if victim.build_up[status] >= victim.stats.thresholds.get(status, STATUS_THRESHOLD):
            victim.build_up[status] = 0.0
            set_off.append(status)
    return tuple(set_off)


def _react(blow: Blow, hit: Hit, guard: Guard, is_forced: bool) -> str:
    victim = blow.victim
    if not guard.super_armour:
        victim.poise -= hit.poise
    if hit.reaction in ("none", "flinch"):
        return hit.reaction
    if not is_forced and (guard.super_armour or victim.poise > 0):
        return "flinch"
    victim.poise = victim.stats.poise
    if hit.reaction == "launch":
        victim.launch(hit.launch_speed)
    elif hit.reaction != "hit":
        victim.push(blow.yaw, hit.push)
    return hit.reaction


def _give_buffs(blow: Blow, hit: Hit, phase: str) -> tuple[BuffGiven, ...]:
    given = []
    for buff in hit.buffs:
        if buff.phase == phase:
            fighter = blow.victim if buff.target == "victim" else blow.attacker
            fighter.give(buff.name)
            given.append(BuffGiven(buff.name, phase, fighter.name))
    return tuple(given)
