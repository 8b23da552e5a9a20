"""Events' sound files: finding, checking, saving, exporting and timing them."""

import json
import shutil
import unicodedata
import wave
from dataclasses import replace

import numpy as np
import pytest
import yaml

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers, markup
from gunfeel.addon.blender import audio
from gunfeel.addon.edits import marker_edits
from gunfeel.addon.files.moveset_source import edits_at_stake
from gunfeel.addon.moveset_files import save_moveset
from gunfeel.addon.player_view.gun import Gun
from gunfeel.addon.preview.session import Session
from gunfeel.addon.rig.sounds import sound_file, sounds_of
from gunfeel.addon.ui import hearing
from gunfeel.addon.ui.focus import clip_focus
from gunfeel.core import playhead
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.take import load_take
from gunfeel.core.control.timeline import Event
from gunfeel.core.feel.take import Input, Take
from gunfeel.core.preview.event_feed import EventFeed
from gunfeel.core.preview.feel_track import FeelTrack
from gunfeel.core.preview.fired import Fired
from gunfeel.core.preview.hud import Hud
from gunfeel.core.preview.settings import Options
from gunfeel.sample_rigs import synthesis
from support.blender import SAMPLES, command, open_rig, open_sample
from support.markup import character, form
from support.playing import texts

CLICK = SAMPLES / "sounds" / "magazine_in.wav"


@pytest.fixture
def rig(addon, tmp_path):
    """A character with one clip, saved as work/a.blend."""
    character({"swing": 60})
    save_as(tmp_path / "work/a.blend")
    return api.find_rig()


def save_as(path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(path), **options)


def put(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copy(CLICK, path)


def give(rig, **params):
    action = rig.clip("swing").lead
    marker_edits.select(action, markers.write(action, [Entry(Event("sound", 5, None, params))])[0].name)


def stored():
    return markers.items(bpy.data.actions["swing"])[0].params


def exported(rig):
    return markup.manifest_part(rig, rig.clips)[0]["swing"]["events"][0]["params"]


def rules(rig):
    return [finding.rule for finding in markup.findings(rig)]


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("Mag Out", ["MAG-OUT.WAV", "mag_out.mp3"]),
        ("换弹", ["换弹.ogg", "._换弹.wav"]),
        ("détente", [unicodedata.normalize("NFD", "Détente.flac")]),
        ("ak.47", ["ak.47.mp3", "ak.wav", "ak.47.txt"]),
        ("bolt.mp3", ["bolt.mp3", "bolt.wav"]),
    ],
)
def test_a_name_finds_its_file(rig, tmp_path, name, files):
    paths = [put(tmp_path / "work/sounds" / file) for file in files]
    assert sound_file(rig, "sound", {"name": name}).samefile(paths[0])
    assert sound_file(rig, "effect", {"name": name}) is None


def test_a_name_without_a_sounds_folder_is_exported_and_checked_as_it_always_was(rig):
    give(rig, name="click")
    assert (exported(rig), rules(rig)) == ({"name": "click"}, [])


def test_missing_and_unreadable_files_are_findings_and_show_in_the_panel(rig, tmp_path):
    put(tmp_path / "work/sounds/other.wav")
    for params in ({"name": "click"}, {"file": "//gone/click.wav"}, {"file": "C:\\" + "x" * 300 + "\0.wav"}):
        give(rig, **params)
        assert rules(rig) == [problem.rule for problem in clip_focus().problems()] == ["missing-sound"]
    give(rig, name="click")
    for content in (b"", b"version https://git-lfs.github.com/spec/v1\n"):
        (tmp_path / "work/sounds/Click.wav").write_bytes(content)
        assert rules(rig) == ["unreadable-sound"]
    put(tmp_path / "work/sounds/Click.wav")
    assert (rules(rig), exported(rig)) == ([], {"name": "click", "file": "Click.wav"})


@pytest.mark.parametrize("path", ["//sfx/a b.wav", "/home/me/a b.wav", "D:\\sfx\\a b.wav", "a b.wav"])
def test_no_folder_is_exported(rig, path):
    give(rig, name="click", file=path)
    assert exported(rig) == {"name": "click", "file": "a b.wav"}


