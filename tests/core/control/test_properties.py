"""Random movesets and takes, played at random tick rates."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from gunfeel.core.control.conditions import Condition, Conditions
from gunfeel.core.control.controller import Controller
from gunfeel.core.control.log import ClipStarted, EventFired, HitResolved
from gunfeel.core.control.manifest import manifest_of, read_manifest
from gunfeel.core.control.motion import Motion, Path
from gunfeel.core.control.moveset import Move
from gunfeel.core.control.moveset_yaml import dump_moveset, read_moveset
from gunfeel.core.control.run import play
from gunfeel.core.control.take import dump_take, read_take
from gunfeel.core.control.timeline import MARKS
from gunfeel.core.data.document import parse_document
from gunfeel.core.data.node import from_data
from hypothesis import given
from hypothesis import strategies as st
from support.movesets import take

INPUTS = {
    "a": "A",
    "b": "tap B",
    "c": "hold B",
    "d": "A+X",
    "e": "26A",
    "f": "charge X 0.1 0.4",
    "g": "stick",
}
CLIPS = ["one", "two", "three", "four"]
INSTANTS = [
    {"type": "sound"},
    {"type": "cost", "resource": "mp", "amount": 7},
    {"type": "animation_speed", "speed": 1.7, "ramp": 0.11},
    {"type": "game_speed", "speed": 0.4},
    {"type": "projectile", "path": "homing", "hit": "h", "lifetime": 0.3},
    {"type": "effect", "remove_on_interrupt": True},
    {"type": "buff", "name": "rage"},
    {"type": "projectile", "hit": "h", "lifetime": 0.05, "on_hit": "burst", "on_end": "burst"},
]
SPANS = [
    {"type": "hitbox", "hit": "h"},
    {"type": "hitbox", "hit": "h", "box": "blade"},
    {"type": "block", "share": 0.2, "resource": "mp", "cost": 20},
    {"type": "parry"},
    {"type": "invincible"},
    {"type": "distance_magnet", "curve": "ease_in"},
]
LINES = [
    *({key: button} for key in ("press", "release") for button in "ABX"),
    *({"stick": stick} for stick in ([0, 0], [0, -1], [1, 0])),
    *({"command": name} for name in INPUTS),
    *({"pause": True}, {"pause": False}, {"pause": False}, {"hit_by": "h"}, {"let_go": "g"}),
    *({"flags": {"air": True}}, {"flags": {"air": False}}, {"hit_by": "h"}),
]
CONDITIONS = [
    "hit",
    "not hit",
    "blocked",
    "parried",
    "stick",
    "air",
    "not air",
    "mp >= 30",
    "mp > 40",
    "mp < 45",
]
# It travels and turns, while a blade swings from one side to the other.
MOTION = Motion(
    Path(((0, 0, 0, 0, 0), (0.2, 0.1, 0.3, 0, 10), (2, 0, 0.5, 0, -20))),
    {
        "blade": Path(
            ((0, 0, 0, 1, -1.5, 0, 1, 0.1), (0.1, 0, 0, 1, 0, 1.5, 1, 0.1), (0.5, 0, 0, 1, 1.5, 0, 1, 0.1))
        )
    },
)


def movesets():
    return st.randoms(use_true_random=True).map(random_moveset)


def takes():
    return st.randoms(use_true_random=True).map(random_take)


def random_moveset(rng):
    clips = {}
    for name in CLIPS:
        length = rng.randint(4, 40)
        frames = sorted(rng.randint(0, length + 15) for _ in MARKS)
        marks = [{"mark": m, "frame": f} for m, f in zip(MARKS, frames, strict=True) if rng.random() < 0.6]
        events = []
        for event in rng.sample(INSTANTS + SPANS, 4):
            start, end = sorted(rng.choice([0, length, rng.uniform(0, length)]) for _ in range(2))
            events.append(event | {"frame": start} | ({"end": end} if event in SPANS else {}))
        clips[name] = {"length": length, "marks": marks, "events": sorted(events, key=lambda e: e["frame"])}
        clips[name] |= {"loop": rng.random() < 0.25, "late_input": rng.choice(["drop", "opener"])}
        clips[name] |= {"buffer": rng.choice([None, "guard", 0.05])}
        if rng.random() < 0.3:
            clips[name]["next"] = {
                "clip": rng.choice(CLIPS),
                "when": rng.sample(CONDITIONS, rng.randint(0, 1)),
            }
    moves = [{"command": name, "clip": rng.choice(CLIPS)} for name in INPUTS]
    for name in rng.sample(sorted(INPUTS), 4):
        when = rng.sample(CONDITIONS, rng.randint(1, 2))
        moves.append(
            {"command": name, "clip": rng.choice(CLIPS), "after": rng.choice(["", *CLIPS]), "when": when}
        )
    for name, after in rng.sample([(name, clip) for name in INPUTS for clip in CLIPS], 12):
        moves.append(
            {"command": name, "clip": rng.choice(CLIPS), "after": after, "delayed": rng.random() < 0.3}
        )
    commands = {
        name: {"input": text, "priority": rng.randint(0, 2), "held": rng.random() < 0.3}
        | {"keeps_combo": rng.random() < 0.3, "layers": {"face": "two"} if rng.random() < 0.2 else {}}
        for name, text in INPUTS.items()
    }
    data = {"fps": rng.choice([24, 29.97, 60]), "resources": {"mp": 50}, "idle": rng.choice(["", "one"])}
    data |= {"hits": {"h": {"hit_stop": {"time": 0.07, "curve": "linear"}, "reaction": "launch"}}}
    data |= {
        "overlap": {"blend_timeline": rng.choice(["incoming", "outgoing"])},
        "reactions": {"launch": "four"} | rng.choice([{}, {"death": "three", "guard_break": "two"}]),
        "flags": ["air"],
        "regen": {"mp": {"rate": rng.uniform(0, 40), "delay": rng.choice([0, 0.3])}},
        "buffs": {"rage": {"duration": 0.4, "stacks": 3, "damage": 1.5, "life_steal": 0.1}},
        "projectiles": {"burst": {"spawns": "area", "hit": "h", "lifetime": 0.05}},
    }
    found = read_moveset(
        from_data(data | {"commands": commands, "weapons": {"w": moves}, "clips": clips}, "moveset")
    )
    moving = rng.choice(CLIPS)
    return replace(found, clips=found.clips | {moving: replace(found.clips[moving], motion=MOTION)})


def random_take(rng):
    lines = sorted(((rng.randint(0, 150), rng.choice(LINES)) for _ in range(30)), key=lambda line: line[0])
    dummy = {"position": [0.5, 1.5, 0], "parry": rng.random() < 0.2, "block": rng.random() < 0.2}
    return take(*lines, frames=180, targets={"dummy": dummy}, player={"health": 30})


def played(moveset, recorded):
    controller = Controller(moveset, recorded.targets, recorded.player)
    for line in recorded.input:
        controller.feed(line)
    return controller.advance_to(recorded.end) + controller.finish()


@pytest.mark.slow
@given(movesets(), takes(), st.floats(0.2, 500))
def test_the_tick_rate_changes_nothing(moveset, recorded, fps):
    assert play(moveset, recorded, fps) == play(moveset, recorded, 60)


@given(movesets(), takes(), st.lists(st.floats(0, 3), max_size=40))
@pytest.mark.slow
def test_live_input_with_uneven_ticks_equals_its_recording(moveset, recorded, ticks):
    live = Controller(moveset, recorded.targets, recorded.player)
    for time, line in sorted(
        [(t, None) for t in ticks] + [(i.at, i) for i in recorded.input], key=lambda x: x[0]
    ):
        live.advance_to(time)
        if line:
            live.feed(replace(line, at=0.0))
        assert 0 <= live.state().blend <= 1
    live.advance_to(recorded.end)
    live.finish()
    assert live.log == played(moveset, read_take(parse_document(dump_take(live.recording()), "take")))


@given(movesets(), takes())
@pytest.mark.slow
def test_every_span_closes_once_and_time_never_runs_back(moveset, recorded):
    log = played(moveset, recorded)
    phases = {}
    for record in log:
        if isinstance(record, EventFired):
            phases.setdefault(record.serial, []).append(record.phase)
    assert all(seen in (["instant"], ["open", "close"], ["instant", "remove"]) for seen in phases.values())
    assert [record.time for record in log] == sorted(record.time for record in log)


@given(movesets(), st.integers(1, 4), st.floats(0.2, 500))
def test_each_event_fires_once_a_pass(moveset, passes, fps):
    clip = next(move.clip for move in moveset.weapons["w"] if move.command == "a")
    moveset = replace(moveset, weapons={"w": moveset.weapons["w"][:1]})
    steady = tuple(event for event in moveset.clips[clip].events if not event.type.endswith("speed"))
    timeline = replace(moveset.clips[clip], events=steady, loop=True, next=())
    commands = moveset.commands | {"a": replace(moveset.commands["a"], layers={})}
    moveset = replace(moveset, idle="", commands=commands, clips=moveset.clips | {clip: timeline})
    result = play(moveset, take((0, "a"), frames=passes * timeline.duration * 60), fps)
    expected = [
        (e.type, (n * timeline.length + e.frame) / timeline.fps) for n in range(passes) for e in steady
    ]
    assert Counter(event["type"] for event in result["events"]) == Counter(kind for kind, _ in expected)
    assert [event["time"] for event in result["events"]] == pytest.approx([t for _, t in expected], abs=1e-8)


@given(movesets(), takes())
@pytest.mark.slow
def test_resources_and_stacks_keep_their_bounds_and_the_dead_do_nothing(moveset, recorded):
    controller = Controller(moveset, recorded.targets, recorded.player)
    for line in recorded.input:
        controller.feed(line)
    for tick in range(1, 31):
        controller.advance_to(tick / 10)
        player = controller.arena.player
        assert 0 <= controller.state().resources["mp"] <= 50 and 0 <= player.health <= 30
        assert player.buffs.get("rage", 0) <= 3
    is_dead = False
    for record in controller.log:
        assert not (is_dead and isinstance(record, ClipStarted) and record.command)
        is_dead |= isinstance(record, HitResolved) and (record.victim, record.reaction) == ("player", "death")


@given(movesets(), takes())
@pytest.mark.slow
def test_a_move_with_a_flag_starts_only_while_the_flag_is_set(moveset, recorded):
    """Its clip is a copy that nothing else plays."""
    flying = Move("a", "flying", when=Conditions((Condition("air"), Condition("not_set", negated=True))))
    clips = moveset.clips | {"flying": moveset.clips["one"]}
    moves = (*(move for move in moveset.weapons["w"] if move.command != "a" or not move.when), flying)
    moveset = replace(moveset, flags=("air", "not_set"), clips=clips, weapons={"w": moves})
    changes = [(line.at, line.flags["air"]) for line in recorded.input if line.flags]
    for record in played(moveset, recorded):
        if isinstance(record, ClipStarted) and record.clip == "flying":
            before = [is_set for at, is_set in changes if at < record.time - 1e-9][-1:]
            assert any(before + [is_set for at, is_set in changes if abs(at - record.time) <= 1e-9])


@given(movesets())
def test_yaml_loses_nothing(moveset):
    assert read_moveset(parse_document(dump_moveset(moveset), "moveset")) == moveset


@given(movesets(), takes(), st.sampled_from([24, 30000 / 1001, 60]))
@pytest.mark.slow
def test_a_manifest_at_any_frame_rate_plays_as_the_yaml_does(moveset, recorded, fps):
    exported = replace(
        moveset, clips={name: timeline.at_fps(fps) for name, timeline in moveset.clips.items()}
    )
    manifest = json.loads(json.dumps(manifest_of(exported), sort_keys=True))
    ours, theirs = played(moveset, recorded), played(read_manifest(manifest), recorded)
    ours, theirs = ([r for r in log if isinstance(r, ClipStarted | EventFired)] for log in (ours, theirs))
    assert [replace(record, time=0) for record in theirs] == [replace(record, time=0) for record in ours]
    assert [record.time for record in theirs] == pytest.approx([record.time for record in ours], abs=1e-8)
