"""The options of a batch, which a project file can hold in place of the command line."""

import glob
from dataclasses import dataclass, replace
from pathlib import Path

from ..data.document import read_document
from ..data.formats import without_format
from ..data.node import Node, keyword
from ..data.params import param, read
from ..errors import InputError
from ..feel.presets import preset_names
from ..framing.screen import FARTHEST, NEAREST, Aspect
from .options import PARTS, ExportOptions

DEFAULT_PROJECT = Path("gunfeel.yaml")
MAX_SEED = 2**31 - 1  # the most that Blender stores

_LISTS = ("files", "exclude", "formats", "without", "include")


@dataclass(frozen=True)
class Project:
    files: tuple[str, ...] = param((), "Files, folders and globs")
    exclude: tuple[str, ...] = param((), "Files, folders and globs to leave out")
    object: str = param("", "Any object of the gun, where a file holds several")
    spec: str | None = param(None, "A studio's own rig spec")
    strict: bool = param(False, "Fail on warnings too")
    jobs: int | None = param(None, "How many files to work on at once", "", 1, 256)
    timeout: float = param(600.0, "How long one file may take", "s", 1, 86400)
    output: str | None = param(None, "The folder to export to")
    profile: str | None = param(None, "A preset or a YAML file for every gun, in place of its own")
    seed: int | None = param(None, "The seed for every gun, in place of its own", "", 0, MAX_SEED)
    formats: tuple[str, ...] = param((), "The model files to write")
    engine: str = param("", "Whose importer and settings to write")
    clips: str = param("", "Globs of the clips to export, with commas between")
    without: tuple[str, ...] = param((), "Parts to leave out")
    include: tuple[str, ...] = param((), "Kinds of object to add")
    thorough: bool = param(False, "Compare each export with Blender on every frame, and between frames")
    framing: bool = param(False, "Have `validate` look for cuts by the near plane, and arms' ends in view")
    aspect: Aspect = param("16:9", "The shape of the player's screen, for that check")
    near: float = param(0.01, "The camera's near plane, for that check", "m", NEAREST, FARTHEST)

    def export_options(self) -> ExportOptions:
        without, include, formats = (_words(listed) for listed in (self.without, self.include, self.formats))
        ExportOptions(parts=without or PARTS)  # names a misspelt part
        parts = tuple(part for part in PARTS if part not in without)
        return ExportOptions(self.clips, parts, include, formats, keyword(self.engine), self.thorough)


def load_project(path: Path) -> Project:
    """Reads a project file, gunfeel.yaml. Paths in it start from its folder."""
    document = read_document(path)
    number = document.fields().get("format")
    if number and not (isinstance(number.value, str) and number.value[:1].isdigit()):
        raise number.error(
            "this is the project file's own version, 1. For models, write `formats: [glb, fbx]`."
        )
    fields = without_format(document).fields()
    for key, node in fields.items():
        if key in _LISTS and isinstance(node.value, str):
            fields[key] = replace(node, value=[node])
        elif key == "clips" and isinstance(node.value, list):
            fields[key] = replace(node, value=",".join(item.text() for item in node.value))
        _check(replace(document, value={key: fields[key]}), node)
    project = read(Project, replace(document, value=fields))

    def placed(text: str | None) -> str | None:
        return text and str(path.parent / text.replace("\\", "/"))

    def pattern(text: str) -> str:
        is_glob = glob.escape(text) != text and not (path.parent / text).exists()
        return str(Path(glob.escape(str(path.parent)) if is_glob else path.parent, text.replace("\\", "/")))

    return replace(
        project,
        files=tuple(map(pattern, project.files)),
        exclude=tuple(map(pattern, project.exclude)),
        spec=placed(project.spec),
        output=placed(project.output),
        profile=project.profile if is_preset(project.profile) else placed(project.profile),
    )


def is_preset(profile: str | None) -> bool:
    return keyword(profile or "") in preset_names()


def _check(one_key: Node, node: Node) -> None:
    """Checks one key alone, so that an error about it can name its line."""
    alone = read(Project, one_key)
    try:
        alone.export_options()
    except InputError as error:
        raise node.error(str(error)) from error


def _words(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(keyword(word) for text in texts for word in text.split(",") if word.strip())
