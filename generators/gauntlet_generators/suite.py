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
    """A few rows of levels among which any two levels of two factors meet.

    Each row starts from a pair that has not met yet; every other factor takes the level that meets most besides.
    """
    if len(factors) < 3:
        return list(product(*factors.values()))
    columns = [[(index, level) for level in levels] for index, levels in enumerate(factors.values())]
    largest_first = sorted(columns, key=len, reverse=True)
    unmet = dict.fromkeys(frozenset(pair) for two in combinations(largest_first, 2) for pair in product(*two))
    rows: list[tuple[str, ...]] = []
    while unmet:
        row = set(next(iter(unmet)))
        for column in largest_first:
            if row.isdisjoint(column):
                turn = len(rows) % len(column)  # so that ties do not all go to the first level
                new_pairs = {one: sum(frozenset((one, other)) in unmet for other in row) for one in column}
                row.add(max(column[turn:] + column[:turn], key=new_pairs.__getitem__))
        for pair in combinations(row, 2):
            unmet.pop(frozenset(pair), None)
        rows.append(tuple(level for _, level in sorted(row)))
    return rows
