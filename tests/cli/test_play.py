import argparse
import json

import pytest
from gunfeel.cli import play
from gunfeel.core.control.manifest import manifest_of
from gunfeel.core.errors import GunfeelError
from support.movesets import SWORD, sword

TAKE = """
duration: 2
input:
- {at: 0, press: X, release: X}
- {at: 0.05, press: X, release: X}
- {at: 0.4, press: X}
"""


@pytest.fixture
def command(tmp_path, capsys):
    def run(content, *options, name="moves.yaml", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        (tmp_path / "take.yaml").write_text(TAKE)
        parser = argparse.ArgumentParser()
        play.add_arguments(parser)
        args = parser.parse_args([str(tmp_path / name), "--take", str(tmp_path / "take.yaml"), *options])
        assert play.run(args) == 0
        return capsys.readouterr()

    return run


def test_json(command):
    result = json.loads(command(SWORD, "--json").out)
    assert result["clips"] == [
        {"time": 0, "clip": "slash_1", "command": "light"},
        {"time": 0.5, "clip": "slash_2", "command": "light"},
    ]
    assert [event["type"] for event in result["events"]] == ["cost", "sound", "hitbox"]
    assert result["resources"] == {"stamina": 80}


def test_text_says_why_an_input_was_dropped(command):
    assert "0.050      3.0  dropped light: it came before buffer_guard" in command(SWORD).out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_manifest_gives_what_its_yaml_gives(command, encoding):
    manifest = json.dumps(manifest_of(sword()) | {"rig": {}, "profile": {}}, indent="\t")
    from_yaml = command(SWORD, "--json", encoding=encoding)
    assert command(manifest, "--json", "--fps", "7", name="a.gunfeel.json", encoding=encoding) == from_yaml


def test_a_warning_keeps_out_of_the_json(command):
    printed = command(SWORD.replace("end: 22", "end: 99"), "--json")
    assert "event-outside-clip" in printed.err
    assert json.loads(printed.out)["clips"]


@pytest.mark.parametrize(
    ("content", "options", "name", "status", "message"),
    [
        (SWORD.replace("clip: roll", "clip: rol"), [], "a.yaml", 1, "Did you mean 'roll'"),
        (SWORD.replace("{length: 70}", "{}"), [], "a.yaml", 1, "no lengths for thrust. Add --rig"),
        (SWORD.split("clips:")[0], [], "a.yaml", 1, "no lengths for slash_1, slash_2, thrust, wave, roll"),
        ("glTF" * 600_000, [], "a.GLB", 2, "this is a model, not a moveset"),
        ("BLENDER-v405" * 200_000, [], "a.blend1", 2, "a text file is needed"),
        ("RIFF\0" * 500_000, [], "a.wav", 2, "it is not text"),
        ("weapon,command", [], "a.moves.csv", 2, "a table holds only a part"),
        (SWORD, ["--fps", "nan"], "a.yaml", 2, "out of range"),
        ('clips: {"": {length: 9}}', [], "a.yaml", 2, "this clip has no name"),
        (TAKE, [], "a.yaml", 2, "line 2: duration: unknown key"),
        ('{"format": 1, "moveset": null, "clips": []}', [], "a.json", 2, "has no moveset"),
        ('{"format": 2, "moveset": {"fps": 1}}', [], "a.json", 2, "Update gunfeel"),
        ('{"format": 1,\n"move', [], "a.json", 2, "line 2: this is not valid JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_messages(command, content, options, name, status, message):
    with pytest.raises(GunfeelError, match=message) as raised:
        command(content, *options, name=name)
    assert raised.value.exit_status == status
