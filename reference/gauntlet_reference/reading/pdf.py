"""Opening a PDF, and reading its pages one at a time."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from pdfminer.pdfdocument import PDFEncryptionError, PDFPasswordIncorrect

from gauntlet_contract.document import Problem
from gauntlet_contract.errors import InputError
from gauntlet_contract.files import read_file
from gauntlet_reference.reading.content import PageContent
from gauntlet_reference.reading.limits import MOST_REFUSED_PAGES, LimitExceeded
from gauntlet_reference.reading.objects import DamagedFile, Dictionary, Objects, as_dictionary, as_list, as_name
from gauntlet_reference.reading.page import LETTER, read_page
from gauntlet_reference.reading.resources import Library
from gauntlet_reference.reading.streams import DamagedStream

_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")

logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # or its warnings go to the terminal


class Pdf:
    def __init__(self, name: str, objects: Objects) -> None:
        self.name = name
        self._pages = list(_pages(objects.catalog))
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
        """Pages count from 1. One that cannot be read comes back empty, with `Problem.FAILED` and the cause."""
        self.page_numbers([number])
        try:
            page = self._pages[number - 1]
            if page is None:
                raise DamagedFile("it is missing from the file")
            if len(self._refused) >= MOST_REFUSED_PAGES and number not in self._refused:
                raise DamagedFile(f"not tried, after {MOST_REFUSED_PAGES} pages that are past a limit")
            return read_page(page, number, self._library, spans=spans)
        except LimitExceeded as error:
            self._refused.add(number)
            cause = str(error)
        except (DamagedFile, DamagedStream) as error:
            cause = str(error)
        except Exception as error:  # a damaged object can fail in any way, and must not cost the other pages
            cause = f"damaged content ({type(error).__name__}: {error})"
        return PageContent(number, *LETTER[2:], [], [], [], problem=Problem.FAILED, problem_detail=cause)


def open_pdf(source: Path | bytes, password: str = "") -> Pdf:
    """Raises `InputError` if the file cannot be opened at all."""
    name, data = ("the PDF data", source) if isinstance(source, bytes) else (str(source), read_file(source))
    start = data.find(b"%PDF-")
    if start < 0:
        raise InputError(f"{name}: {'not a PDF' if data else 'the file is empty'}")
    data = data[start:]  # offsets count from the header
    for rebuild in False, True:
        try:
            pdf = Pdf(name, _unlocked(data, password, rebuild))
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
    cause = "no pages found" if b"%%EOF" in data[-1024:] else "the file is cut short"
    raise InputError(f"{name}: damaged PDF: {cause}")


def _unlocked(data: bytes, password: str, rebuild: bool) -> Objects:
    """One password serves a whole batch, so a file that needs none opens in spite of it."""
    try:
        return Objects(data, password, rebuild=rebuild)
    except (PDFPasswordIncorrect, UnicodeEncodeError):
        return Objects(data, "", rebuild=rebuild)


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
