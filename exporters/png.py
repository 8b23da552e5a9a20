"""Pixels as a PNG file."""

import struct
import zlib

import numpy as np

from ..core.maths.transforms import Array


def png_bytes(pixels: Array, quickly: bool = False) -> bytes:
    """Encodes a picture as a PNG file.

    `pixels` are rows of red, green and blue bytes, from the top. `quickly` gives a larger file.
    """
    height, width = pixels.shape[:2]
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))  # each starts with its filter, 0 for none
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes(), 1 if quickly else -1), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
