"""Seeded random numbers that an engine can reproduce with 32-bit integers. See docs/porting.md."""

_MASK = 0xFFFFFFFF
MAX_SEED = _MASK


def _mix(x: int) -> int:
    """MurmurHash3's 32-bit finaliser."""
    x = ((x ^ (x >> 16)) * 0x85EBCA6B) & _MASK
    x = ((x ^ (x >> 13)) * 0xC2B2AE35) & _MASK
    return x ^ (x >> 16)


def _fnv1a(data: bytes) -> int:
    x = 0x811C9DC5
    for byte in data:
        x = ((x ^ byte) * 0x01000193) & _MASK
    return x


class Stream:
    """The numbers that a seed gives under one name. Drawing from one stream never affects another."""

    def __init__(self, seed: int, name: str) -> None:
        self._key = _mix(_fnv1a(name.encode()) ^ _mix(seed & _MASK))
        self._drawn = 0

    def at(self, index: int) -> float:
        """The stream's number at `index`, counted from 0, without drawing it."""
        return _mix((self._key + (index + 1) * 0x9E3779B9) & _MASK) / 2**32

    def uniform(self) -> float:
        """The next number, in [0, 1)."""
        self._drawn += 1
        return self.at(self._drawn - 1)
