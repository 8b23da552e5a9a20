"""How large and how deep a YAML text is, at a glance.

PyYAML without LibYAML needs seconds to reach the place where a large file passes a limit. This only follows
indentation, brackets and aliases. It stops at what it does not understand, so it never counts too much, and
the parser stays the judge of every file that it lets through.
"""

import functools
import re
from collections.abc import Iterator

_QUOTED = r""""(?:[^"\\]++|\\(?s:.))*+"|'(?:[^']++|'')*+'"""
_PLAIN = r"[^\s\[\]{},#&*!\"'](?:[^\s:]++|:(?!\s)|[ \t]++(?=[^\s#]))*+"
_PLAIN_IN_BRACKETS = r"(?:[^\s:,\[\]{}]++|:(?![\s,\[\]{}])|\s++(?=[^\s#:,\[\]{}]))++"
_NAME = r"[^\s,\[\]{}]++"
_BLOCK = re.compile(
    rf"(?:\s++|#.*|(?<=\n)(?:---|\.\.\.)(?=\s)|(?<=\n)%.*)*+(?:(?P<dash>-(?=\s))"
    rf"|(?P<key>(?:[&!]\S*+[ \t]++)*+(?:{_QUOTED}|{_PLAIN})[ \t]*+:(?=\s))|(?P<open>[\[{{])"
    rf"|(?P<anchor>&{_NAME})|(?P<alias>\*{_NAME})|(?P<tag>!\S*)|(?P<quoted>{_QUOTED})|(?P<plain>{_PLAIN}))"
)
_BRACKETED = re.compile(
    rf"(?:[\s,:?]++|#.*)*+(?:(?P<open>[\[{{])|(?P<close>[\]}}])|(?P<anchor>&{_NAME})|(?P<alias>\*{_NAME})"
    rf"|(?P<tag>!{_NAME}|!)|(?P<quoted>{_QUOTED}|{_PLAIN_IN_BRACKETS}))"
)
_ROOT, _IN_BRACKETS = -1, -2  # in place of a rank


def sizes(text: str) -> Iterator[tuple[int, int, int]]:
    """At each key or value: where it is in the text, how many there are so far, and how deep it lies."""
    text = text.removeprefix("\ufeff")
    text, at, values, anchor = f"\n{text}\n", 0, 1, ""
    # The innermost open collection, and those around it. A rank is twice the column, and one more for a
    # list, since a list may stand in its key's own column and then ends at the next key.
    rank, name, before = _ROOT, "", 0
    outer: list[tuple[int, str, int]] = []
    anchors: dict[str, int] = {}
    while match := (_BRACKETED if rank == _IN_BRACKETS else _BLOCK).match(text, at):
        kind, at = match.lastgroup or "", match.end()
        if kind == "key" or kind == "dash":
            start = match.start(kind)
            found = 2 * (start - text.rfind("\n", 0, start) - 1) + (kind == "dash")
            while rank > found:
                anchors[name] = values - before + 1
                rank, name, before = outer.pop()
            if rank != found:
                outer.append((rank, name, before))
                rank, name, before = found, anchor, values
            values += 1 if kind == "dash" else 2  # the value's place too, which may stay empty
        elif kind == "plain":
            at = _rest_of_scalar(rank // 2).match(text, at).end()  # type: ignore[union-attr]
            anchors[anchor], anchor = 1, ""
            continue
        elif kind == "close":
            anchors[name] = values - before + 1
            rank, name, before = outer.pop()
            continue
        elif kind == "anchor" or kind == "tag":
            anchor = match[kind][1:] if kind == "anchor" else anchor
            continue
        else:
            anchors[anchor] = 1
            values += (rank == _IN_BRACKETS) + (anchors.get(match[kind][1:], 1) - 1 if kind == "alias" else 0)
        yield at - 2, values, len(outer)
        if kind == "open":
            outer.append((rank, name, before))
            rank, name, before = _IN_BRACKETS, anchor, values
        anchor = ""


@functools.lru_cache
def _rest_of_scalar(column: int) -> re.Pattern[str]:
    """Plain text goes on, as `|` and `>` do, over the lines that are indented further than its key."""
    return re.compile(rf".*(?:\n(?: {{{column + 1}}}.*|[ \r]*$))*+", re.MULTILINE)
