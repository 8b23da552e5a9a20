"""The YAML file that a rig's moveset came from, and loading it again after that or a shared file has changed.

The rig holds the whole moveset, so the file is opened only when someone asks for a reload.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

from bpy.types import Object

from ...core.control.moveset import Moveset
from ...core.control.moveset_yaml import load_moveset, moveset_data
from ...core.control.problems import Problem
from ...core.control.timeline import Timeline
from ...core.errors import AssetError, InputError
from ...core.sounds import file_name, with_paths
from ..blender import paths
from ..markup import moveset_of
from ..moveset_files import apply_moveset
from ..properties.access import moveset_record_of
from ..rig.moveset import home_of_source
from ..rig.rig import Rig

_SETTINGS = ""  # stands for all that is not a clip's; no clip has this name
_FINE = 100_000.0  # frames a second, at which times are compared


def apply_moveset_file(rig: Rig, path: Path | str) -> list[Problem]:
    """Applies a moveset's YAML as `apply_moveset` does, and remembers the file."""
    moveset = load_moveset(path)
    problems = apply_moveset(rig, moveset, Path(path).name, Path(path).parent)
    remember(rig, Path(path), moveset)
    return problems


def remember(rig: Rig, path: Path, applied: Moveset) -> None:
    """Notes the file that was just applied, and the state that it left, by which later edits are told."""
    record, digests = moveset_record_of(rig.main), _digests(moveset_of(rig))
    record.source = paths.for_storing(path)
    record.loaded = json.dumps({part: digests[part] for part in (_SETTINGS, *applied.clips)})


def reload_moveset(rig: Rig, discard_edits: bool = False) -> list[Problem]:
    """Applies the remembered file again. Raises AssetError if that would undo edits made in Blender."""
    if not discard_edits and (edits := edits_at_stake(rig)):
        parts = ", ".join(f"'{part}'" if part else "the moveset" for part in edits)
        raise AssetError(
            f"Reloading would undo the edits made in Blender to {parts}. "
            "Keep them with Save YAML, or reload with discard_edits."
        )
    return apply_moveset_file(rig, source_of(rig.main))


def edits_at_stake(rig: Rig) -> list[str]:
    """What a reload would overwrite that was changed in Blender: each clip's name, and "" for the rest."""
    rig.catch_up()
    incoming, present = _digests(load_moveset(source_of(rig.main))), moveset_of(rig)
    # Of a clip that the file did not list before, any marker is the animator's own.
    bare = {name: Timeline(loop=t.loop, additive=t.additive) for name, t in present.clips.items()}
    before = _digests(Moveset(clips=bare)) | _as_loaded(rig.main)
    return [
        part
        for part, digest in _digests(present).items()
        if part in incoming and digest not in (incoming[part], before[part])
    ]


def source_of(armature: Object) -> Path:
    if not (stored := moveset_record_of(armature).source):
        raise InputError(f"The moveset of '{armature.name}' did not come from a file. Press Load YAML.")
    return paths.resolve(stored, home_of_source(armature))


def _as_loaded(armature: Object) -> dict[str, str]:
    try:
        return dict(json.loads(moveset_record_of(armature).loaded))
    except (ValueError, TypeError, RecursionError):  # then everything counts as edited
        return {}


def _digests(moveset: Moveset) -> dict[str, str]:
    """A fingerprint of each part, whatever rate its frames count in and however long its action is."""
    moveset = with_paths(moveset, file_name)  # the way to a sound depends on where each file is saved
    clips = {name: replace(t.at_fps(_FINE), length=None) for name, t in moveset.clips.items()}
    parts = moveset_data(replace(moveset, fps=_FINE, clips=clips)).get("clips", {})
    for timeline in parts.values():
        for key in timeline.keys() & {"marks", "events"}:
            items = (
                item | {at: round(item[at]) for at in item.keys() & {"frame", "end"}}
                for item in timeline[key]
            )
            timeline[key] = sorted(json.dumps(item, sort_keys=True) for item in items)
    parts[_SETTINGS] = moveset_data(replace(moveset, clips={}))
    return {
        part: hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
        for part, data in parts.items()
    }
