"""What the search for keys between frames needs to know of a rig. See core/export/in_betweens.py."""

import numpy as np

from ...core.export.in_betweens import Refiner
from ...core.maths.transforms import Array
from ..blender.key_survey import KeySurvey
from ..rig.rig import Rig
from ..rig.shapes import Shape
from ..rig.stage import Stage
from .tree import Tree

_TOLERANCE = 0.5e-3  # metres for each metre of rig; half of what the export's check allows between frames
_LEAST_REACH = 0.05  # of the rig's size, for a bone that carries nothing
_FLIP = 0.7  # a quaternion's component changes by more where its keys turn by half a circle or more


def may_curve(rig: Rig, survey: KeySurvey) -> bool:
    """Whether anything in a clip can do more between two keys than move evenly and turn the short way."""
    if not survey.is_straight or rig.has_mechanisms:
        return True
    for index in np.flatnonzero(~survey.is_level).tolist():
        channel = survey.curves[index].data_path.rpartition(".")[2]
        is_short_turn = channel == "rotation_quaternion" and survey.leaps[index] < _FLIP
        if not (is_short_turn or channel in ("location", "scale", "value")):
            return True
    return False


def refiner_for(stage: Stage, tree: Tree, shapes: list[Shape], heads: Array) -> Refiner:
    """Sets up the search for keys between frames. `heads` has each node's place in the base pose."""
    parents = [node.parent for node in tree.nodes[: len(tree.sources)]]
    posed = [shape.posed(stage) for shape in shapes]
    size = float(np.ptp(np.concatenate(posed or [heads]), axis=0).max()) or 1.0
    reaches = np.full(len(parents), _LEAST_REACH * size)
    for shape, points in zip(shapes, posed, strict=True):
        if shape.armature:
            skin = tree.skin(shape)
            vertices, places = np.nonzero(skin.weights)
            nodes, points = skin.joints[vertices, places], points[vertices]
        else:
            nodes = np.full(len(points), tree.sources.index((shape.obj, None)))
        np.maximum.at(reaches, nodes, np.linalg.norm(points - heads[nodes], axis=1))
    morphs = [
        np.linalg.norm(morph @ shape.world[:3, :3].T, axis=1).max()
        for shape in shapes
        for morph in shape.morphs
    ]
    return Refiner(parents, reaches, np.array(morphs), _TOLERANCE * size)
