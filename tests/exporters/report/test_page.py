"""The page is read back as XML, and its plots by their own axes, as a person reads them."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from gunfeel.core.control.motion import Motion, Path
from gunfeel.core.errors import InputError
from gunfeel.core.feel.geometry import SAMPLE_RIFLE
from gunfeel.core.feel.presets import preset_names
from gunfeel.core.feel.profile import load_profile
from gunfeel.exporters.report.page import Subject, report_html
from gunfeel.exporters.report.trials import Gun
from hypothesis import given, settings
from support.feel import only, random_profile, randoms
from support.movesets import CONDITIONAL, SWORD, moveset, sword

RECOIL = {"mode": "pattern", "pattern": [[0, 2]], "rise": 0.04, "hold": 0.02, "fall": 0.2, "keep": 0.25}
RECOIL |= {"shape": "linear", "recentre": False}
BULLET = {"kind": "projectile", "speed": 400, "zeroing": 100, "range": 400}
WORKED = only(fire={"rpm": 600}, recoil=RECOIL, bullet=BULLET)


def parsed(*subjects, **options):
    text = report_html(*subjects, **options)
    return ElementTree.fromstring(re.sub(r"<!doctype html>|<meta [^>]*>", "", text))


def picture(page, label):
    return next(svg for svg in page.iter("svg") if svg.get("aria-label") == label)


def axis(svg, name):
    """From pixels to values, by the grid lines and the numbers that follow them."""
    shapes = list(svg)
    marks = [
        (float(line.get(f"{name}1")), float(label.text))
        for line, label in zip(shapes, shapes[1:], strict=False)  # noqa: RUF007
        if line.tag == "line" and line.get(f"{name}1") == line.get(f"{name}2")
    ]
    return np.poly1d(np.polyfit(*np.transpose(marks), 1))


def series(page, label):
    svg = picture(page, label)
    pixels = [np.array(re.findall(r"[ML](\S+) ([-\d.]+)", p.get("d")), float).T for p in svg.iter("path")]
    return [(axis(svg, "x")(x), axis(svg, "y")(y)) for x, y in pixels]


def texts(element):
    return [text for text in element.itertext() if text.strip()]


@pytest.fixture(scope="module")
def worked():
    return parsed(Subject("a", WORKED), Subject("b", only(fire={"rpm": 600})), shots=5, distance=20)


def test_the_wall_shows_the_worked_examples_shots(worked):
    x, y = series(worked, "In the sights: a")[-1]
    assert y == pytest.approx(20 * np.tan(np.radians([0, 1.7, 3.4, 5.1, 6.8])), abs=0.003)
    assert x == pytest.approx(0, abs=0.003)


def test_recoil_and_drop_show_the_worked_examples(worked):
    times, pitch = series(worked, "One shot: a")[0]
    assert np.interp([0.02, 0.05, 0.1, 0.3], times, pitch) == pytest.approx([1, 2, 1.7, 0.5], abs=0.01)
    assert np.interp(300, *series(worked, "Drop: a")[0]) == pytest.approx(-1.226, abs=0.003)


def test_plots_side_by_side_share_their_axes_and_mark_what_differs(worked):
    a, b = (axis(picture(worked, f"One shot: {name}"), "y") for name in "ab")
    assert a == b
    rows = {row[0].text: row.get("class") for row in worked.iter("tr")}
    assert (rows["recoil.keep"], rows["fire.rpm"]) == ("differs", None)


@pytest.mark.slow
def test_the_three_recoil_modes_look_different():
    modes = ("hip_only", "pull_down", "pattern")
    page = parsed(*(Subject(mode, load_profile(f"rifle_{mode}")) for mode in modes), shots=15)
    luck = {mode: series(page, f"Recoil mastered: {mode}")[-1][0].std() for mode in modes}
    assert luck["pull_down"] > 3 * luck["hip_only"] > 6 * luck["pattern"]
    for mode in modes:
        (_, camera), _, (_, shots) = series(page, f"A short burst: {mode}")
        assert (shots.max() > 2 * camera.max()) == (mode == "hip_only")


@pytest.mark.parametrize("mode", ["auto", "semi", "burst", "bolt"])
def test_every_kind_of_trigger_fires_the_whole_spray(mode):
    assert len(Gun(only(fire={"mode": mode}), SAMPLE_RIFLE, 10, 7).spray(True, 0)) == 7


@pytest.mark.parametrize("name", preset_names())
def test_a_presets_spray_is_believable(name):
    gun = Gun(load_profile(name), SAMPLE_RIFLE, 10)
    first, *_ = fired = gun.spray(gun.uses_sights, 0)
    assert abs(first.yaw) + abs(first.pitch) < 0.01
    assert max(abs(shot.yaw) for shot in fired) < 6
    assert max(shot.pitch for shot in fired) < 30


@settings(max_examples=2)
@given(randoms)
@pytest.mark.slow
def test_any_allowed_profile_can_be_plotted(rng):
    page = parsed(Subject("odd", random_profile(rng, extreme=True)), shots=2)
    assert all(re.fullmatch(r"[MLh\d. ]+", path.get("d")) for path in page.iter("path"))


def test_the_combo_graph_and_the_frame_data():
    page = parsed(Subject("knight", moveset=sword()))
    graph = " ".join(text.text or text[0].tail for text in picture(page, "Combo graph: sword").iter("text"))
    assert graph.startswith(
        "idle light [X] slash_1 light [X] frames 30–42 slash_2 light [X] frames 42–54 thrust heavy [hold Y]"
    )
    chart = picture(page, "Frame data: slash_1")
    bars = [(g[0].text, float(g[1].get("x")), float(g[1].get("width"))) for g in chart.iter("g")]
    drawn = {(t.split(":")[0], *np.round(axis(chart, "x")([x, x + width]))) for t, x, width in bars}
    assert drawn > {
        *(("Start-up", 0, 14), ("Active", 14, 22), ("Recovery", 22, 60), ("Early cancel", 0, 10)),
        *(("Buffered", 18, 30), ("Combo", 30, 42), ("Delayed branch", 42, 54)),
    }


def test_long_names_are_whole_in_the_combo_graph():
    names = {"slash_1": "1H_Melee_Attack_Slice_Diagonal", "slash_2": "1H_Melee_Attack_Slice_Horizontal"}
    moves = moveset(re.sub("slash_[12]", lambda word: names[word[0]], SWORD))
    boxes = list(picture(parsed(Subject("knight", moveset=moves)), "Combo graph: sword").iter("g"))
    assert {g[2].text for g in boxes} > set(names.values())
    assert all(float(g[1].get("width")) > 7 * len(g[2].text) for g in boxes)


def test_conditions_next_blocks_regeneration_buffs_and_travel_are_shown():
    more = """
    regen: {stamina: {rate: 20, delay: 0.5}}
    buffs: {rage: {duration: 8, damage: 1.5}}
    clips: {thrust: {buffer: guard, events: [{type: block, frame: 3, end: 9, share: 0.25}]}}
    """
    moves = sword(CONDITIONAL, more)
    roll = replace(moves.clips["roll"], motion=Motion(Path(((0, 0, 0, 0, 0), (0.5, 3, -4, 1, 0)))))
    page = parsed(Subject("knight", moveset=replace(moves, clips=moves.clips | {"roll": roll})))
    words = "|".join(page.itertext())
    for wanted in (
        *("light [X] when hit|", "light [X] when blocked|", "next when not airborne", "Block: frames 3–9"),
        *("|25%|", "20 a second, from 0.5 s", "rage|8 s|1|×1.5", "travels 5 m", "buffers from its guard"),
    ):
        assert wanted in words


def test_a_combo_that_loops_is_unfolded_once():
    moves = "[{command: a, clip: x}, {command: a, clip: y, after: x}, {command: a, clip: x, after: y}]"
    looping = moveset(
        f"{{commands: {{a: }}, weapons: {{w: {moves}}}, clips: {{x: &c {{length: 9}}, y: *c}}}}"
    )
    boxes = picture(parsed(Subject("loop", moveset=looping)), "Combo graph: w").iter("g")
    assert [(g[2].text, bool(g[1].get("stroke-dasharray"))) for g in boxes] == list(
        zip(["idle", "x", "y", "x"], [False, False, False, True], strict=True)
    )


def test_a_moveset_with_errors_is_drawn_under_its_problems():
    page = parsed(Subject("knight", moveset=moveset(SWORD.replace("clip: wave", "clip: wavy"))))
    assert any("wavy" in item.text for item in page.iter("li"))
    assert picture(page, "Frame data: roll") is not None


def test_names_stay_text_and_the_page_loads_nothing():
    name = '<script src="x">&步枪'
    moves = moveset(re.sub("slash_1|sword|light", lambda word: f"'{word[0]}{name}'", SWORD))
    geometry = replace(SAMPLE_RIFLE, sights=(replace(SAMPLE_RIFLE.sights[0], name=name + "\ud800"),))
    page = parsed(Subject(name, WORKED, geometry, moves), shots=1)
    assert page.find("body/h1").text == name
    assert f"slash_1{name}" in texts(page)
    assert not {"script", "link", "img", "image", "iframe"} & {element.tag for element in page.iter()}
    assert all(e.get("href", "#").startswith("#") and not e.get("src") for e in page.iter())
    assert not re.search(r"url\(|@import", page.find("head/style").text)


def test_there_must_be_something_to_plot():
    with pytest.raises(InputError, match="nothing to plot"):
        report_html(Subject("empty"))
