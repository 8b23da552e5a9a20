"""One slider that makes a gun heavier or lighter, over the layers' own values."""

from dataclasses import replace

from ..data.params import params_of
from .params import Profile

# Each value is multiplied by the weight to this power. A mass on a spring takes times that grow with its
# square root. Recoil is left alone, so that a spray lands where it did.
POWERS = {
    "ads": {"in_time": 0.5, "out_time": 0.5},
    "sway": {"half_life": 0.5, "yaw": 0.25, "pitch": 0.25, "roll": 0.25, "shift": 0.25},
    "bob": {"height": 0.5, "roll": 0.25},
    "landing": {"depth": 0.5, "pitch": 0.5, "time": 0.25},
    "kickback": {"distance": -0.25, "tilt": -0.25, "recovery": 0.5, "drain": 0.5},
    "jitter": {"frequency": -0.25},
    "sprint": {"in_time": 0.5, "out_time": 0.5, "height": 0.5},
    "equip": {"in_time": 0.5, "out_time": 0.5},
}


def weighted(profile: Profile) -> Profile:
    """The profile with `handling.weight` worked into the layers' values, and so back at 1."""
    weight = profile.handling.weight
    if weight == 1:
        return profile
    groups = {"handling": replace(profile.handling, weight=1.0)}
    for name, powers in POWERS.items():
        group, values = getattr(profile, name), {}
        for key, power in powers.items():
            declared = params_of(group.__class__)[key]
            values[key] = min(max(getattr(group, key) * weight**power, declared.low), declared.high)
        groups[name] = replace(group, **values)
    return replace(profile, **groups)  # type: ignore[arg-type]
