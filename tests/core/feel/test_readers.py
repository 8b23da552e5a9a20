"""Profiles, takes and a manifest's geometry as files."""

import contextlib
import json
import math

import jsonschema
import pytest
from gunfeel.core.data.document import dump_yaml
from gunfeel.core.data.node import from_data
from gunfeel.core.data.params import json_schema, read, to_data
from gunfeel.core.data.take_limits import MAX_INPUTS
from gunfeel.core.errors import InputError
from gunfeel.core.feel.manifest import load_geometry
from gunfeel.core.feel.presets import preset_names
from gunfeel.core.feel.profile import (
    Profile,
    differences,
    load_profile,
    profile_files,
    profile_yaml,
    with_multipliers,
    with_overrides,
)
from gunfeel.core.feel.solver import simulate
from gunfeel.core.feel.take import parse_take, take_yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support.feel import CROOKED, numbers, random_profile, random_take, randoms, take, trigger

ODD = [None, True, 0, -1, 1e308, 5e-324, math.nan, "", "x", "5 cm", "instant", [], [[]], [1, 2], {}, {"a": 1}]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("files")


def written(folder, name, text):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_the_presets_are_all_there_and_all_differ():
    assert {"rifle", "smg", "pistol", "shotgun", "sniper"} < set(preset_names())
    assert len({load_profile(name) for name in preset_names()}) == len(preset_names())
    for mode in ("hip_only", "pull_down", "pattern"):
        assert load_profile(f"rifle_{mode}").recoil.mode == mode


def test_a_profile_extends_a_file_beside_it_which_extends_a_preset(tmp_path):
    studio = written(tmp_path, "studio/rifle.yaml", "extends: Rifle\nrecoil: {rise: 50 ms, keep: 0.1}")
    gun = written(tmp_path, "步枪.yaml", "extends: studio\\rifle.yaml\nRecoil: {keep: 30%}")
    assert differences(load_profile("rifle"), load_profile(gun)) == {"recoil": {"rise": 0.05, "keep": 0.3}}
    assert profile_files(gun)[:2] == [gun, studio]


@settings(max_examples=8)
@given(randoms)
def test_a_profile_survives_as_overrides_and_as_a_manifests_data(folder, rng):
    profile = random_profile(rng)
    text = profile_yaml("smg", differences(load_profile("smg"), profile))
    assert load_profile(written(folder, "saved.yaml", text)) == profile
    data = json.loads(json.dumps(to_data(profile)))
    assert read(Profile, from_data(data, "manifest")) == profile
    jsonschema.Draft202012Validator(json_schema(Profile)).validate(data)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: rifel", "line 1: extends: .*Did you mean 'rifle'"),
        ("extends: none.yaml", "line 1: extends: there is no profile at"),
        ("extends: gun.yaml", "in a circle: gun.yaml → gun.yaml"),
        ("extends: [rifle, smg]", "Write a preset's name"),
        ("fire:\n  rmp: 600", "line 2: fire.rmp: unknown key. Did you mean 'rpm'"),
        ("fire: {rpm: .nan}", "fire.rpm: .*finite"),
        ("fire: {rpm: 0}", "fire.rpm: 0 is too low"),
        ("fire: {rpm:600}", "space after"),
        ("recoil: {pattern: []}", "has 0 entries"),
        ("sway: off", r"sway: .*\{enabled: false\}"),
        ("extend: rifle", "Did you mean 'extends'"),
        ("format: 2", "Update gunfeel"),
        ("- fire", "found a list"),
    ],
)
def test_a_bad_profile(tmp_path, text, message):
    with pytest.raises(InputError, match=f"gun.yaml.*{message}"):
        load_profile(written(tmp_path, "gun.yaml", text))


def test_an_attachment_multiplies_numbers_and_lists():
    base = with_overrides(Profile(), {"recoil": {"pattern": [[1, 2]], "weight": 2}}, "test")
    changed = with_multipliers(base, {"recoil.weight": "80%", "Recoil.Pattern": 0.5}, "grip")
    assert differences(base, changed) == {"recoil": {"weight": 1.6, "pattern": [[0.5, 1]]}}
    for path, message in (
        ("recoil.wieght", "'weight'"),
        ("recoil.mode", "not a number"),
        ("fire.rpm", "high"),
    ):
        with pytest.raises(InputError, match=f"^grip.*{message}"):
            with_multipliers(base, {path: 100}, "grip")


