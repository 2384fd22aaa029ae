"""Extractors that are programs: one run for each PDF, with no shell."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors.diagnosis import cause, is_missing_code
from pdfgauntlet.extractors.forms import OUT, PDF
from pdfgauntlet.extractors.limits import Limits
from pdfgauntlet.extractors.model import Command, Failure, Format
from pdfgauntlet.extractors.processes import Process, tail, watch

_VERSION_NUMBER = re.compile(r"(?<!\d)\d+\.\d[\w.+-]*")
_SUFFIXES = {Format.MARKDOWN: ".md", Format.TEXT: ".txt", Format.HTML: ".html", Format.JSON: ".json"}


class Program:
    def __init__(self, command: Command) -> None:
        self._command = command
        self._running: Process | None = None

    def find(self) -> str:
        name, folder = os.path.expanduser(self._command.arguments[0]), self._command.folder  # noqa: PTH111 (keeps ./)
        is_path = Path(name).name != name
        if found := shutil.which(folder / name if is_path else name):
            return str(Path(found).absolute())
        problem = "is not executable" if is_path else f"is not on PATH; try ./{name}"
        detail = f"{name} {problem}" if (folder / name).is_file() else f"{name}: no such program"
        raise Failure(Status.CRASH, detail, is_missing_code=True)

    def extract(self, pdf: Path, scratch: Path, output: Format, limits: Limits) -> bytes:
        out = scratch / "out" / f"output{_SUFFIXES.get(output, '.md')}"
        out.parent.mkdir()
        given = self._command.arguments[1:]
        arguments = [word.replace(PDF, str(pdf)).replace(OUT, str(out)) for word in given]
        with (Path(os.devnull) if any(PDF in word for word in given) else pdf).open("rb") as stdin:
            self._run(arguments, stdin, scratch, limits)
        return limits.read(_written(out) if any(OUT in word for word in given) else scratch / "stdout")

    def version(self, scratch: Path, limits: Limits) -> str:
        """The version number in the first line that it prints on either stream, or else that whole line."""
        with Path(os.devnull).open("rb") as stdin:
            self._run(self._command.arguments[1:], stdin, scratch, limits)
        printed = limits.read(scratch / "stdout").strip() or limits.read(scratch / "stderr").strip()
        line = printed.decode(errors="replace").partition("\n")[0].strip()
        return found[0] if (found := _VERSION_NUMBER.search(line)) else line

    def close(self) -> None:
        if self._running:
            self._running.end()

    def _run(self, arguments: Sequence[str], stdin: IO[bytes], scratch: Path, limits: Limits) -> None:
        with (scratch / "stdout").open("a+b") as stdout, (scratch / "stderr").open("a+b") as stderr:
            process = self._running = Process([self.find(), *arguments], self._command.folder, stdin, stdout, stderr)
            try:
                watch(process.has_exited, scratch, limits.seconds, limits.written_bytes)
            finally:
                process.end()
            if code := process.child.returncode:
                log = tail(stderr).strip() or tail(stdout)
                detail = f"{process.ending()}: {cause(log)}".removesuffix(": ")
                raise Failure(Status.CRASH, detail, is_missing_code=is_missing_code(log, code))


def _written(out: Path) -> Path:
    """The output file. Some tools take `{out}` for a folder, or add a suffix to it."""
    if out.is_file():
        return out
    files = sorted(path for path in out.parent.rglob("*") if path.is_file())
    for suffix in out.suffix, *_SUFFIXES.values():
        if len(found := [path for path in files if path.suffix.lower() == suffix] or files) == 1:
            return found[0]
    detail = f"wrote {len(files)} files to {OUT}, and none is clearly the output" if files else f"did not write {OUT}"
    raise Failure(Status.INVALID_OUTPUT, detail)
