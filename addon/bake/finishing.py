"""The last step of every bake: trimming a take, and making keys editable."""

import math
from collections.abc import Sequence

import bpy
import numpy as np
from bpy.types import Action, FCurve

from ...core.errors import InputError
from ...core.feel.key_fit import KeyFit
from ...core.maths.key_reduction import MAX_ERROR_MM, MIN_TOLERANCE_MM
from ..blender import actions
from ..blender.journal import Journal
from ..properties.access import settings_of
from ..rig import layering
from ..rig.clips import Clip, Track
from ..rig.rig import Rig
from ..rig.stage import staged
from . import own_markers, owned
from .editable import Fitter, Span, is_straight, probe_frames
from .measuring import measure


def set_editable_keys(rig: Rig, editable: bool = True, within: float | None = None) -> None:
    """Has the rig's later bakes write few Bézier keys on whole frames, `within` so many millimetres."""
    if within is not None:
        if not MIN_TOLERANCE_MM <= within <= MAX_ERROR_MM:
            raise InputError(
                f"Editable keys can keep within {MIN_TOLERANCE_MM} to {MAX_ERROR_MM} mm, not {within:g}."
            )
        settings_of(rig.main).key_tolerance = within
    settings_of(rig.main).editable_keys = editable


def chosen_tolerance(rig: Rig) -> float:
    """The millimetres that the rig's editable keys keep within, or 0 if it bakes every key."""
    return settings_of(rig.main).key_tolerance * settings_of(rig.main).editable_keys


def trim_of(lead: Action | None) -> tuple[int, int] | None:
    start, end = settings_of(lead).trim if lead else (0, 0)
    return (start, end) if start < end else None


def finish(
    rig: Rig,
    clip: Clip,
    tolerance: float,
    trim: tuple[int, int] | None = None,
    view: Sequence[Track] = (),
    reach: float = 1.0,
) -> tuple[list[KeyFit], list[str]]:
    """Trims a fresh bake and, with a `tolerance` in millimetres, fits its keys. Gives the fit, and notes.

    `view` has the camera's tracks, and `reach` is the muzzle's distance in metres.
    """
    lead, tracks, notes, fits = clip.lead, [*clip.tracks, *view], [], []
    shown = whole = (lead.frame_start, lead.frame_end)
    if trim and trim[0] < whole[1] and trim[1] > whole[0]:
        shown = max(trim[0], whole[0]), min(trim[1], whole[1])
        notes.append(
            f"It is trimmed to frames {shown[0]:.6g} to {shown[1]:.6g}, of {whole[0]:.6g} to {whole[1]:.6g}."
        )
    elif trim:
        notes.append(f"The take no longer reaches frames {trim[0]} to {trim[1]}, so it is not trimmed.")
        trim = None
    settings = settings_of(lead)
    settings.tolerance, settings.trim, settings.whole = tolerance, trim or (0, 0), whole
    if tolerance:
        fits.append(_make_editable(rig, clip, tracks, whole, shown, tolerance / 1000, reach))
    if shown != whole:
        for curve in (curve for track in tracks for curve in track.curves() if is_straight(curve)):
            _cut(curve, shown)
    for action in dict.fromkeys(track.action for track in tracks) if tolerance or shown != whole else ():
        if shown != whole:
            own_markers.trim(action, *shown)
        owned.restamp(action, shown)
    for obj in rig.objects:
        layering.follow_bake(obj)
    return fits, notes


def _make_editable(
    rig: Rig, clip: Clip, tracks: list[Track], whole: Span, shown: Span, tolerance: float, reach: float
) -> KeyFit:
    reference = settings_of(clip.lead).reference if clip.additive else -1  # an engine needs that pose exactly
    kept = [reference * rig.fps] * (reference >= 0)
    probes, before = probe_frames(tracks, shown), _most_keys(tracks, shown)
    with Journal() as journal, staged(rig, geometry=False) as stage:
        fitter = Fitter(rig, whole, shown, tolerance, reach, clip.loop, kept)
        copies = {action: action.copy() for action in dict.fromkeys(track.action for track in clip.tracks)}
        for copy in copies.values():
            journal.callback(bpy.data.actions.remove, copy)
        full = Clip(
            clip.name, copies[clip.lead], [Track(t.owner, copies[t.action], t.slot) for t in clip.tracks]
        )
        changes = [change for track in tracks for change in fitter.fit(track, probes)]
        return measure(stage, full, clip, probes, changes, tolerance, (before, _most_keys(tracks, shown)))


def _most_keys(tracks: list[Track], span: Span) -> int:
    frames = (actions.keys(curve)[:, 0] for track in tracks for curve in track.curves())
    return max(
        (int(((f >= math.floor(span[0])) & (f <= math.ceil(span[1]))).sum()) for f in frames), default=0
    )


def _cut(curve: FCurve, span: Span) -> None:
    """Drops a linear curve's keys outside the span, and keys both its ends."""
    keys = actions.keys(curve)
    inner = keys[(keys[:, 0] > span[0] + 1e-4) & (keys[:, 0] < span[1] - 1e-4)]
    first, last = ((frame, curve.evaluate(frame)) for frame in span)
    actions.set_linear_keys(curve, np.vstack([first, inner, last]))
