"""A report of three pages, extractors that give Markdown with one planted fault each, and a way to run `reduce`."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

import pdfgauntlet
from gauntlet_contract.chains import chain_text, walk
from gauntlet_generators.case import load_case
from gauntlet_reference.reading.pdf import open_pdf
from pdfgauntlet.cli import main
from pdfgauntlet.extractors.adapters import ADAPTERS
from pdfgauntlet.extractors.model import Closure, Extractor
from raw_pdf import RawPdf, font, said, text

OPENING = """The harbour board met twice in the spring
to settle what was owed for the new crane,
and agreed to pay it in three equal parts."""
LEFT = """Quentin Zabriskie inspected every valve
in the cellar before the frost set in, and he
found that two of them had rusted through.
His report blamed the damp, and a well-
known fault in the casting, which the inter-
national makers had never put right, so
that the spindles stick whenever the water
stands for more than a week in the lower"""
RIGHT = """pipes, as it does in most years when the
mill is shut for the holidays at midwinter.
New valves were ordered from the foundry,
and they should be fitted before the thaw."""
CLOSING = """Nobody has yet offered to paint the gates,
although the paint was bought a year ago
and stands in the shed behind the chapel."""
TABLE = [
    ("Vessel", "Berth", "Tonnage"),
    ("Albatross", "North", "1,250"),
    ("Bittern", "South", "980"),
    ("Cormorant", "North", "2,310"),
    ("Dunlin", "East", "415"),
    ("Egret", "West", "1,775"),
    ("Fulmar", "East", "660"),
    ("Gannet", "South", "3,020"),
]
RULES = "50 712 m 400 712 l S 50 696 m 400 696 l S "


def paragraph(lines, x=50, y=700):
    return "".join(text(line, x, y - 12 * index) for index, line in enumerate(lines.splitlines()))


def report():
    raw = RawPdf()
    raw.resources.Font["/Unused"] = font("Courier")
    raw.page(paragraph(OPENING))
    raw.page(paragraph(LEFT) + paragraph(RIGHT, 270) + paragraph(CLOSING, 270, 640) + "300 100 90 40 re S")
    rows = (
        text(cell, 50 + 130 * across, 700 - 16 * down)
        for down, row in enumerate(TABLE)
        for across, cell in enumerate(row)
    )
    return raw.page(RULES + "".join(rows) + "q 40 0 0 40 50 100 cm /I Do Q")


def mended(pdf):
    return pdfgauntlet.extract(pdf).to_markdown()


def empty(pdf):
    return ""


def tabulates_paragraphs(pdf):
    texts = (chain_text(chain) for chain in walk(pdfgauntlet.extract(pdf)) if chain[0].text)
    return "\n\n".join(f"| {text.replace(' ', ' | ', 1)} |\n|---|---|" for text in texts)


def sees_no_tables(pdf):
    return re.sub(r"(?m)^[-| ]+$\n|\|", " ", mended(pdf))


def joins_everything(pdf):
    return " ".join(mended(pdf).split())


def links_nothing(pdf):
    return "\n\n".join(block.text for block in pdfgauntlet.extract(pdf).blocks())


def drops_hyphens(pdf):
    return mended(pdf).replace("-", "")


def keeps_hyphens(pdf):
    return mended(pdf).replace("international", "inter-national")


def keeps_lines(pdf):
    return mended(pdf).replace("international", "inter- national")


def loses_a_line(pdf):
    return mended(pdf).replace("as it does in most years when the", "")


def stutters(pdf):
    return mended(pdf).replace("before the frost", "before the frost before the frost")


def splits_a_word(pdf):
    return mended(pdf).replace("rusted", "rus ted")


def chokes_on_a_name(pdf):
    if "Zabriskie" in (markdown := mended(pdf)):
        raise ValueError(f"cannot read {markdown[:40]!r}")
    if "gates" not in markdown:
        raise KeyError("another crash, which the first must not be traded for")
    return markdown


class Ran(NamedTuple):
    code: int
    out: str
    err: str
    folder: Path

    @property
    def case(self):
        assert self.code in (0, 130), self.err
        return load_case(self.folder)

    @property
    def pages(self):
        pdf = open_pdf(self.case.pdf)
        return [pdf.read_page(number) for number in pdf.page_numbers()]

    @property
    def text(self):
        return " ".join(map(said, self.pages))

    def fails(self, extractor):
        try:
            pdfgauntlet.check(self.case, lambda pdf: extractor(pdf))
        except AssertionError:
            return True
        return False


@pytest.fixture
def reduce(tmp_path, monkeypatch, capsys):
    """An extractor that is a function runs in this process, for speed."""
    monkeypatch.chdir(tmp_path)

    def run(extractor, symptom, typed=None, *options, pdf=None, name="in.pdf", out="case"):
        Path(name).write_bytes(report().data() if pdf is None else pdf)
        if callable(extractor):
            monkeypatch.setitem(ADAPTERS, "planted", Extractor("planted", Closure(extractor)))
        options = ("-x", "planted" if callable(extractor) else extractor, *options)
        code = main(["reduce", name, "--symptom", symptom, *[f"--text={typed}"] * bool(typed), *options, "--out", out])
        return Ran(code, *capsys.readouterr(), Path(out))

    return run
