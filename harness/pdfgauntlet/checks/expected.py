"""The truth as a list of tokens, each knowing what should stand between it and the one before."""

import re
from collections.abc import Iterator
from enum import Enum, IntEnum, auto

from msgspec import Struct

from gauntlet_contract.chains import lead_into
from gauntlet_contract.document import Box, Cell, Join, Kind
from gauntlet_generators.truth import Break, Line, Passage
from pdfgauntlet.checks.folding import SOFT_HYPHEN, SOLID, fold, gap_shape, has_letters

_NOTE_MARK = re.compile("([⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_LEADER = re.compile(r"^[.·]+$|\.{4,}")
_MARKER_CORE = re.compile(r"\w(?:.*\w)?")  # "(a)", "a)" and "a." are one label


class Role(Enum):
    TEXT = auto()
    MARKER = auto()  # the label of a list item
    NOTE_MARK = auto()  # a footnote's number, in the text or before the note: attached, detached or dropped


class Cut(IntEnum):
    """How likely an extractor is to put something else before a token; the search for text divides there first."""

    WORD = 0
    CELL = 1
    LINE = 2
    FRAGMENT = 3


class Token(Struct, eq=False):
    """A printed word, or its part between dashes. The alignment fills in `at`."""

    text: str
    word: str  # the whole word, as printed
    page: int
    box: Box | None
    role: Role = Role.TEXT
    cell: Cell | None = None
    cut: Cut = Cut.WORD
    gaps: tuple[str, ...] = ()  # what may stand before it; empty if anything may
    after_break: Break | None = None  # set on the first token of each later line
    may_part: bool = False
    rejoined: bool = False  # the line before ends in a dash, or joins with no space
    signed: bool = False  # a minus sign is attached
    at: int = -1  # its offset in the output's solid characters

    @property
    def found(self) -> bool:
        return self.at >= 0

    @property
    def end(self) -> int:
        return self.at + len(self.text)


class Expected(Struct, eq=False):
    """A passage and its tokens."""

    passage: Passage
    tokens: list[Token]
    required: list[Token]  # those that the output must have
    loose: bool

    @property
    def is_table(self) -> bool:
        return self.passage.kind is Kind.TABLE

    @property
    def is_text(self) -> bool:
        return not self.loose and not self.is_table


def is_loose(passage: Passage) -> bool:
    """Kept, dropped or moved, it fails nobody: figure text, furniture, or an ornament such as `* * *`."""
    if passage.kind in (Kind.FIGURE_TEXT, Kind.FURNITURE):
        return True
    return passage.kind is not Kind.TABLE and not any(has_letters(line.text) for line in passage.lines)


def passage_to_expected(passage: Passage) -> Expected:
    tokens = list(_cell_tokens(passage) if passage.cells else _line_tokens(passage))
    if tokens and (core := _MARKER_CORE.search(fold(passage.marker))):
        role = Role.MARKER if passage.kind is Kind.LIST_ITEM else Role.NOTE_MARK
        first = tokens[0]
        first.cut = Cut.FRAGMENT
        tokens[:0] = [Token(part, passage.marker, first.page, first.box, role) for part in SOLID.findall(core[0])]
    loose = is_loose(passage)
    required = [] if loose else [token for token in tokens if token.role is not Role.NOTE_MARK]
    return Expected(passage, tokens, required, loose)


def _cell_tokens(passage: Passage) -> Iterator[Token]:
    row = -1
    for cell in passage.cells:
        tokens, _, _ = _word_tokens([(word, cell.box) for word in cell.text.split()], passage.page)
        for token in tokens:
            token.cell = cell
        if tokens:
            tokens[0].cut = Cut.CELL if cell.row == row else Cut.LINE
            row = cell.row
        yield from tokens


def _line_tokens(passage: Passage) -> Iterator[Token]:
    before: Line | None = None
    tail: str | None = None
    for line in passage.lines:
        tokens, head, next_tail = _word_tokens(_boxed_words(line), line.page)
        if tokens and before is not None:
            first = tokens[0]
            first.after_break, first.may_part = before.ends_at, before.may_part
            first.cut = max(first.cut, Cut.LINE if before.ends_at is Break.LINE else Cut.FRAGMENT)
            if tail is not None and head is not None:
                first.gaps = tuple(gap_shape(lead_into(tail, join) + head) for join in before.joins)
                first.rejoined = "-" in tail or before.joins != (Join.SPACE,)
        before, tail = line, next_tail
        yield from tokens


def _boxed_words(line: Line) -> list[tuple[str, Box | None]]:
    words = line.text.split()
    if len(line.starts) != len(words):
        return [(word, line.box) for word in words]
    _, top, right, bottom = line.box
    ends = (*line.starts[1:], right)
    return [(word, (x0, top, x1, bottom)) for word, x0, x1 in zip(words, line.starts, ends, strict=False)]


def _word_tokens(words: list[tuple[str, Box | None]], page: int) -> tuple[list[Token], str | None, str | None]:
    """The tokens, and the gaps before the first and after the last; None where any gap will do."""
    tokens: list[Token] = []
    head: str | None = None
    gap: str | None = ""
    for index, (word, box) in enumerate(words):
        if index and gap is not None:
            gap += " "
        for part, role in _word_parts(word):
            if role is None:
                gap = None if gap is None or part == "." else gap + part
                continue
            token = Token(part, word, page, box, role, signed=part[0].isdigit() and fold(word).startswith(f"-{part}"))
            if role is Role.NOTE_MARK or (tokens and tokens[-1].role is Role.NOTE_MARK):
                token.cut, gap = Cut.FRAGMENT, None
            if not tokens:
                head = gap
            elif gap is not None:
                token.gaps = (gap_shape(gap),)
            tokens.append(token)
            gap = None if role is Role.NOTE_MARK else ""
    return tokens, head, gap if tokens else None


def _word_parts(word: str) -> Iterator[tuple[str, Role | None]]:
    """Solid parts with their roles; with no role, a dash, or "." for leader dots."""
    if word.isalpha() and word.isascii():
        yield word, Role.TEXT
        return
    for index, piece in enumerate(_NOTE_MARK.split(word)):
        if index % 2:
            yield fold(piece), Role.NOTE_MARK
            continue
        piece = fold(piece).replace(SOFT_HYPHEN, "")
        for position, stretch in enumerate(_LEADER.split(piece) if piece == word or len(piece) > 3 else [piece]):
            if position:
                yield ".", None
            for part in re.findall(r"[^\s-]+|[\s-]", stretch):
                yield part, Role.TEXT if SOLID.match(part) else None
