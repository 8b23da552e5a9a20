"""What a review video adds to the preview's picture, at the top left: the frame number and the events."""

from collections.abc import Sequence

from ..sounds import wanted_name
from .fired import Fired
from .hud import AMBER, DIM, MARGIN, PLATE, RIGHT, WHITE, Hud, faded

MOST_EVENTS = 6

_WIDTH, _COUNTER, _ROW = 440.0, 104.0, 42.0
_FRESH, _SHOWN, _FADE = 0.2, 1.5, 0.3  # seconds


def draw_counter(hud: Hud, clip: str, frame: int | None, seconds: float, speed: float) -> None:
    top, left, right = Hud.HEIGHT - MARGIN, MARGIN + 16, MARGIN + _WIDTH - 16
    hud.box(MARGIN, top - _COUNTER, _WIDTH, _COUNTER, PLATE)
    hud.text(_cut(clip or "no clip", 28), left, top - 34, 26, DIM)
    if frame is not None:
        hud.text(f"frame {frame}", left, top - 86, 44)
    hud.text(f"{seconds:.2f} s" + f"  {speed:.2g}×" * (speed != 1), right, top - 86, 26, DIM, RIGHT)


def draw_events(hud: Hud, events: Sequence[tuple[str, Fired]], time: float, has_counter: bool) -> None:
    """Lists the recent events, the newest on top. Each comes with a word for when it fired."""
    y = Hud.HEIGHT - MARGIN - (_COUNTER + 8) * has_counter
    for when, event in reversed(events):
        if (opacity := (_SHOWN - time + event.time) / _FADE) > 0:
            y -= _ROW
            colour = faded(AMBER if time - event.time < _FRESH else WHITE, opacity)
            hud.box(MARGIN, y + 2, _WIDTH, _ROW - 2, faded(PLATE, opacity))
            hud.text(_cut(_label(event), 23), MARGIN + 16, y + 13, 26, colour)
            hud.text(when, MARGIN + _WIDTH - 16, y + 13, 26, faded(DIM, opacity), RIGHT)


def _label(event: Fired) -> str:
    name = wanted_name(event.type, event.params) if event.type == "sound" else event.params.get("name", "")
    return f"{event.type.replace('_', ' ')} {name}".strip()


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
