"""One run of the fuzzer: search, tell failures apart, shrink each, and hand them over."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from gauntlet_contract.document import Kind
from gauntlet_generators.case import Case
from gauntlet_generators.specimen import Specimen
from pdfgauntlet.checks.model import Status
from pdfgauntlet.fuzz.bench import Answer, Bench, OutOfTime
from pdfgauntlet.fuzz.known import Known
from pdfgauntlet.fuzz.needs import Need, block_needs, find_needs
from pdfgauntlet.fuzz.search import Swarm, search
from pdfgauntlet.fuzz.shrinking import Shrinker

FLAKY = "flaky"
REPEAT_EVERY = 25  # passing examples; one of them is run twice, to notice an extractor whose answers vary
CALLS_TO_SHRINK = 300  # the search leaves time for so many calls,
MOST_KEPT_BACK = 0.2  # but no more than this share of the run
FIRST_SHARE = 0.3  # of the time left, for a new failure; what it does not finish waits for the end of the search
MOST_OF_A_FAULT = 6  # failures of one check to shrink; more would starve the search for other faults


@dataclass
class Failure:
    fault: str  # the pinned check, a status such as `crash`, or FLAKY
    family: str
    answer: Answer  # on the smallest case so far
    needs: list[Need] = field(default_factory=list)
    is_shrunk: bool = False
    other_answer: Answer | None = None  # a flaky extractor's, on the same case

    def explains(self, fault: str, specimen: Specimen) -> bool:
        """One cause may fail several checks, so all that the shrunk case fails count."""
        faults = self.answer.faults.keys() if self.is_shrunk else {self.fault}
        return self.fault != FLAKY and fault in faults and all(need.is_met(specimen) for need in self.needs)


class Campaign:
    def __init__(self, bench: Bench, known: Known, report: Callable[[Failure], None]) -> None:
        self.examples = 0
        self.failing = 0
        self.skipped = 0  # failing examples that the baseline accounts for
        self._bench, self._known, self._report = bench, known, report
        self._failures: list[Failure] = []
        self._baselined: list[Failure] = []
        self._unfinished: list[Failure] = []
        self._attempts = Counter[str]()
        self._nearness: dict[str, float] = {}
        self._most_kept_back = MOST_KEPT_BACK * bench.seconds_left()

    def run(self, swarm: Swarm, seed: int, first: Case | None = None) -> None:
        """Whatever ends it, Ctrl-C included, each failure is reported as small as it got."""
        try:
            with suppress(OutOfTime):
                if first:
                    self._examine(first)
                search(swarm, seed, self._examine)
            for waiting, failure in zip(range(len(self._unfinished), 0, -1), list(self._unfinished), strict=True):
                self._work_on(failure, self._bench.seconds_left() / waiting)
        finally:
            for failure in list(self._unfinished):
                self._conclude(failure)

    def _examine(self, case: Case) -> float:
        bench = self._bench
        if bench.seconds_left() < min(self._most_kept_back, CALLS_TO_SHRINK * bench.seconds_a_call()):
            raise OutOfTime
        if case.digest not in self._nearness:
            answer = bench.ask(case)
            self.examples += 1
            self._nearness[case.digest] = _nearness(answer)
            if answer.faults:
                self._triage(answer)
            elif self.examples % REPEAT_EVERY == 1:
                self._is_steady(answer)
        return self._nearness[case.digest]

    def _triage(self, answer: Answer) -> None:
        family, specimen = answer.case.id.rpartition("/")[0], _specimen(answer)
        self.failing += 1
        for fault in answer.faults:
            if self._is_new(fault, family, specimen) and self._attempts[fault] < MOST_OF_A_FAULT:
                failure = Failure(fault, family, answer, block_needs(specimen))
                self._unfinished.append(failure)
                if not self._is_steady(answer):
                    self._unfinished.remove(failure)
                    self.failing -= fault == Status.TIMEOUT
                    return
                self._attempts[fault] += 1
                self._work_on(failure, FIRST_SHARE * self._bench.seconds_left())
        self.skipped += all(self._is_baselined(fault, family, specimen) for fault in answer.faults)

    def _is_new(self, fault: str, family: str, specimen: Specimen) -> bool:
        if self._is_baselined(fault, family, specimen) or any(one.fault == fault for one in self._unfinished):
            return False
        return not any(one.explains(fault, specimen) for one in self._failures)

    def _is_baselined(self, fault: str, family: str, specimen: Specimen) -> bool:
        return self._known.in_family(family, fault) or any(one.explains(fault, specimen) for one in self._baselined)

    def _is_steady(self, answer: Answer) -> bool:
        """Ask again. An answer that merely came late the first time is not flaky."""
        again = self._bench.ask(answer.case, patience=2)
        if again.text() == answer.text():
            return True
        if Status.TIMEOUT not in answer.faults and not self._attempts[FLAKY]:
            self._attempts[FLAKY] += 1
            self._report(Failure(FLAKY, answer.case.id.rpartition("/")[0], answer, other_answer=again))
        return False

    def _work_on(self, failure: Failure, seconds: float) -> None:
        def fails(specimen: Specimen) -> bool | None:
            answer = self._bench.recall(specimen)
            return None if answer is None else failure.fault in answer.faults

        def adopt(specimen: Specimen) -> bool:
            answer = self._bench.recall(specimen)
            if answer is None or failure.fault not in answer.faults:
                return False
            failure.answer, failure.needs = answer, block_needs(specimen)
            return True

        with suppress(OutOfTime), self._bench.share(seconds):
            Shrinker(_specimen(failure.answer), adopt).shrink()
            failure.needs, failure.is_shrunk = find_needs(_specimen(failure.answer), fails), True
            if failure.fault == Status.TIMEOUT or (self._is_steady(failure.answer) and self._is_steady(failure.answer)):
                self._conclude(failure)
            else:
                self._unfinished.remove(failure)

    def _conclude(self, failure: Failure) -> None:
        self._unfinished.remove(failure)
        if not self._unfinished:
            self._bench.forget()
        if self._known.with_needs(failure.fault, failure.needs):
            self._baselined.append(failure)
            self._attempts[failure.fault] -= 1
            return
        if not any(one.explains(failure.fault, _specimen(failure.answer)) for one in self._failures):
            self._report(failure)
        self._failures.append(failure)


def _specimen(answer: Answer) -> Specimen:
    assert answer.case.specimen, "the fuzzer makes every case from a scene"
    return answer.case.specimen


def _nearness(answer: Answer) -> float:
    """On a case that passes: how far the number of blocks and of tables is from the truth's, within what is allowed."""
    document, passages = answer.extraction.document, answer.case.truth.passages
    if document is None or answer.faults:
        return 0.0
    body = (Kind.PARAGRAPH, Kind.HEADING, Kind.LIST_ITEM, Kind.CAPTION, Kind.TABLE)
    got = Counter(block.kind for block in document.blocks() if block.prev is None)
    expected = Counter(passage.kind for passage in passages)
    return sum(abs(got[kind] - expected[kind]) for kind in body) / (len(passages) + 1)
