"""What a manifest keeps of a moveset's clips, and how it is read back."""

import json
from dataclasses import replace

import pytest
from gunfeel.core.control.manifest import manifest_of, read_manifest
from gunfeel.core.control.motion import Motion, Path
from gunfeel.core.control.moveset import Moveset
from gunfeel.core.control.timeline import Event, Mark, Timeline
from gunfeel.core.errors import InputError

SLASH = Timeline(length=48, marks=(Mark("earliest_exit", 31),), events=(Event("hitbox", 22, 30),))


def written(timeline):
    return json.loads(json.dumps(manifest_of(Moveset(clips={"slash": timeline}))))


def test_a_clip_exported_at_another_rate_is_read_at_the_movesets():
    data = written(SLASH)
    data["clips"][0]["fps"] = 24
    clip = read_manifest(data).clips["slash"]
    assert (clip.fps, clip.length, clip.active_frames(), clip.marks[0].frame) == (60, 48, [(22, 30)], 31)
    assert read_manifest(data | {"moveset": {}}).clips["slash"].events[0].frame == pytest.approx(8.8)


def test_a_clips_settings_come_back():
    clip = read_manifest(written(replace(SLASH, in_place=True, late_input="opener"))).clips["slash"]
    assert (clip.in_place, clip.late_input) == (True, "opener")


def test_motion_comes_back_and_an_older_manifest_has_none():
    motion = Motion(
        Path(((0, 0, 0, 0, 0), (0.8, 1e-05, 2, 0, -450))),
        {"刀": Path(((0.4, 0, 1, 1, 0, 2, 1, 0.05),))},
        {"hand.R": Path(((0.5, 1, 2, 3),))},
    )
    assert read_manifest(written(replace(SLASH, motion=motion))).clips["slash"].motion == motion
    assert read_manifest(written(SLASH)).clips["slash"].motion == Motion()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"root_motion": []}, "root_motion: this path has no keys"),
        ({"root_motion": "far"}, "found 'far'. Write a list of keys"),
        ({"root_motion": [[0, 0, 0, 0]]}, r"root_motion\[0\]: this key has 4 numbers, and needs 5"),
        ({"root_motion": [[0, 0, 0, 0, 0]] * 2}, r"root_motion\[1\]: this key is no later"),
        ({"sockets": {"hand": [[0, 0, float("nan"), 0]]}}, r"sockets.hand\[0\]\[2\]"),
        ({"sockets": {"hand": None}}, "sockets.hand: found no value"),
        ({"shapes": {"blade": [[0, 0, 0, 0, 0, 0, 0, -1]]}}, "its radius is under 0"),
        ({"shapes": [1]}, "shapes: found a list"),
    ],
)
def test_a_damaged_path_is_refused_by_its_place(damage, message):
    data = written(SLASH)
    data["clips"][0] |= damage
    with pytest.raises(InputError, match=rf"knight.json: clips\[0\].*{message}"):
        read_manifest(data, "knight.json")
