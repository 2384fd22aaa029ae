"""A truth laid against an output: the facts that several checks need, so that one fault gives one finding."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import groupby, pairwise

from gauntlet_contract.document import Box, Document
from gauntlet_generators.truth import Truth
from pdfgauntlet.checks.alignment import align
from pdfgauntlet.checks.expected import Expected, Token, passage_to_expected
from pdfgauntlet.checks.folding import SOFT_HYPHEN, has_letters
from pdfgauntlet.checks.model import Capability, Finding, Hidden
from pdfgauntlet.checks.output import Output, Piece

Findings = Iterator[Finding | Hidden]
Faults = Iterator[tuple[Hashable, Finding] | Hidden]  # each with a key for its cause

QUOTED_WORDS = 8
QUOTED_CHARACTERS = 70
TAKEN_WORDS = 3  # of a passage that is not all there, fewer words in a table may be a coincidence of the alignment


class Comparison:
    def __init__(self, truth: Truth, document: Document, capabilities: Set[Capability]) -> None:
        self.truth = truth
        self.capabilities = capabilities
        self.expected = [passage_to_expected(passage) for passage in truth.passages]
        self.output = Output(document)
        self.claimed = align(self.expected, self.output)
        self.owner = {token: passage for passage in self.expected for token in passage.tokens}
        self.in_output_order = sorted((token for token in self.owner if token.at >= 0), key=lambda token: token.at)
        self.piece: dict[Token, Piece] = {token: self.output.piece(token.at) for token in self.in_output_order}
        self.found = {passage: [token for token in passage.required if token.at >= 0] for passage in self.expected}
        self.text = [passage for passage in self.expected if passage.is_text]
        self.tables = [passage for passage in self.expected if passage.is_table]

    def vanished(self, passage: Expected) -> bool:
        """None of it is there, from an extractor that promises all text."""
        return Capability.TEXT in self.capabilities and bool(passage.required) and not self.found[passage]

    def in_cells(self, passage: Expected) -> list[Token]:
        return [token for token in self.found[passage] if self.piece[token].cell is not None]

    @cached_property
    def taken_by_tables(self) -> set[Expected]:
        """Text that stands in a table, where it must not."""
        return {
            passage
            for passage in self.text
            if not passage.passage.may_be_table
            and len(self.in_cells(passage)) >= (1 if self.found[passage] == passage.required else TAKEN_WORDS)
        }

    @cached_property
    def missed_tables(self) -> set[Expected]:
        """Tables with under half of what was found of them in cells."""
        return {table for table in self.tables if 2 * len(self.in_cells(table)) < max(len(self.found[table]), 1)}

    @cached_property
    def scrambled(self) -> set[Expected]:
        """Text whose own words are out of order, or interleaved with other body text."""
        body = (self.owner[token] for token in self.in_output_order)
        stretches = Counter(p for p, _ in groupby(p for p in body if p.is_text and not p.passage.floats))
        return {
            passage
            for passage in self.text
            if stretches[passage] > 1 or any(a.at > b.at for a, b in pairwise(self.found[passage]))
        }

    def around(self, start: int, end: int, within: range | None = None) -> str:
        """The output at a place, with a few words on each side."""
        margin, within = QUOTED_CHARACTERS // 3, within or range(len(self.output.solid))
        earliest, latest = max(start - margin, within.start), min(end + margin, within.stop)
        latest = min(latest, earliest + 2 * QUOTED_CHARACTERS)  # the quotation stops there anyway
        first = next(filter(self._parts_words, range(earliest, start)), earliest)
        last = next(filter(self._parts_words, range(latest, end, -1)), latest)
        return quote(self.output.excerpt(first, last), 2 * QUOTED_CHARACTERS)

    def block_around(self, start: int, end: int) -> str:
        """As `around`, but only from the block that holds the place."""
        return self.around(start, end, self.output.unit_at(start))

    def _parts_words(self, at: int) -> bool:
        return at in (0, len(self.output.solid)) or bool(self.output.between(at, at).strip("-"))


def finding(expected: str, got: str, tokens: Sequence[Token], size: int = 1) -> Finding:
    """A finding that marks these tokens, on the page of the first."""
    if not tokens:
        return Finding(expected, got, size=size)
    page = tokens[0].page
    boxes = (token.box for token in tokens if token.page == page and token.box is not None)
    return Finding(expected, got, page, tuple(_merged(boxes)), size)


def one_of_each(faults: Iterable[tuple[Hashable, Finding] | Hidden]) -> Findings:
    """One finding for all the faults that have the same key, which stands for their likely cause."""
    causes: defaultdict[Hashable, list[Finding]] = defaultdict(list)
    for fault in faults:
        if fault is Hidden.PLACE:
            yield fault
        else:
            cause, each = fault
            causes[cause].append(each)
    for alike in causes.values():
        first = alike[0]
        got = first.got + (f", and {len(alike) - 1} more like it" if len(alike) > 1 else "")
        boxes = _merged(box for each in alike if each.page == first.page for box in each.boxes)
        yield Finding(first.expected, got, first.page, tuple(boxes), sum(each.size for each in alike))


def _merged(boxes: Iterable[Box]) -> Iterator[Box]:
    """One box for the neighbouring words of a line."""
    run: Box | None = None
    for box in boxes:
        if run is not None and (box[1], box[3]) == (run[1], run[3]) and run[0] <= box[0] <= run[2]:
            run = (run[0], run[1], max(run[2], box[2]), run[3])
            continue
        if run is not None:
            yield run
        run = box
    if run is not None:
        yield run


def words(tokens: Sequence[Token]) -> list[str]:
    """The printed words that these tokens are parts of, with the halves of a broken word rejoined."""
    printed: list[str] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if printed and token.rejoined and token.gaps[0] in ("", "-") and printed[-1].endswith("-"):
            printed[-1] = printed[-1][:-1] + token.gaps[0] + token.word
        elif not _same_word(before, token):
            printed += ["-", token.word] if printed and token.gaps == (" - ",) else [token.word]
    return printed


def _same_word(before: Token | None, token: Token) -> bool:
    return before is not None and before.word is token.word and token.text != token.word


def opening(tokens: Sequence[Token], count: int = QUOTED_WORDS) -> str:
    printed = words(tokens)
    return quote(" ".join(printed[:count]) + (" ..." if len(printed) > count else ""), 2 * QUOTED_CHARACTERS)


def ending(tokens: Sequence[Token], count: int = QUOTED_WORDS // 2) -> str:
    printed = words(tokens)
    return quote(("... " if len(printed) > count else "") + " ".join(printed[-count:]))


def quote(text: str, limit: int = QUOTED_CHARACTERS) -> str:
    text = " ".join(text[: 4 * limit].split()).replace(SOFT_HYPHEN, "\\xad")
    return f'"{text}"' if len(text) <= limit else f'"{text[:limit]} ..."'


def name(passage: Expected) -> str:
    is_ornament = passage.loose and not any(has_letters(token.text) for token in passage.tokens)
    return "ornament" if is_ornament else passage.passage.kind.replace("-", " ")
