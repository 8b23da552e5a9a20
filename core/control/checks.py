"""Checks of a whole moveset that need no Blender."""

import itertools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from ..errors import AssetError, suggest
from .charts import weapon_transitions
from .gestures import Gesture
from .hits import PAIRED_REACTIONS, REACTIONS, SIDES
from .moveset import Move, Moveset
from .play_checks import can_both_hold, check_conditions, check_movement, check_next
from .problems import Problem, unknown
from .timeline_checks import check_buff, check_events, check_marks

LENGTH_TOLERANCE = 1e-4  # seconds; Blender keeps frames in single precision


def check_moveset(
    moveset: Moveset,
    bones: Collection[str] | None = None,
    durations: Mapping[str, float] | None = None,
    origins: Mapping[str, float] | None = None,
) -> list[Problem]:
    """Finds a moveset's problems. Given bones and actions' lengths in seconds, it checks those too.

    `origins` holds the frame that each clip starts on in Blender, from which the messages then count.
    """
    problems: list[Problem] = []
    if durations is not None:
        problems += check_actions(moveset, durations)
        moveset = moveset.with_lengths(durations)
    problems += _check_names(moveset, needs_lengths=durations is None)
    problems += [*check_conditions(moveset), *check_next(moveset)]
    names: dict[str, Collection[str]] = {
        "clip": moveset.clips,
        "hit": moveset.hits,
        "resource": moveset.resources,
    }
    if bones is not None:
        names["bone"] = bones
    for clip, timeline in moveset.clips.items():
        origin = (origins or {}).get(clip, 0.0)
        problems += check_marks(clip, timeline, moveset, origin)
        problems += check_events(clip, timeline, moveset, names, origin)
    for weapon in moveset.weapons:
        problems += [
            *_check_ambiguity(moveset, weapon),
            *_check_reach(moveset, weapon),
            *check_movement(moveset, weapon),
        ]
    return list(dict.fromkeys(problems))


def require_playable(moveset: Moveset, source: str = "The moveset") -> list[Problem]:
    """Raises AssetError if the moveset has errors, and otherwise returns its warnings."""
    problems = check_moveset(moveset)
    errors = [str(problem) for problem in problems if problem.severity == "error"]
    if errors:
        more = [f"…and {len(errors) - 20} more."] if len(errors) > 20 else []
        raise AssetError("\n".join([f"{source} cannot be played:", *errors[:20], *more]))
    return problems


def check_actions(moveset: Moveset, durations: Mapping[str, float]) -> Iterator[Problem]:
    for clip, timeline in moveset.clips.items():
        if clip not in durations:
            yield from unknown("clip", clip, durations, "The moveset", clip)
        elif timeline.length is not None and abs(timeline.duration - durations[clip]) > LENGTH_TOLERANCE:
            frames = durations[clip] * timeline.fps
            message = f"Its length is {timeline.length:g} frames, but its action lasts {frames:g} of those."
            fix = "The action's counts. Change either, or remove 'length'."
            yield Problem("length-differs", "warning", clip, message, fix)


def _check_names(moveset: Moveset, needs_lengths: bool) -> Iterator[Problem]:
    if moveset.weapon:
        yield from unknown("weapon", moveset.weapon, moveset.weapons, "'weapon'")
    for resource in moveset.limits:
        yield from unknown("resource", resource, moveset.resources, "'limits'")
    for resource in moveset.regen:
        yield from unknown("resource", resource, moveset.resources, "'regen'")
    for name, spawn in moveset.projectiles.items():
        yield from unknown("hit", spawn.hit, ["", *moveset.hits], f"The projectile '{name}'")
        for spawned in filter(None, (spawn.on_hit, spawn.on_end)):
            yield from unknown("projectile", spawned, moveset.projectiles, f"The projectile '{name}'")
    dealt = sorted(
        {hit.attack_type for hit in moveset.hits.values() if hit.attack_type} | moveset.attack_types.keys()
    )
    for name, kind in moveset.buffs.items():
        if kind.attack_type and kind.attack_type not in dealt:
            message = f"The buff '{name}' counts for the attack type '{kind.attack_type}', which no hit has."
            fix = f"List it under attack_types, or correct the name. {suggest(kind.attack_type, dealt)}"
            yield Problem("unknown-buff", "warning", None, message, fix)
    for name, hit in moveset.hits.items():
        for buff in hit.buffs:
            yield from check_buff(buff.name, moveset, f"The hit '{name}'")
    for name, command in moveset.commands.items():
        for other in command.whitelist or ():
            yield from unknown("command", other, moveset.commands, f"The whitelist of '{name}'")
    for weapon, moves in moveset.weapons.items():
        for move in moves:
            yield from unknown("command", move.command, moveset.commands, f"A move of '{weapon}'", move.clip)
    for clip, user in moveset.clip_uses():
        yield from unknown("clip", clip, moveset.clips, user, clip)
        if needs_lengths and clip in moveset.clips and moveset.clips[clip].length is None:
            yield Problem("no-length", "error", clip, "It has no length.", "Add 'length', in frames.")
    statuses = [status for hit in moveset.hits.values() for status in hit.status]
    known = [*REACTIONS, *PAIRED_REACTIONS, *statuses, *(f"{r}_{side}" for r in REACTIONS for side in SIDES)]
    for reaction, clip in moveset.reactions.items():
        if reaction not in known:
            message = f"No hit causes the reaction '{reaction}'."
            yield Problem("unknown-reaction", "warning", clip, message, suggest(reaction, known))


