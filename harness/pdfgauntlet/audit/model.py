"""What an audit lists."""

from enum import StrEnum

from msgspec import Struct

from gauntlet_contract.document import Box
from pdfgauntlet.extractors.model import Extraction, Reference


class Fault(StrEnum):
    """What a suspect may be."""

    CRASH = "crash"
    TIMEOUT = "timeout"
    PROSE_TABLE = "prose-table"
    LOST_WORDS = "lost-words"
    DOUBLED_WORDS = "doubled-words"
    JOINED_DEBRIS = "joined-debris"
    CUT_PARAGRAPH = "cut-paragraph"
    BROKEN_WORD = "broken-word"
    SPLIT_WORD = "split-word"


class Debris(StrEnum):
    """What a vetoed line looks like, which tells the detector that missed it."""

    LABELLED_ROW = "labelled-row"
    FIGURES = "row-of-figures"
    NUMBER = "lone-number"
    SIGNS = "signs"
    OTHER = "other-text"


class Difference(StrEnum):
    """What an extractor does that the one it is compared with does not."""

    ANSWER = "no-answer"
    TABLE_GAINED = "table-gained"
    TABLE_LOST = "table-lost"
    CELLS = "cells-changed"
    WORDS_GAINED = "words-gained"
    WORDS_LOST = "words-lost"
    WORDS_CHANGED = "words-changed"
    MOVED = "text-moved"
    JOINED = "joined"
    CUT = "cut"
    HYPHEN = "hyphen"
    SPACING = "spacing"


class Place(Struct, frozen=True):
    """Lines of a page, as displayed."""

    page: int
    boxes: tuple[Box, ...] = ()


class _Entry(Struct, kw_only=True, omit_defaults=True, tag=str.lower, tag_field="entry"):
    file: str = ""
    places: tuple[Place, ...] = ()  # in page order; empty if the text was not found on a page
    size: int = 1  # how many words or places it takes in; for a veto, how many its page has

    @property
    def page(self) -> int:
        """0 if it has no place."""
        return self.places[0].page if self.places else 0


class Veto(_Entry, kw_only=True):
    """A line that the prose gate or the digit gate kept out of a paragraph."""

    kind: Debris
    text: str
    beside: str  # the line on the other side of the seam
    gates: list[str]  # each that vetoed, with its measurement


class Suspect(_Entry, kw_only=True):
    kind: Fault
    why: str
    got: str = ""
    text: str = ""  # words of the page by which `reduce` finds the place
    reduce: str = ""


class Change(_Entry, kw_only=True):
    """`ours` is from the audited extractor, and `theirs` from the one that it is compared with."""

    kind: Difference
    ours: str
    theirs: str


Entry = Veto | Suspect | Change


class Side(Struct, frozen=True):
    """An extractor's answer, or the rules by which the reference is still to give it."""

    answer: Extraction | None = None
    rules: Reference | None = None


class Job(Struct, frozen=True):
    pdf: bytes
    sides: list[Side]  # the audited extractor, and perhaps one to compare it with


class FileAudit(Struct):
    entries: list[Entry] = []
    pages: int = 0
    textless: int = 0  # pages that are scanned, or whose fonts cannot be decoded
    problems: list[str] = []  # why all or part of the file was not audited
