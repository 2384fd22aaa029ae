"""Auditing one file after another. Nothing of a file is kept once its entries are handed on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file
from pdfgauntlet.audit.aside import Aside
from pdfgauntlet.audit.commands import reduce_command
from pdfgauntlet.audit.model import FileAudit, Job, Side, Suspect
from pdfgauntlet.extractors import Extractor, Session
from pdfgauntlet.extractors.model import Failure, Reference

READING_SECONDS = 120.0  # on top of the time-out, for the reference's reading and the alignment: thousands of pages


@dataclass(frozen=True)
class Settings:
    extractors: Sequence[Extractor]  # the audited one, and perhaps one to compare it with
    timeout: float


@contextmanager
def auditor(settings: Settings) -> Iterator[Callable[[str], FileAudit]]:
    """An opener for `workers.answers`."""
    with ExitStack() as stack:
        sources = [
            each.tool if isinstance(each.tool, Reference) else stack.enter_context(Session(each, settings.timeout))
            for each in settings.extractors
        ]
        examiner = stack.enter_context(Aside("pdfgauntlet.audit.examining", "examine"))

        def audit_file(file: str) -> FileAudit:
            try:
                pdf = _read(Path(file))
            except InputError as error:
                return FileAudit(problems=[str(error)])
            sides = [Side(rules=each) if isinstance(each, Reference) else Side(each.extract(pdf)) for each in sources]
            try:
                audit = examiner.call(Job(pdf, sides), FileAudit, settings.timeout + READING_SECONDS)
            except Failure as failure:
                audit = FileAudit(problems=[f"pdfgauntlet failed on this file ({failure.status}): {failure}"])
            return _named(audit, file, settings)

        yield audit_file


def _read(path: Path) -> bytes:
    if path.is_fifo():  # reading one would wait for ever
        raise InputError(f"{path}: not a regular file")
    return read_file(path)


def _named(audit: FileAudit, file: str, settings: Settings) -> FileAudit:
    audit.problems = [f"{file}: {problem}" for problem in audit.problems]
    for entry in audit.entries:
        entry.file = file
        if isinstance(entry, Suspect):
            entry.reduce = reduce_command(entry, settings.extractors[0].name, settings.timeout)
    return audit
