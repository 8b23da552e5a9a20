"""Telling whether an action's keys have changed."""

import hashlib

from bpy.types import Action

from . import actions


def fingerprint(action: Action) -> str:
    """A digest of how the action plays, to notice edits. Blender versions and bone names do not count."""
    digest = hashlib.sha256(repr((action.frame_start, action.frame_end)).encode())
    for curve in actions.curves(action):
        modes = actions.interpolations(curve)
        modifiers = [modifier.type for modifier in curve.modifiers]
        digest.update(repr((curve.array_index, curve.mute, curve.extrapolation, modifiers)).encode())
        # Blender recomputes the handles of linear keys, which do not use them.
        for vector in actions.KEY_VECTORS if (modes != actions.LINEAR).any() else ("co",):
            digest.update(actions.keys(curve, vector).tobytes())
        digest.update(modes.tobytes())
    return digest.hexdigest()
