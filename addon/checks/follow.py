"""Finding what does not follow HP_Root, by moving HP_Root and looking."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from bpy.types import ID, Object
from mathutils import Matrix

from ...core.maths.transforms import Array, compose, transform_points
from ...core.rig import names
from ...core.rig.snapshot import Obstacle
from ..blender import actions, channels, relations
from ..blender.journal import Journal
from ..rig.rig import Rig
from ..rig.shapes import Shape
from ..rig.stage import Stage

Follower = tuple[Object, str | None]  # an object, or one of its bones
Influences = tuple[tuple[tuple[ID, str], float], ...]  # by each constraint's owner and path

_TOLERANCE = 2e-4  # of the gun's length


def find_obstacles(stage: Stage, shapes: list[Shape], length: float) -> list[Obstacle]:
    """Finds what stays behind when HP_Root moves.

    It looks in the base pose and in each state of the keyed constraints, since a hand-over shows only then.
    """
    rig = stage.rig
    followers = _followers(stage, shapes)
    misses: dict[Follower, float] = {}
    for influences in _keyed_influences(rig):
        with Journal() as journal:
            journal.callback(stage.play, None)
            for (owner, path), influence in influences:
                journal.remember(owner, path)
                channels.write(owner, path, (influence,))
            misses = _poke(stage, followers, length or 1.0, journal) | misses
    blamed = {_culprit(follower, misses, rig.main): miss for follower, miss in reversed(misses.items())}
    obstacles: dict[Any, Obstacle] = {}
    for follower, miss in reversed(blamed.items()):
        obstacle = _explain(stage, follower, miss)
        # One finding for a pair of arms is enough.
        obstacles.setdefault(follower if follower[0] == rig.main else follower[0], obstacle)
    return list(obstacles.values())


def _keyed_influences(rig: Rig) -> list[Influences]:
    """The base pose, and each way in which the clips' keys switch constraints on and off together."""
    states: dict[Influences, None] = {(): None}
    owners = {owner for owner, path in rig.base if path.endswith(".influence")}
    for clip in rig.clips:
        curves = {
            (track.owner, curve.data_path): curve
            for track in clip.tracks
            if track.owner in owners
            for curve in track.curves()
            if curve.data_path.endswith(".influence") and (track.owner, curve.data_path) in rig.base
        }
        for frame in sorted({frame for curve in curves.values() for frame in actions.keys(curve)[:, 0]}):
            states[tuple((place, float(curve.evaluate(frame) > 0.5)) for place, curve in curves.items())] = (
                None
            )
    return list(states)


def rides_on_arms(rig: Rig) -> bool:
    """Whether the gun's whole armature object is parented or constrained to another armature."""
    main, others = rig.main, set(rig.armatures[1:])
    placed_by = [target for c in main.constraints if not c.mute for target, _ in relations.targets(c)]
    return any(relations.depends_on(obj, others, main) for obj in (*placed_by, main.parent) if obj)


def _followers(stage: Stage, shapes: list[Shape]) -> list[Follower]:
    """What must follow and is attached where it should be. Other rules report the rest."""
    main = stage.rig.main
    found: list[Follower] = [(main, names.HP_ROOT)]
    found += [(main, bone.name) for bone in main.data.bones if names.is_spec_bone(bone.name)]
    for shape in shapes:
        if shape.armature:
            found += [(shape.armature, bone) for bone in shape.vertices_by_bone()]
        elif not is_loose(shape.obj, main):
            found.append((shape.obj, None))
    return [
        (obj, bone)
        for obj, bone in dict.fromkeys(found)
        if obj != main or relations.is_under(main.data.bones[bone or ""], names.HP_ROOT)
    ]


def is_loose(obj: Object, main: Object) -> bool:
    """Whether nothing ties a rigid part to HP_Root or to the arms."""
    for link in (obj, *relations.ancestors(obj)):
        if link == main:
            return True
        if relations.hangs_under_hp_root(link, main) or link.type == "ARMATURE":
            return False
        if link.parent and link.parent_type.startswith("VERTEX") and relations.skin_of(link.parent):
            return False
        targets = [target for c in link.constraints if not c.mute for target in relations.targets(c)]
        if any(bone or relations.hangs_under_hp_root(target, main) for target, bone in targets):
            return False
    return True


