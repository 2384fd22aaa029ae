"""Running one extractor on one PDF after another, so that whatever it does costs only that PDF."""

import io
from threading import Lock
from typing import Self

from gauntlet_contract.escaping import printable
from pdfgauntlet.extractors.drivers import driver_for
from pdfgauntlet.extractors.model import CannotStart, Extraction, Extractor, Failure

DEFAULT_TIMEOUT = 60.0
LONGEST_DETAIL = 400  # characters; an exception may quote a whole document


class Session:
    """A context manager. Threads may share one, and take turns; for speed, give each its own."""

    def __init__(self, extractor: Extractor, timeout: float = DEFAULT_TIMEOUT) -> None:
        self.extractor = extractor
        self._driver = driver_for(extractor, timeout)
        self._timeout = timeout
        self._turn = Lock()
        self._has_run = False

    def __enter__(self) -> Self:
        try:
            self._driver.start()
        except BaseException as error:
            self._driver.stop(gently=False)
            if isinstance(error, Failure):
                raise self._cannot_start(error) from error
            raise
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._driver.stop(gently=error_type is None)

    @property
    def version(self) -> str:
        """The extractor's version, or "" if it has none."""
        return _one_line(self._driver.version)

    def extract(self, pdf: bytes, *, timeout: float | None = None) -> Extraction:
        """`timeout` replaces the session's for this PDF. Raises `CannotStart` if the extractor's code is missing."""
        with self._turn:
            try:
                document, implied = self._driver.extract(pdf, self._timeout if timeout is None else timeout)
            except Failure as failure:
                if failure.is_missing_code and not self._has_run:
                    self._confirm_start()
                return Extraction(None, failure.status, _one_line(str(failure)), self.extractor.capabilities)
            self._has_run = True
        return Extraction(document, capabilities=self.extractor.declared or implied)

    def _confirm_start(self) -> None:
        """A tool may miss a module on some PDFs only. If it does on the plainest one too, it is not installed."""
        try:
            self._driver.extract(_plainest_pdf(), self._timeout)
        except Failure as failure:
            if failure.is_missing_code:
                raise self._cannot_start(failure) from failure
        self._has_run = True

    def _cannot_start(self, failure: Failure) -> CannotStart:
        hint = f"; {self.extractor.install_hint}" if self.extractor.install_hint else ""
        return CannotStart(f"extractor {self.extractor.name!r} cannot start: {_one_line(str(failure))}{hint}")


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return printable(line if len(line) <= LONGEST_DETAIL else f"{line[:LONGEST_DETAIL]}...")


def _plainest_pdf() -> bytes:
    from reportlab.pdfgen.canvas import Canvas

    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.drawString(72, 720, "One line of text.")
    canvas.save()
    return file.getvalue()
