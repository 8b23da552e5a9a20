"""A weapon's combos as a tree, from left to right. A clip that was met before is not unfolded again."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...core.control.charts import WINDOW_STYLES, Transition, weapon_transitions
from ...core.control.moveset import Moveset
from .tags import Html, fitted, legend, number, svg, tag

_KINDS = ("opener", "combo", "delayed")
_BOX, _LINK, _ROW = 120, 210, 46


@dataclass
class _Branch:
    clip: str  # empty for idle
    way: Transition | None = None
    depth: int = 0
    parent: "_Branch | None" = None
    children: list["_Branch"] = field(default_factory=list)
    is_repeat: bool = False
    row: int = 0

    @property
    def x(self) -> float:
        return 2 + self.depth * (_BOX + _LINK)

    @property
    def y(self) -> float:
        return (self.row + 0.5) * _ROW


def combo_graph(moveset: Moveset, weapon: str) -> Html:
    branches = _tree([way for way in weapon_transitions(moveset, weapon) if way.kind in _KINDS])
    width = max(branch.x for branch in branches) + _BOX + 2
    height = max(branch.y for branch in branches) + _ROW / 2
    shapes = [shape for branch in branches for shape in (*_link(branch, moveset), _box(branch, moveset))]
    picture = svg(width, height, f"Combo graph: {weapon}", *shapes, style=f"width:{width}px")
    return tag("div", tag("div", picture, class_="scroll"), legend(WINDOW_STYLES[kind] for kind in _KINDS))


def command_label(moveset: Moveset, way: Transition) -> str:
    gesture = moveset.commands[way.command].input
    return way.command + (f" [{gesture}]" if gesture else "") + (f" stage {way.charge}" if way.charge else "")


def window_label(way: Transition, fps: float) -> str:
    opens = number((way.opens or 0.0) * fps, 1)
    if way.closes is None:
        return f"from frame {opens}"
    return f"frame {opens}" if way.closes == way.opens else f"frames {opens}–{number(way.closes * fps, 1)}"


def _tree(ways: list[Transition]) -> list[_Branch]:
    """Lays the combos out as trees, from idle and from reactions. A clip unfolds nearest to idle."""
    leaving: dict[str, list[Transition]] = {"": []}
    for way in ways:
        leaving.setdefault(way.source, []).append(way)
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


def _link(branch: _Branch, moveset: Moveset) -> Iterator[Html]:
    way, parent = branch.way, branch.parent
    if not (way and parent):
        return
    start, tip = parent.x + _BOX, branch.x - 1
    path = f"M{start} {parent.y}h12V{branch.y}H{tip}m-7 -4l7 4l-7 4"
    yield tag("path", d=path, style=f"stroke:{WINDOW_STYLES[way.kind][1]}", stroke_width=2)
    label = command_label(moveset, way)
    yield tag(
        "text", tag("title", label), fitted(label, _LINK - 20), x=start + 18, y=branch.y - 6, class_="ink"
    )
    if way.source:
        yield tag("text", window_label(way, moveset.clips[way.source].fps), x=start + 18, y=branch.y + 15)


def _box(branch: _Branch, moveset: Moveset) -> Html:
    name = branch.clip or moveset.idle or "idle"
    dashes = "4 3" if branch.is_repeat else None
    return tag(
        "g",
        tag("title", f"{name}: goes on as where it has a solid box" if branch.is_repeat else name),
        tag(
            "rect",
            x=branch.x,
            y=branch.y - 15,
            width=_BOX,
            height=30,
            rx=7,
            class_="box",
            stroke_dasharray=dashes,
        ),
        tag(
            "text",
            fitted(name, _BOX - 8),
            x=branch.x + _BOX / 2,
            y=branch.y + 4,
            text_anchor="middle",
            class_="ink",
        ),
    )
