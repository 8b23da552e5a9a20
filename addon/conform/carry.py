"""Making feel on HP_Root move arms, gun and loose parts as one in Blender, and leave the cameras still."""

from typing import Any

import numpy as np
from bpy.types import ChildOfConstraint, Object

from ...core.rig.names import HP_ROOT, ROOT
from ..blender import channels, relations
from ..blender.relations import array
from ..checks import follow
from .edit import Edit
from .skeleton import STILL_TWIN, add_bone, bone_moves, listed, renew_hp_root, set_bone_parent

STEP_OUT = "Gunfeel Step Out"

_RIDING = ("CHILD_OF", "COPY_TRANSFORMS", "ARMATURE", "FOLLOW_PATH")


def carry(edit: Edit) -> None:
    rig, main = edit.rig, edit.rig.main
    rides = follow.rides_on_arms(rig)
    if is_needed(edit) and bone_moves(rig, HP_ROOT):
        renew_hp_root(edit, "clips move it, and arms or parts that hang from HP_Root must not get that too")
    if rides:
        _move_ride_to_a_bone(edit)
    if stragglers := _stragglers(edit):
        edit.reparent(stragglers, main, HP_ROOT)
        edit.done.append(f"Parented {listed([repr(obj.name) for obj in stragglers])} to {HP_ROOT}.")
    for obj, holder, constraint in _doubled(edit):
        _step_out(edit, obj, holder, constraint)


def is_needed(edit: Edit) -> bool:
    return follow.rides_on_arms(edit.rig) or bool(_stragglers(edit) or _doubled(edit))


def sync_twin(bones: Any) -> None:
    if STILL_TWIN in bones:
        root = bones[HP_ROOT]
        add_bone(
            bones, STILL_TWIN, root.parent.name if root.parent else None, array(root.matrix), root.length / 4
        )


def _stragglers(edit: Edit) -> list[Object]:
    """The topmost objects that feel would leave behind."""
    rig, main = edit.rig, edit.rig.main
    above = {main, *relations.ancestors(main)}
    found = []
    for obj in rig.objects:
        if obj in above or obj.library or obj.type == "CAMERA" or relations.skin_of(obj) == main:
            continue
        is_top = obj.parent is None or obj.parent in above or relations.skin_of(obj.parent) == main
        if is_top and not relations.hangs_under_hp_root(obj, main) and not _rides_the_gun(edit, obj):
            found.append(obj)
    return [obj for obj in found if not _is_on_a_camera(obj, main)]


def _is_on_a_camera(obj: Object, main: Object) -> bool:
    return (relations.hangs_from(obj, main) or "").startswith("HP_Camera_") and not relations.has_surface(obj)


def _rides_the_gun(edit: Edit, obj: Object) -> bool:
    """Whether a constraint that is always on already hands the feel to the object."""
    for constraint in obj.constraints:
        keyed = (obj, constraint.path_from_id("influence")) in edit.rig.base
        if constraint.type in _RIDING and not constraint.mute and constraint.influence == 1 and not keyed:
            targets = relations.targets(constraint)
            if targets and all(_will_follow(edit, *target) for target in targets):
                return True
    return False


def _will_follow(edit: Edit, obj: Object, bone: str) -> bool:
    main = edit.rig.main
    if obj == main:
        return bone in main.data.bones and relations.is_under(main.data.bones[bone], HP_ROOT)
    stays = obj.library or obj.type == "CAMERA" or obj in relations.ancestors(main)
    return obj in edit.rig.objects and not stays


def _doubled(edit: Edit) -> list[tuple[Object, Any, Any]]:
    """Child Of constraints whose owner gets the feel twice: from its parent, and from the target."""
    main, found = edit.rig.main, []
    for obj in edit.rig.objects:
        for holder, constraint in relations.constraints(obj):
            if not isinstance(constraint, ChildOfConstraint) or not constraint.target or obj.library:
                continue
            # Another armature's bones are safe: there Child Of works relative to an object that moves too.
            hangs = relations.hangs_under_hp_root(obj, main) if holder == obj else obj == main
            inherits = hangs and (holder == obj or _will_follow(edit, main, holder.name))
            target_follows = _will_follow(edit, *relations.targets(constraint)[0])
            if inherits and target_follows and not _is_reset(holder, constraint):
                found.append((obj, holder, constraint))
    return found


