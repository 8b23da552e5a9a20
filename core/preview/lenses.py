"""Turning a scope's opaque lenses to glass, so that the preview can aim through it."""

import numpy as np

from ..feel.geometry import Geometry
from ..rig.sight_view import lenses
from .figure import Figure
from .picture import Material, Mesh, Part
from .solids import merged

_GLASS = Material((0.5, 0.65, 0.75), roughness=0.2, alpha=0.03)


def with_clear_lenses(figure: Figure, geometry: Geometry) -> Mesh:
    """The figure's mesh, with what lies across each scope's line of view made clear."""
    iron, *others = geometry.sights
    scopes = [sight for sight in others if (sight.camera, sight.aim) != (iron.camera, iron.aim)]
    if not (scopes and figure.mesh.parts):
        return figure.mesh
    posed = figure.vertices(figure.worlds(figure.pose([]), np.eye(4))).reshape(-1, 3, 3)
    is_lens = np.any(
        [lenses(posed, np.array(s.camera), np.array(s.aim), np.eye(3)[2]) for s in scopes], axis=0
    )
    ends = np.cumsum([len(part.positions) for part in figure.mesh.parts])
    parts = []
    for part, marks in zip(figure.mesh.parts, np.split(is_lens.repeat(3), ends[:-1]), strict=True):
        corners = marks & (part.material.alpha >= 0.9)
        for material, chosen in ((part.material, ~corners), (_GLASS, corners)):
            parts += [Part(material, *(column[chosen] for column in part[1:]))] if chosen.any() else []
    return merged(parts)
