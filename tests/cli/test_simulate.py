import json
import subprocess
import sys

import pytest
from gunfeel.cli.main import main
from gunfeel.core.data.params import to_data
from support.feel import CROOKED

PROFILE = """
extends: rifle
fire: {rpm: 600}
recoil: {mode: pattern, pattern: [[0, 2]], shape: linear, rise: 40 ms, hold: 20 ms, fall: 0.2, keep: 25%,
         recentre: no}
sway: &off {enabled: no}
breathing: *off
shake: *off
jitter: *off
"""
TAKE = "duration: 3\ninput: [{at: 0, aim: yes}, {at: 1, fire: yes}, {at: 1.45, fire: no}]"
ARGUMENTS = ["simulate", "--profile", "gun.yaml", "--take", "take.yaml"]


@pytest.fixture
def simulate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gun.yaml").write_text(PROFILE)
    (tmp_path / "take.yaml").write_text(TAKE)
    return lambda *options: (main([*ARGUMENTS, *options]), *capsys.readouterr())


@pytest.mark.parametrize("fps", [24, 144])
def test_json_has_a_frame_at_every_step_and_the_worked_examples_shots(simulate, fps):
    status, out, _ = simulate("--json", "--fps", str(fps))
    frames, shots = json.loads(out)["frames"], json.loads(out)["shots"]
    assert status == 0
    assert [frame["time"] for frame in frames] == [i / fps for i in range(3 * fps + 1)]
    assert [(shot["time"], shot["yaw"], shot["pitch"]) for shot in shots] == list(
        zip([1, 1.1, 1.2, 1.3, 1.4], [0] * 5, [0, 1.7, 3.4, 5.1, 6.8], strict=True)
    )
    rest = {"location": [0, 0, 0], "yaw": 0, "pitch": 0, "roll": 0}
    assert [frames[-1][key] for key in ("gun", "camera", "fov", "crosshair")] == [
        rest,
        rest | {"pitch": 7.3},
        60,
        0,
    ]


def test_the_summary(simulate):
    out = simulate("--fps", "100")[1]
    assert "Shots: 5." in out
    assert "peaks at 8.8°" in out


def test_the_rig_and_the_seed_count(simulate, tmp_path):
    (tmp_path / "m.json").write_text(json.dumps({"format": 1, "rig": {"geometry": to_data(CROOKED)}}))
    last = json.loads(simulate("--json", "--rig", "m.json")[1])["frames"][-1]
    assert last["gun"]["location"] == [-0.012, 0, 0.007]
    first, again, other = (simulate("--profile", "smg", "--seed", seed) for seed in "112")
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--profile snipper", "Did you mean 'sniper'?"),
        ("--take none.yaml", "none.yaml: cannot read it"),
        ("--take gun.yaml", "gun.yaml, line 2: extends: unknown key"),
        ("--rig gun.yaml", "not valid JSON"),
        ("--fps 0", "above 0"),
        ("--fps nan", "above 0"),
        ("--fps 1e9", "limit of 250,000 frames"),
        ("--seed -1", "at least 0"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(simulate, options, message):
    status, out, err = simulate("--json", *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_it_needs_no_blender(simulate):
    script = "import sys; sys.modules['bpy'] = None; from gunfeel.cli.main import main; sys.exit(main())"
    run = subprocess.run(
        [sys.executable, "-c", script, *ARGUMENTS, "--json"], capture_output=True, check=True
    )
    assert len(json.loads(run.stdout)["shots"]) == 5
