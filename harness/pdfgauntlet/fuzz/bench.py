"""Asking the extractor, within the time that is left."""

import time

from msgspec import Struct

from gauntlet_generators.case import Case
from gauntlet_generators.specimen import Specimen
from pdfgauntlet.checks.model import Outcome, Status
from pdfgauntlet.extractors import Extraction, Session
from pdfgauntlet.results import FAILED, NO_ANSWER
from pdfgauntlet.runner import judge_extraction, run_case

# With no stated time-out, a call may have hung when it is past all three of these.
SHORTEST_HANG = 1.0  # seconds
TIMES_THE_MEAN = 20  # the largest cases take about ten times as long as the mean
TIMES_THE_SLOWEST = 2
PATIENCE = 4  # a hang must outlast so many times that limit: the machine may have stalled, or the tool loaded a model


class OutOfTime(Exception):
    pass


class Answer(Struct, frozen=True):
    case: Case
    extraction: Extraction
    faults: dict[str, Outcome]  # by the check's name; or by the status, if there was no document to check

    @property
    def specimen(self) -> Specimen:
        assert self.case.specimen, "the fuzzer makes every case from a scene"
        return self.case.specimen

    def text(self) -> str:
        """What must not differ between two runs. Block ids and error messages may."""
        document = self.extraction.document
        return str(self.extraction.status) if document is None else document.to_markdown()


class Bench:
    """`witness` is the reference, unless that is the extractor under test."""

    def __init__(self, session: Session, witness: Session | None, deadline: float, timeout: float | None) -> None:
        self.longest_wait = 0.0  # of the calls that timed out
        self._session, self._witness, self._deadline, self._timeout = session, witness, deadline, timeout
        self._answered = 0
        self._slowest = self._busy = 0.0

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def seconds_a_call(self) -> float:
        return self._busy / max(self._answered, 1)

    def ask(self, case: Case, *, patiently: bool = False) -> Answer:
        started, left = time.monotonic(), self.seconds_left()
        if left <= 0:
            raise OutOfTime
        limit = self._timeout or self._hang() * (PATIENCE if patiently else 1)
        extraction = self._session.extract(case.pdf, timeout=min(limit, left))
        if extraction.status is not Status.TIMEOUT:
            taken = time.monotonic() - started
            self._answered += 1
            self._busy += taken
            self._slowest = max(self._slowest, taken)
        elif limit > left:
            raise OutOfTime
        else:
            self.longest_wait = max(self.longest_wait, limit)
        failed = (outcome for outcome in judge_extraction(case, extraction) if outcome.status in FAILED)
        return Answer(case, extraction, {fault_name(outcome.check, outcome.status): outcome for outcome in failed})

    def is_fair(self, case: Case) -> bool:
        """Nobody has looked at a drawn page, so it counts only if some extractor is known to read it rightly."""
        return self._witness is None or not any(one.status in FAILED for one in run_case(case, self._witness))

    def _hang(self) -> float:
        if not self._answered:
            return float("inf")
        return max(SHORTEST_HANG, TIMES_THE_MEAN * self.seconds_a_call(), TIMES_THE_SLOWEST * self._slowest)


def fault_name(check: str, status: str) -> str:
    return str(status) if status in NO_ANSWER else check
