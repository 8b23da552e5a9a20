"""A preview without its window: devices and a clock in, pictures and takes out.

It keeps names and plain data, never Blender's own, so undo and saving cannot hurt it.
"""

from collections import deque
from typing import Any

import bpy
from bpy.types import Object

from ...core.data.take_limits import MAX_DURATION, MAX_INPUTS
from ...core.errors import AssetError, GunfeelError
from ...core.preview import session_hud
from ...core.preview.combo import Combo
from ...core.preview.event_feed import feed_for
from ...core.preview.fired import Fired
from ...core.preview.hud import Hud
from ...core.preview.intent import Intent
from ...core.preview.picture import Picture
from ...core.preview.settings import MAX_WIND_UP, Options
from ...core.preview.shooter import Shooter
from ...core.preview.takes import AnyTake, check_kind, length_of
from ...devices.controls import Controls, Handling
from ...devices.gamepad import Gamepads
from ...devices.mapping import InputMap, load_map
from ..rig.rig import Rig
from .setups import ComboSetup, ShooterSetup

_LONGEST_TICK = 0.25  # after a longer stall, the game carries on from where it was
_MESSAGE_TIME = 4.0
_SLOW_MOTION = (1.0, 0.5, 0.25, 0.1)
_HELP = (
    ("record", "Record"),
    ("restart", "Restart"),
    ("slow_motion", "Slow motion"),
    ("pause step", "Pause, step"),
    ("free_mouse", "Free the mouse"),
    ("help", "Hide this"),
)
_HANDS_OFF = ("slow_motion", "pause step", "help")


