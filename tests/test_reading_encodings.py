"""One picture gives the same words in the same places, however it is written."""

import random

import pytest

from gauntlet_generators.encoding import FACTORS, Encoding, Overprint
from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.painting import paint
from gauntlet_generators.sheet import Face, Font, Run, Sheet
from gauntlet_reference.reading.pdf import open_pdf

LINES = [
    ("A well-known valve stays a bright-", Font(), 2.5),
    ("er café • “quoted” −4 -7 I a x y then", Font(), 0),
    ("it will fill all illicit skiing hills", Font(Face.SANS, 6), 0),
    ("I'll still sell 1111 little tills...", Font(Face.SERIF, 6, italic=True), 0),
    ("Large type", Font(Face.SANS, 24, bold=True), 0),
    ("Клапан закрыт, βαλβίδα řeka что-то", Font(Face.EMBEDDED_SERIF, 9), 1),
    ("monospaced I a x", Font(Face.MONO, 8), 0),
    *[
        (text, Font(face, 11, tracking=tracking), 0)
        for face, tracking in [(Face.SERIF, 0.05), (Face.SANS, 0.12), (Face.SERIF, 0.16), (Face.SANS, 0.25)]
        for text in ("Tracked text of 2019, a line.", "of", "1234")
    ],
]


def run_of(text, font, stretch, baseline):
    starts, x = [], 20.0
    for word in text.split():
        starts.append(x)
        x += text_width(word, font) + space_width(font) + stretch
    return Run(font, baseline, text.split(), starts)


SHEET = Sheet(400, 600, [run_of(*line, 30 + 26 * index) for index, line in enumerate(LINES)])
RANDOM = random.Random(3)
MIXED = [Encoding(**{factor: RANDOM.choice(values) for factor, values in FACTORS.items()}) for _ in range(120)]


@pytest.mark.parametrize("encoding", [Encoding(), *Encoding().neighbours(), *MIXED], ids=lambda encoding: encoding.name)
def test_words_stand_where_they_were_set(encoding):
    page = open_pdf(paint([SHEET], encoding)).read_page(1)
    found = sorted(page.words, key=lambda word: (round(word.baseline / 26 - 0.1), word.x0))
    placed = [(word, x, run) for run in SHEET.runs for word, x in zip(run.words, run.starts, strict=True)]
    assert [word.text.replace("\xad", "-").replace("\u2010", "-") for word in found] == [text for text, _, _ in placed]
    slack = 0.01 if encoding.overprint is Overprint.NONE else 0.51
    for word, (text, x, run) in zip(found, placed, strict=True):
        expected = x, x + text_width(text, run.font), run.baseline
        assert (word.x0, word.x1, word.baseline) == pytest.approx(expected, abs=slack)
        assert (word.size, word.font.bold, word.font.italic) == (run.font.size, run.font.bold, run.font.italic)
    assert (page.width, page.height, page.problem) == (400, 600, None)
