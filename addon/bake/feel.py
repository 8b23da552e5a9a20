"""Baking the `feel_*` clips."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import bpy
import numpy as np

from ...core.errors import AssetError
from ...core.feel.clips import FeelClip, feel_clips
from ...core.feel.key_fit import KeyFit, fit_lines
from ...core.feel.profile import Profile
from ...core.rig.names import HP_ROOT
from ..blender import relations
from ..blender.journal import Journal
from ..blender.state import object_mode
from ..conform import carry
from ..conform.edit import Edit
from ..conform.fixes import apply_remedy
from ..properties.access import settings_of
from ..rig import base_pose
from ..rig.clips import Clip, Track
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.view_space import ViewSpace, view_space
from . import keying, owned
from .finishing import chosen_tolerance, finish
from .own_feel import tables_of
from .reduction import Reduction


@dataclass
class BakeReport:
    """What a bake made, and what it left alone."""

    baked: list[str] = field(default_factory=list)  # actions
    kept: list[str] = field(default_factory=list)  # those that the bake would not replace
    notes: list[str] = field(default_factory=list)
    fits: list[KeyFit] = field(default_factory=list)  # of each clip that got editable keys

    def __add__(self, other: "BakeReport") -> "BakeReport":
        return BakeReport(
            self.baked + other.baked, self.kept + other.kept, self.notes + other.notes, self.fits + other.fits
        )

    def remarks(self) -> list[str]:
        return [*fit_lines(self.fits), *self.notes]

    def lines(self) -> list[str]:
        return [f"Baked {', '.join(self.baked) or 'nothing'}.", *self.remarks()]


def bake_feel(rig: Rig, force: bool = False) -> BakeReport:
    """Bakes the gun's profile as its `feel_*` actions. `force` also replaces those edited since."""
    profile, report = gun_profile(rig), BakeReport()
    with object_mode():
        view = view_space(rig)
        tolerance, under_polish = chosen_tolerance(rig), _under_polish(rig, view, profile, force)
        report.notes += prepare(rig)
        if report.notes:
            view = view_space(rig)
        # Polished clips come first, since with their polish they take their layers' places for the rest.
        for name, clip in under_polish.items():
            report.fits += _write(rig, view, name, clip, tolerance)
        clips = _clips(rig, view, profile, lambda clip: clip.is_polished or not force)
        leftovers = {c.lead.name: c.lead for c in rig.clips if is_layer_clip(c.lead)}
        for name, clip in clips.items():
            if (action := owned.local_action(name)) and settings_of(action).take:
                report.kept.append(name)
                report.notes.append(f"'{name}' is a take. Rename it to get the layer's clip of that name.")
            elif _is_replaceable(name, force):
                report.fits += [] if name in under_polish else _write(rig, view, name, clip, tolerance)
                report.baked.append(name)
            else:
                report.kept.append(name)
                report.notes.append(owned.refusal(name))
        for name, action in leftovers.items():
            if name in clips or owned.is_edited(action):
                continue
            if any(settings_of(other).polish_of == action for other in bpy.data.actions):
                report.notes.append(f"Kept {name} for its polish, though its layer no longer moves.")
            elif action.pose_markers:
                report.notes.append(f"Kept {name} for its markers, though its layer no longer moves.")
            else:
                bpy.data.actions.remove(action)
                report.notes.append(f"Removed {name}, whose layer no longer moves.")
    rig.forget_clips()
    return report


def rebake_polished(rig: Rig) -> list[str]:
    """Bakes again the feel clips under polish that are out of date, each with its kind of keys, and says so.

    An export takes other feel clips straight from the solver, but these it has to play.
    """
    is_wanted = rig.is_weapon and any(settings_of(action).polish_of for action in bpy.data.actions)
    if not (is_wanted and _polished(rig)):
        return []
    notes = []
    # A rig that cannot be baked cannot be exported either, and the export's findings say why.
    with object_mode(), suppress(AssetError):
        view = view_space(rig)
        for name, clip in _under_polish(rig, view, gun_profile(rig), False).items():
            settings = settings_of(owned.local_actions([name])[0])
            if settings.inputs != _inputs(rig, view, clip):
                _write(rig, view, name, clip, settings.tolerance)
                notes.append(f"Baked {name} again under your polish, since its feel had changed.")
    rig.forget_clips()
    return notes


