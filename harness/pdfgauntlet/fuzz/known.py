"""The failures that a baseline already lists."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from gauntlet_generators.case import DESCRIPTION, load_case
from gauntlet_generators.specimen import Specimen
from gauntlet_generators.suite import Recipe, suite
from pdfgauntlet.fuzz.bench import fault_name
from pdfgauntlet.fuzz.needs import Need
from pdfgauntlet.gate import Gatekeeper
from pdfgauntlet.request import Request
from pdfgauntlet.results import FAILED
from pdfgauntlet.selection import Source


class Known:
    def __init__(self) -> None:
        self._families: set[tuple[str, str]] = set()
        self._specimens: dict[str, list[Callable[[], Specimen | None]]] = defaultdict(list)

    @classmethod
    def from_baseline(cls, path: Path, extractor: str) -> "Known":
        known, recipes = cls(), {recipe.id: recipe for recipe in suite()}
        anything = [Source("", partial(load_case, path), own=True)]  # a baseline of one's own cases alone will do
        section = Gatekeeper(Request(extractors=(extractor,), baseline=str(path)), path, anything).section(extractor)
        for name, case in section.cases.items():
            recipe = recipes.get(name)
            load = cache(partial(_built, recipe) if recipe else partial(_saved, path.parent / case.folder))
            for fault in {fault_name(check, one.status) for check, one in case.checks.items() if one.status in FAILED}:
                known._specimens[fault].append(load)
                if recipe:
                    known._families.add((recipe.family, fault))
        return known

    def in_family(self, family: str, fault: str) -> bool:
        """A quick answer, before any shrinking: the suite's cases of this family have this fault."""
        return (family, fault) in self._families

    def with_needs(self, fault: str, needs: Sequence[Need]) -> bool:
        """Whether a case that is known to have this fault has everything that the new failure needs."""
        specimens = filter(None, (load() for load in self._specimens[fault]))
        return any(all(need.is_met(specimen) for need in needs) for specimen in specimens)


def _built(recipe: Recipe) -> Specimen:
    return Specimen(recipe.scene(), recipe.encoding)


def _saved(folder: Path) -> Specimen | None:
    return load_case(folder).specimen if (folder / DESCRIPTION).is_file() else None
