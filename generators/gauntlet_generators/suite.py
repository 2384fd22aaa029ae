"""The fixed suite: for each family, enough cases to pair every two levels of its factors, in varied encodings.

A family's cases depend on nothing but that family, so adding one changes no other's ids or contents.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from typing import TYPE_CHECKING
from zlib import crc32

from gauntlet_generators.choices import Seeded
from gauntlet_generators.encoding import Encoding, Spans
from gauntlet_generators.families import Family, all_families
from gauntlet_generators.scene import Scene

if TYPE_CHECKING:
    from gauntlet_generators.case import Case

EVERYDAY_SPANS = (Spans.LINE, Spans.WORD, Spans.TJ, Spans.PHRASE, Spans.MARKED_WORD, Spans.GLYPH)
"""Dealt out in turn to families that name no encodings. The odd encodings have bug classes of their own."""


@dataclass(frozen=True)
class Recipe:
    """A case that has not been built yet."""

    family: str
    levels: tuple[str, ...]
    encoding: Encoding

    @property
    def id(self) -> str:
        return "/".join(filter(None, [self.family, "-".join(self.levels), self.encoding.name]))

    def scene(self) -> Scene:
        family = all_families()[self.family]
        return family.build(Seeded(self.id), **dict(zip(family.factors, self.levels, strict=True)))

    def build(self) -> "Case":
        from gauntlet_generators.case import make_case

        family = all_families()[self.family]
        return make_case(self.id, self.scene(), self.encoding, about=family.about, rule=family.rule)


def suite() -> list[Recipe]:
    """Sorted by id."""
    recipes = (recipe for family in all_families().values() for recipe in _recipes(family))
    return sorted(recipes, key=lambda recipe: recipe.id)


def _recipes(family: Family) -> Iterator[Recipe]:
    rows = pairwise_rows(family.factors)
    if family.encodings:
        yield from (Recipe(family.name, row, encoding) for row in rows for encoding in family.encodings)
        return
    first, count = crc32(family.name.encode()), len(EVERYDAY_SPANS)
    for index in range(min(max(family.cases, len(rows)), len(rows) * count)):
        lap, place = divmod(index, len(rows))
        spans = EVERYDAY_SPANS[(first + place + place // count + lap) % count]
        yield Recipe(family.name, rows[place], Encoding(spans=spans))


def pairwise_rows(factors: Mapping[str, tuple[str, ...]]) -> list[tuple[str, ...]]:
    """A few rows of levels, chosen greedily, among which any two levels of two factors meet."""
    rows = list(product(*factors.values()))
    if len(factors) < 3:
        return rows
    unmet = {row: set(combinations(enumerate(row), 2)) for row in rows}
    chosen = []
    while met := set(unmet[best := max(rows, key=lambda row: len(unmet[row]))]):
        chosen.append(best)
        for pairs in unmet.values():
            pairs -= met
    return chosen
