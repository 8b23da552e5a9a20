import math

import pytest
from gunfeel.core.control.controller import Controller
from gunfeel.core.control.fighters import Stats
from gunfeel.core.control.log import EventFired
from gunfeel.core.control.take import Input
from gunfeel.core.errors import AssetError, InputError
from support.movesets import clips, events, frame, moveset, run, sword

BASE = """
resources: {stamina: 25}
commands: {go: {}, stop: {priority: 1}}
weapons: {any: [{command: go, clip: act}, {command: stop, clip: rest}]}
clips: {act: {length: 60}, rest: {length: 600}}
"""
GO = (0, "go")


def acting(*timeline, hit="{}", loop=False, more="{}"):
    text = f"{{hits: {{h: {hit}}}, clips: {{act: {{loop: {loop}, events: [{', '.join(timeline)}]}}}}}}"
    return moveset(BASE, text, more)


def started(moves, **targets):
    controller = Controller(moves, {name: Stats(position=at) for name, at in targets.items()})
    controller.feed(Input(command="go"))
    return controller


def strike(hit, times=1, stage=0, **stats):
    boxes = [f"{{type: hitbox, frame: {10 * i}, end: {10 * i + 5}, hit: h}}" for i in range(times)]
    dummy = {"dummy": {"position": [0, 1, 0]} | stats}
    return run(acting(*boxes, hit=hit), (0, {"command": "go", "stage": stage}), targets=dummy)


def test_three_passes_of_a_loop_in_one_step_fire_three_of_each():
    controller = started(acting("{type: sound, frame: 0}", "{type: fire, frame: 60}", loop=True))
    fired = [(record.type, record.time) for record in controller.step(3) if isinstance(record, EventFired)]
    assert fired == [("sound", 0), ("fire", 1), ("sound", 1), ("fire", 2), ("sound", 2), ("fire", 3)]


def test_a_cancelled_hitbox_closes_once_when_it_is_cancelled():
    controller = started(acting("{type: hitbox, frame: 5, end: 15}"))
    controller.feed(Input(8 / 60, command="stop"))
    fired = [(r.phase, frame(r.time), r.interrupted) for r in controller.step(2) if isinstance(r, EventFired)]
    assert fired == [("open", 5, False), ("close", 8, True)]


def test_two_events_on_one_frame_are_two():
    assert events(run(acting(*["{type: sound, frame: 9}"] * 2), GO), "sound") == [(9, None)] * 2


def test_the_last_frame_fires_before_a_buffered_command_runs():
    result = run(acting("{type: sound, frame: 60}"), GO, (55, "go"))
    assert events(result, "sound") == [(60, None), (120, None)]


def test_an_interruption_removes_only_the_effects_that_ask_for_it():
    moves = acting("{type: effect, frame: 1, remove_on_interrupt: true}", "{type: effect, frame: 2}")
    assert events(run(moves, GO, (8, "stop")), "effect") == [(1, 8), (2, None)]
    assert events(run(moves, GO), "effect") == [(1, None), (2, None)]


def test_a_loop_ends_when_it_cannot_pay_for_another_pass():
    result = run(acting("{type: cost, frame: 5, resource: stamina, amount: 10}", loop=True), GO)
    assert (events(result, "cost"), result["resources"]) == ([(5, None), (65, None)], {"stamina": 5})


@pytest.mark.parametrize("kind", ["animation_speed", "game_speed"])
def test_speed_moves_events_and_marks_until_the_clip_ends(kind):
    moves = acting(f"{{type: {kind}, frame: 10, speed: 0.5}}", "{type: sound, frame: 20}")
    result = run(moves, GO, (100, "go"))
    assert clips(result) == [("act", 0), ("act", 110)]
    assert events(result, "sound") == [(30, None), (140, None)]


def test_a_ramp_covers_the_mean_of_its_speeds():
    # From 1 to 3 over 12 frames covers 24; the other 12 take 4.
    moves = acting("{type: animation_speed, frame: 0, speed: 3, ramp: 0.2}", "{type: sound, frame: 36}")
    assert events(run(moves, GO), "sound") == [(16, None)]