def _polished(rig: Rig) -> set[str]:
    return {clip.lead.name for clip in rig.clips if clip.is_polished and is_layer_clip(clip.lead)}


def _inputs(rig: Rig, view: ViewSpace, clip: FeelClip) -> str:
    """A digest of all that a layer's action is written from."""
    bases = view.root_moves(clip.locations, clip.rotations) @ view.root_basis
    numbers = np.r_[bases.ravel(), np.multiply(clip.times, rig.fps), clip.strength]
    return hashlib.sha256((numbers.round(6) + 0.0).tobytes()).hexdigest()


def _clips(
    rig: Rig, view: ViewSpace, profile: Profile, counts: Callable[[Clip], bool]
) -> dict[str, FeelClip]:
    """The layers' clips by their actions' names. `counts` says which edited clips take a layer's place."""
    made = feel_clips(
        profile, view.geometry, settings_of(rig.main).seed, tables_of(rig, view, profile, counts)
    )
    return {owned.name_for(clip.name, rig.main): clip for clip in made}


def _under_polish(rig: Rig, view: ViewSpace, profile: Profile, force: bool) -> dict[str, FeelClip]:
    """What goes under each polished feel clip. It holds no polish, or each bake would add that again."""
    names = _polished(rig)
    plain = _clips(rig, view, profile, lambda clip: not (force or clip.is_polished)) if names else {}
    return {name: clip for name, clip in plain.items() if name in names and _is_replaceable(name, force)}


def _is_replaceable(name: str, force: bool) -> bool:
    return owned.standing(name) in ("free", "ours", "polished" if force else "")


def is_layer_clip(action: bpy.types.Action) -> bool:
    settings = settings_of(action)
    return settings.made_as == action.name and not settings.take and relations.is_local(action)


def prepare(rig: Rig) -> list[str]:
    """Hangs arms and loose parts from HP_Root where they do not follow it yet, and says so."""
    if not base_pose.is_stored(rig.main):
        rig.store_base()  # or keying HP_Root would change what its base pose is taken to be
    with Journal() as journal:
        if not carry.is_needed(Edit(rig, journal)):
            return []
    try:
        return apply_remedy(rig, ("carry",), may_change_keys=False)
    except AssetError as error:
        return [f"In Blender, the arms will not follow the feel until you run Conform. {error}"]


def _write(rig: Rig, view: ViewSpace, name: str, clip: FeelClip, tolerance: float) -> list[KeyFit]:
    action, slot = owned.emptied(name, rig.main)
    bases = view.root_moves(clip.locations, clip.rotations) @ view.root_basis
    frames = np.asarray(clip.times * rig.fps)
    matrices = keying.as_offsets(bases, view.root_basis) if clip.additive else bases
    # An engine needs the key at which the clip is at rest, and a loop those that set its speed at the seam.
    landmarks = [] if clip.reference is None else [clip.reference * rig.fps]
    landmarks += [frames[1], frames[-2]] if clip.loop else []
    root = rig.main.pose.bones[HP_ROOT]
    reduction = Reduction(rig, view, tolerance)
    kept = reduction.of_gun(root, frames, bases, landmarks)
    keying.write_matrices(action, slot, root, frames, matrices, kept)
    settings_of(action).additive, settings_of(action).strength = clip.additive, clip.strength
    settings_of(action).reference = -1 if clip.reference is None else clip.reference
    settings_of(action).inputs = _inputs(rig, view, clip)
    owned.stamp(action, rig.main, (0, frames[-1]), clip.loop)
    written = Clip(name, action, [Track(rig.main, action, slot)])
    return finish(rig, written, tolerance, reach=reduction.reach)[0]
