"""Text operators and words. In Helvetica at 10 points, "a" is 5.56 wide and a space 2.78."""

import random

import pytest
from pikepdf import Name

from raw_pdf import RawPdf, font, read, said, text


def shown(operators):
    return read(f"BT /F 10 Tf 50 700 Td {operators} ET")


@pytest.mark.parametrize(
    ("operators", "words"),
    [
        ("[(one)-200(two)]TJ", "one two"),
        ("[(k)-120(e)120(r)-120(n)-300(it)]TJ", "kern it"),
        ("(on)Tj 4 Tc (et)Tj 0 Tc [400(wo)]TJ", "one two"),
        ("-2.78 Tw (to get her)Tj", "together"),
        ("[(over )278(printed)]TJ", "overprinted"),
        ("-1.7 Tw (tight space)Tj", "tight space"),
        ("2.5 Tc (WIDE TITLE)Tj", "WIDE TITLE"),
        ("[(one)-300]TJ 2 Tc (stressed)Tj 0 Tc [-300(word)]TJ", "one stressed word"),
        ("[(let)-250(x)-250(y)-250(z)-250(be)]TJ", "let x y z be"),
        ("[(*)-250(*)-250(*)]TJ", "* * *"),
        ("[(mar)-170(-)]TJ", "mar-"),
        ("[(dash)-250(-)]TJ", "dash -"),
        ("(x)Tj /F 7 Tf 4 Ts (2)Tj /F 10 Tf 0 Ts ( H)Tj /F 7 Tf -2 Ts (2)Tj /F 10 Tf 0 Ts (O)Tj", "x2 H2O"),
        (r"[(caf)-110(\264)445(e)]TJ", "café"),
        (r"[(c)420(\270)-85(a)]TJ", "ça"),
        (r"1.7 2.5 Td (\264)Tj -1.7 -2.5 Td (Ecole)Tj", "École"),
        ("(x^2 ~ `a`)Tj", "x^2 ~ `a`"),
        ("(bold)Tj 0.3 0.3 Td (bold)Tj", "bold"),
        ("(EXECUTIVE)Tj 21 0 Td (APPENDIX)Tj", "EXECUTIVE APPENDIX"),
        ("/Span <</ActualText (fine)>> BDC (xy)Tj EMC (ly)Tj", "finely"),
        ("/Span <</ActualText <feff00e9>>> BDC (e)Tj EMC", "é"),
        ("/Span <</ActualText ()>> BDC (junk)Tj EMC ( kept)Tj", "kept"),
        ("(hy)Tj /Span <</ActualText ()>> BDC (-)Tj EMC", "hy\xad"),
        ("/Span <</ActualText (all)>> BDC (two)Tj 0 -12 Td (lines)Tj EMC", "two lines"),
        ("(a)Tj x y Td 1 2 Tm /Nothing Do Q Q EMC (b)Tj", "ab"),
        ("50 Tz (narrow)Tj 300 Tz ( )Tj 120 Tz (wide)Tj 200 Tz ( )Tj 80 Tz (again)Tj", "narrow wide again"),
        ("(L)Tj /F 7 Tf 2 Ts [500(A)]TJ /F 10 Tf 0 Ts [100(T)]TJ -2 Ts [150(E)]TJ 0 Ts [100(X)]TJ", "LATEX"),
        (r"(line \nfeed)Tj", "line feed"),
        ("/Missing 10 Tf (still read)Tj", "still read"),
    ],
)
def test_words(operators, words):
    assert said(shown(operators)) == words


def test_character_spacing_carries_over_between_operators():
    assert shown("1 Tc (a)Tj (a)Tj").words[0].x1 == pytest.approx(50 + 5.56 + 1 + 5.56, abs=0.01)


def test_an_array_that_starts_with_a_number_gains_no_spacing():
    assert shown("1 Tc [-1000(a)]TJ").words[0].x0 == 60


def test_the_double_quote_moves_to_the_next_line_and_sets_the_spacing():
    first, second = shown('14 TL 5 0 (a a)"').words
    assert (first.baseline, second.x0) == pytest.approx((114, 50 + 5.56 + 2.78 + 5), abs=0.01)


