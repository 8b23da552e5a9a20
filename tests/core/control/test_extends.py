"""A moveset that extends another."""

import json
import os
import random
from pathlib import Path

import pytest
from gunfeel.core.control.checks import check_moveset
from gunfeel.core.control.manifest import load_playable, manifest_of
from gunfeel.core.control.moveset_yaml import dump_moveset, load_moveset, read_moveset
from gunfeel.core.data.document import noting_reads
from gunfeel.core.data.node import from_data
from gunfeel.core.errors import InputError
from gunfeel.exporters.report.sources import load_subject
from support.movesets import SWORD, clips, moveset, run, sword

# Each @ marks a name of a clip, a bone or a shape.
EVERYWHERE = """
idle: @stand
commands: {light: {input: X, layers: {face: @grin}}, dodge: {input: A, whitelist: [light, dodge]}}
weapons:
  sword:
  - {command: light, clip: @cut}
  - {command: light, clip: @stand, after: @cut}
  - {command: dodge, clip: @grin}
reactions: {hit: @grin}
hits: {cut: {camera: {clip: @zoom}}}
event_types: {step: {params: {foot: {type: bone, default: @heel}, then: {type: clip}, note: {type: text}}}}
clips:
  @stand: {length: 30, loop: true}
  @grin: {length: 10, next: [{clip: @cut}]}
  @cut:
    length: 40
    marks: [{mark: early_cancel, frame: 5, commands: [dodge]}, {mark: earliest_exit, frame: 30}]
    events:
    - {type: hitbox, frame: 1, end: 2, bone: @hand, box: @blade, hit: cut}
    - {type: projectile, frame: 3, socket: @tip}
    - {type: effect, frame: 3, socket: @hand, name: hand}
    - {type: fire, frame: 3, socket: @tip}
    - {type: camera_closeup, frame: 4, clip: @pan}
    - {type: step, frame: 5, then: @stand, note: stand}
"""
NAMES = {
    "clips": ["stand", "grin", "cut", "zoom", "pan"],
    "bones": ["heel", "hand", "tip"],
    "shapes": ["blade"],
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def child(*lines, parent=SWORD):
    write("parent.yaml", parent)
    write("child.yaml", "\n".join(["extends: parent.yaml", *lines]))
    return load_moveset("child.yaml")


def moves(found, weapon="sword"):
    return [(move.command, move.after, move.clip) for move in found.weapons[weapon]]


def frames(timeline):
    return [mark.frame for mark in timeline.marks], [(event.frame, event.end) for event in timeline.events]


def test_mappings_merge_and_other_lists_replace():
    changes = (
        "commands: {light: {input: [B, Z]}, kick: {input: K}}",
        "hits: {slash: {hit_stop: {rate: 0.5}}}",
        "clips: {slash_1: {marks: []}, roll: {events: [{type: sound, frame: 1}]}, kick: {length: 9}}",
    )
    assert child() == sword()
    assert child(*changes) == sword(*changes)


def test_a_move_replaces_the_one_that_starts_the_same_way():
    found = child(
        "weapons:",
        "  sword:",
        "  - {command: light, after: slash_1, clip: wave}",
        "  - {command: light, after: slash_1, clip: roll, when: hit}",
        "  axe: [{command: light, clip: thrust}]",
    )
    inherited = moves(sword())
    assert moves(found) == [
        inherited[0],
        ("light", "slash_1", "wave"),
        *inherited[2:],
        ("light", "slash_1", "roll"),
    ]
    assert (found.first_weapon, moves(found, "axe")) == ("sword", [("light", "", "thrust")])


@pytest.mark.parametrize("seed", range(6))
def test_any_mapping_reaches_every_name_and_nothing_else(seed):
    rng, mappings, expected = random.Random(seed), {}, EVERYWHERE
    for kind, names in NAMES.items():  # new names, or with odd seeds the old ones shuffled
        new = rng.sample(names, len(names)) if seed % 2 else [f"新{name}" for name in names]
        mappings[kind] = dict(zip(names, new, strict=True))
        for old, name in mappings[kind].items():
            expected = expected.replace(f"@{old}", name)
    found = child(f"rename: {json.dumps(mappings)}", parent=EVERYWHERE.replace("@", ""))
    assert dump_moveset(found) == dump_moveset(moveset(expected))


def test_two_clips_become_one_with_one_timeline():
    first = child("rename: {clips: {roll: Any, wave: Any}}")
    assert (list(first.clips), first.clips["Any"]) == (
        ["slash_1", "slash_2", "thrust", "Any"],
        sword().clips["roll"],
    )
    assert moves(first)[-2:] == [("wave", "", "Any"), ("dodge", "", "Any")]
    kept = child("rename: {clips: {slash_2: slash_1}}")
    assert (kept.clips["slash_1"], check_moveset(kept)) == (sword().clips["slash_1"], [])
    assert clips(run(kept, (0, "light"), (35, "light"))) == [("slash_1", 0), ("slash_1", 35)]


def test_two_clips_with_different_follow_ups_become_one_only_if_the_child_chooses():
    parent = SWORD.replace(
        "  - {clip: wave,", "  - {after: slash_2, clip: wave, command: light}\n  - {clip: wave,"
    )
    rename = "rename: {clips: {slash_1: Cut, slash_2: Cut}}"
    with pytest.raises(InputError, match=r"line 2: rename: .*'light' after 'Cut' .* both 'Cut' and 'wave'"):
        child(rename, parent=parent)
    found = child(rename, "weapons: {sword: [{command: light, after: Cut, clip: wave}]}", parent=parent)
    assert check_moveset(found) == []
    assert clips(run(found, (0, "light"), (35, "light"))) == [("Cut", 0), ("wave", 35)]


@pytest.mark.parametrize(
    ("lines", "factor", "fps"),
    [
        (["clips: {Cut: {length: 90}}"], 1.5, 60),
        (["clips: {Cut: {length: null}}"], 1, 60),
        (["fps: 30"], 0.5, 30),
        (["fps: 30", "clips: {Cut: {length: 60}}"], 1, 30),
        (["clips: {Cut: {fps: 120}}"], 2, 120),
    ],
)
def test_inherited_frames_follow_a_new_length_or_rate(lines, factor, fps):
    cut = child("rename: {clips: {slash_1: Cut}}", *lines).clips["Cut"]
    marks, events = [6, 10, 30, 42, 54], [(12, None), (13, None), (14, 22)]
    assert cut.fps == fps
    assert frames(cut) == ([f * factor for f in marks], [(f * factor, e and e * factor) for f, e in events])


def test_own_frames_are_not_stretched():
    cut = child("clips: {slash_1: {length: 30, marks: [{mark: earliest_exit, frame: 20}]}}").clips["slash_1"]
    assert frames(cut) == ([20], [(6, None), (6.5, None), (7, 11)])


def test_an_event_on_the_last_frame_stays_there_at_any_length():
    parent = "clips: {a: {length: 49, events: [{type: sound, frame: 49}]}}"
    for length in range(1, 30):
        assert (
            child(f"clips: {{a: {{length: {length}}}}}", parent=parent).clips["a"].events[0].frame == length
        )


def test_what_is_removed_takes_its_uses_along():
    parent = EVERYWHERE.replace("@", "")
    found = child("remove: {commands: [dodge], event_types: step}", parent=parent)
    assert (list(found.commands), len(moves(found))) == (["light"], 2)
    assert [problem.clip for problem in check_moveset(found)] == ["grin"]  # now only a layer, with a `next`
    assert ([mark.mark for mark in found.clips["cut"].marks], len(found.clips["cut"].events)) == (
        ["earliest_exit"],
        5,
    )
    assert child("remove: {commands: [light]}", parent=parent).commands["dodge"].whitelist == ("dodge",)
    assert "grin" not in dump_moveset(child("remove: {clips: [grin]}", parent=parent))
    found = child("remove: {clips: [cut, stand]}", parent=parent)
    assert (moves(found), found.idle, found.clips["grin"].next) == ([("dodge", "", "grin")], "", ())


def test_a_removed_entry_can_be_written_anew():
    found = child("remove: {weapons: [sword]}", "weapons: {sword: [{command: light, clip: wave}]}")
    assert moves(found) == [("light", "", "wave")]


def test_a_redeclared_event_type_reads_the_inherited_events():
    parent = (
        "event_types: {step: {params: {size: {}}}}\nclips: {a: {events: [{type: step, frame: 1, size: 3}]}}"
    )
    found = child(
        "event_types: {step: {params: {size: {type: number}, loud: {type: boolean}}}}", parent=parent
    )
    assert found.clips["a"].events[0].params == {"size": 3, "loud": False}
    with pytest.raises(InputError, match=r"child.yaml, line 2: .*inherited 'step'.*clips.a.events\[0\].size"):
        child("event_types: {step: {}}", parent=parent)


def test_each_path_starts_from_its_own_file_and_each_file_is_noted():
    write("shared/types.yaml", "step: {}")
    write("shared/base.yaml", SWORD + "event_types: types.yaml")
    write("shared/middle.yaml", "extends: base.yaml\nrename: {clips: {roll: Tumble}}")
    write("orc/orc.yaml", "extends: ..\\shared\\middle.yaml\nrename: {clips: {Tumble: Hop}}")
    with noting_reads() as read:
        found = load_playable("orc/orc.yaml")
    assert (moves(found)[-1], list(found.event_types)) == (("dodge", "", "Hop"), ["step"])
    assert {"orc.yaml", "middle.yaml", "base.yaml", "types.yaml"} <= {path.name for path in read}
    assert load_subject("orc/orc.yaml").moveset == found
    assert ".yaml" not in json.dumps(manifest_of(found))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "rename: {clips: {slash1: A}}",
            "line 2: rename.clips.slash1: .* no clip 'slash1'. Did you mean 'slash_1'",
        ),
        ("rename: {bones: {hand: A}}", "no bone 'hand'"),
        ("rename: {clips: {roll: }}", "found no value"),
        ("rename: {clips: {roll: ' '}}", "the new name is empty"),
        ("rename: {clip: {roll: A}}", "Did you mean 'clips'"),
        ("rename: [roll]", "found a list"),
        (
            "rename: {clips: {roll: Hop}}\nclips: {roll: {length: 3}}",
            "line 3: clips.roll: .* new name here, 'Hop'",
        ),
        ("remove: {commands: [doge]}", "Did you mean 'dodge'"),
        ("remove: {command: [dodge]}", "Did you mean 'commands'"),
        ("renames: {}", "Did you mean 'rename'"),
    ],
)
def test_a_mistake_names_its_place_and_the_mend(text, message):
    with pytest.raises(InputError, match=f"^child.yaml, .*{message}"):
        child(text)


