"""The three.js module, and a page that shows one export."""

import html
from string import Template
from urllib.parse import quote

from .engine_files import Destination, EngineFiles, shipped, template


def three_files(to: Destination) -> EngineFiles:
    path, address = to.file("three.html"), quote(to.file("glb").name)
    page = Template(template("three", "page.html")).substitute(title=html.escape(to.stem), model=address)
    note = f"To see it: in {to.folder}, run `npm install three`, serve the folder, and open {path.name}."
    return EngineFiles({path: page.encode()}, shipped("three", to.folder / "gunfeel"), [note])