def test_choosing_a_file_names_the_event_unless_the_animator_has(rig, tmp_path):
    give(rig, name="")
    for name in ("one", "二"):
        bpy.ops.gunfeel.choose_sound(filepath=str(put(tmp_path / f"sfx/{name}.wav")))
        assert stored() == {"name": name, "file": f"//../sfx/{name}.wav"}
    form("sound").the_name = "mine"
    bpy.ops.gunfeel.choose_sound(filepath=str(tmp_path / "sfx/one.wav"))
    assert stored()["name"] == "mine"
    with pytest.raises(RuntimeError, match="no sound that Blender can read"):
        bpy.ops.gunfeel.choose_sound(filepath=bpy.data.filepath)
    form("sound").the_file = ""
    assert exported(rig) == {"name": "mine"}


def test_hearing_without_a_device_says_so(rig):
    give(rig, name="fire")
    bpy.ops.gunfeel.add_sample_sounds()
    assert bpy.ops.gunfeel.hear_sound() == {"FINISHED"}
    assert audio.speaker.problem and not (bpy.data.sounds or bpy.data.speakers)


def test_sample_sounds_never_replace_or_hide_a_user_s(rig, tmp_path):
    own = put(tmp_path / "work/sounds/Fire.ogg")
    bpy.ops.gunfeel.add_sample_sounds()
    assert (sound_file(rig, "fire", {}), sound_file(rig, "magazine_in", {}).name) == (own, "magazine_in.wav")


def test_files_and_the_folder_survive_save_as_and_linking(rig, tmp_path):
    own, shot = put(tmp_path / "work/sfx/own.wav"), put(tmp_path / "work/sounds/fire.wav")
    give(rig, file="//sfx/own.wav")
    markers.record_baked(action := rig.clip("swing").lead, markers.everything(action))
    save_as(tmp_path / "copy/a.blend", copy=True)
    assert (stored()["file"], rig.scene.gunfeel.sound_folder) == ("//sfx/own.wav", "")
    save_as(tmp_path / "far/away/a.blend")
    for blend in ("copy/a.blend", "far/away/a.blend"):
        rig = open_rig(tmp_path / blend)
        assert (sound_file(rig, "sound", stored()), sound_file(rig, "fire", {})) == (own, shot)
        action = rig.clip("swing").lead
        assert not markers.everything(action).without(markers.baked(action))
    bpy.data.actions.remove(action)
    with bpy.data.libraries.load(str(tmp_path / "copy/a.blend"), link=True) as (_, wanted):
        wanted.actions = ["swing"]
    (timeline,) = markup.moveset_of(api.find_rig()).clips.values()
    assert sound_file(rig, "sound", timeline.events[0].params) == own


def test_a_path_in_yaml_starts_at_its_own_file(rig, tmp_path):
    own = put(tmp_path / "sfx/own.wav")
    give(rig, name="click", file="//../sfx/own.wav")
    save_moveset(rig, tmp_path / "moves.yaml")
    (event,) = yaml.safe_load((tmp_path / "moves.yaml").read_bytes())["clips"]["swing"]["events"]
    assert event["file"] == "sfx/own.wav"
    (tmp_path / "work/child.yaml").write_text("extends: ../moves.yaml")
    for file in ("moves.yaml", "work/child.yaml"):
        give(rig, name="other")
        api.apply_moveset_file(rig, tmp_path / file)
        assert stored() == {"name": "click", "file": "//../sfx/own.wav"}
    save_as(tmp_path / "far/away/a.blend")
    assert edits_at_stake(rig) == []
    api.reload_moveset(rig)
    assert sound_file(rig, "sound", stored()) == own


@pytest.mark.slow
def test_a_batch_exports_again_when_a_sound_comes_or_breaks(rig, tmp_path):
    give(rig, name="click")
    bpy.ops.wm.save_mainfile()

    def export():
        (file,) = json.loads(command("export", bpy.data.filepath, "-o", tmp_path / "out", "--json").stdout)[
            "files"
        ]
        (clip,) = json.loads((tmp_path / "out/a.gunfeel.json").read_bytes())["clips"]
        return clip["events"][0]["params"].get("file"), [finding["rule"] for finding in file["findings"]]

    assert export() == (None, [])
    put(tmp_path / "work/sounds/click.wav")
    assert export() == ("click.wav", [])
    written = (tmp_path / "out/.gunfeel/a.record").stat().st_mtime_ns
    assert (export(), (tmp_path / "out/.gunfeel/a.record").stat().st_mtime_ns) == (("click.wav", []), written)
    (tmp_path / "work/sounds/click.wav").write_bytes(b"")
    assert export() == ("click.wav", ["unreadable-sound"])


