"""Damage correct output in every way that we can name, under rare conditions, and see whether the suite notices.

    python benchmarks/damage.py [--missed]

The correct output is made from each case's truth, so no extractor takes part. A fault is one kind of damage under
one condition; it is done to the first block of each case that meets the condition, and killed when a case fails.
"""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from gauntlet_contract.chains import lead_into
from gauntlet_contract.document import Block, Cell, Document, Join, Kind, Page
from gauntlet_contract.grid import cells_to_rows
from gauntlet_generators.suite import suite
from gauntlet_generators.truth import Break, Line, Passage, Truth
from pdfgauntlet.checks import judge
from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors.model import MARKDOWN_CAPABILITIES

TRIES = 25  # damaged cases for each fault

Rows = list[list[str]]


@dataclass(frozen=True)
class Item:
    """A block of the correct output."""

    passage: Passage
    text: str
    rows: Rows


Damage = Callable[[list[Item], int], list[Item] | None]  # None: it cannot be done to that block
Condition = Callable[[Item], bool]


def correct_output(truth: Truth) -> list[Item]:
    return [Item(passage, _joined(passage), cells_to_rows(passage.cells)) for passage in truth.passages]


def _joined(passage: Passage, rejoin: Callable[[Line], str | None] = lambda _: None) -> str:
    texts = (rejoin(line) or lead_into(line.text, line.joins[0]) for line in passage.lines[:-1])
    return "".join(texts) + "".join(line.text for line in passage.lines[-1:])


def fails(truth: Truth, items: list[Item]) -> bool:
    blocks = []
    for item in items:
        cells = tuple(Cell(r, c, text) for r, row in enumerate(item.rows) for c, text in enumerate(row))
        kind = Kind.TABLE if cells else Kind.PARAGRAPH
        for text in [""] if cells else f"{item.passage.marker} {item.text}".split("\n\n"):
            blocks.append(Block(f"b{len(blocks)}", kind, text, cells=cells))
    outcomes = judge(truth, Document(pages=[Page(1, blocks)]), MARKDOWN_CAPABILITIES)
    return any(outcome.status is Status.FAIL for outcome in outcomes)


def _of_item(change: Callable[[Item], Item]) -> Damage:
    def damage(items: list[Item], at: int) -> list[Item] | None:
        changed = change(items[at])
        return None if changed == items[at] else [*items[:at], changed, *items[at + 1 :]]

    return damage


