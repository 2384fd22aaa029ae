"""What the finders look at: a section of the output, aligned with the printed lines."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from functools import cached_property

from gauntlet_contract.document import Kind
from pdfgauntlet.audit.language import is_prose, solid
from pdfgauntlet.audit.layer import Printed, TextLayer
from pdfgauntlet.audit.sections import Chain, text_of
from pdfgauntlet.checks.comparison import Comparison, words
from pdfgauntlet.checks.expected import Token

RUNNING_KINDS = (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.CAPTION, Kind.FOOTNOTE)
SEAM_WORDS = 4  # on each side: enough to name one place on a page
NAMING_WORDS = 8


@dataclass
class WholeOutput:
    chains: Sequence[Chain]

    @cached_property
    def _solid(self) -> str:
        return solid(" ".join(map(text_of, self.chains))).casefold()

    def count(self, text: str) -> int:
        """How often it holds this text, whatever its case, spaces and dashes."""
        return self._solid.count(solid(text).casefold())


@dataclass
class Evidence:
    layer: TextLayer
    comparison: Comparison
    whole: WholeOutput

    def __post_init__(self) -> None:
        self._is_prose: dict[int, bool] = {}

    def prose(self, token: Token) -> Printed | None:
        """The word's line, if that is running text: not a heading, a label, code or a formula."""
        printed = self.layer.printed(token)
        if printed is None or printed.fragment.kind not in RUNNING_KINDS:
            return None
        if id(printed.line) not in self._is_prose:
            self._is_prose[id(printed.line)] = is_prose(printed.line.text)
        return printed if self._is_prose[id(printed.line)] else None

    def line_of(self, token: Token) -> list[Token]:
        """The words of its printed line, or of its cell."""
        return [other for other in self.comparison.owner[token].tokens if other.box == token.box]

    def with_neighbours(self, token: Token) -> str:
        """Words from a little before it on, as `reduce --text` takes them."""
        line = self.line_of(token)
        return naming(line[max(line.index(token) - NAMING_WORDS // 2, 0) :])

    def seam(self, last: Token, first: Token) -> str:
        """The end of one word's line and the start of another's, as `reduce --text` takes them."""
        before, after = words(self.line_of(last)), words(self.line_of(first))
        return " ".join([*before[-SEAM_WORDS:], "|", *after[:SEAM_WORDS]])


def naming(tokens: Sequence[Token]) -> str:
    """Their first words on one page, as `reduce --text` takes them."""
    return " ".join(
        words([token for token in tokens[: 3 * NAMING_WORDS] if token.page == tokens[0].page])[:NAMING_WORDS]
    )


def and_more(faults: Sized, where: str) -> str:
    return f", and {len(faults) - 1} more {where}" if len(faults) > 1 else ""
