"""ActualText: the producer's own word for what some glyphs say."""

from gauntlet_reference.reading.characters import SOFT_HYPHEN, plain_text
from gauntlet_reference.reading.pieces import Piece

_ONE_LINE = 0.6  # font sizes between baselines that a superscript may explain


def replace_text(captured: list[tuple[list[Piece], Piece]], actual: str) -> None:
    """Share the place of the captured pieces among the words of `actual`.

    The glyphs keep their own text if they span lines, since the new words would have no places; and so does a
    hyphen that is said to be nothing, since it shows and marks where a word goes on.
    """
    inked = [piece for _, piece in captured if piece.text != " "]
    if not inked:
        return
    first = inked[0]
    shown = "".join(piece.text for piece in inked)
    words = [text for word in actual.split() if (text := plain_text(word, {}))]
    if "".join(words) == shown or any(abs(p.baseline - first.baseline) > _ONE_LINE * first.style.size for p in inked):
        return
    if not words and shown in ("-", "\u2010", SOFT_HYPHEN):
        words = [SOFT_HYPHEN]
    x, right = min(piece.x0 for piece in inked), max(piece.x1 for piece in inked)
    for piece in inked:
        piece.text, piece.x1, piece.run = " ", piece.x0, None
    step = (right - x) / max(1, len(" ".join(words)))
    row = next(row for row, piece in captured if piece is first)
    for word in words:
        end = x + step * len(word)
        row += (
            Piece(x, end, first.baseline, word, first.style),
            Piece(end, end + step, first.baseline, " ", first.style),
        )
        x = end + step
    if words:
        row.pop()
