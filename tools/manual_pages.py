"""Turns the manual's Markdown into web pages for the zip, so that a browser shows it without a network."""

import html
import posixpath
import re
from collections import Counter
from collections.abc import Container, Mapping
from itertools import pairwise
from typing import Any

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title} · Gunfeel</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ max-width: 54rem; margin: 0 auto; padding: 1rem 1rem 4rem; font: 16px/1.55 system-ui, sans-serif; }}
img {{ max-width: 100%; }}
table {{ display: block; overflow-x: auto; border-collapse: collapse; }}
th, td {{ padding: .3rem .7rem; border: 1px solid #8885; text-align: left; vertical-align: top; }}
pre {{ padding: .8rem; overflow-x: auto; }}
pre, :not(pre) > code {{ border-radius: 4px; background: #8882; }}
</style>
<nav><a href="{home}">Gunfeel</a></nav>
{body}</html>
"""


def web_pages(files: Mapping[str, bytes], markdown: Any) -> dict[str, bytes]:
    """A page for the README and each of docs/, by its path. `markdown` is the module `markdown_it`."""
    pages = {name for name in files if re.fullmatch(r"README\.md|docs/[^/]+\.md", name)}
    parser = markdown.MarkdownIt("commonmark").enable("table")
    made = {}
    for name in pages:
        tokens, folder = parser.parse(files[name].decode("utf-8")), posixpath.dirname(name)
        titles = _anchor_headings(tokens)
        body = _relinked(parser.renderer.render(tokens, parser.options, {}), folder, pages, files)
        home = posixpath.relpath("README.html", folder or ".")
        page = _PAGE.format(title=html.escape(titles[0]), home=home, body=body)
        made[_as_html(name)] = page.encode()
    return made


def _anchor_headings(tokens: list[Any]) -> list[str]:
    """Gives each heading the anchor that GitHub would, and returns their texts."""
    titles, seen = [], Counter[str]()
    for token, inside in pairwise(tokens):
        if token.type == "heading_open":
            titles.append("".join(child.content for child in inside.children))
            anchor = re.sub(r"[^\w -]", "", titles[-1]).lower().replace(" ", "-")
            token.attrSet("id", f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
            seen[anchor] += 1
    return titles


def _relinked(body: str, folder: str, pages: Container[str], files: Mapping[str, bytes]) -> str:
    """Points links at the web pages. A link to something that the zip lacks, such as a test, becomes text."""

    def relink(link: re.Match[str]) -> str:
        path, anchor, text = link.groups()
        target = posixpath.normpath(posixpath.join(folder, path))
        if target in pages:
            return f'<a href="{_as_html(path)}{anchor}">{text}</a>'
        is_there = target in files or any(name.startswith(f"{target}/") for name in files)
        return link[0] if is_there else text

    return re.sub(r'(?s)<a href="([^"#:]+)((?:#[^"]*)?)">(.*?)</a>', relink, body)


def _as_html(name: str) -> str:
    return f"{name.removesuffix('.md')}.html"
