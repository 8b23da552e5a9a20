"""A picture of a conformed gun, from the side and through each sight, by which its points can be checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..files import check_replaceable
from ..maths.raster import in_perspective, rasterize
from ..maths.transforms import Array, unit
from ..maths.triangles import normals
from .lettering import lettered
from .sight_view import lenses, view_axes

Colour = tuple[int, int, int]

_HEIGHT, _SIDE_WIDTH, _MARGIN = 400, 840, 44
_SAMPLES = 2  # along a pixel's side
_PAPER, _SKY, _INK = (246, 246, 243), (205, 224, 240), (30, 30, 30)
_STEEL, _SKIN = (150, 156, 165), (232, 196, 170)
_IRON, _OTHER, _POINT, _WARNING = (0, 140, 50), (0, 100, 220), (225, 110, 0), (205, 20, 20)


class SightLine(NamedTuple):
    name: str
    eye: Array
    aim: Array


@dataclass(frozen=True)
class Subject:
    """A gun in its base pose, in metres, with X to its right, Y along the barrel and Z up."""

    gun: Array  # triangles, (n, 3, 3)
    glass: Array  # which of them can be seen through
    arms: Array
    points: dict[str, Array]  # by label
    sights: Sequence[SightLine]  # the iron sight first
    caption: str
    warnings: Sequence[str]


def check_png_name(path: Path | str) -> None:
    if Path(path).suffix.lower() != ".png":
        raise InputError(f"{path}: the picture is a PNG file. End its name with .png.")
    check_replaceable(Path(path))


def draw(subject: Subject) -> Array:
    """The picture as rows of red, green and blue bytes, from the top."""
    views = [_through(subject, sight, _OTHER if n else _IRON) for n, sight in enumerate(subject.sights)]
    return np.hstack([_from_the_side(subject), *views])


def _from_the_side(subject: Subject) -> Array:
    shown = np.concatenate(
        [subject.gun.reshape(-1, 3), *([sight.eye, sight.aim] for sight in subject.sights)]
    )
    low, high = shown.min(axis=0), shown.max(axis=0)
    room = np.array([_HEIGHT, _SIDE_WIDTH]) - 2 * _MARGIN
    scale = float((room / np.maximum(high - low, 1e-9)[[2, 1]]).min())

    def on_paper(points: Array) -> Array:
        centred = (points - (low + high) / 2)[..., [2, 1, 0]] * (-scale, scale, -1)
        return np.asarray(np.add(centred, (_HEIGHT / 2, _SIDE_WIDTH / 2, 0)))

    image = np.full((_HEIGHT, _SIDE_WIDTH, 3), _PAPER, "u1")
    # The gun goes over the arms, which would hide its grip.
    for triangles, colour in ((subject.arms, _SKIN), (subject.gun, _STEEL)):
        _paint(image, on_paper(triangles), normals(triangles)[:, [2, 1, 0]], colour)
    for number, sight in enumerate(subject.sights):
        colour, eye, aim = _OTHER if number else _IRON, on_paper(sight.eye), on_paper(sight.aim)
        _line(image, eye, aim, colour)
        drop = -24 if sight.eye[2] == max(other.eye[2] for other in subject.sights) else 10
        _mark(image, eye, f"{sight.name} eye", colour, drop)
        _mark(image, aim, "aim", colour, drop)
    for label, point in subject.points.items():
        _mark(image, on_paper(point), label, _POINT, 10)
    _write(image, 6, 8, subject.caption, _INK)
    _write(image, _HEIGHT - 20, 8, "  ".join(subject.warnings), _WARNING)
    return image


def _through(subject: Subject, sight: SightLine, colour: Colour) -> Array:
    """The view from a sight's eye, narrowed until a front post can be told from its notch."""
    up = np.eye(3)[2]
    is_open = subject.glass | (sight.name != "iron" and lenses(subject.gun, sight.eye, sight.aim, up))
    local = (subject.gun[~is_open] - sight.eye) @ view_axes(sight.eye, sight.aim, up)
    seen, sources = in_perspective(local, 0.01 * float(np.linalg.norm(sight.aim - sight.eye)))
    focus, middle = _HEIGHT / 2 / np.tan(np.radians(7)), np.array([_HEIGHT / 2, _HEIGHT / 2])
    image = np.full((_HEIGHT, _HEIGHT, 3), _SKY, "u1")
    _paint(image, seen * (-focus, focus, 1) + (*middle, 0), normals(local)[sources][:, [2, 0, 1]], _STEEL)
    for way in (*np.eye(2), *-np.eye(2)):
        _line(image, middle + 6 * way, middle + 30 * way, colour)
    image[:, :2] = _INK
    _write(image, 6, 10, sight.name, colour)
    return image


def _paint(image: Array, triangles: Array, facing: Array, colour: Colour) -> None:
    """Draws shaded triangles. `facing` holds their normals as up, across and depth."""
    rows, columns = image.shape[:2]
    fragments = rasterize(triangles * (_SAMPLES, _SAMPLES, 1), (rows * _SAMPLES, columns * _SAMPLES))
    front, depths = fragments.front_triangles(), np.nan_to_num(fragments.nearest(), posinf=1e9)
    light = 0.4 + 0.75 * np.abs(facing @ unit((0.5, 0.25, 0.8)))
    shades = np.append(light, 0)[front]
    # Where depth jumps there is an edge, without which two flat faces would merge.
    jumps = sum(np.abs(np.diff(depths, 2, axis, prepend=1e9, append=1e9)) for axis in (0, 1))
    shades *= np.where(
        jumps > 0.02 * np.ptp(np.append(fragments.depths, fragments.depths[:1].sum())), 0.55, 1
    )
    fine = image.repeat(_SAMPLES, 0).repeat(_SAMPLES, 1).astype("f4")
    fine[front >= 0] = np.outer(shades[front >= 0], colour).clip(0, 255)
    image[:] = fine.reshape(rows, _SAMPLES, columns, _SAMPLES, 3).mean(axis=(1, 3))


def _line(image: Array, start: Array, end: Array, colour: Colour) -> None:
    rows, columns = np.linspace(start[:2], end[:2], 2 * _SIDE_WIDTH).T
    _put(image, rows, columns, colour)


def _mark(image: Array, place: Array, label: str, colour: Colour, drop: int) -> None:
    rows, columns = np.mgrid[-5:6, -5:6]
    for radius, ink in ((5.5, _PAPER), (4, colour)):
        disc = np.hypot(rows, columns) < radius
        _put(image, rows[disc] + place[0], columns[disc] + place[1], ink)
    width = lettered(label).shape[1]
    _write(
        image, place[0] + drop, np.clip(place[1] - width / 2, 2, image.shape[1] - width - 2), label, colour
    )


def _write(image: Array, row: float, column: float, text: str, colour: Colour) -> None:
    rows, columns = np.nonzero(lettered(text))
    for down, right in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        _put(image, rows + row + down, columns + column + right, _PAPER)
    _put(image, rows + row, columns + column, colour)


def _put(image: Array, rows: Array, columns: Array, colour: Colour) -> None:
    is_inside = (rows >= 0) & (rows < image.shape[0]) & (columns >= 0) & (columns < image.shape[1])
    image[rows[is_inside].astype(int), columns[is_inside].astype(int)] = colour
