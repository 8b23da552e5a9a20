"""Judging a guess against a generated gun's true answers."""

import numpy as np
from gunfeel.core.rig.guess import Hints, guess_gun

from . import gun_family


def off_line(point, start, end):
    return np.linalg.norm(np.cross(point - start, end - start)) / np.linalg.norm(end - start)


def is_crossed(triangles, start, end):
    """Whether a segment passes through a triangle, by solving for the crossing."""
    a, b, c = np.moveaxis(triangles, 1, 0)
    systems = np.stack([b - a, c - a, np.broadcast_to(start - end, a.shape)], axis=-1)
    solvable = np.abs(np.linalg.det(systems)) > 1e-15
    u, v, t = np.linalg.solve(systems[solvable], (start - a)[solvable, :, None])[..., 0].T
    return bool(((u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0) & (t < 1)).any())


def mistakes(gun, axes, muzzle, grip, iron, optical):
    """The names of what is wrong in a guess, which is given in the gun's own frame."""
    opaque = np.concatenate([part for name, part in gun.parts.items() if name not in gun.glass])
    over_the_aim = iron[0] + (iron[1] + (0, 0, 0.001) - iron[0]) * 3
    is_right = {
        "barrel": axes[1, 1] > 0.999,
        "up": axes[2, 2] > 0.999,
        # A warhead's tip is as good a muzzle as the mouth of its tube.
        "muzzle": np.linalg.norm((muzzle - gun.muzzle) * (1, gun.style != "warhead", 1)) < 0.006,
        "grip": np.linalg.norm(grip - gun.grip) < 0.04,
        "scope": (gun.scope is None) == (optical is None)
        and all(off_line(lens, *optical) < 0.003 for lens in gun.scope or ()),
        # Iron sights behind a scope's mount may be blocked, which is a finding.
        "sight": all(off_line(point, *iron) < 0.003 for point in gun.iron or ())
        and (bool(gun.iron and gun.scope) or not is_crossed(opaque, iron[0], over_the_aim)),
    }
    return {name for name, right in is_right.items() if not right}


def judged(seed):
    """The mistakes and doubts of a guess from the bare shape and the length, at any turn and scale."""
    gun, matrix = gun_family.generate(seed), gun_family.placed(seed)
    triangles = np.concatenate(list(gun.parts.values())) @ matrix[:3, :3].T + matrix[:3, 3]
    glass = np.concatenate([np.full(len(part), name in gun.glass) for name, part in gun.parts.items()])
    guess = guess_gun(triangles, Hints(glass=glass), real_length=gun.length)
    back = np.linalg.inv(matrix)

    def local(points):
        return None if points is None else np.asarray(points) @ back[:3, :3].T + back[:3, 3]

    axes = back[:3, :3] @ guess.axes / np.cbrt(np.linalg.det(back))
    return mistakes(
        gun, axes, *map(local, (guess.muzzle, guess.grip, guess.iron, guess.optical))
    ), guess.doubts