def test_a_loop_too_short_to_follow_is_refused():
    with pytest.raises(AssetError, match="'act' passes the limit"):
        run(acting(loop=True, more="clips: {act: {length: 0.0001}}"), GO)


@pytest.mark.parametrize(
    ("more", "target", "end"), [("", 2.8, 1), ("curve: linear", 2.8, 0.5), ("", 1.5, 0.5), ("", 4, 0)]
)
def test_a_distance_magnet_slides_toward_a_target_in_range(more, target, end):
    moves = acting(f"{{type: distance_magnet, frame: 0, duration: 0.5, speed: 2, range: 3, gap: 1, {more}}}")
    result = run(moves, GO, targets={"dummy": {"position": [target, 0, 0]}})
    assert result["fighters"]["player"]["position"] == pytest.approx([end, 0, 0])


@pytest.mark.parametrize(("rate", "yaw"), [(60, -30), (900, -90)])
def test_a_turn_magnet_turns_no_further_than_the_target(rate, yaw):
    moves = acting(f"{{type: turn_magnet, frame: 0, end: 30, turn_rate: {rate}}}")
    assert run(moves, GO, targets={"d": {"position": [-2, 0, 0]}})["fighters"]["player"]["yaw"] == yaw


@pytest.mark.parametrize(
    ("params", "half_way"),
    [
        ("path: straight", (0, 5, 0)),
        ("path: arc, pitch: 30, gravity: 10", (0, 5 * math.cos(math.pi / 6), 2.5 - 1.25)),
        ("path: boomerang", (0, 2.5, 0)),
        ("spawns: area", (0, 0, 0)),
    ],
)
def test_projectile_paths(params, half_way):
    controller = started(acting(f"{{type: projectile, frame: 0, speed: 10, lifetime: 1, {params}}}"))
    controller.step(0.5)
    x, y, z = controller.arena.projectiles[0].position
    assert (x, y, z - controller.arena.player.chest[2]) == pytest.approx(half_way)
    controller.step(0.5)
    assert not controller.arena.projectiles


@pytest.mark.parametrize(
    ("params", "victims"),
    [
        ("speed: 5000", ["near"]),
        ("piercing: true", ["near", "far"]),
        ("path: boomerang, speed: 8, piercing: true, hit_count: 2, rehit_interval: 0.5", ["near", "near"]),
        ("spawns: area, radius: 3, hit_count: 3", ["near"] * 3),
        ("spawns: dummy, radius: 3", []),
    ],
)
def test_whom_a_projectile_hits(params, victims):
    targets = {"far": {"position": [0, 6, 0]}, "near": {"position": [0, 2, 0]}}
    result = run(acting(f"{{type: projectile, frame: 0, {params}}}"), GO, targets=targets)
    assert [hit["victim"] for hit in result["hits"]] == victims


@pytest.mark.parametrize(("path", "hits"), [("straight", 0), ("homing", 1)])
def test_only_a_homing_projectile_finds_a_target_to_the_side(path, hits):
    moves = acting(f"{{type: projectile, frame: 0, speed: 8, path: {path}}}")
    assert len(run(moves, GO, targets={"d": {"position": [5, 6, 0]}})["hits"]) == hits


def test_buffs_and_weapon_visibility():
    controller = started(
        acting(
            "{type: buff, frame: 1, name: rage}",
            "{type: buff, frame: 1, name: mark, target: target}",
            "{type: projectile, frame: 1, name: slow, spawns: buff}",
            "{type: weapon_visible, frame: 1, weapon: axe, visible: no}",
        ),
        dummy=(0, 3, 0),
    )
    controller.step(1)
    assert controller.arena.player.buffs == {"rage": 1}
    assert controller.arena.targets[0].buffs == {"mark": 1, "slow": 1}
    assert controller.arena.weapons_visible == {"axe": False}


