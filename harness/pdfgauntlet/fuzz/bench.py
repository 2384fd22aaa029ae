"""Asking the extractor, within the time that is left."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from gauntlet_generators.case import Case, make_case
from gauntlet_generators.specimen import Specimen
from gauntlet_generators.typesetting import UnreadableScene
from pdfgauntlet.checks.model import Outcome, Status
from pdfgauntlet.extractors import Extraction, Session
from pdfgauntlet.results import FAILED, NO_ANSWER
from pdfgauntlet.runner import judge_extraction

HANG_FACTOR = 20  # with no stated time-out, a call that takes this many times the slowest answer so far has hung
SHORTEST_HANG = 1.0  # seconds; it is tried again with twice as long, in case the machine stalled


class OutOfTime(Exception):
    pass


class Answer(Struct, frozen=True):
    case: Case
    extraction: Extraction
    faults: dict[str, Outcome]  # by the check's name; or by the status, if there was no document to check

    def text(self) -> str:
        """What must not differ between two runs. Block ids and error messages may."""
        document = self.extraction.document
        return str(self.extraction.status) if document is None else document.to_markdown()


class Bench:
    def __init__(self, session: Session, deadline: float, timeout: float | None) -> None:
        self.calls = 0
        self.longest_wait = 0.0  # of the calls that timed out
        self._session, self._timeout = session, timeout
        self._deadline = self._pause = deadline
        self._slowest = self._busy = 0.0
        self._answers: dict[Specimen, Answer | None] = {}

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def seconds_a_call(self) -> float:
        return self._busy / max(self.calls, 1)

    @contextmanager
    def share(self, seconds: float) -> Iterator[None]:
        """Inside, no call starts after so many seconds."""
        outer, self._pause = self._pause, min(time.monotonic() + seconds, self._deadline)
        try:
            yield
        finally:
            self._pause = outer

    def ask(self, case: Case, *, patience: float = 1) -> Answer:
        started = time.monotonic()
        if started >= self._pause:
            raise OutOfTime
        limit, left = self._limit(patience), self.seconds_left()
        extraction = self._session.extract(case.pdf, timeout=min(limit, left))
        if extraction.status is not Status.TIMEOUT:
            self._slowest = max(self._slowest, time.monotonic() - started)
        elif limit > left:
            raise OutOfTime
        else:
            self.longest_wait = max(self.longest_wait, limit)
        failed = (outcome for outcome in judge_extraction(case, extraction) if outcome.status in FAILED)
        answer = Answer(case, extraction, {fault_name(outcome.check, outcome.status): outcome for outcome in failed})
        self.calls += 1
        self._busy += time.monotonic() - started
        return answer

    def recall(self, specimen: Specimen) -> Answer | None:
        """The answer on a specimen, asked for only once. None if it is unreadable, and so says nothing."""
        if specimen not in self._answers:
            try:
                self._answers[specimen] = self.ask(make_case("", specimen.scene, specimen.encoding))
            except UnreadableScene:
                self._answers[specimen] = None
        return self._answers[specimen]

    def forget(self) -> None:
        self._answers.clear()

    def _limit(self, patience: float) -> float:
        if self._timeout is None and self._slowest:
            return patience * max(SHORTEST_HANG, HANG_FACTOR * self._slowest)
        return self._timeout or float("inf")


def fault_name(check: str, status: str) -> str:
    return str(status) if status in NO_ANSWER else check
