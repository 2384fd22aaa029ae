"""Code listings: lines in a typewriter face, in a document whose body has another."""

from itertools import groupby, pairwise

from gauntlet_contract.document import Kind
from gauntlet_reference.flow.hyphens import plain_hyphens
from gauntlet_reference.layout.fragments import Fragment, Line, PageLayout, box_around

BLANK_LINE = 1.8  # font sizes from one baseline to the next: more than any listing's leading

_CODE_SIGNS = frozenset("#*<=>\\_{|}")


def mark_listings(layout: PageLayout) -> None:
    """Layout has cut each listing at its short lines and indents, so neighbours in a column are put together again."""
    fragments: list[Fragment] = []
    for column, group in groupby(layout.fragments, key=_column_of_code):
        if column is None:
            fragments += group
        else:
            lines = [line for fragment in group for line in fragment.lines]
            fragments.append(Fragment(layout.number, Kind.CODE, box_around(lines), lines, column, text=_text(lines)))
    layout.fragments = fragments


def _column_of_code(fragment: Fragment) -> tuple[float, float] | None:
    is_code = fragment.kind is Kind.PARAGRAPH and all(line.verbatim for line in fragment.lines)
    return fragment.column if is_code and not _is_prose(fragment.lines) else None


def _is_prose(lines: list[Line]) -> bool:
    """A typewritten letter may be quoted: its lines wrap, and it ends in a full stop."""
    text = " ".join(line.text for line in lines)
    return len(lines) > 1 and text.endswith(".") and _CODE_SIGNS.isdisjoint(text)


def _text(lines: list[Line]) -> str:
    """With its line breaks, blank lines and indents."""
    left = min(line.x0 for line in lines)
    pitch = sum(line.x1 - line.x0 for line in lines) / sum(len(line.verbatim) for line in lines) or 1.0
    rows = [" " * round((line.x0 - left) / pitch) + line.verbatim for line in lines]
    breaks = ["\n\n" if b.baseline - a.baseline > BLANK_LINE * a.size else "\n" for a, b in pairwise(lines)]
    return plain_hyphens("".join(row + end for row, end in zip(rows, [*breaks, ""], strict=True)))