@pytest.mark.parametrize(
    ("parent", "message"),
    [
        ("fps: 60\nbufer: 1", "^parent.yaml, line 2: bufer: .*'buffer'"),
        ("extends: child.yaml", "^parent.yaml, line 1: .*circle: child.yaml → parent.yaml → child.yaml"),
        ("extends: gone.yaml", "^parent.yaml, line 1: extends: there is no moveset at gone.yaml"),
        ("extends: .", "there is no moveset"),
        ('extends: "a\\0b"', "there is no moveset"),
        ("extends: [a, b]", "found a list"),
        ("rename: {}", "Add 'extends'"),
    ],
)
def test_a_fault_of_the_parent_names_the_parent(parent, message):
    with pytest.raises(InputError, match=message):
        child(parent=parent)


def test_a_chain_has_a_limit():
    for index in range(33):
        write(f"{index}.yaml", f"extends: {index + 1}.yaml" if index < 32 else "fps: 30")
    assert load_moveset("1.yaml").fps == 30
    with pytest.raises(InputError, match="over 32 movesets"):
        load_moveset("0.yaml")


def test_stored_data_reads_no_file():
    write("parent.yaml", SWORD)
    stored = {"extends": os.fspath(Path("parent.yaml").absolute())}
    write("a.gunfeel.json", json.dumps({"format": 1, "clips": [], "moveset": stored}))
    with noting_reads() as read:
        with pytest.raises(InputError, match="own YAML file"):
            read_moveset(from_data(stored, "The moveset of 'Rig'"))
        with pytest.raises(InputError, match="own YAML file"):
            load_playable("a.gunfeel.json")
    assert [path.name for path in read] == ["a.gunfeel.json"]
