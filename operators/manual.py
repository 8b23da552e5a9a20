"""Opening the manual, which the extension's zip holds as web pages."""

from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy.types import Context

from ..addon.ui.translation import rpt
from ..core.errors import InputError
from .base import Job

DOCS = Path(__file__).resolve().parents[1] / "docs"


def page_file(page: str) -> Path:
    """A page of the manual: the web page or, in a checkout of the source, its Markdown."""
    for path in (DOCS / f"{page}.html", DOCS / f"{page}.md"):
        if path.parent == DOCS and path.is_file():
            return path
    raise InputError(f"The manual's page '{page}' is not in {DOCS}. Install gunfeel from its zip again.")


class OpenManual(Job):
    """Open this panel's page of the manual in your browser. It needs no network"""

    bl_idname = "gunfeel.open_manual"
    bl_label = "Manual"
    bl_options = {"INTERNAL"}

    page: StringProperty(name="Page", description="The page's name", default="rigs")

    def run(self, context: Context) -> str:
        path = page_file(self.page)
        if not bpy.app.background:
            bpy.ops.wm.url_open(url=path.as_uri())
        return rpt("Opened {path}", path=path)
