"""One run of the fuzzer: search, tell failures apart, shrink each, and hand them over."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from gauntlet_contract.chains import walk
from gauntlet_contract.document import Kind
from gauntlet_generators.case import Case
from pdfgauntlet.checks.model import Status
from pdfgauntlet.fuzz.bench import Answer, Bench, OutOfTime
from pdfgauntlet.fuzz.failure import FLAKY, Failure
from pdfgauntlet.fuzz.known import Known
from pdfgauntlet.fuzz.search import Swarm, search

REPEAT_EVERY = 25  # passing examples; one of them is run twice, to notice an extractor whose answers vary
REPEATS_IF_FLAKY = 20  # of a shrunk case, which chance alone will then hardly fail every time
CALLS_TO_SHRINK = 100  # once there is a finding, no new one is taken up without time for so many calls,
MOST_KEPT_BACK = 0.25  # or this share of the run if that is less
SMALL_ENOUGH = 50  # words; a larger failure waits for other examples of it, which may shrink further
MOST_RETRIES = 4  # of such a failure
MOST_OF_A_FAULT = 5  # findings of one check; more would starve the search for other faults


@dataclass
class Tally:
    examples: int = 0
    failing: int = 0
    known: int = 0  # failing examples that the baseline accounts for
    unfair: int = 0  # failing examples that the reference fails too
    saved: int = 0


@dataclass
class _Waiting:
    failure: Failure
    retries: int = MOST_RETRIES


class Campaign:
    def __init__(self, bench: Bench, known: Known, report: Callable[[Failure], None]) -> None:
        self.tally = Tally()
        self._bench, self._known, self._report = bench, known, report
        self._settled: list[Failure] = []  # reported, or found to be a reported one
        self._baselined: list[Failure] = []
        self._waiting: list[_Waiting] = []
        self._shrinking: Failure | None = None
        self._most_kept_back = MOST_KEPT_BACK * bench.seconds_left()
        self._reported = Counter[str]()
        self._nearness: dict[str, float] = {}  # by the digest of each example

    def run(self, swarm: Swarm, seed: int, first: Case | None = None) -> None:
        """Whatever ends it, Ctrl-C included, each failure is reported as small as it got."""
        try:
            with suppress(OutOfTime):
                if first:
                    self._examine(first, is_given=True)
                search(swarm, seed, self._examine)
        finally:
            for waiting in self._waiting:
                self._publish(waiting.failure)
            if (last := self._shrinking) and not any(map(self._may_be_old, last.answer.faults)):
                self._publish(last)

    def _may_be_old(self, fault: str) -> bool:
        return any(fault in one.answer.faults for one in (*self._settled, *self._baselined)) or self._known.has(fault)

    def _examine(self, case: Case, *, is_given: bool = False) -> float:
        bench = self._bench
        kept_back = min(CALLS_TO_SHRINK * bench.seconds_a_call(), self._most_kept_back) if self.tally.saved else 0
        if bench.seconds_left() <= kept_back:
            raise OutOfTime
        if (digest := case.digest) not in self._nearness:
            answer = bench.ask(case)
            if Status.TIMEOUT in answer.faults and self._is_new(answer, Status.TIMEOUT):
                answer = bench.ask(case, patiently=True)
            self.tally.examples += 1
            self._nearness[digest] = _nearness(answer)
            if answer.faults:
                self._triage(answer, is_given)
            elif self.tally.examples % REPEAT_EVERY == 1:
                self._is_steady(answer)
        return self._nearness[digest]

    def _triage(self, answer: Answer, is_given: bool) -> None:
        self.tally.failing += 1
        if not is_given and not self._bench.is_fair(answer.case):
            self.tally.unfair += 1
            return
        for fault in answer.faults:
            if self._is_new(answer, fault) and self._is_steady(answer):
                self._pursue(Failure(fault, answer))
        self.tally.known += all(self._is_baselined(answer, fault) for fault in answer.faults)

    def _is_new(self, answer: Answer, fault: str) -> bool:
        if self._reported[fault] >= MOST_OF_A_FAULT or self._is_baselined(answer, fault):
            return False
        return not any(one.explains(answer, fault) for one in self._settled)

    def _is_baselined(self, answer: Answer, fault: str) -> bool:
        return self._known.in_family(answer.case, fault) or any(one.explains(answer, fault) for one in self._baselined)

    def _is_steady(self, answer: Answer) -> bool:
        """Ask again. A hang is left alone, since it has been waited for already."""
        if Status.TIMEOUT in answer.faults:
            return True
        again = self._bench.ask(answer.case, patiently=True)
        if again.text() != answer.text() and not self._reported[FLAKY]:
            self._publish(Failure(FLAKY, answer, other_answer=again))
        return again.text() == answer.text()

    def _pursue(self, failure: Failure) -> None:
        earlier = next((one for one in self._waiting if one.failure.explains(failure.answer, failure.fault)), None)
        self._shrinking = failure
        failure.minimise(self._bench)
        if all(self._is_steady(failure.answer) for _ in range(REPEATS_IF_FLAKY if self._reported[FLAKY] else 1)):
            self._conclude(failure, earlier)
        self._shrinking = None

    def _conclude(self, failure: Failure, earlier: _Waiting | None) -> None:
        """`earlier` is a large failure that this one is another example of."""
        if any(map(failure.follows_from, self._baselined)) or self._known.covers(failure, self._bench):
            self._baselined.append(failure)
        elif any(map(failure.follows_from, self._settled)):
            self._settled.append(failure)
        elif not earlier:
            self._waiting.append(_Waiting(failure))
        elif failure.words < earlier.failure.words:
            earlier.failure = failure
        if earlier:
            earlier.retries -= 1
        for waiting in [one for one in self._waiting if one.failure.words <= SMALL_ENOUGH or not one.retries]:
            self._waiting.remove(waiting)
            self._publish(waiting.failure)

    def _publish(self, failure: Failure) -> None:
        if not any(map(failure.follows_from, self._settled)):
            self._reported[failure.fault] += 1
            self.tally.saved += 1
            self._report(failure)
        self._settled.append(failure)


def _nearness(answer: Answer) -> float:
    """On a case that passes: how far the numbers of text blocks and of tables stray from the source's.

    An extractor that cuts or joins where the page allows both is likely to do so, on a similar page, where it does not.
    """
    document, passages = answer.extraction.document, answer.case.truth.passages
    if document is None or answer.faults or any(passage.kind is Kind.FIGURE_TEXT for passage in passages):
        return 0.0
    got = Counter(head.kind is Kind.TABLE for head, *_ in walk(document) if head.kind is not Kind.FURNITURE)
    expected = Counter(passage.kind is Kind.TABLE for passage in passages if passage.kind is not Kind.FURNITURE)
    return ((got - expected) + (expected - got)).total() / len(passages)
