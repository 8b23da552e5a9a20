"""What to export, as the panel, the command line and scripts all say it."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from .errors import InputError, suggest

PARTS = ("gun", "arms", "attachments")
EXTRAS = ("hidden", "lights", "shapes")


@dataclass(frozen=True)
class ExportOptions:
    clips: str = ""  # globs with commas between; empty takes the ticked clips
    parts: tuple[str, ...] = PARTS
    extras: tuple[str, ...] = ()  # what is left out unless asked for

    def __post_init__(self) -> None:
        for chosen, known in ((self.parts, PARTS), (self.extras, EXTRAS)):
            for word in chosen:
                if word not in known:
                    raise InputError(f"An export knows nothing called '{word}'. {suggest(word, known)}")
        if not self.parts:
            raise InputError("Gun, arms and attachments are all left out. Keep at least one.")

    @property
    def globs(self) -> list[str]:
        return [glob.strip() for glob in self.clips.split(",") if glob.strip()]

    def takes_clip(self, name: str, is_ticked: bool) -> bool:
        """A glob chooses among the ticked clips. A full name also takes an unticked one."""
        globs = [glob.lower() for glob in self.globs]
        matches = not globs or any(fnmatchcase(name.lower(), glob) for glob in globs)
        return (matches and is_ticked) or name.lower() in globs
