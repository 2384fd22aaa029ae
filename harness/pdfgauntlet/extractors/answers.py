"""Calling an extractor that is a Python function, and turning whatever it returns into output."""

from collections.abc import Callable, Coroutine
from pathlib import Path

import msgspec

from gauntlet_contract.document import Document
from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors.diagnosis import describe
from pdfgauntlet.extractors.model import Failure


def answer(function: Callable[[Path], object], pdf: Path) -> tuple[bytes, bool]:
    """The output, and whether it is known to be JSON."""
    try:
        value = function(pdf)
        if isinstance(value, Coroutine):
            import asyncio

            value = asyncio.run(value)
    except (Exception, SystemExit) as error:
        raise Failure(Status.CRASH, describe(error), is_missing_code=isinstance(error, ImportError)) from error
    if isinstance(value, str):
        return value.encode(errors="surrogatepass"), False
    if isinstance(value, bytes | bytearray):
        return bytes(value), False
    if not isinstance(value, Document | dict):
        got = "None" if value is None else f"a {type(value).__name__}"
        raise Failure(Status.INVALID_OUTPUT, f"returned {got}; expected a str, a Document or its JSON as a dict")
    try:
        return msgspec.json.encode(value), True
    except (TypeError, ValueError, RecursionError) as error:
        raise Failure(Status.INVALID_OUTPUT, f"not Document JSON: {error}") from error
