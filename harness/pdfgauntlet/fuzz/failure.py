"""One failure: its smallest case so far, and what it needs."""

from dataclasses import dataclass, field
from functools import cache

from gauntlet_generators.case import make_case, truth_of
from gauntlet_generators.oddities import oddities
from gauntlet_generators.specimen import Specimen
from gauntlet_generators.typesetting import UnreadableScene
from pdfgauntlet.checks import checks_for
from pdfgauntlet.fuzz.bench import Answer, Bench
from pdfgauntlet.fuzz.needs import Need, find_needs
from pdfgauntlet.fuzz.shrinking import shrink
from pdfgauntlet.fuzz.sites import site_of
from pdfgauntlet.results import NO_ANSWER

FLAKY = "flaky"


@dataclass
class Failure:
    fault: str  # the pinned check, a status such as `crash`, or FLAKY
    answer: Answer  # on the smallest case so far
    needs: list[Need] | None = None  # None until it is shrunk to the end
    kinds: set[type] = field(default_factory=set)  # of the blocks in which it has been seen
    other_answer: Answer | None = None  # a flaky extractor's, on the same case

    @property
    def words(self) -> int:
        passages = self.answer.case.truth.passages
        return sum(len(text.split()) for passage in passages for text in (passage.marker, *passage.texts()))

    def explains(self, answer: Answer, fault: str) -> bool:
        """One cause may fail several checks, so all that the shrunk case fails count."""
        if self.needs is None or fault not in self.answer.faults or fault not in answer.faults:
            return False
        return self.is_possible_in(answer.specimen) and site_of(answer, fault).kinds <= self.kinds

    def follows_from(self, other: "Failure") -> bool:
        """Whether it is the other failure, or a side effect: shrinking could not shed what only the other needs."""
        is_particular = any(need.phrase for need in other.needs or ())
        return other.explains(self.answer, self.fault) or (is_particular and other.explains(self.answer, other.fault))

    def is_possible_in(self, specimen: Specimen) -> bool:
        return all(need.is_met(specimen) for need in self.needs or ())

    def minimise(self, bench: Bench) -> None:
        """Shrink it and find its needs. If time runs out, `answer` is as small as it got."""
        found, odd_already = self.answer, oddities(self.answer.case.truth)

        @cache
        def answer_on(specimen: Specimen) -> Answer | None:
            """None if the specimen can say nothing about the pinned check."""
            try:
                truth = truth_of(specimen.scene)
            except UnreadableScene:
                return None
            applicable = {*NO_ANSWER, *(check.name for check in checks_for(truth))}
            if self.fault not in applicable or oddities(truth) - odd_already:
                return None
            case = make_case("", specimen.scene, specimen.encoding)
            answer = bench.ask(case)
            return answer if self.fault not in answer.faults or bench.is_fair(case) else None

        def fails(specimen: Specimen) -> bool | None:
            answer = answer_on(specimen)
            return None if answer is None else self.fault in answer.faults

        for specimen in shrink(found.specimen, site_of(found, self.fault), fails):
            self.answer = answer_on(specimen) or self.answer
        self.kinds = {*site_of(found, self.fault).kinds, *(type(block) for _, block in self.answer.specimen.blocks())}
        self.needs = find_needs(self.answer.specimen, fails)
