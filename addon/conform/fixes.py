"""The fixes that findings offer. Each is kept only if it leaves every clip as it was."""

from collections.abc import Callable
from itertools import takewhile

import numpy as np

from ...core.errors import AssetError
from ...core.maths.transforms import rigid
from ...core.rig import names
from ...core.rig.findings import Finding
from ...core.rig.spec import RigSpec
from ..blender import actions, channels, relations
from ..checks.snapshot import keyed_channels
from ..checks.validate import check_rules
from ..rig.rig import Rig
from ..rig.stage import staged
from . import points, skeleton, transform, weights
from .carry import carry
from .edit import Edit
from .guard import guarded


def apply_remedy(rig: Rig, remedy: tuple[str, ...], may_change_keys: bool = True) -> list[str]:
    """Applies a finding's `remedy` and says what it did, or raises and changes nothing."""
    # An attached part is meant to start moving with the gun.
    with guarded(rig, is_measured=remedy[0] not in ("attach", "weigh")) as edit:
        edit.may_change_keys = may_change_keys
        _REMEDIES[remedy[0]](edit, *remedy[1:])
    return edit.done


def fix_all(rig: Rig, spec: RigSpec | None = None) -> tuple[list[str], list[Finding]]:
    """Applies every safe fix. Returns what was done or refused, and the findings that remain."""
    said: list[str] = []
    tried = set()
    while True:
        findings = check_rules(rig, spec)
        # One fix can change or settle the others, so the rig is checked again after each.
        finding = next((found for found in findings if found.remedy and found.remedy not in tried), None)
        if finding is None:
            return said, findings
        tried.add(finding.remedy)
        try:
            said += apply_remedy(rig, finding.remedy)
        except AssetError as error:
            said.append(f"[{finding.rule}] {error}")


def move_camera_keys(edit: Edit) -> None:
    moved = {(c.action, c.bone) for c in keyed_channels(edit.rig) if c.leaves_rest and c.bone_exists}
    for action, bone in sorted(moved):
        if bone != names.CAMERA_MOTION:
            _camera_keys(edit, action, bone)


def _reparent(edit: Edit, bone: str, parent: str) -> None:
    with edit.bones() as bones:
        # A point on the gun should follow the gun's clips, as the sight does.
        if parent == names.HP_ROOT and bone != names.SIGHT and _is_plain_point(edit, bone):
            parent = skeleton.body_bone(bones)
        skeleton.set_bone_parent(bones, bone, parent)
    edit.done.append(f"Put {bone} under {parent}.")


def _is_plain_point(edit: Edit, bone: str) -> bool:
    return not edit.rig.main.data.bones[bone].children and not skeleton.bone_moves(edit.rig, bone)


def _disconnect(edit: Edit, bone: str) -> None:
    with edit.bones() as bones:
        bones[bone].use_connect = False
    edit.done.append(f"Disconnected {bone} from its parent.")


def centre(edit: Edit, camera: str, aim: str) -> None:
    with staged(edit.rig) as stage:
        bones = stage.bones(edit.rig.main)
    view, target = rigid(bones[camera].rest), bones[aim].posed[:3, 3]
    eye = target - ((target - view[:3, 3]) @ view[:3, 1]) * view[:3, 1]
    points.place_points(edit, {camera: points.frame_at(view[:3, :3], eye)}, names.ROOT, 0)
    edit.done.append(f"Slid {camera} onto the line through {aim}.")


def _attach(edit: Edit, name: str) -> None:
    main = edit.rig.main
    obj = next(obj for obj in edit.rig.objects if obj.name == name)
    above = {main, *relations.ancestors(main)}
    # A skinned parent already moves with its bones, and would move twice.
    free = takewhile(lambda link: link not in above and not relations.skin_of(link), relations.ancestors(obj))
    top = [obj, *free][-1]
    if top.library:
        raise AssetError(f"'{top.name}' is linked. Give it a library override first.")
    # A part with keys of its own was animated against the world, not against the gun.
    is_keyed = any(edit.rig.leaves_base(clip, top) for clip in edit.rig.own_clips)
    bone = names.HP_ROOT if is_keyed else skeleton.body_bone(main.data.bones)
    edit.reparent([top], main, bone)
    edit.done.append(f"Parented '{top.name}' to {bone}.")


def _weigh(edit: Edit, name: str) -> None:
    obj = next(obj for obj in edit.rig.objects if obj.name == name)
    weights.weigh_strays(edit, obj)
    weights.weigh_the_rest(edit, obj)
    if not edit.done:
        raise AssetError(f"'{name}' is linked, or gets those vertices from a modifier. Weight them by hand.")


def _camera_keys(edit: Edit, action_name: str, camera: str) -> None:
    main = edit.rig.main
    skeleton.add_camera_motion(edit, camera)
    motion = main.pose.bones[names.CAMERA_MOTION]
    copies = [copy for action, copy in edit.sharing.copies.items() if action.name == action_name]
    tracks = [
        track for track in edit.tracks(main) if track.action.name == action_name or track.action in copies
    ]
    curves = [curve for track in tracks for curve in actions.curves(track.action, track.slot)]
    if any(channels.split_bone_path(curve.data_path)[0] == motion.name for curve in curves):
        raise AssetError(
            f"'{action_name}' keys {motion.name} too. Merge the keys of {camera} into it by hand."
        )
    old, new = (relations.array(main.data.bones[name].matrix_local)[:3, :3] for name in (camera, motion.name))
    if motion.rotation_mode != main.pose.bones[camera].rotation_mode or not np.allclose(old, new, atol=1e-3):
        raise AssetError(f"Give {motion.name} the orientation and rotation mode of {camera} first.")
    keyed = edit.curves_to_change(tracks, lambda path: channels.split_bone_path(path)[0] == camera)
    edit.move_curves(keyed, camera, motion.name)
    for name, rest in channels.REST.items():
        path = channels.bone_path(camera, name)
        edit.journal.remember(main, path)
        channels.write(main, path, rest)
        edit.rig.base[main, path] = edit.rig.base[main, channels.bone_path(motion.name, name)] = rest
    edit.done.append(f"Moved the keys of {camera} in '{action_name}' to {motion.name}.")


_REMEDIES: dict[str, Callable[..., None]] = {
    "rename": skeleton.rename,
    "reparent": _reparent,
    "disconnect": _disconnect,
    "centre": centre,
    "attach": _attach,
    "weigh": _weigh,
    "camera_keys": _camera_keys,
    "apply_transform": transform.apply_transform,
    "carry": carry,
}
