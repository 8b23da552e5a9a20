"""A pad that SDL itself emulates, so that tests go through the real controller API."""

import ctypes
import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import sdl2


class VirtualPad:
    """Controls have SDL's own names, such as `a`, `leftx` and `righttrigger`. SDL must be running."""

    def __init__(self):
        self.rumbles = []
        described = sdl2.SDL_VirtualJoystickDesc()
        described.version, described.type = 1, sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER
        described.naxes, described.nbuttons, described.name = 6, 15, b"Virtual Pad"
        described.Rumble = dict(described._fields_)["Rumble"](self._rumble)
        self._described = described
        self._joystick = sdl2.SDL_JoystickOpen(sdl2.SDL_JoystickAttachVirtualEx(ctypes.byref(described)))
        assert self._joystick, sdl2.SDL_GetError()
        self.trigger("lefttrigger", 0)
        self.trigger("righttrigger", 0)

    def button(self, name, is_down):
        number = sdl2.SDL_GameControllerGetButtonFromString(name.encode())
        assert sdl2.SDL_JoystickSetVirtualButton(self._joystick, number, is_down) == 0
        sdl2.SDL_JoystickUpdate()

    def tap(self, name):
        self.button(name, True)
        self.button(name, False)

    def axis(self, name, value):
        """As the hardware has it: down is positive."""
        number = sdl2.SDL_GameControllerGetAxisFromString(name.encode())
        raw = max(min(round(value * 32768), 32767), -32768)
        assert sdl2.SDL_JoystickSetVirtualAxis(self._joystick, number, raw) == 0
        sdl2.SDL_JoystickUpdate()

    def trigger(self, name, value):
        self.axis(name, 2 * value - 1)

    def label_as_a_switch_pad(self):
        """Gives it the two mappings that SDL has for such a pad, between which a hint chooses."""
        guid = bytes(sdl2.SDL_JoystickGetGUID(self._joystick).data).hex()
        for buttons, negation in (("a:b1,b:b0,x:b3,y:b2", ""), ("a:b0,b:b1,x:b2,y:b3", "!")):
            hint = f"hint:{negation}SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1"
            assert sdl2.SDL_GameControllerAddMapping(f"{guid},Switch,{buttons},{hint},".encode()) >= 0

    def unplug(self):
        own = sdl2.SDL_JoystickInstanceID(self._joystick)
        for index in range(sdl2.SDL_NumJoysticks()):
            if sdl2.SDL_JoystickGetDeviceInstanceID(index) == own:
                sdl2.SDL_JoystickDetachVirtual(index)
                break
        sdl2.SDL_JoystickClose(self._joystick)

    def _rumble(self, _, low, high):
        self.rumbles.append((low, high))
        return 0
