"""The combo preview's readouts: input history, health, the jump timeline and why an input was dropped."""

import math
from collections import deque

from ..control.charts import StyledWindow
from ..control.controller import Controller
from ..control.event_library import all_event_types
from ..control.fighters import Fighter
from ..control.log import Dropped, HitResolved
from ..control.state import ClipState, State
from ..data.shortening import shortened
from .hud import AMBER, CENTRE, DIM, MARGIN, PLATE, RED, RIGHT, WHITE, Hud, faded, from_hex

_ARROWS = dict(zip(range(1, 10), "↙↓↘←•→↖↑↗", strict=True))
_BUTTON_COLOURS = {"A": "#4c9f45", "B": "#cf4a42", "X": "#3b7fd4", "Y": "#c99a1e"}
_SHOWN = 3.0  # seconds, of a message
_MOST_ROWS, _ROW, _LABELS = 6, 28.0, 190.0
_INK = (0.04, 0.05, 0.07, 1.0)


class ComboHud:
    def __init__(self, controller: Controller) -> None:
        self.drops: deque[Dropped] = deque(maxlen=2)
        self._controller, self._moveset = controller, controller.moveset
        self._types = all_event_types(self._moveset)
        self._hits, self._damage, self._last_hit = 0, 0.0, -math.inf
        self._clip: ClipState | None = None
        self._rows: dict[tuple[StyledWindow, ...], list[str]] = {}  # the commands that share a row
        self._dropped_at: deque[tuple[str, float]] = deque(maxlen=16)
        self._unplaced: list[Dropped] = []
        self._weapon = ""
        self._has_conditions = any(when for when, _ in self._moveset.conditions())

    def notice(self, record: HitResolved | Dropped) -> None:
        if isinstance(record, Dropped):
            if record.reason != "released":  # a stick that passes through on its way to a special move
                self.drops.append(record)
                self._unplaced.append(record)
        elif record.outcome == "hit" and record.attacker == "player":
            if record.time - self._last_hit > 1.2:
                self._hits, self._damage = 0, 0.0
            self._hits += 1
            self._damage += record.damage
            self._last_hit = record.time

    def follow(self, state: State) -> None:
        """Points the timeline at the current move. It stays there afterwards, so that it can be read."""
        clip, old = state.ruling, self._clip
        if clip and not self._moveset.clips[clip.clip].loop:
            is_same_move = old and (clip.clip, state.weapon) == (old.clip, self._weapon)
            is_new = not (old and is_same_move) or clip.position < old.position
            if is_new:
                self._dropped_at.clear()
            if is_new or (
                self._has_conditions and state.base == clip
            ):  # which change the windows as it plays
                self._rows = self._windows(clip, state.weapon)
            self._clip, self._weapon = clip, state.weapon
            self._dropped_at += [
                (d.command, clip.position - (state.time - d.time) * state.rate) for d in self._unplaced
            ]
        self._unplaced.clear()

    def _windows(self, clip: ClipState, weapon: str) -> dict[tuple[StyledWindow, ...], list[str]]:
        """The commands that share each row of windows, with the clip's own command first."""
        commands = [
            *filter(None, [clip.command]),
            *(move.command for move in self._moveset.weapons.get(weapon, ())),
        ]
        rows: dict[tuple[StyledWindow, ...], list[str]] = {}
        for command in dict.fromkeys(commands):
            rows.setdefault(tuple(self._controller.windows(command)), []).append(command)
        return dict(list(rows.items())[:_MOST_ROWS])

    def draw(self, hud: Hud, state: State, dummy: Fighter, player: Fighter) -> None:
        self._history(hud, state)
        self._bars(hud, state, dummy, player)
        top = self._timeline(hud, self._clip) if self._clip else MARGIN
        self._chips(hud, state, top + 10)
        for row, drop in enumerate(drop for drop in reversed(self.drops) if state.time - drop.time < _SHOWN):
            colour = faded((1.0, 0.6, 0.55, 1.0), _SHOWN - state.time + drop.time)
            hud.banner(f"{drop.command} dropped: {drop.message}", top + 48 + 38 * row, colour)

    def _history(self, hud: Hud, state: State) -> None:
        entries, x = state.history[-9:], hud.width - MARGIN - 150
        if not entries:
            return
        top = Hud.HEIGHT - MARGIN - 70
        hud.box(x, top - 36 * len(entries) - 40, 150, 36 * len(entries) + 40, PLATE)
        hud.text("INPUT", x + 14, top - 25, 16, DIM)
        for row, (entry, before) in enumerate(zip(entries[::-1], [*entries[-2::-1], None], strict=True)):
            y = top - 54 - 36 * row
            if entry.button:
                hud.disc(x + 30, y, 15, from_hex(_BUTTON_COLOURS.get(entry.button, "#5d6675")))
            symbol, size = (entry.button[:6], 19) if entry.button else (_ARROWS[entry.direction], 24)
            hud.text(symbol, x + 30, y - 7, size, WHITE, CENTRE)
            if before and (gap := round((entry.time - before.time) * self._moveset.fps)) < 100:
                hud.text(f"+{gap} f", x + 136, y - 6, 18, DIM, RIGHT)

    def _bars(self, hud: Hud, state: State, dummy: Fighter, player: Fighter) -> None:
        x, y = hud.width / 2 - 200, Hud.HEIGHT - MARGIN - 40
        most = self._moveset.resources | self._moveset.limits
        fighters = [dummy, player] if player.health < player.stats.health else [dummy]
        bars = [
            (
                ", ".join([f.name, *(f"{buff} ×{n}" for buff, n in f.buffs.items())]),
                f.health,
                f.stats.health,
                RED,
            )
            for f in fighters
        ]
        bars += [
            (name, amount, most.get(name, amount), from_hex("#56b562"))
            for name, amount in state.resources.items()
        ]
        for name, amount, full, colour in bars[:4]:
            hud.box(x - 3, y - 3, 406, 16, PLATE)
            hud.box(x, y, 400 * min(amount / (full or 1), 1), 10, colour)
            hud.text(name, x, y + 18, 18)
            hud.text(f"{amount:.0f}", x + 400, y + 18, 18, WHITE, RIGHT)
            y -= 44
        x = hud.width - MARGIN
        if (opacity := _SHOWN - state.time + self._last_hit) > 0:
            hud.text(f"{self._hits} HIT{'S' * (self._hits > 1)}", x, 520, 52, faded(AMBER, opacity), RIGHT)
            hud.text(f"{self._damage:.0f} damage", x, 492, 20, faded(WHITE, opacity), RIGHT)

    def _chips(self, hud: Hud, state: State, y: float) -> None:
        chips = [(f"BUFFERED: {state.buffered}", AMBER)] if state.buffered else []
        chips += [(flag, WHITE) for flag in sorted(state.flags)]
        chips += [(f"{name}: charge {stage}", AMBER) for name, stage in state.charges.items() if stage]
        chips += [(f"{name}: cooldown {left:.1f} s", DIM) for name, left in state.cooldowns.items()]
        chips += [(e.type.replace("_", " "), from_hex(self._types[e.type].colour)) for e in state.open_events]
        chips += [("hit-stop" if state.rate == 0 else f"{state.rate:.2f}× speed", WHITE)] * (state.rate != 1)
        x = hud.width / 2 - sum(32 + 10 * len(text) for text, _ in chips) / 2
        for text, colour in chips:
            width = 24 + 10 * len(text)
            hud.box(x, y, width, 30, colour)
            hud.text(text, x + width / 2, y + 9, 18, _INK, CENTRE)
            x += width + 8

    def _timeline(self, hud: Hud, clip: ClipState) -> float:
        """Draws a row of windows for each command, over one of the clip's events. Returns its top."""
        timeline = self._moveset.clips[clip.clip]
        edges = (window.start for windows in self._rows for window in windows)
        length = 1.12 * max(timeline.duration, *edges, 0.01)
        width, height = min(hud.width - 2 * MARGIN, 1100), _ROW * (len(self._rows) + 1) + 50
        left = (hud.width - width) / 2
        start, scale = left + _LABELS, (width - _LABELS - 16) / length
        hud.box(left, MARGIN, width, height, PLATE)
        hud.text(clip.clip, left + 14, MARGIN + height - 28, 21)
        frame = f"frame {min(clip.position, length) * timeline.fps:.0f} of {timeline.length or 0:.0f}"
        hud.text(frame, left + width - 16, MARGIN + height - 27, 18, DIM, RIGHT)
        y = MARGIN + 10 + _ROW * len(self._rows)
        for windows, commands in self._rows.items():
            names = ", ".join(commands)
            hud.text(shortened(names, lambda text: len(text) < 20), left + 14, y + 5, 17, DIM)
            for window in windows:
                x, span = start + window.start * scale, (min(window.end, length) - window.start) * scale
                hud.box(x, y, span - 1, _ROW - 3, from_hex(window.colour))
                if span > 9 * len(window.clip or window.label):
                    ink = WHITE if window.colour < "#70" else _INK
                    hud.text(window.clip or window.label, x + 6, y + 6, 15, ink)
            for x in (
                start + at * scale for name, at in self._dropped_at if name in commands and 0 <= at < length
            ):
                hud.disc(x, y + _ROW - 4, 7, WHITE)
                hud.disc(x, y + _ROW - 4, 5, RED)
            y -= _ROW
        hud.text("events", left + 14, y + 5, 17, DIM)
        for event in timeline.events:
            span = ((event.end or event.frame) - event.frame) / timeline.fps * scale
            low, tall = (y + 11, 11) if event.type == "hitbox" else (y, 10)
            colour = from_hex(self._types[event.type].colour)
            hud.box(start + event.frame / timeline.fps * scale, low, max(span, 4), tall, colour)
        hud.box(start + timeline.duration * scale, y, 1.5, height - 48, faded(WHITE, 0.4))
        hud.box(start + min(clip.position, length) * scale - 1.5, y - 4, 3, height - 38, WHITE)
        return MARGIN + height
