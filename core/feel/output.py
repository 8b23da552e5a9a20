"""A simulation as plain data, as `gunfeel simulate --json` and the conformance traces hold it."""

from typing import Any

from .pose import Pose
from .solver import Simulation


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
    return {"frames": frames, "shots": shots}


def _pose(pose: Pose) -> dict[str, Any]:
    location = [tidy(value) for value in pose.location]
    return {"location": location, "yaw": tidy(pose.yaw), "pitch": tidy(pose.pitch), "roll": tidy(pose.roll)}


def tidy(number: float, digits: int = 10) -> float:
    """Rounds a number for output, and turns a negative zero into zero."""
    return round(number, digits) + 0.0
