"""Running a stranger's program under limits, so that neither it nor its children outlive us."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors.model import Failure

MEGABYTE = 1_000_000
LIMITS_CHECKED_EVERY = 0.01  # seconds; a flood overshoots by what a disk takes in that time
LOG_TAIL = 8_000  # bytes; holds the end of any stack trace

Stream = IO[bytes] | int


class Process:
    """A program in a process group of its own.

    The group's leader only waits on a pipe from us, and kills the group when the pipe closes. So the group ends
    even if we are killed outright. Windows has no such groups; there `end` walks the process tree.
    """

    def __init__(self, arguments: Sequence[str], folder: Path, stdin: Stream, stdout: Stream, stderr: Stream) -> None:
        self._leader = None if sys.platform == "win32" else _start_leader()
        try:
            self.child = subprocess.Popen(
                arguments,
                bufsize=0,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=folder,
                env={**os.environ, "PYTHONIOENCODING": "utf-8"},
                process_group=self._leader.pid if self._leader else None,
            )
        except OSError as error:
            if self._leader:
                self._leader.communicate()
            raise Failure(Status.CRASH, f"{arguments[0]}: {error.strerror}", is_missing_code=True) from error

    def has_exited(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(seconds)
        return self.child.returncode is not None

    def end(self) -> None:
        if self._leader is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.child.pid)], capture_output=True, check=False)
        elif self._leader.returncode is None:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
                os.killpg(self._leader.pid, signal.SIGKILL)
            self._leader.communicate()
        self.child.kill()  # it may have left the group
        self.child.wait()

    def ending(self) -> str:
        """How it ended, in words."""
        code = self.child.returncode
        if code >= 0:
            return f"exit code {code}"
        return f"killed by signal {-code} ({signal.strsignal(-code)})"


def _start_leader() -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    arguments = ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]
    return subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, process_group=0)


def watch(is_done: Callable[[float], bool], scratch: Path, seconds: float, most_bytes: int) -> None:
    """Wait until `is_done`, which may block for the time that it is given, or raise `Failure` at a limit.

    Output goes to files in `scratch`, not to pipes: a child that keeps a pipe open would keep us waiting.
    """
    deadline = time.monotonic() + seconds
    while True:
        done = is_done(max(0, min(LIMITS_CHECKED_EVERY, deadline - time.monotonic())))
        if _bytes_in(scratch) > most_bytes:
            raise Failure(Status.INVALID_OUTPUT, f"wrote more than the limit of {most_bytes // MEGABYTE} MB")
        if done:
            return
        if time.monotonic() >= deadline:
            raise Failure(Status.TIMEOUT, f"no answer in {seconds:g} s")


def _bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # the tool has just removed it
                total += Path(parent, name).stat().st_size
    return total


def tail(log: IO[bytes]) -> str:
    log.seek(max(0, log.seek(0, os.SEEK_END) - LOG_TAIL))
    return log.read(LOG_TAIL).decode(errors="replace")
