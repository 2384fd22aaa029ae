"""Removing lines from content of every kind: they go, and nothing else moves."""

import io

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name

from gauntlet_generators.encoding import FACTORS, Encoding
from gauntlet_generators.painting import paint
from gauntlet_generators.sheet import Face, Font, Run, Sheet
from gauntlet_reference.reading.pdf import open_pdf
from pdfgauntlet.pictures import page_png
from pdfgauntlet.reduce.source import Source
from raw_pdf import RawPdf, font, said, text


@pytest.fixture
def without(tmp_path):
    def remove(data, *words, tidy=True):
        """The file without the lines that hold these words; whatever else it showed must be in its old place."""
        (tmp_path / "in.pdf").write_bytes(data)
        source = Source(tmp_path / "in.pdf")
        gone = [line for line in source.survey.lines(1) if any(word in line.text for word in words)]
        assert gone
        written = source.write(frozenset([*gone, *(source.extras([1]) if tidy else [])]))
        left = [word for line in source.survey.lines(1) if line not in gone for word in line.words]
        assert left
        assert _places(open_pdf(written).read_page(1).words) == _places(left)
        return written

    return remove


def _places(words):
    return sorted((word.text, round(word.x0, 1), round(word.baseline, 1), word.size) for word in words)


def unpacked(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        pdf.save(saved := io.BytesIO(), compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.all)
    return saved.getvalue()


@pytest.mark.parametrize(
    "encoding",
    [Encoding(), *(Encoding().but(**{name: value}) for name, values in FACTORS.items() for value in values[1:])],
    ids=lambda encoding: encoding.name,
)
def test_every_encoding(without, encoding):
    lines = ["Gulls follow the ferry", "across the narrow sound", "while passengers doze", "under heavy blankets"]
    face = Font(Face.EMBEDDED_SERIF)
    starts = [[50 + 5.6 * line.index(word) for word in line.split()] for line in lines]
    runs = [Run(face, 100 + 12 * index, line.split(), starts[index]) for index, line in enumerate(lines)]
    without(paint([Sheet(400, 300, runs)], encoding), "Gulls", "doze")


@pytest.mark.parametrize("tidy", [True, False])
@pytest.mark.parametrize(
    "content",
    [
        "BT /F 10 Tf 2 Tc 3 Tw 80 Tz 50 700 Td [(first label) -19000 (gone here) -19000 (third)] TJ ET",
        "BT /F 10 Tf 50 700 Td [(gone) -30000] TJ (stays) Tj ET",
        "BT /F 10 Tf 50 700 Td 0 -12 TD (gone) Tj ET BT 50 600 Td (one) ' (two) ' ET",
        "BT /F 10 Tf 14 TL 50 700 Td 4 0.5 (gone now) \" (one two) ' ET",
        "q 2 0 0 2 0 0 cm BT /F 5 Tf 25 350 Td (gone) Tj ET Q 1 0 0 1 9 9 cm BT /F 10 Tf 50 600 Td (stays) Tj ET",
        "/P <</ActualText (gone)>> BDC BT /F 12 Tf 50 700 Td (gone) Tj ET EMC BT 50 600 Td (stays) Tj ET",
        "q 9 0 0 9 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q " + text("gone") + text("stays", y=600),
        "BT /F 10 Tf 0 1 -1 0 90 50 Tm (gone) Tj ET " + text("and this line stays"),
    ],
    ids=["labels", "same-line", "leading", "quotes", "matrices", "actual-text", "inline-image", "turned"],
)
def test_operators_that_depend_on_each_other(without, content, tidy):
    written = without(RawPdf().page(content).data(), "gone", tidy=tidy)
    assert (b"gone" in unpacked(written)) == ("ActualText" in content and not tidy)


def test_a_page_whose_text_runs_sideways(without):
    without(RawPdf().page(text("gone") + text("stays", y=600), Rotate=90).data(), "gone")


def test_each_use_of_a_form_loses_its_own_lines(without):
    raw = RawPdf()
    raw.form("X", text("upper") + text("lower", y=650))
    data = raw.page("/X Do 1 0 0 1 0 -300 cm /X Do").data()
    assert said(open_pdf(without(data, "upper")).read_page(1)) == "lower lower"
    assert b"upper" not in unpacked(without(data, "upper"))


def test_composite_and_type_3_fonts(without):
    raw = RawPdf()
    glyphs = Dictionary(Type=Name.Font, Subtype=Name.CIDFontType2, BaseFont=Name.Wide, DW=700, W=Array([1, [400]]))
    raw.resources.Font.C = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type0,
        Encoding=Name("/Identity-H"),
        DescendantFonts=[glyphs],
        ToUnicode=raw.to_unicode({1: "a", 2: "b", 300: "c"}, digits=4),
    )
    box = raw.stream("60 0 0 0 50 50 d1 0 0 50 50 re f")
    raw.resources.Font.T = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type3,
        FontMatrix=[0.01, 0, 0, 0.01, 0, 0],
        FontBBox=[0, 0, 50, 50],
        FirstChar=1,
        LastChar=2,
        Widths=[60, 60],
        Encoding=Dictionary(Differences=[1, Name.x, Name.y]),
        CharProcs=Dictionary(x=box, y=box),
    )
    content = "BT /C 10 Tf 50 700 Td [<00010001> -30000 <0002012c>] TJ /T 10 Tf 0 -90 Td [<0101> -30000 <0202>] TJ ET"
    assert said(open_pdf(without(raw.page(content).data(), "aa", "xx")).read_page(1)) == "bc yy"


def test_a_font_that_only_removed_text_used_goes_with_it(without):
    raw = RawPdf()
    raw.resources.Font.G = font("Times-Bold")
    written = without(raw.page("BT /G 10 Tf 50 700 Td (gone) Tj ET " + text("stays", y=600)).data(), "gone")
    assert b"Times-Bold" not in unpacked(written)


def test_tidying_does_not_change_the_picture(without):
    stays = "1 0 0 rg 0 0 1 RG 3 w q 40 590 30 30 re W n 0 1 0 rg 0 0 300 700 re f Q 90 90 50 50 re B " + text(
        "stays", y=600
    )
    written = without(RawPdf().page("0.5 g 9 w " + text("gone") + stays).data(), "gone")
    assert page_png(written, 1) == page_png(RawPdf().page(stays).data(), 1)
