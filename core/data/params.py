"""A parameter is declared once, as a dataclass field made by `param`.

That declaration gives the YAML check, the JSON Schema, the Blender property and the reference page.
A field's type is bool, int, float, str, a Literal of keywords, `X | None`, `X | Literal | None`, a tuple,
`dict[str, X]`, another such dataclass, or a class that reads itself through `from_node`, `to_data` and
`json_schema`. A tuple of a class that sets `STANDS_ALONE` may be written as its one item.
A dataclass may check its fields against each other by raising ValueError in `__post_init__`.
"""

import dataclasses
import functools
import types
import typing
from dataclasses import MISSING, dataclass
from typing import Any, Literal, TypeVar

from ..errors import suggest
from .node import Node, keyword
from .units import parse_number

T = TypeVar("T")

REQUIRED: Any = object()

_ACRONYMS = {"ads", "fov", "fps", "rpm", "smg"}
_THOUSANDTHS = {"s": "ms", "m": "mm"}
_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLEANS |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Param:
    name: str
    type: Any
    default: Any
    help: str = ""
    unit: str = ""
    low: float | None = None
    high: float | None = None
    label: str = ""  # what a panel calls it, where its name would not do

    @property
    def title(self) -> str:
        """Its label, or else the last part of its name as words."""
        return self.label or label(self.name.rpartition(".")[2])

    @property
    def suffix(self) -> str:
        """The unit as it follows a number."""
        return self.unit if self.unit in ("", "°", "×") else f" {self.unit}"


def param(
    default: Any,
    help: str,
    unit: str = "",
    low: float | None = None,
    high: float | None = None,
    label: str = "",
) -> Any:
    """Declares a field. The unit and range apply to every number in it. Only panels show the label."""
    metadata = {"help": help, "unit": unit, "low": low, "high": high, "label": label}
    if default is REQUIRED:
        return dataclasses.field(metadata=metadata)
    if isinstance(default, dict):
        return dataclasses.field(default_factory=lambda: dict(default), hash=False, metadata=metadata)
    return dataclasses.field(default_factory=lambda: default, metadata=metadata)


@functools.cache
def params_of(declaration: Any) -> dict[str, Param]:
    hints = typing.get_type_hints(declaration)
    params = {}
    for field in _declared_fields(declaration):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        default = REQUIRED if default is MISSING else default
        params[field.name] = Param(field.name, hints[field.name], default, **field.metadata)
    return params


def is_group(kind: Any) -> bool:
    """Whether a type is a dataclass of parameters, not a single value."""
    return dataclasses.is_dataclass(kind) and not hasattr(kind, "from_node")


def params_by_path(declaration: Any) -> dict[str, Param]:
    """Every single value, those of groups too, by a path such as `hit_stop.time`."""
    found: dict[str, Param] = {}
    for name, declared in params_of(declaration).items():
        if is_group(declared.type):
            found |= {f"{name}.{path}": inner for path, inner in params_by_path(declared.type).items()}
        else:
            found[name] = declared
    return found


def shown_unit(declared: Param) -> tuple[str, float]:
    """The unit that a parameter's field is read and typed in, and how many of it make the declared one.

    Offsets, and times and lengths whose default is below 1, are in thousandths. The unit never follows
    the value or the scene, so that a typed number always means the same.
    """
    is_offset = declared.type == tuple[float, float, float]
    is_small = declared.type is float and declared.default is not REQUIRED and abs(declared.default) < 1
    if declared.unit in _THOUSANDTHS and (is_offset or is_small):
        return _THOUSANDTHS[declared.unit], 1000.0
    return declared.unit, 1.0


def label(path: str) -> str:
    """A parameter's path as a title: `ads.in_time` gives `ADS In Time`."""
    words = path.replace(".", "_").split("_")
    return " ".join(word.upper() if word in _ACRONYMS else word[:1].upper() + word[1:] for word in words)


def read(declaration: type[T], node: Node, base: T | None = None) -> T:
    """Reads a declared dataclass from a mapping. What that leaves out comes from `base` or defaults."""
    params = params_of(typing.cast(Any, declaration))
    values = {name: p.default if base is None else getattr(base, name) for name, p in params.items()}
    if "enabled" in params and isinstance(node.value, str) and keyword(node.value) in _BOOLEANS:
        wanted = str(_BOOLEANS[keyword(node.value)]).lower()
        raise node.error(f"this is a group of values, not a switch. Write {{enabled: {wanted}}}.")
    for key, child in node.fields().items():
        if key not in params:
            if ":" in key and child.value is None:
                raise child.error("this reads as one word. Put a space after the colon.")
            raise child.error(f"unknown key. {suggest(key, params)}")
        values[key] = read_value(params[key], child, values[key])
    for name, value in values.items():
        if value is REQUIRED:
            raise node.error(f"'{name}' is missing. Add it: {params[name].help}")
    try:
        return declaration(**values)
    except ValueError as error:
        raise node.error(str(error)) from error


