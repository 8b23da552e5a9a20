"""Prints the entries that translations/zh_HANS.json lacks, and those that nothing uses. Needs `bpy`."""

import ast
import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import gunfeel
from gunfeel import registration
from gunfeel.addon.ui import translation
from gunfeel.core.control.charts import WINDOW_STYLES
from gunfeel.core.control.event_library import built_in_types
from gunfeel.core.control.timeline import MARK_HELP
from gunfeel.core.data.params import is_group, label, params_of
from gunfeel.core.feel.presets import preset_names
from gunfeel.core.feel.profile import Profile
from gunfeel.core.tuning.entries import STATES
from gunfeel.core.tuning.parameters import PARAMETERS, titles_along
from gunfeel.core.weapon.roles import ROLE_HELP

ROOT = Path(__file__).resolve().parents[1]
SOURCES = sorted(path for folder in ("panels", "operators") for path in (ROOT / folder).glob("*.py"))
SOURCES += [ROOT / "addon/ui/pattern_overlay.py", ROOT / "addon/ui/results.py"]

# A capitalised word, a word beside a space, or a template: `Bake` and `no input`, but not `gunfeel.bake`.
_PROSE = re.compile(r"^[A-Z][a-z]+\b|[a-z]{2} | [a-z]{2}|\{[a-z]+[:}]")
# Names of products and axes, and text that is compared or stored but not shown.
_NOT_TRANSLATED = re.compile(
    r"Gunfeel|Godot|three\.js|Unity|Unreal|glTF|FBX|[-+][XYZ]|Window|Guessed|Parented|Canted|Laser"
)


def wanted() -> set[str]:
    """Every text that needs a translation. The add-on must be registered."""
    shown = translation.messages(registration.interface_classes())
    texts = {entry for _, text in shown for entry in translation.entries_for(text)}
    written = {text for path in SOURCES for text in prose_in(path.read_text("utf-8"))}
    texts |= {*_declared(), *(written - {text for _, text in shown})}
    return {text for text in texts if not _NOT_TRANSLATED.fullmatch(text)}


def stale(catalogue: dict[str, str]) -> set[str]:
    """The unused entries, other than whole composed texts, second senses and sentences from `addon/`."""
    shown = translation.messages(registration.interface_classes())
    unused = (
        catalogue.keys() - wanted() - {key for context, text in shown for key in (text, f"{context}|{text}")}
    )
    trees = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "addon").rglob("*.py"))
    written = {_prose(node) for tree in trees for node in ast.walk(tree)}
    return {text for text in unused if not (text.endswith(".") and text in written)}


def prose_in(source: str) -> Iterator[str]:
    """The string constants that read as words, other than docstrings and the pieces of f-strings."""
    for node in _nodes(ast.parse(source)):
        if text := _prose(node):
            yield text


def _prose(node: ast.AST) -> str:
    text = node.value if isinstance(node, ast.Constant) else None
    return text if isinstance(text, str) and _PROSE.search(text) else ""


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but docstrings and errors that are put together, which stay English."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or (
        isinstance(node, ast.Raise) and any(isinstance(n, ast.JoinedStr) for n in ast.walk(node))
    ):
        return
    yield node
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.JoinedStr) and isinstance(child, ast.Constant)):
            yield from _nodes(child)


def _declared() -> Iterator[str]:
    """What the panels draw straight from declarations."""
    yield from (title for path in PARAMETERS for title in titles_along(path))
    yield from map(label, preset_names())
    yield PARAMETERS[STATES].help
    for layer in params_of(Profile).values():
        yield layer.help
        yield from (group.help for group in params_of(layer.type).values() if is_group(group.type))
    helps = {**MARK_HELP, **{name: declared.help for name, declared in built_in_types().items()}}
    yield from (*map(label, (*helps, *ROLE_HELP)), *helps.values(), *ROLE_HELP.values())
    yield from (text for text, _ in WINDOW_STYLES.values())
    for node in ast.walk(ast.parse((ROOT / "addon/properties/preview.py").read_text("utf-8"))):
        if isinstance(node, ast.keyword) and node.arg == "text":
            yield ast.literal_eval(node.value)


def main() -> int:
    gunfeel.register()
    catalogue = json.loads(translation.CATALOGUE.read_text("utf-8"))
    missing, unused = sorted(wanted() - catalogue.keys()), sorted(stale(catalogue))
    for text in missing:
        print(f'  {json.dumps(text, ensure_ascii=False)}: "",')
    for text in unused:
        print(f"Unused: {json.dumps(text, ensure_ascii=False)}")
    return int(bool(missing or unused))


if __name__ == "__main__":
    status = main()
    sys.stdout.flush()
    os._exit(status)  # bpy 4.2 can crash, and 4.5 hang, at interpreter exit
