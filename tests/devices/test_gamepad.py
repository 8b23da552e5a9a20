import contextlib
import signal
import subprocess
import sys

import pytest

pytest.importorskip("support.virtual_pad")

from gunfeel.devices.controls import Controls, Handling
from gunfeel.devices.gamepad import Gamepads
from gunfeel.devices.mapping import load_map
from support.blender import open_sample
from support.virtual_pad import VirtualPad, sdl2


class Desk:
    """A pad that is plugged in after SDL has started."""

    def __init__(self):
        self.pads, mapping = Gamepads(), load_map()
        self.controls = Controls(mapping, mapping.for_shooter())
        self.pad = VirtualPad()
        self.tick()

    def tick(self, **handling):
        for change in self.pads.poll():
            self.controls.pad(*change)
        return self.controls.intent(0.5, Handling(**handling))


@pytest.fixture
def desk():
    made = Desk()
    yield made
    made.pads.close()


def test_a_pad_is_found_when_it_is_plugged_in_and_rests_at_nothing(desk):
    assert desk.pads.names == ["Virtual Pad"]
    intent = desk.tick()
    assert (intent.held, intent.move, intent.turn) == (set(), (0, 0), (0, 0))


def test_sticks_have_a_dead_zone_a_curve_and_an_inverted_y(desk):
    desk.pad.axis("leftx", 0.1)
    desk.pad.axis("righty", -0.6)
    intent = desk.tick(dead_zone=0.2, response=2, stick_speed=100)
    assert intent.move == (0, 0)
    assert intent.tilt == pytest.approx((0.1, 0), abs=1e-4)
    # Halfway from the dead zone to the rim, squared, for half a second at 100°/s.
    assert intent.turn == pytest.approx((0, 12.5), abs=0.01)
    inverted = desk.tick(dead_zone=0.2, response=1, stick_speed=100, invert_y=True)
    assert inverted.turn == pytest.approx((0, -25), abs=0.01)
    desk.pad.axis("leftx", 1)
    desk.pad.axis("lefty", -1)
    assert desk.tick().move == pytest.approx((0.5**0.5, 0.5**0.5), abs=1e-4)


def test_a_trigger_is_a_value_and_a_button_that_does_not_chatter(desk):
    seen = []
    for value in (0.2, 0.4, 0.3, 0.4, 0.1):
        desk.pad.trigger("righttrigger", value)
        intent = desk.tick()
        assert intent.triggers["fire"] == pytest.approx(value, abs=1e-3)
        seen.append(intent.changes)
    assert seen == [(), (("fire", True),), (), (), (("fire", False),)]


def test_a_tap_between_two_ticks_counts(desk):
    desk.pad.tap("x")
    desk.pad.trigger("righttrigger", 1)
    desk.pad.trigger("righttrigger", 0)
    intent = desk.tick()
    assert intent.changes == (("reload", True), ("reload", False), ("fire", True), ("fire", False))
    assert not intent.held


def test_unplugging_lets_go_of_everything_and_another_pad_takes_over(desk):
    desk.pad.trigger("righttrigger", 1)
    desk.pad.button("leftshoulder", True)
    desk.pad.axis("rightx", 1)
    assert desk.tick().held == {"fire", "peek_left"}
    desk.pad.unplug()
    intent = desk.tick()
    assert (intent.held, intent.turn, desk.pads.names) == (set(), (0, 0), [])
    desk.pads.rumble(1, 1, 0.1)
    other = VirtualPad()
    desk.tick()
    other.button("a", True)
    assert desk.tick().held == {"jump"}


def test_rumble_reaches_the_pad_in_the_hand_and_ends_with_the_preview(desk):
    idle = VirtualPad()
    desk.tick()
    desk.pad.axis("leftx", 1)
    idle.axis("leftx", 0.05)
    assert desk.tick().move == pytest.approx((1, 0))
    desk.pads.rumble(0.5, 2, 10)
    desk.pads.close()
    assert desk.pad.rumbles[:2] == [(0x8000, 0xFFFF), (0, 0)]
    assert not any(map(any, idle.rumbles))


def test_a_switch_pads_buttons_go_by_their_places(desk):
    desk.pad.label_as_a_switch_pad()
    desk.pad.button("a", True)
    desk.pad.button("x", True)
    assert desk.tick().held == {"jump", "reload"}


def test_bluetooth_rumble_is_off_until_a_preview_is_started_with_it(addon):
    from gunfeel.addon.preview.session import Session
    from gunfeel.addon.properties.preview import chosen, preview_settings

    def hint_in_a_preview(handling):
        with contextlib.closing(Session(open_sample("pistol"), handling=handling)):
            return sdl2.SDL_GetHint(sdl2.SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE)

    default = chosen(Handling)
    preview_settings().bluetooth_rumble = True
    assert [hint_in_a_preview(handling) for handling in (chosen(Handling), default)] == [b"1", b"0"]


def run(script):
    start = "import os, sys, time\nfrom gunfeel.devices.gamepad import Gamepads\n"
    return subprocess.run([sys.executable, "-c", start + script], capture_output=True, text=True, timeout=60)


def test_without_sdl_there_is_a_message_and_nothing_fails():
    done = run(
        "sys.modules['sdl2'] = None\np = Gamepads(); p.rumble(1, 1, 1); print(p.poll(), p.problem); p.close()"
    )
    assert done.stdout.startswith("[] No gamepads, because SDL did not load"), done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_sdl_starts_quietly_and_leaves_sigterm_alone():
    done = run("assert not Gamepads().problem; os.kill(os.getpid(), 15); time.sleep(5)")
    assert (done.returncode, done.stderr) == (-signal.SIGTERM, "")