def read_value(declared: Param, node: Node, base: Any = None) -> Any:
    """Reads and checks one value. Groups and mappings are laid over `base`; the rest replace it."""
    kind, base = declared.type, None if base is REQUIRED else base
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        is_word = isinstance(node.value, str) and node.value.strip()[:1].isalpha()
        kind = arguments[1] if is_word and typing.get_origin(arguments[1]) is Literal else arguments[0]
        return None if node.value is None else read_value(_as(declared, kind), node, base)
    if hasattr(kind, "from_node"):
        return kind.from_node(node)
    if is_group(kind):
        return read(kind, node, base)
    if origin is Literal:
        word = keyword(node.text(f"one of {', '.join(arguments)}"))
        if word not in arguments:
            raise node.error(f"'{word[:60]}' is not a choice here. {suggest(word, arguments)}")
        return word
    if origin is tuple:
        return _read_tuple(declared, node)
    if origin is dict:
        entry, entries = _as(declared, arguments[1]), dict(base or {})
        return entries | {k: read_value(entry, child, entries.get(k)) for k, child in node.entries().items()}
    if kind is bool:
        word = keyword(node.text("true or false"))
        if word not in _BOOLEANS:
            raise node.error(f"found '{word[:60]}'. Write true or false.")
        return _BOOLEANS[word]
    return node.text() if kind is str else _read_number(declared, node)


def to_data(value: Any) -> Any:
    """Plain data that `read` turns back into the same value."""
    if hasattr(value, "to_data"):
        return value.to_data()
    if dataclasses.is_dataclass(value):
        return {field.name: to_data(getattr(value, field.name)) for field in _declared_fields(value)}
    if isinstance(value, dict):
        return {key: to_data(item) for key, item in value.items()}
    return [to_data(item) for item in value] if isinstance(value, tuple | list) else value


def json_schema(declaration: Any) -> dict[str, Any]:
    """The schema of `to_data` for a dataclass. It allows further keys, which later releases may add."""
    properties = {}
    for name, declared in params_of(declaration).items():
        description = declared.help + (f" [{declared.unit}]" if declared.unit else "")
        properties[name] = _value_schema(declared) | ({"description": description} if description else {})
    return {"type": "object", "properties": properties, "required": list(properties)}


def _declared_fields(declaration: Any) -> list[dataclasses.Field[Any]]:
    """A dataclass's fields, but for those left out of comparisons, which hold what was worked out."""
    return [field for field in dataclasses.fields(declaration) if field.compare]


def _as(declared: Param, kind: Any) -> Param:
    return dataclasses.replace(declared, type=kind)


def _read_tuple(declared: Param, node: Node) -> tuple[Any, ...]:
    kinds = typing.get_args(declared.type)
    if kinds[-1] is Ellipsis:
        entry = _as(declared, kinds[0])
        is_alone = hasattr(kinds[0], "STANDS_ALONE") and isinstance(node.value, str | dict)
        return tuple(read_value(entry, item) for item in ([node] if is_alone else node.items()))
    items = node.items(f"a list of {len(kinds)} values in square brackets")
    if len(items) != len(kinds):
        raise node.error(f"found {len(items)} values. Write {len(kinds)}, with a point for decimals.")
    return tuple(read_value(_as(declared, kind), item) for kind, item in zip(kinds, items, strict=True))


def _read_number(declared: Param, node: Node) -> float | int:
    try:
        number = parse_number(node.text("a number"), declared.unit)
    except ValueError as error:
        raise node.error(str(error)) from error
    unit = f" {declared.unit}" if declared.unit else ""
    if declared.low is not None and number < declared.low:
        raise node.error(f"{number:g} is too low. Write at least {declared.low:g}{unit}.")
    if declared.high is not None and number > declared.high:
        raise node.error(f"{number:g} is too high. Write at most {declared.high:g}{unit}.")
    if declared.type is int and not number.is_integer():
        raise node.error(f"{number:g} has a fraction. Write a whole number.")
    return int(number) if declared.type is int else number


def _value_schema(declared: Param) -> dict[str, Any]:
    kind = declared.type
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return {"anyOf": [*(_value_schema(_as(declared, arm)) for arm in arguments[:-1]), {"type": "null"}]}
    if hasattr(kind, "json_schema"):
        return dict(kind.json_schema())
    if is_group(kind):
        return json_schema(kind)
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple:
        size = {} if arguments[-1] is Ellipsis else {"minItems": len(arguments), "maxItems": len(arguments)}
        return {"type": "array", "items": _value_schema(_as(declared, arguments[0]))} | size
    if origin is dict:
        return {"type": "object", "additionalProperties": _value_schema(_as(declared, arguments[1]))}
    if kind is Any:
        return {}
    limits = {"minimum": declared.low, "maximum": declared.high}
    names = {bool: "boolean", int: "integer", float: "number", str: "string"}
    return {"type": names[kind]} | {key: limit for key, limit in limits.items() if limit is not None}
