"""Opening a PDF, and reading its pages one at a time."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from pdfminer.pdfdocument import PDFEncryptionError, PDFPasswordIncorrect

from gauntlet_contract.document import Problem
from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file
from gauntlet_reference.reading.content import PageContent
from gauntlet_reference.reading.limits import MOST_PAGES, MOST_REFUSED_PAGES, LimitExceeded, check_count
from gauntlet_reference.reading.objects import Dictionary, Objects, as_dictionary, as_list, as_name
from gauntlet_reference.reading.page import LETTER, read_page
from gauntlet_reference.reading.resources import Library

_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
_ENDINGS = (b"xref", b"/XRef", b"trailer", b"%%EOF")  # what follows a file's last object

logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # or its warnings go to the terminal


class Pdf:
    def __init__(self, name: str, objects: Objects) -> None:
        self.name = name
        self._objects = objects  # references into it are weak
        self._pages = list(islice(_pages(objects.catalog), MOST_PAGES + 1))
        check_count(len(self._pages), MOST_PAGES, "pages")
        self._library = Library(objects.catalog)
        self._refused: set[int] = set()

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def page_numbers(self, wanted: Iterable[int] | None = None) -> list[int]:
        """The wanted pages, or all, each once and in order. Raises `InputError` at the first that is not there."""
        numbers = set()
        for number in range(1, self.page_count + 1) if wanted is None else wanted:
            if not 1 <= number <= self.page_count:
                raise InputError(f"{self.name}: no page {number}; its pages are 1 to {self.page_count}")
            numbers.add(number)
        return sorted(numbers)

    def read_page(self, number: int, *, spans: bool = False) -> PageContent:
        """Pages count from 1. A damaged one has `Problem.FAILED` and the cause, with whatever could be read."""
        self.page_numbers([number])
        page = self._pages[number - 1]
        if page is None:
            return _failed(number, "it is missing from the file")
        if len(self._refused) >= MOST_REFUSED_PAGES and number not in self._refused:
            return _failed(number, f"not tried, after {MOST_REFUSED_PAGES} pages that are past a limit")
        try:
            return read_page(page, number, self._library, spans=spans)
        except LimitExceeded as error:
            self._refused.add(number)
            return _failed(number, str(error))
        except Exception as error:  # a damaged object can fail in any way, and must not cost the other pages
            return _failed(number, f"damaged content ({type(error).__name__}: {error})")


def open_pdf(source: Path | bytes, password: str = "") -> Pdf:
    """Raises `InputError` if the file cannot be opened at all."""
    name, data = ("the PDF data", source) if isinstance(source, bytes) else (str(source), read_file(source))
    start = data.find(b"%PDF-")
    if start < 0:
        raise InputError(f"{name}: {'not a PDF' if data else 'the file is empty'}")
    if _is_cut_short(data):
        raise InputError(f"{name}: damaged PDF: the file is cut short (truncated)")
    data = data[start:]  # offsets count from the header
    for rebuild in False, True:
        try:
            pdf = Pdf(name, Objects(data, password, rebuild=rebuild))
        except PDFPasswordIncorrect as error:
            cause = "wrong password" if password else "needs a password; give it with --password"
            raise InputError(f"{name}: {cause}") from error
        except PDFEncryptionError as error:
            raise InputError(f"{name}: encrypted in a way that is not supported") from error
        except LimitExceeded as error:
            raise InputError(f"{name}: {error}") from error
        except Exception:  # pdfminer has no one error for damage
            continue
        if any(pdf._pages):
            return pdf
    raise InputError(f"{name}: damaged PDF: no pages found")


def _is_cut_short(data: bytes) -> bool:
    """Whether it ends inside an object. A file that has lost only its cross-reference table has lost nothing."""
    last = data.rfind(b"endobj")
    tail = data if last < 0 else data[last + len(b"endobj") :]
    return bool(tail.strip()) and not any(mark in tail for mark in _ENDINGS)


def _failed(number: int, cause: str) -> PageContent:
    return PageContent(number, *LETTER[2:], [], [], [], problem=Problem.FAILED, problem_detail=cause)


def _pages(catalog: Dictionary) -> Iterator[Dictionary | None]:
    """The leaves of the page tree with what they inherit; None for one that is lost."""
    pending: list[tuple[object, Dictionary]] = [(catalog.get("Pages"), {})]
    branches: set[int] = set()
    while pending:
        reference, inherited = pending.pop()
        node = as_dictionary(reference)
        if "Kids" not in node and as_name(node.get("Type")) != "Pages":
            yield inherited | node if node else None
        elif id(node) not in branches:
            branches.add(id(node))
            inherited = inherited | {key: node[key] for key in _INHERITED if key in node}
            pending += [(kid, inherited) for kid in reversed(as_list(node.get("Kids")))]
