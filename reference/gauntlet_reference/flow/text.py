"""Giving each fragment and cell its text."""

from msgspec.structs import replace

from gauntlet_reference.flow.hyphens import Speller, plain_hyphens
from gauntlet_reference.layout.fragments import Fragment


def read_spelling(fragments: list[Fragment]) -> Speller:
    """Make all hyphens plain, and learn how the document spells."""
    texts = []
    for fragment in fragments:
        for line in fragment.lines:
            line.text = plain_hyphens(line.text)
            texts.append(line.text)
        texts += [plain_hyphens(cell.text) for cell in fragment.cells]
    return Speller(texts)


def set_text(fragment: Fragment, speller: Speller) -> None:
    if fragment.lines:
        fragment.text = (
            speller.join_lines([line.text for line in fragment.lines]).removeprefix(fragment.marker).lstrip()
        )
    else:
        fragment.text = plain_hyphens(fragment.text)
    fragment.cells = tuple(
        cell if cell.text.isascii() and "\n" not in cell.text else replace(cell, text=_cell_text(cell.text, speller))
        for cell in fragment.cells
    )


def _cell_text(text: str, speller: Speller) -> str:
    return speller.join_lines([plain_hyphens(line) for line in text.split("\n") if line] or [""])