def _poke(stage: Stage, followers: list[Follower], length: float, journal: Journal) -> dict[Follower, float]:
    def matrices() -> dict[Follower, Array]:
        stage.go(0)
        every = [*followers, *(parent for follower in followers for parent in _parents(follower))]
        return {(obj, bone): stage.matrix_of(obj, bone) for obj, bone in set(every)}

    before = matrices()
    root, pose_bone = before[followers[0]], stage.rig.main.pose.bones[names.HP_ROOT]
    scale = max(float(np.linalg.norm(root[:3, 0])), 1e-12)
    move = compose(np.array([0.02, -0.04, 0.03]) * length / scale, (1, 0.02, -0.03, 0.04))
    for name in channels.REST:
        journal.remember(pose_bone, name)
    pose_bone.matrix_basis = pose_bone.matrix_basis @ Matrix(move.tolist())
    after = matrices()

    expected = root @ move @ np.linalg.pinv(root)
    corners = root[:3, 3] + np.array([[0, 0, 0], *np.eye(3)]) * length / 2
    misses = {}
    for follower, matrix in before.items():
        if abs(np.linalg.det(matrix)) > 1e-18:
            moved = transform_points(after[follower] @ np.linalg.inv(matrix), corners)
            misses[follower] = float(
                np.linalg.norm(moved - transform_points(expected, corners), axis=1).max()
            )
    failed = {follower: miss for follower, miss in misses.items() if miss > _TOLERANCE * length}
    ordered = [s for follower in followers if follower in failed for s in (follower, *_parents(follower))]
    return {follower: failed[follower] for follower in ordered if follower in failed}


def _parents(follower: Follower) -> Iterator[Follower]:
    """The follower's parents, the nearest first, up to HP_Root."""
    obj, bone = follower
    while bone != names.HP_ROOT and (bone or obj.parent):
        if bone:
            above = obj.data.bones[bone].parent
            bone = above.name if above else None
        else:
            obj, bone = cast(Object, obj.parent), relations.parent_bone(obj)
        yield obj, bone


def _culprit(follower: Follower, misses: dict[Follower, float], main: Object) -> Follower:
    """The topmost of the follower and its parents that fails."""
    for parent in _parents(follower):
        if parent not in misses or parent == (main, None):
            break
        follower = parent
    return follower


def _explain(stage: Stage, follower: Follower, miss: float) -> Obstacle:
    obj, bone = follower
    main, others = stage.rig.main, set(stage.rig.armatures[1:])
    holder = obj.pose.bones[bone] if bone else obj
    active = [constraint for constraint in holder.constraints if not constraint.mute]
    targets = [target for constraint in active for target in relations.targets(constraint)]
    prefix = channels.bone_path(bone) + "." if bone else ""
    causes = [f"its constraint '{constraint.name}' overrides the move" for constraint in active[-1:]]
    if any(prefix + name in relations.driven_paths(obj) for name in channels.REST):
        causes.append("a driver sets its transform")
    if bone and not (holder.bone.use_inherit_rotation and holder.bone.inherit_scale != "NONE_LEGACY"):
        causes.append("it does not inherit rotation")
    if bone == names.HP_ROOT and not holder.bone.use_local_location:
        causes.append("its Local Location is off")
    if bone == names.HP_ROOT and holder.bone.use_connect:
        return Obstacle(obj.name, bone, "it is connected to its parent", miss, ("disconnect", bone))

    is_arms = obj != main and relations.depends_on(obj, others, main)
    rides_arms = any(target != main and relations.depends_on(target, others, main) for target, _ in targets)
    moves_twice = any(constraint.type == "CHILD_OF" for constraint in active) and all(
        _moves_with_hp_root(target, name, main) for target, name in targets
    )
    if is_arms or rides_arms or moves_twice:
        cause = causes[0] if causes else f"it does not hang from {names.HP_ROOT}"
        return Obstacle(obj.name, bone, cause, miss, ("carry",), in_export=False)
    return Obstacle(obj.name, bone, " and ".join(causes) or "a constraint on a bone near it holds it", miss)


def _moves_with_hp_root(obj: Object, bone: str, main: Object) -> bool:
    if obj == main:
        return bone in main.data.bones and relations.is_under(main.data.bones[bone], names.HP_ROOT)
    return relations.hangs_under_hp_root(obj, main)
