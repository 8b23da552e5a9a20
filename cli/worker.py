"""A worker process: it loads Blender once, and does the tasks that `pool` sends until that stops."""

import base64
import faulthandler
import gc
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import GunfeelError
from ..core.export.outcome import Outcome
from . import blender

ARGUMENT = "--worker"
MARK = b"gunfeel reply "  # Blender and other add-ons print too, as they start
READY = "ready"

# With Python's 700, a twentieth of an export goes into looking for cycles.
_NEW_OBJECTS_PER_COLLECTION = 100_000
_ORPHAN_GRACE = 10  # seconds


@dataclass(frozen=True)
class Task:
    path: Path
    work: Callable[[Path], Outcome]  # it is pickled, so a module's function or a partial of one


def serve() -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends it to all, and the pool acts on it
    gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
    try:
        blender.start()
    except GunfeelError as error:
        _reply(error)
        return error.exit_status
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a write is undone
    _reply(READY)
    with os.fdopen(0, "rb", closefd=False) as requests:
        while requests.peek(1):
            task, timeout = pickle.load(requests)
            # The pool stops a worker that hangs. This does, if the pool itself was killed.
            faulthandler.dump_traceback_later(timeout + _ORPHAN_GRACE, exit=True)
            outcome = _outcome_of(task)
            faulthandler.cancel_dump_traceback_later()
            _reply(outcome)
    return 0


def _outcome_of(task: Task) -> Outcome:
    try:
        return task.work(task.path)
    except GunfeelError as error:
        return Outcome.failed(task.path, error)
    except OSError as error:
        cause = f"the system refused a file that it needs ({error}). Check that the disk has room."
    except Exception as error:
        traceback.print_exc(file=sys.stderr)
        cause = (
            f"gunfeel failed on it ({type(error).__name__}: {error}). "
            "Run it again with GUNFEEL_VERBOSE=1, and report what that prints."
        )
    return Outcome.failed(task.path, GunfeelError(f"{task.path}: {cause}"), "crashed")


def _reply(message: object) -> None:
    blender.say("\n" + (MARK + base64.b64encode(pickle.dumps(message))).decode())
