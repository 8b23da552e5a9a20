"""The events and marks of the sample guns' clips, by frame."""

from ..core.control.markers import Item
from ..core.control.timeline import Event, Mark
from .rifle_arms_moves import GRAB, LET_GO, PULLED, SEATED


def _sound(frame: int, name: str) -> Event:
    return Event("sound", frame, None, {"name": name})


def _eject(frame: int) -> Event:
    return Event("eject", frame, None, {"socket": "Function_Eject"})


def _exit(frame: int) -> Mark:
    return Mark("earliest_exit", frame)


def _calm(end: int, **params: float) -> Event:
    """Quietens the idle layers from the clip's start."""
    return Event("feel_weight", 0, end, {"layers": ["sway", "breathing", "bob"], "weight": 0.3, **params})


def _magazine(out: int, seated: int) -> list[Event]:
    frames = {"magazine_out": out, "magazine_in": seated}
    sounds = [_sound(frame, name) for name, frame in frames.items()]
    return sounds + [Event(name, frame, None, {"socket": "Magazine"}) for name, frame in frames.items()]


_RIFLE: dict[str, list[Item]] = {
    "fire": [_eject(1)],
    "reload": [*_magazine(GRAB, SEATED), _calm(60), Event("ammo", SEATED), _exit(60)],
}
EVENTS: dict[str, dict[str, list[Item]]] = {
    "rifle": _RIFLE,
    "rifle_arms": {
        **_RIFLE,
        "fire_last": [_eject(1)],
        "equip": [_exit(14)],
        "inspect": [_calm(108)],
        # `fire_last` holds the bolt back until the rounds go in, so they do as the handle is let go.
        "reload_empty": [
            *_magazine(GRAB, SEATED),
            _sound(PULLED, "bolt_open"),
            _sound(LET_GO + 2, "bolt_locked"),
            _calm(84),
            Event("ammo", LET_GO),
            _exit(84),
        ],
    },
    "pistol": {
        "fire": [_eject(1)],
        "reload": [
            *_magazine(7, 30),
            _sound(39, "slide_back"),
            _sound(42, "slide_home"),
            _calm(48),
            Event("ammo", 30),
            _exit(48),
        ],
    },
    "sniper": {
        "reload": [
            _sound(16, "bolt_open"),
            *_magazine(27, 57),
            _sound(76, "bolt_locked"),
            _calm(84),
            Event("ammo", 57),
            _exit(84),
        ],
        "bolt_cycle": [_sound(15, "bolt_open"), _sound(26, "bolt_locked"), _eject(15)],
    },
    "shotgun": {
        "pump": [_sound(6, "pump_back"), _sound(12, "pump_home"), _eject(6)],
        "reload_start": [_calm(12)],
        # The span without a fade keeps the feel down from one shell to the next. The other eases it back.
        "reload_insert": [_sound(17, "shell_in"), Event("ammo", 17), _calm(21, fade=0), _calm(21)],
        "reload_end": [_exit(9)],
    },
}
