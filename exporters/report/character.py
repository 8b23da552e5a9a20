"""The tables of what a character has: resources and their regeneration, blocks, buffs and projectiles."""

from collections.abc import Iterator

from ...core.control.moveset import Moveset
from .tags import Html, number, table


def character_sections(moveset: Moveset) -> Iterator[tuple[str, Html]]:
    """A section for each table that has a row."""
    tables = {
        "Resources": (["Resource", "At the start", "Limit", "Regenerates"], _resources),
        "Blocks": (["Clip", "Frames", "Arc", "Damage let through", "Cost of a blow"], _blocks),
        "Buffs": (
            ["Buff", "Lasts", "Stacks", "Damage dealt", "Damage taken", "Life steal", "Attack type"],
            _buffs,
        ),
        "Projectiles": (
            ["Projectile", "Kind", "Hit", "Lasts", "Spawns on a hit", "At its end"],
            _projectiles,
        ),
    }
    for heading, (head, rows_of) in tables.items():
        if rows := list(rows_of(moveset)):
            yield heading, table(head, rows)


def _resources(moveset: Moveset) -> Iterator[list[str]]:
    for name, amount in moveset.resources.items():
        limit, regen = moveset.limits.get(name), moveset.regen.get(name)
        gain = f"{regen.rate:g} a second, from {regen.delay:g} s after the last cost" if regen else ""
        yield [name, f"{amount:g}", "" if limit is None else f"{limit:g}", gain]


def _blocks(moveset: Moveset) -> Iterator[list[str]]:
    for name, clip in moveset.clips.items():
        for event in (event for event in clip.events if event.type == "block" and "share" in event.params):
            frames, params = f"{number(event.frame, 1)}–{number(event.end or 0.0, 1)}", event.params
            cost = f"{params['cost']:g} {params['resource']}" if params["cost"] else ""
            yield [name, frames, f"{params['arc']:g}°", f"{100 * params['share']:g}%", cost]


def _buffs(moveset: Moveset) -> Iterator[list[str]]:
    for name, buff in moveset.buffs.items():
        lasts = "for ever" if buff.duration is None else f"{buff.duration:g} s"
        effects = f"×{buff.damage:g}", f"×{buff.damage_taken:g}", f"{100 * buff.life_steal:g}%"
        yield [name, lasts, str(buff.stacks), *effects, buff.attack_type or "all"]


def _projectiles(moveset: Moveset) -> Iterator[list[str]]:
    for name, spawn in moveset.projectiles.items():
        kind = f"{spawn.path}, at {spawn.speed:g} m/s" if spawn.spawns == "projectile" else spawn.spawns
        yield [name, kind, spawn.hit, f"{spawn.lifetime:g} s", spawn.on_hit, spawn.on_end]
