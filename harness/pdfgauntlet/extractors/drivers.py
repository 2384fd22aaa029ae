"""One way to start, call and stop each form of extractor."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pdfgauntlet.checks.model import Capability, Status
from pdfgauntlet.extractors.answers import answer
from pdfgauntlet.extractors.commands import Program
from pdfgauntlet.extractors.diagnosis import describe
from pdfgauntlet.extractors.functions import LOADING_SECONDS, Worker
from pdfgauntlet.extractors.limits import Limits
from pdfgauntlet.extractors.model import Closure, Command, Extractor, Failure, Format, Function, Reference
from pdfgauntlet.extractors.output import Reading, read_output


class Driver(ABC):
    """`start` and `extract` raise `Failure`."""

    version = ""

    def start(self) -> None:  # noqa: B027
        """Get ready for the first PDF."""

    @abstractmethod
    def extract(self, pdf: bytes, timeout: float) -> Reading: ...

    def stop(self, *, gently: bool) -> None:  # noqa: B027
        """Leave no process and no file behind."""


def driver_for(extractor: Extractor, timeout: float) -> Driver:
    match extractor.tool:
        case Reference():
            return _ReferenceDriver(extractor.tool)
        case Closure():
            return _ClosureDriver(extractor.tool)
        case Function():
            return _FunctionDriver(extractor.tool, extractor, timeout)
        case Command():
            return _CommandDriver(extractor.tool, extractor)


class _ReferenceDriver(Driver):
    """In this process, for speed."""

    def __init__(self, tool: Reference) -> None:
        from gauntlet_reference.extraction import extract
        from gauntlet_reference.pipeline import RuleSet

        self._extract = extract
        self._rules: RuleSet | str = tool.rules
        if tool.is_mutant:
            from pdfgauntlet.mutants import MUTANTS

            self._rules = MUTANTS[tool.rules]

    def start(self) -> None:
        from importlib.metadata import version

        self.version = version("pdfgauntlet")

    def extract(self, pdf: bytes, timeout: float) -> Reading:
        try:
            return Reading(self._extract(pdf, rules=self._rules), frozenset(Capability))
        except Exception as error:
            raise Failure(Status.CRASH, describe(error)) from error


class _ClosureDriver(Driver):
    def __init__(self, tool: Closure) -> None:
        self._tool = tool

    def extract(self, pdf: bytes, timeout: float) -> Reading:
        with _scratch() as scratch:
            output, is_json = answer(self._tool.call, _alone(pdf, scratch))
        return read_output(output, Format.JSON if is_json else Format.AUTO)


class _FunctionDriver(Driver):
    def __init__(self, tool: Function, extractor: Extractor, timeout: float) -> None:
        self._tool, self._extractor, self._timeout = tool, extractor, timeout
        self._worker: Worker | None = None

    def start(self) -> None:
        self._worker = Worker(self._tool)
        found = self._worker.load(self._timeout)
        self.version = _stated_version(self._extractor) or found

    def extract(self, pdf: bytes, timeout: float) -> Reading:
        if self._worker is None or not self._worker.is_alive:
            self._worker = Worker(self._tool)
            self._worker.load(self._timeout)
        with _scratch() as scratch:
            output, is_json = self._worker.extract(_alone(pdf, scratch), Limits(timeout, len(pdf)))
        return read_output(output, Format.JSON if is_json else self._extractor.format)

    def stop(self, *, gently: bool) -> None:
        if self._worker:
            self._worker.close(gently=gently)


class _CommandDriver(Driver):
    def __init__(self, tool: Command, extractor: Extractor) -> None:
        self._program, self._extractor = Program(tool), extractor

    def start(self) -> None:
        self._program.find()
        self.version = _stated_version(self._extractor)

    def extract(self, pdf: bytes, timeout: float) -> Reading:
        limits = Limits(timeout, len(pdf))
        with _scratch() as scratch:
            output = self._program.extract(_alone(pdf, scratch), scratch, self._extractor.format, limits)
        return read_output(output, self._extractor.format)

    def stop(self, *, gently: bool) -> None:
        self._program.close()


def _stated_version(extractor: Extractor) -> str:
    if isinstance(extractor.version, str):
        return extractor.version
    with _scratch() as scratch:
        try:
            return Program(extractor.version).version(scratch, Limits(LOADING_SECONDS))
        except Failure as failure:
            raise Failure(failure.status, f"its version command failed: {failure}") from failure


@contextmanager
def _scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="pdfgauntlet-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).absolute()


def _alone(pdf: bytes, scratch: Path) -> Path:
    """The PDF under a neutral name, in a new folder: nothing tells the case, and no cache knows the path."""
    path = scratch / "in" / "document.pdf"
    path.parent.mkdir()
    path.write_bytes(pdf)
    return path
