"""Document to plain text: one block a chain, tabs between cells, without page furniture."""

from collections.abc import Sequence

from gauntlet_contract.chains import chain_text, walk
from gauntlet_contract.document import Block, Document, Kind
from gauntlet_contract.escaping import printable, printable_lines
from gauntlet_contract.grid import cells_to_rows


def to_text(document: Document) -> str:
    blocks = (_chain(chain) for chain in walk(document) if chain[0].kind is not Kind.FURNITURE)
    return "\n".join(f"{block}\n" for block in blocks if block)


def _chain(chain: Sequence[Block]) -> str:
    if chain[0].cells:
        return "\n".join("\t".join(map(_line, row)) for row in cells_to_rows(chain[0].cells))
    if chain[0].kind is Kind.CODE:
        return printable_lines(chain_text(chain))
    return _line(f"{chain[0].marker} {chain_text(chain)}")


def _line(text: str) -> str:
    return printable(" ".join(text.split()))
