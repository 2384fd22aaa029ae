"""Encodings, CMaps and font names."""

import pytest
from pikepdf import Array, Dictionary, Name

from gauntlet_contract.document import Problem
from gauntlet_reference.reading.typefaces import describe
from raw_pdf import RawPdf, font, said, text


def read_in(raw, dictionary, string):
    raw.resources.Font.F = dictionary
    return raw.page(f"BT /F 10 Tf 50 700 Td {string} Tj ET").read()


def composite(encoding, ordering="Identity", widths=(), **entries):
    system = Dictionary(Registry="Adobe", Ordering=ordering, Supplement=0)
    glyphs = Dictionary(Subtype=Name.CIDFontType0, BaseFont=Name.Sample, CIDSystemInfo=system, W=Array(widths))
    return Dictionary(Subtype=Name.Type0, Encoding=encoding, DescendantFonts=[glyphs], **entries)


def differences(*items):
    return Dictionary(Differences=[Name("/" + item) if isinstance(item, str) else item for item in items])


@pytest.mark.parametrize(
    ("dictionary", "string", "words"),
    [
        (font(Encoding=Name.WinAnsiEncoding), r"(\177 \225 a\255b)", "• • a-b"),
        (font(Encoding=Name.MacRomanEncoding), r"(\216t\216)", "été"),
        (
            font(Encoding=differences(1, "f_f_i", "uni0416", "a.sc", "Asmall.alt", "parenleftBig")),
            r"(\1\2\3\5)",
            "ffiЖa(",
        ),
        (font(Encoding=differences(65, "angbracketleft", "summationdisplay.1", "prime")), "(ABC)", "⟨∑′"),
        (font("Symbol"), r"(\267 a \263 \264 \376)", "• α ≥ × ⎭"),
        (font("ZapfDingbats"), "(l 4)", "● ✔"),
        (font("ABCDEF+Wingdings-Regular", Encoding=Name.WinAnsiEncoding), r"(\247 \374 !)", "▪ ✓ •"),
    ],
)
def test_simple_encodings(dictionary, string, words):
    assert said(read_in(RawPdf(), dictionary, string)) == words


@pytest.mark.parametrize(("name", "stated", "bullet"), [("SymbolMT", "\uf0b7", "•"), ("Wingdings3", "y", "•")])
def test_a_bullet_is_no_letter_and_no_private_code(name, stated, bullet):
    raw = RawPdf()
    assert said(read_in(raw, font(name, ToUnicode=raw.to_unicode({1: stated})), r"(\1)")) == bullet


def test_the_encoding_inside_a_type_1_program():
    raw = RawPdf()
    descriptor = Dictionary(FontFile=raw.stream("dup 12 /fi put dup 110 /n put currentfile eexec"))
    assert said(read_in(raw, font("CMR10", FontDescriptor=descriptor), r"(\14n)")) == "fin"


@pytest.mark.parametrize(("unit", "width", "size"), [(0.001, 500, 10), (1, 40, 0.125)])
def test_type_3_sizes_follow_the_letters(unit, width, size):
    raw = RawPdf()
    raw.resources.Font.F = Dictionary(
        Subtype=Name.Type3,
        FontMatrix=[unit, 0, 0, unit, 0, 0],
        FirstChar=97,
        Widths=[width, width],
        Encoding=differences(97, "a97", "b"),
    )
    (word,) = raw.page(f"BT /F {size} Tf 50 700 Td (ab)Tj ET").read().words
    assert (word.text, word.x1, word.size) == ("ab", 60, 10)


def test_identity_codes_with_ranges_of_text_and_widths():
    raw = RawPdf()
    ranges = "3 beginbfrange <0001><0002><0061> <0003> <0004> [<00660069> <d835dc00>] <0100><ffffffff><0041> endbfrange"
    face = composite(Name("/Identity-H"), widths=[1, [400, 600], 3, 4000000000, 500], ToUnicode=raw.stream(ranges))
    (word,) = read_in(raw, face, "<00010002000300040101>").words
    assert (word.text, word.x1) == ("abfi\U0001d400B", 75)


def test_a_named_cmap_with_one_and_two_byte_codes():
    string = "A日本語".encode("shift_jis").hex()
    assert said(read_in(RawPdf(), composite(Name("/90ms-RKSJ-H"), "Japan1"), f"<{string}>")) == "A日本語"


def test_an_embedded_cmap():
    raw = RawPdf()
    cmap = raw.stream("1 begincodespacerange <00> <ff> endcodespacerange 1 begincidrange <41> <42> 7 endcidrange")
    face = composite(cmap, widths=[7, [300, 400]], ToUnicode=raw.to_unicode({0x41: "x", 0x42: "y"}))
    (word,) = read_in(raw, face, "(AB)").words
    assert (word.text, word.x1) == ("xy", 57)


def test_vertical_writing_is_read_down_and_from_the_right():
    raw = RawPdf()
    raw.resources.Font.F = composite(Name("/Identity-V"), ToUnicode=raw.to_unicode(dict(enumerate("春夏秋冬")), 4))
    page = raw.page("BT /F 10 Tf 300 700 Td <0000>Tj <0001>Tj -15 0 Td <00020003>Tj ET").read()
    assert said(page) == "春夏 秋冬"


def test_a_font_that_names_no_characters_is_reported():
    page = read_in(RawPdf(), composite(Name("/Identity-H")), "<000500060007>")
    assert (page.problem, said(page)) == (Problem.UNREADABLE_FONTS, "\ufffd" * 3)
    assert "Sample" in page.problem_detail


def test_one_odd_symbol_is_no_problem():
    assert RawPdf().page(text(r"a line of plain text with one \1")).read().problem is None


@pytest.mark.parametrize(
    ("name", "family", "looks"),
    [
        ("ABCDEF+TimesNewRomanPS-BoldItalicMT", "TimesNewRoman", "bi"),
        ("TimesNewRomanPSMT", "TimesNewRoman", ""),
        ("Arial,Bold", "Arial", "b"),
        ("ArialMT", "Arial", ""),
        ("NimbusRomNo9L-Medi", "NimbusRomNo9L", "b"),
        ("NimbusRomNo9L-ReguItal", "NimbusRomNo9L", "i"),
        ("MinionPro-It", "MinionPro", "i"),
        ("LMRoman10-Regular", "LMRoman", ""),
        ("CMBX12", "CM", "b"),
        ("SFTI1000", "SF", "i"),
        ("CMTT10", "CM", "m"),
        ("Courier-Oblique", "Courier", "im"),
    ],
)
def test_names(name, family, looks):
    found = describe(name, {})
    assert (found.family, "b" * found.bold + "i" * found.italic + "m" * found.monospaced) == (family, looks)


def test_a_ligature_that_is_mapped_to_its_last_letter_goes_by_its_name():
    raw = RawPdf()
    dictionary = font(Encoding=differences(65, "fi", "T_h", "x"), ToUnicode=raw.to_unicode({65: "i", 66: "h", 67: "y"}))
    assert said(read_in(raw, dictionary, "(Ane Be C)")) == "fine The y"


def test_a_circle_around_a_c():
    raw = RawPdf()
    raw.resources.Font.C = font(Encoding=differences(13, "circlecopyrt"), FirstChar=13, Widths=[1000])
    assert said(raw.page(r"BT /F 10 Tf 52.5 700 Td (c)Tj /C 10 Tf -2.5 0 Td (\15)Tj ET").read()) == "©"
