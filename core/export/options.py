"""What to export, as the panel, the command line and scripts all say it."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from ..errors import InputError, suggest

PARTS = ("gun", "arms", "attachments")
EXTRAS = ("hidden", "lights", "shapes")
FORMATS = ("glb", "fbx")

_FORMAT_OF_ENGINE = {"godot": "glb", "three": "glb", "unity": "fbx", "unreal": "fbx"}
ENGINES = tuple(_FORMAT_OF_ENGINE)


@dataclass(frozen=True)
class ExportOptions:
    clips: str = ""  # globs with commas between; empty takes the ticked clips
    parts: tuple[str, ...] = PARTS
    extras: tuple[str, ...] = ()  # what is left out unless asked for
    formats: tuple[str, ...] = ()  # model files; the engine's own is always written, and glb if none is named
    engine: str = ""  # whose importer and settings go beside the model
    thorough: bool = False  # whether the export's check of itself looks at every frame, and between frames

    def __post_init__(self) -> None:
        engines = (self.engine,) if self.engine else ()
        for kind, chosen, known in (
            ("part", self.parts, PARTS),
            ("extra", self.extras, EXTRAS),
            ("format", self.formats, FORMATS),
            ("engine", engines, ENGINES),
        ):
            for word in chosen:
                if word not in known:
                    raise InputError(f"There is no {kind} '{word}'. {suggest(word, known)}")
        if not self.parts:
            raise InputError("Gun, arms and attachments are all left out. Keep at least one.")

    @property
    def model_formats(self) -> tuple[str, ...]:
        """The suffixes of the model files that are written."""
        wanted = {*self.formats, _FORMAT_OF_ENGINE.get(self.engine)}
        return tuple(suffix for suffix in FORMATS if suffix in wanted) or FORMATS[:1]

    @property
    def globs(self) -> list[str]:
        return [glob.strip() for glob in self.clips.split(",") if glob.strip()]

    def takes_clip(self, name: str, is_ticked: bool) -> bool:
        """Whether a clip is exported. A glob picks among ticked clips; a full name takes any clip."""
        globs = [glob.lower() for glob in self.globs]
        matches = not globs or any(fnmatchcase(name.lower(), glob) for glob in globs)
        return (matches and is_ticked) or name.lower() in globs
