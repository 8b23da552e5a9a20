"""Runs each tutorial's commands, read from its page, and looks for its bold labels in the interface.

The commands run in order, in a folder that holds a copy of `sample_rigs/`. A block of YAML whose first line
is a comment with a file's name is saved as that file.
"""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

pytest.importorskip("bpy")

from support.blender import SAMPLES, command

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted((ROOT / "docs").glob("tutorial-*.md"))
BLOCK = re.compile(r"(?ms)^ *```(\w*)\n(.*?)^ *```")
# Another test keeps the catalogue's keys equal to the interface's texts, apart from names such as these.
OURS = {*json.loads((ROOT / "translations/zh_HANS.json").read_text("utf-8")), "Gunfeel", "Godot"}
BLENDERS = {"File", "New", "General", "Open", "Save", "Save As", "Import", "glTF 2.0", "OK", "Pose Mode"}
GODOTS = {"Import", "Run Project"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def is_label(text):
    """Whether the interface has this text. A field's label may end in its unit, or name a layer."""
    composed = re.fullmatch(r"(.+) (?:\(.{1,5}\)|Strength)", text)
    return text in OURS | BLENDERS | GODOTS or bool(composed and is_label(composed[1]))


def run(line, folder):
    program, *arguments = shlex.split(line, comments=True)
    assert program == "gunfeel", f"The test cannot run: {line}"
    done = command(*arguments, cwd=folder)
    assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


def test_a_label_that_the_interface_lacks_is_noticed():
    assert all(map(is_label, ("Conform", "Aim In Time (ms)", "Recoil Strength (×)")))
    assert not any(map(is_label, ("Conform Gun", "Aim Time (ms)", "Wobble Strength (×)")))


@each_page
def test_every_bold_label_is_in_the_interface(page):
    bold = re.findall(r"\*\*([^*]+)\*\*", BLOCK.sub("", page.read_text("utf-8")))
    labels = {label for text in bold for label in " ".join(text.split()).split(" > ")}
    assert labels
    assert not sorted(label for label in labels if not is_label(label))


@pytest.mark.slow
@each_page
def test_the_commands_run(page, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "sample_rigs")
    blocks = BLOCK.findall(page.read_text("utf-8"))
    assert "sh" in dict(blocks)
    for language, text in blocks:
        if language == "yaml" and (named := re.match(r" *# (\S+\.yaml)\n", text)):
            (tmp_path / named[1]).write_text(text, "utf-8")
        elif language == "sh":
            for line in filter(str.strip, text.replace("\\\n", " ").splitlines()):
                run(line, tmp_path)
