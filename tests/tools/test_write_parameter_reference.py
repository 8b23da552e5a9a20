import runpy
from pathlib import Path

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "write_parameter_reference.py"))


def test_the_page_is_current():
    page = TOOL["PAGE"].read_text(encoding="utf-8")
    assert page == TOOL["reference"](), "Run python tools/write_parameter_reference.py"
    assert "| `rpm` | `650.0` | 10 to 6000 rpm |" in page