def heard(passage):
    scene = bpy.context.scene
    return [path.stem for _, path in sounds_of(scene, hearing.passed(scene, clip_focus(), passage))]


def test_the_rifle_s_clips_are_heard_on_the_timeline(addon):
    rig = open_sample("rifle")
    api.play_clip(rig, rig.clip("reload"))
    assert heard(playhead.dragged(0, 60)) == ["magazine_out", "magazine_in"]  # each has two events
    assert heard(playhead.dragged(13, 46)) == heard(playhead.landed(0)) == []
    api.play_clip(rig, rig.clip("fire"))
    assert heard(playhead.landed(0)) == ["fire"]


def test_a_loop_s_last_frame_is_heard_on_its_first(rig):
    bpy.ops.gunfeel.add_sample_sounds()
    clip = rig.clip("swing")
    clip.lead.use_cyclic = True
    markers.write(clip.lead, [Entry(Event("sound", 60, None, {"name": "step_left"}))])
    api.play_clip(rig, clip)
    assert heard(playhead.played(59, 0, (0, 59), 1, 1)) == ["step_left"]


def played(session, seconds, tick=0.07):
    """Each sound of a preview, with the real time at which it is due."""
    found = []
    for step in range(round(seconds / tick)):
        session.tick(tick)
        found += [(path.stem, step * tick + at) for at, path in sounds_of(bpy.context.scene, session.due)]
    session.close()
    return found


@pytest.mark.parametrize("speed", [1, 0.5])
def test_the_preview_sounds_and_shows_shots_and_events_at_their_own_times(addon, speed):
    take = Take(4, (Input(0.1, fire=True), Input(0.33, fire=False), Input(0.5, reload=True)))
    session = Session(open_sample("rifle"), Options(speed=speed), looping=take)
    shots = [("fire", 0.1 + number * 60 / 650) for number in range(3)]
    wanted = [*shots, ("magazine_out", 0.5 + 13 / 30), ("magazine_in", 0.5 + 47 / 30)]
    assert played(session, 2.1 / speed) == [
        (name, pytest.approx(at / speed, abs=1e-3)) for name, at in wanted
    ]
    assert {"sound: magazine in", "ammo"} <= set(texts(session))


def test_the_feed_counts_an_event_that_repeats_and_then_lets_it_go():
    feed = EventFeed({}, (0, 0))
    feed.add(Fired(time, kind, {}) for time in (0, 0.1, 0.2) for kind in ("fire", "eject"))
    for time, wanted in ((0.3, ["fire ×3", "eject ×3"]), (3, [])):
        feed.draw(hud := Hud(1), time)
        assert [text.text for text in hud.texts] == wanted


def test_player_view_s_shots_are_at_the_gun_s_rate(addon):
    open_sample("rifle")
    track = FeelTrack(replace(Gun().performance("hip"), feel="firing"))
    assert track.shots(7) == pytest.approx([number * 30 * 60 / 650 for number in range(3)])


def test_a_character_s_swings_and_hits_are_heard(addon):
    session = Session(open_sample("swordsman"), looping=load_take(SAMPLES / "swordsman_take.yaml"))
    assert [name for name, _ in played(session, 1.5)][:2] == ["swing", "blade_cut"]
    assert any(text.startswith("sound: swing") for text in texts(session))


def test_the_shipped_sounds_are_what_the_script_makes(tmp_path):
    def read(folder):
        found = {}
        for path in folder.iterdir():
            with wave.open(str(path)) as file:
                found[path.name] = np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(int)
        return found

    synthesis.write_sounds(tmp_path)
    made, shipped = read(tmp_path), read(SAMPLES / "sounds")
    assert made.keys() == shipped.keys()
    assert all(np.abs(made[name] - shipped[name]).max() <= 1 for name in made)
