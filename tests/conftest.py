import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Many tests start a command, and compiling the package for each would double its time.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(Path(tempfile.gettempdir(), "gunfeel-bytecode")))

EXIT_STATUS = pytest.StashKey[int]()


@pytest.fixture
def addon():
    """The add-on enabled, on an empty scene."""
    bpy = pytest.importorskip("bpy")
    import gunfeel

    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    gunfeel.register()
    yield
    gunfeel.unregister()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks all but the first case of a `mostly_slow` test as slow, so that each Blender still runs one."""
    seen = set()
    for item in items:
        if item.get_closest_marker("mostly_slow"):
            if item.function in seen:
                item.add_marker("slow")
            seen.add(item.function)


def pytest_sessionfinish(session, exitstatus):
    session.config.stash[EXIT_STATUS] = int(exitstatus)


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config):
    # bpy 4.2 can crash, and 4.5 hang, at interpreter exit.
    if "bpy" in sys.modules:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(config.stash.get(EXIT_STATUS, 1))
