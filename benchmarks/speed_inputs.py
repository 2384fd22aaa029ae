"""PDFs of any size for benchmarks/speed.py. Their prose is the manual that comes with Python."""

import io
import random
import re
import textwrap
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pydoc_data.topics import topics

from reportlab.pdfgen.canvas import Canvas

TITLE = "Passages from a manual"  # stands once, at the start
LEADING, MARGIN = 12, 54  # points
COLUMN, COLUMN_LETTERS = 260, 54


def _lines() -> Iterator[str]:
    """Wrapped paragraphs, with an empty line after each."""
    paragraphs = (" ".join(text.split()) for topic in topics.values() for text in topic.split("\n\n"))
    prose = [text for text in paragraphs if len(text) > 200 and text.isascii() and not re.search(r"[|=>]", text)]
    yield from (TITLE, "")
    for paragraph in cycle(prose):
        yield from (*textwrap.wrap(paragraph, COLUMN_LETTERS), "")


def _pdf(pages: int, rows: int, draw: Callable[[Canvas, float], None]) -> bytes:
    """Pages that are tall enough for `rows` lines; `draw` gets the first baseline."""
    top = MARGIN + rows * LEADING
    canvas = Canvas(saved := io.BytesIO(), pagesize=(612, top + MARGIN), invariant=1)
    for _ in range(pages):
        canvas.setFont("Times-Roman", 10)
        draw(canvas, top)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def prose(pages: int = 1, rows: int = 56) -> bytes:
    """Two columns, about 15 words a row."""
    lines = _lines()

    def draw(canvas: Canvas, top: float) -> None:
        for column in range(2):
            for row, line in enumerate(islice(lines, rows)):
                canvas.drawString(MARGIN + column * COLUMN, top - row * LEADING, line)

    return _pdf(pages, rows, draw)


def table(rows: int, *, ruled: bool) -> bytes:
    """A label and five figures a row."""
    rng = random.Random(0)
    labels = (word for line in _lines() for word in line.split() if word.isalpha())
    edges = [MARGIN, *range(160, 561, 80)]

    def draw(canvas: Canvas, top: float) -> None:
        for row, label in enumerate(islice(labels, rows)):
            canvas.drawString(MARGIN + 3, top - row * LEADING, label.capitalize())
            for edge in edges[2:]:
                canvas.drawRightString(edge - 3, top - row * LEADING, f"{rng.randrange(10**5):,}")
        if ruled:
            canvas.grid(edges, [top + 9 - row * LEADING for row in range(rows + 1)])

    return _pdf(1, rows, draw)


def rules(count: int) -> bytes:
    """Short level and upright lines at random, as in a floor plan, under a few lines of text."""
    rng = random.Random(0)

    def draw(canvas: Canvas, top: float) -> None:
        for row, line in enumerate(islice(_lines(), 4)):
            canvas.drawString(MARGIN, top - row * LEADING, line)
        for index in range(count):
            x, y, length = rng.uniform(MARGIN, 500), rng.uniform(MARGIN, 600), rng.uniform(5, 60)
            canvas.line(x, y, x + length * (index % 2), y + length * (1 - index % 2))

    return _pdf(1, 56, draw)