class Session:
    """A running preview. With `looping`, that take repeats, and only the clock's controls work."""

    def __init__(
        self,
        rig: Rig,
        options: Options = Options(),  # noqa: B008 (it is frozen)
        mapping: InputMap | None = None,
        looping: AnyTake | None = None,
        handling: Handling = Handling(),  # noqa: B008
    ) -> None:
        if looping:
            check_kind(looping, rig.is_weapon)
        self.options, self.handling, self.looping = options, handling, looping
        self.setup = ShooterSetup(rig, options) if rig.is_weapon else ComboSetup(rig, options)
        self.take: AnyTake | None = None  # the latest recording
        self.is_paused, self.shows_help = False, looping is None
        self.problem = ""  # why the latest change to the profile or moveset is not in use
        self.due: list[Fired] = []  # what the last tick fired, timed in real seconds from its start
        self._identity = rig.main.session_uid, rig.main.name
        self._mapping = mapping or load_map()
        self._recorded: list[Any] | None = None
        self._messages: deque[tuple[float, str]] = deque(maxlen=3)
        self._slowness, self._real_time = 0, 0.0
        self._pad_names: list[str] = []
        self.controls = Controls(self._mapping, self.setup.bindings(self._mapping))
        self.restart()
        self.pads = Gamepads(handling.bluetooth_rumble)
        if self.pads.problem:
            self.say(self.pads.problem)

    @property
    def is_recording(self) -> bool:
        return self._recorded is not None

    def restart(self) -> None:
        self.stop_recording()
        self.game: Shooter | Combo = self.setup.game(self.options, self.looping)
        self._clock = 0.0
        self._feed, self._noticed = feed_for(self.game), 0
        self._help_cards: dict[bool, Hud] = {}  # by whether a pad is in use
        self._to_play: deque[Any] = deque(
            sorted(self.looping.input if self.looping else (), key=lambda line: line.at)
        )
        if (bindings := self.setup.bindings(self._mapping)) != self.controls.bindings:
            self.controls = Controls(self._mapping, bindings)

    def start_recording(self) -> None:
        """Restarts the game and records, since a take starts from rest."""
        self.looping = None
        self.restart()
        self._recorded = []

    def stop_recording(self) -> None:
        if self._recorded is not None and self.game.time > 0:
            self.take = self.game.recording(self._recorded)
            self.say(f"Recorded {self.game.time:.1f} s. Loop, save or bake it in the Preview panel.")
        self._recorded = None

    def say(self, message: str) -> None:
        self._messages.append((self._real_time, message))

    def tick(self, seconds: float) -> None:
        """Reads input and advances the game. Input counts from the tick's start, so this tick shows it."""
        seconds = min(seconds, _LONGEST_TICK)
        self._real_time += seconds
        self._read_pads()
        intent = self.controls.intent(seconds, self.handling)
        self._follow_file()
        step = self._obey(intent) or seconds * self._speed * (not self.is_paused)
        if self.looping and self._clock >= length_of(self.looping):
            self.restart()
        self._clock += step
        before = self.game.time
        self._play(intent, round(self._clock, 4) if isinstance(self.game, Shooter) else self._clock)
        fired, self._noticed = self.game.fired[self._noticed :], len(self.game.fired)
        self._feed.add(fired)
        self.due = [
            event._replace(time=min(max(event.time - before, 0) / self._speed, seconds)) for event in fired
        ]

    def picture(self, aspect: float, hint: str = "") -> Picture:
        picture = self.game.picture(aspect)
        self._feed.draw(picture.hud, self.game.time)
        if self.shows_help:
            if (on_pad := self.controls.on_pad) not in self._help_cards:
                self._help_cards[on_pad] = session_hud.help_card(self._help())
            picture.hud.add(self._help_cards[on_pad])
        if status := self._status():
            session_hud.draw_status(picture.hud, status, self.is_recording)
        fresh = (text for time, text in self._messages if self._real_time - time < _MESSAGE_TIME)
        session_hud.draw_messages(picture.hud, [text for text in (hint, self.problem, *fresh) if text])
        return picture

    def close(self) -> None:
        self.pads.close()
        self.stop_recording()

    @property
    def _speed(self) -> float:
        return self.options.speed * _SLOW_MOTION[self._slowness]

    def _play(self, intent: Intent, until: float) -> None:
        game: Any = self.game
        if isinstance(game, Combo):
            game.turn_camera(intent.turn)
        lines = [] if self.looping else game.lines_for(intent, until - game.time)
        lead = MAX_WIND_UP if isinstance(game, Combo) else 0.0  # the dummy has to see its blows coming
        while self._to_play and self._to_play[0].at <= until + lead:
            lines.append(self._to_play.popleft())
        if self._recorded is not None:
            if len(self._recorded) + len(lines) > MAX_INPUTS * 0.9 or until > MAX_DURATION:
                self.stop_recording()
                self.say("That is as long as a take can be.")
            else:
                self._recorded += lines
        for line in lines:
            game.feed(line)
        game.advance_to(until)
        if game.rumbles and self.handling.rumble and not self.looping:
            low, high, seconds = map(max, zip(*game.rumbles, strict=True))
            self.pads.rumble(low * self.handling.rumble, high * self.handling.rumble, seconds)
        game.rumbles.clear()

    def _obey(self, intent: Intent) -> float:
        """Acts on the preview's own controls, such as pause. Returns the seconds to step by, if any."""
        step = 0.0
        for action in intent.presses:
            if action == "record" and not self.looping:
                (self.stop_recording if self.is_recording else self.start_recording)()
            elif action == "restart":
                self.restart()
            elif action == "slow_motion":
                self._slowness = (self._slowness + 1) % len(_SLOW_MOTION)
            elif action == "pause":
                self.is_paused = not self.is_paused
            elif action == "step":
                self.is_paused, step = True, step + 1 / self.setup.fps
            elif action == "help":
                self.shows_help = not self.shows_help
        return step

    def _read_pads(self) -> None:
        for change in self.pads.poll():
            self.controls.pad(*change)
        before, self._pad_names = self._pad_names, self.pads.names
        if len(self._pad_names) > len(before):
            self.say(f"{self._pad_names[-1]} is connected.")
        elif len(self._pad_names) < len(before):
            self.say("A gamepad was unplugged.")
            self.controls.on_pad &= bool(self._pad_names)

    def _follow_file(self) -> None:
        armature = self._armature()
        try:
            if self.setup.follow(armature, self.game, self.options, self._real_time):
                self.restart()
            self.problem = ""
        except GunfeelError as error:
            self.problem = " ".join(str(error).split())[:140]

    def _armature(self) -> Object:
        (uid, name), objects = self._identity, bpy.context.scene.objects
        found = objects.get(name)
        if found is None or found.session_uid != uid:
            found = next((obj for obj in objects if obj.session_uid == uid), found)
        if found is None or found.type != "ARMATURE":
            raise AssetError(f"'{name}' is no longer in the scene.")
        self._identity = found.session_uid, found.name
        return found

    def _status(self) -> str:
        words = [f"REC {self.game.time:.1f} s"] * self.is_recording + ["PAUSED"] * self.is_paused
        if self.looping:
            words.append(
                f"LOOP {min(self.game.time, length_of(self.looping)):.1f} / {length_of(self.looping):.1f} s"
            )
        return "  ·  ".join(words + [f"{self._speed:.2g}× speed"] * (self._speed != 1))

    def _help(self) -> list[tuple[str, str]]:
        controls, own = self.controls, self.game.help if isinstance(self.game, Combo) else Shooter.HELP
        sticks = (controls.mapping.move_stick, controls.mapping.look_stick)
        keys = " ".join(map(controls.label, ("forward", "left", "back", "right")))
        walk, look = (f"{side.title()} stick" for side in sticks) if controls.on_pad else (keys, "Mouse")
        wanted = [line for line in _HELP if line[0] in _HANDS_OFF] if self.looping else [*own, *_HELP]
        lines = [(" / ".join(map(controls.label, actions.split())), meaning) for actions, meaning in wanted]
        return [*([] if self.looping else [(walk, "Walk"), (look, "Look")]), *lines, ("Esc", "Stop")]
