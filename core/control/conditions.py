"""The conditions of a move: `hit`, `stamina >= 10`, `not airborne`. They are data, and never run as code."""

import operator
import re
import unicodedata
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any

from ..data.node import Node
from ..data.ready import ready
from ..data.units import parse_number

OUTCOMES = ("hit", "blocked", "parried")
FACTS = (*OUTCOMES, "stick")
TOLERANCE = 1e-9  # a resource that regenerates reaches 10 as 9.999999999999998
MAX_CONDITIONS = 16

_COMPARISONS = {">=": operator.ge, "<=": operator.le, "==": operator.eq, "!=": operator.ne}
_COMPARISONS |= {">": operator.gt, "<": operator.lt}
_SPELLINGS = {"≥": ">=", "≤": "<=", "≠": "!=", "=": "=="}
_CONDITION = re.compile(r"(?i:(not)\s+)?([^<>=!≥≤≠&|,]+?)\s*(?:([<>=!]=|[<>=≥≤≠])\s*([^<>=]+))?")
_JOINED = re.compile(r"\s(and|or)\s", re.IGNORECASE)
_EXAMPLES = "Write one such as hit, not airborne or stamina >= 10, or several as a list in square brackets."


@dataclass(frozen=True)
class Condition:
    name: str  # a fact, a flag, or the resource that is compared
    negated: bool = False
    comparison: str = ""
    amount: float = 0.0

    def holds(self, facts: Set[str], resources: Mapping[str, float]) -> bool:
        """Whether the condition is met. `facts` has the facts and the flags that are true."""
        if not self.comparison:
            return (self.name in facts) != self.negated
        level = resources.get(self.name, 0.0) - self.amount
        return bool(_COMPARISONS[self.comparison](level * (abs(level) > TOLERANCE), 0.0)) != self.negated

    def __str__(self) -> str:
        compared = f" {self.comparison} {self.amount:.15g}" if self.comparison else ""
        return f"{'not ' if self.negated else ''}{self.name}{compared}"


def parse_condition(text: str) -> Condition:
    """Parses one condition. Raises ValueError with the cause and the mend."""
    match = _CONDITION.fullmatch(text.strip()) if len(text) <= 200 and not _JOINED.search(text) else None
    if not match or not match[2].strip() or match[2].lower() == "not":
        raise ValueError(f"{text[:40]!r} is not a condition. {_EXAMPLES}")
    name, negated = match[2].strip(), bool(match[1])
    if not match[3]:
        return Condition(name.lower() if name.lower() in FACTS else name, negated)
    if "%" in match[4] or "％" in match[4]:
        raise ValueError(f"{text[:40]!r} has a percentage. Write the amount itself, as in stamina >= 10.")
    amount = parse_number(unicodedata.normalize("NFKC", match[4]), "")
    return Condition(name, negated, _SPELLINGS.get(match[3], match[3]), amount)


def is_plain_name(name: str) -> bool:
    """Whether a condition can name a flag or a resource that is called this."""
    try:
        return parse_condition(name) == Condition(name)
    except ValueError:
        return False


@dataclass(frozen=True)
class Conditions:
    """A `when`: conditions that must all hold."""

    all: tuple[Condition, ...] = ()

    @ready
    def text(self) -> str:
        """The conditions as they are written, by which equal ones are known."""
        return ", ".join(self.to_data())

    def hold(self, facts: Set[str], resources: Mapping[str, float]) -> bool:
        return all(condition.holds(facts, resources) for condition in self.all)

    def __iter__(self) -> Iterator[Condition]:
        return iter(self.all)

    def __len__(self) -> int:
        return len(self.all)

    def __str__(self) -> str:
        return self.text

    @classmethod
    def from_node(cls, node: Node) -> "Conditions":
        items = [] if node.value is None else [node] if isinstance(node.value, str) else node.items()
        if len(items) > MAX_CONDITIONS:
            raise node.error(f"there are over {MAX_CONDITIONS} conditions. Use fewer.")
        conditions = []
        for item in items:
            try:
                conditions.append(parse_condition(item.text("a condition")))
            except ValueError as error:
                raise item.error(str(error)) from error
        return cls(tuple(dict.fromkeys(conditions)))

    def to_data(self) -> list[str]:
        return [str(condition) for condition in self.all]

    @staticmethod
    def json_schema() -> dict[str, Any]:
        return {"type": "array", "items": {"type": "string"}}
