"""A moveset, events and marks as an export's manifest holds them, and the way back."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..data.formats import FORMAT
from ..data.manifest_file import load_manifest
from ..data.node import Node, from_data
from ..data.params import Param, params_of, read, read_value, to_data
from ..errors import InputError
from .clock import EPSILON, rounded
from .event_library import all_event_types, built_in_types
from .event_types import EventType
from .motion import Motion
from .motion import Path as MotionPath
from .moveset import Moveset
from .moveset_yaml import check_clip_names, load_moveset, read_moveset
from .timeline import MARKS, MAX_FRAME, Event, Mark, Timeline, length_in_frames

_SECONDS = Param("time", float, 0.0, unit="s", low=-MAX_FRAME, high=MAX_FRAME)
_KEY = Param("key", tuple[float, ...], (), low=-1e12, high=1e12)
_IN_CLIPS = ("length", "fps", "loop", "additive", "marks", "events")
# What a clip's entry in the moveset holds: each of its settings that the manifest's `clips` lack.
CLIP_SETTINGS = tuple(name for name in params_of(Timeline) if name not in _IN_CLIPS)


def moveset_entry(moveset: Moveset) -> dict[str, Any]:
    """The manifest's `moveset`, with every value resolved. Marks and events go with the manifest's clips."""
    entry = to_data(replace(moveset, weapon=moveset.first_weapon, clips={}))
    entry["clips"] = {
        name: {key: to_data(getattr(timeline, key)) for key in CLIP_SETTINGS}
        for name, timeline in moveset.clips.items()
    }
    return dict(entry)


def event_entries(
    timeline: Timeline, fps: float | None = None, types: Mapping[str, EventType] | None = None
) -> list[dict[str, Any]]:
    """A clip's `events`, in order of time. `fps` is the exported clip's, if not the timeline's."""
    return [
        {
            "type": event.type,
            "time": event.frame / timeline.fps,
            "end": None if event.end is None else event.end / timeline.fps,
            "frame": _frame(event.frame, timeline, fps),
            "params": to_data(event.with_defaults(types or built_in_types()).params),
        }
        for event in sorted(timeline.events, key=lambda event: event.frame)
    ]


def mark_entries(timeline: Timeline, fps: float | None = None) -> list[dict[str, Any]]:
    return [
        {
            "mark": mark.mark,
            "time": mark.frame / timeline.fps,
            "frame": _frame(mark.frame, timeline, fps),
            "commands": list(mark.commands),
        }
        for mark in sorted(timeline.marks, key=lambda mark: (mark.frame, MARKS.index(mark.mark)))
    ]


def motion_entry(motion: Motion) -> dict[str, Any]:
    """A clip's `root_motion`, `shapes` and `sockets`, as far as it has any. A path is a list of its keys."""
    found = {
        "root_motion": motion.root and to_data(motion.root.keys),
        "shapes": {name: to_data(path.keys) for name, path in motion.shapes.items()},
        "sockets": {bone: to_data(path.keys) for bone, path in motion.sockets.items()},
    }
    return {key: value for key, value in found.items() if value}


def manifest_of(moveset: Moveset) -> dict[str, Any]:
    """A manifest with a moveset alone, for the conformance traces, which need no model."""
    clips = [
        {"name": name, "duration": t.duration, "fps": t.fps, "loop": t.loop, "additive": t.additive}
        | {"events": event_entries(t, None, all_event_types(moveset)), "marks": mark_entries(t)}
        | motion_entry(t.motion)
        for name, t in moveset.clips.items()
    ]
    return {"format": FORMAT, "moveset": moveset_entry(moveset), "clips": clips}


def read_manifest(manifest: Mapping[str, Any], source: str = "manifest") -> Moveset:
    """The moveset that a manifest holds, with every clip's timeline, counted at the moveset's frame rate.

    Times count; `frame` is for people. An export with no moveset, such as a gun's, keeps its clips' rates.
    """
    root = from_data({key: manifest.get(key) for key in ("format", "moveset", "clips")}, source).entries()
    if root["format"].value not in (str(FORMAT), str(float(FORMAT))):
        raise root["format"].error(
            f"this gunfeel reads format {FORMAT}. Export the file again, or update gunfeel."
        )
    moveset = read_moveset(root["moveset"])
    clips, types = {}, all_event_types(moveset)
    for node in root["clips"].items():
        name = _field(node, "name").text()
        check_clip_names({name: node})
        fps = moveset.fps if root["moveset"].entries() else None
        clips[name] = _read_clip(node, moveset.clips.get(name, Timeline()), types, fps)
    return replace(moveset, clips=clips)


