"""The two ways to spell an extractor of your own: `module:function`, and a command line."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from pdfgauntlet.extractors.model import Command, Function

PDF, OUT = "{pdf}", "{out}"
_FUNCTION = re.compile(r"(?P<module>.+\.py|[\w.-]+):(?P<name>[\w.]+)")
_SHELL_OPERATORS = {"|", "||", "&&", ";", ">", ">>", "<", "2>", "2>&1", "2>/dev/null"}


def is_command(line: str) -> bool:
    return PDF in line or OUT in line


def is_function(spec: str) -> bool:
    return _FUNCTION.fullmatch(spec) is not None


def parse_command(line: str | Sequence[str], folder: Path) -> Command:
    """A line is split as a shell would, but on Windows a backslash is part of a path. Raises `ValueError`."""
    if not isinstance(line, str):
        arguments = list(line)
    else:
        arguments = shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)
        if operator := next((word for word in line.split() if word in _SHELL_OPERATORS and word in arguments), None):
            raise ValueError(f"{operator} needs a shell, and commands run without one; use a script or sh -c '...'")
    if not arguments or is_command(arguments[0]) or any("\0" in word for word in arguments):
        raise ValueError("expected a program and then its arguments")
    return Command(tuple(arguments), folder)


def parse_function(spec: str, folder: Path) -> Function:
    """The module is looked for in `folder` first; `path/to/file.py:function` works too. Raises `ValueError`."""
    if not (found := _FUNCTION.fullmatch(spec)):
        raise ValueError("expected module:function")
    module, home = found["module"], folder
    if module.endswith(".py"):
        module, home = Path(module).stem, (folder / module).parent
    search_path = (home, folder, *(Path(entry).absolute() for entry in sys.path))
    return Function(module, found["name"], tuple(map(str, search_path)), folder)
