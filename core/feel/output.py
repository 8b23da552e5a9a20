"""A simulation as plain data, as `gunfeel simulate --json` and the conformance traces hold it."""

from typing import Any

from ..control.log import ClipStarted, Dropped, EventFired
from .frame import Simulation
from .pose import Pose


def simulation_data(result: Simulation) -> dict[str, Any]:
    frames = [
        {
            "time": frame.time,
            "gun": _pose(frame.gun),
            "camera": _pose(frame.camera),
            "fov": tidy(frame.fov),
            "crosshair": tidy(frame.crosshair),
            "heading": [tidy(angle) for angle in frame.heading],
            "aiming": tidy(frame.aiming),
            "first_person": frame.first_person,
            "fire_state": frame.fire_state,
            "bolt_progress": tidy(frame.bolt_progress),
            "bolt_weight": tidy(frame.bolt_weight),
            "gun_fov": tidy(frame.gun_fov),
            "fire_mode": frame.fire_mode,
            "ammo": frame.ammo,
            "reserve": frame.reserve,
            "action": frame.action,
            "clip": frame.clip,
            "clip_time": tidy(frame.clip_time),
            "plays": [
                {"clip": p.clip, "time": tidy(p.time), "weight": tidy(p.weight), "additive": p.additive}
                for p in frame.plays
            ],
        }
        for frame in result.frames
    ]
    shots = [
        {
            "time": tidy(shot.time),
            "yaw": tidy(shot.yaw),
            "pitch": tidy(shot.pitch),
            "pellets": [[tidy(yaw), tidy(pitch)] for yaw, pitch in shot.pellets],
        }
        for shot in result.shots
    ]
    records = [record for frame in result.frames for record in frame.records]
    clips = [
        {"time": tidy(r.time), "clip": r.clip or None, "role": r.command}
        for r in records
        if isinstance(r, ClipStarted)
    ]
    events = [
        {"time": tidy(r.time), "clip": r.clip or None, "type": r.type, "phase": r.phase}
        for r in records
        if isinstance(r, EventFired)
    ]
    dropped = [
        {"time": tidy(r.time), "command": r.command, "reason": r.reason}
        for r in records
        if isinstance(r, Dropped)
    ]
    return {"frames": frames, "shots": shots, "clips": clips, "events": events, "dropped": dropped}


def _pose(pose: Pose) -> dict[str, Any]:
    location = [tidy(value) for value in pose.location]
    return {"location": location, "yaw": tidy(pose.yaw), "pitch": tidy(pose.pitch), "roll": tidy(pose.roll)}


def tidy(number: float, digits: int = 10) -> float:
    """Rounds a number for output, and turns a negative zero into zero."""
    return round(number, digits) + 0.0
