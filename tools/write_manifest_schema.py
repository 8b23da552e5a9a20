"""Writes docs/manifest.schema.json from the declarations. Needs gunfeel[bpy]."""

import json
import os
from pathlib import Path
from typing import Any

from gunfeel.addon.hitboxes import HITBOXES_SCHEMA
from gunfeel.core.control.manifest import FORMAT, event_schema, mark_schema, moveset_schema
from gunfeel.core.export_options import PARTS
from gunfeel.core.feel.geometry import Geometry
from gunfeel.core.feel.profile import Profile
from gunfeel.core.params import json_schema

PATH = Path(__file__).resolve().parents[1] / "docs" / "manifest.schema.json"


def schema_text() -> str:
    empty = {"type": "object", "maxProperties": 0}
    manifest = _object(
        format={"const": FORMAT},
        generator=_value("string", "The program and version that wrote it"),
        sha256=_value("object", "Each model file's SHA-256 by its suffix, to notice a stale pair")
        | {"additionalProperties": {"type": "string", "pattern": "^[0-9a-f]{64}$"}},
        rig=_rig(),
        profile={
            "description": "Every value resolved; empty for a character",
            "anyOf": [empty, json_schema(Profile)],
        },
        moveset={"description": "Empty where there is none", "anyOf": [empty, moveset_schema()]},
        clips=_list(_clip()),
    )
    header = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "gunfeel manifest",
        "description": "Seconds, metres and degrees. Later releases may add keys.",
    }
    return json.dumps(header | manifest, indent=1, ensure_ascii=False) + "\n"


def _rig() -> dict[str, Any]:
    text = {"type": "string"}
    rig = _object(
        name=_value("string", "The model's top node"),
        kind={"enum": ["weapon", "character"]},
        bones=_list(_object(name=text, parent={"type": ["string", "null"]})),
        hitboxes=HITBOXES_SCHEMA,
    )
    weapon = _object(
        parts=_list({"enum": list(PARTS)}),
        seed=_value("integer", "The seed of the feel clips"),
        geometry=json_schema(Geometry),
        sights=_list(_object(name=text, camera=text, aim=text)),
    )
    return rig | {"if": {"properties": {"kind": {"const": "weapon"}}}, "then": weapon}


def _clip() -> dict[str, Any]:
    numbers = _list({"type": "number"})
    clip = _object(
        name=_value("string", "The animation's name in the model"),
        duration=_value("number", "Seconds") | {"minimum": 0},
        fps=_value("number", "The rate that it was keyed at") | {"exclusiveMinimum": 0},
        loop={"type": "boolean"},
        additive=_value("boolean", "Add its difference from the nodes' default pose to other clips"),
        reference=_value(["number", "null"], "A time at which an additive clip is in the default pose"),
        events=_list(event_schema()),
        marks=_list(mark_schema()),
    )
    camera = _object(times=numbers, locations=_list(numbers), rotations=_list(numbers), fov=numbers)
    description = "A take's camera in view space: rotations are w, x, y, z, and fov is vertical"
    clip["properties"]["camera"] = camera | {"description": description}
    return clip


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _list(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}


def _value(kind: str | list[str], description: str) -> dict[str, Any]:
    return {"type": kind, "description": description}


if __name__ == "__main__":
    PATH.write_text(schema_text(), "utf-8")
    os._exit(0)  # bpy 4.2 can crash at interpreter exit
