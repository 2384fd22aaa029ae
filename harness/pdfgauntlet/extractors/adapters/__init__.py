"""The tools that have a built-in name. Each has a module here, which only its worker process imports.

A tool runs with its defaults, but without OCR, and in the mode that finds both ruled and borderless tables if it has
one. It declares only what its documentation claims.
"""

from pathlib import Path

from pdfgauntlet.checks.model import Capability
from pdfgauntlet.extractors.model import Command, Extractor, Format, Function


def _capabilities(names: str) -> frozenset[Capability]:
    return frozenset(map(Capability, names.split()))


def _package(name: str, requirement: str, output: Format, capabilities: str, also: str = "") -> Extractor:
    distribution = requirement.partition("[")[0]
    tool = Function(f"{__name__}.{name.replace('-', '_')}", "extract", (), Path(), distribution)
    hint = f'install it with: pip install "{requirement}"{also}'
    return Extractor(name, tool, output, _capabilities(capabilities), install_hint=hint)


_EXTRACTORS = (
    _package("camelot", "camelot-py", Format.JSON, "tables"),
    _package("liteparse", "liteparse", Format.MARKDOWN, "text order paragraphs hyphens tables"),
    _package("markitdown", "markitdown[pdf]", Format.MARKDOWN, "text order tables"),
    _package(
        "opendataloader", "opendataloader-pdf", Format.MARKDOWN, "text order paragraphs hyphens tables", " (and Java)"
    ),
    _package("pdf-inspector", "pdf-inspector", Format.MARKDOWN, "text order paragraphs hyphens tables"),
    _package("pdf-oxide", "pdf-oxide", Format.MARKDOWN, "text order paragraphs hyphens tables"),
    _package("pdfminer", "pdfminer.six", Format.TEXT, "text order"),
    _package("pdfplumber", "pdfplumber", Format.JSON, "text tables"),
    Extractor(
        "pdftotext",
        Command(("pdftotext", "-enc", "UTF-8", "{pdf}", "-"), Path()),
        Format.TEXT,
        _capabilities("text order hyphens"),
        version=Command(("pdftotext", "-v"), Path()),
        install_hint="install Poppler: apt install poppler-utils, or brew install poppler",
    ),
    _package("pymupdf4llm", "pymupdf4llm", Format.MARKDOWN, "text order paragraphs hyphens tables"),
)
ADAPTERS = {extractor.name: extractor for extractor in _EXTRACTORS}
