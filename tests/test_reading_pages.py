"""The page's frame, what shows and what does not, and drawings."""

import pytest
from pikepdf import Array, Dictionary, Name

from gauntlet_contract.document import Problem
from gauntlet_reference.extraction import extract
from gauntlet_reference.reading.content import Ink
from raw_pdf import RawPdf, read, said, text

SCAN = "q 600 0 0 800 0 0 cm /I Do Q "


def test_crop_box_and_user_unit():
    page = read(text("in", 150, 600) + text("out", 20, 600), CropBox=[400, 700, 100, 100], UserUnit=2)
    (word,) = page.words
    assert (page.width, page.height, word.text, word.x0, word.baseline, word.size) == (600, 1200, "in", 100, 200, 20)


def test_a_form_moves_its_own_text_only():
    raw = RawPdf()
    raw.form("X", "1 0 0 1 0 -50 cm q " + text("inner") + "/X Do", Matrix=[1, 0, 0, 1, 100, 0])
    words = raw.page("/X Do " + text("outer")).read().words
    assert {(word.text, word.x0, word.baseline) for word in words} == {("inner", 150, 150), ("outer", 50, 100)}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (text("above", y=900) + text("on") + text("left", x=-200), "on"),
        (f"q 0 0 600 100 re W n {text('clipped')} Q {text('free', y=600)}", "free"),
        (f"0 0 70 800 re W n {text('half hidden')}", "half"),
        (text("plain to see") + "3 Tr " + text("secret", y=600), "plain to see"),
        (SCAN + text("a visible stamp", y=20) + "3 Tr " + text("scan"), "scan a visible stamp"),
        ("3 Tr " + text("only layer"), "only layer"),
        ("BT /F 10 Tf 1 0.02 -0.02 1 50 700 Tm (slightly crooked)Tj ET", "slightly crooked"),
        ("BT /F -10 Tf -1 0 0 -1 50 700 Tm (twice turned)Tj ET", "twice turned"),
        ("BT /F 0 Tf (nothing)Tj ET " + text("something"), "something"),
    ],
)
def test_what_shows(content, words):
    assert said(read(content)) == words


def test_a_layer_that_is_off():
    raw = RawPdf()
    on, off = (raw.pdf.make_indirect(Dictionary(Type=Name.OCG, Name="layer")) for _ in range(2))
    raw.pdf.Root.OCProperties = Dictionary(OCGs=[on, off], D=Dictionary(OFF=[off]))
    raw.resources.Properties = Dictionary(On=on, Off=off)
    assert said(raw.page(f"/OC /Off BDC {text('no')} EMC /OC /On BDC {text('yes')} EMC").read()) == "yes"


def test_a_filled_in_field():
    raw = RawPdf()
    look = Dictionary(N=raw.form("A", text("Ada", 2, 5), BBox=[0, 0, 100, 20]))
    fields = [
        Dictionary(Subtype=Name.Widget, Rect=[x, 695, x + 100, 715], AP=look, F=f) for x, f in [(99, 4), (300, 2)]
    ]
    assert said(raw.page(text("Name:") + "2 0 0 2 0 0 cm", Annots=Array(fields)).read()) == "Name: Ada"


def test_a_turned_label_stays_out_of_the_words():
    page = read(text("the body of the page") + "BT /F 10 Tf 0 1 -1 0 30 300 Tm (aa aa)Tj ET")
    assert said(page) == "the body of the page"
    assert page.turned == [("aa aa", pytest.approx((22, 500 - 4 * 5.56 - 2.78, 32, 500), abs=0.01))]


@pytest.mark.parametrize(
    ("rotate", "box"), [(90, (698, 50, 708, 72.24)), (180, (527.76, 698, 550, 708)), (-90, (92, 527.76, 102, 550))]
)
def test_a_sideways_page_is_read_and_keeps_its_displayed_boxes(rotate, box):
    (page,) = extract(RawPdf().page(text("aaaa"), Rotate=rotate).data()).pages
    assert (page.width, page.height) == ((600, 800) if rotate == 180 else (800, 600))
    assert [(block.text, block.box) for block in page.blocks] == [("aaaa", pytest.approx(box, abs=0.02))]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (SCAN, Problem.NO_TEXT_LAYER),
        (SCAN + text("17"), Problem.NO_TEXT_LAYER),
        ("q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q", Problem.NO_TEXT_LAYER),
        ("9 9 m 20 40 30 40 40 9 c f", Problem.NO_TEXT_LAYER),
        (SCAN + "3 Tr " + text("a scan that has been through OCR"), None),
        ("1 g 0 0 600 800 re f", None),
        ("", None),
    ],
)
def test_pages_without_text(content, problem):
    assert read(content).problem is problem


@pytest.mark.parametrize(
    ("content", "drawings"),
    [
        ("2 w 10 700 m 110 700 l S", [(Ink.RULE, 10, 99, 110, 101)]),
        ("10 699 100 2 re f", [(Ink.RULE, 10, 99, 110, 101)]),
        ("10 699 m 110 699 l 108 701 l 12 701 l f", [(Ink.RULE, 10, 99, 110, 101)]),
        ("100 0 0 2 10 699 cm /I Do", [(Ink.RULE, 10, 99, 110, 101)]),
        ("10 700 m 110 700 l 110 750 l 10 750 l f", [(Ink.FILL, 10, 50, 110, 100)]),
        ("20 w 10 700 m 110 700 l S", [(Ink.FILL, 10, 90, 110, 110)]),
        ("0 0 60 800 re W n 10 700 100 50 re f", [(Ink.FILL, 10, 50, 60, 100)]),
        ("10 700 m 110 750 l S", [(Ink.CURVE, 10, 50, 110, 100)]),
        ("100 0 0 50 10 700 cm /I Do", [(Ink.IMAGE, 10, 50, 110, 100)]),
        ("10 700 100 50 re n", []),
    ],
)
def test_drawings(content, drawings):
    assert [(d.ink, d.x0, d.top, d.x1, d.bottom) for d in read(content).drawings] == drawings


def test_a_stroked_rectangle_is_four_rules():
    assert [drawing.ink for drawing in read("10 700 100 50 re S").drawings] == [Ink.RULE] * 4


@pytest.mark.parametrize(
    ("operator", "colour"), [("0.5 g", (0.5, 0.5, 0.5)), ("1 0 0 rg", (1, 0, 0)), ("0 0 0 0 k", (1, 1, 1))]
)
def test_colours(operator, colour):
    assert read(f"{operator} 10 10 50 50 re f").drawings[0].colour == colour
