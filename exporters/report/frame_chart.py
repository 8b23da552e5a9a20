"""A move's frame data: start-up, active frames and recovery, and below them each command's way out."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.control.charts import NEXT_STYLE, WINDOW_STYLES, FrameData, Transition
from ...core.control.moveset import Moveset
from .combo_graph import command_label, window_label
from .plot import ticks
from .tags import Html, fitted, legend, number, svg, tag, width_of

_PHASES = {
    "startup": ("Start-up", "#b9c4d2"),
    "active": ("Active", "#f0705f"),
    "recovery": ("Recovery", "#d8d2c6"),
    "invincible": ("Invincible", "#6fd3d0"),
    "parry": ("Parry", "#4fb9d6"),
    "block": ("Block", "#8da4ef"),
    "super_armour": ("Super armour", "#a3aecb"),
}
_WAYS = ("cancel", "interrupt", "buffer", "combo", "delayed")
_STYLES = _PHASES | {kind: WINDOW_STYLES[kind] for kind in _WAYS} | {"exit": WINDOW_STYLES["opener"]}
_STYLES |= {"next": NEXT_STYLE}
_WIDTH, _LEFT, _ROW = 600, 210, 21


class _Bar(NamedTuple):
    kind: str
    start: float  # in frames
    end: float
    text: str = ""
    detail: str = ""


def frame_legend() -> Html:
    return legend(_STYLES.values())


def last_frame(moves: Sequence[FrameData]) -> float:
    """Where an axis that suits all these moves ends."""
    ways = [(move.fps, way) for move in moves for way in move.cancels]
    marks = [fps * (way.closes or way.opens or 0.0) for fps, way in ways]
    return 1.04 * max([1.0, *marks, *(move.total for move in moves)])


def frame_chart(moveset: Moveset, move: FrameData, extent: float) -> Html:
    def x(frame: float) -> float:
        return _LEFT + (_WIDTH - _LEFT - 8) * min(max(frame / extent, 0.0), 1.0)

    rows = [("", list(_phases(move)))]
    for kind, spans in move.defences.items():
        rows.append(
            (_STYLES[kind][0].lower(), [_Bar(kind, *span, number(span[1] - span[0], 1)) for span in spans])
        )
    rows += _ways_out(moveset, move)
    bottom = len(rows) * _ROW + 2
    shapes = []
    for frame in ticks(0, extent, 12):
        shapes.append(tag("line", x1=x(frame), x2=x(frame), y1=0, y2=bottom, class_="grid"))
        shapes.append(tag("text", number(frame), x=x(frame), y=bottom + 13, text_anchor="middle"))
    for index, (label, bars) in enumerate(rows):
        y = index * _ROW + 2
        # The input goes first, since the conditions are what tells a command's rows apart.
        brief = label if width_of(label) <= _LEFT - 6 else re.sub(r" \[.*\]", "", label)
        name = fitted(brief, _LEFT - 6, [other for other, _ in rows if other != label])
        shapes.append(tag("text", tag("title", label), name, x=_LEFT - 6, y=y + 13, text_anchor="end"))
        for bar in bars:
            left, width = x(bar.start), max(x(bar.end) - x(bar.start), 2.0)
            meaning, colour = _STYLES[bar.kind]
            detail = bar.detail or f"frames {number(bar.start, 1)}–{number(bar.end, 1)}"
            box = tag("rect", x=left, y=y, width=width, height=_ROW - 3, rx=2, fill=colour)
            text = tag(
                "text", fitted(bar.text, width - 4, moveset.clips), x=left + 4, y=y + 13, class_="on-bar"
            )
            if bar.kind == "next" and bar.start == bar.end:  # an instant at the clip's end
                name = fitted(bar.text, left - _LEFT - 4, moveset.clips)
                text = tag("text", name, x=left - 4, y=y + 13, text_anchor="end")
            shapes.append(tag("g", tag("title", f"{meaning}: {detail}"), box, text))
    shapes.append(tag("line", x1=x(move.total), x2=x(move.total), y1=0, y2=bottom, class_="zero"))
    caption = tag("figcaption", move.clip, tag("span", _summary(move, moveset.clips[move.clip].buffer)))
    return tag("figure", caption, svg(_WIDTH, bottom + 18, f"Frame data: {move.clip}", *shapes))


def _summary(move: FrameData, buffer: float | str | None) -> str:
    parts = [f"{number(move.total, 1)} frames at {move.fps:g} fps"]
    if move.startup is not None and move.recovery is not None:
        active = " + ".join(
            number(end - start, 1) if end > start else "instant" for start, end in move.active
        )
        parts.append(
            f"start-up {number(move.startup, 1)}, active {active}, recovery {number(move.recovery, 1)}"
        )
    parts += [f"{amount:g} {resource}" for resource, amount in move.costs.items() if amount]
    if isinstance(buffer, str):
        parts.append("buffers from its guard")
    elif buffer is not None:
        parts.append(f"buffers {number(buffer * move.fps, 1)} frames")
    return " · ".join(parts + ([f"travels {number(move.distance)} m"] if move.distance else []))


def _phases(move: FrameData) -> Iterator[_Bar]:
    if not move.active:
        yield _Bar("recovery", 0, move.total, "no hit")
        return
    first, last = move.active[0][0], move.active[-1][1]
    yield _Bar("startup", 0, first, number(first, 1))
    yield _Bar("recovery", last, move.total, number(move.total - last, 1))
    yield from (_Bar("active", start, end, number(end - start, 1)) for start, end in move.active)


def _ways_out(moveset: Moveset, move: FrameData) -> list[tuple[str, list[_Bar]]]:
    """A row for each command, or several where it matters which command started the move."""
    by_command: dict[str, list[Transition]] = {}
    for way in move.cancels:
        by_command.setdefault(command_label(moveset, way), []).append(way)
    rows = []
    for label, ways in by_command.items():
        starters = dict.fromkeys(starter for way in ways for starter in way.started_by)
        if len({way.started_by for way in ways}) == 1 or not starters:
            rows.append((label, _bars(ways, move)))
            continue
        for starter in starters:
            rows.append(
                (f"{label} after {starter}", _bars([w for w in ways if starter in w.started_by], move))
            )
    return rows


def _bars(ways: Sequence[Transition], move: FrameData) -> list[_Bar]:
    bars = []
    for way in ways:
        opens = (way.opens or 0.0) * move.fps
        if way.buffer_from is not None:
            bars.append(_Bar("buffer", way.buffer_from * move.fps, opens))
        closes = math.inf if way.closes is None else way.closes * move.fps
        bars.append(_Bar(way.kind, opens, closes, way.target, f"{way.target}, {window_label(way, move.fps)}"))
    return bars
