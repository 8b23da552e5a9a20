"""The part of the page about a moveset and its clips."""

from collections.abc import Iterator

from ...core.control.charts import frame_data
from ...core.control.checks import check_moveset
from ...core.control.moveset import Moveset
from ...core.control.timeline import Event
from .combo_graph import combo_graph
from .frame_chart import frame_chart, frame_legend, last_frame
from .tags import Html, number, table, tag

_COMBOS = (
    "Each arrow gives the command, its input and its window. A dashed box goes on as its solid twin does."
)
_FRAMES = "Under each move, what every command does at each frame. The dark line is the clip's end."


def moveset_sections(moveset: Moveset) -> Iterator[tuple[str, Html]]:
    if problems := check_moveset(moveset):
        yield "Problems", tag("ul", *(tag("li", str(problem)) for problem in problems))
    all_moves = frame_data(moveset)
    for weapon in moveset.weapons:
        moves = [move for move in all_moves if move.weapon == weapon]
        yield f"Combos: {weapon}", tag("div", tag("p", _COMBOS), tag("figure", combo_graph(moveset, weapon)))
        extent = last_frame(moves)
        cards = tag(
            "div", *(frame_chart(moveset, m, extent) for m in moves), class_="cards", style="--columns:2"
        )
        yield f"Frame data: {weapon}", tag("div", tag("p", _FRAMES), frame_legend(), cards)
    rows = [
        [
            name,
            f"{number(clip.duration, 3)} s",
            ", ".join(flag for flag in ("loop", "additive") if getattr(clip, flag)),
            ", ".join(_event(event) for event in sorted(clip.events, key=lambda event: event.frame)),
        ]
        for name, clip in moveset.clips.items()
    ]
    if rows:
        yield "Clips", table(["Clip", "Length", "Kind", "Events, at their frames"], rows)


def _event(event: Event) -> str:
    return f"{event.type} at {number(event.frame, 1)}" + (
        "" if event.end is None else f"–{number(event.end, 1)}"
    )