@settings(max_examples=8)
@given(randoms)
def test_a_recorded_take_reads_back_exactly(rng):
    recorded = random_take(rng, on_ticks=False)
    assert parse_take(take_yaml(recorded), "take.yaml") == recorded


def test_lines_are_sorted_by_time_and_keep_their_order_within_an_instant():
    played = take((2, {"peek": 1}), (1, {"fire": True}), (1, {"fire": False}))
    assert [(line.at, line.fire) for line in played.input] == [(1, True), (1, False), (2, None)]


BAD_TAKES = {
    "'duration' is missing": "input: []",
    "at most 600 s": "duration: 11 min",
    "'at' is missing": "duration: 1\ninput: [{fire: true}]",
    "line 4.*after the take's end": "duration: 1\ninput:\n- {at: 1}\n- {at: 2}",
    "Did you mean 'fire'": "duration: 1\ninput: [{at: 0, fier: true}]",
    "list of 2 values": "duration: 1\ninput: [{at: 0, look: 90}]",
    "over 20,000 inputs": f"duration: 1\ninput: [{'x,' * (MAX_INPUTS + 1)}]",
}


@pytest.mark.parametrize("message", BAD_TAKES)
def test_a_bad_take(message):
    with pytest.raises(InputError, match=f"^take.yaml.*{message}"):
        parse_take(BAD_TAKES[message], "take.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_geometry_comes_from_a_manifest(tmp_path, encoding):
    (tmp_path / "m.json").write_text(
        json.dumps({"format": 1, "rig": {"geometry": to_data(CROOKED)}}), encoding
    )
    assert load_geometry(tmp_path / "m.json") == CROOKED


BAD_MANIFESTS = {
    "line 2: this is not valid JSON": '{"format": 1,\n',
    "no rig.geometry": '{"format": 1, "rig": {"name": "knight"}}',
    "Update gunfeel": '{"format": 2, "rig": {"geometry": {"new": 1}}}',
    "rig.geometry.pivot: found 1 values": '{"rig": {"geometry": {"pivot": [1]}}}',
    "JSON text": '{"rig": {"name": "\\ud800"}}',
    "can be read": "[" * 100_000,
}


@pytest.mark.parametrize("message", BAD_MANIFESTS)
def test_a_bad_manifest(tmp_path, message):
    with pytest.raises(InputError, match=f"m.json.*{message}"):
        load_geometry(written(tmp_path, "m.json", BAD_MANIFESTS[message]))


def damaged(rng, data):
    """With one value, at any depth, replaced by an odd one."""
    if not (isinstance(data, dict | list) and data) or rng.random() < 0.05:
        return rng.choice(ODD)
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data[key] = damaged(rng, data[key])
    return data


@settings(max_examples=150)
@given(randoms, st.sampled_from(["profile", "take", "manifest"]))
def test_a_damaged_file_gives_a_message_or_plays(folder, rng, kind):
    profile, geometry = Profile(), CROOKED
    played = take(
        (0, {"aim": True, "peek": 1, "look": [9, 9], "move": [0, 1]}), *trigger(0, 0.3), duration=0.5
    )
    with contextlib.suppress(InputError):
        if kind == "profile":
            profile = with_overrides(profile, damaged(rng, to_data(profile)), "profile")
        elif kind == "take":
            played = parse_take(dump_yaml(damaged(rng, to_data(played))), "take")
        else:
            text = json.dumps(damaged(rng, {"rig": {"geometry": to_data(geometry)}}))
            geometry = load_geometry(written(folder, "m.json", text))
        result = simulate(profile, played, geometry, fps=10)
        assert all(math.isfinite(n) for frame in result.frames for n in numbers(frame))
        assert all(math.isfinite(shot.yaw + shot.pitch) for shot in result.shots)
