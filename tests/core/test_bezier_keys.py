import numpy as np
import pytest
from gunfeel.core.maths.bezier_keys import fit_keys


def fitted(function, length, error=1e-3, **options):
    frames = np.arange(length * 8 + 1) / 8
    return fit_keys(
        frames, function(frames)[:, None], np.arange(length + 1) * 8, np.zeros(1), error, **options
    )


def drawn(keys):
    """Points on the curve, from the Bernstein form of its handles."""
    t = np.linspace(0, 1, 50)[:, None]
    gaps, a, d = np.diff(keys.frames), keys.values[:-1, 0], keys.values[1:, 0]
    b, c = a + keys.right[:-1, 0] * gaps / 3, d - keys.left[1:, 0] * gaps / 3
    values = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    return (keys.frames[:-1] + t * gaps).T.ravel(), values.T.ravel()


def test_a_cubic_needs_two_keys():
    keys = fitted(lambda f: (f / 40) ** 3 - f / 40, 40)
    assert keys.frames.tolist() == [0, 40]
    assert (keys.right[0, 0], keys.left[1, 0]) == pytest.approx((-1 / 40, 2 / 40))


def test_a_looping_wave_has_few_smooth_keys_and_no_seam():
    def wave(frames):
        return 0.05 * np.sin(2 * np.pi * frames / 30 + 1)

    keys = fitted(wave, 60, loop=True)
    frames, values = drawn(keys)
    assert np.abs(values - wave(frames)).max() < 1.01e-3 and len(keys.frames) <= 9
    assert keys.right[0] == keys.left[-1] != 0


def test_a_corner_breaks_its_handles_and_a_hold_stays_flat():
    keys = fitted(lambda f: 0.01 * np.clip(f - 10, 0, 7), 30)
    assert keys.frames.tolist() == [0, 10, 17, 30]
    assert keys.right[:3, 0] == pytest.approx([0, 0.01, 0]) and keys.left[1:, 0] == pytest.approx(
        [0, 0.01, 0]
    )


def test_a_jump_is_held_and_does_not_swing():
    keys = fitted(lambda f: 0.3 * (f > 4.4), 10)
    assert keys.frames[keys.holds[:, 0]].tolist() == [4]


def test_a_part_of_the_keys_is_the_same_curve():
    keys = fitted(lambda f: 0.05 * np.sin(f / 5), 60)
    frames, values = drawn(keys.between(7, 44))
    assert frames[[0, -1]].tolist() == [7, 44]
    assert values == pytest.approx(np.interp(frames, *drawn(keys)), abs=5e-5)