def test_stretch_widens_and_leaves_the_size():
    (word,) = shown("200 Tz (a)Tj (a)Tj").words
    assert (word.x1, word.size) == pytest.approx((50 + 4 * 5.56, 10), abs=0.01)


def test_glyphs_in_any_order():
    glyphs = [
        f"BT /M 10 Tf {50 + 6 * index} 700 Td ({letter})Tj ET " for index, letter in enumerate("all in good order")
    ]
    random.Random(1).shuffle(glyphs)
    raw = RawPdf()
    raw.resources.Font.M = font("Courier")
    assert said(raw.page("".join(glyphs)).read()) == "all in good order"


def test_a_raised_marker_keeps_its_word_on_the_baseline():
    (word,) = shown("/F 6 Tf 4 Ts (12)Tj /F 10 Tf 0 Ts (Note)Tj").words
    assert (word.text, word.baseline, word.size, word.raised_start) == ("12Note", 100, 10, 2)


def test_a_drop_cap_opens_the_first_line():
    lines = text("ver the years", 78, 700) + text("second line", 78, 688) + text("third line", 78, 676)
    assert said(read(lines + "BT /F 34 Tf 50 676 Td (O)Tj ET")) == "Over the years second line third line"


def test_a_large_letter_beside_a_title_stays_apart():
    assert said(read(text("Annex on valves", 80) + "BT /F 34 Tf 50 700 Td (B)Tj ET")) == "B Annex on valves"


@pytest.mark.parametrize(
    ("meaning", "width", "string", "words"),
    [
        ("\ufb01", 500, "#nal", "final"),
        ("\xad", 333, "AB#12", "AB-12"),
        ("\xad", 333, "bright#", "bright\xad"),
        ("\xad", 0, "in#side", "inside"),
        ("\xad", 0, "well-#", "well-"),
        ("\u2010", 333, "a#b c#", "a-b c\u2010"),
        ("\u2011", 333, "a#b", "a-b"),
        (" ", 0, "in#side", "inside"),
        ("\u200b", 0, "in#side", "inside"),
        ("\xa0", 500, "5#kg", "5 kg"),
        ("\u0301", 0, "e#te#", "été"),
        ("\x1b", 500, "a#b", "a\ufffdb"),
    ],
)
def test_what_a_glyph_is_said_to_mean(meaning, width, string, words):
    raw = RawPdf()
    widths = [width if code == ord("#") else 500 for code in range(32, 127)]
    raw.resources.Font.F = font(FirstChar=32, Widths=widths, ToUnicode=raw.to_unicode({ord("#"): meaning}))
    assert said(raw.page(text(string)).read()) == words


def test_hebrew_is_read_from_the_right():
    raw = RawPdf()
    letters = dict(zip(b"abcd", "אבגד", strict=True))
    raw.resources.Font.F = font(Encoding=Name.WinAnsiEncoding, ToUnicode=raw.to_unicode(letters))
    assert said(raw.page(text("dc 12 ba")).read()) == "אב 12 גד"


def test_spans_are_one_for_each_show_operator():
    page = RawPdf().page("BT /F 10 Tf 50 700 Td (one tw)Tj [(o)-300(three)]TJ ( )Tj ET").read(spans=True)
    assert [span.text for span in page.spans] == ["one tw", "o three"]
    assert said(page) == "one two three"


@pytest.mark.parametrize(
    "setting",
    ["", "70 Tz 1 Tc 3 Ts", "-100 Tz", "/F -10 Tf", "1 0.03 0 1 50 700 Tm", "0 1 -1 0 99 99 Tm", "1 0 0 1 590 700 Tm"],
)
@pytest.mark.parametrize("spans", [False, True])
def test_steps_that_are_read_together_end_where_single_ones_do(setting, spans):
    steps = f"BT /F 10 Tf 50 700 Td {setting} <61> Tj 5.5 0 Td <6262> Tj 20 0 Td <63> Tj (d)Tj 0 -20 Td (e)Tj ET"
    together, singly = (
        RawPdf().page(content).read(spans=spans) for content in (steps, steps.replace(" 0 Td", " 0.0 Td"))
    )
    assert together == singly
    assert together.words
