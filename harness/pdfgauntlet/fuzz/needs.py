"""What a failure needs, found by changing one factor of its shrunk case at a time."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from gauntlet_generators.factors import FACTORS, Factor
from gauntlet_generators.scene import ColumnBreak, Space, Table
from gauntlet_generators.specimen import Specimen
from pdfgauntlet.fuzz.reductions import fewer_columns, fewer_rows

Trial = Callable[[Specimen], bool | None]
"""Whether a specimen fails; None if it is unreadable."""


@dataclass(frozen=True)
class Need:
    read: Callable[[Specimen], Any]
    failing: Container[Any]
    phrase: str = ""  # empty where it goes without saying

    def is_met(self, specimen: Specimen) -> bool:
        return self.read(specimen) in self.failing


def block_needs(specimen: Specimen) -> list[Need]:
    """The kinds of block that it holds, which takes no trial."""
    kinds = {type(block) for _, block in specimen.blocks()} - {ColumnBreak, Space}
    return [Need(lambda other: kinds <= {type(block) for _, block in other.blocks()}, {True})]


def find_needs(specimen: Specimen, fails: Trial) -> list[Need]:
    factors = (_factor_need(factor, specimen, fails) for factor in FACTORS)
    sizes = (*_column_needs(specimen, fails), *_table_needs(specimen, fails))
    return [*block_needs(specimen), *filter(None, factors), *sizes]


def _factor_need(factor: Factor, specimen: Specimen, fails: Trial) -> Need | None:
    """A factor that is plain already needs no mention, except the spans, of which no kind is the usual one."""
    own = factor.read(specimen)
    if factor.name != "spans" and (own == factor.plain or fails(factor.write(specimen, factor.plain)) is not False):
        return None
    results = {value: fails(factor.write(specimen, value)) for value in factor.values} | {own: True}
    if False not in results.values():
        return None
    failing = [value for value, result in results.items() if result]
    listed = _either([f"{value:g}" if isinstance(value, float) else str(value).replace("-", " ") for value in failing])
    return Need(factor.read, failing, factor.phrase.format(listed))


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _column_needs(specimen: Specimen, fails: Trial) -> Iterator[Need]:
    def read(other: Specimen) -> bool:
        return any(len(section.columns) > 1 for section in other.scene.sections)

    unbroken = tuple(
        replace(section, columns=(1.0,), blocks=tuple(b for b in section.blocks if not isinstance(b, ColumnBreak)))
        for section in specimen.scene.sections
    )
    if read(specimen) and fails(specimen.with_scene(sections=unbroken)) is False:
        yield Need(read, {True}, "in columns")


def _table_needs(specimen: Specimen, fails: Trial) -> Iterator[Need]:
    for place, block in specimen.blocks():
        if not isinstance(block, Table):
            continue
        for noun, count, fewer in ("rows", _rows, fewer_rows), ("columns", _columns, fewer_columns):
            results = {fails(specimen.with_block(place, one)) for one in fewer(block) if count(one) == count(block) - 1}
            if results - {None} == {False}:
                yield _at_least(count(block), count, f"with a table of {count(block)} {noun}, not of fewer")


def _at_least(least: int, count: Callable[[Table], int], phrase: str) -> Need:
    return Need(lambda other: any(count(table) >= least for table in other.blocks_of(Table)), {True}, phrase)


def _rows(table: Table) -> int:
    return len(table.rows)


def _columns(table: Table) -> int:
    return len(table.rows[0])
