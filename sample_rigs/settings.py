"""What gunfeel itself stores in each sample: its base pose, profile, ammunition, events and moveset."""

from pathlib import Path

from ..addon import markers, tuning
from ..addon.moveset_files import apply_moveset
from ..addon.properties.access import settings_of
from ..addon.rig.rig import find_rig
from ..core.control.event_library import built_in_types
from ..core.control.markers import Entry
from ..core.control.moveset_yaml import load_moveset
from ..core.control.timeline import Event
from .events import EVENTS

PROFILES = {
    "rifle": "rifle",
    "rifle_arms": "rifle",
    "pistol": "pistol",
    "broken": "pistol",
    "sniper": "sniper",
    "shotgun": "shotgun",
}
OVERRIDES = {
    "rifle_arms": {"ammo.magazine": 30, "ammo.reserve": 90, "ammo.chamber": True},
    "shotgun": {"ammo.magazine": 6, "ammo.reserve": 24, "ammo.chamber": False},
}


def store(sample: str) -> None:
    rig = find_rig()
    rig.store_base()
    if sample in PROFILES:
        settings_of(rig.main).profile = PROFILES[sample]
    for path, value in OVERRIDES.get(sample, {}).items():
        tuning.set_value(rig.main, path, value)
    for name, items in EVENTS.get(sample, {}).items():
        whole = (item.with_defaults(built_in_types()) if isinstance(item, Event) else item for item in items)
        markers.write(rig.clip(name).lead, map(Entry, whole))
    if sample == "swordsman":
        apply_moveset(rig, load_moveset(Path(__file__).with_name("swordsman.yaml")))
