import numpy as np
import pytest
from gunfeel.core.maths.random import Stream


def documented(seed, name, count):
    """The generator as docs/porting.md gives it, in wrapping 32-bit arithmetic."""

    def mix(x):
        x = (x ^ (x >> np.uint32(16))) * np.uint32(0x85EBCA6B)
        x = (x ^ (x >> np.uint32(13))) * np.uint32(0xC2B2AE35)
        return x ^ (x >> np.uint32(16))

    assert mix(np.uint32([1])) == 0x514E28B7  # MurmurHash3 of no bytes, with the seed 1
    fnv1a = {"a": 0xE40C292C, "foobar": 0xBF9CF968}[name]  # that hash's published test vectors
    key = mix(np.uint32([fnv1a]) ^ mix(np.uint32([seed])))
    return list(mix(key + np.arange(1, count + 1, dtype=np.uint32) * np.uint32(0x9E3779B9)) / 2**32)


@pytest.mark.parametrize("seed", [0, 1, 2**32 - 1])
@pytest.mark.parametrize("name", ["a", "foobar"])
def test_it_is_the_documented_generator(seed, name):
    stream = Stream(seed, name)
    assert (
        [stream.at(i) for i in range(9)] == [stream.uniform() for _ in range(9)] == documented(seed, name, 9)
    )


def test_streams_are_uniform_and_unrelated():
    streams = [Stream(0, "recoil"), Stream(0, "shake"), Stream(1, "recoil")]
    draws = np.array([[2 * stream.uniform() - 1 for _ in range(4001)] for stream in streams])
    across_seeds = [2 * Stream(seed, "recoil").at(0) - 1 for seed in range(4000)]
    rows = np.vstack([draws[:, 1:], draws[0, :-1], across_seeds])
    assert np.abs(np.sort(rows) - np.linspace(-1, 1, 4000)).max() < 0.062  # Kolmogorov's bound at 0.1%
    assert np.abs(np.corrcoef(rows) - np.eye(5)).max() < 0.06
