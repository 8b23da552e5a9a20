"""An export's page, in real Chromium."""

import functools
import http.server
import json
import math
import shutil
import threading

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from support.engine_assets import ODD_CLIPS, exported
from support.engines import PROBES, pixels, program, run, setting

pytestmark = pytest.mark.engine


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    _, _, modules = program("chromium"), program("node"), setting("GUNFEEL_NODE_MODULES")
    folder = tmp_path_factory.mktemp("site")
    for name in ("rifle_arms", "odd"):
        exported(name, folder, "three")
    exported("odd", folder / "bare", "three")
    (folder / "node_modules").symlink_to(modules)
    shutil.copy(PROBES / "page.js", folder / "page.mjs")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def visit(site, page, *steps):
    folder, address = site
    line = [folder / "page.mjs", program("chromium"), f"{address}/{page}.three.html", folder / "page.png"]
    seen = json.loads(run("node", *line, *map(json.dumps, steps)))
    assert seen["errors"] == []
    return seen


def test_it_draws_the_gun_plays_a_clip_and_lists_its_events(site):
    steps = (
        ("view", "iron sight"),
        ("slide", "feel_peek", "1"),
        ("click", "reload"),
        ("await", "feel_weight closes"),
    )
    seen = visit(site, "rifle_arms", *steps)
    clips = ["equip", "fire", "fire_last", "holster", "idle", "inspect", "reload", "reload_empty"]
    assert (seen["clips"], seen["status"]) == (clips, [])
    assert [line.split(" {")[0] for line in reversed(seen["log"])] == [
        "reload: feel_weight opens",
        "reload: sound",
        "reload: magazine_out",
        "reload: sound",
        "reload: magazine_in",
        "reload: ammo",
        "reload: feel_weight closes",
    ]
    assert math.degrees(2 * math.asin(seen["root"][1])) == pytest.approx(8, abs=0.01)  # the preset's peek
    view = pixels(site[0] / "page.png")[:500, 350:]
    assert 0.02 < (np.abs(view - view[0, 0]).max(axis=-1) > 0.1).mean() < 0.5


def test_names_stay_text(site):
    seen = visit(site, "odd", ("click", "<script>"), ("await", "<script>: sound"))
    assert set(ODD_CLIPS) <= set(seen["clips"])
    assert seen["log"][0].startswith('<script>: sound {"name":"</script>')


def test_it_says_how_to_get_three(site):
    assert "npm install three" in visit(site, "bare/odd")["status"][0]
