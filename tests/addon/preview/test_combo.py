"""The swordsman's marks and events, as sample_rigs/swordsman.yaml gives them, played with keys and a pad."""

import math

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.core.control.log import ClipStarted
from gunfeel.core.errors import AssetError
from support.markup import character
from support.playing import FRAME, play, texts
from support.virtual_pad import VirtualPad


def moves(session):
    log = session.game.fight.controller.log
    return [(r.clip, round(r.time * 60)) for r in log if isinstance(r, ClipStarted) and r.command]


def kinds(session):
    return [model.kind for model in session.picture(1).drawables]


def test_a_combo_shows_its_drop_its_hitbox_its_buffer_and_its_hits(start):
    session = start("swordsman")
    play(session, 3 * FRAME, j="tap")
    play(session, 10 * FRAME, j="tap")
    assert any(text.startswith("light dropped: it came before buffer_guard") for text in texts(session))
    # The blade lands on frame 12, and 0.05 s of hit-stop holds it there.
    assert {"hitbox", "hit-stop", "frame 12 of 40", "1 HIT", "10"} <= set(texts(session))
    assert "ghost" in kinds(session) and session.game.state.camera["yaw"] != 0
    play(session, 8 * FRAME)
    play(session, FRAME, j="tap")
    assert "BUFFERED: light" in texts(session) and "ghost" not in kinds(session)
    play(session, 0.5)
    assert moves(session) == [("slash_1", 0), ("slash_2", 24 + 3)]
    assert {"2 HITS", "slash_2", "+18 f"} <= set(texts(session))
    # The magnet closed the gap from 2.2 m at 6 m/s for 9 frames.
    assert session.game.fight.arena.player.position == pytest.approx((0, 0.9, 0), abs=0.01)


def test_a_pads_quarter_circle_throws_a_wave_that_launches_the_dummy_and_rumbles(start):
    session, pad = start("swordsman"), VirtualPad()
    session.tick(FRAME)
    for x, y in ((0, 1), (0.7, 0.7), (1, 0)):
        pad.axis("leftx", x)
        pad.axis("lefty", y)
        play(session, 3 * FRAME)
    pad.tap("x")
    play(session, FRAME)
    pad.axis("leftx", 0)
    play(session, 0.9)
    assert moves(session)[-1][0] == "wave" and {"↓", "↘", "→", "launch"} <= set(texts(session))
    assert session.game.fight.dummy.position[2] > 0.5 and pad.rumbles


def test_a_roll_is_invincible_and_the_dummy_can_hit_back(start):
    session = start("swordsman")
    play(session, 0.55, f="tap")
    assert session.game.dummies["dummy"].wound(session.game.time) == pytest.approx(0.55 / 0.7, abs=0.02)
    assert session.game.fight.arena.player.health == 100
    play(session, 10 * FRAME, k="tap")
    assert {"invincible", "EVADED"} <= set(texts(session))
    play(session, 1)
    play(session, 0.7 + FRAME, f="tap")
    assert session.game.state.base.clip == "hit"


def test_the_stick_walks_toward_the_dummy_but_not_through_it(start):
    session = start("swordsman", walk_speed=2)
    player = session.game.fight.arena.player
    play(session, 0.5, w=True)
    assert player.position == pytest.approx((0, 1, 0), abs=0.01)
    play(session, 1)
    assert math.dist(player.position, session.game.fight.dummy.position) == pytest.approx(0.8)


def test_slow_motion_pause_and_stepping_a_frame(start):
    session = start("swordsman")
    play(session, 0.4, t="tap")
    assert session.game.time == pytest.approx(0.2) and "0.5× speed" in texts(session)
    play(session, 0.3, p="tap", j="tap")
    for _ in range(5):
        play(session, 0.1, period="tap")
    assert "frame 5 of 40" in texts(session) and session.game.time == pytest.approx(0.2 + 5 / 60)


def test_a_dragged_marker_counts_without_stopping(start):
    session = start("swordsman")
    marker = next(m for m in bpy.data.actions["slash_1"].pose_markers if "earliest" in m.name.lower())
    marker.frame = 30
    play(session, 0.3)
    play(session, 26 * FRAME, j="tap")
    play(session, 0.3, j="tap")
    (_, first), (clip, second) = moves(session)
    assert (clip, second - first) == ("slash_2", 30 + 3)


@pytest.mark.parametrize(("dummy", "said"), [("parry", "PARRIED"), ("super_armour", "flinch")])
def test_the_dummy_can_guard(start, dummy, said):
    session = start("swordsman", dummy=dummy)
    play(session, 0.3, j="tap")
    assert said in texts(session)


def test_a_character_without_a_moveset_is_told_what_to_do(start):
    character()
    with pytest.raises(AssetError, match="add commands in the Moveset panel"):
        start()
