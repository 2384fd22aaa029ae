"""The failures that a baseline already lists."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from pathlib import Path

from gauntlet_generators.case import DESCRIPTION, Case, load_case
from gauntlet_generators.suite import suite
from pdfgauntlet.fuzz.bench import Bench, fault_name
from pdfgauntlet.fuzz.failure import Failure
from pdfgauntlet.gate import Gatekeeper
from pdfgauntlet.request import Request
from pdfgauntlet.results import FAILED
from pdfgauntlet.selection import Source

MOST_COMPARED = 8  # known cases that are run again for one new failure


class Known:
    def __init__(self) -> None:
        self._families: set[tuple[str, str]] = set()
        self._cases: dict[str, list[Callable[[], Case | None]]] = defaultdict(list)

    @classmethod
    def from_baseline(cls, path: Path, extractor: str) -> "Known":
        known, recipes = cls(), {recipe.id: recipe for recipe in suite()}
        anything = [Source("", partial(load_case, path), own=True)]  # a baseline of one's own cases alone will do
        section = Gatekeeper(Request(extractors=(extractor,), baseline=str(path)), path, anything).section(extractor)
        for name, case in section.cases.items():
            recipe = recipes.get(name)
            load = cache(recipe.build if recipe else partial(_saved, path.parent / case.folder))
            for fault in {fault_name(check, one.status) for check, one in case.checks.items() if one.status in FAILED}:
                known._cases[fault].insert(len(known._cases[fault]) if recipe else 0, load)  # shrunk cases say most
                if recipe:
                    known._families.add((recipe.family, fault))
        return known

    def has(self, fault: str) -> bool:
        return bool(self._cases[fault])

    def in_family(self, case: Case, fault: str) -> bool:
        """A quick answer, before any shrinking: the suite's cases of this drawn case's family have this fault."""
        return (case.id.rpartition("/")[0], fault) in self._families

    def covers(self, failure: Failure, bench: Bench) -> bool:
        """Whether a known case has all that the failure needs, and still has that fault in the same kind of block."""
        cases = (load() for load in self._cases[failure.fault])
        alike = (case for case in cases if case and case.specimen and failure.is_possible_in(case.specimen))
        answers = map(bench.ask, islice(alike, MOST_COMPARED))
        return any(failure.explains(answer, failure.fault) for answer in answers)


def _saved(folder: Path) -> Case | None:
    return load_case(folder) if (folder / DESCRIPTION).is_file() else None
