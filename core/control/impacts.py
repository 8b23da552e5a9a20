"""What comes of a blow for the character: guards, hit-stop, reactions, death, and what its clip has done."""

from collections.abc import Sequence
from dataclasses import replace

from .animator import Animator
from .arbiter import Arbiter
from .buffs import Buffs
from .camera import Camera
from .clock import Clock, reached
from .combat import Blow, Guard, guard_of, line_up, resolve
from .fighters import Fighter, Stats, bearing, moved
from .hits import AttackType, Hit, reaction_clip
from .log import HitResolved, Record
from .playback import Span
from .sweep import is_in_the_way, swept
from .timeline import Event
from .world import Arena


class Impacts:
    def __init__(
        self,
        arena: Arena,
        animator: Animator,
        arbiter: Arbiter,
        camera: Camera,
        clock: Clock,
        log: list[Record],
    ) -> None:
        self._moveset = animator.moveset
        self._arena = arena
        self._animator = animator
        self._arbiter = arbiter
        self._camera = camera
        self._clock = clock
        self._log = log
        self._buffs = Buffs(self._moveset.buffs, clock)

    def next_change(self) -> float:
        return self._buffs.next_change()

    def after_time_passed(self) -> None:
        """Lands what has arrived meanwhile. Shapes are swept here, before a span that is due can close."""
        self._buffs.expire()
        for blow in self._arena.landings():
            if blow.buff:
                self._buffs.give(blow.victim, blow.buff)
            else:
                self._deal(blow)
        if shaped := [span for span in self._animator.spans() if span.shape]:
            self.swing(shaped)

    def swing(self, spans: Sequence[Span] | None = None) -> bool:
        """Lands these hitboxes, or all that are open, and says whether one was parried."""
        for blow in self._arena.swings(self._animator.spans() if spans is None else spans):
            if (result := self._deal(blow)).outcome == "parried":
                self._react(replace(result, reaction="parried", side="front", paired="none"))
                return True
        return False

    def give_buff(self, event: Event) -> None:
        if fighter := self._arena.player if event.params["target"] == "self" else self._arena.nearest():
            self._buffs.give(fighter, event.params["name"])

    def take_hit(self, hit: str) -> None:
        """Has the nearest enemy strike the player."""
        player, resources = self._arena.player, self._animator.resources
        if player.is_dead:
            return
        attacker = self._arena.nearest() or Fighter(
            "enemy", Stats(position=moved(player.position, player.yaw, 1.0))
        )
        spans = [span for span in self._animator.spans_at_seam() if self._guards(span, attacker)]
        guard = guard_of(player.stats, [span.event for span in spans])
        block = next((span.event.params for span in spans[::-1] if span.event.type == "block"), {})
        resource, cost = block.get("resource", ""), block.get("cost", 0.0)
        guard = replace(guard, block_breaks=not reached(resources.amounts.get(resource, cost), cost))
        result = self._land(Blow(hit, attacker, player, bearing(attacker.position, player.position)), guard)
        if resource and (result.outcome == "blocked" or result.reaction == "guard_break"):
            resources.spend(resource, cost)
        self._react(result)
        if (
            result.outcome == "parried" and self._animator.current
        ):  # the parry, or the reaction that it led to
            self._animator.current.outcomes.add("parried")

    def revive(self) -> None:
        if self._arena.player.is_dead and self._animator.current:
            self._animator.stop(self._animator.current)
            self._arbiter.break_combo()
        self._arena.player.revive()

    def _guards(self, span: Span, attacker: Fighter) -> bool:
        """Whether an open event counts against a blow from this attacker."""
        if span.event.type in self._moveset.event_types:  # a project's own `block` is not the built-in one
            return False
        if span.event.type == "parry" and span.shape:
            return is_in_the_way(swept(span, self._arena.player)[-1], attacker, self._arena.player)
        return True

    def _deal(self, blow: Blow) -> HitResolved:
        """Lands a blow of the player's, and notes it on the clip that dealt it, if that still rules."""
        result = self._land(blow, guard_of(blow.victim.stats))
        for playback in filter(None, (self._animator.current, self._arbiter.judge.combo)):
            is_its_own = playback.timeline.active_frames() and reached(
                self._clock.game - blow.age, playback.started_at
            )
            if is_its_own and result.outcome in ("hit", "blocked"):
                playback.outcomes.add(result.outcome)
        return result

    def _land(self, blow: Blow, guard: Guard) -> HitResolved:
        hit, reactions = self._moveset.hits.get(blow.hit, Hit()), self._moveset.reactions
        result = resolve(blow, hit, guard, self._buffs, self._clock.real)
        if result.outcome in ("hit", "blocked"):
            kind = self._moveset.attack_types.get(hit.attack_type, AttackType())
            seconds = hit.hit_stop.time * hit.hit_stop.decay**blow.earlier_hits
            # Hit-stops never add up: the one that ends last holds.
            if seconds > self._clock.hit_stop.remaining:
                self._clock.hit_stop.follow(hit.hit_stop.rate_at, seconds, 1.0)
            self._camera.add(hit.camera)
            result = replace(result, hit_stop=seconds, effect=kind.effect, sound=kind.sound)
            # A moveset has death, and the sides up and down, only if it has clips for them.
            if blow.victim.health <= 0 and "death" in reactions:
                blow.victim.is_dead, result = True, replace(result, reaction="death")
            if hit.direction in ("up", "down") and f"{result.reaction}_{hit.direction}" in reactions:
                result = replace(result, side=hit.direction)
        if result.paired != "none" and hit.paired_distance is not None:
            line_up(blow, result.paired, hit.paired_distance)
        self._log.append(result)
        return result

    def _react(self, result: HitResolved) -> None:
        """Plays the player's part in a hit."""
        animator = self._animator
        clip, is_special = reaction_clip(self._moveset.reactions, result)
        is_light = result.reaction == "block" and (not clip or self._moveset.clips[clip].additive)
        if not is_special and (is_light or result.reaction in ("none", "flinch")):
            if clip and result.reaction != "none":
                animator.start(clip, None, "flinch")
            return
        if animator.current:
            animator.stop(animator.current)
        while result.reaction == "death" and animator.layers:
            animator.stop(next(iter(animator.layers.values())))
        self._arbiter.break_combo("dead" if result.reaction == "death" else "overtaken")
        if clip:
            animator.start(clip, None)