def _is_reset(holder: Any, child_of: Any) -> bool:
    """Whether an earlier constraint, ours or the rigger's, already takes the parent's motion away."""
    earlier = holder.constraints[: holder.constraints.find(child_of.name)]
    return any(constraint.type == "COPY_TRANSFORMS" and not constraint.mute for constraint in earlier)


def _step_out(edit: Edit, obj: Object, holder: Any, child_of: Any) -> None:
    """Adds a constraint that takes the feel off the owner just before its Child Of puts it back on."""
    main, holder_name, name = edit.rig.main, holder.name, child_of.name
    is_bone = holder != obj
    if STILL_TWIN not in main.data.bones:
        with edit.bones() as bones:
            add_bone(bones, STILL_TWIN, ROOT, np.eye(4), 1)
            sync_twin(bones)
    holder = obj.pose.bones[holder_name] if is_bone else obj
    step = edit.add_constraint(holder, "COPY_TRANSFORMS", f"{STEP_OUT} {name}"[:63], main, STILL_TWIN)
    step.mix_mode, step.owner_space, step.target_space = "BEFORE_FULL", "CUSTOM", "CUSTOM"
    step.space_object, step.space_subtarget = main, HP_ROOT
    holder.constraints.move(len(holder.constraints) - 1, holder.constraints.find(name))
    if obj.animation_data is None:
        edit.journal.callback(obj.animation_data_clear)
    driver = step.driver_add("influence").driver
    edit.journal.callback(step.driver_remove, "influence")
    driver.type = "AVERAGE"
    source = driver.variables.new().targets[0]
    source.id, source.data_path = obj, holder.constraints[name].path_from_id("influence")
    edit.done.append(f"Added '{step.name}' to '{holder_name}', so that feel does not move it twice.")


def _move_ride_to_a_bone(edit: Edit) -> None:
    """Moves the armature's constraints to an empty that a new bone copies, so no hand moves the cameras."""
    main = edit.rig.main
    world = edit.worlds()[main]
    props = [
        obj for obj in main.children if not relations.parent_bone(obj) and relations.skin_of(obj) != main
    ]
    mount = edit.add_object(f"{main.name}_Mount", None, main)
    mount.empty_display_size = main.data.bones[HP_ROOT].length / 2
    edit.set_parent(mount, main.parent, relations.parent_bone(main) or "", array(main.matrix_parent_inverse))
    mount.rotation_mode = main.rotation_mode
    for name, rest in channels.REST.items():
        channels.write(mount, name, edit.rig.base.get((main, name)) or channels.read(main, name) or rest)
    for constraint in [constraint for constraint in main.constraints if not constraint.mute]:
        mount.constraints.copy(constraint)
        # Muting alone would leave a dependency cycle once the arms hang from the gun.
        for aimed in getattr(constraint, "targets", [constraint] if hasattr(constraint, "subtarget") else []):
            edit.journal.callback(setattr, aimed, "subtarget", aimed.subtarget)
            edit.journal.set(aimed, "target", None)
        edit.journal.set(constraint, "mute", True)
        edit.journal.when_kept(lambda c=constraint: main.constraints.remove(c))  # type: ignore[misc]
    edit.drop_channels(main, set(channels.REST))
    edit.place(main, world)
    with edit.bones() as bones:
        children = [child.name for child in bones[HP_ROOT].children]
        held = bones.new("Gun_Held").name
        add_bone(bones, held, HP_ROOT, np.eye(4), bones[HP_ROOT].length / 2)
        for child in children:
            set_bone_parent(bones, child, held)
    edit.add_constraint(main.pose.bones[held], "COPY_TRANSFORMS", "Held", mount)
    props += [obj for obj in main.children if relations.parent_bone(obj) == HP_ROOT]
    edit.reparent(props, main, held)
    edit.done.append(f"Moved the hand's hold from the object '{main.name}' to its new bone '{held}'.")
