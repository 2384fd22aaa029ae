"""Document to Markdown: one block a chain, without page furniture."""

import re
from collections.abc import Sequence

from gauntlet_contract.chains import chain_text, walk
from gauntlet_contract.document import Block, Cell, Document, Kind
from gauntlet_contract.escaping import markdown_block, markdown_inline, printable_lines
from gauntlet_contract.grid import cells_to_rows, has_spans, html_rows

_ORDERED_MARKER = re.compile(r"[0-9]{1,9}[.)]")
_CLOSING_HASHES = re.compile(r"(?<![^ ])(?=#+$)")  # Markdown would strip them from a heading


def to_markdown(document: Document) -> str:
    blocks = (_chain(chain) for chain in walk(document) if chain[0].kind is not Kind.FURNITURE)
    return "\n".join(f"{block}\n" for block in blocks if block)


def _chain(chain: Sequence[Block]) -> str:
    head, text = chain[0], chain_text(chain)
    labelled = f"{head.marker} {text}"
    if head.cells:
        return _table(head.cells)
    if head.kind is Kind.CODE:
        return _fenced(printable_lines(text))
    if head.kind is Kind.HEADING:
        return "#" * (head.level or 2) + " " + _CLOSING_HASHES.sub(r"\\", markdown_inline(labelled))
    if head.kind is not Kind.LIST_ITEM:
        return markdown_block(labelled)
    if _ORDERED_MARKER.fullmatch(head.marker):
        return f"{head.marker} {markdown_block(text)}"
    is_bullet = not any(map(str.isalnum, head.marker))
    return f"- {markdown_block(text if is_bullet else labelled)}"


def _fenced(code: str) -> str:
    """The fence is longer than any run of backticks inside."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return code and f"{fence}\n{code}\n{fence}"


def _table(cells: Sequence[Cell]) -> str:
    if has_spans(cells):
        return f"<table>\n{html_rows(cells)}\n</table>"
    head, *body = ([markdown_inline(text) for text in row] for row in cells_to_rows(cells))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))