def test_damage_is_power_by_coefficient_by_defence():
    hit = "{damage: 2, charge_damage: [3, 4], attack_type: fire}"
    damages = [
        strike(hit, 1, s, defence={"fire": 0.5}, damage_taken=3)["hits"][0]["damage"] for s in range(4)
    ]
    assert damages == [30, 45, 60, 60]
    assert strike(hit)["fighters"]["dummy"]["health"] == 80


@pytest.mark.parametrize("position", [[0, 2, 0], [0, -1, 0]])
def test_a_hitbox_misses_what_is_out_of_reach_or_behind(position):
    assert strike("{}", position=position)["hits"] == []


def test_poise_and_super_armour_leave_a_flinch():
    def reactions(**stats):
        return [hit["reaction"] for hit in strike("{poise: 10}", 4, **stats)["hits"]]

    assert reactions() == ["hit"] * 4
    assert reactions(poise=25) == ["flinch", "flinch", "hit", "flinch"]
    assert reactions(super_armour=True) == ["flinch"] * 4


def test_status_sets_off_at_its_threshold():
    result = strike("{status: {bleed: 20}}", 4, thresholds={"bleed": 50})
    assert [hit["statuses"] for hit in result["hits"]] == [[], [], ["bleed"], []]


@pytest.mark.parametrize(("damage", "given"), [(1, ["a", "b", "c"]), (0, ["a", "c"])])
def test_buffs_come_in_their_phases(damage, given):
    buffs = "[{name: c, phase: after_hit}, {name: b, phase: on_damage, target: attacker}, {name: a}]"
    result = strike(f"{{damage: {damage}, buffs: {buffs}}}")
    assert [buff["name"] for buff in result["hits"][0]["buffs"]] == given
    assert result["fighters"]["dummy"]["buffs"] == {"a": 1, "c": 1}


@pytest.mark.parametrize(
    ("direction", "yaw", "side"),
    # A blow that travels to the attacker's left lands on the left of someone who faces the attacker.
    [("forward", 180, "front"), ("forward", 0, "back"), ("forward", 90, "right"), ("left", 180, "left")],
)
def test_the_side_of_the_reaction(direction, yaw, side):
    assert strike(f"{{direction: {direction}}}", yaw=yaw)["hits"][0]["side"] == side


@pytest.mark.parametrize(
    ("paired", "stats", "happens"),
    [
        ("backstab", {"yaw": 0}, True),
        ("backstab", {}, False),
        ("execution", {"health": 5}, True),
        ("execution", {}, False),
        ("throw", {"parry": True}, True),
        ("parry", {"parry": True}, True),
    ],
)
def test_paired_reactions_have_conditions(paired, stats, happens):
    assert strike(f"{{paired: {paired}}}", **stats)["hits"][0]["paired"] == (paired if happens else "none")


def test_a_parry_stops_the_attack():
    result = strike("{}", 3, parry=True)
    assert [hit["outcome"] for hit in result["hits"]] == ["parried"]
    assert (events(result, "hitbox"), result["fighters"]["dummy"]["health"]) == ([(0, 0)], 100)


def test_a_knock_back_pushes():
    assert strike("{reaction: knock_back, push: 2}")["fighters"]["dummy"]["position"] == [0, 3, 0]


def test_damage_in_the_air_makes_the_fall_faster():
    boxes = "{type: hitbox, frame: 0, end: 0, hit: h}", "{type: hitbox, frame: 30, end: 31, hit: poke}"
    hits = "hits: {poke: {reaction: flinch, fall_gain: 0.1}}"
    controller = started(
        acting(*boxes, hit="{reaction: launch, launch_speed: 4.905}", more=hits), d=(0, 1, 0)
    )
    controller.step(0.75)
    # At the top after 0.5 s, then 10 damage doubles gravity.
    assert controller.arena.targets[0].position[2] == pytest.approx(9.81 / 2 * (0.5**2 - 2 * 0.25**2))


