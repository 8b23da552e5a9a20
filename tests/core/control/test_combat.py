"""Blocks, death, sides, paired reactions, buffs and spawned projectiles."""

import math

import pytest
from gunfeel.core.control.event_library import built_in_types
from gunfeel.core.control.hits import Spawn
from gunfeel.core.data.params import to_data
from support.movesets import clips, drops, frame, moveset, run

BASE = """
resources: {stamina: 50}
commands: {act: {}, guard: {held: true}}
weapons: {w: [{command: act, clip: act}, {command: guard, clip: guard}]}
hits: {cut: {}}
reactions: {hit: ouch}
clips:
  act: {length: 30, events: [{type: hitbox, frame: 6, end: 9, hit: cut}]}
  guard:
    length: 60
    loop: true
    events: [{type: block, frame: 0, end: 60, share: 0.25, resource: stamina, cost: 20}]
  ouch: {length: 20}
  other: {length: 20}
"""
BLOW = {"hit_by": "cut"}


def dummy(right=0, forward=1, **stats):
    return {"dummy": {"position": [right, forward, 0]} | stats}


def column(result, *keys):
    return [hit[keys[0]] if len(keys) == 1 else tuple(hit[key] for key in keys) for hit in result["hits"]]


def test_a_block_lets_a_share_through_until_it_cannot_pay():
    result = run(
        moveset(BASE, "reactions: {guard_break: other}"), (0, "guard"), (10, BLOW), (70, BLOW), (80, BLOW)
    )
    expected = [("blocked", 2.5, "block"), ("blocked", 2.5, "block"), ("hit", 10, "guard_break")]
    assert column(result, "outcome", "damage", "reaction") == expected
    assert clips(result) == [("guard", 0), ("other", 80), ("guard", 100)]
    assert (result["resources"]["stamina"], result["fighters"]["player"]["health"]) == (0, 85)


def test_a_guard_break_without_a_clip_of_its_own_plays_the_hit():
    assert clips(run(moveset(BASE, "resources: {stamina: 19}"), (0, "guard"), (10, BLOW)))[1] == ("ouch", 10)


@pytest.mark.parametrize(("targets", "hit"), [(dummy(0, -1), "{}"), (dummy(), "{paired: throw}")])
def test_a_block_stops_no_blow_from_behind_and_no_throw(targets, hit):
    result = run(moveset(BASE, f"hits: {{cut: {hit}}}"), (0, "guard"), (10, BLOW), targets=targets)
    assert (column(result, "outcome", "damage"), result["resources"]) == ([("hit", 10)], {"stamina": 50})


@pytest.mark.parametrize("additive", [True, False])
def test_a_block_reaction_interrupts_only_if_it_is_not_additive(additive):
    more = f"{{reactions: {{block: other}}, clips: {{other: {{additive: {additive}}}}}}}"
    result = run(moveset(BASE, more), (0, "guard"), (10, BLOW))
    assert (len(result["layers"]), len(result["clips"])) == ((1, 1) if additive else (0, 3))


@pytest.mark.parametrize("name", ["block", "Block"])
def test_a_projects_own_block_event_is_still_its_own(name):
    own = f"event_types: {{{name}: {{kind: span, params: {{side: {{type: text}}}}}}}}"
    moves = moveset(BASE, own, "clips: {guard: {events: [{type: block, frame: 0, end: 60, side: left}]}}")
    assert column(run(moves, (0, "guard"), (10, BLOW)), "outcome", "damage") == [("hit", 10)]


def test_after_death_no_command_runs_until_a_revival():
    moves = moveset(BASE, "{idle: act, reactions: {death: other}}")
    lines = (
        (0, "guard"),
        (5, BLOW),
        (10, BLOW),
        (50, "act"),
        (60, BLOW),
        (90, {"let_go": "guard"}),
        (100, {"revive": True}),
    )
    result = run(moves, *lines, player={"health": 5}, frames=101)
    assert clips(result) == [("act", 0), ("guard", 0), ("other", 10), ("act", 100)]
    assert (column(result, "reaction"), drops(result)) == (["block", "death"], [("act", "dead")])
    assert result["fighters"]["player"]["health"] == 5


def test_without_a_death_reaction_nobody_dies():
    assert clips(run(moveset(BASE), (0, BLOW), (30, "act"), player={"health": 5}))[-1] == ("act", 30)


def test_a_dead_target_is_hit_no_more():
    result = run(
        moveset(BASE, "reactions: {death: other}"), (0, "act"), (40, "act"), targets=dummy(health=10)
    )
    assert column(result, "reaction") == ["death"]


@pytest.mark.parametrize("side", ["up", "down", "left", "right"])
def test_a_blows_direction_picks_the_side(side):
    moves = moveset(BASE, f"{{hits: {{cut: {{direction: {side}}}}}, reactions: {{hit_{side}: other}}}}")
    result = run(moves, (0, BLOW))
    assert (column(result, "side"), clips(result)) == ([side], [("other", 0)])


def test_an_upward_blow_without_a_clip_for_it_takes_the_side_that_it_came_from():
    moves = moveset(BASE, "{hits: {cut: {direction: up}}, reactions: {hit_back: other}}")
    assert clips(run(moves, (0, BLOW), targets=dummy(0, -1))) == [("other", 0)]


