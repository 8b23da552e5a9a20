"""The interface in Simplified Chinese, through `bpy.app.translations`.

Blender's own catalogue wins over an add-on's, and its Clip, Roll or Hip is not ours. So labels are looked up
in a context of our own. Blender has one context for all tooltips.

Whatever a panel or an operator says passes through `iface`, `tip` or `rpt`, which also drop its flags.
"""

import functools
import inspect
import json
import re
from collections.abc import Iterable, Mapping
from operator import attrgetter
from pathlib import Path
from typing import Any

import bpy
from bpy.app import translations

from ...core.errors import without_flags
from ...core.tuning.parameters import PARAMETERS, full_title, titles_along

CONTEXT = "gunfeel"
_SHARED = translations.contexts.default
CATALOGUE = Path(__file__).resolve().parents[2] / "translations" / "zh_HANS.json"
# Properties that use a word in a second sense. The catalogue has it as `gunfeel.place|Range`.
# Blender points at a property's context without copying it, so these strings must outlive the properties.
_OWN_SENSE = {name: f"{CONTEXT}.{name}" for name in ("place", "the_reaction")}

# Texts that are put together from a parameter's declaration. The catalogue holds these and their `{text}`
# and `{hint}`, so a changed range or unit needs no new translation. A `{text}` may be composed in its turn.
_COMPOSED = {
    "{text}.\nYAML: {key}": r"(?s)(?P<text>.+)\.\nYAML: (?P<key>.+)",
    "{text}.\nFrom {low} to {high}": r"(?P<text>.+)\.\nFrom (?P<low>.+) to (?P<high>.+)",
    "While this attachment is fitted, it multiplies this:\n{text}": r"While this attachment .*\n(?P<text>.+)",
    "{text}. {hint}": r"(?P<text>.+)\. (?P<hint>(?:Type a curve's|Type pairs|Put commas).+)",
    "{text} ({unit})": r"(?P<text>[\w -]+) \((?P<unit>.+)\)",
}
# A parameter's full name, such as `ADS · Aim In Time`, is its layer's label and its own.
_FULL_NAMES = {full_title(path): titles_along(path) for path in PARAMETERS}


def iface(text: str, /, **values: Any) -> str:
    """Translates a label, to draw with `translate=False`. `values` fill its placeholders untranslated."""
    return _filled(translations.pgettext_iface(text, CONTEXT), values)


def tip(text: str, /, **values: Any) -> str:
    """Translates a tooltip or a poll message."""
    return _filled(translations.pgettext_tip(text, CONTEXT), values)


def rpt(text: str, /, **values: Any) -> str:
    """Translates a report. Blender has separate switches for labels, tooltips and reports."""
    return _filled(translations.pgettext_rpt(text, CONTEXT), values)


def _filled(text: str, values: Mapping[str, Any]) -> str:
    return without_flags(text.format_map(values) if values else text)


def give_context(classes: Iterable[type]) -> None:
    """Puts classes and their properties in our translation context. Blender reads it as it registers them."""
    for cls in classes:
        cls.bl_translation_context = CONTEXT  # type: ignore[attr-defined]
        for base in cls.__mro__:
            for name, declared in inspect.get_annotations(base).items():
                if isinstance(declared, bpy.props._PropertyDeferred):  # type: ignore[attr-defined]
                    declared.keywords["translation_context"] = _OWN_SENSE.get(name, CONTEXT)


def messages(classes: Iterable[type]) -> set[tuple[str, str]]:
    """The context and text of all that Blender looks up for these registered classes."""
    found = set()
    for owner in classes:
        if hasattr(owner, "bl_label"):
            found |= {(CONTEXT, owner.bl_label), (_SHARED, getattr(owner, "bl_description", ""))}
        if issubclass(owner, bpy.types.Operator):
            owner = attrgetter(owner.bl_idname)(bpy.ops).get_rna_type()
            found.add((_SHARED, owner.description))
        for field in owner.bl_rna.properties:
            # A property without a tooltip is storage, and never shown.
            if field.is_runtime and field.description:
                for shown in (field, *getattr(field, "enum_items_static", ())):
                    if shown.name != field.identifier:
                        found.add((field.translation_context, shown.name))
                    found.add((_SHARED, shown.description))
    return {(context, text) for context, text in found if text}


def _split(text: str) -> tuple[str, dict[str, str], dict[str, str]]:
    """A text's template, the parts of it to translate, and the parts to keep."""
    for template, pattern in _COMPOSED.items():
        if match := re.fullmatch(pattern, text):
            kept = match.groupdict()
            return template, {key: kept.pop(key) for key in ("text", "hint") if key in kept}, kept
    return text, {}, {}


def entries_for(text: str) -> list[str]:
    """What the catalogue must hold to translate one of `messages`."""
    template, parts, _ = _split(text)
    return _FULL_NAMES.get(text) or [
        template,
        *(entry for part in parts.values() for entry in entries_for(part)),
    ]


def _translated(text: str, catalogue: Mapping[str, str]) -> str:
    if text in catalogue:
        return catalogue[text]
    if text in _FULL_NAMES:
        return " · ".join(catalogue.get(name, name) for name in _FULL_NAMES[text])
    template, parts, kept = _split(text)
    known = {key: _translated(part, catalogue) for key, part in parts.items()}
    return _filled(catalogue.get(template, template), known | kept)


@functools.cache
def _catalogue() -> Mapping[str, str]:
    return dict(json.loads(CATALOGUE.read_text("utf-8")))


def in_chinese(text: str) -> str:
    """A text's translation, whatever language Blender is set to."""
    return _translated(text, _catalogue())


def register(classes: Iterable[type]) -> None:
    catalogue = _catalogue()
    entries = {(CONTEXT, text): chinese for text, chinese in catalogue.items()}
    # The preferences draw a plain label. A whole sentence is safe in the context that everyone shares.
    entries |= {(_SHARED, text): chinese for text, chinese in catalogue.items() if text.endswith(".")}
    for context, text in messages(classes):
        entries[CONTEXT, text] = _translated(text, catalogue)
        entries[context, text] = catalogue.get(f"{context}|{text}", entries[CONTEXT, text])
    translations.register(__name__, {CATALOGUE.stem: entries})


def unregister() -> None:
    translations.unregister(__name__)
