"""The rig spec: data that a studio can extend or replace."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ..control.problems import RULES as MARKUP_RULES
from ..data.document import read_document
from ..data.formats import without_format
from ..data.node import Node, keyword
from ..data.params import param, read
from ..errors import suggest
from .findings import RULE_IDS

DEFAULT_SPEC = Path(__file__).parents[2] / "presets" / "rig_spec.yaml"


@dataclass(frozen=True)
class BoneSpec:
    required: bool = param(False, "Whether every weapon must have the bone")
    under: str | None = param(None, "A bone that it must descend from")
    outside: str | None = param(None, "A bone that it must not descend from")


@dataclass(frozen=True)
class Limits:
    sight_offset: float = param(0.001, "How far the iron camera's line of view may miss HP_Sight", "m", 0)
    shortest: float = param(0.05, "The shortest plausible weapon", "m", 0)
    longest: float = param(3.0, "The longest plausible weapon", "m", 0)
    weights: int = param(4, "The most bones that may weigh on one vertex", "", 1, 4)


@dataclass(frozen=True)
class RigSpec:
    extends: str | None = param(None, "`default`, or the path of another spec file")
    bones: dict[str, BoneSpec] = param({}, "Bones by name")
    limits: Limits = param(Limits(), "The figures that rules compare with")
    rules: dict[str, Literal["error", "warning", "off"]] = param({}, "Severities by rule id")


def load_spec(path: Path | str | None = None) -> RigSpec:
    """Reads the default spec, or a studio's, whose bones replace the default's unless it has `extends`."""
    return _load(Path(path or DEFAULT_SPEC), ())


def _load(path: Path, extended_by: tuple[Path, ...]) -> RigSpec:
    document = without_format(read_document(path))
    fields = document.fields()
    if "extends" in fields:
        base = _base(fields["extends"], path, (*extended_by, path.resolve()))
    else:
        base = RigSpec() if "bones" in fields else load_spec()
    spec = read(RigSpec, document, base)
    for name, node in fields["rules"].entries().items() if "rules" in fields else ():
        if _rule_id(name) not in (*RULE_IDS, *MARKUP_RULES):
            raise node.error(f"unknown rule. {suggest(name, (*RULE_IDS, *MARKUP_RULES))}")
    return replace(spec, rules={_rule_id(name): severity for name, severity in spec.rules.items()})


def _base(extends: Node, path: Path, chain: tuple[Path, ...]) -> RigSpec:
    if keyword(extends.text()) == "default":
        return load_spec()
    base = path.parent / extends.text().replace("\\", "/")
    if not base.is_file():
        raise extends.error(f"there is no file {base}. Write `default` or a path from this file's folder.")
    if base.resolve() in chain:
        raise extends.error("the specs extend each other in a circle. Make one extend `default`.")
    return _load(base, chain)


def _rule_id(name: str) -> str:
    return keyword(name).replace("_", "-")
