"""What a failure needs, found by changing one factor of its shrunk case at a time."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from gauntlet_generators.factors import FACTORS, Factor
from gauntlet_generators.scene import SOFT_HYPHEN, ColumnBreak, Space, Table
from gauntlet_generators.specimen import Specimen
from gauntlet_generators.typesetting import typeset
from pdfgauntlet.fuzz.reductions import fewer_columns, fewer_rows
from pdfgauntlet.fuzz.shrinking import Trial

TALL_PAGE = 2000  # points: any shrunk case fits on one
TRAITS = {  # of the text: how to find each, and ways to take it out, none of which may still fail
    "only with letters outside ASCII": (r"[^\W\x00-\x7f]", ("e",)),
    "only with a long word": (r"([^\W\d]{6})[^\W\d]([^\W\d]{5,})", (r"\1", r"\1 \2")),
    "only with a negative figure": (r"(?<!\w)[-−](?=\d)", ("", "1")),
    "only with a figure in brackets": (r"\(([\d,.]+)\)", (r"\1", r"1\g<1>1")),
    "only with a symbol": (r"[&<>|*_#\\\[\]%$€±+]", ("", "1")),
    "only with a quotation or question mark": (r"[“”‘’«»\"?]", ("", ",")),
}


@dataclass(frozen=True)
class Need:
    read: Callable[[Specimen], Any]
    failing: Container[Any]
    phrase: str = ""  # empty where it goes without saying

    def is_met(self, specimen: Specimen) -> bool:
        return self.read(specimen) in self.failing


def find_needs(specimen: Specimen, fails: Trial) -> list[Need]:
    factors = (_factor_need(factor, specimen, fails) for factor in FACTORS)
    finders = _column_needs, _page_needs, _table_needs, _text_needs
    others = (need for find in finders for need in find(specimen, fails))
    return [_block_need(specimen), *filter(None, factors), *others]


def _block_need(specimen: Specimen) -> Need:
    """The kinds of block that it holds, which takes no trial."""
    kinds = {type(block) for _, block in specimen.blocks()} - {ColumnBreak, Space}
    return Need(lambda other: kinds <= {type(block) for _, block in other.blocks()}, {True})


def _text_needs(specimen: Specimen, fails: Trial) -> Iterator[Need]:
    whole = specimen.with_texts(lambda text: re.sub(f"{SOFT_HYPHEN}(?=.)", "", text))
    for phrase, (pattern, removals) in TRAITS.items():
        without = (whole.with_texts(partial(re.sub, pattern, removal)) for removal in removals)
        if _holds(pattern, specimen) and all(fails(one) is False for one in without) and fails(whole):
            yield Need(partial(_holds, pattern), {True}, phrase)


def _holds(pattern: str, specimen: Specimen) -> bool:
    return any(re.search(pattern, text) for text in specimen.texts())


def _factor_need(factor: Factor, specimen: Specimen, fails: Trial) -> Need | None:
    """A factor that is plain already needs no mention, except the spans, of which no kind is the usual one."""
    own = factor.read(specimen)
    if factor.name != "spans" and (own == factor.plain or fails(factor.write(specimen, factor.plain)) is not False):
        return None
    results = {value: fails(factor.write(specimen, value)) for value in factor.values} | {own: True}
    if False not in results.values():
        return None
    failing = [value for value, result in results.items() if result]
    failing = sorted(failing) if isinstance(own, int | float) else failing
    listed = _either([f"{value:g}" if isinstance(value, float) else str(value).replace("-", " ") for value in failing])
    passing = [str(value).replace("-", " ") for value, result in results.items() if result is False]
    if factor.name == "spans" and len(passing) < len(failing) - 1:
        return Need(factor.read, failing, f"not as {_either(passing)}")
    return Need(factor.read, failing, "only " + factor.phrase.format(listed))


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _column_needs(specimen: Specimen, fails: Trial) -> Iterator[Need]:
    def read(other: Specimen) -> bool:
        return any(len(section.columns) > 1 for section in other.scene.sections)

    if read(specimen) and not fails(_unbroken(specimen).with_sections(columns=(1.0,))):
        yield Need(read, {True}, "only in columns")


def _page_needs(specimen: Specimen, fails: Trial) -> Iterator[Need]:
    """The shrinker has tried it without each page, so this is the least number."""
    pages = _pages(specimen)
    if pages > 1 and not fails(_unbroken(specimen).with_frame(height=TALL_PAGE)):
        yield Need(lambda other: _pages(other) >= pages, {True}, f"only with {pages} pages")


def _pages(specimen: Specimen) -> int:
    sheets, _ = typeset(specimen.scene)
    return len(sheets)


def _unbroken(specimen: Specimen) -> Specimen:
    sections = (
        replace(section, blocks=tuple(block for block in section.blocks if not isinstance(block, ColumnBreak)))
        for section in specimen.scene.sections
    )
    return specimen.with_scene(sections=tuple(sections))


def _table_needs(specimen: Specimen, fails: Trial) -> Iterator[Need]:
    filled = specimen.with_each(Table, _filled)
    if filled != specimen and fails(filled) is False:
        yield Need(lambda other: other.with_each(Table, _filled) != other, {True}, "only with an empty cell")
    for place, block in specimen.blocks():
        if not isinstance(block, Table):
            continue
        for noun, count, fewer in ("rows", _rows, fewer_rows), ("columns", _columns, fewer_columns):
            results = {fails(specimen.with_block(place, one)) for one in fewer(block) if count(one) == count(block) - 1}
            if results - {None} == {False}:
                yield _at_least(count(block), count, f"only with a table of {count(block)} {noun}, not of fewer")


def _filled(table: Table) -> Table:
    return replace(table, rows=tuple(tuple(cell or "1" for cell in row) for row in table.rows))


def _at_least(least: int, count: Callable[[Table], int], phrase: str) -> Need:
    return Need(lambda other: any(count(table) >= least for table in other.blocks_of(Table)), {True}, phrase)


def _rows(table: Table) -> int:
    return len(table.rows)


def _columns(table: Table) -> int:
    return len(table.rows[0])
