"""The part of the page about profiles: which plots it has, and the parameters that go with each."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...core.data.params import Param, params_of, to_data
from ...core.feel.profile import Profile
from ...core.tuning.parameters import PARAMETERS, value_at
from . import bullets, motion, spray
from .plot import Plot, draw
from .tags import Html, number, table, tag
from .trials import Gun


class Chart(NamedTuple):
    title: str
    make: Callable[[Gun], Plot]
    group: str
    parameters: str  # those that shape it most, with spaces between; the group's own need no prefix


class Section(NamedTuple):
    heading: str
    introduction: str
    charts: list[Chart]


SECTIONS = [
    Section(
        "Spray",
        "Whole bursts on a wall, with every layer on and the player still. The figure is life size. "
        "With recoil mastered, the player pulls exactly against the average burst, so only luck is left.",
        [
            Chart("In the sights", spray.in_sights, "recoil", "mode pitch pattern_end weight keep"),
            Chart("From the hip", spray.from_hip, "crosshair", "firing.radius bloom max_bloom"),
            Chart(
                "Recoil mastered",
                spray.mastered,
                "recoil",
                "yaw pitch_variation scatter_yaw.size scatter_pitch.size jitter.yaw jitter.pitch",
            ),
        ],
    ),
    Section(
        "Recoil",
        "From here on, each plot shows one layer alone. A gun fires in the sights unless it is hip-only.",
        [
            Chart("One shot", motion.recoil_shot, "recoil", "rise hold fall keep shape"),
            Chart(
                "A short burst",
                motion.recoil_burst,
                "recoil",
                "camera_share accurate_shots recentre recentre_time cool_time",
            ),
            Chart("Camera shake", motion.shake, "shake", "roll pitch yaw frequency half_life"),
        ],
    ),
    Section(
        "Firing",
        "How the gun moves in the hands, and how far shots spread from the hip.",
        [
            Chart("Kickback", motion.kickback, "kickback", "distance build_up max_offset recovery"),
            Chart("Jitter", motion.jitter, "jitter", "yaw pitch roll frequency"),
            Chart("Crosshair", motion.crosshair, "crosshair", "standing.radius moving.radius bloom cooling"),
        ],
    ),
    Section(
        "Aiming",
        "Raising the sights, and holding them still.",
        [
            Chart("Sights in and out", motion.sights, "ads", "in_time in_curve out_time out_curve"),
            Chart("Breathing", motion.breathing, "breathing", "period delay hold_time hold_steadiness"),
            Chart("The breath's path", motion.breathing_figure, "breathing", "yaw pitch moves"),
        ],
    ),
    Section(
        "Moving",
        "How the gun and the camera follow the player.",
        [
            Chart("Sway", motion.sway, "sway", "half_life overshoot yaw max_lag ads"),
            Chart("Peek", motion.peek, "peek", "offset angle time curve"),
            Chart("Bob and landing", motion.walking, "bob", "period width height"),
        ],
    ),
    Section(
        "Bullets",
        "A level shot, and how its hit looks from afar.",
        [
            Chart("Drop", bullets.drop, "bullet", "kind zeroing gravity"),
            Chart("Time of flight", bullets.flight_time, "bullet", "speed drag range"),
            Chart("Hit effects", bullets.hit_effects, "hit_effects", "far_distance far_scale single_scale"),
        ],
    ),
]


def feel_sections(names: Sequence[str], guns: Sequence[Gun]) -> Iterator[tuple[str, Html]]:
    columns = [_figures(gun) for gun in guns]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    yield "At a glance", table(["", *names], rows)
    values = [dict(_values(gun.profile)) for gun in guns]
    across = len(guns) if len(guns) > 1 else 3
    for heading, introduction, charts in SECTIONS:
        cards = [card for chart in charts for card in _cards(chart, names, guns, values)]
        grid = tag("div", *cards, class_="cards", style=f"--columns:{across};max-width:{480 * across}px")
        yield heading, tag("div", tag("p", introduction), grid)
    yield "Parameters", tag("div", *(_group_table(group, names, values) for group in params_of(Profile)))


class _Value(NamedTuple):
    declared: Param
    text: str


def _figures(gun: Gun) -> dict[str, str]:
    p, last = gun.profile, gun.pulls(gun.shots)[1]
    pellets = f", {p.fire.pellets} pellets" if p.fire.pellets > 1 else ""
    return {
        "Fire": f"{p.fire.mode}, {p.fire.rpm:g} rpm{pellets}",
        "Recoil mode": p.recoil.mode,
        "The plotted burst": f"{gun.shots} shots, the last at {number(last)} s",
        "It climbs": f"{number(spray.climb(gun), 1)}°",
        "Luck: nine shots in ten are this near the average burst": f"{number(spray.scatter(gun))}°",
        "Time to aim": f"{p.ads.in_time:g} s",
        "Bullet": f"{p.bullet.kind}, {p.bullet.damage:g} damage",
    }


def _cards(
    chart: Chart, names: Sequence[str], guns: Sequence[Gun], values: Sequence[dict[str, _Value]]
) -> Iterator[Html]:
    plots = [chart.make(gun) for gun in guns]
    for name, gun, plot, own in zip(names, guns, plots, values, strict=True):
        is_on = getattr(getattr(gun.profile, chart.group), "enabled", True)
        keys = chart.parameters.split() if is_on else ["enabled"]
        paths = [key if key in own else f"{chart.group}.{key}" for key in keys]
        chips = [
            tag(
                "code",
                f"{path} ",
                tag("b", own[path].text),
                title=own[path].declared.help,
                class_="differs" if any(other[path] != own[path] for other in values) else None,
            )
            for path in paths
            if path not in _unused(gun.profile) or chart.group == "jitter"
        ]
        caption = tag("figcaption", chart.title, tag("span", name) if len(guns) > 1 else "")
        yield tag("figure", caption, draw(plot, plots, f"{chart.title}: {name}"), tag("div", *chips))


def _unused(profile: Profile) -> set[str]:
    """The parameters that move no shot with this kind of recoil or bullet."""
    recoil, unused = profile.recoil, set()
    if profile.bullet.kind == "ray":
        unused |= {"bullet.zeroing", "bullet.gravity", "bullet.speed", "bullet.drag"}
    if recoil.mode != "hip_only":
        unused |= {"recoil.camera_share", "recoil.accurate_shots"}
    else:
        unused |= {"jitter.yaw", "jitter.pitch"}
    if recoil.mode == "pull_down":
        unused |= {"recoil.pattern_end"}
    elif recoil.pattern_end != "random":
        unused |= {"recoil.pitch", "recoil.yaw", "recoil.pitch_variation"}
    return unused


def _group_table(group: str, names: Sequence[str], values: Sequence[dict[str, _Value]]) -> Html:
    rows = [
        [path, *(own[path].text for own in values), value.declared.help]
        for path, value in values[0].items()
        if path.startswith(f"{group}.")
    ]
    differing = sum(len(set(row[1:-1])) > 1 for row in rows)
    badge = tag("code", f"{differing} changed", class_="differs") if differing else ""
    summary = tag("summary", tag("b", group), f" {params_of(Profile)[group].help} ", badge)
    return tag("details", summary, table(["Parameter", *names, "Meaning"], rows, slice(1, -1)))


def _values(profile: Profile) -> Iterator[tuple[str, _Value]]:
    for path, declared in PARAMETERS.items():
        data = to_data(value_at(profile, path))
        text = data if isinstance(data, str) else f"{data:g}" if isinstance(data, float) else json.dumps(data)
        yield path, _Value(declared, text + (declared.suffix if data != {} else ""))
