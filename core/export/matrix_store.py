"""Many nodes' matrices, which are sampled frame by frame and then read node by node."""

import tempfile

import numpy as np

from ..maths.transforms import Array

_IN_MEMORY = 64_000_000  # bytes; a ten-minute take of a rig with arms needs over a gigabyte


class MatrixStore:
    """Holds sampled matrices, in a temporary file once they outgrow memory. Use it in a `with` block."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._batches: list[tuple[int, int]] = []  # where each starts, and how many bytes a node has in it

    def __enter__(self) -> "MatrixStore":
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, matrices: Array) -> None:
        """Stores matrices shaped (samples, nodes, 4, 4). Add them all before reading any."""
        self._batches.append((self._file.tell(), matrices[:, 0].size * 8))
        self._file.write(np.ascontiguousarray(matrices.swapaxes(0, 1), float).data)

    def of_node(self, index: int) -> Array:
        content = bytearray(sum(size for _, size in self._batches))
        unfilled = memoryview(content)
        for start, size in self._batches:
            self._file.seek(start + index * size)
            unfilled = unfilled[self._file.readinto(unfilled[:size]) :]
        return np.frombuffer(content).reshape(-1, 4, 4)
