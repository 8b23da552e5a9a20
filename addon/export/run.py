"""Exporting a rig: validate, gather, and write every file or none."""

from dataclasses import dataclass
from pathlib import Path

from ...core.export_options import ExportOptions
from ...core.files import check_folder, safe_file_name, write_files
from ...core.rig.findings import Finding
from ...core.rig.spec import RigSpec
from ...core.version import version
from ...exporters.combos_csv import combos_csv
from ...exporters.events_csv import events_csv
from ...exporters.gltf import write_glb
from ...exporters.manifest import build_manifest, manifest_json
from ..rig import Rig
from .gather import gather


@dataclass(frozen=True)
class ExportReport:
    written: list[Path]
    clips: list[str]
    findings: list[Finding]  # warnings; an error raises `FindingsError`
    notes: list[str]


def export(
    rig: Rig, folder: Path | str, name: str, options: ExportOptions | None = None, spec: RigSpec | None = None
) -> ExportReport:
    """Writes `name.glb`, `name.gunfeel.json`, `name.events.csv` and, with a moveset, `name.combos.csv`."""
    check_folder(Path(folder))
    found, generator = gather(rig, options or ExportOptions(), spec), f"gunfeel {version()}"
    models = {"glb": write_glb(found.model, found.surfaces, generator)}
    manifest = build_manifest(
        generator, models, found.rig, found.profile, found.moveset, found.model.animations
    )
    contents = models | {"events.csv": events_csv(manifest)}
    contents |= {"combos.csv": combos_csv(manifest)} if found.moveset else {}
    contents |= {"gunfeel.json": manifest_json(manifest)}
    files = {Path(folder) / f"{safe_file_name(name)}.{suffix}": data for suffix, data in contents.items()}
    write_files(files)
    if not found.moveset:
        (Path(folder) / f"{safe_file_name(name)}.combos.csv").unlink(missing_ok=True)
    clips = [animation.name for animation in found.model.animations]
    return ExportReport(list(files), clips, found.findings, found.notes)
