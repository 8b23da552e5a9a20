import json

import jsonschema
import pytest
import yaml
from gunfeel.core.control import manifest
from gunfeel.core.control.checks import check_moveset
from gunfeel.core.control.event_library import built_in_types
from gunfeel.core.control.moveset_yaml import dump_moveset, load_moveset, read_moveset
from gunfeel.core.control.run import play
from gunfeel.core.control.take import read_take
from gunfeel.core.control.timeline import Event, Timeline
from gunfeel.core.data.document import parse_document
from gunfeel.core.data.node import from_data
from gunfeel.core.errors import GunfeelError, InputError
from hypothesis import given, settings
from hypothesis import strategies as st
from support.movesets import SWORD, clips, run, sword, take
from support.schema import SCHEMA

FOOTSTEP = """
footstep:
  params:
    foot: {type: choice, choices: [left, right]}
    loudness: {type: number, default: 0.5, low: 0, high: 1}
    offset: {type: vector, unit: m}
    fade: {type: curve, default: ease_out}
"""
STEP = "clips: {wave: {length: 45, events: [{type: footstep, frame: 3, foot: Right, offset: [0, 2 cm, 0]}]}}"


def rich():
    """Every built-in event type, a project type, and names that YAML would misread."""
    every = [
        {"type": name, "frame": 1.25} | ({"end": 4} if kind.kind == "span" else {})
        for name, kind in built_in_types().items()
        if name != "cost"
    ]
    odd = "commands: {'no': {input: '66', whitelist: []}, 轻击: {}, '1e3': {input: '[2]8K'}, 'null': {}}"
    return sword(
        str({"event_types": yaml.safe_load(FOOTSTEP), "clips": {"thrust": {"events": every}}}), STEP, odd
    )


def test_a_rich_moveset_survives_yaml_and_the_manifest():
    moves = rich()
    assert read_moveset(parse_document(dump_moveset(moves), "again")) == moves
    again = manifest.read_manifest(json.loads(json.dumps(manifest.manifest_of(moves))))
    assert (again.clips, again.commands, again.event_types) == (
        moves.clips,
        moves.commands,
        moves.event_types,
    )
    assert len(run(again, (0, "heavy"))["events"]) == len(built_in_types()) - 1


def test_project_types_may_live_in_a_file_of_their_own(tmp_path):
    (tmp_path / "types.yaml").write_text(FOOTSTEP)
    (tmp_path / "moves.yaml").write_text("event_types: types.yaml\n" + STEP)
    params = load_moveset(tmp_path / "moves.yaml").clips["wave"].events[0].params
    assert params == {"foot": "right", "loudness": 0.5, "offset": [0, 0.02, 0], "fade": "ease_out"}


def test_a_file_of_types_may_state_its_format_and_a_newer_one_is_refused(tmp_path):
    (tmp_path / "moves.yaml").write_text("event_types: types.yaml\n")
    (tmp_path / "types.yaml").write_text("format: 1\nFoot-Step: {kind: instant}\n")
    assert list(load_moveset(tmp_path / "moves.yaml").event_types) == ["Foot-Step"]
    (tmp_path / "types.yaml").write_text("format: 2\nFoot-Step: {kind: instant}\n")
    with pytest.raises(InputError, match=r"types.yaml, line 1.*Update gunfeel"):
        load_moveset(tmp_path / "moves.yaml")


def test_manifest_entries_count_from_the_clips_start_at_the_exported_rate():
    timeline = Timeline(length=20, fps=30, events=(Event("sound", 15 - 5),))
    assert timeline.duration == pytest.approx(0.667, abs=1e-3)
    entry = {"type": "sound", "time": 1 / 3, "end": None, "frame": 10, "params": {"name": ""}}
    assert manifest.event_entries(timeline) == [entry]
    mark = {"mark": "early_cancel", "time": 1 / 6, "frame": 4, "commands": ["dodge"]}
    assert manifest.mark_entries(sword().clips["slash_1"], fps=24)[1] == mark


