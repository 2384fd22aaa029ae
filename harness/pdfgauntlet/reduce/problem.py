"""The problem that the passes work on: the smallest file so far that shows the fault."""

import time
from collections.abc import Iterable
from hashlib import sha256
from math import inf

import pikepdf
from msgspec import Struct

from gauntlet_contract.document import Kind
from gauntlet_generators.truth import Truth
from gauntlet_reference.reading.characters import UNKNOWN
from pdfgauntlet.checks.model import Capability
from pdfgauntlet.extractors import Extraction, Session
from pdfgauntlet.reduce import Symptom
from pdfgauntlet.reduce.expectation import Expectation
from pdfgauntlet.reduce.fault import Fault, witnesses
from pdfgauntlet.reduce.source import Dropped, Part, Source
from pdfgauntlet.reduce.survey import Line
from pdfgauntlet.reduce.symptoms import words_present

PATIENCE = 1.25  # times the time-out: a file that only just takes too long would pass on a faster machine
NOTHING_EXPECTED = Expectation("no-invented-words", ())  # of a file that has no text


class OutOfTime(Exception):
    """The time budget is spent."""


class Bench:
    """The extractor, with a count of its calls."""

    def __init__(self, session: Session, symptom: Symptom, timeout: float) -> None:
        self.session = session
        self.timeout = timeout * (PATIENCE if symptom is Symptom.TIMEOUT else 1)
        self.calls = 0

    def extract(self, pdf: bytes) -> Extraction:
        self.calls += 1
        return self.session.extract(pdf, timeout=self.timeout)


class Sample(Struct, frozen=True):
    """A PDF that shows the fault."""

    pdf: bytes
    page_count: int
    truth: Truth
    extraction: Extraction


class Draft(Struct, frozen=True):
    """A sample, and how it was made from the source."""

    dropped: Dropped
    expectation: Expectation
    sample: Sample


class Problem:
    def __init__(self, source: Source, bench: Bench, fault: Fault, first: Draft, *, is_placed: bool) -> None:
        """Without a place, any line that is left will do for the words that a mended extractor must give."""
        self.source, self.survey, self.bench, self.fault = source, source.survey, bench, fault
        self.best = first
        self.is_placed = is_placed
        self.context = first.expectation.context.union(first.expectation.lines) if is_placed else frozenset()
        self.witnesses = witnesses(first.sample.pdf, first.sample.page_count, first.sample.truth)
        self.remarks: list[str] = []  # for the terminal alone, as they quote the original
        self.deadline = inf
        self._refused: set[bytes] = set()

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self.deadline

    @property
    def pages(self) -> list[int]:
        return self.source.pages(self.best.dropped)

    def has(self, part: Part) -> bool:
        return part not in self.best.dropped

    def lines(self, page: int) -> list[Line]:
        return list(filter(self.has, self.survey.lines(page)))

    def drop(self, parts: Iterable[Part]) -> bool:
        """Go on without these parts, if the fault does not need them."""
        dropped = self.best.dropped.union(parts)
        if dropped == self.best.dropped:
            return True
        if self.is_late:
            raise OutOfTime
        pages, expectation = self.source.pages(dropped), self.best.expectation
        if not self.is_placed and expectation is not NOTHING_EXPECTED:
            expectation = any_words(self.source, dropped, self.bench)
            if expectation is NOTHING_EXPECTED:
                return False
        try:
            sample = self.sample(self.source.write(dropped), len(pages), expectation.to_truth(pages)) if pages else None
        except (pikepdf.PdfError, pikepdf.PasswordError):  # such as an encrypted file without its identifier
            return False
        if sample:
            self.best = Draft(dropped, expectation, sample)
        return sample is not None

    def sample(self, pdf: bytes, page_count: int, truth: Truth) -> Sample | None:
        """None unless the extractor shows the fault, and each witness still reads the place as expected."""
        if (pdf, truth) == (self.best.sample.pdf, self.best.sample.truth):
            return self.best.sample
        digest = sha256(pdf + repr(truth).encode()).digest()
        if digest not in self._refused and witnesses(pdf, page_count, truth, self.witnesses) == self.witnesses:
            extraction = self.bench.extract(pdf)
            if self.fault.is_in(truth, extraction):
                return Sample(pdf, page_count, truth, extraction)
        self._refused.add(digest)
        return None


def any_words(source: Source, dropped: Dropped, bench: Bench) -> Expectation:
    """The plainest line of the first page that has one."""
    survey = source.survey

    def plainness(line: Line) -> tuple[bool, int]:
        return survey.region(line).block.kind is Kind.PARAGRAPH, sum(word.text.isalpha() for word in line.words)

    for page in source.pages(dropped):
        lines = (line for line in survey.lines(page) if line not in dropped and UNKNOWN not in line.text)
        if readable := [line for line in lines if any(map(str.isalnum, line.text))]:
            gives_text = Capability.TEXT in bench.session.extractor.capabilities
            return words_present(survey, [max(readable, key=plainness)], gives_text=gives_text)
    return NOTHING_EXPECTED
