"""Looking through each sight for parts of the gun that hide the view."""

from collections.abc import Iterator

import numpy as np

from ...core.rig.sight_view import hidden_share, lenses
from ...core.rig.snapshot import Blockage, Bone
from . import body

_BLOCKED = 0.7  # of the view; a hood or a thin post may take some


def find_blockages(pieces: list[body.Piece], bones: dict[str, Bone]) -> Iterator[Blockage]:
    if not pieces:
        return
    is_opaque = ~body.glass_of(pieces)
    triangles = body.triangles_of(pieces)[is_opaque]
    owners = np.repeat(np.arange(len(pieces)), [len(piece.triangles) for piece in pieces])[is_opaque]
    for name, (camera, eye, aim, up) in body.sight_lines(bones).items():
        share, hiding = hidden_share(triangles, eye, aim, up)
        if share > _BLOCKED:
            is_lens = lenses(triangles, eye, aim, up) if name != "iron" else np.zeros(len(triangles), bool)
            rest, behind = hidden_share(triangles[~is_lens], eye, aim, up)
            owner = owners[~is_lens][behind] if rest > _BLOCKED else owners[hiding]
            yield Blockage(camera, pieces[owner].obj.name, is_lens=rest <= _BLOCKED)
