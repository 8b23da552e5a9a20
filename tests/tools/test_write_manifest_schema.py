import json
import runpy
from pathlib import Path

import jsonschema

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "write_manifest_schema.py"))


def test_the_published_schema_is_current():
    assert TOOL["PATH"].read_text("utf-8") == TOOL["schema_text"](), (
        "Run python tools/write_manifest_schema.py"
    )


def test_keys_added_since_the_release_are_checked_but_not_required():
    validator = jsonschema.Draft202012Validator(json.loads(TOOL["schema_text"]()))
    released = json.loads(TOOL["RELEASED"].with_name("gun.gunfeel.json").read_text("utf-8"))

    def fits(fire):
        return validator.is_valid(released | {"profile": released["profile"] | {"fire": fire}})

    fire = released["profile"]["fire"]
    assert fits(fire)
    assert fits(fire | {"modes": ["semi"]})
    assert not fits(fire | {"modes": ["fast"]})
    assert not fits({key: value for key, value in fire.items() if key != "rpm"})
