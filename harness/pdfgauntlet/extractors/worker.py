"""The process that imports an extractor function once, and calls it on one PDF after another.

A request is a line of JSON on standard input. The reply is a file, announced by one byte on standard output.
"""

import faulthandler
import inspect
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import BinaryIO

import msgspec

from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors.answers import answer
from pdfgauntlet.extractors.diagnosis import describe
from pdfgauntlet.extractors.model import Failure, Function

REPLY_FILE, OUTPUT_FILE = "reply.json", "output"


class Reply(msgspec.Struct):
    status: Status | None = None
    detail: str = ""  # the version, in reply to loading
    is_json: bool = False
    is_missing_code: bool = False


def serve(scratch: Path) -> None:
    requests, doorbell = _take_standard_streams()
    faulthandler.enable()
    worker = os.getpid()

    def send(reply: Reply) -> None:
        if os.getpid() != worker:  # the function forked, and both halves returned
            os._exit(0)
        reply.detail = reply.detail.encode(errors="backslashreplace").decode()
        (scratch / REPLY_FILE).write_bytes(msgspec.json.encode(reply))
        doorbell.write(b".")

    tool = Function(**json.loads(requests.readline()))
    try:
        function, version = _load(tool), _version(tool)
    except (Exception, SystemExit) as error:
        return send(Reply(Status.CRASH, describe(error)))
    send(Reply(detail=version))
    for request in requests:
        try:
            output, is_json = answer(function, Path(json.loads(request)))
        except Failure as failure:
            send(Reply(failure.status, str(failure), is_missing_code=failure.is_missing_code))
        else:
            (scratch / OUTPUT_FILE).write_bytes(output)
            send(Reply(is_json=is_json))
    return None


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep both pipes to ourselves: the function reads an empty input, and what it prints goes to the log."""
    ours = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return ours


def _load(tool: Function) -> Callable[[Path], object]:
    sys.path[:] = dict.fromkeys([*tool.search_path, *sys.path])
    del sys.argv[1:]
    module = import_module(tool.module)
    try:
        function: Callable[[Path], object] = attrgetter(tool.name)(module)
    except AttributeError as error:
        raise ImportError(str(error)) from None
    if not callable(function):
        raise TypeError(f"{tool.name} is a {type(function).__name__}, not a function")
    try:
        inspect.signature(function).bind(Path())
    except TypeError as error:
        raise TypeError(f"{tool.name} must take one argument, the PDF's path: {error}") from None
    except ValueError:
        pass  # a compiled function may have no signature
    return function


def _version(tool: Function) -> str:
    from importlib import metadata

    if tool.distribution:
        return metadata.version(tool.distribution)
    package = tool.module.partition(".")[0]
    if version := getattr(sys.modules[package], "__version__", ""):
        return str(version)
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(package)
    if hasattr(sys.modules[package], "__path__"):  # the search is slow, and a lone script belongs to no distribution
        for distribution in metadata.packages_distributions().get(package, ()):
            return metadata.version(distribution)
    return ""


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
