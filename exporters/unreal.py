"""Unreal's import script, NAME.unreal.json for it to read, and the combo table as a DataTable."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.control.charts import root_distance, transitions
from ..core.control.manifest import read_manifest
from ..core.export.model import Model
from .engine_files import Destination, EngineFiles, shipped
from .manifest import manifest_json
from .rest_poses import rest_poses

FORMAT = 1
COLUMNS = (
    *("Name", "Weapon", "FromClip", "ToClip", "Command", "Input", "Kind", "Charge", "StartedBy"),
    *("BufferTime", "OpenTime", "CloseTime", "When", "RootDistance"),
)

_FINE_RATE = 240  # for clips with keys between the scene's frames
_NO_TIME = -1


def unreal_names(names: Iterable[str]) -> dict[str, str]:
    """Names that an asset or an FName can have: word characters, different in more than letter case."""
    given: dict[str, str] = {}
    taken = {"none"}
    # One that needs no change keeps its name.
    for name in sorted(dict.fromkeys(names), key=lambda name: bool(re.search(r"\W", name))):
        free = re.sub(r"\W", "_", name)
        while free.lower() in taken:
            free += "_"
        taken.add(free.lower())
        given[name] = free
    return given


def for_unreal(model: Model) -> Model:
    """The model with its clips named so that Unreal will not rename them."""
    names = unreal_names(animation.name for animation in model.animations)
    return replace(model, animations=[replace(clip, name=names[clip.name]) for clip in model.animations])


def unreal_files(to: Destination, model: Model, manifest: Mapping[str, Any]) -> EngineFiles:
    scripts = to.folder / "gunfeel_unreal"
    notes = [f"In Unreal, choose Tools > Execute Python Script, and run {scripts / 'import_exports.py'}."]
    names = unreal_names(animation.name for animation in model.animations)
    rests = {
        name: {"take": names[clip], "time": time} for name, (clip, time) in rest_poses(model, notes).items()
    }
    clips = [
        {
            "take": names[c.name],
            "duration": c.duration,
            "loop": c.loop,
            "rest": rests.get(c.name),
            "events": c.events,
            "root_motion": c.motion.root is not None,
        }
        for c in model.animations
    ]
    settings = {
        "format": FORMAT,
        "asset": unreal_names([to.stem])[to.stem],
        "sample_rate": _sample_rate(model),
        "root": model.root,
    }
    own = {to.file("unreal.json"): manifest_json(settings | {"clips": clips})}
    if manifest["moveset"]:
        own[to.file("datatable.csv")] = _data_table(manifest, names)
    return EngineFiles(own, shipped("unreal", scripts), notes)


def _sample_rate(model: Model) -> int:
    rate = max(round(model.animations[0].fps), 1) if model.animations else 30
    frames = np.concatenate([np.zeros(1), *(animation.times * rate for animation in model.animations)])
    is_on_frames = np.abs(frames - frames.round()).max() < 1e-3
    return rate if is_on_frames else rate * -(-_FINE_RATE // rate)


def _data_table(manifest: Mapping[str, Any], clips: Mapping[str, str]) -> bytes:
    moveset = read_manifest(manifest)
    weapons, commands = unreal_names(moveset.weapons), unreal_names(moveset.commands)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for number, way in enumerate(transitions(moveset), 1):
        names = (weapons[way.weapon], clips.get(way.source, "None"), clips[way.target])
        command = commands.get(way.command, "None")
        gesture = _quoted(moveset.commands[way.command].input if way.command else "")
        conditions = ",".join(_quoted(condition) for condition in way.when.split(", ") if condition)
        starters = ",".join(f'"{commands[command]}"' for command in way.started_by)
        times = [
            _NO_TIME if time is None else round(time, 6) for time in (way.buffer_from, way.opens, way.closes)
        ]
        distance = round(root_distance(moveset.clips[way.target]) or 0.0, 6)
        cells = [command, f"INVTEXT({gesture})", way.kind, way.charge, f"({starters})", *times]
        writer.writerow([f"Row_{number}", *names, *cells, f"({conditions})", distance])
    return text.getvalue().encode("utf-8-sig")


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
