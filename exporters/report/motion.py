"""Each layer's motion over time, with the others off."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...core.feel.frame import Frame
from ...core.feel.take import Input
from .plot import BLUE, GREEN, INK, ORANGE, Band, Plot, Series
from .tags import number
from .trials import Gun

_SECONDS = "seconds"
_SHORT_BURST = {"auto": 8, "burst": 6, "semi": 4, "bolt": 1}


def recoil_shot(gun: Gun) -> Plot:
    p = gun.profile.recoil
    top, held, fallen = itertools.accumulate((p.rise, p.hold, p.fall))
    bands = [Band("rise", 0, top), Band("hold", top, held), Band("fall", held, fallen)]
    if p.recentre:
        start = max(fallen + p.recentre_delay, gun.profile.fire.interval)
        bands.append(Band("recentre", start, start + p.recentre_time))
    frames = gun.alone("recoil").play(gun.pulls(1)[0], bands[-1].end + 0.1, gun.uses_sights)
    return Plot(_SECONDS, "camera, degrees", _angles(frames, "camera")[:2], bands)


def recoil_burst(gun: Gun) -> Plot:
    p = gun.profile.recoil
    tail = p.rise + p.hold + p.fall + (p.recentre_delay + p.recentre_time) * p.recentre
    frames, bands = _burst(gun.alone("recoil"), tail, gun.uses_sights)
    shots = [(shot.time, shot.pitch) for frame in frames for shot in frame.shots]
    series = [*_angles(frames, "camera")[:2], Series("each shot's pitch", INK, shots, 2.5)]
    return Plot(_SECONDS, "camera, degrees", series, bands)


def kickback(gun: Gun) -> Plot:
    # A tilt swings the grip too, which would hide how far back the gun goes.
    p = replace(gun.profile.kickback, tilt=0.0)
    gun, tail = replace(gun, profile=replace(gun.profile, kickback=p)), max(p.recovery, p.drain)
    (aimed, bands), (hip, _) = (_burst(gun.alone("kickback"), tail, aim) for aim in (True, False))
    return Plot(_SECONDS, "back, mm", _postures(aimed, hip, lambda f: -1000 * f.gun.location[1]), bands)


def shake(gun: Gun) -> Plot:
    frames, bands = _burst(gun.alone("shake"), 4 * gun.profile.shake.half_life, gun.uses_sights, 3)
    return Plot(_SECONDS, "camera, degrees", _angles(frames, "camera"), bands)


def jitter(gun: Gun) -> Plot:
    frames, bands = _burst(gun.alone("jitter"), gun.profile.jitter.fade_out, gun.uses_sights)
    return Plot(_SECONDS, "gun, degrees", _angles(frames, "gun"), bands)


def crosshair(gun: Gun) -> Plot:
    pulls, last = gun.pulls(_SHORT_BURST[gun.profile.fire.mode], 4.2)
    end = last + gun.profile.fire.interval
    inputs = [
        Input(0.4, move=(0, 1)),
        Input(1.2, airborne=True),
        Input(1.9, airborne=False, move=(0, 0)),
        Input(2.4, stance="crouch"),
        Input(3.6, stance="stand"),
        Input(end + 0.8, aim=True),
    ]
    frames = gun.alone("crosshair").play(inputs + pulls, end + 1.5, False)
    bands = [Band("walk", 0.4, 1.2), Band("jump", 1.2, 1.9), Band("crouch", 2.4, 3.6), Band("fire", 4.2, end)]
    bands.append(Band("aim", end + 0.8, end + 1.5))
    return Plot(_SECONDS, "radius, px at 1080p", [_line("", BLUE, frames, lambda f: f.crosshair)], bands)


def breathing_figure(gun: Gun) -> Plot:
    p = gun.profile.breathing
    frames = gun.alone("breathing").play([], p.delay + p.fade + p.period, True)
    path = [(f.camera.yaw + f.gun.yaw, f.camera.pitch + f.gun.pitch) for f in frames]
    return Plot("yaw, degrees", "pitch, degrees", [Series("", BLUE, path)])


def breathing(gun: Gun) -> Plot:
    p = gun.profile.breathing
    held = p.delay + p.fade + p.period
    frames = gun.alone("breathing").play([Input(held, hold_breath=True)], held + p.hold_time + p.period, True)
    series = [
        _line("pitch", BLUE, frames, lambda f: f.camera.pitch + f.gun.pitch),
        _line("yaw", ORANGE, frames, lambda f: f.camera.yaw + f.gun.yaw),
    ]
    bands = [Band("delay", 0, p.delay), Band("breath held", held, held + p.hold_time)]
    return Plot("seconds in the sights", "aim, degrees", series, bands)


def sway(gun: Gun) -> Plot:
    turns = ((0.1, 60), (0.7, 0), (1.3, -600), (1.45, 0))
    inputs = [Input(at, look=(rate, 0)) for at, rate in turns]
    aimed, hip = (gun.alone("sway").play(inputs, 2.4, aim) for aim in (True, False))
    bands = [Band("turn right, 60°/s", 0.1, 0.7), Band("flick left, 90°", 1.3, 1.45)]
    return Plot(_SECONDS, "gun's yaw, degrees", _postures(aimed, hip, lambda f: f.gun.yaw), bands)


def sights(gun: Gun) -> Plot:
    p = gun.profile.ads
    lowered = p.in_time + 0.2
    frames = gun.play([Input(0, aim=True), Input(lowered, aim=False)], lowered + p.out_time + 0.05, False)
    views = []
    for sight in gun.geometry.sights:
        fov = gun.play([Input(0, sight=sight.name)], p.sight_time + 0.01, True)[-1].fov
        views.append(f"{sight.name} {number(fov, 1)}°")
    return Plot(
        _SECONDS,
        "0 hip, 1 sights",
        [_line("", BLUE, frames, lambda f: f.aiming)],
        [Band("in", 0, p.in_time), Band("out", lowered, lowered + p.out_time)],
        remark=f"Field of view: hip {p.fov:g}°, {', '.join(views)}.",
    )


def peek(gun: Gun) -> Plot:
    stay = gun.profile.peek.time + 0.2
    inputs = [Input(i * stay, peek=side) for i, side in enumerate((1, -1, 0))]
    frames = gun.alone("peek").play(inputs, 3 * stay, True)
    series = [_line("", BLUE, frames, lambda f: 100 * f.camera.location[0])]
    return Plot(_SECONDS, "camera, cm right", series, [Band("right", 0, stay), Band("left", stay, 2 * stay)])


def walking(gun: Gun) -> Plot:
    jump = 2 * gun.profile.bob.period
    inputs = [
        Input(0, move=(0, 1)),
        Input(jump, airborne=True),
        Input(jump + 0.6, airborne=False, move=(0, 0)),
    ]
    frames = gun.alone("bob", "landing").play(inputs, jump + 0.8 + gun.profile.landing.time, False)
    series = [
        _line("up", BLUE, frames, lambda f: 1000 * f.gun.location[2]),
        _line("right", ORANGE, frames, lambda f: 1000 * f.gun.location[0]),
    ]
    return Plot(_SECONDS, "gun, mm", series, [Band("walk", 0, jump), Band("jump", jump, jump + 0.6)])


def _burst(gun: Gun, tail: float, aim: bool, most: int = 8) -> tuple[list[Frame], list[Band]]:
    inputs, last = gun.pulls(min(_SHORT_BURST[gun.profile.fire.mode], most))
    end = last + gun.profile.fire.interval
    frames = gun.play(inputs, end + tail + 0.05, aim)
    count = sum(len(frame.shots) for frame in frames)
    return frames, [Band(f"{count} shots" if count > 1 else "one shot", 0, end)]


def _line(label: str, colour: str, frames: Sequence[Frame], value: Callable[[Frame], float]) -> Series:
    return Series(label, colour, [(frame.time, value(frame)) for frame in frames])


def _angles(frames: Sequence[Frame], part: str) -> list[Series]:
    return [
        Series(angle, colour, [(frame.time, getattr(getattr(frame, part), angle)) for frame in frames])
        for angle, colour in (("pitch", BLUE), ("yaw", ORANGE), ("roll", GREEN))
    ]


def _postures(aimed: Sequence[Frame], hip: Sequence[Frame], value: Callable[[Frame], float]) -> list[Series]:
    return [_line("hip", ORANGE, hip, value), _line("sights", BLUE, aimed, value)]
