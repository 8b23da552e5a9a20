"""What both previews show: the controls, what the clock is doing, and messages."""

from collections.abc import Sequence

from .hud import AMBER, DIM, MARGIN, PLATE, RED, RIGHT, WHITE, Hud

_LINE = 25.0


def help_card(lines: Sequence[tuple[str, str]]) -> Hud:
    """The card of controls and what they do. It hangs at the top left, so it fits any screen."""
    hud = Hud(1.0)
    keys, words = (20 + 10 * max(len(line[column]) for line in lines) for column in (0, 1))
    top = Hud.HEIGHT - MARGIN
    hud.box(MARGIN, top - _LINE * len(lines) - 16, keys + words, _LINE * len(lines) + 16, PLATE)
    for row, (controls, meaning) in enumerate(lines):
        y = top - 2 - _LINE * (row + 1)
        hud.text(controls, MARGIN + keys, y, 17, AMBER, RIGHT)
        hud.text(meaning, MARGIN + keys + 12, y, 17, DIM)
    return hud


def draw_status(hud: Hud, text: str, is_recording: bool) -> None:
    width, y = 36 + 13 * len(text) + 24 * is_recording, Hud.HEIGHT - MARGIN - 42
    hud.box(hud.width - MARGIN - width, y, width, 42, PLATE)
    hud.text(text, hud.width - MARGIN - 16, y + 13, 21, WHITE, RIGHT)
    if is_recording:
        hud.disc(hud.width - MARGIN - width + 24, y + 21, 9, RED)


def draw_messages(hud: Hud, messages: Sequence[str]) -> None:
    for row, text in enumerate(messages):
        hud.banner(text, Hud.HEIGHT - 210 - 40 * row)
