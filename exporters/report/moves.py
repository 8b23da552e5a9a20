"""The part of the page about a moveset and its clips."""

from collections.abc import Iterator

from ...core.control.charts import at_own_rate, frame_data, root_distance
from ...core.control.checks import check_moveset
from ...core.control.moveset import Moveset
from ...core.control.timeline import Event, Timeline
from .character import character_sections
from .combo_graph import combo_graph
from .frame_chart import frame_chart, frame_legend, last_frame
from .tags import Html, number, table, tag

_COMBOS = (
    "Each arrow gives the command, its input, its conditions and its window, in frames at {fps:g} fps. "
    "A dashed box goes on as its solid twin does."
)
_FRAMES = (
    "Under each move, what every command does at each frame, at {fps:g} fps. The dark line is the clip's "
    "end. Where several rows' conditions hold, a follow-up wins over an opener, and then the most conditions."
)


def moveset_sections(moveset: Moveset) -> Iterator[tuple[str, Html]]:
    if problems := check_moveset(moveset):
        yield "Problems", tag("ul", *(tag("li", str(problem)) for problem in problems))
    if moveset.commands or moveset.weapons or moveset.hits:  # a gun's clips keep the scene's rate
        moveset = at_own_rate(moveset)
    all_moves = frame_data(moveset)
    combos, frames = (tag("p", text.format(fps=moveset.fps)) for text in (_COMBOS, _FRAMES))
    for weapon in moveset.weapons:
        moves = [move for move in all_moves if move.weapon == weapon]
        yield f"Combos: {weapon}", tag("div", combos, tag("figure", combo_graph(moveset, weapon)))
        extent = last_frame(moves)
        cards = tag(
            "div", *(frame_chart(moveset, m, extent) for m in moves), class_="cards", style="--columns:2"
        )
        yield f"Frame data: {weapon}", tag("div", frames, frame_legend(), cards)
    yield from character_sections(moveset)
    rows = [
        [
            name,
            f"{number(clip.duration, 3)} s",
            f"{number(clip.length or 0.0, 1)} at {number(clip.fps)} fps",
            _kind(clip),
            ", ".join(_event(event) for event in sorted(clip.events, key=lambda event: event.frame)),
        ]
        for name, clip in moveset.clips.items()
    ]
    if rows:
        yield "Clips", table(["Clip", "Length", "Frames", "Kind", "Events, at their frames"], rows)


def _kind(clip: Timeline) -> str:
    words = [flag.replace("_", " ") for flag in ("loop", "additive", "in_place") if getattr(clip, flag)]
    words += [f"travels {number(distance)} m"] if (distance := root_distance(clip)) else []
    words += [f"next {each.clip}" + (f" when {each.when}" if each.when else "") for each in clip.next]
    return "; ".join(words)


def _event(event: Event) -> str:
    return f"{event.type} at {number(event.frame, 1)}" + (
        "" if event.end is None else f"–{number(event.end, 1)}"
    )