def test_a_throw_puts_both_face_to_face_and_a_backstab_one_behind_the_other():
    throw = moveset(BASE, "hits: {cut: {paired: throw, paired_distance: 0.5}}")
    player, victim = run(throw, (0, "act"), targets=dummy(1, 1, yaw=10))["fighters"].values()
    assert (player["yaw"], victim["yaw"], victim["position"]) == (45, -135, [1, 1, 0])
    assert player["position"] == pytest.approx([1 - 0.5 / math.sqrt(2)] * 2 + [0])
    stab = moveset(BASE, "hits: {cut: {paired: backstab, paired_distance: 0.5}}")
    player, victim = run(stab, (0, "act"), targets=dummy(0, 1, yaw=30))["fighters"].values()
    assert (player["yaw"], victim["yaw"]) == (30, 30)
    assert player["position"] == pytest.approx([-0.25, 1 - 0.25 * math.sqrt(3), 0])


def test_a_buff_stacks_to_its_limit_and_runs_out():
    more = """
    buffs: {rage: {duration: 1, stacks: 2, damage: 2}}
    hits: {cut: {buffs: [{name: rage, phase: after_hit, target: attacker}]}}
    """
    # The last stack is given at frame 96, so it has just gone when the fifth blow lands at frame 156.
    result = run(moveset(BASE, more), *((n, "act") for n in (0, 30, 60, 90, 150)), targets=dummy(health=999))
    assert column(result, "damage") == [10, 20, 40, 40, 10]
    assert result["fighters"]["player"]["buffs"] == {}


@pytest.mark.parametrize(("attack_type", "damage"), [("fire", 30), ("ice", 10)])
def test_a_buff_may_count_against_one_attack_type(attack_type, damage):
    more = f"""
    buffs: {{oil: {{damage_taken: 3, attack_type: fire}}}}
    hits: {{cut: {{attack_type: {attack_type}, buffs: [{{name: oil}}]}}}}
    """
    assert column(run(moveset(BASE, more), (0, "act"), targets=dummy()), "damage") == [damage]


def test_a_buff_returns_a_share_as_health_up_to_full():
    more = """
    buffs: {leech: {life_steal: 0.6}}
    clips: {ouch: {events: [{type: buff, frame: 0, name: leech}]}}
    """
    result = run(moveset(BASE, more), (0, BLOW), (30, "act"), (60, "act"), targets=dummy())
    assert (column(result, "healed"), result["fighters"]["player"]["health"]) == ([0, 6, 4], 100)


GRENADE = """
hits: {blast: {damage: 3}}
projectiles: {blast: {spawns: area, hit: blast, radius: 1, lifetime: 0.1}}
clips:
  act: {events: [{type: projectile, frame: 0, hit: cut, speed: 6, lifetime: 1, on_hit: blast, on_end: blast}]}
"""


def test_a_projectile_spawns_another_where_it_hits_or_ends():
    # It touches the dummy 0.6 m short of its centre; the blast lands one step, a quarter frame, later.
    struck = run(
        moveset(BASE, GRENADE), (0, "act"), targets=dummy(0, 3.61) | {"by": {"position": [1.3, 3, 0]}}
    )
    assert [(hit, victim, frame(time)) for hit, victim, time in column(struck, "hit", "victim", "time")] == [
        ("cut", "dummy", 30.25), ("blast", "dummy", 30.5), ("blast", "by", 30.5),
    ]  # fmt: skip
    missed = run(moveset(BASE, GRENADE), (0, "act"), targets=dummy(1.3, 6))
    assert [(hit, frame(time)) for hit, time in column(missed, "hit", "time")] == [("blast", 60.25)]


def test_a_projectile_that_spawns_itself_comes_to_an_end():
    moves = moveset(BASE, GRENADE, "projectiles: {blast: {on_end: blast}}")
    assert column(run(moves, (0, "act"), targets=dummy(1.3, 6)), "hit") == ["blast"] * 5


def test_a_spawned_projectile_has_the_parameters_of_the_event():
    defaults = built_in_types()["projectile"].defaults()
    assert to_data(Spawn()) | {"name": "", "socket": ""} == defaults


def test_a_looping_guard_has_no_gap_where_it_turns():
    assert column(run(moveset(BASE), (0, "guard"), (60, BLOW), (120, BLOW)), "outcome") == ["blocked"] * 2


def test_death_stops_the_layers_and_a_revival_clears_buffs_and_statuses():
    more = """
    commands: {whip: {layers: {arm: act}}}
    hits: {cut: {status: {bleed: 60}, buffs: [{name: oil}]}}
    reactions: {death: other}
    """
    lines = (0, "whip"), (2, BLOW), (30, {"revive": True})
    result = run(moveset(BASE, more), *lines, player={"health": 5}, targets=dummy())
    player = result["fighters"]["player"]
    assert (column(result, "victim"), player["buffs"], player["build_up"]) == (["player"], {}, {})


@pytest.mark.parametrize("distance", [5.2, 5.65, 6.1])
def test_a_fast_projectile_spawns_at_its_target_and_not_past_it(distance):
    shot = "clips: {act: {events: [{type: projectile, frame: 0, hit: cut, speed: 400, on_hit: blast}]}}"
    moves = moveset(BASE, GRENADE, shot, "projectiles: {blast: {radius: 0.3}}")
    assert column(run(moves, (0, "act"), targets=dummy(0, distance)), "hit") == ["cut", "blast"]
