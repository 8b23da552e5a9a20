"""How an event type and its parameters are declared."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ..data.node import Node, from_data, keyword
from ..data.params import Param, param, read, read_value, to_data
from ..errors import suggest
from ..maths.curves import Curve

EVENT_KEYS = ("type", "frame", "end", "duration")

# For each parameter type, its Python type and the default of a parameter that states none.
_TYPES: dict[str, tuple[Any, Any]] = {
    "number": (float, 0.0),
    "integer": (int, 0),
    "boolean": (bool, False),
    "text": (str, ""),
    "choice": (str, ""),
    "list": (tuple[str, ...], []),
    "vector": (tuple[float, float, float], [0.0, 0.0, 0.0]),
    "curve": (Curve | None, None),
    "bone": (str, ""),
    "clip": (str, ""),
    "hit": (str, ""),
    "resource": (str, ""),
    "file": (str, ""),  # text that an event leaves out while it is empty
}
ParamType = Literal[
    "number", "integer", "boolean", "text", "choice", "list", "vector", "curve",
    "bone", "clip", "hit", "resource", "file",
]  # fmt: skip


@dataclass(frozen=True)
class _ParamFields:
    type: ParamType = param("text", "What it holds. A bone, clip, hit or resource is a name that is checked")
    help: str = param("", "Its tooltip")
    unit: str = param("", "The unit of its numbers")
    low: float | None = param(None, "Its lowest value")
    high: float | None = param(None, "Its highest value")
    choices: tuple[str, ...] = param((), "The keywords that a choice may take")

    def __post_init__(self) -> None:
        if (self.type == "choice") != bool(self.choices):
            raise ValueError("`type: choice` and `choices: [a, b]` go together. Write both or neither.")


@dataclass(frozen=True)
class EventParam(_ParamFields):
    default: Any = None  # plain data, as in an event's params
    label: str = field(default="", compare=False)  # a built-in one's, for its form; never exported

    def declared(self, name: str) -> Param:
        """This parameter as a `Param`, from which a property or a form can be made."""
        kind = _TYPES[self.type][0]
        if self.choices:
            kind = Literal[tuple(keyword(choice) for choice in self.choices)]
        return Param(name, kind, self.default, self.help, self.unit, self.low, self.high, self.label)

    def read(self, node: Node) -> Any:
        return to_data(read_value(self.declared(""), node))

    @classmethod
    def from_node(cls, node: Node) -> "EventParam":
        fields = node.fields()
        default = fields.pop("default", None)
        declared = cls(**vars(read(_ParamFields, replace(node, value=fields))))
        if default is None:
            plain = declared.choices[0] if declared.choices else _TYPES[declared.type][1]
            if declared.type in ("number", "integer"):
                plain = min(
                    max(plain, declared.low or 0), declared.high if declared.high is not None else 1e300
                )
            default = replace(node, value=from_data(plain, node.source).value)
        return replace(declared, default=declared.read(default))

    def to_data(self) -> dict[str, Any]:
        values = vars(replace(self, label=""))
        stated = {key: value for key, value in values.items() if value not in (None, "", ())}
        return dict(to_data(stated))

    @staticmethod
    def json_schema() -> dict[str, Any]:
        return {"type": "object", "properties": {"type": {"enum": list(_TYPES)}}, "required": ["type"]}


@dataclass(frozen=True)
class EventType:
    kind: Literal["instant", "span"] = param("instant", "Whether it happens once, or opens and closes")
    help: str = param("", "What it is for")
    colour: str = param("#a0a0a0", "Its colour in timelines and charts, as '#rrggbb'")
    params: dict[str, EventParam] = param({}, "Its parameters, by name")

    def __post_init__(self) -> None:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.colour):
            raise ValueError(f"the colour {self.colour[:20]!r} is not valid. Write one such as '#ff8800'.")
        for name in self.params:
            if keyword(name) in EVENT_KEYS:
                raise ValueError(f"every event has '{name}' already. Give the parameter another name.")
        if len({keyword(name) for name in self.params}) < len(self.params):
            raise ValueError("two parameters differ only in letter case or hyphens. Rename one.")

    def defaults(self) -> dict[str, Any]:
        return self.stated({name: to_data(declared.default) for name, declared in self.params.items()})

    def stated(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The values less each empty `file`, which an event neither stores nor exports."""
        return {name: value for name, value in values.items() if value or self.params[name].type != "file"}

    def read_params(self, nodes: Mapping[str, Node]) -> dict[str, Any]:
        """Every parameter as plain data, checked, with defaults for those left out."""
        values, names = self.defaults(), {keyword(name): name for name in self.params}
        for key, node in nodes.items():
            if keyword(key) not in names:
                raise node.error(f"unknown key. {suggest(key, [*self.params, *EVENT_KEYS])}")
            values[names[keyword(key)]] = self.params[names[keyword(key)]].read(node)
        return self.stated(values)
