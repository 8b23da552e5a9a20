"""A weapon's combos as a tree, from left to right. A clip that was met before is not unfolded again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...core.control.charts import NEXT_STYLE, WINDOW_STYLES, Transition, weapon_transitions
from ...core.control.moveset import Moveset
from .tags import Html, fitted, legend, number, svg, tag, width_of

_STYLES = {kind: WINDOW_STYLES[kind] for kind in ("opener", "combo", "delayed")} | {"next": NEXT_STYLE}
_ROW = 46
_NARROWEST, _WIDEST = 60, 420  # of the text in a box or on a link
_LARGER = 1.1  # the graph's type, against the other charts'
_BOX_MARGIN, _LINK_MARGIN = 20, 34


@dataclass
class _Branch:
    clip: str  # empty for idle
    way: Transition | None = None
    depth: int = 0
    parent: "_Branch | None" = None
    children: list["_Branch"] = field(default_factory=list)
    is_repeat: bool = False
    row: int = 0
    x: float = 2
    width: float = 0

    @property
    def y(self) -> float:
        return (self.row + 0.5) * _ROW


def combo_graph(moveset: Moveset, weapon: str) -> Html:
    ways = [way for way in weapon_transitions(moveset, weapon) if way.kind in _STYLES]
    branches = _tree(ways, moveset.idle)
    _spread(branches, moveset)
    width = max(branch.x + branch.width for branch in branches) + 2
    height = max(branch.y for branch in branches) + _ROW / 2
    shapes = [shape for branch in branches for shape in (*_link(branch, moveset), _box(branch, moveset))]
    style = f"width:{width:.0f}px;max-width:100%;min-width:{0.75 * width:.0f}px"  # a wider one scrolls
    picture = svg(width, height, f"Combo graph: {weapon}", *shapes, style=style)
    shown = [style for kind, style in _STYLES.items() if kind != "next" or any(w.kind == kind for w in ways)]
    return tag("div", tag("div", picture, class_="scroll"), legend(shown))


def command_label(moveset: Moveset, way: Transition) -> str:
    """What takes a transition, such as `light [X] when hit`."""
    gesture = moveset.commands[way.command].input if way.command else ""
    parts = (
        gesture and f"[{gesture}]",
        way.charge and f"stage {way.charge}",
        way.when and f"when {way.when}",
    )
    return " ".join([way.command or "next", *(str(part) for part in parts if part)])


def window_label(way: Transition, fps: float) -> str:
    opens = number((way.opens or 0.0) * fps, 1)
    if way.closes is None:
        return f"from frame {opens}"
    return f"frame {opens}" if way.closes == way.opens else f"frames {opens}–{number(way.closes * fps, 1)}"


def _tree(ways: list[Transition], idle: str) -> list[_Branch]:
    """Lays the combos out as trees, from idle and from reactions. A clip unfolds nearest to idle."""
    leaving: dict[str, list[Transition]] = {"": []}
    for way in ways:
        leaving.setdefault("" if (way.source, way.kind) == (idle, "next") else way.source, []).append(way)
    roots, unfolded = [], set()
    for source in leaving:
        if source in unfolded:
            continue
        roots.append(_Branch(source))
        queue = roots[-1:]
        for branch in queue:
            branch.is_repeat = branch.clip in unfolded and branch.clip in leaving
            if not branch.is_repeat:
                unfolded.add(branch.clip)
                onward = leaving.get(branch.clip, [])
                branch.children = [_Branch(way.target, way, branch.depth + 1, branch) for way in onward]
                queue += branch.children
    branches, stack, row = [], roots[::-1], 0
    while stack:
        branches.append(branch := stack.pop())
        branch.row = row
        row += not branch.children
        stack += branch.children[::-1]
    return branches


def _spread(branches: list[_Branch], moveset: Moveset) -> None:
    """Makes each column of boxes, and of the links before them, as wide as its longest text."""
    x = 2.0
    for depth in range(max(branch.depth for branch in branches) + 1):
        column = [branch for branch in branches if branch.depth == depth]
        ways = [branch.way for branch in column if branch.way]
        labels = [
            text for way in ways for text in (command_label(moveset, way), window_label(way, moveset.fps))
        ]
        x += _room(labels) + _LINK_MARGIN if ways else 0
        width = _room([_name(branch, moveset) for branch in column]) + _BOX_MARGIN
        for branch in column:
            branch.x, branch.width = x, width
        x += width


def _room(texts: list[str]) -> int:
    return math.ceil(min(max(_NARROWEST, *(_LARGER * width_of(text) for text in texts)), _WIDEST))


def _name(branch: _Branch, moveset: Moveset) -> str:
    return branch.clip or moveset.idle or "idle"


def _link(branch: _Branch, moveset: Moveset) -> Iterator[Html]:
    way, parent = branch.way, branch.parent
    if not (way and parent):
        return
    start, tip = parent.x + parent.width, branch.x - 1
    path = f"M{start} {parent.y}h12V{branch.y}H{tip}m-7 -4l7 4l-7 4"
    yield tag("path", d=path, style=f"stroke:{_STYLES[way.kind][1]}", stroke_width=2)
    label = command_label(moveset, way)
    yield tag(
        "text",
        tag("title", label),
        fitted(label, _WIDEST / _LARGER),
        x=start + 18,
        y=branch.y - 6,
        class_="ink",
    )
    if way.source:
        yield tag("text", window_label(way, moveset.fps), x=start + 18, y=branch.y + 15)


def _box(branch: _Branch, moveset: Moveset) -> Html:
    name = _name(branch, moveset)
    dashes = "4 3" if branch.is_repeat else None
    return tag(
        "g",
        tag("title", f"{name}: goes on as where it has a solid box" if branch.is_repeat else name),
        tag(
            "rect",
            x=branch.x,
            y=branch.y - 15,
            width=branch.width,
            height=30,
            rx=7,
            class_="box",
            stroke_dasharray=dashes,
        ),
        tag(
            "text",
            fitted(name, _WIDEST / _LARGER, moveset.clips),
            x=branch.x + branch.width / 2,
            y=branch.y + 4,
            text_anchor="middle",
            class_="ink",
        ),
    )