def load_playable(path: Path | str) -> Moveset:
    """The moveset in a YAML file or in an exported manifest."""
    if Path(path).suffix.lower() == ".json" and "format" in (data := load_manifest(path)):
        if not data.get("moveset"):
            raise InputError(f"{path}: this export has no moveset. Add one in Blender, and export again.")
        return read_manifest(data, str(path))
    return load_moveset(path)


def _read_clip(node: Node, base: Timeline, types: Mapping[str, EventType], fps: float | None) -> Timeline:
    fields = node.entries()
    playing = {key: fields[key] for key in ("fps", "loop", "additive") if key in fields}
    timeline = read(Timeline, replace(node, value=playing), base)
    timeline = replace(timeline, fps=fps or timeline.fps)
    duration = float(read_value(_SECONDS, _field(node, "duration")))

    def frames(item: Node, key: str) -> float:
        seconds = float(read_value(_SECONDS, _field(item, key)))
        if seconds == duration:
            seconds = length_in_frames(duration, timeline.fps) / timeline.fps
        tidy = rounded(seconds * timeline.fps)
        # Going through seconds must not turn frame 31 into 31.000000000000004.
        return tidy if tidy / timeline.fps == seconds else seconds * timeline.fps

    def items(key: str) -> list[Node]:
        return fields[key].items() if key in fields else []

    marks, events = [], []
    for item in items("marks"):
        commands = item.entries().get("commands", from_data([], item.source))
        name = read_value(params_of(Mark)["mark"], _field(item, "mark"))
        marks.append(Mark(name, frames(item, "time"), read_value(params_of(Mark)["commands"], commands)))
    for item in items("events"):
        kind, end = _field(item, "type").text(), item.entries().get("end")
        params = types[kind].read_params(_field(item, "params").entries()) if kind in types else {}
        events.append(
            Event(kind, frames(item, "time"), frames(item, "end") if end and end.value else None, params)
        )
    length, motion = max(frames(node, "duration"), 0.0), _read_motion(fields)
    return replace(timeline, length=length, marks=tuple(marks), events=tuple(events), motion=motion)


def _read_motion(fields: Mapping[str, Node]) -> Motion:
    def paths(key: str, width: int) -> dict[str, MotionPath]:
        entries = fields[key].entries() if key in fields else {}
        return {name: read_path(node, width) for name, node in entries.items()}

    root = fields.get("root_motion")
    return Motion(
        read_path(root, 5) if root and root.value is not None else None,
        paths("shapes", 8),
        paths("sockets", 4),
    )


def read_path(node: Node, width: int) -> MotionPath:
    """Reads keys of `width` numbers each, the time included. The eighth is a radius."""
    keys: list[tuple[float, ...]] = []
    for item in node.items("a list of keys, or export the file again"):
        key = read_value(_KEY, item)
        if len(key) != width:
            raise item.error(f"this key has {len(key)} numbers, and needs {width}. Export the file again.")
        if keys and key[0] <= keys[-1][0]:
            raise item.error("this key is no later than the one before it. Export the file again.")
        if min(key[7:], default=0) < 0:
            raise item.error("its radius is under 0. Export the file again.")
        keys.append(key)
    if not keys:
        raise node.error("this path has no keys. Export the file again.")
    return MotionPath(tuple(keys))


def _field(node: Node, key: str) -> Node:
    if key not in node.entries():
        raise node.error(f"'{key}' is missing. Export the file again.")
    return node.entries()[key]


def _frame(frame: float, timeline: Timeline, fps: float | None) -> float:
    frame = round(frame * (fps or timeline.fps) / timeline.fps, 6)
    return round(frame) if abs(frame - round(frame)) < EPSILON else frame
