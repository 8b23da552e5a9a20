"""The runtime stands alone: what it loads, what it remembers, and how a game's own arena meets it."""

import gc
import pickle
import re
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from gunfeel import runtime
from gunfeel.core.control.controller import Controller
from gunfeel.core.control.timeline import Event
from gunfeel.core.feel.profile import load_profile
from gunfeel.runtime import Arena, Blow, FeelInput, Fighter, HitResolved, MoveController, MoveInput, Stats
from support.movesets import sword
from support.weapons import clip, clips

ROOT = Path(__file__).resolve().parents[1]
SCRIPTING = (ROOT / "docs/scripting.md").read_text("utf-8")
PLAY_AND_LIST_MODULES = """
import pickle, sys
before = set(sys.modules)
from gunfeel import runtime
gun, fighter = runtime.Weapon(runtime.Profile()), runtime.MoveController(pickle.load(sys.stdin.buffer))
gun.feed(runtime.FeelInput(0, fire=True))
fighter.feed(runtime.MoveInput(press="X", hit_by="slash"))
assert gun.step(1).shots and fighter.step(1) and fighter.state()
print(*(name for name in set(sys.modules) - before if not hasattr(sys.modules[name], "__path__")))
"""


class Duel(Arena):
    """One enemy, whom every hitbox reaches."""

    def __init__(self, **enemy):
        self.player = Fighter("hero", Stats(power=7))
        self.enemy = Fighter("orc", Stats(position=(0, 1, 0), yaw=180, **enemy))

    def swings(self, spans):
        for span in spans:
            if span.event.type == "hitbox" and not span.struck:
                span.struck.add(self.enemy.name)
                yield Blow(span.event.params["hit"], self.player, self.enemy, yaw=0)


def test_it_loads_the_standard_library_and_the_files_that_a_port_is_told_of():
    command = [sys.executable, "-c", PLAY_AND_LIST_MODULES]
    done = subprocess.run(command, input=pickle.dumps(sword()), capture_output=True, check=True)
    loaded = {n for n in done.stdout.decode().split() if n.split(".")[0] not in sys.stdlib_module_names}
    rows = re.findall(r"\| `(\w+)/` \| (.*) \|", (ROOT / "docs/porting.md").read_text("utf-8"))
    listed = {f"gunfeel.core.{folder}.{name}" for folder, names in rows for name in re.findall(r"\w+", names)}
    assert loaded == listed | {"gunfeel.runtime", "gunfeel.core.errors"}
    assert not re.findall("bpy|yaml|document|checks|charts|bands|arena|preview", " ".join(loaded))


def test_its_names_are_the_documented_ones():
    row = re.search(r"\| `gunfeel.runtime` \| (.*) \|", SCRIPTING)[1]
    assert sorted(re.findall(r"\w+", row)) == sorted(runtime.__all__)


def test_the_documented_example(tmp_path, monkeypatch, capsys):
    shutil.copy(ROOT / "sample_rigs/swordsman.yaml", tmp_path / "moves.yaml")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"## The runtime.*?```python\n(.*?)```", SCRIPTING, re.S)[1], {})
    shots, records = capsys.readouterr().out.splitlines()
    assert "Shot(" in shots and "ClipStarted(" in records


def bytes_gained(play_a_second, seconds=200):
    def held_after(count):
        for _ in range(count):
            play_a_second()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        warm = held_after(seconds // 2)
        return held_after(seconds) - warm
    finally:
        tracemalloc.stop()


def fighting(controller):
    def play_a_second():
        controller.feed(MoveInput(press="X", release="X", stick=(1, 0), resources={"stamina": 100}))
        controller.step(0.9)
        controller.feed(MoveInput(stick=(0, 0), press="Q", release="Q", hit_by="slash"))
        controller.step(0.1)

    return play_a_second


@pytest.mark.slow
def test_a_fight_takes_no_more_memory_as_it_goes_on():
    moves = sword("hits: {slash: {camera: {pitch: 1}}}")
    # One pointer kept a second would be 1,600 bytes.
    assert bytes_gained(fighting(MoveController(moves, Duel()))) < 1000
    assert bytes_gained(fighting(Controller(moves))) > 100_000  # which is asked to keep a log


@pytest.mark.slow
def test_nor_does_firing():
    own = clips(idle=clip(1, events=[Event("sound", 0.5)]), fire=clip(0.2), reload=clip(0.3, ammo=0.2))
    solver = runtime.Weapon(load_profile("smg"), clips=own)

    def play_a_second():
        solver.feed(FeelInput(solver.time, fire=True, look=(9, 1), feel_weight=runtime.WeightSpan(0.2)))
        solver.feed(FeelInput(solver.time + 0.3, fire=False, reload=True))
        assert solver.step(1).shots

    assert bytes_gained(play_a_second) < 1000


def test_a_games_arena_says_who_is_hit_and_the_controller_resolves_it():
    arena = Duel()
    controller = MoveController(sword(), arena)
    controller.feed(MoveInput(command="light"))
    [hit] = [record for record in controller.step(0.5) if isinstance(record, HitResolved)]
    assert (hit.time, hit.attacker, hit.victim, hit.damage) == (pytest.approx(14 / 60), "hero", "orc", 7)
    assert arena.enemy.health == 100 - 7
    assert controller.state().base.time == pytest.approx(0.5 - 0.05)  # less the hit-stop


def test_a_parry_in_a_games_arena_ends_the_move():
    controller = MoveController(sword("reactions: {parried: roll}"), Duel(parry=True))
    controller.feed(MoveInput(command="light"))
    controller.step(0.5)
    assert controller.state().base.clip == "roll"


def test_each_record_is_returned_once_and_is_what_the_authoring_controller_logs():
    alone, logging = MoveController(sword()), Controller(sword())
    records = []
    for line in (MoveInput(press="X"), MoveInput(command="light"), MoveInput(hit_by="slash")):
        for controller in (alone, logging):
            controller.feed(line)
        records += alone.step(0.4)
        logging.step(0.4)
    assert records and records == logging.log
