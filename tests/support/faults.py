"""Work that goes wrong, for a real worker process to do."""

import os
import signal
import time

from gunfeel.core.export.outcome import Outcome


def as_named(path):
    """Does what the file's name says, and otherwise notes which process it is."""
    if path.stem == "crash":
        signal.raise_signal(signal.SIGSEGV)
    elif path.stem == "hang":
        time.sleep(600)
    elif path.stem == "bug":
        raise KeyError("lost")
    return Outcome(path, notes=[str(os.getpid())])
