"""What `--scramble` promises: the fault and the layout stay, and nothing else of the original."""

import io
import re
import shlex
import sys
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import correlation

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image
from spellchecker import SpellChecker

import reduce_bench as tools
from gauntlet_generators.encoding import Encoding
from gauntlet_generators.fonts import text_width
from gauntlet_generators.painting import paint
from gauntlet_generators.sheet import Face, Font, Sheet
from gauntlet_reference.reading.pdf import open_pdf
from pdfgauntlet.reduce.letters import redrawn
from pdfgauntlet.reduce.resetting import lines_to_runs, reset_lines
from pdfgauntlet.reduce.scrambling import ROUGH
from pdfgauntlet.reduce.survey import Survey
from raw_pdf import RawPdf, font, text
from reduce_bench import LEFT, empty, mended, paragraph

reduce = tools.reduce
HELVETICA = Font(Face.SANS, 10)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("pdfgauntlet.reduce.scrambling.Random", lambda: Random(1))


def shape(word):
    return re.sub(r"\d", "9", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", word)))


@pytest.mark.parametrize(
    ("tool", "symptom", "typed"),
    [
        (tools.tabulates_paragraphs, "false-table", "before the frost"),
        (tools.sees_no_tables, "missed-table", "Fulmar East 660"),
        (tools.joins_everything, "false-join", "before the thaw. Nobody has yet"),
        (tools.links_nothing, "missed-join", "in the lower pipes, as it does"),
        (empty, "lost-text", "it does in most years"),
    ],
)
def test_the_fault_and_the_layout_survive(reduce, tool, symptom, typed):
    plain, scrambled = reduce(tool, symptom, typed), reduce(tool, symptom, typed, "--scramble", out="scrambled")
    assert (scrambled.fails(tool), scrambled.fails(empty), scrambled.fails(mended)) == (True, True, False)
    old, new = (sorted(ran.pages[0].words, key=lambda word: (word.baseline, word.x0)) for ran in (plain, scrambled))
    assert [shape(word.text) for word in new] == [shape(word.text) for word in old]
    assert not {word.text for word in old if len(word.text) > 2} & {word.text for word in new}
    assert max(abs(a.x0 - b.x0) + abs(a.baseline - b.baseline) for a, b in zip(old, new, strict=True)) < 2
    assert len(scrambled.pages[0].drawings) == len(plain.pages[0].drawings)
    assert ("lengths of the words" in scrambled.out, "page-1.png" in scrambled.out) == (True, True)
    assert "anonym" not in scrambled.out + Path("scrambled/report.md").read_text()


def test_a_fault_of_rotated_pages_survives(reduce):
    def tool(pdf):
        return "" if b"/Rotate 90" in pdf.read_bytes() else mended(pdf)

    pdf = RawPdf().page("0 1 -1 0 800 0 cm " + paragraph(LEFT), Rotate=90).data()
    ran = reduce(tool, "lost-text", "before the frost", "--scramble", pdf=pdf)
    assert (ran.fails(tool), ran.fails(mended)) == (True, False)


def test_letters_in_outline_leave_no_trace(reduce):
    outlines = "".join(f"{x} 712 m {x + 2} 719 {x + 4} 719 {x + 5} 712 c f " for x in range(50, 120, 7))
    pdf = RawPdf().page(outlines + "50 698 m 90 698 l S " + paragraph(LEFT)).data()
    ran = reduce(empty, "lost-text", "Quentin Zabriskie", "--scramble", pdf=pdf)
    assert [drawing.ink.name for drawing in ran.pages[0].drawings] == ["RULE"]


def test_no_two_scramblings_are_alike(reduce, monkeypatch):
    monkeypatch.setattr("pdfgauntlet.reduce.scrambling.Random", Random)
    first, second = (reduce(empty, "lost-text", "before the frost", "--scramble", out=out).text for out in "ab")
    assert first != second


@pytest.mark.parametrize(
    ("tool", "symptom", "typed", "reason"),
    [
        (tools.drops_hyphens, "wrong-hyphen", "a well-known fault", "only the real word"),
        (tools.loses_a_line, "lost-text", "it does in most years", "does not survive"),
        (tools.chokes_on_a_name, "crash", None, "does not survive"),
    ],
)
def test_nothing_is_written_if_the_real_words_are_needed(reduce, monkeypatch, tool, symptom, typed, reason):
    monkeypatch.setattr("pdfgauntlet.reduce.scrambling.DRAWS", 1)
    ran = reduce(tool, symptom, typed, "--scramble")
    assert (ran.code, reason in ran.err, ran.folder.exists()) == (2, True, False)


def test_a_hyphen_beside_a_digit_needs_no_real_word(reduce):
    pdf = RawPdf().page(paragraph(LEFT.replace("a well-", "a 32-"))).data()
    ran = reduce(tools.drops_hyphens, "wrong-hyphen", "a 32-known fault", "--scramble", pdf=pdf)
    assert (ran.fails(tools.drops_hyphens), ran.fails(mended)) == (True, False)


def test_a_scrambled_case_shares_its_folder_with_nothing(reduce):
    ran = reduce(empty, "lost-text", "before the frost", "--scramble", out=".")
    assert (ran.code, "already holds in.pdf" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("word", "pattern"),
    [
        ("Ёлка,", "[А-Я][а-я]{3},"),
        ("λόγος", "[α-ω]{5}"),
        ("Émile's", "[A-Z][a-z]{4}'[a-z]"),
        ("東京٣", r"[a-z]{2}[0-9]"),
    ],
)
def test_other_scripts_are_drawn_anew_too(word, pattern):
    assert re.fullmatch(pattern, redrawn(word, Font(Face.EMBEDDED_SERIF), 25, {word.casefold()}, Random(1)))


def pdf_of_secrets():
    """Each secret starts with `Sekrit`. All but the fault's own line and its font are needless."""
    raw = RawPdf()
    pdf = raw.pdf
    program = raw.stream("SekritProgram")
    descriptor = Dictionary(FontName=Name("/SekritFont"), FontFile=program, CharSet="/S/e/k/r/i/t")
    raw.resources.Font.F = font("ABCDEF+SekritFont", FontDescriptor=descriptor, ToUnicode=raw.stream("% SekritMap"))
    image = dict(Subtype=Name.Image, Width=12, Height=1, BitsPerComponent=8, ColorSpace=Name.DeviceGray)  # noqa: C408
    raw.resources.XObject.SekritName = raw.stream("SekritPixels", **image)
    raw.form("Spare", text("SekritForm"))
    note = Dictionary(Subtype=Name.Text, Rect=[50, 690, 90, 710], Contents="SekritNote", T="SekritAuthor")
    field = pdf.make_indirect(Dictionary(Subtype=Name.Widget, FT=Name.Tx, Rect=[9, 9, 90, 30], V="SekritField"))
    raw.page(
        "% SekritComment\n/P <</MCID 0 /Alt (SekritAlt)>> BDC "
        + paragraph(LEFT.replace("frost", "SekritLine 4815162342"))
        + "EMC "
        + text("SekritElsewhere", y=300)
        + text("SekritOffPage", y=-50)
        + f"q 3 Tr {text('SekritInvisible', y=200)} Q q 50 0 0 9 300 50 cm /SekritName Do Q "
        + "q 50 0 0 9 400 50 cm BI /W 12 /H 1 /BPC 8 /CS /G ID SekritInline EI Q",
        Annots=[note, field],
        Thumb=raw.stream("SekritThumb0", **image),
        PieceInfo=Dictionary(Private="SekritPiece"),
    ).page(text("SekritOtherPage"))
    pdf.docinfo.Title = "SekritTitle"
    pdf.Root.Metadata = raw.stream("<x>SekritXmp</x>")
    program.Metadata = raw.stream("<x>SekritFontXmp</x>")
    pdf.trailer.ID = Array(["SekritIdentifier", "SekritIdentifier"])
    pdf.attachments["SekritFile.txt"] = b"SekritAttachment"
    pdf.Root.AcroForm = Dictionary(Fields=[field])
    pdf.Root.OpenAction = Dictionary(S=Name.JavaScript, JS="SekritScript")
    pdf.Root.OCProperties = Dictionary(OCGs=[Dictionary(Name="SekritLayer")])
    pdf.Root.StructTreeRoot = Dictionary(K=Dictionary(S=Name.P, ActualText="SekritTree", Pg=pdf.pages[1].obj))
    with pdf.open_outline() as outline:
        outline.root.append(pikepdf.OutlineItem("SekritOutline", 1))
    pdf.Root.Revised = revised = raw.stream("SekritRevision")
    first = raw.data(fix_metadata_version=False)
    with pikepdf.open(io.BytesIO(first)) as saved:
        revised, trailer = saved.Root.Revised.objgen[0], saved.trailer.unparse(resolved=True)
    earlier = re.findall(rb"startxref\s+(\d+)", first)[-1]
    update = b"%d 0 obj\nnull\nendobj\n" % revised
    table = b"xref\n%d 1\n%010d 00000 n \ntrailer %s /Prev %s >>\n" % (revised, len(first), trailer[:-2], earlier)
    return first + update + table + b"startxref\n%d\n%%%%EOF\n" % (len(first) + len(update))


def secrets_in(folder, pdf=None):
    """In names and bytes, in every object and decompressed stream, and in any spelling that PDF has for text."""
    parts = [part for path in folder.iterdir() for part in (path.name.encode(), path.read_bytes())] if folder else []
    with pikepdf.open(io.BytesIO(pdf) if pdf else folder / "case.pdf") as opened:
        for each in (opened.trailer, *opened.objects):
            is_stream = isinstance(each, pikepdf.Stream)
            parts += [each.read_bytes(), each.stream_dict.unparse()] if is_stream else []
            parts += [each.unparse(resolved=True)] if isinstance(each, Dictionary | Array) and not is_stream else []
    parts += [bytes.fromhex(found.decode()) for part in parts for found in re.findall(rb"<((?:[0-9a-f]{2})+)>", part)]
    plain = b" ".join([pdf or b"", *parts]).replace(b"\0", b"").decode("latin-1")
    return set(re.findall(r"Sekrit[A-Z][a-z]+|4815162342|Zabriskie", plain, re.IGNORECASE))


def test_the_search_for_secrets_finds_them_in_the_original():
    found = " ".join(secrets_in(None, pdf_of_secrets()))
    places = "Line Title Xmp Identifier Pixels Inline Note Field Attachment Outline Tree Program Map Revision Alt"
    assert [place for place in places.split() if f"Sekrit{place}" not in found] == []


@pytest.mark.parametrize(
    ("symptom", "answer"),
    [("lost-text", "print('SekritCache', sys.argv)"), ("crash", "sys.exit('SekritError in ' + sys.argv[2])")],
)
def test_no_secret_is_left_in_a_scrambled_folder(reduce, symptom, answer):
    Path("SekritTool.py").write_text(f"import sys\n{answer}\n")
    command = shlex.join([sys.executable, "-S", "SekritTool.py", "{pdf}", "--key=SekritKey"])
    typed = "before the SekritLine 4815162342"
    ran = reduce(command, symptom, typed, "--scramble", pdf=pdf_of_secrets(), name="SekritPath.pdf", out="SekritOut")
    assert ran.code == 0, ran.err
    assert secrets_in(ran.folder) == set()
    assert Image.open(ran.folder / "page-1.png").info == {}
    with pikepdf.open(ran.folder / "case.pdf") as pdf:
        assert {str(each.BaseFont)[8:] for each in pdf.pages[0].Resources.Font.values()} == {"GauntletSerif-Regular"}
        assert "/XObject" not in pdf.pages[0].Resources


def test_without_scrambling_only_the_places_text_and_font_are_left(reduce):
    ran = reduce(empty, "lost-text", "before the SekritLine", pdf=pdf_of_secrets(), name="SekritPath.pdf")
    assert ran.code == 0, ran.err
    assert secrets_in(ran.folder) == {
        "SekritLine",
        "4815162342",
        "Zabriskie",
        "SekritFont",
        "SekritProgram",
        "SekritMap",
    }


def test_a_dictionary_gets_no_more_from_the_widths_than_from_length_and_rough_width():
    """The attacker knows the font and the words' frequencies, and the file places each glyph by itself."""
    counts = SpellChecker().word_frequency.dictionary
    common = sorted((word for word in counts if word.isascii() and word.isalpha()), key=counts.get, reverse=True)[:2000]
    widths, by_length = {word: text_width(word, HELVETICA) for word in common}, defaultdict(list)
    for word in common:
        by_length[len(word)].append(word)
    secret = Random(2).sample(common, len(common))
    lines = [" ".join(secret[start : start + 8]) for start in range(0, len(secret), 8)]
    glyphs = (
        text(glyph, 50 + text_width(line[:index], HELVETICA), 3050 - 12 * row)
        for row, line in enumerate(lines)
        for index, glyph in enumerate(line)
    )
    survey = Survey(RawPdf().page("".join(glyphs), MediaBox=[0, 0, 600, 3100]).data())
    reset = reset_lines(survey.lines(1), ROUGH, set(), Random(3))
    scrambled = paint([Sheet(600, 3100, lines_to_runs(reset, survey.content(1).spans, whole_lines=False))], Encoding())
    words = sorted(open_pdf(scrambled).read_page(1).words, key=lambda word: (word.baseline, word.x0))

    def recovered(seen, tolerance):
        """Each guess is the commonest word of that length within the tolerance of the width seen, or the nearest."""

        @cache
        def guess(length, width):
            return min(by_length[length], key=lambda other: max(abs(widths[other] - width), tolerance))

        return sum(guess(len(word), round(width, 2)) == word for word, width in zip(secret, seen, strict=True))

    by_rough_width = len({(len(word), round(widths[word] / (0.25 * HELVETICA.size))) for word in common})
    own = [word.x1 - word.x0 for word in words]
    space = text_width(" ", HELVETICA)
    by_starts = [b.x0 - a.x0 - space if b.x0 > a.x0 else a.x1 - a.x0 for a, b in pairwise([*words, words[0]])]
    best = max(recovered(seen, tolerance) for seen in (own, by_starts) for tolerance in (0.001, 1.25, 2.5))
    assert best <= by_rough_width < recovered([widths[word] for word in secret], 0.001) / 2

    letters = [(a, b) for old, new in zip(secret, words, strict=True) for a, b in zip(old, new.text, strict=True)]
    old_widths, new_widths = ([text_width(letter, HELVETICA) for letter in side] for side in zip(*letters, strict=True))
    assert correlation(old_widths, new_widths) < 0.3  # as much as a word's width says about its letters
