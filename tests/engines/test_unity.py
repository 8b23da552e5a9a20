"""Unity's scripts under Mono, with stand-ins for Unity's classes. Unity itself does not run here."""

import json
import os

import pytest

bpy = pytest.importorskip("bpy")

from support.engine_assets import ODD_CLIPS, ODD_TEXT, exported
from support.engines import PROBES, program, run

pytestmark = pytest.mark.engine


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    compiler, _ = program("mcs"), program("mono")
    project = tmp_path_factory.mktemp("unity")
    (project / "ProjectSettings").mkdir()
    for name in ("cases", "odd", "swordsman", "traveller"):
        exported(name, project / "Assets" / name, "unity")
    sources = [*project.rglob("*.cs"), *PROBES.glob("*.cs")]
    run(
        compiler, "-warnaserror", "-r:System.Runtime.Serialization", f"-out:{project / 'probe.exe'}", *sources
    )
    return project


def probe(project, name, *commands):
    folder = project / "Assets" / name
    clips = json.loads((folder / f"{name}.gunfeel.json").read_bytes())["clips"]
    lines = [
        *(("take", clip["name"], clip["duration"] * clip["fps"]) for clip in clips),
        ("import",),
        *commands,
    ]
    text = "".join("\t".join(map(str, line)) + "\n" for line in lines)
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    output = run(
        "mono", project / "probe.exe", folder / f"{name}.fbx", input=text, encoding="utf-8", env=environment
    )
    found = {"heard": [], "clip": [], "error": []}
    for kind, *fields in (line.split("\t") for line in output.splitlines()):
        found.setdefault(kind, []).append(fields)
    return found


def test_loop_flags_and_rest_poses_are_set(project):
    found = probe(project, "cases")
    clips = {name: (loop == "True", float(rest)) for name, loop, rest in found["clip"]}
    assert (clips["bolt_cycle"], clips["fire_loop"]) == ((False, -1), (True, -1))
    assert clips["feel_peek"] == (False, 30)  # the middle of a second at 60 fps
    assert clips["feel_fire_repeat"] == (True, -1)
    never_at_rest = ["feel_fire_repeat", "feel_sprint"]
    assert sorted((clip, time) for clip, _, time in found["reference"]) == [
        (clip, "0") for clip in never_at_rest
    ]
    assert all(source in clips for _, source, _ in found["reference"])
    assert found["importer"] == [["Off", "False", "Generic"]]


def test_root_motion_is_switched_on_only_for_a_model_that_has_some(project):
    assert probe(project, "traveller")["motion"] == [["root", "True"]]
    assert probe(project, "cases")["motion"] == [["", "False"]]


def test_a_second_import_doubles_nothing_and_keeps_the_users_event(project):
    found = probe(project, "cases", ("own", "bolt_cycle"), ("import",))
    events = [(float(time), method) for clip, time, method in found["event"] if clip == "bolt_cycle"]
    assert events == [*((time, "OnGunfeelCue") for time in (0.25, 0.5, 0.5, 0.75)), (1, "Mine")]
    assert len(found["clip"]) == len({name for name, *_ in found["clip"]})


def test_the_receiver_reports_each_event_with_its_parameters(project):
    assert probe(project, "cases", ("play", "bolt_cycle", 0, 0.6), ("play", "bolt_cycle", 0.6, 2))[
        "heard"
    ] == [
        ["open", "hitbox", ""],
        ["instant", "sound", "one"],
        ["instant", "sound", "two"],
        ["close", "hitbox", "False"],
    ]
    assert probe(project, "swordsman", ("play", "roll", 0, 0.01))["heard"] == [["instant", "cost", "15"]]
    heard = probe(project, "odd", *(("play", clip, 0, 1) for clip in ODD_CLIPS))["heard"]
    assert heard == [["instant", "sound", ODD_TEXT]] * len(ODD_CLIPS)


@pytest.mark.parametrize(
    "cut",
    [
        [("play", "hold", 0, 0.1)],
        [("next", "hold"), ("play", "bolt_cycle", 0.4, 0.45), ("play", "bolt_cycle", 0.7, 1)],
        [("play", "bolt_cycle", 0, 0.1)],
        [("disable",)],
    ],
    ids=["another clip", "a cross-fade", "a restart", "disabled"],
)
def test_an_interrupted_span_closes_once(project, cut):
    heard = probe(project, "cases", ("play", "bolt_cycle", 0, 0.4), *cut)["heard"]
    assert heard == [["open", "hitbox", ""], ["close", "hitbox", "True"]]


def test_a_clip_that_is_fading_out_opens_no_span(project):
    assert probe(project, "cases", ("next", "hold"), ("play", "bolt_cycle", 0, 0.4))["heard"] == []


@pytest.mark.parametrize("text", ['{"format": 2, "clips": []}', "{"])
def test_a_damaged_file_is_named(project, text):
    path = project / "Assets/odd/odd.unity.json"
    sound = path.read_bytes()
    path.write_text(text)
    found = probe(project, "odd")
    path.write_bytes(sound)
    assert found["clip"] == [] and found["error"][0][0].startswith(str(path))
