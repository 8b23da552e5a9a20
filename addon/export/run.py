"""Exporting a rig: validate, gather, and write every file or none."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core.export_options import FORMATS, ExportOptions
from ...core.files import check_folder, safe_file_name, write_shared, write_together
from ...core.rig.findings import Finding
from ...core.rig.spec import RigSpec
from ...core.version import version
from ...exporters.combos_csv import combos_csv
from ...exporters.engine_files import Destination, EngineFiles
from ...exporters.events_csv import events_csv
from ...exporters.fbx import write_fbx
from ...exporters.gltf import write_glb
from ...exporters.godot import godot_files
from ...exporters.manifest import build_manifest, manifest_json
from ...exporters.previous import check_models, left_over, stale_notes
from ...exporters.three import three_files
from ...exporters.unity import unity_files
from ...exporters.unreal import for_unreal, unreal_files
from ..rig import Rig
from .gather import Gathered, gather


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
    """Writes the models, `name.gunfeel.json`, `name.events.csv`, with a moveset `name.combos.csv`, and
    whatever the chosen engine needs. It removes what an earlier export of that name had besides.
    """
    to, options = Destination(Path(folder), safe_file_name(name)), options or ExportOptions()
    check_folder(to.folder)
    sources = {obj.gunfeel.imported_from for obj in rig.objects}
    check_models(to, options.model_formats, sources)
    for clip in rig.clips:
        if options.takes_clip(clip.name, rig.is_ticked(clip)):
            clip.check_length()  # before the time that the others take
    found = gather(rig, options, spec)
    models = _models(found, options)
    manifest = _manifest(found, models)
    contents = models | {"events.csv": events_csv(manifest)}
    contents |= {"combos.csv": combos_csv(manifest)} if found.moveset else {}
    contents |= {"gunfeel.json": manifest_json(manifest)}
    files = {to.file(suffix): data for suffix, data in contents.items()}
    engine = _engine_files(options.engine, to, found, manifest, list(contents))
    write_shared(engine.shared)
    obsolete = dict.fromkeys(left_over(to, [*files, *engine.own], sources))
    changes = {**obsolete, **files, **engine.changed()}
    write_together(changes, [path for path in map(to.file, FORMATS) if path in changes])
    found.notes.extend(stale_notes(to, options.model_formats, sources))
    clips = [animation.name for animation in found.model.animations]
    return ExportReport(
        [*files, *engine.own], clips, found.findings, found.notes + engine.notes, [*engine.shared]
    )


def _generator() -> str:
    return f"gunfeel {version()}"


def _manifest(found: Gathered, models: dict[str, bytes]) -> dict[str, Any]:
    return build_manifest(
        _generator(), models, found.rig, found.profile, found.moveset, found.model.animations
    )


def _models(found: Gathered, options: ExportOptions) -> dict[str, bytes]:
    generator = _generator()
    if options.engine == "godot":
        # Godot imports again only when the model changes, so a moved event must change it too.
        generator += f" ({hashlib.sha256(manifest_json(_manifest(found, {}))).hexdigest()[:16]})"
    models = {"glb": write_glb(found.model, found.surfaces, generator)}
    if "fbx" in options.model_formats:
        is_unreal = options.engine == "unreal"
        model = for_unreal(found.model) if is_unreal else found.model
        models["fbx"] = write_fbx(model, models["glb"], _generator(), skin_all=is_unreal)
        if "lights" in options.extras:
            found.notes.append("The FBX holds each light as an empty node. Only the glb has its settings.")
    return {suffix: models[suffix] for suffix in options.model_formats}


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
