"""Review videos. Only Blender 5.2 draws without a window, so the two halves are also tested apart."""

import math
import os
import sys
from fractions import Fraction

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

import gpu
from gunfeel import api
from gunfeel.addon import markers
from gunfeel.addon.blender import actions
from gunfeel.addon.preview.video.encoding import write_video
from gunfeel.addon.preview.video.subjects import film_of_clip
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event
from gunfeel.core.feel.take import Input, Take
from gunfeel.core.preview.settings import Options
from gunfeel.exporters.png import png_bytes
from support import videos
from support.blender import SAMPLES, command, open_sample

SIZE = (128, 64)
COLOURS = np.array(
    [(200, 30, 30), (30, 200, 30), (30, 30, 200), (128, 128, 128), (12, 12, 12), (250, 250, 250)]
)

hears = pytest.mark.skipif(not bpy.app.build_options.audaspace, reason="this Blender has no audio")
draws = pytest.mark.skipif(not hasattr(gpu, "init"), reason="this Blender cannot draw without a window")


def pictures_of(folder, colours):
    paths = [folder / f"{number}.png" for number in range(len(colours))]
    for path, colour in zip(paths, colours, strict=True):
        path.write_bytes(png_bytes(np.full((*SIZE[::-1], 3), colour, "u1")))
    return paths


def census():
    kinds = (getattr(bpy.data, name) for name in dir(bpy.data) if name != "all_ids")
    names = [
        [data.name for data in kind] for kind in kinds if isinstance(kind, bpy.types.bpy_prop_collection)
    ]
    bpy.context.view_layer.update()
    bones = [b.matrix.copy() for obj in bpy.context.scene.objects if obj.pose for b in obj.pose.bones]
    return names, bones, bpy.context.scene.name, bpy.context.scene.frame_current, bpy.context.mode


def move_clip(rig, name, first, events):
    """Starts a clip on another frame, with only these events."""
    clip = rig.clip(name)
    for curve in (curve for track in clip.tracks for curve in actions.curves(track.action, track.slot)):
        for key in curve.keyframe_points:
            key.co.x, key.handle_left.x, key.handle_right.x = (
                point.x + first for point in (key.co, key.handle_left, key.handle_right)
            )
    for action in clip.actions:
        action.use_frame_range = False
    markers.write(clip.lead, [Entry(event) for event in events])
    return api.find_rig()


def texts(picture):
    return [text.text for text in picture.hud.texts]


def test_pictures_keep_their_order_and_colours_whatever_the_scene_says(addon, tmp_path):
    bpy.context.scene.view_settings.exposure = 2
    path = tmp_path / "new" / "take #1 {a} 步枪.mp4"
    assert write_video(path, pictures_of(tmp_path, COLOURS), SIZE, Fraction(30000, 1001), []) == (6, {})
    assert list(path.parent.iterdir()) == [path]
    (video,) = videos.streams(path).values()
    assert (video["codec_name"], video["pix_fmt"], video["r_frame_rate"]) == ("h264", "yuv420p", "30000/1001")
    assert np.abs(videos.frames(path)[:, 30, 60] - COLOURS).max() <= 3


@hears
def test_each_sound_starts_at_its_time(addon, tmp_path):
    rate = Fraction(60000, 1001)  # a frame is shorter than the 21 ms by which AAC starts early
    beeps = {
        1000: videos.write_beep(tmp_path / "a.wav", 1000, 22_050, 1),
        3000: videos.write_beep(tmp_path / "b.wav", 3000, 96_000, 2, seconds=0.3),
        5000: videos.write_beep(tmp_path / "c.wav", 5000, 48_000, 2, level=1),
    }
    times = {1000: [0, 0.111, 0.5], 3000: [0.09, 0.49], 5000: [0.12]}
    (tmp_path / "bad.wav").write_text("not a sound")
    cues = [(time, beeps[pitch]) for pitch in times for time in times[pitch]] + [(0.2, tmp_path / "bad.wav")]
    path, pictures = tmp_path / "out.mp4", pictures_of(tmp_path, [0] * (math.ceil(rate / 2) + 1))
    count, unread = write_video(path, pictures, SIZE, rate, cues)
    assert list(unread) == [tmp_path / "bad.wav"] and videos.streams(path)["audio"]["codec_name"] == "aac"
    for pitch in times:
        assert videos.onsets(path, pitch) == pytest.approx(times[pitch], abs=0.002)
    assert count == len(videos.frames(path)) == math.ceil(0.79 * rate)  # until the last sound has ended
    assert np.abs(videos.samples(path)).max() < 1  # though the three add up to 1.8


