"""Timed input in, clips and events out.

It jumps from one instant at which something happens to the next, and a tick only says how far to go.
So every tick rate does the same arithmetic. At one instant, events come first, then a buffered command,
then input. Last come the turn of a loop and the end of a chord's wait, which input may still prevent.
"""

import heapq
import math
from collections.abc import Mapping
from dataclasses import replace

from ..errors import AssetError, InputError
from .animator import BASE, Animator
from .arbiter import Arbiter
from .arena import Arena
from .checks import require_playable
from .clock import EPSILON, Clock, reached
from .fighters import Stats
from .gestures import button_name
from .log import Dropped, Record
from .moveset import Moveset
from .playback import Playback
from .recognizer import Recognizer, Request
from .state import ClipState, State
from .take import Input, Take
from .windows import Window

MAX_UPDATES_A_SECOND = 20_000


class Controller:
    """`feed` it input and `step` it. `state()`, `arena` and `log` say what is going on."""

    def __init__(
        self,
        moveset: Moveset,
        targets: Mapping[str, Stats] | None = None,
        player: Stats | None = None,
        seed: int = 0,
    ) -> None:
        require_playable(moveset)
        types = moveset.all_event_types
        clips = {
            n: replace(t, events=tuple(e.with_defaults(types) for e in t.events))
            for n, t in moveset.clips.items()
        }
        self.moveset = moveset = replace(moveset, clips=clips)
        self.time = 0.0
        self.log: list[Record] = []
        self._take = Take(None, seed, player or Stats(), dict(targets or {}))
        self._clock = Clock()
        self.arena = Arena(moveset, self._take.player, self._take.targets, seed, self._clock, self.log)
        self._animator = Animator(moveset, self._clock, self.log)
        self._arbiter = Arbiter(moveset, self._animator, self._clock, self.log)
        gestures = {name: command.gesture for name, command in moveset.commands.items() if command.gesture}
        self._recognizer = Recognizer(gestures, moveset.input, self._arbiter.rank)
        self._queue: list[tuple[float, int, Input]] = []
        self._fed: list[Input] = []
        self._after_pause: list[Input] = []
        self._given_directly: set[str] = set()
        self._reported = 0
        self._soon = self._late = math.inf  # the waits for what comes before input at an instant, and after
        self._updates = (0, 0)  # a second, and how many it has seen
        self._settle()

    def feed(self, line: Input) -> None:
        """Input for the time `line.at`, or for now if that has passed."""
        if problem := line.unknown_name(self.moveset):
            raise InputError(f"The input at {line.at:g} s cannot be used: {problem}")
        line = replace(line, at=max(line.at, self.time))
        self._fed.append(line)
        heapq.heappush(self._queue, (line.at, len(self._fed), line))
        if reached(self.time, line.at):
            self._advance(self.time)

    def step(self, seconds: float) -> list[Record]:
        return self.advance_to(self.time + seconds)

    def advance_to(self, time: float) -> list[Record]:
        """Runs up to a time, and returns what has happened since the last call."""
        if not self.time <= time < math.inf:
            raise ValueError(f"The controller is at {self.time:g} s and cannot go to {time:g} s.")
        self._advance(time)
        news, self._reported = self.log[self._reported :], len(self.log)
        return news

    def finish(self) -> list[Record]:
        """Stops every clip, so that no span stays open, and reports the input that never ran."""
        self._elapse(self.time - self._clock.real)
        for name in list(self._arbiter.held):
            if not self._arbiter.held.pop(name).has_run:
                self._arbiter.drop(name, "take_ended")
        self._arbiter.break_combo("take_ended")
        while self._animator.layers:
            self._animator.stop(next(iter(self._animator.layers.values())))
        unheard = [(at, line.command or line.press) for at, _, line in sorted(self._queue)]
        self.log += [Dropped(at, name, "take_ended") for at, name in unheard if name]
        self._queue.clear()
        self._soon = self._late = math.inf
        return self.advance_to(self.time)

    def recording(self) -> Take:
        """Everything that it was fed, as a take that plays the same."""
        return replace(
            self._take, duration=self.time, input=tuple(sorted(self._fed, key=lambda line: line.at))
        )

    def windows(self, command: str, stage: int = 0) -> list[Window]:
        """What a command does at each moment of the clip that `state().ruling` names."""
        ruling = self._arbiter.ruling(self._ahead)
        return list(self._arbiter.windows(ruling, Request(command, stage))) if ruling else []

    def state(self) -> State:
        animator, arbiter, camera = self._animator, self._arbiter, self.arena.camera
        ahead = self._ahead

        def seen(playback: Playback) -> ClipState:
            position = playback.position + ahead * playback.rate
            return ClipState(playback.clip, playback.command, playback.clip_time(ahead), position)

        layers = {name: seen(playback) for name, playback in animator.layers.items()}
        cooldowns = {
            name: end - seen(playback).position for name, (playback, end) in arbiter.cooldowns.items()
        }
        ruling = arbiter.ruling(ahead)
        return State(
            time=self.time,
            rate=self._clock.rate,
            weapon=arbiter.weapon,
            base=layers.pop(BASE, None),
            previous=seen(animator.previous) if animator.previous else None,
            blend=animator.blend_weight(ahead),
            layers=layers,
            ruling=seen(ruling) if ruling else None,
            buffered=arbiter.buffered.request.command if arbiter.buffered else None,
            held=tuple(arbiter.held),
            charges=self._recognizer.charge_stages(ahead),
            cooldowns={name: left for name, left in cooldowns.items() if left > EPSILON},
            open_events=tuple(span.event for span in animator.spans()),
            resources=dict(animator.resources),
            stick=self._recognizer.stick,
            history=tuple(self._recognizer.history),
            camera=camera.offsets(ahead),
            camera_clip=(camera.clip, camera.clip_time + ahead) if camera.clip else None,
        )

    @property
    def _ahead(self) -> float:
        """How far the last tick went past the last instant at which something happened."""
        return 0.0 if self._clock.paused else max(self.time - self._clock.real, 0.0)

    def _advance(self, time: float) -> None:
        while True:
            has_input = bool(self._queue) and reached(time, self._queue[0][0])
            left = (self._queue[0][0] if has_input else time) - self._clock.real
            if reached(left, self._soon) and reached(self._late, self._soon):
                self._elapse(self._soon)
            elif not reached(self._late, left):
                self._elapse(self._late)
                self._animator.repeat_loops()
                self._offer(self._recognizer.timed_out_chords())
            elif has_input:
                self._elapse(left)
                self._settle()
                self._apply(heapq.heappop(self._queue)[2])
            else:
                self.time = time
                return
            self._settle()

    def _elapse(self, seconds: float) -> None:
        seconds = max(seconds, 0.0)
        if seconds and not self._clock.paused:
            self._recognizer.elapse(seconds, in_hit_stop=self._clock.hit_stop.remaining > 0)
            self.arena.elapse(seconds, self._animator.spans())
            self._animator.elapse(seconds)
        self._clock.elapse(seconds)
        if seconds:
            self.arena.land_projectiles()

    def _settle(self) -> None:
        """Does all that is due now, then works out how long it is until the next thing."""
        animator, recognizer = self._animator, self._recognizer
        while self._do_next():
            self._count_update()
        self._soon = self._late = math.inf
        if not self._clock.paused:
            waits = (self._clock.next_change(), animator.next_change(), self._arbiter.next_change())
            self._soon = min(*waits, recognizer.next_hold(), self.arena.next_change(animator.spans()))
            is_turning = any(playback.at_end for playback in animator.layers.values())
            self._late = 0.0 if is_turning else recognizer.next_chord_timeout()
            if is_turning:
                self._count_update()

    def _do_next(self) -> bool:
        animator = self._animator
        if fired := animator.fire_next():
            playback, event = fired
            self.arena.act(event, playback.stage)
            if event.type == "hitbox":  # at once, or one without length would never hit
                self._swing()
            return True
        if self._swing() or animator.stop_finished() or self._arbiter.run_next():
            return True
        if holds := self._recognizer.finished_holds():
            self._offer(holds)
            return True
        return animator.fall_back_to_idle()

    def _count_update(self) -> None:
        second = int(self._clock.real)
        self._updates = (second, self._updates[1] + 1 if second == self._updates[0] else 1)
        if self._updates[1] > MAX_UPDATES_A_SECOND:
            clips = ", ".join(f"'{playback.clip}'" for playback in self._animator.layers.values()) or "a clip"
            raise AssetError(
                f"At {self._clock.real:.3f} s, {clips} passes the limit of {MAX_UPDATES_A_SECOND:,} events "
                "and loops a second. Make the clip longer, or lower its speed."
            )

    def _apply(self, line: Input) -> None:
        if line.pause is not None:
            self._clock.paused = line.pause
        if line.weapon and line.weapon != self._arbiter.weapon:
            self._arbiter.weapon = line.weapon
            self._arbiter.break_combo()
        self._animator.resources |= line.resources
        if self._clock.paused:
            # What is pressed in a menu is not for the character, but what is let go there must be noticed.
            self.log += [
                Dropped(self._clock.real, name, "paused") for name in (line.press, line.command) if name
            ]
            self._after_pause.append(replace(line, press="", command="", hit_by=""))
            return
        lines, self._after_pause = [*self._after_pause, line], []
        for each in lines:
            self._apply_devices(each)
            self._apply_direct(each)

    def _apply_devices(self, line: Input) -> None:
        recognizer, now = self._recognizer, self._clock.real
        if line.facing:
            recognizer.mirrored = line.facing == "left"
        if line.stick is not None:
            self._offer(recognizer.tilt(line.stick, now))
            for name, gesture in recognizer.gestures.items():
                if gesture.kind == "stick" and recognizer.is_held(name):
                    self._arbiter.keep_up(Request(name, value=recognizer.stick))
        if line.pointer is not None:
            recognizer.point(line.pointer)
        for name, value in line.trigger.items():
            self._offer(recognizer.pull(button_name(name), value, now))
        for button in _buttons(line.press):
            if button not in recognizer.buttons and button not in recognizer.down:
                self.log.append(Dropped(now, button, "unbound"))
            self._offer(recognizer.press(button, now))
        for button in _buttons(line.release):
            self._offer(recognizer.release(button))

    def _apply_direct(self, line: Input) -> None:
        if line.command:
            self._given_directly.add(line.command)
            self._arbiter.offer(Request(line.command, line.stage))
            self._settle()
        if line.let_go:
            self._arbiter.let_go(line.let_go)
        if line.hit_by:
            result = self.arena.hit_player(line.hit_by, self._animator.spans())
            self._react(result.reaction, result.side, (result.paired, *result.statuses))

    def _offer(self, requests: list[Request]) -> None:
        self._notice_releases()
        for request in requests:
            self._given_directly.discard(request.command)
            self._arbiter.offer(request)
            self._notice_releases()
            self._settle()

    def _notice_releases(self) -> None:
        for name in list(self._arbiter.held):
            if name not in self._given_directly and not self._recognizer.is_held(name):
                self._arbiter.let_go(name)

    def _swing(self) -> bool:
        parry = self.arena.swing(self._animator.spans()) if self.arena.targets else None
        if parry:
            self._react("parried", "front")
        return parry is not None

    def _react(self, reaction: str, side: str, specials: tuple[str, ...] = ()) -> None:
        """Plays the player's part in a hit: the most particular clip that the moveset has for it."""
        clips = self.moveset.reactions
        special = next(filter(None, map(clips.get, specials)), None)
        clip = special or clips.get(f"{reaction}_{side}") or clips.get(reaction)
        if reaction == "flinch" and not special:
            if clip:
                self._animator.start(clip, None, "flinch")
        elif reaction != "none" or special:
            self._arbiter.break_combo()
            if self._animator.current:
                self._animator.stop(self._animator.current)
            if clip:
                self._animator.start(clip, None)


def _buttons(text: str) -> list[str]:
    return [name for name in map(button_name, text.split("+")) if name]
