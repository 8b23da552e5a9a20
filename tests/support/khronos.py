"""Khronos's glTF validator (npm: gltf-validator), found through NODE_PATH."""

import json
import shutil
import subprocess

import pytest

SCRIPT = """
require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1])))
    .then(report => console.log(JSON.stringify(report.issues)));
"""


def assert_valid(path):
    """Call it last: it skips the test where the validator is not installed."""
    done = shutil.which("node") and subprocess.run(
        ["node", "-e", SCRIPT, path], capture_output=True, text=True
    )
    if not done or "Cannot find module" in done.stderr:
        pytest.skip("all else passed, but node does not find gltf-validator")
    issues = json.loads(done.stdout)
    assert [message for message in issues["messages"] if message["severity"] == 0] == []
    assert issues["numErrors"] == 0
