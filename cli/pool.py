"""Runs tasks in worker processes, so that a file that hangs or crashes Blender fails alone.

It polls, because Blender's extensions may not start threads, and so cannot use `concurrent.futures`.
"""

import base64
import contextlib
import os
import pickle
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from pathlib import Path

from ..core.errors import GunfeelError
from ..core.export.outcome import Outcome
from . import blender
from .worker import ARGUMENT, MARK, READY, Task

_POLL = 0.005  # seconds, as are these
_LONGEST_WAIT = 0.1
_START_TIMEOUT = 300
_STOP_TIMEOUT = 1


def run_tasks(
    tasks: Iterable[Task], jobs: int, timeout: float, show: Callable[[list[Path]], None] = lambda busy: None
) -> Generator[Outcome, None, None]:
    """Yields each task's outcome as it ends, and tells `show` what is in work. Closing it stops all."""
    waiting = deque(tasks)
    busy: list[_Worker] = []
    with contextlib.ExitStack() as stack:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                busy.append(_Worker(timeout))
                stack.callback(busy[-1].stop)
                busy[-1].begin(waiting.popleft())
            for worker in list(busy):
                if outcome := worker.poll():
                    if waiting and worker.is_sound:
                        worker.begin(waiting.popleft())
                    else:
                        busy.remove(worker)
                        worker.ask_to_stop(is_idle=worker.is_sound)  # it ends while the outcome is reported
                    yield outcome
                    if worker not in busy:
                        worker.stop()
            show([worker.task.path for worker in busy])
            _wait([worker.replies.fileno() for worker in busy])


class _Worker:
    task: Task

    def __init__(self, timeout: float) -> None:
        self.timeout, self.is_ready, self.is_sound, self.unread = timeout, False, True, b""
        # A Blender that is killed leaves its temporary files behind.
        self.scratch = tempfile.TemporaryDirectory(prefix="gunfeel-", ignore_cleanup_errors=True)
        environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), self.scratch.name)
        self.process = subprocess.Popen(
            [*blender.new_process(), ARGUMENT],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if blender.is_verbose() else subprocess.DEVNULL,
            env={"OPENBLAS_NUM_THREADS": "1"} | environment,  # the other cores have workers of their own
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout

    def begin(self, task: Task) -> None:
        self.task, self.began = task, time.monotonic()
        if self.is_ready:
            with contextlib.suppress(OSError):  # it has died, as `poll` will find
                self.requests.write(pickle.dumps((task, self.timeout)))

    def poll(self) -> Outcome | None:
        """The task's outcome, once it has one. Raises if Blender cannot start: no file is to blame."""
        status = self.process.poll()  # before reading, so that last words are not missed
        for message in self._messages():
            if isinstance(message, GunfeelError):
                raise message
            if isinstance(message, Outcome):
                self.is_sound = all(finding.rule != "crashed" for finding in message.findings)
                return replace(message, seconds=time.monotonic() - self.began)
            self.is_ready = message == READY
            self.begin(self.task)
        seconds = time.monotonic() - self.began
        if status is None and seconds < (self.timeout if self.is_ready else _START_TIMEOUT):
            return None
        if not self.is_ready:
            raise GunfeelError(
                f"Blender did not start ({_ending(status)}). Set GUNFEEL_VERBOSE=1 to see what it says."
            )
        self.is_sound = False
        rule, cause = (
            ("timed-out", f"it was stopped after {self.timeout:g} s. If it needs longer, raise --timeout.")
            if status is None
            else ("crashed", f"Blender crashed on it ({_ending(status)}). Check that it opens in Blender.")
        )
        error = GunfeelError(f"{self.task.path}: {cause}")
        return replace(Outcome.failed(self.task.path, error, rule), seconds=seconds)

    def ask_to_stop(self, is_idle: bool = False) -> None:
        """Stops the process. One at work may first undo a write; an idle one has nothing to undo."""
        if not self.requests.closed:
            (self.process.kill if is_idle else self.process.terminate)()
            self.requests.close()

    def stop(self) -> None:
        try:
            self.ask_to_stop()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(_STOP_TIMEOUT)
        finally:
            self.process.kill()  # in Blender's C code, it cannot hear the request
            self.process.wait()
            self.replies.close()
            self.scratch.cleanup()

    def _messages(self) -> list[object]:
        while _has_data(self.replies.fileno()) and (chunk := self.replies.read(1 << 16)):
            self.unread += chunk
        *lines, self.unread = self.unread.split(b"\n")
        return [pickle.loads(base64.b64decode(line[len(MARK) :])) for line in lines if line.startswith(MARK)]


def _wait(pipes: list[int]) -> None:
    """Waits briefly for a pipe to have data. Waking often would slow the workers on a small machine."""
    if sys.platform == "win32":
        time.sleep(_POLL)
    elif pipes:
        select.select(pipes, [], [], _LONGEST_WAIT)


def _has_data(pipe: int) -> bool:
    if sys.platform == "win32":  # where `select` takes only sockets
        import _winapi
        import msvcrt

        try:
            return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
        except OSError:
            return False
    return bool(select.select([pipe], [], [], 0)[0])


def _ending(status: int | None) -> str:
    if status is None:
        return "it hung"
    if status < 0 and os.name == "posix":
        hint = ", perhaps for want of memory" * (status == -signal.SIGKILL)
        return f"{signal.strsignal(-status)}{hint}"
    return f"exit status {status}"
