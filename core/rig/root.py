"""Finding a character's root bone on anyone's rig."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from .names import words
from .snapshot import Bone

_ROOT_WORDS = {"root", "master", "traj", "trajectory", "reference"}
_HIP_WORDS = {"hip", "pelvis", "cog", "torso", "spine"}
_WRAPPER = "_rootJoint"  # what Sketchfab puts above every skeleton
_GROUND, _SAME_PLACE = 0.15, 0.02  # of the skeleton's size


class Roots(NamedTuple):
    root: str | None  # the bone on the ground that carries the body, if there is one
    hips: str | None  # without one, the top bone of the body
    size: float  # of the skeleton, in metres
    may_guess: bool = True  # whether hips that get somewhere count as root motion


def find_roots(bones: Mapping[str, Bone], deforming: Collection[str]) -> Roots:
    """The bone whose travel is the character's. A name says little, since some rigs call the hips `root`.

    Of several top bones, that with the most of the body under it counts. Of a stack of bones on the ground
    the last counts, since it moves with all of them.
    """
    if not bones:
        return Roots(None, None, 0.0)
    heads = {name: bone.rest[:3, 3] for name, bone in bones.items()}
    points = np.array([*heads.values()])
    size, floor = float(np.ptp(points, axis=0).max()), float(points[:, 2].min())
    children: dict[str | None, list[str]] = {}
    families = {name: [0, 0] for name in bones}  # how many deforming bones and bones each has under it
    for name, bone in bones.items():
        children.setdefault(bone.parent, []).append(name)
        above: str | None = name
        while above is not None:
            families[above][0] += name in deforming
            families[above][1] += 1
            above = bones[above].parent

    def largest(parent: str | None) -> str | None:
        return max(children.get(parent, ()), key=families.__getitem__, default=None)

    def is_on_ground(name: str) -> bool:
        return heads[name][2] - floor <= _GROUND * size and not words(name) & _HIP_WORDS

    top = largest(None) or ""
    top = largest(top) or top if top == _WRAPPER else top
    if not is_on_ground(top):
        # Some rigs keep their root beside the hips, and move both.
        beside = (name for name in children[None] if name != _WRAPPER and words(name) & _ROOT_WORDS)
        root = next((name for name in beside if is_on_ground(name) and "ik" not in words(name)), None)
        return Roots(root, None if root else top, size)
    while (child := largest(top)) and is_on_ground(child) and 2 * families[child][0] > families[top][0]:
        if np.linalg.norm(heads[child] - heads[top]) > _SAME_PLACE * size:
            break
        top = child
    return Roots(top, None, size)
