"""Extractors named in `pdfgauntlet.toml`, or under `[tool.pdfgauntlet]` in `pyproject.toml`."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file
from pdfgauntlet.checks.model import Capability
from pdfgauntlet.extractors.forms import OUT, PDF, is_command, is_function, parse_command, parse_function
from pdfgauntlet.extractors.model import Command, Extractor, Format, Function

KEYS = ("command", "function", "format", "capabilities", "version", "version-command")
Choice = TypeVar("Choice", bound=StrEnum)


def configured_extractors(start: Path) -> dict[str, Extractor]:
    """From the nearest folder, at or above `start`, that has a configuration; `pdfgauntlet.toml` comes first."""
    for folder in start, *start.parents:
        for path in folder / "pdfgauntlet.toml", folder / "pyproject.toml":
            if path.is_file() and (extractors := _read(path)) is not None:
                return extractors
    return {}


def _read(path: Path) -> dict[str, Extractor] | None:
    data, is_ours = read_file(path), path.name == "pdfgauntlet.toml"
    if not is_ours and b"pdfgauntlet" not in data:
        return None
    try:
        settings, key = tomllib.loads(data.decode("utf-8-sig")), "extractors"
        tools = settings.get("tool")
        if isinstance(tools, dict) and "pdfgauntlet" in tools:
            settings, key = tools["pdfgauntlet"], "tool.pdfgauntlet.extractors"
        elif not is_ours:
            return None
        entries = _table(settings, key.rpartition(".")[0], ["extractors"]).get("extractors", {})
        return {
            name: _extractor(name, entry, f"{key}.{name}", path.parent) for name, entry in _table(entries, key).items()
        }
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8, which TOML requires") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error


def _extractor(name: str, entry: object, key: str, folder: Path) -> Extractor:
    if name == "reference" or not re.fullmatch(r"[^:{}]+", name):
        raise ValueError(f"{key}: a name cannot be 'reference', or hold a colon or a brace")
    if isinstance(entry, str):
        entry = {"function" if is_function(entry) else "command": entry}
    settings = _table(entry, key, KEYS)
    with _blaming(f"{key}.format"):
        output = _choice(settings.get("format", "auto"), Format)
    with _blaming(f"{key}.capabilities"):
        declared = _capabilities(settings["capabilities"]) if "capabilities" in settings else None
    return Extractor(name, _tool(settings, key, folder), output, declared, _version(settings, key, folder))


def _tool(settings: dict[str, Any], key: str, folder: Path) -> Command | Function:
    if ("command" in settings) == ("function" in settings):
        raise ValueError(f"{key}: expected one of command and function")
    if "function" in settings:
        with _blaming(f"{key}.function"):
            return parse_function(str(settings["function"]), folder)
    with _blaming(f"{key}.command"):
        command = _command(settings["command"], folder)
        if not any(map(is_command, command.arguments)):
            raise ValueError(f"expected a command that holds {PDF} or {OUT}")
    return command


def _version(settings: dict[str, Any], key: str, folder: Path) -> str | Command:
    if "version-command" not in settings:
        if not isinstance(version := settings.get("version", ""), str):
            raise ValueError(f"{key}.version: expected a string in quotes")
        return version
    if "version" in settings:
        raise ValueError(f"{key}: expected only one of version and version-command")
    with _blaming(f"{key}.version-command"):
        return _command(settings["version-command"], folder)


def _command(value: object, folder: Path) -> Command:
    if isinstance(value, str) or (isinstance(value, list) and all(isinstance(word, str) for word in value)):
        return parse_command(value, folder)
    raise ValueError("expected a string, or a list of strings")


def _capabilities(value: object) -> frozenset[Capability]:
    if not isinstance(value, list) or not value:
        raise ValueError(f"expected a list of one or more of {', '.join(Capability)}")
    return frozenset(_choice(item, Capability) for item in value)


def _choice(value: object, choices: type[Choice]) -> Choice:
    try:
        return choices(str(value).strip().lower())
    except ValueError:
        raise ValueError(f"unknown value {value!r}; allowed: {', '.join(choices)}") from None


def _table(value: object, key: str, allowed: Iterable[str] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{key}: expected a table, as in [{key}]")
    for name in value if allowed else ():
        if name not in allowed:
            raise ValueError(f"{key}.{name}: unknown key; allowed: {', '.join(allowed)}".removeprefix("."))
    return value


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from error
