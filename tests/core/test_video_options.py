from fractions import Fraction

import pytest
from gunfeel.core.errors import InputError
from gunfeel.core.preview.video_options import VideoOptions, check_video_output


@pytest.mark.parametrize(
    ("fps", "scene", "exact"),
    [
        (29.97, 24, Fraction(30000, 1001)),
        (23.976, 24, Fraction(24000, 1001)),
        (None, 60 / 1.001, Fraction(60000, 1001)),
        (None, 25, 25),
        (1, 24, 1),
        (12.5, 24, Fraction(25, 2)),
        (None, 1000, 240),
    ],
)
def test_the_rate_is_exact(fps, scene, exact):
    assert VideoOptions(fps=fps).rate(scene) == exact


def test_both_ends_of_a_clip_get_a_frame():
    assert VideoOptions().count_frames(66 / 30, 30) == 67
    assert VideoOptions(speed=0.25).count_frames(1, 24) == 97
    assert VideoOptions().count_frames(0, 24) == 1
    assert VideoOptions(width=853, height=479).size == (854, 480)


@pytest.mark.parametrize(
    "values",
    [{"width": 10**6}, {"height": 0}, {"fps": 0}, {"fps": float("nan")}, {"speed": 0}, {"width": 99.5}],
)
def test_an_absurd_value_is_refused_by_name(values):
    with pytest.raises(InputError, match=next(iter(values))):
        VideoOptions(**values)


@pytest.mark.parametrize(
    ("values", "seconds", "words"),
    [
        ({"speed": 0.1}, 61, "610 s"),
        ({"fps": 60}, 400, "24,001 frames"),
        ({"width": 3840, "height": 2160}, 100, "2,000"),
    ],
)
def test_too_long_a_video_is_refused(values, seconds, words):
    assert VideoOptions().count_frames(600, 30) == 18_001
    with pytest.raises(InputError, match=words):
        VideoOptions(**values).count_frames(seconds, 30)


def test_only_a_video_is_replaced(tmp_path):
    (tmp_path / "folder.mp4").mkdir()
    (tmp_path / "gun.blend").write_bytes(b"BLENDER")
    for name, words in (
        ("gun.blend", r"\.mp4"),
        ("folder.mp4", "a folder"),
        ("gun.blend/a.mp4", "is a file"),
    ):
        with pytest.raises(InputError, match=words):
            check_video_output(tmp_path / name)
    check_video_output(tmp_path / "new" / "A.MP4")