def _check_ambiguity(moveset: Moveset, weapon: str) -> Iterator[Problem]:
    rivals: dict[object, list[Move]] = {}
    for move in moveset.weapons[weapon]:
        if move.command in moveset.commands:
            priority = moveset.commands[move.command].priority
            triggers: list[object] = [*_inputs(moveset, move.command)] or [move.command]
            for trigger in triggers:
                rivals.setdefault((trigger, priority, move.after), []).append(move)
    for moves in rivals.values():
        ordered = sorted(moves, key=lambda move: (move.command, move.delayed, move.delay, move.charge))
        # Of moves with the same conditions, neighbours say all that there is to say.
        groups = [
            [move for move in ordered if {*move.when} == when] for when in {frozenset(m.when) for m in moves}
        ]
        pairs = [pair for group in groups for pair in itertools.pairwise(group)]
        pairs += [
            (one, other)
            for one, other in itertools.combinations([move for move in ordered if move.when], 2)
            if len(one.when) == len(other.when)
            and {*one.when} != {*other.when}
            and can_both_hold(one.when, other.when)
        ]
        for one, other in sorted(pairs, key=lambda pair: [*map(ordered.index, pair)]):
            is_alike = (one.delayed, one.delay, one.charge) == (other.delayed, other.delay, other.charge)
            if one.command == other.command and not is_alike:
                continue
            place = f"after '{one.after}'" if one.after else "as an opener"
            message = f"With '{weapon}', one input starts {_move_text(one)} and {_move_text(other)} {place}"
            if {*one.when} == {*other.when}:
                fix = "Remove one, or give it another input, priority, 'after', 'delay' or 'when'."
                yield Problem("ambiguous-move", "error", other.clip, f"{message}.", fix)
            else:
                fix = "Add a condition with 'not' to the one that should give way."
                yield Problem(
                    "ambiguous-move",
                    "warning",
                    other.clip,
                    f"{message}, when '{one.when}' and '{other.when}' both hold.",
                    fix,
                )


def _check_reach(moveset: Moveset, weapon: str) -> Iterator[Problem]:
    ways = weapon_transitions(moveset, weapon)
    reached = {way.target for way in ways} | set(moveset.reactions.values())
    reached |= {each.clip for timeline in moveset.clips.values() for each in timeline.next}
    taken = {(way.source, way.target, way.command, way.kind == "delayed") for way in ways}
    for move in moveset.weapons[weapon]:
        clips = [moveset.clips.get(clip) for clip in (move.clip, move.after or move.clip)]
        if move.command not in moveset.commands or any(clip is None or clip.length is None for clip in clips):
            continue
        if move.after and move.after not in reached:
            cause = (
                f"nothing leads to '{move.after}'.",
                f"Add a move that plays '{move.after}', or change 'after'.",
            )
        elif (move.after, move.clip, move.command, move.delayed) not in taken:
            fix = (
                "Put latest_exit, plus any delay, before command_reset"
                if move.delayed
                else "Move earliest_exit before latest_exit"
            )
            cause = "no window is open for it.", f"{fix} on '{move.after}'."
        elif not (cause := _why_never_given(moveset, weapon, move))[0]:
            continue
        message = f"With '{weapon}', {_move_text(move)} can never start: {cause[0]}"
        yield Problem("unreachable-move", "warning", move.clip, message, cause[1])


def _why_never_given(moveset: Moveset, weapon: str, move: Move) -> tuple[str, str]:
    """Why none of a command's gestures can start this move, and the mend. Both are empty if one can."""
    causes = [_why_not_by(gesture, moveset, weapon, move) for gesture in _inputs(moveset, move.command)]
    return causes[0] if causes and all(cause for cause, _ in causes) else ("", "")


def _inputs(moveset: Moveset, command: str) -> list[Gesture]:
    """A command's gestures without `within`, since quick input gives them whatever that is."""
    return list(dict.fromkeys(replace(gesture, within=0.0) for gesture in moveset.alternatives[command]))


def _why_not_by(gesture: Gesture, moveset: Moveset, weapon: str, move: Move) -> tuple[str, str]:
    if move.charge > (len(gesture.numbers) if gesture.kind == "charge" else 0):
        return (
            f"its input never reaches charge stage {move.charge}.",
            "Give it that many stages, as in 'charge Y 0.4 0.8'.",
        )
    plain = Gesture("sequence", gesture.steps[-1:]) if gesture.kind == "sequence" else gesture
    for other in moveset.weapons[weapon]:
        if other.after in ("", move.after) and other.command in moveset.commands:
            outranks = moveset.commands[other.command].priority > moveset.commands[move.command].priority
            # A rival with a time limit leaves the same sequence free when it is entered slowly.
            if outranks and (
                gesture in moveset.alternatives[other.command] or plain in _inputs(moveset, other.command)
            ):
                return (
                    f"its input also gives '{other.command}', of higher priority.",
                    "Raise its priority, or change its input.",
                )
    return "", ""


def _move_text(move: Move) -> str:
    return f"'{move.clip}' ({move.command})"
