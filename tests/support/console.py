"""Runs a program in this process's Windows console, and reads what it left on the screen."""

import ctypes
import msvcrt
import os
import subprocess
from ctypes import wintypes

_KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
_KERNEL.CreateConsoleScreenBuffer.restype = wintypes.HANDLE
_READ_AND_WRITE, _SHARED, _TEXT = 0xC0000000, 3, 1
_COLUMNS, _ROWS = 8000, 1000  # so that not even JSON wraps, or scrolls away


def run_in_console(line, **options):
    """Like `subprocess.run`. Standard output and error have a screen each, which tells them apart."""
    with _new_screen() as out, _new_screen() as err:
        done = subprocess.run(line, stdout=out, stderr=err, **options)
        done.stdout, done.stderr = _text_on(out), _text_on(err)
    return done


def _new_screen():
    handle = _KERNEL.CreateConsoleScreenBuffer(wintypes.DWORD(_READ_AND_WRITE), _SHARED, None, _TEXT, None)
    _check(_KERNEL.SetConsoleScreenBufferSize(wintypes.HANDLE(handle), wintypes._COORD(_COLUMNS, _ROWS)))
    return os.fdopen(msvcrt.open_osfhandle(handle, 0), "wb")


def _text_on(screen):
    """All that lies before the cursor."""
    handle, info = wintypes.HANDLE(msvcrt.get_osfhandle(screen.fileno())), (wintypes.SHORT * 11)()
    _check(_KERNEL.GetConsoleScreenBufferInfo(handle, info))
    size = (info[3] + 1) * _COLUMNS  # the fourth field is the cursor's row
    cells, count = ctypes.create_unicode_buffer(size), wintypes.DWORD()
    _check(_KERNEL.ReadConsoleOutputCharacterW(handle, cells, size, wintypes._COORD(), ctypes.byref(count)))
    return "\n".join(cells[start : start + _COLUMNS].rstrip() for start in range(0, size, _COLUMNS))


def _check(succeeded):
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
