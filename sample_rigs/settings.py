"""What gunfeel itself stores in each sample: its base pose, profile, events and moveset."""

from pathlib import Path

from ..addon import markers
from ..addon.moveset_files import apply_moveset
from ..addon.properties.access import settings_of
from ..addon.rig.rig import find_rig
from ..core.control.event_library import built_in_types
from ..core.control.markers import Entry
from ..core.control.moveset_yaml import load_moveset
from ..core.control.timeline import Event

PROFILES = {
    "rifle": "rifle",
    "rifle_arms": "rifle",
    "pistol": "pistol",
    "broken": "pistol",
    "sniper": "sniper",
}

_RIFLE = {"reload": {13: "magazine_out", 47: "magazine_in"}}
SOUNDS = {
    "rifle": _RIFLE,
    "rifle_arms": _RIFLE,
    "pistol": {"reload": {7: "magazine_out", 30: "magazine_in", 39: "slide_back", 42: "slide_home"}},
    "sniper": {
        "reload": {16: "bolt_open", 27: "magazine_out", 57: "magazine_in", 76: "bolt_locked"},
        "bolt_cycle": {15: "bolt_open", 26: "bolt_locked"},
    },
}


def store(sample: str) -> None:
    rig = find_rig()
    rig.store_base()
    if sample in PROFILES:
        settings_of(rig.main).profile = PROFILES[sample]
    for name, sounds in SOUNDS.get(sample, {}).items():
        clip = rig.clip(name)
        events = [Event("sound", frame, None, {"name": sound}) for frame, sound in sounds.items()]
        if name == "reload":
            calm = {"layers": ["sway", "breathing", "bob"], "weight": 0.3}
            events.append(Event("feel_weight", clip.range[0], clip.range[1] - 6, calm))
        markers.write(clip.lead, (Entry(event.with_defaults(built_in_types())) for event in events))
    if sample == "swordsman":
        apply_moveset(rig, load_moveset(Path(__file__).with_name("swordsman.yaml")))
