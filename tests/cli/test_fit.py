"""`gunfeel fit`, judged by where `simulate` lands the shots of the profile that it writes."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from gunfeel.cli.main import main
from gunfeel.core.feel.presets import preset_names
from gunfeel.core.feel.profile import load_profile
from gunfeel.core.feel.solver import simulate
from gunfeel.core.feel.take import Input, Take

SWEEP = np.array([(0, 0), (2, 3), (6, 5), (-1, 9), (-7, 8)])


@pytest.fixture
def fit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(bursts, rpm, *options):
        rows = [f"{i},{yaw},{pitch}" for i, burst in enumerate(bursts) for yaw, pitch in burst]
        Path("s.csv").write_text("\n".join(["burst,yaw,pitch", *rows]))
        return main(["fit", "s.csv", "--rpm", str(rpm), "-o", "out.yaml", *options]), capsys.readouterr()

    return run


def landings(shots, seeds, path="out.yaml"):
    profile, bursts = load_profile(path), []
    for seed in range(seeds):
        start = 0.5 + seed * 0.83 % 5
        held = (Input(0, aim=True), Input(start, fire=True))
        take = Take(start + (shots - 0.5) * profile.fire.interval, held)
        bursts.append([shot[1:3] for shot in simulate(profile, take, fps=0.01, seed=5000 + seed).shots])
    return np.array(bursts)


def assert_alike(found, measured, parts=(-1,)):
    error = np.abs(found.mean(0) - measured.mean(0)) - 2 * found.std(0) / len(found) ** 0.5
    assert error.max() < 0.1
    for part in parts:
        own, wanted = (np.array_split(b.var(0, ddof=1), 3)[part].mean(0) ** 0.5 for b in (found, measured))
        assert own == pytest.approx(wanted, rel=1 / 3, abs=1e-3)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("preset", preset_names())
def test_any_preset_lands_every_burst_on_a_spray_without_scatter(fit, preset):
    assert fit([SWEEP, SWEEP], 60 if len(preset) % 2 else 1200, "--extends", preset)[0] == 0
    assert landings(5, 3) == pytest.approx(np.array([SWEEP] * 3), abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["adds up", "steady", "grows", "one axis"])
def test_scatter_grows_as_it_was_measured_to(fit, kind):
    luck, shot = np.random.default_rng(1).normal(size=(40, 12, 2)), np.arange(12)[:, None]
    errors = {"adds up": 0.2 * luck.cumsum(1), "steady": 0.4 * luck, "grows": 0.08 * shot * luck[:, :1]}
    measured = shot * (0.1, 0.5) + errors.get(kind, luck * (0, 0.3)) * (shot > 0)
    assert fit(measured, 700)[0] == 0
    assert_alike(landings(12, 100), measured, parts=(0, 1, 2))


@pytest.mark.slow
@pytest.mark.real_rigs
@pytest.mark.parametrize(("name", "rpm"), [("r301", 810), ("volt", 720)])
def test_real_sprays(fit, name, rpm):
    path = Path(os.environ.get("GUNFEEL_REAL_RIGS", "missing")).parent / "sprays" / f"{name}.csv"
    if not path.exists():
        pytest.skip("there is no sprays folder beside GUNFEEL_REAL_RIGS")
    measured = np.loadtxt(path, delimiter=",", skiprows=1)[:, 2:].reshape(10, -1, 2)
    assert main(["fit", str(path), "--rpm", str(rpm), "-o", "out.yaml"]) == 0
    assert_alike(landings(measured.shape[1], 150), measured)


def test_a_base_whose_recoil_is_off_is_mended_with_a_note_and_found_from_another_folder(fit):
    Path("base.yaml").write_text("recoil: {weight: 0, rise: 2}\nfire: {mode: burst}\nsway: {yaw: 7}")
    Path("guns").mkdir()
    status, printed = fit([SWEEP], 600, "--extends", "base.yaml", "-o", "guns/a.yaml")
    assert status == 0
    for words in ("recoil.weight is now 1", "fire.mode is now auto", "One burst shows no scatter"):
        assert words in printed.out
    assert load_profile("guns/a.yaml").sway.yaw == 7
    assert landings(5, 30, "guns/a.yaml").mean(0) == pytest.approx(SWEEP, abs=0.1)


def test_a_spray_that_no_recoil_can_follow_fails(fit):
    status, printed = fit([[(0, 0), (60, 0)]] * 2, 600, "--json")
    assert status == 1
    assert json.loads(printed.out)["mean_error"]["max"] == pytest.approx(15)  # a kick is at most 45°


def test_json_has_each_shot_of_ragged_bursts(fit):
    data = json.loads(fit([[(0, 0), (1, 1), (0, 3)], [(0, 0), (1, 2)]], 600, "--json")[1].out)
    assert [shot["bursts"] for shot in data["shots"]] == [2, 2, 1]
    assert data["late_scatter"]["measured"] == {"yaw": 0, "pitch": 0.7071}
    assert data["shots"][2]["measured"] == {"mean": {"yaw": 0, "pitch": 3}, "scatter": None}


@pytest.mark.slow
def test_the_report_draws_both_or_the_spray_alone(fit):
    fit([SWEEP, SWEEP * 1.1], 600, "--report", "both.html")
    assert main(["report", "s.csv", "-o", "alone.html"]) == 0
    both, alone = (Path(name).read_text("utf-8") for name in ("both.html", "alone.html"))
    assert all("Scatter to the side" in page for page in (both, alone))
    assert ("The means are 0.0" in both, "The means are" in alone) == (True, False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "s.csv"], "not a profile"),
        (["--extends", "base.yaml", "-o", "base.yaml"], "extends this file"),
        (["--report", "s.csv"], "not an HTML page"),
        (["--report", "out.yaml"], "another name"),
        (["--rpm", "0"], "at least 10"),
    ],
)
def test_a_refusal_writes_nothing(fit, options, message):
    Path("base.yaml").write_text("extends: smg")
    status, printed = fit([SWEEP], 600, *options)
    assert (status, message in printed.err, Path("out.yaml").exists()) == (2, True, False)
    assert Path("base.yaml").read_text() == "extends: smg"
