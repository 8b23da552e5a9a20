"""Turning a grasp into values on an arm's controls and fingers."""

from typing import Any, cast

import numpy as np
from bpy.types import Object, PoseBone
from mathutils import Matrix, Quaternion

from ....core.maths.transforms import Array, rigid, unit
from ....core.rig.hands.anatomy import Arm
from ....core.rig.hands.stance import Stance
from ...blender import channels, relations
from ...rig.base_pose import Pose
from ...rig.hands import handle_of, reach_of
from ...rig.stage import Stage
from .controls import shoulder_control

_COPYING = ("COPY_TRANSFORMS", "COPY_ROTATION")


class Poser:
    """Poses one arm on a stage, and keeps the values in `pose`. Matrices are in the world, in metres."""

    def __init__(self, stage: Stage, armature: Object, arm: Arm) -> None:
        self.stage, self.armature, self.arm = stage, armature, arm
        self.pose: Pose = {}
        self.bones = bones = armature.pose.bones
        reach = reach_of(armature, arm.hand)
        assert reach is not None
        holder, ik = reach
        self.control = bones[handle_of(bones[ik.subtarget])]
        has_pole = ik.pole_target == armature and ik.pole_subtarget in bones
        self.pole = bones[handle_of(bones[ik.pole_subtarget])] if has_pole else None
        top = [holder, *holder.parent_recursive][
            : ik.chain_count + (not ik.use_tail) if ik.chain_count else None
        ][-1]
        self.shoulder: PoseBone = bones.get(shoulder_control(arm.side)) or top

    def rest(self, bone: str) -> Array:
        return self.stage.world(self.armature) @ relations.array(self.bones[bone].bone.matrix_local)

    def now(self, bone: str) -> Array:
        return self.stage.bone(self.armature, bone)

    def place_arm(self, stance: Stance) -> None:
        for bone, place in ((self.shoulder, stance.shoulder), (self.pole, stance.pole)):
            if bone and not bone.bone.use_connect:
                matrix = self.now(bone.name)
                matrix[:3, 3] = place
                self._write(bone, "location", self._basis(bone, matrix).translation)
                self.stage.go(0)
        if self.pole is None:  # IK then bends the arm in the plane that it starts in
            wanted = _plane(stance.shoulder, stance.pole, self.now(self.control.name)[:3, 3])
            self._turn_from_rest(self.shoulder, wanted @ _plane(*self.arm.joints).T)
            self.stage.go(0)

    def place_hand(self, move: Array, by: PoseBone) -> None:
        """Moves the hand from rest by this matrix. `by` is its control, or a bone which that copies."""
        basis = self._basis(by, move @ self.rest(self.control.name))
        self._write(by, "location", basis.translation)
        self._turn(by, basis.to_quaternion())
        self.stage.go(0)

    def settle_wrist(self, move: Array) -> None:
        """Shares out the wrist's twist, and turns a hand that its control only places."""
        hand = self.bones[self.arm.hand]
        if not any(constraint.type in _COPYING and not constraint.mute for constraint in hand.constraints):
            self._aim(hand.name, move[:3, :3])
            self.stage.go(0)
        else:
            self._share_twist()

    def bend_digits(self, turns: Array) -> None:
        """Turns each digit's bones from rest by these rotations."""
        for segment in range(3):
            for digit, turn in zip(self.arm.digits, turns[:, segment], strict=True):
                if segment < len(digit.bones):
                    self._aim(digit.bones[segment], turn)
            self.stage.go(0)

    def _aim(self, name: str, turn: Array) -> None:
        """Turns a bone from rest. In a control rig, that is done to the control which it copies."""
        line = [self.bones[name]]
        for bone in line:
            copied = (c for c in bone.constraints if c.type in _COPYING and not c.mute and c.influence == 1)
            found = [
                self.bones.get(b) for c in copied for obj, b in relations.targets(c) if obj == self.armature
            ]
            line += [other for other in found[:1] if other and other not in line]
        self._turn_from_rest(self.bones[handle_of(line[-1])], turn)

    def _turn_from_rest(self, bone: PoseBone, turn: Array) -> None:
        matrix = self.now(bone.name)
        matrix[:3, :3] = turn @ self.rest(bone.name)[:3, :3]
        self._turn(bone, self._basis(bone, matrix).to_quaternion())

    def _share_twist(self) -> None:
        """Lets the forearm take some of the hand's twist, which would otherwise all pinch the wrist."""
        fore, hand = [self.bones[name] for name in self.arm.fore], self.arm.hand
        if any(c.type != "IK" and not c.mute for bone in fore for c in bone.constraints):
            return  # the rig has its own way
        swings = [bone.matrix_basis.to_quaternion().to_swing_twist("Y")[0] for bone in fore]
        for bone, swing in zip(fore, swings, strict=True):
            self._turn(bone, swing)
        self.stage.go(0)
        at_rest, now = (
            np.linalg.inv(rigid(at(fore[-1].name))) @ rigid(at(hand)) for at in (self.rest, self.now)
        )
        twist = Matrix((now @ np.linalg.inv(at_rest)).tolist()).to_quaternion().to_swing_twist("Y")[1]
        twist = (twist + np.pi) % (2 * np.pi) - np.pi
        for bone, swing in zip(fore, swings, strict=True):
            self._turn(bone, swing @ Quaternion((0, 1, 0), twist / (len(fore) + 0.7)))
        self.stage.go(0)

    def _basis(self, bone: PoseBone, world: Array) -> Matrix:
        """The bone's own transform that gives it this matrix, before its constraints."""
        armature = cast(Object, bone.id_data)
        into, above = np.linalg.inv(self.stage.world(armature)), {}
        if parent := bone.parent:
            above["parent_matrix"] = Matrix((into @ self.stage.bone(armature, parent.name)).tolist())
            above["parent_matrix_local"] = parent.bone.matrix_local
        matrix = Matrix((into @ world).tolist())
        return bone.bone.convert_local_to_pose(matrix, bone.bone.matrix_local, invert=True, **above)

    def _turn(self, bone: PoseBone, turn: Quaternion) -> None:
        name, values = channels.rotation_property(bone), turn[:]
        if name == "rotation_euler":
            values = turn.to_euler(bone.rotation_mode)[:]
        elif name == "rotation_axis_angle":
            values = (turn.angle, *turn.axis[:])
        self._write(bone, name, values)

    def _write(self, bone: PoseBone, name: str, values: Any) -> None:
        channel = cast(Object, bone.id_data), channels.bone_path(bone.name, name)
        channels.write(*channel, tuple(values))
        self.pose[channel] = channels.read(*channel) or ()


def _plane(shoulder: Array, elbow: Array, wrist: Array) -> Array:
    """An arm's axes: from the shoulder to the wrist, the elbow's hinge, and square to both."""
    line, hinge = unit(wrist - shoulder), unit(np.cross(wrist - shoulder, elbow - shoulder))
    return np.column_stack([line, hinge, np.cross(line, hinge)])
