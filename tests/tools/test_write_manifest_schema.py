import runpy
from pathlib import Path

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "write_manifest_schema.py"))


def test_the_published_schema_is_current():
    assert TOOL["PATH"].read_text("utf-8") == TOOL["schema_text"](), (
        "Run python tools/write_manifest_schema.py"
    )
