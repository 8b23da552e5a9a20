"""A bullet's flight and its hit, over distance."""

from ...core.ballistics.effects import HitEffects
from ...core.ballistics.flight import Drop, drop_table
from .plot import BLUE, Plot, Series
from .tags import number
from .trials import Gun

_AWAY = "metres away"
_FARTHEST = 600.0


def drop(gun: Gun) -> Plot:
    rows = _flight(gun)
    remark = f"At {number(rows[-1].distance, 0)} m it is {number(rows[-1].drop)} m low."
    series = [Series("", BLUE, [(row.distance, -row.drop) for row in rows])]
    return Plot(_AWAY, "height, m", series, remark=remark if rows[-1].time else "A ray flies straight.")


def flight_time(gun: Gun) -> Plot:
    rows = _flight(gun)
    series = [Series("", BLUE, [(row.distance, row.time) for row in rows])]
    return Plot(_AWAY, "seconds", series, remark="" if rows[-1].time else "A ray arrives at once.")


def hit_effects(gun: Gun) -> Plot:
    params = gun.profile.hit_effects
    distances = [params.far_distance * i / 40 for i in range(51)]
    effects = [(distance, HitEffects(params, 0).hit(0.0, distance)) for distance in distances]
    sizes = [(distance, effect.scale if effect else 0.0) for distance, effect in effects]
    return Plot(_AWAY, "a single shot's effect, ×", [Series("", BLUE, sizes)])


def _flight(gun: Gun) -> list[Drop]:
    bullet = gun.profile.bullet
    return drop_table(bullet, [min(bullet.range, _FARTHEST) * i / 100 for i in range(101)])
