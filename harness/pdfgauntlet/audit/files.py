"""The PDFs that the command line names."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from gauntlet_contract.errors import InputError


def find_pdfs(paths: Sequence[Path], complain: Callable[[str], None]) -> list[str]:
    """Each file once. A folder gives every `*.pdf` or `*.PDF` below it; a named file may be called anything."""
    found: dict[str, str] = {}
    for path in paths:
        for file in _below(path, complain) if os.path.isdir(path) else [str(path)]:  # noqa: PTH112, which can raise
            found.setdefault(os.path.realpath(file), file)
    if not found:
        raise InputError(f"no PDF in {', '.join(map(str, paths))}")
    return list(found.values())


def _below(folder: Path, complain: Callable[[str], None]) -> Iterator[str]:
    for parent, folders, names in os.walk(
        folder, onerror=lambda error: complain(f"{error.filename}: {error.strerror}")
    ):
        folders.sort()
        yield from (str(Path(parent, name)) for name in sorted(names) if name.lower().endswith(".pdf"))
