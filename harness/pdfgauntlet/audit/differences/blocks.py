"""Blocks with their conventions taken off, ready to be compared."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from msgspec.structs import replace

from gauntlet_contract.document import Document, Kind
from gauntlet_generators.truth import Line, Passage
from pdfgauntlet.audit.model import Change
from pdfgauntlet.audit.sections import Chain, body_chains, text_of
from pdfgauntlet.checks.folding import fold, has_letters

_NUMBERED = re.compile(r"([0-9]{1,9})[.)](?= |$)")


class Found(NamedTuple):
    change: Change
    words: str  # by which its place on the page is looked up


def plain_chains(document: Document) -> list[Chain]:
    """Without bullets, and with lists numbered as Markdown shows them: "1.", "1." and "1)", "2)" are "1.", "2."."""
    chains = []
    written, number = None, 0
    for head, *rest in body_chains(document):
        is_bullet = head.kind is Kind.LIST_ITEM and not has_letters(head.marker)
        marker = "" if is_bullet else head.marker
        if numbered := _NUMBERED.match(marker or head.text):
            number = number + 1 if marker and marker == written else int(numbered[1])
            head = replace(head, marker=f"{number}.", text=head.text if marker else head.text[numbered.end() :])
        else:
            head = replace(head, marker=marker)
        written = marker
        chains.append([head, *rest])
    return chains


def fingerprint(chain: Chain) -> Hashable:
    """Equal for blocks that plainly do not differ."""
    if cells := chain[0].cells:
        return frozenset((cell.row, cell.column, " ".join(fold(cell.text).split())) for cell in cells if cell.text)
    return " ".join(fold(text_of(chain)).split())


def chain_to_passage(chain: Chain) -> Passage:
    if cells := chain[0].cells:
        return Passage(Kind.TABLE, cells=tuple(sorted(cells, key=lambda cell: (cell.row, cell.column))))
    return Passage(Kind.PARAGRAPH, (Line(text_of(chain), 1, (0, 0, 0, 0)),))
