"""Renders docs/images/hands.png, by adding arms to three samples: `python tools/render_hands.py`.

It needs gunfeel[bpy] and Pillow.
"""

import os
import sys

from gunfeel import api
from PIL import Image  # type: ignore[import-not-found, unused-ignore]
from render_samples import (  # type: ignore[import-not-found, unused-ignore]
    PAGE,
    ROOT,
    add_card,
    load,
    look_at,
)

CARDS = (
    ("pistol", (0, 0.02, -0.01), (-1, 0.5, 0.25), 0.36, (0, 0, 330, 320)),
    ("rifle", (0, 0.14, 0.02), (1, 0.35, 0.1), 0.62, (338, 0, 430, 320)),
    ("shotgun", (0, 0.17, -0.01), (-1, -0.45, 0.45), 0.66, (776, 0, 430, 320)),
)

if __name__ == "__main__":
    page = Image.new("RGB", (1206, 320), PAGE)
    for name, centre, side, span, box in CARDS:
        load(name)
        api.add_arms(api.find_rig())
        look_at(centre, side, span)
        add_card(page, box, name.title())
    page.save(ROOT / "docs" / "images" / "hands.png", optimize=True)
    sys.stdout.flush()
    os._exit(0)  # bpy 4.2 can crash, and 4.5 hang, at interpreter exit
