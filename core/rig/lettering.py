"""Capital letters of five by five dots, because Blender before 4.5 draws no text without a window."""

import numpy as np

from ..maths.transforms import Array

# Each character's five rows, from the top. A row is one digit in base 32, whose bits are its dots.
_GLYPHS = """
    A:ehvhh B:uhuhu C:fgggf D:uhhhu E:vgugv F:vgugg G:fgjhf H:hhvhh I:e444e J:722ic K:hisih L:ggggv M:hrlhh
    N:hpljh O:ehhhe P:uhugg Q:ehlid R:uhuih S:fge1u T:v4444 U:hhhhe V:hhha4 W:hhlrh X:ha4ah Y:ha444 Z:v248v
    0:ejlpe 1:4c44e 2:u1egv 3:u161u 4:iiv22 5:vgu1u 6:eguhe 7:v1244 8:ehehe 9:ehf1e .:00004 ,:00048 -:00e00
    +:04e40 _:0000v ?:e1604
"""
_ROWS = {entry[0]: entry[2:] for entry in _GLYPHS.split()} | {" ": "00000"}
_DOT = 2  # pixels


def lettered(text: str) -> Array:
    """The text as a mask of pixels. A character that has no glyph becomes a question mark."""
    rows = np.array(
        [[int(row, 32) for row in _ROWS.get(letter, _ROWS["?"])] for letter in f"{text.upper()} "]
    )
    dots = (rows.T[..., None] >> np.arange(5, -1, -1)) & 1
    return np.asarray(dots.reshape(5, -1)[:, :-6].repeat(_DOT, 0).repeat(_DOT, 1))
