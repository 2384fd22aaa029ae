"""What the reporter expects at one place, and the truth that says so."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gauntlet_contract.document import Join, Kind
from gauntlet_generators import truth
from gauntlet_generators.truth import Passage, Truth
from gauntlet_reference.reading.geometry import IDENTITY, transformed
from gauntlet_reference.tables.regions import united
from pdfgauntlet.checks.folding import fold
from pdfgauntlet.reduce.search import Excerpt
from pdfgauntlet.reduce.survey import Line, word_box

WORDS_CHECK = "no-lost-words"  # part of every case, so that empty output fails
DOUBLES_CHECK = "no-doubled-words"


class Statement(Struct, frozen=True):
    """These words stand, in this order, in one block of this kind."""

    kind: Kind
    excerpts: tuple[Excerpt, ...]
    joins: tuple[Join, ...] = tuple(Join)  # what is right at the end of each line
    ends_at: truth.Break = truth.Break.LINE


class Expectation(Struct, frozen=True):
    check: str  # the one that shows the fault
    statements: tuple[Statement, ...]
    context: frozenset[Line] = frozenset()  # what a reader needs in order to agree; it is never removed

    @property
    def lines(self) -> list[Line]:
        return [excerpt.line for statement in self.statements for excerpt in statement.excerpts]

    @property
    def pages(self) -> list[int]:
        return sorted({line.page for line in (*self.lines, *self.context)})

    def to_truth(self, pages: Sequence[int]) -> Truth:
        """For a PDF that has these pages of the original."""
        passages = (
            Passage(statement.kind, tuple(_line(excerpt, statement, pages) for excerpt in statement.excerpts))
            for statement in self.statements
        )
        only = tuple(dict.fromkeys([self.check, WORDS_CHECK]))
        return Truth(tuple(passages), complete=not self.statements, only=only)

    def restated(self, lines: Mapping[Line, Line]) -> "Expectation":
        """The same of other lines, which have as many words."""
        statements = (
            replace(statement, excerpts=tuple(replace(each, line=lines[each.line]) for each in statement.excerpts))
            for statement in self.statements
        )
        return Expectation(self.check, tuple(statements))


def _line(excerpt: Excerpt, statement: Statement, pages: Sequence[int]) -> truth.Line:
    line, words = excerpt.line, excerpt.words
    left, top, right, bottom = (round(edge, 2) for edge in transformed(united(map(word_box, words)), line.to_display))
    starts = tuple(round(word.x0, 2) for word in words)
    runs_right = line.is_upright and line.to_display == IDENTITY and list(starts) == sorted(starts)
    text = excerpt.text.replace("\u00ad", "-")  # one that is read at all is visible
    printed = truth.Line(text, pages.index(line.page) + 1, (left, top, right, bottom), starts if runs_right else ())
    if excerpt is statement.excerpts[-1]:
        return printed
    joins = statement.joins if fold(text).endswith("-") else (Join.SPACE, Join.HYPHEN_KEEP)
    return replace(printed, ends_at=statement.ends_at, joins=joins)