def test_the_file_stays_as_it_was_even_after_a_failure(addon, tmp_path):
    rig = open_sample("rifle")
    api.play_clip(rig, rig.clip("reload"))
    rig.scene.frame_set(12)
    for bone in rig.main.pose.bones:
        bone.location.x += 0.1  # and not keyed
    before, pictures = census(), pictures_of(tmp_path, [0, 255])
    cues, path = [(0, videos.write_beep(tmp_path / "a.wav"))], tmp_path / "out" / "a.mp4"
    film_of_clip(rig, rig.clip("reload"), 1, api.VideoOptions(), Options())
    write_video(path, pictures, SIZE, Fraction(24), cues)
    assert census() == before
    written = path.read_bytes()
    with pytest.raises(api.InputError, match="could not write the video"):
        write_video(path, pictures, (127, 63), Fraction(24), cues)  # H.264 has no odd sizes
    assert census() == before and path.read_bytes() == written and list(path.parent.iterdir()) == [path]


def test_a_clip_shows_its_own_frames_and_events(addon):
    rig = move_clip(open_sample("rifle"), "reload", 10, [Event("eject", 10), Event("ammo", 17)])
    clip, options = rig.clip("reload"), api.VideoOptions(events=True, frame_numbers=True)
    api.set_clip_role(rig, "reload", "bolt")  # which a game would stretch
    film = film_of_clip(rig, clip, 12 / rig.fps, options, Options())
    api.play_clip(rig, clip)
    nodes, bones = film.game.figure.index, rig.main.pose.bones
    for frame, picture in enumerate(film.pictures(), 10):
        shown = texts(picture)
        assert f"frame {frame}" in shown and "eject" in shown and ("ammo" in shown) == (frame >= 17)
        assert not {"Esc", "Record"} & set(shown)
        rig.scene.frame_set(frame)
        gap = film.game.worlds[nodes["Magazine"]] - film.game.worlds[nodes["HP_Root"]]
        keyed = (bones["Magazine"].head - bones["HP_Root"].head).length
        assert np.linalg.norm(gap[:3, 3]) == pytest.approx(keyed, abs=1e-5)
    assert frame == 22


def test_a_clip_through_a_sight_has_the_pose_of_the_preview(start):
    rig = open_sample("rifle")
    film = film_of_clip(rig, rig.clip("reload"), 1.0, api.VideoOptions(sight="Optical", fps=2), Options())
    *_, picture = film.pictures()
    lines = Input(0, aim=True, sight="optical"), Input(film.start, play="reload")
    session = start(looping=Take(9, lines))
    for _ in range(10):
        session.tick((film.start + 1) / 10)
    assert film.game.worlds == pytest.approx(session.game.worlds, abs=1e-4)
    assert picture.fov == session.game.frame.fov and "frame 30" not in texts(picture)


