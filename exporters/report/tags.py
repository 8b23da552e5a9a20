"""HTML and SVG in which any plain string is text, so that a user's names can never become tags."""

import html
import re
from collections.abc import Collection, Iterable, Sequence

from ...core.data.shortening import shortened


class Html(str):
    """A string that is HTML or SVG already, and so is not escaped."""


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Html:
    """An element. `class_` stands for `class`, `text_anchor` for `text-anchor`, and None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_text(v) if isinstance(v, str) else number(v, 1)}"'
        for key, v in attributes.items()
        if v is not None
    )
    return Html(f"<{name}{written}>{joined(children)}</{name}>")


def joined(children: Iterable[str]) -> Html:
    return Html("".join(child if isinstance(child, Html) else _text(child) for child in children))


def table(head: Sequence[str], rows: Iterable[Sequence[str]], compare: slice = slice(0)) -> Html:
    """An HTML table, in which a row is marked where its cells under `compare` differ."""
    body = (
        tag("tr", *(tag("td", cell) for cell in row), class_="differs" if len({*row[compare]}) > 1 else None)
        for row in rows
    )
    return tag("div", tag("table", tag("tr", *(tag("th", cell) for cell in head)), *body), class_="scroll")


def svg(width: float, height: float, label: str, *children: str, style: str | None = None) -> Html:
    return tag(
        "svg", *children, viewBox=f"0 0 {width:g} {height:g}", role="img", aria_label=label, style=style
    )


def legend(entries: Iterable[tuple[str, str]]) -> Html:
    """A chart's legend, from pairs of a label and a colour."""
    keys = (tag("span", tag("i", style=f"background:{colour}"), label) for label, colour in entries)
    return tag("div", *keys, class_="legend")


def number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0.0:.10g}"


def width_of(text: str) -> float:
    """About how many pixels text takes in the charts' type, where East Asian letters are twice as wide."""
    return sum(12 if letter >= "\u2e80" or letter == "…" else 6.6 for letter in text)


def fitted(text: str, width: float, others: Collection[str] = ()) -> str:
    """Text shortened to about `width` pixels, so that it does not read like any of the `others`."""
    return shortened(text, lambda shown: width_of(shown) <= width, others)


def _text(text: str) -> str:
    return html.escape(re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", "\ufffd", text))
