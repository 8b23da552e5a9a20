"""Work that goes wrong, for a real worker process to do."""

import ctypes
import os
import time

from gunfeel.core.outcome import Outcome


def as_named(path):
    """Does what the file's name says, and otherwise notes which process it is."""
    if path.stem == "crash":
        ctypes.string_at(0)
    elif path.stem == "hang":
        time.sleep(600)
    elif path.stem == "bug":
        raise KeyError("lost")
    return Outcome(path, notes=[str(os.getpid())])
