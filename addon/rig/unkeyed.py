"""The unkeyed pose: what the animator has posed, and neither a key nor the base pose holds."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import cast

import bpy
from bpy.types import ID, Depsgraph, FCurve, Key, Scene

from ..blender import actions, channels
from ..blender.channels import Values
from ..blender.journal import Journal
from ..blender.state import set_frame
from . import layering
from .base_pose import Channel, Pose
from .rig import Rig

_NAMED = 3


def unkeyed_pose(rig: Rig) -> Pose:
    """The present values of the channels that playing a clip would overwrite for good."""
    return {channel: channels.read(*channel) or () for channel in left_behind(rig)}


def left_behind(rig: Rig) -> Pose:
    """The channels that hold an unkeyed pose, each with the value that its keys or the base pose give it."""
    found = departures(rig.base, rig.scene)
    playing = {owner: _playing_curves(owner) for owner in {owner for owner, _ in rig.base}}
    blended = [(o, path) for o, path in rig.base if playing[o].get(path, []) is None and _shows(o, path)]
    if not blended:
        return found
    # A scene of our own plays the NLA, and writes nothing back.
    with Journal() as journal:
        for channel in rig.base:
            journal.remember(*channel)
        journal.callback(bpy.context.view_layer.update)
        scene, frame = bpy.data.scenes.new("gunfeel pose"), rig.scene.frame_current_final
        journal.callback(bpy.data.scenes.remove, scene)
        for obj in rig.objects:
            scene.collection.objects.link(obj)
        set_frame(scene, frame)
        for owner, path in blended:
            played = channels.read(owner.evaluated_get(cast(Depsgraph, scene.view_layers[0].depsgraph)), path)
            if played and not _is_same(channels.read(owner, path) or played, played):
                found[owner, path] = played
    return found


def departures(base: Pose, scene: Scene) -> Pose:
    """The channels that have left their keys, or else the base pose, each with the values that it left.

    It changes nothing, so a panel may ask. For that reason it passes over channels that the NLA blends.
    """
    found: Pose = {}
    playing = {owner: _playing_curves(owner) for owner in {owner for owner, _ in base}}
    for (owner, path), values in base.items():
        now, curves = channels.read(owner, path), playing[owner].get(path, [])
        if now is None or curves is None or len(now) != len(values):
            continue
        expected = _evaluated(curves, scene, values, now)
        if not _is_same(now, expected) and _shows(owner, path):
            found[owner, path] = expected
    return found


def posed_names(posed: Iterable[Channel]) -> str:
    """The first few bones and objects that these channels belong to, for a message."""
    names = list(dict.fromkeys(channels.split_bone_path(path)[0] or owner.name for owner, path in posed))
    return ", ".join(names[:_NAMED]) + (f" (+{len(names) - _NAMED})" if len(names) > _NAMED else "")


def ignored_notes(rig: Rig) -> list[str]:
    """A line for the report of a bake or an export, if the rig has a pose that it leaves out."""
    names = posed_names(left_behind(rig))
    text = f"The pose of {names} is not keyed, and was left out. Key it, or keep it as the base pose."
    return [text] if names else []


@contextmanager
def keeping_pose(may_change_keys: bool = False) -> Iterator[None]:
    """Puts back an unkeyed pose on keyed channels, over which Blender plays an action after any edit to it.

    A channel that the block poses stays as the block leaves it. So does one whose keys it changes, unless
    `may_change_keys`.
    """
    scene = cast(Scene, bpy.context.scene)
    moment, before = _moment(), _keyed_states(scene)
    posed = {place: state for place, state in before.items() if not _is_same(*state[1:])}
    try:
        yield
    finally:
        if posed and _moment() == moment:
            bpy.context.view_layer.update()
            for place, (owner, now, keyed) in _keyed_states(scene).items():
                if place in posed and _is_same(now, keyed):
                    _, values, keyed_before = posed[place]
                    if may_change_keys or _is_same(keyed, keyed_before):
                        channels.write(owner, place[1], values)


def _moment() -> tuple[int, float]:
    return bpy.context.scene.session_uid, bpy.context.scene.frame_current_final


def _keyed_states(scene: Scene) -> dict[tuple[int, str], tuple[ID, Values, Values]]:
    """Each channel that plays keys: its owner, what it holds, and what its keys say."""
    found = {}
    for owner in (*scene.objects, *bpy.data.shape_keys):
        for path, curves in _playing_curves(owner).items():
            if curves and (now := channels.read(owner, path)):
                found[owner.session_uid, path] = owner, now, _evaluated(curves, scene, now, now)
        for path, keyed in layering.summed(owner, scene.frame_current_final).items():
            if now := channels.read(owner, path):
                found[owner.session_uid, path] = owner, now, keyed
    return found


def _playing_curves(owner: ID) -> dict[str, list[FCurve] | None]:
    """The curves that play on each path. None stands for a blend in the NLA, which only Blender can tell."""
    animation = actions.animation_of(owner)
    found: dict[str, list[FCurve] | None] = {}
    for action, slot, track in actions.uses(owner, playing_only=True):
        is_plain = not (track or animation.use_tweak_mode) and animation.action_influence == 1
        for curve in actions.curves(action, slot):
            if not (is_plain and animation.action_blend_type == "REPLACE"):
                found[curve.data_path] = None
            elif not (curve.mute or curve.is_empty or (curve.group and curve.group.mute)):
                found[curve.data_path] = [*(found.get(curve.data_path) or ()), curve]
    return found


def _evaluated(curves: list[FCurve], scene: Scene, unkeyed: Values, now: Values) -> Values:
    values = list(unkeyed)
    for curve in (curve for curve in curves if curve.array_index < len(values)):
        value, held = curve.evaluate(scene.frame_current_final), now[curve.array_index]
        # Blender rounds what is no float, and stops an influence or a shape key at 0 and 1.
        is_clamped = len(values) == 1 and held in (0, 1) and not 0 <= value <= 1
        values[curve.array_index] = held if is_clamped or not isinstance(held, float) else value
    return tuple(values)


def _is_same(first: Values, second: Values) -> bool:
    return first == second or all(
        a == b if isinstance(a, str) or isinstance(b, str) else abs(a - b) <= 1e-6 + 1e-5 * abs(b)
        for a, b in zip(first, second, strict=False)
    )


def _shows(owner: ID, path: str) -> bool:
    """Whether a channel has any effect. Only one of the three kinds of rotation has."""
    bone, name = channels.split_bone_path(path)
    if isinstance(owner, Key) or name not in channels.REST or not name.startswith("rotation"):
        return True
    return name == channels.rotation_property(owner.path_resolve(channels.bone_path(bone)) if bone else owner)