def _of_text(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Damage:
    return _of_item(lambda item: replace(item, text=re.sub(pattern, replacement, item.text, count=1)))


def _of_join(wanted: Callable[[Line], bool], rejoin: Callable[[str], str]) -> Damage:
    """Only where the page decides the join: elsewhere, another join is no damage."""

    def change(line: Line) -> str | None:
        return rejoin(line.text) if wanted(line) and len(line.joins) == 1 and not line.may_part else None

    return _of_item(lambda item: replace(item, text=_joined(item.passage, change)))


def _of_rows(change: Callable[[Rows], Rows]) -> Damage:
    return _of_item(lambda item: replace(item, rows=change(item.rows)))


def _of_last_row(change: Callable[[list[str]], list[str]]) -> Damage:
    return _of_rows(lambda rows: [*rows[:-1], change(rows[-1])])


def _of_cells(pattern: str, replacement: str) -> Damage:
    return _of_rows(lambda rows: [[re.sub(pattern, replacement, text) for text in row] for row in rows])


def _of_pair(change: Callable[[Item, Item], list[Item]]) -> Damage:
    def damage(items: list[Item], at: int) -> list[Item] | None:
        if at + 1 == len(items) or not _is_text(items[at + 1]):
            return None
        return [*items[:at], *change(items[at], items[at + 1]), *items[at + 2 :]]

    return damage


def _fused(a: list[str], b: list[str]) -> list[str]:
    return [f"{x} {y}".strip() for x, y in zip(a, b, strict=True)]


def _word_grid(item: Item) -> Item:
    words = item.text.split()
    return replace(item, rows=[words[start : start + 4] for start in range(0, len(words), 4)])


def _flattened(item: Item) -> Item:
    return replace(item, text="\n\n".join(" ".join(row) for row in item.rows), rows=[])


TEXT_DAMAGE: dict[str, Damage] = {
    "drop a word": _of_text(r" \w+ ", " "),
    "drop the last word": _of_text(r" \S+$", ""),
    "double a word": _of_text(r" (\w+) ", r" \1 \1 "),
    "invent a word": _of_text(r" ", " zebra "),
    "swap two words": _of_text(r" (\w+) (?!\1 )(\w+) ", r" \2 \1 "),
    "fuse two words": _of_text(r"(\w) (\w)", r"\1\2"),
    "split a word": _of_text(r"(\w\w)(\w\w)", r"\1 \2"),
    "alter a letter": _of_text(r"(?<=[^\W\d])[^\W\dq]", "q"),
    "alter a capital": _of_text(r"[A-ZА-ЯΑ-Ω]", lambda found: found[0].lower()),
    "alter a digit": _of_text(r"[0-8]", "9"),
    "drop a double letter": _of_text(r"([^\W\d])\1", r"\1"),
    "drop a comma": _of_text(r",", ""),
    "drop a hyphen in a word": _of_text(r"(\w)-(\w)", r"\1\2"),
    "keep a false hyphen": _of_join(lambda line: Join.DEHYPHENATE in line.joins, lambda text: text),
    "drop a real hyphen": _of_join(
        lambda line: line.text[-1] == "-" and Join.HYPHEN_KEEP in line.joins, lambda text: text[:-1]
    ),
    "space a broken word": _of_join(lambda line: Join.SPACE not in line.joins, lambda text: text + " "),
    "split a paragraph": _of_text(r"(\w) (\w+ \w)", r"\1\n\n\2"),
    "split at a column seam": _of_join(lambda line: line.ends_at is Break.COLUMN, lambda text: text + "\n\n"),
    "split at a page seam": _of_join(lambda line: line.ends_at is Break.PAGE, lambda text: text + "\n\n"),
    "drop an accent": _of_text(r"[àáâäèéêëîïöôùûü]", "e"),
    "drop a full stop": _of_text(r"\.$", ""),
    "drop a paragraph": lambda items, at: items[:at] + items[at + 1 :],
    "double a paragraph": lambda items, at: items[: at + 1] + items[at:],
    "swap two paragraphs": _of_pair(lambda a, b: [b, a]),
    "fuse two paragraphs": _of_pair(lambda a, b: [replace(a, text=f"{a.text} {b.passage.marker} {b.text}")]),
    "make a table of a paragraph": _of_item(_word_grid),
}
TABLE_DAMAGE: dict[str, Damage] = {
    "drop a cell": _of_last_row(lambda row: [*row[:-1], ""]),
    "alter a cell": _of_last_row(lambda row: [*row[:-1], row[-1] + "7"]),
    "swap two cells": _of_last_row(lambda row: [*row[:-2], row[-1], row[-2]]),
    "fuse two cells": _of_last_row(lambda row: [f"{row[0]} {row[1]}", "", *row[2:]]),
    "split a cell": _of_last_row(lambda row: [*row[0].split(" ", 1), *row[1:]]),
    "close up empty cells": _of_rows(lambda rows: [sorted(row, key=lambda text: not text) for row in rows]),
    "drop minus signs": _of_cells(r"^[-−](?=\d)", ""),
    "drop brackets": _of_cells(r"[()]", ""),
    "drop a row": _of_rows(lambda rows: rows[:-1]),
    "drop the header": _of_rows(lambda rows: rows[1:]),
    "double a row": _of_rows(lambda rows: [*rows, rows[-1]]),
    "swap two rows": _of_rows(lambda rows: [*rows[:-2], rows[-1], rows[-2]]),
    "fuse two rows": _of_rows(lambda rows: [*rows[:-2], _fused(rows[-2], rows[-1])]),
    "fuse the header with a row": _of_rows(lambda rows: [_fused(rows[0], rows[1]), *rows[2:]]),
    "split a row": _of_rows(lambda rows: [*rows[:-1], rows[-1][:1], ["", *rows[-1][1:]]]),
    "drop a column": _of_rows(lambda rows: [row[:-1] for row in rows]),
    "swap two columns": _of_rows(lambda rows: [[*row[:-2], row[-1], row[-2]] for row in rows]),
    "fuse two columns": _of_rows(lambda rows: [[*row[:-2], " ".join(row[-2:])] for row in rows]),
    "transpose a table": _of_rows(lambda rows: [list(column) for column in zip(*rows, strict=True)]),
    "flatten a table": _of_item(_flattened),
}


def _is_text(item: Item) -> bool:
    return item.passage.kind in (Kind.PARAGRAPH, Kind.HEADING, Kind.LIST_ITEM)


def _paragraph(meets: Condition) -> Condition:
    return lambda item: item.passage.kind is Kind.PARAGRAPH and meets(item)


def _table(meets: Callable[[Rows], bool]) -> Condition:
    return lambda item: bool(item.rows) and meets(item.rows)


TEXT_CONDITIONS: dict[str, Condition] = {
    "any paragraph": _paragraph(lambda item: True),
    "list items": lambda item: item.passage.kind is Kind.LIST_ITEM,
    "over 120 words": _paragraph(lambda item: len(item.text.split()) > 120),
    "under 25 words": _paragraph(lambda item: len(item.text.split()) < 25),
    "one length in 17": _paragraph(lambda item: len(item.text.split()) % 17 == 3),
    "past page 1": _paragraph(lambda item: item.passage.lines[-1].page > 1),
    "past page 2": _paragraph(lambda item: item.passage.lines[-1].page > 2),
    "not ASCII": _paragraph(lambda item: not item.text.isascii()),
    "with a question": _paragraph(lambda item: "?" in item.text),
}
TABLE_CONDITIONS: dict[str, Condition] = {
    "any table": _table(lambda rows: True),
    "8 or more columns": _table(lambda rows: len(rows[0]) >= 8),
    "20 or more rows": _table(lambda rows: len(rows) >= 20),
    "4 rows or fewer": _table(lambda rows: len(rows) <= 4),
    "past page 1": lambda item: bool(item.rows) and item.passage.page > 1,
    "with empty cells": _table(lambda rows: not all(map(all, rows))),
}


def faults() -> Iterator[tuple[str, Damage, Condition]]:
    for damages, conditions in (TEXT_DAMAGE, TEXT_CONDITIONS), (TABLE_DAMAGE, TABLE_CONDITIONS):
        for what, damage in damages.items():
            for where, condition in conditions.items():
                yield f"{what}, {where}", damage, condition


def trials(
    outputs: dict[str, tuple[Truth, list[Item]]], damage: Damage, condition: Condition
) -> Iterator[tuple[str, bool]]:
    """Each case to which the damage can be done, and whether it then fails."""
    for id, (truth, items) in outputs.items():
        damaged = (damage(items, at) for at, item in enumerate(items) if condition(item))
        if (first := next((each for each in damaged if each is not None), None)) is not None:
            yield id, fails(truth, first)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--missed", action="store_true", help="list each damaged case that still passes")
    missed = parser.parse_args().missed
    truths = {recipe.id: recipe.build().truth for recipe in sorted(suite(), key=lambda recipe: recipe.id[::-1])}
    outputs = {id: (truth, correct_output(truth)) for id, truth in truths.items()}
    false_alarms = [id for id, (truth, items) in outputs.items() if fails(truth, items)]
    results = {name: list(islice(trials(outputs, *fault), TRIES)) for name, *fault in faults()}
    survivors = [name for name, tried in results.items() if not any(failed for _, failed in tried)]
    for id in false_alarms:
        print(f"correct output fails: {id}")
    for name, tried in results.items():
        if name in survivors:
            print(f"survived: {name} ({len(tried)} cases)")
        if missed and (passing := [id for id, failed in tried if not failed]):
            print(f"missed: {name}: {' '.join(passing)}")
    noticed = [failed for tried in results.values() for _, failed in tried]
    print(f"{len(TEXT_DAMAGE) + len(TABLE_DAMAGE)} kinds of damage, {len(results)} faults with their conditions")
    print(f"killed {len(results) - len(survivors)}; noticed in {sum(noticed)} of {len(noticed)} damaged cases")
    return int(bool(survivors or false_alarms))


if __name__ == "__main__":
    sys.exit(main())
