"""Hits that a game reports as input."""

import random
from dataclasses import replace

import pytest
from gunfeel.core.control.contacts import Standing
from gunfeel.core.control.controller import Controller
from gunfeel.core.control.fighters import Stats
from gunfeel.core.control.log import HitResolved
from gunfeel.core.control.run import play
from gunfeel.core.control.take import Input, dump_take, load_take
from gunfeel.core.errors import InputError
from support.movesets import clips, moveset, run

BASE = """
resources: {stamina: 50}
commands: {act: {}, guard: {held: true}, parry: {}}
weapons: {w: [{command: act, clip: act}, {command: guard, clip: guard}, {command: parry, clip: parry}]}
hits: {cut: {damage: 2, charge_damage: [3], hit_stop: {time: 0.1}}}
reactions: {hit: ouch, parried: reel, death: fall}
clips:
  act:
    length: 30
    next: [{clip: follow, when: hit}]
    events: [{type: hitbox, frame: 6, end: 9, hit: cut}]
  guard:
    length: 60
    loop: true
    events: [{type: block, frame: 0, end: 60, share: 0.25, resource: stamina, cost: 20}]
  parry: {length: 20, events: [{type: parry, frame: 0, end: 10}]}
  follow: {length: 10}
  ouch: {length: 20}
  reel: {length: 20}
  fall: {length: 20}
"""


def strikes(**contact):
    return {"strikes": {"hit": "cut"} | contact}


def column(result, *keys):
    return [tuple(hit[key] for key in keys) for hit in result["hits"]]


def test_a_reported_blow_stops_the_game_and_counts_as_a_hit():
    result = run(moveset(BASE), (0, "act"), (7, strikes(name="orc")))
    assert column(result, "victim", "outcome", "damage") == [("orc", "hit", 20)]
    assert clips(result) == [("act", 0), ("follow", 30 + 0.1 * moveset(BASE).fps)]


def test_the_stage_the_hurtbox_the_defence_and_earlier_victims_count():
    blow = strikes(stage=1, hurtbox="head", multiplier=2, earlier_hits=2, stats={"damage_taken": 0.5})
    result = run(moveset(BASE), (0, blow))
    assert column(result, "damage", "hurtbox", "hit_stop") == [(10 * 3 * 2 * 0.5, "head", 0.025)]


def test_a_parry_staggers_unless_it_stopped_a_projectile():
    guard = {"parry_arc": 90}
    assert clips(run(moveset(BASE), (0, "act"), (7, strikes(guard=guard)))) == [("act", 0), ("reel", 7)]
    assert clips(run(moveset(BASE), (0, "act"), (7, strikes(guard=guard, heading=0)))) == [("act", 0)]
    assert column(run(moveset(BASE), (0, strikes(guard=guard, yaw=0))), "outcome", "side") == [
        ("hit", "back")
    ]


def test_an_opponent_dies_only_if_it_can_and_the_dead_are_not_hit():
    lines = (0, strikes(health=5)), (1, strikes(health=5, reactions=[])), (2, strikes(health=0))
    assert column(run(moveset(BASE), *lines), "reaction") == [("death",), ("hit",)]


def test_an_opponent_brings_its_own_hit_and_its_place():
    blow = {"struck_by": {"hit": "bite", "data": {"damage": 3}, "stats": {"power": 4}, "position": [5, 1, 0]}}
    turned = {"player": {"position": [5, 0, 0], "yaw": 90}}
    result = run(moveset(BASE), (0, "guard"), (1, turned), (2, {"player": {"yaw": 100}} | blow))
    assert column(result, "outcome", "damage", "side") == [("hit", 12, "left")]
    assert result["fighters"]["player"]["health"] == 88


def test_a_blow_in_a_pause_is_lost():
    lines = (0, {"pause": True}), (1, strikes() | {"struck_by": {}}), (2, {"pause": False})
    assert run(moveset(BASE), *lines)["hits"] == []


