"""A moveset's YAML into a rig, and out of it."""

from dataclasses import replace
from pathlib import Path

from ..core.control import event_library
from ..core.control.checks import check_actions
from ..core.control.markers import Entry, Item, moved
from ..core.control.moveset import Moveset
from ..core.control.moveset_yaml import dump_moveset
from ..core.control.problems import Problem
from ..core.control.timeline import Timeline
from ..core.data.file_kinds import Kind, extends_another
from ..core.data.params import params_of
from ..core.errors import AssetError, InputError
from ..core.sounds import from_folder, is_absolute, is_from_yaml, with_paths
from . import markers, markup
from .blender import paths
from .blender.relations import check_editable
from .properties import marker_layout
from .rig import sounds
from .rig.clip_settings import has_settings, store_settings
from .rig.clips import Clip
from .rig.moveset import store_moveset, stored_moveset
from .rig.renames import follow_renames
from .rig.rig import Rig

_MOVESET = Kind("a moveset", keys=params_of(Moveset))


def apply_moveset(
    rig: Rig, moveset: Moveset, source: str = "The moveset", folder: Path | None = None
) -> list[Problem]:
    """Replaces the rig's moveset, and the events and marks of each clip that the moveset lists.

    Returns where the moveset and the actions disagree. If it raises, nothing has changed.
    `folder` is that of its YAML file, where the paths of its sounds start.
    """
    rig.catch_up()
    if folder is not None:
        moveset = with_paths(moveset, lambda p: paths.for_storing(folder / p) if is_from_yaml(p) else p)
    clips = {clip.name: clip for clip in rig.clips}
    durations = {name: (clip.range[1] - clip.range[0]) / rig.fps for name, clip in clips.items()}
    problems = list(check_actions(moveset, durations))
    if missing := [str(problem) for problem in problems if problem.severity == "error"]:
        raise AssetError("\n".join([f"{source} does not fit '{rig.main.name}':", *missing[:20]]))
    check_editable(rig.main)
    wanted = {name: _in_action(timeline, clips[name], rig.fps) for name, timeline in moveset.clips.items()}
    changed = [name for name in wanted if not _holds(clips[name], moveset.clips[name], wanted[name])]
    for name in changed:
        markers.check_editable(clips[name].lead)
        markers.check_frames(clips[name].lead, wanted[name])

    store_moveset(rig.main, moveset)
    for name in changed:
        action, timeline = clips[name].lead, moveset.clips[name]
        markers.write(action, map(Entry, wanted[name]))
        store_settings(action, timeline)
        action.use_cyclic |= timeline.loop
        marker_layout.accept(action)
    for name, timeline in moveset.clips.items():
        if clips[name].loop and not timeline.loop:
            fix = "The action's setting counts. Add 'loop: true', or turn off its Cyclic Animation."
            problems.append(
                Problem("loop-differs", "warning", name, "Only its action says that it loops.", fix)
            )
    follow_renames()
    return problems


def save_moveset(rig: Rig, path: Path | str) -> None:
    """Writes the moveset with every clip that it plays or that has markers."""
    if extends_another(path):
        raise InputError(
            f"{path}: this file extends another, which would be lost if the whole moveset replaced it. "
            "Choose a new name, and copy what you changed from there."
        )
    rig.catch_up()
    moveset = with_paths(markup.moveset_of(rig), lambda stored: _for_yaml(stored, Path(path).parent))
    played = {clip for clip, _ in moveset.clip_uses()}
    baked = {clip.name for clip in rig.clips if clip.is_baked}
    clips = {
        name: timeline
        for name, timeline in moveset.clips.items()
        if name in played
        or (name not in baked and (timeline.marks or timeline.events or timeline.next or timeline.in_place))
    }
    _MOVESET.write(path, dump_moveset(replace(moveset, clips=clips)).encode())


def load_event_types(rig: Rig, path: Path | str) -> list[str]:
    """Adds the types in a file of their own, or in a moveset's. Those of the same name are replaced."""
    types = event_library.load_event_types(path)
    moveset = stored_moveset(rig.main)
    store_moveset(rig.main, replace(moveset, event_types=moveset.event_types | types))
    return list(types)


def _for_yaml(stored: str, folder: Path) -> str:
    path = None if is_absolute(stored) else sounds.path_of(stored)
    return from_folder(path, folder) if path else stored


def _in_action(timeline: Timeline, clip: Clip, scene_fps: float) -> list[Item]:
    items: list[Item] = [*timeline.marks, *timeline.events]
    return [moved(item, lambda frame: clip.range[0] + frame * scene_fps / timeline.fps) for item in items]


def _holds(clip: Clip, timeline: Timeline, items: list[Item]) -> bool:
    """Whether the clip already has these markers, so that even a linked action needs no writing."""
    is_set = has_settings(clip.lead, timeline)
    return is_set and clip.loop >= timeline.loop and sounds.items_of(clip.lead) == items
