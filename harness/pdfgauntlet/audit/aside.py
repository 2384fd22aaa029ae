"""Our own work on a stranger's file, done in another process, so that a crash or a hang costs only that file."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

import msgspec

from pdfgauntlet.extractors.functions import Worker
from pdfgauntlet.extractors.limits import Limits
from pdfgauntlet.extractors.model import Function

T = TypeVar("T")


class Aside:
    """Calls `module:name` with the path of a MessagePack request; it returns JSON. A context manager."""

    def __init__(self, module: str, name: str) -> None:
        self._function = Function(module, name, (), Path())
        self._worker: Worker | None = None
        self._folder = TemporaryDirectory(prefix="pdfgauntlet-", ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        with self._folder:
            if self._worker and self._worker.is_alive:
                self._worker.close(gently=error_type is None)

    def call(self, request: object, reply: type[T], seconds: float) -> T:
        """Raises `Failure`. The next call then gets a new process, if this one is lost."""
        if self._worker is None or not self._worker.is_alive:
            self._worker = Worker(self._function)
            self._worker.load(seconds)
        path = Path(self._folder.name, "request").absolute()
        size = path.write_bytes(msgspec.msgpack.encode(request))
        output, _ = self._worker.extract(path, Limits(seconds, size))
        return msgspec.json.decode(output, type=reply)
