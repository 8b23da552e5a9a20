"""The constraints that keep a hand on the gun."""

from typing import Any

import numpy as np
from bpy.types import Object, PoseBone
from mathutils import Matrix

from ....core.errors import AssetError
from ....core.rig import names
from ...blender import relations
from ...blender.journal import Journal
from ...rig.base_pose import Pose
from ...rig.rig import Rig
from ...rig.stage import Stage
from ..points import Anchor

HOLD, IN_REACH = "Hold Gun", "Stay In Reach"


def grip_bone(armature: Object, control: PoseBone, side: str) -> PoseBone | None:
    """The bone of the gun that a rigger has made a hand copy. Any other tie to the gun is an error."""
    for constraint in reversed(control.constraints):
        outside = [found for found in relations.targets(constraint) if found[0] != armature]
        if constraint.mute or not constraint.influence or constraint.name == HOLD or not outside:
            continue
        target, name = outside[0]
        bone = target.pose.bones.get(name) if name and relations.is_editable(target) else None
        is_mere_place = bone and not (bone.bone.use_deform or bone.children or bone.constraints)
        if is_mere_place and constraint.type == "COPY_TRANSFORMS" and constraint.influence == 1:
            return bone
        raise AssetError(
            f"The {side} hand is already held by the constraint '{constraint.name}' on {control.name}. "
            "Remove or disable that, and try again."
        )
    return None


def check_gun_leads(rig: Rig, armature: Object, body: Anchor) -> None:
    bone = body.obj.pose.bones[body.bone] if body.bone else None
    carriers = [body.obj, *relations.ancestors(body.obj), *([bone, *bone.parent_recursive] if bone else ())]
    targets = (
        t for holder in carriers for c in holder.constraints if not c.mute for t, _ in relations.targets(c)
    )
    rides = armature != rig.main and (
        armature in carriers or any(relations.depends_on(target, {armature}, rig.main) for target in targets)
    )
    if rides or (bone and body.obj == armature and any(names.is_arm(b.name) for b in bone.parent_recursive)):
        raise AssetError(
            "The gun follows a hand here, so a hand cannot also follow the gun. "
            "Pose the hand yourself, and press Set Base Pose."
        )


def tie(stage: Stage, armature: Object, control: PoseBone, anchor: Anchor, journal: Journal) -> Pose:
    """Makes a control ride on a part of the gun. In the base pose that moves nothing, so keys still fit.

    Returns what the base pose must hold for it.
    """
    hold = _constraint(control, "CHILD_OF", HOLD, journal)
    # On a bone, Child Of takes the place of the armature's own matrix.
    inverse = np.linalg.inv(stage.matrix_of(anchor.obj, anchor.bone)) @ stage.world(armature)
    for name, value in (
        ("target", anchor.obj),
        ("subtarget", anchor.bone or ""),
        ("inverse_matrix", Matrix(inverse.tolist())),
        ("set_inverse_pending", False),
        ("mute", False),
    ):
        journal.set(hold, name, value)
    journal.set(hold, "influence", 1.0)
    stage.go(0)
    return {(armature, hold.path_from_id("influence")): (1.0,)}


def keep_in_reach(
    armature: Object, shoulder: PoseBone, control: PoseBone, reach: float, journal: Journal
) -> None:
    """Draws the shoulder after a hand that a clip takes farther away than the arm is long."""
    if shoulder.bone.use_connect or any(c.name != IN_REACH for c in shoulder.constraints):
        return
    limit = _constraint(shoulder, "LIMIT_DISTANCE", IN_REACH, journal)
    for name, value in (("target", armature), ("subtarget", control.name), ("distance", 0.985 * reach)):
        journal.set(limit, name, value)


def _constraint(bone: PoseBone, kind: Any, name: str, journal: Journal) -> Any:
    if name not in bone.constraints:
        constraint = bone.constraints.new(kind)
        constraint.name = name
        journal.callback(bone.constraints.remove, constraint)
    return bone.constraints[name]
