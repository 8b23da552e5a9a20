"""Exporting a rig: build the export, and write every file or none."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core.control.manifest import read_manifest
from ...core.export.options import FORMATS, ExportOptions
from ...core.files import check_folder, safe_file_name, write_together
from ...core.rig.findings import Finding
from ...core.rig.spec import RigSpec
from ...exporters.combos_csv import combos_csv
from ...exporters.engine_files import Destination, EngineFiles
from ...exporters.events_csv import events_csv
from ...exporters.godot import godot_files
from ...exporters.manifest import manifest_json
from ...exporters.moves_csv import moves_csv
from ...exporters.previous import check_models, is_table_edited, left_over, stale_notes
from ...exporters.three import three_files
from ...exporters.unity import unity_files
from ...exporters.unreal import unreal_files
from ..bake.feel import rebake_polished
from ..properties.access import settings_of
from ..rig.rig import Rig
from ..rig.unkeyed import ignored_notes, keeping_pose
from .build import build
from .gather import Gathered


@dataclass(frozen=True)
class ExportReport:
    written: list[Path]  # the export's own files; not an engine's importer, which exports share
    clips: list[str]
    findings: list[Finding]  # warnings; an error raises `FindingsError`
    notes: list[str]
    shared: list[Path]  # the importer's files


def export(
    rig: Rig, folder: Path | str, name: str, options: ExportOptions | None = None, spec: RigSpec | None = None
) -> ExportReport:
    """Writes the models, `name.gunfeel.json`, `name.events.csv`, with a moveset `name.combos.csv` and
    `name.moves.csv`, and whatever the chosen engine needs. It removes what an earlier export of that name
    had besides.
    """
    to, options = Destination(Path(folder), safe_file_name(name)), options or ExportOptions()
    check_folder(to.folder)
    sources = {settings_of(obj).imported_from for obj in rig.objects}
    check_models(to, options.model_formats, sources)
    rig.catch_up()
    ignored = ignored_notes(rig)
    with keeping_pose(may_change_keys=True):
        ignored += rebake_polished(rig)
        found, models, manifest = build(rig, options, spec)
    found.notes.extend(ignored)
    contents = models | {"events.csv": events_csv(manifest)}
    moveset = read_manifest(manifest) if found.moveset else None
    if moveset:
        contents |= {"combos.csv": combos_csv(manifest, moveset), "moves.csv": moves_csv(moveset)}
    contents |= {"gunfeel.json": manifest_json(manifest)}
    files = {to.file(suffix): data for suffix, data in contents.items()}
    engine = _engine_files(options.engine, to, found, manifest, list(contents))
    engine.install()
    obsolete = dict.fromkeys(left_over(to, [*files, *engine.own], sources))
    changes = {**obsolete, **files, **engine.changed()}
    if is_table_edited(to, manifest, moveset):
        changes.pop(table := to.file("moves.csv"), None)
        found.notes.append(
            f"{table} has edits of its own, so it was kept. Apply it, or delete it for a new one."
        )
    write_together(changes, [path for path in map(to.file, FORMATS) if path in changes])
    found.notes.extend(stale_notes(to, options.model_formats, sources))
    clips = [animation.name for animation in found.model.animations]
    return ExportReport(
        [*files, *engine.own], clips, found.findings, found.notes + engine.notes, [*engine.shared]
    )


def _engine_files(
    engine: str, to: Destination, found: Gathered, manifest: dict[str, Any], suffixes: list[str]
) -> EngineFiles:
    match engine:
        case "godot":
            return godot_files(to, suffixes)
        case "three":
            return three_files(to)
        case "unity":
            return unity_files(to, found.model)
        case "unreal":
            return unreal_files(to, found.model, manifest)
    return EngineFiles({}, {}, [])
