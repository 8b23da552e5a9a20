"""The manifest's published schema."""

import json
from pathlib import Path

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/manifest.schema.json").read_text("utf-8"))
