"""Short ways to run the feel solver, and random profiles and takes."""

import typing
from dataclasses import replace

from gunfeel.core.control.conditions import Conditions, parse_condition
from gunfeel.core.data.node import from_data
from gunfeel.core.data.params import is_group, params_of, read
from gunfeel.core.feel.crosshair import FACTS, AddedState
from gunfeel.core.feel.geometry import SAMPLE_RIFLE, Geometry, Sight
from gunfeel.core.feel.inputs import LayerName
from gunfeel.core.feel.profile import Profile, with_overrides
from gunfeel.core.feel.solver import LAYERS
from gunfeel.core.feel.take import Input, Take, WeightSpan
from gunfeel.core.maths.curves import NAMED, Curve
from gunfeel.core.weapon.simulation import playing
from hypothesis import strategies as st

TICK = 0.01  # random times are whole ticks, so that things often happen at the very same instant

# The aim points are off their cameras' axes, and the scope's camera is canted.
CROOKED = Geometry(
    pivot=(0.04, 0.2, -0.15),
    muzzle=(0.03, 0.9, -0.06),
    sights=(
        Sight("iron", (0, 0, 0), (0.012, 0.5, -0.007)),
        Sight("optical", (0.03, 0.02, 0.05), (0.035, 0.3, 0.046), (0.96, 0.02, 0.27, 0.01), 4),
    ),
)

randoms = st.randoms(use_true_random=True)


def only(**groups):
    """The default profile with every layer off but those named."""
    off = {name: {"enabled": False} for name in LAYERS if name not in groups}
    return with_overrides(Profile(), off | groups, "test")


def take(*lines, duration=10):
    """A line is (time, the keys of a take's line)."""
    data = {"duration": duration, "input": [{"at": at} | line for at, line in lines]}
    return read(Take, from_data(data, "test"))


def frames(profile, lines, times, geometry=SAMPLE_RIFLE, seed=0):
    solver = playing(profile, take(*lines, duration=600), geometry, seed)
    return [solver.advance_to(time) for time in times]


def shots(profile, lines, until=10, geometry=SAMPLE_RIFLE, seed=0):
    return frames(profile, lines, [until], geometry, seed)[0].shots


def trigger(start, end):
    return [(start, {"fire": True}), (end, {"fire": False})]


def numbers(frame):
    poses = [n for pose in (frame.gun, frame.camera, frame.eye) for n in (*pose.location, *pose[1:])]
    return [
        *poses,
        *frame.heading,
        frame.fov,
        frame.gun_fov,
        frame.crosshair / 100,
        frame.aiming,
        frame.bolt_weight,
    ]


def random_profile(rng, extreme=False):
    """Nothing in it is instant, unless it is extreme: then numbers are at the ends of their ranges."""
    profile = _random_group(rng, Profile, extreme)
    if extreme:
        return profile
    return replace(profile, fire=replace(profile.fire, rpm=60 / (TICK * rng.randint(4, 20))))


def random_take(rng, duration=2.0, on_ticks=True):
    def coin():
        return rng.random() < 0.6

    def span():
        layers = tuple(rng.sample(typing.get_args(LayerName), 4))
        return WeightSpan(rng.randint(0, 40) * TICK, layers, rng.random(), rng.randint(2, 20) * TICK)

    switches = ("aim", "fire", "airborne", "hold_breath", "end_feel_weight", "reload", "inspect", "sprint")
    makers = dict.fromkeys(switches, coin) | {
        "equip": lambda: rng.random() < 0.8,
        "wall": lambda: rng.choice([100, 100, rng.uniform(0, 1.2)]),
        "look": lambda: (rng.uniform(-400, 400), rng.uniform(-40, 40)),
        "move": lambda: rng.choice([(0, 0), (rng.uniform(-1, 1), rng.uniform(-1, 1))]),
        "peek": lambda: rng.choice([-1, 0, 0.4, 1]),
        "stance": lambda: rng.choice(["stand", "crouch", "prone"]),
        "sight": lambda: rng.choice(["iron", "optical"]),
        "view": lambda: rng.choice(["first_person", "third_person"]),
        "feel_weight": span,
    }
    inputs = []
    for name in rng.choices([*makers, "aim", "aim", *["fire"] * 5], k=round(25 * duration)):
        at = rng.randrange(round(duration / TICK)) * TICK if on_ticks else rng.uniform(0, duration)
        inputs.append(Input(at, **{name: makers[name]()}))
    return Take(duration, tuple(inputs))


def _random_states(rng):
    def state():
        when = [
            parse_condition(rng.choice(["", "not "]) + fact) for fact in rng.sample(FACTS, rng.randint(1, 2))
        ]
        return AddedState(rng.uniform(0, 90), 5 * TICK, angle=rng.uniform(0, 5), when=Conditions(tuple(when)))

    return {f"state_{number}": state() for number in range(rng.randint(0, 3))}


_SPECIAL = {
    "modes": lambda rng: ("semi", "auto", "burst", "bolt"),
    "states": _random_states,
    "gun_fov": lambda rng: rng.choice([0, 45, 80]),
    "sight_gun_fov": lambda rng: rng.choice([{}, {"iron": 40}, {"iron": 70, "optical": 30}]),
    "magazine": lambda rng: rng.choice([0, 1, 3, 8]),
    "reserve": lambda rng: rng.choice([0, 2, 5, 50]),
}


def _random_group(rng, group, extreme):
    return group(**{name: _random_value(rng, p, extreme) for name, p in params_of(group).items()})


def _random_value(rng, declared, extreme):
    kind = declared.type
    if kind is Curve:
        if rng.random() < 0.5:
            return Curve(rng.choice([name for name in NAMED if extreme or name != "instant"]))
        xs = sorted(rng.sample(range(11), rng.randint(2, 5)))
        return Curve(points=tuple((x / 10, rng.uniform(-0.3, 1.2)) for x in xs))
    if is_group(kind):
        return _random_group(rng, kind, extreme)
    if declared.name in _SPECIAL:
        return _SPECIAL[declared.name](rng)
    if kind is bool:
        return rng.random() < (0.9 if declared.name == "enabled" else 0.5)
    if typing.get_origin(kind) is typing.Literal:
        return rng.choice(typing.get_args(kind))
    if declared.name == "pattern":
        return tuple((rng.uniform(-1, 1), rng.uniform(-0.5, 2)) for _ in range(rng.randint(1, 5)))
    if isinstance(declared.default, tuple):
        return tuple(_random_number(rng, declared, default, extreme) for default in declared.default)
    return kind(_random_number(rng, declared, declared.default, extreme))


def _random_number(rng, declared, default, extreme):
    if extreme:
        return rng.choice([declared.low, declared.high, default])
    if declared.unit == "s":
        number = rng.randint(3, 40) * TICK
    else:
        number = (default or min(declared.high / 5, 2)) * rng.uniform(0.3, 1.7)
    return min(max(number, declared.low), declared.high)
