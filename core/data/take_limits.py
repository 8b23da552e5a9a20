"""How long a take may be, for the solver and the controller alike."""

from .node import Node
from .params import Param, read_value

MAX_DURATION = 600.0
MAX_INPUTS = 20_000
TOO_MANY = f"the take has over {MAX_INPUTS:,} inputs. Split it up."

_ONE_TOO_MANY = f"input[{MAX_INPUTS}]"
_TIME = Param("time", float | None, None, unit="s", high=MAX_DURATION)


def check_take_length(node: Node) -> None:
    """Refuses a value that makes a take too long. Give it to the parser, which then stops there."""
    path = node.path.lower()
    if path == _ONE_TOO_MANY:
        raise node.error(TOO_MANY)
    if path == "duration" or (path.startswith("input[") and path.endswith("].at")):
        read_value(_TIME, node)
