"""Giving each fragment and cell its text."""

from itertools import pairwise

from msgspec.structs import replace

from gauntlet_contract.chains import lead_into
from gauntlet_contract.document import Kind
from gauntlet_reference.flow.hyphens import plain_hyphens
from gauntlet_reference.flow.linker import JoinRule
from gauntlet_reference.layout.fragments import Fragment


def make_hyphens_plain(fragment: Fragment) -> None:
    fragment.text = plain_hyphens(fragment.text)
    for line in fragment.lines:
        line.text = plain_hyphens(line.text)
    fragment.cells = tuple(
        cell if cell.text.isascii() else replace(cell, text=plain_hyphens(cell.text)) for cell in fragment.cells
    )


def set_text(fragment: Fragment, join: JoinRule) -> None:
    if fragment.lines and fragment.kind is not Kind.CODE:
        fragment.text = _joined([line.text for line in fragment.lines], join).removeprefix(fragment.marker).lstrip()
    fragment.cells = tuple(
        replace(cell, text=_joined(cell.text.split("\n"), join)) if "\n" in cell.text else cell
        for cell in fragment.cells
    )


def _joined(lines: list[str], join: JoinRule) -> str:
    return "".join(lead_into(line, join(line, following)) for line, following in pairwise(lines)) + lines[-1]
