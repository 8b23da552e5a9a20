"""The report as one page, which loads nothing and runs nothing."""

from dataclasses import dataclass

from ...core.control.moveset import Moveset
from ...core.errors import InputError
from ...core.feel.geometry import SAMPLE_RIFLE, Geometry
from ...core.feel.profile import Profile
from ...core.tuning.spray import MAX_SHOTS, Spray
from ...core.version import version
from .feel import feel_sections
from .measured import measured_section
from .moves import moveset_sections
from .style import STYLE
from .tags import Html, tag
from .trials import Gun

MAX_SUBJECTS = 4
MAX_DISTANCE = 1000.0
DISTANCE = 10.0

_HEAD = Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">')


@dataclass(frozen=True)
class Subject:
    """A gun, a character or a measured spray. Without a geometry, a profile is played on the sample rifle."""

    name: str
    profile: Profile | None = None
    geometry: Geometry | None = None
    moveset: Moveset | None = None
    spray: Spray | None = None


def report_html(*subjects: Subject, shots: int | None = None, distance: float = DISTANCE) -> str:
    """The report's page, with profiles side by side. `shots` meet a wall `distance` metres away."""
    if not 1 <= len(subjects) <= MAX_SUBJECTS:
        raise InputError(f"A report has room for 1 to {MAX_SUBJECTS} sources, not {len(subjects)}.")
    if shots is not None and not 1 <= shots <= MAX_SHOTS:
        raise InputError(f"A burst of {shots} shots cannot be plotted. Use from 1 to {MAX_SHOTS}.")
    if not 1 <= distance <= MAX_DISTANCE:
        raise InputError(f"The wall cannot be {distance:g} m away. Use from 1 to {MAX_DISTANCE:g}.")

    sections: list[tuple[str, Html]] = []
    guns = [Gun(s.profile, s.geometry or SAMPLE_RIFLE, distance, shots) for s in subjects if s.profile]
    names = [subject.name for subject in subjects if subject.profile]
    sections += [(f"Measured: {s.name}", measured_section(s.spray, names, guns)) for s in subjects if s.spray]
    if guns:
        sections += feel_sections(names, guns)
    for subject in subjects:
        whose = f" ({subject.name})" if len(subjects) > 1 else ""
        if subject.moveset:
            sections += [(heading + whose, body) for heading, body in moveset_sections(subject.moveset)]
    if not sections:
        raise InputError(f"{subjects[0].name}: there is nothing to plot. Give it a profile, moves or clips.")

    title = " · ".join(subject.name for subject in subjects)
    hint = " Plots side by side share their axes, and values that differ are marked." * (len(guns) > 1)
    body = tag(
        "body",
        tag("h1", title),
        tag("p", f"Made by gunfeel {version()}.{hint}"),
        tag("nav", *(tag("a", heading, href=f"#s{i}") for i, (heading, _) in enumerate(sections))),
        *(tag("section", tag("h2", heading), part, id=f"s{i}") for i, (heading, part) in enumerate(sections)),
    )
    head = tag("head", _HEAD, tag("title", f"{title}: gunfeel report"), tag("style", Html(STYLE)))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"
