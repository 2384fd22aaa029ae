"""Each built-in adapter, on the real tool. A tool that is not installed is skipped."""

import io
import re
import shutil
from importlib import metadata

import pytest
from reportlab.pdfgen.canvas import Canvas

from pdfgauntlet.checks.model import Capability
from pdfgauntlet.extractors import CannotStart, Session, resolve
from pdfgauntlet.extractors.adapters import ADAPTERS
from pdfgauntlet.extractors.model import Command

SENTENCES = ["The café keeps a list of spare parts by the door.", "Nobody has counted the washers since the spring."]
ROWS = [["Part", "Metal", "Stock"], ["Bolt", "Steel", "140"], ["Hinge", "Brass", "25"], ["Rivet", "Copper", "900"]]


def two_pages():
    """A sentence on each page, and a ruled table on the second."""
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.drawString(72, 700, SENTENCES[0])
    canvas.showPage()
    canvas.drawString(72, 640, SENTENCES[1])
    canvas.grid([72, 192, 312, 432], [600, 576, 552, 528, 504])
    for down, row in enumerate(ROWS):
        for across, text in enumerate(row):
            canvas.drawString(78 + 120 * across, 584 - 24 * down, text)
    canvas.save()
    return file.getvalue()


def is_installed(name):
    tool = ADAPTERS[name].tool
    if isinstance(tool, Command):
        return bool(shutil.which(tool.arguments[0]))
    return any(metadata.distributions(name=tool.distribution)) and (name != "opendataloader" or shutil.which("java"))


@pytest.mark.parametrize("name", ADAPTERS)
def test_an_adapter_gives_what_it_declares(name):
    if not is_installed(name):
        pytest.skip(f"{name} is not installed")
    with Session(resolve(name)) as session:
        extraction = session.extract(two_pages())
    assert extraction.document, extraction.detail
    assert re.match(r"\d+\.?\d", session.version)
    if Capability.TEXT in extraction.capabilities:
        expected = [*" ".join(SENTENCES).split(), *(text for row in ROWS for text in row)]
        assert sorted(extraction.document.to_text().split()) == sorted(expected)
    if name == "pdf-oxide" and not any(block.cells for block in extraction.document.blocks()):
        pytest.xfail("pdf-oxide 0.3.78 reads this ruled table as text")
    if Capability.TABLES in extraction.capabilities:
        cells = [(cell.row, cell.column, cell.text) for block in extraction.document.blocks() for cell in block.cells]
        assert cells == [(down, across, text) for down, row in enumerate(ROWS) for across, text in enumerate(row)]


def test_a_missing_package_comes_with_an_install_hint(tmp_path, monkeypatch):
    (tmp_path / "markitdown.py").write_text("raise ModuleNotFoundError('No module named markitdown')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(CannotStart, match=r'pip install "markitdown\[pdf\]"'), Session(resolve("markitdown")):
        pass


def test_a_missing_program_comes_with_an_install_hint(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CannotStart, match="poppler-utils"), Session(resolve("pdftotext")):
        pass
