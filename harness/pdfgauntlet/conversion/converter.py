"""Converting one PDF, whole or in parts. Whatever goes wrong with it is told in its `Conversion`."""

import traceback
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from gauntlet_contract.document import Document, Problem
from gauntlet_contract.errors import InputError
from gauntlet_reference.extraction import extract, lay_out_pages
from gauntlet_reference.layout.fragments import PageLayout
from gauntlet_reference.pipeline import layouts_to_document
from gauntlet_reference.reading.pdf import open_pdf
from gauntlet_reference.rules import rule_set
from gauntlet_reference.trace import Trace
from pdfgauntlet.cli import COULD_NOT_RUN, OK, OUR_BUG
from pdfgauntlet.conversion.model import Conversion, Settings

Part = list[PageLayout] | Conversion
"""Some pages laid out, or the failure to do so."""


class Converter:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._rules = rule_set(settings.rules)
        self._open = lru_cache(maxsize=1)(open_pdf)

    def whole(self, path: Path) -> Conversion:
        settings = self._settings
        try:
            document = extract(path, rules=self._rules, pages=settings.pages, password=settings.password)
            return self._rendered(path, document)
        except Exception as error:
            return _failure(path, error)

    def part(self, path: Path, pages: list[int]) -> Part:
        try:
            return lay_out_pages(self._open(path, self._settings.password), pages, self._rules)
        except Exception as error:
            return _failure(path, error)

    def assembled(self, path: Path, parts: list[Part]) -> Conversion:
        layouts: list[PageLayout] = []
        for part in parts:
            if isinstance(part, Conversion):
                return part
            layouts += part
        layouts.sort(key=lambda layout: layout.number)
        try:
            return self._rendered(path, layouts_to_document(layouts, self._rules, Trace()))
        except Exception as error:
            return _failure(path, error)

    def _rendered(self, path: Path, document: Document) -> Conversion:
        failures = [page.problem is Problem.FAILED for page in document.pages]
        lost = all(failures) and not any(document.blocks())
        text = None if lost else getattr(document, f"to_{self._settings.format}")()
        messages = [f"{path}: {problem}" for problem in _problems(document)]
        return Conversion(text, messages, COULD_NOT_RUN if any(failures) else OK)


def _failure(path: Path, error: Exception) -> Conversion:
    """Even a bug of ours must not cost the rest of the batch."""
    if isinstance(error, InputError):
        return Conversion(None, [str(error)], COULD_NOT_RUN)
    lines = "".join(traceback.format_exception(error)).splitlines()
    return Conversion(None, [*lines, f"{path}: this is a bug in pdfgauntlet; please report it"], OUR_BUG)


def _problems(document: Document) -> list[str]:
    """One line for each cause, however many pages have it."""
    pages: defaultdict[str, list[int]] = defaultdict(list)
    for page in document.pages:
        if page.problem:
            pages[f"{page.problem.replace('-', ' ')}: {page.problem_detail}"].append(page.number)
    if not pages and not any(document.blocks()):
        return ["no text: the pages are blank"]
    return [f"page{'s' * (len(numbers) > 1)} {_ranges(numbers)}: {cause}" for cause, numbers in pages.items()]


def _ranges(numbers: list[int]) -> str:
    """As `--pages` takes them."""
    present = set(numbers)
    firsts = (number for number in numbers if number - 1 not in present)
    lasts = (number for number in numbers if number + 1 not in present)
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
