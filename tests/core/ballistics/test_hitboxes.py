import numpy as np
import pytest
from gunfeel.core.ballistics.capsule import Capsule
from gunfeel.core.ballistics.hitboxes import Hitbox, Target
from gunfeel.core.data.node import from_data
from gunfeel.core.data.params import read, to_data
from gunfeel.core.errors import AssetError
from hypothesis import example, given, settings
from hypothesis import strategies as st

points = st.tuples(*[st.floats(-1, 1)] * 3)
ARM = Hitbox("arm", "upper_arm", (0, 0, 0), (0, 1, 0), 0.1, 0.75)


@settings(max_examples=200)
@given(points, points, st.floats(0.05, 1), points, points.filter(lambda p: np.linalg.norm(p) > 0.1))
@example((0, 0, 0), (0, 1, 0), 0.5, (0.2, -1, 0), (0, 1, 0))
@example((0, 0, 0), (0, 1, 0), 0.5, (0.6, -1, 0), (0, 1, 0))
@example((0, 0, 0), (0, 1, 0), 0.5, (1, 0.5, 0), (1, 0, 0))
@example((0, 0, 0), (0, 0, 0), 0.5, (0, 0, 0), (1, 0, 0))
def test_the_span_holds_just_the_points_that_brute_force_finds_inside(start, end, radius, origin, toward):
    direction = np.array(toward) / np.linalg.norm(toward)
    along = np.linspace(-5, 5, 301)
    line = origin + along[:, None] * direction
    depth = radius - np.linalg.norm(line[:, None] - np.linspace(start, end, 200), axis=2).min(axis=1)
    span = Capsule(start, end, radius / 2).span(origin, tuple(direction.tolist()), radius / 2)
    inside = (along >= span[0]) & (along <= span[1]) if span else np.zeros(len(along), bool)
    assert inside[depth > 1e-3].all()
    assert not inside[depth < -1e-3].any()


def test_a_hitbox_moves_turns_and_scales_with_its_bone():
    matrix = [[0, -2, 0, 5], [2, 0, 0, 6], [0, 0, 2, 7], [0, 0, 0, 1]]
    assert Target("a", [ARM], {"upper_arm": matrix}).placed == [(ARM, ((5, 6, 7), (3, 6, 7), 0.2))]


def test_a_stretched_limb_gets_no_thicker():
    assert Target("a", [ARM], {"upper_arm": np.diag([1, 3, 1, 1])}).placed[0][1][1:] == ((0, 3, 0), 0.1)


def test_a_bone_scaled_to_nothing_has_no_hitbox():
    assert Target("a", [ARM], {"upper_arm": np.diag([0, 0, 0, 1])}).placed == []


def test_a_missing_bone_is_named_with_the_nearest():
    with pytest.raises(AssetError, match=r"knight: .*'upper_arm'.*Did you mean 'upper_arm.L'"):
        Target("knight", [ARM], {"upper_arm.L": np.eye(4)})


def test_a_hitbox_survives_as_plain_data():
    assert read(Hitbox, from_data(to_data(ARM), "manifest")) == ARM
