"""The preview's list of the events that have just fired."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..control.event_library import all_event_types, built_in_types
from ..control.event_types import EventType
from ..control.markers import describe
from ..control.timeline import Event
from ..sounds import wanted_name
from .combo import Combo
from .fired import Fired
from .hud import MARGIN, PLATE, WHITE, Hud, faded, from_hex
from .shooter import Shooter

BESIDE_READOUT = (MARGIN + 400, Hud.HEIGHT - MARGIN - 50)  # the shooter's, above where a gun reaches
UNDER_HITS = (MARGIN, 475.0)  # the combo preview's

_SHOWN, _FADE = 2.0, 0.5  # seconds
_MOST_ROWS, _MOST_LETTERS, _ROW = 6, 30, 28.0


class _Row(NamedTuple):
    time: float
    type: str
    repeats: int


class EventFeed:
    """The list of recent events.

    It hangs from `corner`, which is a distance from the right edge and a height. An event that repeats keeps
    its row, and is counted.
    """

    def __init__(self, types: Mapping[str, EventType], corner: tuple[float, float]) -> None:
        self._types, (self._inset, self._top) = types, corner
        self._rows: dict[str, _Row] = {}

    def add(self, events: Iterable[Fired]) -> None:
        for event in events:
            self._rows = {text: row for text, row in self._rows.items() if event.time - row.time < _SHOWN}
            text = _text(event)
            repeats = self._rows[text].repeats + 1 if text in self._rows else 1
            self._rows[text] = _Row(event.time, event.type, repeats)
            if len(self._rows) > _MOST_ROWS:
                del self._rows[min(self._rows, key=lambda text: self._rows[text].time)]

    def draw(self, hud: Hud, time: float) -> None:
        fresh = ((text, row) for text, row in self._rows.items() if time - row.time < _SHOWN)
        for place, (name, row) in enumerate(fresh, 1):
            text, opacity = name + f" ×{row.repeats}" * (row.repeats > 1), (_SHOWN - time + row.time) / _FADE
            width = 30 + sum(18 if ord(letter) > 0x2E7F else 10 for letter in text)
            x, y = hud.width - self._inset - width, self._top - _ROW * place
            colour = from_hex(self._types.get(row.type, EventType()).colour)
            hud.box(x, y, width, _ROW - 3, faded(PLATE, opacity))
            hud.box(x, y, 6, _ROW - 3, faded(colour, opacity))
            hud.text(text, x + 16, y + 7, 18, faded(WHITE, opacity))


def feed_for(game: Shooter | Combo) -> EventFeed:
    """An empty feed, in the place that this game's readouts leave for it."""
    if isinstance(game, Combo):
        return EventFeed(all_event_types(game.moveset), UNDER_HITS)
    return EventFeed(built_in_types(), BESIDE_READOUT)


def _text(event: Fired) -> str:
    params = event.params
    if event.type == "sound" and not params.get("name"):
        params = {"name": wanted_name(event.type, params)}
    text = describe(Event(event.type, 0, None, params)).replace("_", " ")
    return text if len(text) <= _MOST_LETTERS else text[: _MOST_LETTERS - 1] + "…"
