"""Damaged files through whole commands, output included. Set GUNFEEL_FUZZ to a number for a longer run.

Each reader has a fuzz test of its own beside its other tests.
"""

import copy
import json
import os
import random
from pathlib import Path

import pytest
import yaml
from gunfeel.cli.main import main
from gunfeel.core.control.manifest import manifest_of
from gunfeel.core.control.moveset_yaml import load_moveset
from gunfeel.core.errors import InputError
from gunfeel.core.export.project import load_project

ROOT = Path(__file__).resolve().parents[2]
RUNS = int(os.environ.get("GUNFEEL_FUZZ", "6"))
ODD = [
    *(None, True, [], {}, [[]], [None], {"": None}, {"a": {"b": 1}}, [1, 2], [0, 0, 0]),
    *(0, -1, 0.5, 1e-300, 1e7, 1e308, 10**400, float("nan"), float("inf")),
    *(
        "",
        " ",
        "../x",
        "=1+1",
        "<script>",
        "步枪",
        "\ud800",
        "a\0b",
        "a\nb",
        "{0}%s",
        "x" * 5000,
        "hold 236[2]+",
    ),
]
MOVESET = ROOT / "sample_rigs/swordsman.yaml"
GUN = json.loads((ROOT / "tests/fixtures/format_1/gun.gunfeel.json").read_bytes())
FEEL_TAKE = {
    "duration": 0.3,
    "input": [{"at": 0, "aim": True, "fire": True, "sight": "iron", "look": [9, 1]}],
}
FIGHT = {
    "duration": 0.6,
    "targets": {"dummy": {"position": [0, 1, 0]}},
    "input": [{"at": 0, "press": "X", "stick": [0, 1]}, {"at": 0.1, "release": "X"}],
}
SIMULATE, PLAY = "simulate --fps 10 --json --take", "play --fps 10 --take"
REPORT = "report --shots 2 -o page.html {}"
# Each kind's sound content, its file's name, and the commands that read it.
KINDS = {
    "profile": (
        lambda: {"extends": "smg"} | GUN["profile"],
        "file.yaml",
        [f"{SIMULATE} feel.yaml --profile {{}}", REPORT],
    ),
    "take": (lambda: FEEL_TAKE, "file.yaml", [f"{SIMULATE} {{}} --profile smg"]),
    "moveset": (
        lambda: yaml.safe_load(MOVESET.read_bytes()),
        "file.yaml",
        [f"{PLAY} fight.yaml {{}}", REPORT],
    ),
    "fight": (lambda: FIGHT, "file.yaml", [f"{PLAY} {{}} moves.yaml --json"]),
    "gun's manifest": (lambda: GUN, "file.json", [f"{SIMULATE} feel.yaml --profile smg --rig {{}}", REPORT]),
    "character's manifest": (
        lambda: manifest_of(load_moveset(MOVESET)),
        "file.json",
        [f"{PLAY} fight.yaml {{}} --json", REPORT],
    ),
}


def damaged(rng, data):
    """With one value replaced, removed or under an odd key. Shallow ones are as likely as deep ones."""
    if not (isinstance(data, dict | list) and data) or rng.random() < 0.08:
        return rng.choice(ODD)
    data, key, how = (
        copy.copy(data),
        rng.choice(list(data) if isinstance(data, dict) else range(len(data))),
        rng.random(),
    )
    if how < 0.05:
        del data[key]
    elif how < 0.12 and isinstance(data, dict):
        data[str(rng.choice(ODD))[:99]] = data.pop(key)
    else:
        data[key] = damaged(rng, data[key])
    return data


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_command_gives_a_result_or_a_message(kind, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("feel.yaml").write_text(json.dumps(FEEL_TAKE))
    Path("fight.yaml").write_text(json.dumps(FIGHT))
    Path("moves.yaml").write_bytes(MOVESET.read_bytes())
    content, name, lines = KINDS[kind]
    sound = content()
    for seed in range(RUNS):
        Path(name).write_text(json.dumps(damaged(random.Random(seed), sound) if seed else sound))
        for line in lines:
            status, said = main(line.format(name).split()), capsys.readouterr()
            is_placed = any(word in said.err for word in (".yaml", ".json", "file: ", "The take's"))
            assert status == 0 or (seed and is_placed), (seed, said.err)
            if status == 0 and "--json" in line:
                assert json.loads(said.out, parse_constant=refuse)


def test_a_project_file_gives_options_or_a_message(tmp_path):
    sound = {
        "files": ["a", "b/*"],
        "output": "o",
        "profile": "p",
        "formats": ["glb"],
        "clips": ["a"],
        "jobs": 2,
    }
    for seed in range(RUNS * 10):
        (tmp_path / "p.yaml").write_text(json.dumps(damaged(random.Random(seed), sound)))
        try:
            assert load_project(tmp_path / "p.yaml").export_options().model_formats
        except InputError as error:
            assert "p.yaml" in str(error)
