"""The animator's own feel clips, read as tables for the solver."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...core.feel.clips import FeelClip
from ...core.feel.geometry import Geometry, Sight
from ...core.feel.profile import Profile
from ...core.feel.table_keys import table_from
from ...core.feel.tables import TABLES, Tables
from ...core.maths.transforms import Array, decompose, rigid, translation
from ...core.rig.findings import Finding
from ...core.rig.names import HP_ROOT
from ..blender import channels, relations
from ..properties.access import settings_of
from ..rig.clips import Clip
from ..rig.rig import Rig
from ..rig.roles import roles_of
from ..rig.stage import Stage, staged
from ..rig.view_space import ViewSpace
from . import keying, owned
from .sampling import finely_if_curved


class OwnFeel(NamedTuple):
    """A clip that takes a layer's place."""

    clip: Clip
    layer: str
    sight: Sight | None = None  # the one whose peek it is


def own_feel_clips(
    rig: Rig, geometry: Geometry, counts: Callable[[Clip], bool] = lambda clip: True
) -> dict[str, OwnFeel]:
    """The clip for each table: one with that role, or else an edited or polished `feel_*` that `counts`."""
    roles = roles_of(rig)
    found = {name: OwnFeel(roles[name], TABLES[name][0]) for name in TABLES if name in roles}
    polished = {
        clip.name: clip for clip in edited_feel_clips(rig) if counts(clip) and HP_ROOT in _bones(clip)
    }
    for name, (layer, baked) in TABLES.items():
        if baked in polished and name != "peek":
            found.setdefault(name, OwnFeel(polished[baked], layer))
    for index, sight in enumerate(geometry.sights):
        if (baked := f"feel_peek_{sight.name}" if index else "feel_peek") in polished:
            found[f"peek_{sight.name}"] = OwnFeel(polished[baked], "peek", sight)
    return found


def edited_feel_clips(rig: Rig) -> list[Clip]:
    """The ticked `feel_*` clips whose keys are the animator's. A take is none of them."""
    named = (clip for clip in rig.clips if clip.name.startswith("feel_") and not settings_of(clip.lead).take)
    own = (clip for clip in named if clip.is_polished or owned.standing(clip.lead.name) != "ours")
    return [clip for clip in own if rig.is_ticked(clip) and not clip.too_long()]


def read_tables(stage: Stage, view: ViewSpace, profile: Profile, own: dict[str, OwnFeel]) -> Tables:
    tables = {}
    for name, (clip, layer, sight) in own.items():
        frames, worlds = root_motion(stage, view, clip)
        pivot = np.array(view.geometry.pivot)
        moves = np.linalg.inv(view.iron) @ rigid(worlds) @ np.linalg.inv(rigid(view.root)) @ view.iron
        locations, rotations, _ = decompose(translation(-pivot) @ moves @ translation(pivot))
        # A bake holds its layer's weight, which the solver applies again.
        strength = settings_of(clip.lead).strength if clip.additive else 1.0
        strength = strength or getattr(profile, layer).strength or 1.0
        tables[name] = table_from(frames, locations, rotations, strength, sight)
    return tables


def tables_of(
    rig: Rig, view: ViewSpace, profile: Profile, counts: Callable[[Clip], bool] = lambda clip: True
) -> Tables:
    """Reads the tables of a gun's own feel clips. A gun without such clips is spared the stage."""
    if not (own := own_feel_clips(rig, view.geometry, counts)):
        return {}
    with staged(rig, geometry=False) as stage:
        return read_tables(stage, view, profile, own)


def root_motion(stage: Stage, view: ViewSpace, clip: Clip) -> tuple[Array, Array]:
    """The frames at which a clip is sampled, and HP_Root's world matrix at each."""
    main, frames = stage.rig.main, finely_if_curved(stage.rig, clip).frames()
    if not clip.additive:
        return frames, np.array([stage.bone(main, HP_ROOT) for _ in stage.run(clip, frames)])
    if clip.is_polished:
        posed = (main.evaluated_get(stage.depsgraph).pose.bones[HP_ROOT] for _ in stage.run(clip, frames))
        offsets = np.array([relations.array(bone.matrix_basis) for bone in posed])
    else:
        curves = [curve for track in clip.tracks if track.owner == main for curve in track.curves()]
        offsets = keying.read_matrices(
            main.pose.bones[HP_ROOT],
            lambda path: keying.evaluate(curves, path, frames, channels.REST[path.rpartition(".")[2]]),
        )
    return frames, view.root_worlds(keying.combined(offsets, view.root_basis))


def holds_stance(clip: Clip) -> bool:
    """Whether the clip's own keys take the gun to the hip or the sight, so that feel must not do it again."""
    return bool(settings_of(clip.lead).take) or clip.name.startswith("feel_ads")


def keys_only_root(clip: Clip) -> bool:
    return _bones(clip) == {HP_ROOT}


def unused_feel_findings(
    rig: Rig, own: dict[str, OwnFeel], tables: Tables, fresh: list[FeelClip]
) -> Iterator[Finding]:
    """A warning for each of the animator's feel clips that the weapon would not show as it is exported."""

    def finding(clip: Clip, message: str, fix: str) -> Finding:
        return Finding(
            "feel-clip-unused", "warning", rig.main.name, None, f"Clip '{clip.name}': {message}", fix
        )

    used = {entry.clip.name for entry in own.values()}
    for clip in edited_feel_clips(rig):
        if clip.name not in used and (clip.is_baked or clip.name.startswith("feel_ads_")):
            message = "Your edits are exported, but the preview, takes and shots do not follow this clip."
            yield finding(clip, message, "Make the change in the Feel panel, then bake with Replace Edited.")
    lengths = {clip.name: clip.duration for clip in fresh if clip.reference in (None, 0)}  # not three poses
    for name, (clip, *_) in own.items():
        length = (clip.range[1] - clip.range[0]) / rig.fps
        if name != "kick_offset" and not math.isclose(
            length, wanted := lengths.get(clip.name, length), rel_tol=0.01
        ):
            message = f"It is exported {length:.3g} s long, but the weapon plays it in {wanted:.3g} s."
            yield finding(
                clip, message, "Give the layer that time in the Feel panel, or scale the clip's keys."
            )
        if not np.abs(np.array(tables[name].keys)[:, 1:]).max() > 1e-6:
            yield finding(
                clip, f"It never moves {HP_ROOT}, so its layer holds still.", f"Key {HP_ROOT} in it."
            )
        elif not rig.has_mechanisms and _moves_other_bones(rig, clip):  # a mechanism may pass them on
            message = f"The preview, takes and shots follow only its motion of {HP_ROOT}."
            yield finding(clip, message, "Move its other keys to the idle or the fire clip.")


def _moves_other_bones(rig: Rig, clip: Clip) -> bool:
    return any(rig.leaves_base(clip, None, channels.bone_path(bone)) for bone in _bones(clip) - {"", HP_ROOT})


def _bones(clip: Clip) -> set[str]:
    paths = (curve.data_path for track in clip.layers for curve in track.curves())
    return {channels.split_bone_path(path)[0] or "" for path in paths}
