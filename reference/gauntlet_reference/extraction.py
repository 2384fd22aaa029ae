"""A PDF to a Document."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from gauntlet_contract.document import Document
from gauntlet_reference.layout.fragments import PageLayout
from gauntlet_reference.pipeline import RuleSet, lay_out_page, layouts_to_document
from gauntlet_reference.reading.pdf import Pdf, open_pdf
from gauntlet_reference.rules import rule_set
from gauntlet_reference.trace import Trace


def extract(
    source: str | PathLike[str] | bytes | bytearray | memoryview,
    *,
    rules: RuleSet | str = "default",
    pages: Iterable[int] | None = None,
    password: str = "",
    trace: Trace | None = None,
) -> Document:
    """Read a file, or the bytes of one. `pages` count from 1; `trace` is filled with the rules' verdicts.

    Raises `InputError` if the file cannot be opened. A page that cannot be read has its `problem` set instead.
    """
    chosen = rule_set(rules)
    pdf = open_pdf(Path(source) if isinstance(source, str | PathLike) else bytes(source), password)
    layouts = lay_out_pages(pdf, pdf.page_numbers(pages), chosen, trace)
    return layouts_to_document(layouts, chosen, trace or Trace())


def lay_out_pages(pdf: Pdf, numbers: Iterable[int], rules: RuleSet, trace: Trace | None = None) -> list[PageLayout]:
    """The part of the work that needs no other page."""
    return [lay_out_page(pdf.read_page(number, spans=rules.needs_spans), rules, trace or Trace()) for number in numbers]
