"""The painter, checked by a reader that is not pdfminer."""

import io
import os
import random
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import ImageChops, ImageFilter

from gauntlet_generators.encoding import FACTORS, Encoding, Hyphens, Moves, Order, Overprint, Spans
from gauntlet_generators.fonts import MissingGlyph, can_set, space_width, text_width, typeface
from gauntlet_generators.painting import paint
from gauntlet_generators.sheet import Face, Font, Rectangle, Run, Sheet, Stroke
from pdfium_reading import pdfium_glyphs


def run(text, x, baseline, font, stretch=(0,), **options):
    words, starts = text.split(), []
    for i, word in enumerate(words):
        starts.append(x)
        x += text_width(word, font) + space_width(font) + stretch[i % len(stretch)]
    return Run(font, baseline, words, starts, **options)


def sample():
    runs = [
        run("A (well-known) valve \\ stays a bright-", 20, 30, Font(), stretch=(2.5,)),
        run("er café • “quoted” −4 -7 ﬁnal", 20, 42, Font(), stretch=(0, 4, 1)),
        run("Tracked headings spread out-", 26, 62, Font(Face.SANS, 12, bold=True, tracking=0.15)),
        run("Клапан закрыт, βαλβίδα řeka что-то пере-", 20, 80, Font(Face.EMBEDDED_SERIF, 9)),
        run("monospaced I a x", 20, 96, Font(Face.MONO, 8, italic=True)),
        run("Right column text", 230, 30, Font(Face.EMBEDDED_SANS, 11, italic=True), column=1),
        run("12", 230, 42, Font(), column=1),
    ]
    drawings = [Rectangle((15, 86, 130, 100), fill=0.9), Rectangle((225, 15, 330, 50), stroke_width=1)]
    return Sheet(340, 120, runs, [*drawings, Stroke([(20, 110), (200, 110), (210, 100)])])


def mixed_encodings(count):
    rng = random.Random(7)
    return [Encoding(**{factor: rng.choice(values) for factor, values in FACTORS.items()}) for _ in range(count)]


ENCODINGS = [Encoding(), *Encoding().neighbours(), *mixed_encodings(60)]
every_encoding = pytest.mark.parametrize("encoding", ENCODINGS, ids=lambda encoding: encoding.name)


def picture(pdf):
    return pypdfium2.PdfDocument(pdf)[0].render(scale=3).to_pil().convert("L")


def stray_ink(first, second, slack):
    """The most by which a pixel of either picture is darker than all pixels near it in the other."""
    assert first.size == second.size
    spread = ImageFilter.MinFilter(2 * slack + 1)
    return max(ImageChops.subtract(a.filter(spread), b).getextrema()[1] for a, b in ((first, second), (second, first)))


def content(pdf):
    with pikepdf.open(io.BytesIO(pdf)) as opened:
        return opened.pages[0].Contents.read_bytes().decode()


def operators(pdf):
    with pikepdf.open(io.BytesIO(pdf)) as opened:
        return [str(instruction.operator) for instruction in pikepdf.parse_content_stream(opened.pages[0])]


@every_encoding
def test_every_encoding_gives_the_same_picture(encoding):
    plain = Encoding(overprint=encoding.overprint)  # repeated painting darkens the type, on purpose
    assert stray_ink(picture(paint([sample()], plain)), picture(paint([sample()], encoding)), slack=1) < 128


def test_the_comparison_notices_a_word_that_moved_by_a_point():
    moved = sample()
    moved.runs[0].starts[2] += 1
    assert stray_ink(picture(paint([sample()], Encoding())), picture(paint([moved], Encoding())), slack=1) >= 128


@every_encoding
def test_pdfium_finds_each_glyph_where_it_was_set(encoding):
    sheet = sample()
    (found,) = pdfium_glyphs(paint([sheet], encoding))
    for line in sheet.runs:
        for word, start in zip(line.words, line.starts, strict=True):
            for i, char in enumerate(word):
                x = start + text_width(word[: i + 1], line.font) - text_width(char, line.font)
                near = [glyph for glyph, at, y in found if abs(at - x) < 0.05 and abs(y - line.baseline) < 0.05]
                assert char.replace("ﬁ", "f") in near, (word, char)


@every_encoding
def test_qpdf_finds_nothing_wrong(encoding):
    with pikepdf.open(io.BytesIO(paint([sample(), sample()], encoding)), attempt_recovery=False) as pdf:
        assert (len(pdf.pages), pdf.check_pdf_syntax()) == (2, [])


def test_each_factor_changes_the_file_and_has_a_name_of_its_own():
    encodings = [Encoding(Spans.WORD), *Encoding(Spans.WORD).neighbours()]
    assert len({paint([sample()], encoding) for encoding in encodings}) == len(encodings)
    assert len({encoding.name for encoding in encodings}) == len(encodings)