def test_the_schemas_accept_what_is_written_and_refuse_a_gap():
    data = manifest.manifest_of(rich())
    clip_schema = SCHEMA["properties"]["clips"]["items"]["properties"]
    pairs = [(SCHEMA["properties"]["moveset"], data["moveset"])]
    pairs += [
        (clip_schema["events"]["items"], event) for clip in data["clips"] for event in clip["events"][:3]
    ]
    pairs += [(clip_schema["marks"]["items"], mark) for mark in data["clips"][0]["marks"]]
    for schema, entry in pairs:
        validator = jsonschema.Draft202012Validator(schema)
        validator.validate(entry)
        assert not validator.is_valid(dict(list(entry.items())[1:]))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("type: sound", "type: suond", "line 30.*Did you mean 'sound'"),
        ("name: swish", "nmae: swish", "Did you mean 'name'"),
        ("end: 22, ", "", "is a span"),
        ("name: swish", "end: 20", "is an instant"),
        ("mark: latest_exit", "mark: late_exit", "Did you mean 'latest_exit'"),
        ("hold Y", "hold", "commands.heavy.*names no button"),
        ("length: 70", "length: .nan", "not a finite number"),
    ],
)
def test_a_mistake_in_a_moveset_is_placed(old, new, message):
    with pytest.raises(InputError, match=message):
        read_moveset(parse_document(SWORD.replace(old, new), "moves.yaml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("duration: 601", "at most 600 s"),
        ("input: [{press: X}]", "'at' is missing"),
        ("input: [{at: 0, pres: X}]", "Did you mean 'press'"),
        ("input: [{at: 0, command: lihgt}]", "line 1.*Did you mean 'light'"),
    ],
)
def test_a_mistake_in_a_take_is_placed(text, message):
    with pytest.raises(InputError, match=message):
        read_take(parse_document(text, "take.yaml"), sword())


def test_a_take_may_be_unordered_and_leave_out_its_duration():
    text = "input: [{at: 350 ms, press: [x]}, {at: 0, press: X}, {at: 0.1, release: X}]"
    assert clips(play(sword(), read_take(parse_document(text, "t")))) == [("slash_1", 0), ("slash_2", 30)]


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


JUNK = [
    None,
    "",
    "x",
    "slash_1",
    "light",
    -1,
    0,
    1e-300,
    1e7,
    1e308,
    float("nan"),
    True,
    [],
    [[1]],
    {},
    {"a": 1},
]
LINES = [
    {"at": 0, "press": "X", "stick": [0, 1]},
    {"at": 0.5, "command": "heavy"},
    {"at": 0.9, "hit_by": "slash"},
]
GOOD = json.dumps(
    {
        "yaml": yaml.safe_load(dump_moveset(rich())),
        "manifest": manifest.manifest_of(rich()),
        "take": {"duration": 1, "targets": {"d": {"position": [0, 1, 0], "poise": 3}}, "input": LINES},
    }
)


@settings(max_examples=200)
@given(st.sampled_from(["yaml", "manifest", "take"]), st.randoms(use_true_random=True))
@pytest.mark.slow
def test_a_damaged_file_gives_a_result_or_a_message(part, rng):
    files = json.loads(GOOD)
    parent, key = rng.choice(list(places(files[part])))
    if rng.random() < 0.2:
        del parent[key]
    else:
        parent[key] = rng.choice(JUNK)
    try:
        if part == "manifest":
            moves = manifest.read_manifest(files[part], "file")
        else:
            moves = read_moveset(from_data(files["yaml"], "file"))
        check_moveset(moves, ["hand"], {"slash_1": 1.0})
        json.dumps(play(moves, read_take(from_data(files["take"], "file"), moves)), allow_nan=False)
    except GunfeelError as error:
        assert str(error).startswith(("file", "The moveset", "At "))


@given(st.integers(0, len(SWORD)), st.integers(0, 9), st.text(max_size=4))
def test_a_mistyped_file_gives_a_result_or_a_message(at, cut, typed):
    try:
        play(
            read_moveset(parse_document(SWORD[:at] + typed + SWORD[at + cut :], "file")),
            take((0, {"press": "X"})),
        )
    except GunfeelError as error:
        assert str(error).startswith(("file", "The moveset"))
