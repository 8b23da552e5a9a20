import json
from pathlib import Path

import pytest
from gunfeel.cli.main import main
from gunfeel.core.control.manifest import manifest_of
from gunfeel.core.data.params import to_data
from gunfeel.core.feel.profile import load_profile
from support.feel import CROOKED
from support.movesets import SWORD, sword

GUN = {"format": 1, "rig": {"geometry": to_data(CROOKED)}, "profile": to_data(load_profile("smg"))}
RELOAD = {"name": "reload", "duration": 2, "fps": 30}
RELOAD["events"] = [{"type": "sound", "time": 0.5, "params": {"name": "click"}}]
FILES = {
    "gun.yaml": "extends: pistol\nfire: {rpm: 333}",
    "moves.yaml": SWORD,
    "wrong.yaml": SWORD.replace("clip: wave", "clip: wavy"),
    "typo.yaml": "comands: {}\nweapons: {}",
    "take.yaml": "duration: 1\ninput: []",
    "gun.blend": "BLENDER",
    "other.json": "{}",
    "smg.gunfeel.json": json.dumps(GUN | {"moveset": None, "clips": [RELOAD]}),
    "knight.gunfeel.json": json.dumps(manifest_of(sword()) | {"rig": {"geometry": None}, "profile": None}),
    "bad.gunfeel.json": json.dumps(GUN | {"profile": {"fire": {"rpm": 0}}}),
    "out.html": "old",
}


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")

    def run(arguments):
        status = main(["report", "-o", "out.html", "--shots", "2", *arguments.split()])
        return status, Path("out.html").read_text(encoding="utf-8"), capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("sources", "shown", "absent"),
    [
        ("gun.yaml Sniper", ["semi, 333 rpm", "Spray", "One shot: Sniper"], "Combos"),
        ("moves.yaml", ["Combos: sword", "Frame data: slash_1"], "Spray"),
        ("smg.gunfeel.json", ["auto, 900 rpm", "optical 16.4°", "sound at 15"], "Combos"),
        ("knight.gunfeel.json", ["<h1>knight<", "frames 30–42"], "Spray"),
    ],
)
def test_each_kind_of_source(report, sources, shown, absent):
    status, page, _ = report(sources)
    assert status == 0
    assert [text for text in [*shown, absent] if text in page] == shown


def test_a_moveset_with_errors_gets_its_page_and_status_1(report):
    status, page, err = report("wrong.yaml")
    assert status == 1
    assert "unknown-clip" in page
    assert "Did you mean 'wave'?" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rifel", "Did you mean 'rifle'?"),
        ("none.json", "none.json: there is no such file"),
        ("typo.yaml", "Did you mean 'commands'?"),
        ("take.yaml", "this is a take"),
        ("gun.blend", "a model cannot be plotted"),
        (".", "a folder cannot be plotted"),
        ("other.json", "not the manifest"),
        ("bad.gunfeel.json", "profile.fire.rpm: 0 is too low"),
        ("smg smg smg smg smg", "1 to 4 sources"),
        ("smg --shots 0", "from 1 to 200"),
        ("smg --distance nan", "from 1 to 1000"),
        ("moves.yaml -o gun.yaml/out.html", "cannot write it"),
    ],
)
def test_bad_input_gets_a_message_and_leaves_the_old_page(report, arguments, message):
    status, page, err = report(arguments)
    assert (status, page) == (2, "old")
    assert message in err
