"""ActualText: the producer's own word for what some glyphs say."""

from gauntlet_reference.reading.characters import RIGHT_TO_LEFT, SOFT_HYPHEN, plain_text
from gauntlet_reference.reading.faces import Run
from gauntlet_reference.reading.pieces import Piece

_ONE_LINE = 0.6  # font sizes between baselines that a superscript may explain


def replace_text(captured: list[tuple[list[Piece], Piece]], actual: str) -> None:
    """Share the place of the captured pieces among the words of `actual`.

    The glyphs keep their own text if they span lines or run from right to left, since the new letters would have no
    places. A hyphen that is said to be nothing stays as a soft one: it shows, and marks where a word goes on.
    """
    inked = [piece for _, piece in captured if piece.text != " "]
    if not inked:
        return
    first = inked[0]
    shown = "".join(piece.text for piece in inked)
    words = [text for word in actual.split() if (text := plain_text(word))]
    spans_lines = any(abs(piece.baseline - first.baseline) > _ONE_LINE * first.style.size for piece in inked)
    if "".join(words) == shown or spans_lines or RIGHT_TO_LEFT.search(shown):
        return
    if not words and shown in ("-", "\u2010", SOFT_HYPHEN):
        words = [SOFT_HYPHEN]
    x, right = min(piece.x0 for piece in inked), max(piece.x1 for piece in inked)
    for piece in inked:
        piece.text, piece.x1, piece.run = " ", piece.x0, Run(" ", 0.0, ())
    row = next(row for row, piece in captured if piece is first)
    text = " ".join(words)
    step = (right - x) / max(1, len(text))
    for index, character in enumerate(text):
        start, glyph = x + index * step, Run(character, step / first.style.em, ())
        row.append(Piece(start, start + step, first.baseline, character, first.style, glyph, first.source))