def test_hit_stop_delays_the_clip_once_for_several_targets():
    targets = {name: {"position": [x, 1, 0]} for x, name in enumerate("ab")}
    result = run(sword(), (0, "light"), (25, "light"), targets=targets)
    assert [hit["hit_stop"] for hit in result["hits"]] == [0.05, 0.025]
    assert (events(result, "hitbox"), clips(result)[1]) == ([(14, 25)], ("slash_2", 33))


@pytest.mark.parametrize(("stop", "lost"), [("rate: 0.25", 9), ("curve: linear", 6)])
def test_hit_stop_has_a_rate_and_a_curve(stop, lost):
    assert events(strike(f"{{hit_stop: {{time: 0.2, {stop}}}}}", 2), "hitbox")[1][0] == 10 + lost


@pytest.mark.parametrize(
    ("span", "at", "outcome", "damage", "played"),
    [
        ("invincible", 10, "evaded", 0, []),
        ("invincible", 19, "evaded", 0, []),
        ("invincible", 20, "hit", 10, ["rest"]),
        ("parry", 15, "parried", 0, []),
        ("super_armour", 15, "hit", 10, []),
        ("damage_taken", 15, "hit", 15, ["rest"]),
    ],
)
def test_the_players_spans_answer_a_hit(span, at, outcome, damage, played):
    moves = acting(f"{{type: {span}, frame: 10, end: 20}}", more="reactions: {hit_front: rest, hit: act}")
    result = run(moves, GO, (at, {"hit_by": "h"}), (at + 1, "go"))
    assert [(hit["outcome"], hit["damage"]) for hit in result["hits"]] == [(outcome, damage)]
    assert [clip for clip, _ in clips(result)[1:]] == played


def test_computed_camera_motions_add_up_and_clips_cut():
    controller = started(
        acting(
            "{type: camera_shake, frame: 0, yaw: 2, frequency: 5, decay: 0.1, clip: first}",
            "{type: camera_closeup, frame: 3, clip: second}",
            "{type: hitbox, frame: 0, end: 1, hit: h}",
            hit="{camera: {yaw: 8, dolly: 1, frequency: 0, decay: 0.05}}",
        ),
        dummy=(0, 1, 0),
    )
    controller.step(0.1)
    state = controller.state()
    assert (state.camera["yaw"], state.camera["dolly"]) == pytest.approx((-1 + 2, 0.25))
    assert state.camera_clip == ("second", pytest.approx(0.05))


def test_the_state_between_ticks():
    controller = Controller(sword())
    controller.feed(Input(press="X"))
    controller.step(1 / 3)
    controller.feed(Input(command="light"))
    state = controller.state()
    assert (state.base.clip, state.buffered, state.resources) == ("slash_1", "light", {"stamina": 80})
    assert [event.type for event in state.open_events] == ["hitbox"]
    assert [entry.button for entry in state.history] == ["X"]
    assert [w.kind for w in controller.windows("dodge")] == ["cancel", "too_early", "buffer", "opener"]
    controller.advance_to(0.525)
    state = controller.state()
    assert (state.base.clip, state.previous.clip) == ("slash_2", "slash_1")
    assert (state.base.time, state.previous.time, state.blend) == pytest.approx((0.025, 0.525, 0.25))


def test_an_unknown_command_is_refused():
    with pytest.raises(InputError, match="Did you mean 'light'"):
        Controller(sword()).feed(Input(command="lihgt"))


@pytest.mark.parametrize(
    ("start", "limits", "left"),
    [(50, "stamina: 100", 80), (90, "stamina: 100", 100), (120, "stamina: 100", 120), (90, "", 120)],
)
def test_a_gain_stops_at_the_limit(start, limits, left):
    gain = "clips: {roll: {events: [{type: cost, frame: 1, resource: stamina, amount: -30}]}}"
    moves = sword(gain, f"{{resources: {{stamina: {start}}}, limits: {{{limits}}}}}")
    assert run(moves, (0, "dodge"))["resources"] == {"stamina": left}