def test_a_character_needs_no_moveset_and_keeps_its_keyed_speed(addon):
    events = [Event("animation_speed", 1, None, {"speed": 0.1}), Event("hitbox", 5, 9, {"hit": "unknown"})]
    rig = move_clip(open_sample("swordsman"), "roll", 1, events)
    rig.main.gunfeel_moveset.data = ""
    clip = rig.clip("roll")
    film = film_of_clip(rig, clip, 42 / 60, api.VideoOptions(fps=20, frame_numbers=True), Options())
    api.play_clip(rig, clip)
    bones = [bone for bone in rig.main.pose.bones if bone.name in film.game.figure.index]
    for frame, picture in zip(range(1, 44, 3), film.pictures(), strict=True):
        rig.scene.frame_set(frame)
        shown = [film.game.worlds[film.game.figure.index[bone.name]][:3, 3] for bone in bones]
        keyed = [(rig.main.matrix_world @ bone.head)[:] for bone in bones]
        assert np.array(shown) * (-1, -1, 1) == pytest.approx(np.array(keyed), abs=2e-3)  # it faces -Y
        assert f"frame {frame}" in texts(picture)


@pytest.mark.skipif(hasattr(gpu, "init"), reason="this Blender can draw without a window")
def test_an_older_blender_says_that_it_cannot_draw(addon, tmp_path):
    with pytest.raises(api.InputError, match=r"cannot draw without a window\. Use Blender 5\.2"):
        api.make_video(open_sample("rifle"), "reload", tmp_path / "a.mp4")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@draws
def test_a_take_sounds_each_shot_with_its_flash(tmp_path):
    videos.write_beep(tmp_path / "fire.wav")
    (tmp_path / "take.yaml").write_text(
        "duration: 0.5\ninput: [{at: 0.1, fire: true}, {at: 0.42, fire: false}]"
    )
    (tmp_path / "feel.yaml").write_text("extends: rifle\nfire: {rpm: 400}")
    arguments = ["--take", tmp_path / "take.yaml", "--profile", tmp_path / "feel.yaml", "--sounds", tmp_path]
    path = tmp_path / "a.mp4"
    done = command(
        "video", SAMPLES / "rifle.blend", *arguments, "--size", "160x90", "--fps", 29.97, "-o", path
    )
    assert done.returncode == 0 and "3 sounds" in done.stdout, done.stderr
    heard = videos.onsets(path)
    assert heard == pytest.approx([0.1, 0.25, 0.4], abs=0.002)
    red = videos.frames(path)[:, 40:75, 70:110, 0].mean(axis=(1, 2))
    flashes = np.sort(np.argsort(np.diff(red))[-3:] + 1) / 29.97
    assert flashes - heard == pytest.approx([0.5 / 29.97] * 3, abs=0.5 / 29.97 + 0.002)


@pytest.mark.slow
@draws
def test_a_clip_in_slow_motion_sounds_as_its_event_is_named(addon, tmp_path):
    beep = Event("sound", 13, None, {"name": "click"})
    rig = move_clip(
        open_sample("rifle_arms"), "fire_last", 10, [beep, Event("sound", 13, None, {"name": "gone"})]
    )
    api.set_clip_role(rig, "fire_last", "none")
    api.save_file(tmp_path / "gun.blend")
    (tmp_path / "sounds").mkdir()
    videos.write_beep(tmp_path / "sounds" / "click.wav", channels=2)
    arguments = ["--clip", "fire_last", "--speed", 0.5, "--events", "--no-readouts", "--size", "320x180"]
    done = command(
        "video", tmp_path / "gun.blend", *arguments, "--sounds", tmp_path / "sounds", "-o", tmp_path / "a.mp4"
    )
    assert done.returncode == 0 and "no sound called 'gone'" in done.stdout, done.stderr
    assert videos.onsets(tmp_path / "a.mp4") == pytest.approx([3 / 30 / 0.5], abs=0.002)
    corner = videos.frames(tmp_path / "a.mp4")[:, :30, 200:250].mean(axis=(1, 2, 3))
    assert len(corner) == 9 and np.abs(np.diff(corner)).argmax() + 1 == 6


@pytest.mark.slow
@draws
@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="it hides EGL's drivers")
def test_a_machine_without_a_driver_is_told_what_to_install(tmp_path):
    hidden = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    done = command("video", SAMPLES / "rifle.blend", "--clip", "reload", "-o", tmp_path / "a.mp4", env=hidden)
    assert done.returncode == 2 and "install EGL" in done.stderr and not list(tmp_path.iterdir())
