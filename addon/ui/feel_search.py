"""Finds the feel's parameters by the words that are typed in the Feel panel's search field."""

import functools
import unicodedata

import bpy
from bpy.props import StringProperty

from ...core.data.params import params_of
from ...core.feel.profile import Profile
from ...core.tuning.parameters import PARAMETERS, titles_along
from ..properties.declared import choices_of
from .feel_fields import choice_title
from .translation import in_chinese


def matches(path: str, query: str) -> bool:
    """Whether each word is in the parameter's label, layer, YAML key, help or choices, in either language."""
    return all(word in _words_of(path) for word in _folded(query).split())


@functools.cache
def _words_of(path: str) -> str:
    declared = PARAMETERS[path]
    english = [*titles_along(path), declared.help, *map(choice_title, choices_of(declared))]
    if path.endswith(".enabled"):  # a layer's switch stands for the layer
        english.append(params_of(Profile)[path.partition(".")[0]].help)
    return _folded(" ".join([path, *english, *map(in_chinese, english)]))


def _folded(text: str) -> str:
    """Text without its case, full-width letters or the colon of a key that was pasted from a file."""
    return unicodedata.normalize("NFKC", text).casefold().replace(":", " ")


class GunfeelSearch(bpy.types.PropertyGroup):
    feel: StringProperty(
        name="Search",
        description="Find values by their label, layer, YAML key or tooltip",
        options={"TEXTEDIT_UPDATE"},
    )


# On the window manager, a search is no undo step and no change to the file.
POINTERS = {(bpy.types.WindowManager, "gunfeel_search"): GunfeelSearch}
