"""The format number that any of our files may carry."""

from dataclasses import replace

from .node import Node
from .params import Param, read_value

FORMAT = 1


def without_format(document: Node) -> Node:
    fields = document.fields()
    node = fields.pop("format", None)
    if node and read_value(Param("format", int, FORMAT, low=1), node) > FORMAT:
        raise node.error(f"this gunfeel reads format {FORMAT}, and the file is newer. Update gunfeel.")
    return replace(document, value=fields)
