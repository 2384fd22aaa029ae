"""How much an extractor may take and give on one PDF."""

from pathlib import Path

from msgspec import Struct

from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors.model import Failure
from pdfgauntlet.extractors.processes import MEGABYTE

OUTPUT_ALLOWANCE = 2 * MEGABYTE  # several hundred pages of text, however small the PDF
OUTPUT_PER_PDF_BYTE = 100  # compressed text as indented JSON grows about twenty times
MOST_OUTPUT = 256 * MEGABYTE  # we hold it in memory several times over
LOG_ALLOWANCE = 64 * MEGABYTE  # debug logs and pictures, which we do not read


class Limits(Struct, frozen=True):
    seconds: float
    pdf_bytes: int = 0

    @property
    def output_bytes(self) -> int:
        return min(OUTPUT_ALLOWANCE + OUTPUT_PER_PDF_BYTE * self.pdf_bytes, MOST_OUTPUT)

    @property
    def written_bytes(self) -> int:
        return self.output_bytes + LOG_ALLOWANCE

    def read(self, output: Path) -> bytes:
        try:
            with output.open("rb") as file:
                data = file.read(min(output.stat().st_size, self.output_bytes + 1))
        except OSError as error:
            raise Failure(Status.INVALID_OUTPUT, f"cannot read the output: {error.strerror}") from error
        if len(data) > self.output_bytes:
            raise Failure(Status.INVALID_OUTPUT, f"the output is over the limit of {self.output_bytes // MEGABYTE} MB")
        return data
