"""Unity's scripts, and NAME.unity.json: the clips in the flat shape that its JsonUtility can read."""

import json
from typing import Any

from ..core.export.model import Model
from .engine_files import Destination, EngineFiles, shipped
from .fbx_takes import take_length
from .manifest import manifest_json
from .rest_poses import rest_poses

FORMAT = 1


def unity_files(to: Destination, model: Model) -> EngineFiles:
    # A second copy of the scripts in one project would not compile.
    assets = (f for f in to.ancestors() if f.name == "Assets" and (f.parent / "ProjectSettings").is_dir())
    scripts = next(assets, to.folder) / "Gunfeel"
    notes = [f"Unity's scripts are in {scripts}. A project needs them once."]
    rests = rest_poses(model, notes)
    clips = [
        {
            "name": clip.name,
            "duration": take_length(clip),
            "loop": clip.loop,
            "restClip": rests.get(clip.name, ("", 0.0))[0],
            "restTime": rests.get(clip.name, ("", 0.0))[1],
            "events": [_event(event) for event in clip.events],
        }
        for clip in model.animations
    ]
    own = {to.file("unity.json"): manifest_json({"format": FORMAT, "root": model.root or "", "clips": clips})}
    return EngineFiles(own, shipped("unity", scripts), notes)


def _event(event: dict[str, Any]) -> dict[str, Any]:
    values = [
        {
            "name": name,
            "text": value if isinstance(value, str) else json.dumps(value, ensure_ascii=False),
            "number": float(value) if isinstance(value, int | float) else 0.0,
        }
        for name, value in event["params"].items()
    ]
    span = {
        "isSpan": event["end"] is not None,
        "end": event["time"] if event["end"] is None else event["end"],
    }
    return {"type": event["type"], "time": event["time"]} | span | {"values": values}
