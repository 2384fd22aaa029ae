"""Reading and writing the files that users keep."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from gauntlet_contract.errors import InputError

T = TypeVar("T")


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def write_file(path: Path, content: bytes | str | Iterable[bytes]) -> None:
    """Write all of it or nothing, making the folders on the way. Text is UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    draft = path.with_name(f".pdfgauntlet-{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror}") from error


def to_json(value: object) -> str:
    """Indented JSON, readable in a diff."""
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode() + "\n"


def from_json(data: bytes, model: type[T], source: object) -> T:
    """Decode and validate; an error names `source` and the key at fault."""
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=model)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise InputError(f"{source}: {error}") from error
