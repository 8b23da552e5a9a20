"""The examples in the manual work as printed."""

import re
from pathlib import Path

import pytest
from gunfeel.core.feel.profile import load_profile
from gunfeel.core.feel.take import load_take

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("page", ["feel.md", "tuning.md"])
def test_a_pages_files_load_and_its_script_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (DOCS / page).read_text(encoding="utf-8")
    files = re.findall(r"```yaml\n# (\S+)\n(.*?)```", text, re.DOTALL)
    assert len(files) == text.count("```yaml") > 0
    for name, content in files:
        Path(name).write_text(content, encoding="utf-8")
        (load_take if content.startswith("duration") else load_profile)(name)
    scripts = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    (script,) = (script for script in scripts if "import api" not in script)  # those need Blender
    exec(script, {})