def test_the_game_sets_health_and_none_is_death():
    lines = [(frame, {"player": {"health": health}}) for frame, health in ((0, 30), (5, 0), (9, 50))]
    result = run(moveset(BASE), *lines)
    assert (clips(result), result["fighters"]["player"]["health"]) == ([("fall", 5)], 0)


def test_an_unknown_hit_without_data_is_refused():
    with pytest.raises(InputError, match="Did you mean 'cut'"):
        run(moveset(BASE), (0, strikes(hit="cot")))


def test_the_targets_of_a_games_take_only_watch(tmp_path):
    text = "targets: {orc: {position: [0, 1, 0]}}\ninput: [{at: 0, command: act}]\n"
    for game, hits in (("false", 1), ("true", 0)):
        (tmp_path / "take.yaml").write_text(f"game: {game}\n{text}")
        assert len(play(moveset(BASE), load_take(tmp_path / "take.yaml"))["hits"]) == hits


OTHER = """
buffs: {rage: {damage: 3, duration: 0.5}, oil: {damage_taken: 2, duration: 2, life_steal: 0.1}}
hits:
  cut:
    {damage: 0.3, poise: 4, direction: up, status: {bleed: 40}, hit_stop: {time: 0.05, curve: ease_in},
     buffs: [{name: oil}, {name: rage, target: attacker}]}
reactions: {hit_up: reel}
"""


@pytest.mark.slow
def test_two_fighters_agree_and_each_ones_take_replays(tmp_path):
    rage = "buffs: {rage: {damage: 1.5, stacks: 2}}\nhits: {cut: {buffs: [{name: rage}]}}"
    movesets = moveset(BASE, rage), moveset(BASE, OTHER)
    fighters = [Controller(each, player=Stats(health=400, poise=6), game=True) for each in movesets]
    luck, outcomes = random.Random(1), set()
    for _ in range(300):
        seconds = luck.uniform(0, 0.3)
        for each in fighters:
            each.step(seconds)
            place = Standing(
                position=(luck.uniform(-1, 1), luck.uniform(-1, 1), 0), yaw=luck.uniform(-99, 99)
            )
            command = luck.choice(["act", "guard", "parry"])
            each.feed(Input(command=command, let_go="guard" * (command != "guard"), player=place))
        attacker, victim = luck.sample(fighters, 2)
        blow = replace(attacker.as_opponent("foe"), hit="cut", data=attacker.moveset.hits["cut"])
        attacker.feed(Input(strikes=replace(victim.as_opponent("foe", blow), hit="cut")))
        victim.feed(Input(struck_by=blow))
        dealt, taken = (
            [r for r in each.step(0) if isinstance(r, HitResolved)] for each in (attacker, victim)
        )
        assert [replace(r, attacker="foe", victim="player", buffs=()) for r in dealt] == [
            replace(r, buffs=()) for r in taken
        ]
        outcomes |= {(r.outcome, r.reaction) for r in taken}
        victim.feed(Input(revive=victim.arena.player.is_dead and luck.random() < 0.5))
    assert {outcome for outcome, _ in outcomes} == {"hit", "blocked", "parried"}
    assert {reaction for _, reaction in outcomes} >= {"death", "flinch", "hit", "guard_break"}
    for each, played in zip(fighters, movesets, strict=True):
        (tmp_path / "take.yaml").write_text(dump_take(each.recording()))
        replayed = play(played, load_take(tmp_path / "take.yaml", played), 7)
        hits = [record for record in each.log if isinstance(record, HitResolved)]
        assert [hit["damage"] for hit in replayed["hits"]] == pytest.approx([hit.damage for hit in hits])
        assert replayed["fighters"]["player"]["health"] == pytest.approx(each.arena.player.health)


def test_nothing_is_kept_of_an_opponent():
    controller = Controller(moveset(BASE, OTHER))
    sizes = []
    for number in range(40):
        controller.feed(Input(strikes=replace(controller.as_opponent(f"orc {number}"), hit="cut")))
        controller.log.clear()
        sizes.append(len(controller.snapshot()._held))
    assert sizes[-1] == sizes[1]
