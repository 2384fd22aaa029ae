"""PDF numbers, arrays, dictionaries and streams."""

from collections.abc import Iterable

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream


class Indirect(PDFDictionary):
    """A dictionary that is written once, as an object of its own, and referred to wherever it is used."""

    __RefOnly__ = 1


def number(value: float) -> str:
    return f"{value:z.4f}".rstrip("0").rstrip(".")


def numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def array(values: Iterable[float]) -> str:
    return f"[{numbers(values)}]"


def stream(content: str | bytes, **entries: object) -> PDFStream:
    """Never compressed: builds of zlib differ in their output, and a failing case is read by people."""
    return PDFStream(PDFDictionary(entries), content.encode("ascii") if isinstance(content, str) else content)