@pytest.mark.parametrize(
    ("spans", "shown"),
    [
        (Spans.LINE, ["(ab cd e)"]),
        (Spans.PHRASE, ["(ab)", "(cd e)"]),
        (Spans.WORD, ["(ab)", "(cd)", "(e)"]),
        (Spans.GLYPH, ["(a)", "(b)", "(c)", "(d)", "(e)"]),
        (Spans.TJ, ["[(ab)-250(cd)-250(e)]"]),
        (Spans.KERNED, ["[(a)-120(b)-370(c)-120(d)-370(e)]"]),
        (Spans.STRADDLING, ["(a)", "(bc)", "(de)"]),
    ],
)
def test_what_one_show_operator_holds(spans, shown):
    sheet = Sheet(100, 100, [run("ab cd e", 10, 20, Font(), phrase_starts=(1,))])
    lines = content(paint([sheet], Encoding(spans))).splitlines()
    assert [line.split(" Tm ")[1][:-3] for line in lines if " Tm " in line] == shown


@pytest.mark.parametrize(
    ("moves", "operator"),
    [(Moves.TD, "Td"), (Moves.TD_LEADING, "TD"), (Moves.T_STAR, "T*"), (Moves.QUOTE, "'"), (Moves.DOUBLE_QUOTE, '"')],
)
def test_lines_move_by_the_chosen_operator(moves, operator):
    sheet = Sheet(100, 100, [run("one line", 10, baseline, Font()) for baseline in (20, 32, 44)])
    used = operators(paint([sheet], Encoding(moves=moves)))
    assert (used.count("Tm"), used.count(operator)) == (1, 2)


@pytest.mark.parametrize("face", [Face.SERIF, Face.EMBEDDED_SANS])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        (Encoding(hyphens=Hyphens.U2010), "X‐12 -4 - pre- lengthy bro‐"),
        (Encoding(hyphens=Hyphens.U2011), "X‑12 -4 - pre- lengthy bro‑"),
        (Encoding(hyphens=Hyphens.SOFT), "X\xad12 -4 - pre- lengthy bro\xad"),
        (Encoding(hyphens=Hyphens.SOFT_AT_BREAKS), "X-12 -4 - pre- lengthy bro\xad"),
        (Encoding(hyphens=Hyphens.HARD_THEN_SOFT), "X-12 -4 - pre- lengthy bro-\xad"),
        (Encoding(hidden_soft_hyphens=True), "X-12 -4 - pre- leng\xadthy bro-"),
    ],
)
def test_hyphens_are_recoded_but_not_minus_signs_or_dashes(face, encoding, text):
    from pdfminer.high_level import extract_text

    sheet = Sheet(300, 100, [run("X-12 -4 - pre- lengthy bro-", 10, 20, Font(face))])
    assert extract_text(io.BytesIO(paint([sheet], encoding))).split() == text.split()


def test_a_lone_hyphen_and_repeated_painting_add_spans():
    sheet = Sheet(100, 100, [run("a bro-", 10, 20, Font())])

    def strings(**factors):
        lines = content(paint([sheet], Encoding(Spans.WORD, **factors))).splitlines()
        return "".join(line.split()[-2] for line in lines if line.endswith("Tj"))

    assert strings(lone_hyphens=True) == "(a)(bro)(-)"
    assert strings(overprint=Overprint.SPANS_TWICE) == "(a)(a)(bro-)(bro-)"
    assert strings(overprint=Overprint.LINES_IN_PLACE) == "(a)(bro-)(a)(bro-)"


@pytest.mark.parametrize(
    ("order", "painted"), [(Order.READING, "abcd"), (Order.ROWS, "acbd"), (Order.RIGHT_FIRST, "cdab")]
)
def test_paint_order(order, painted):
    runs = [run(word, 10 + 50 * (i // 2), 20 + 12 * (i % 2), Font(), column=i // 2) for i, word in enumerate("abcd")]
    text = content(paint([Sheet(100, 100, runs)], Encoding(order=order)))
    assert "".join(sorted("abcd", key=lambda word: text.index(f"({word})"))) == painted


def test_the_bytes_do_not_depend_on_the_environment():
    script = "from test_painting_encodings import *; print(sha256(paint([sample()], ENCODINGS[-1])).hexdigest())"
    odd = {"SOURCE_DATE_EPOCH": "86400", "RL_pageCompression": "1", "RL_invariant": "0", "PYTHONHASHSEED": "3"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | odd, cwd=Path(__file__).parent)
    assert printed.decode().strip() == sha256(paint([sample()], ENCODINGS[-1])).hexdigest()


@pytest.mark.parametrize("face", Face)
def test_a_face_has_the_same_characters_in_every_style(face):
    styles = [Font(face, bold=bold, italic=italic) for bold in (False, True) for italic in (False, True)]
    assert len({frozenset(typeface(font).widths) for font in styles}) == 1
    assert len({typeface(font).name for font in styles}) == 4
    assert can_set("naïve • ﬁ – “é”", face)
    assert can_set("Жук λόγος Łódź", face) == face.startswith("embedded")
    assert not can_set("漢", face)


def test_a_missing_glyph_is_an_error_and_never_another_letter():
    with pytest.raises(MissingGlyph, match="Times-Roman cannot set 'Ж'"):
        text_width("Жук", Font())
    with pytest.raises(MissingGlyph, match="Times-Roman cannot set 'Ж'"):
        paint([Sheet(100, 100, [Run(Font(), 20, ["Жук"], [10])])], Encoding(Spans.WORD))
