"""Every link in the manual leads somewhere, every picture is shown, and the source names only real pages."""

import os
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
SOURCE = {".py", ".gd", ".cs", ".js", ".h", ".html", ".yaml", ".toml", ".cfg"}


def prose(page):
    """A page without its blocks of code, in which `#` starts no heading."""
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def links(page):
    """The target of each relative link and picture, in Markdown or HTML."""
    found = re.findall(r'\]\(([^)\s]+)|(?:src|href)="([^"]+)', re.sub(r"`[^`\n]*`", "", prose(page)))
    return [target for target in map("".join, found) if not re.match(r"\w+:", target)]


def anchors(page):
    """Each heading's anchor as GitHub makes it, which numbers a heading that is repeated."""
    titles = re.findall(r"(?m)^#+ (.*)", prose(page))
    names = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
    return {f"{name}-{n}" if n else name for name in names for n in range(names.count(name))}


def leads_somewhere(page, target):
    name, _, anchor = target.partition("#")
    path = page.parent / name if name else page
    return path.exists() and (not anchor or anchor in anchors(path))


def source_files():
    for folder, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if name[0] != "." and name not in ("build", "node_modules")]
        yield from (Path(folder, name) for name in names if Path(name).suffix in SOURCE)


def test_every_link_and_anchor_leads_somewhere():
    found = [(page, target) for page in PAGES for target in links(page)]
    assert len(found) > 100
    broken = [f"{page.name}: {target}" for page, target in found if not leads_somewhere(page, target)]
    assert not broken, "\n".join(broken)


def test_every_picture_is_shown():
    shown = {(page.parent / target).resolve() for page in PAGES for target in links(page)}
    unused = [path.name for path in (DOCS / "images").rglob("*.*") if path not in shown]
    assert not unused, "\n".join(unused)


def test_every_page_that_the_source_names_exists():
    named = [
        (path, target)
        for path in source_files()
        for target in re.findall(r"\bdocs/([\w-]+\.md(?:#[\w-]+)?)", path.read_text("utf-8"))
    ]
    assert named
    missing = [f"{path}: {target}" for path, target in named if not leads_somewhere(DOCS / "any", target)]
    assert not missing, "\n".join(missing)
