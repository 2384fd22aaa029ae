"""Extractors that are Python functions: our end of a worker process, which lives on between PDFs."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore, Thread
from typing import IO

import msgspec

from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors import worker
from pdfgauntlet.extractors.diagnosis import cause
from pdfgauntlet.extractors.limits import Limits
from pdfgauntlet.extractors.model import Failure, Function
from pdfgauntlet.extractors.processes import Process, tail, watch

LOADING_SECONDS = 120  # on top of the time-out: importing may load a model
LEAVING_SECONDS = 2  # for exit handlers, such as the one that saves coverage


class Worker:
    def __init__(self, tool: Function) -> None:
        self._tool = tool
        self._folder = TemporaryDirectory(prefix="pdfgauntlet-", ignore_cleanup_errors=True)
        self._scratch = scratch = Path(self._folder.name).absolute()
        self._log = (scratch / "log").open("a+b", buffering=0)
        self._replies = Semaphore(0)
        arguments = [sys.executable, "-P", "-m", worker.__name__, str(scratch)]
        self.process = Process(arguments, tool.folder, subprocess.PIPE, subprocess.PIPE, self._log)
        self.is_alive = True
        Thread(target=self._listen, args=[self.process.child.stdout], daemon=True).start()

    def load(self, seconds: float) -> str:
        """Import the function, and return its version."""
        try:
            return self._ask(msgspec.structs.asdict(self._tool), Limits(seconds + LOADING_SECONDS)).detail
        except Failure:
            self.close()
            raise

    def extract(self, pdf: Path, limits: Limits) -> tuple[bytes, bool]:
        output = self._scratch / worker.OUTPUT_FILE
        output.unlink(missing_ok=True)
        reply = self._ask(pdf, limits)
        return limits.read(output), reply.is_json

    def close(self, *, gently: bool = False) -> None:
        self.is_alive = False
        try:
            if requests := self.process.child.stdin:
                requests.close()
            self.process.has_exited(LEAVING_SECONDS if gently else 0)
        finally:
            self.process.end()
            self._log.close()
            self._folder.cleanup()

    def _listen(self, doorbell: IO[bytes]) -> None:
        with doorbell:
            while doorbell.read(1):
                self._replies.release()

    def _ask(self, request: object, limits: Limits) -> worker.Reply:
        self._log.truncate(0)
        try:
            if requests := self.process.child.stdin:
                with suppress(OSError):  # it has died, which `_has_replied` will report
                    requests.write(json.dumps(request, default=str).encode() + b"\n")
            watch(self._has_replied, self._scratch, limits.seconds, limits.written_bytes)
        except BaseException:
            self.close()
            raise
        reply = msgspec.json.decode((self._scratch / worker.REPLY_FILE).read_bytes(), type=worker.Reply)
        if reply.status:
            raise Failure(reply.status, reply.detail, is_missing_code=reply.is_missing_code)
        return reply

    def _has_replied(self, seconds: float) -> bool:
        has_exited = self.process.has_exited(0)
        if self._replies.acquire(timeout=seconds):
            return True
        if has_exited:
            raise Failure(Status.CRASH, f"{self.process.ending()}: {cause(tail(self._log))}".removesuffix(": "))
        return False
