"""What a manifest keeps of a moveset's clips, and how it is read back."""

import json
from dataclasses import replace

import pytest
from gunfeel.core.control.manifest import manifest_of, read_manifest
from gunfeel.core.control.moveset import Moveset
from gunfeel.core.control.timeline import Event, Mark, Timeline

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
