"""Gamepads through SDL. This is the only module that imports it, and only once a preview starts."""

import ctypes
import warnings
from typing import Any

# In the order of SDL's own numbers, and named as on an Xbox pad.
BUTTONS = (
    *("pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_guide", "pad_start", "pad_ls", "pad_rs"),
    *("pad_lb", "pad_rb", "pad_up", "pad_down", "pad_left", "pad_right"),
)
AXES = ("left_x", "left_y", "right_x", "right_y", "pad_lt", "pad_rt")

Change = tuple[str, float]  # a button at 0 or 1, a trigger between them, or a stick from -1 to 1 with Y up

_HINTS = {
    b"SDL_NO_SIGNAL_HANDLERS": True,  # or SDL swallows SIGTERM
    b"SDL_JOYSTICK_THREAD": True,  # Xbox pads on Windows need a message loop of their own
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": True,  # the window is Blender's, so SDL never has the focus
    b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS": False,  # or a Switch pad swaps A with B, and X with Y
}
_BLUETOOTH_RUMBLE = b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE"  # PS5 pads follow it too


class Gamepads:
    """Every pad that is plugged in, as one. Without SDL it reports nothing, and `problem` says why."""

    def __init__(self, bluetooth_rumble: bool = False) -> None:
        self.problem = ""
        self._open: dict[int, Any] = {}
        self._moved: dict[int, set[str]] = {}
        self._in_hand: int | None = None
        self._sdl: Any = None
        try:
            self._sdl = _start_sdl(_HINTS | {_BLUETOOTH_RUMBLE: bluetooth_rumble})
        except (ImportError, OSError, RuntimeError) as error:
            cause = str(error).strip().partition("\n")[0]
            self.problem = f"No gamepads, because SDL did not load ({cause}). Use the keyboard and mouse."

    @property
    def names(self) -> list[str]:
        found = (self._sdl.SDL_GameControllerName(pad) for pad in self._open.values())
        return [(name or b"Gamepad").decode(errors="replace") for name in found]

    def poll(self) -> list[Change]:
        """The pads' changes since the last call, in order, so that no tap is lost between two ticks."""
        if (sdl := self._sdl) is None:
            return []
        changes: list[Change] = []
        event = sdl.SDL_Event()
        while sdl.SDL_PollEvent(ctypes.byref(event)):
            if event.type == sdl.SDL_CONTROLLERDEVICEADDED:
                self._plug_in(event.cdevice.which)
            elif event.type == sdl.SDL_CONTROLLERDEVICEREMOVED:
                changes += self._unplug(event.cdevice.which)
            elif event.type == sdl.SDL_CONTROLLERAXISMOTION and event.caxis.axis < len(AXES):
                name, value = AXES[event.caxis.axis], max(event.caxis.value / 32767, -1.0)
                changes += self._change(event.caxis.which, name, -value if name.endswith("_y") else value)
            elif event.type in (sdl.SDL_CONTROLLERBUTTONDOWN, sdl.SDL_CONTROLLERBUTTONUP):
                button = event.cbutton
                if button.button < len(BUTTONS):
                    changes += self._change(button.which, BUTTONS[button.button], float(button.state))
        return changes

    def rumble(self, low: float, high: float, seconds: float) -> None:
        """Runs the heavy and the light motor, each from 0 to 1, in the pad that was used last."""
        if self._in_hand in self._open:
            motors = (round(0xFFFF * min(max(motor, 0.0), 1.0)) for motor in (low, high))
            self._sdl.SDL_GameControllerRumble(self._open[self._in_hand], *motors, round(seconds * 1000))

    def close(self) -> None:
        if self._sdl is not None:
            self.rumble(0, 0, 0)
            for pad in list(self._open):
                self._unplug(pad)
            self._sdl.SDL_QuitSubSystem(self._sdl.SDL_INIT_GAMECONTROLLER)
            self._sdl = None

    def _plug_in(self, index: int) -> None:
        sdl = self._sdl
        number = sdl.SDL_JoystickGetDeviceInstanceID(index)
        if number not in self._open and (pad := sdl.SDL_GameControllerOpen(index)):
            self._open[number], self._moved[number] = pad, set()

    def _unplug(self, number: int) -> list[Change]:
        """Closes a pad, and lets go of whatever it held."""
        if number not in self._open:
            return []
        self._sdl.SDL_GameControllerClose(self._open.pop(number))
        return [(name, 0.0) for name in sorted(self._moved.pop(number))]

    def _change(self, number: int, name: str, value: float) -> list[Change]:
        if number not in self._open:
            return []
        if abs(value) > 0.5:
            self._in_hand = number
        # A second pad that lies on the desk drifts, which must not fight the one in the hand.
        if self._in_hand in self._open and number != self._in_hand and name in AXES and value:
            return []
        self._moved[number].add(name)
        return [(name, value)]


def _start_sdl(hints: dict[bytes, bool]) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it announces which binaries it found
        import sdl2
    for hint, is_on in hints.items():
        sdl2.SDL_SetHint(hint, b"1" if is_on else b"0")
    if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER):
        raise RuntimeError(sdl2.SDL_GetError().decode(errors="replace"))
    return sdl2
