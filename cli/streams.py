"""Standard output and error that behave alike in a console, a pipe and a file, on every system."""

import errno
import io
import os
from typing import TextIO

_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


def copy_of(descriptor: int) -> TextIO:
    """A stream to where the descriptor points now, wherever it is pointed later.

    It writes UTF-8, since Windows would give a pipe a code page that lacks most of the world's names.
    """
    return _Stream(os.fdopen(os.dup(descriptor), "wb"), "utf-8", "backslashreplace")


def silence(descriptor: int) -> None:
    """Points the descriptor at nothing."""
    with open(os.devnull, "wb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), descriptor)


class _Stream(io.TextIOWrapper):
    """An unbuffered stream that outlives its reader, such as `head`, so the work ends with its status."""

    def write(self, text: str) -> int:
        try:
            super().write(text)
            self.flush()
        except OSError as error:
            silence(self.fileno())  # or what is left in the buffer fails again as Python exits
            if error.errno not in _READER_LEFT:
                raise
        return len(text)
