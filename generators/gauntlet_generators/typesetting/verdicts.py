"""The truth, read off the set pages: what they decide, and what they leave open."""

import re
from itertools import pairwise

from msgspec.structs import replace

from gauntlet_contract.document import Box, Kind
from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.scene import Scene
from gauntlet_generators.sheet import Run
from gauntlet_generators.truth import Break, Line, Passage, Truth
from gauntlet_generators.typesetting.hyphens import Hyphens
from gauntlet_generators.typesetting.slabs import Draft, Ending, SetLine, Slab, require, right_end, run_box

VISIBLE_GAP = 0.45  # font sizes of extra space between two lines that a reader takes for a new block
FAINT_GAP = 0.15  # less than this, nobody notices
OPEN_LEADING = 1.4  # font sizes: with more, single lines may be paragraphs with space between them
RAGGED_LINE = 0.15  # the share of its column that a line in mid-sentence may leave empty for no reason
SHORT_LINE = 0.25  # the share of its column that a line leaves empty when it plainly ends a ragged paragraph
SHORT_JUSTIFIED_LINE = 2.5  # font sizes that do the same in a justified one

_STOP = re.compile(r"[.?!:;…][)\]\"'”’»“¹²³]*$")
_NEVER_LAST = frozenset(["e.g.", "i.e.", "cf.", "vs.", "Dr.", "Mr.", "Mrs.", "Prof.", "Fig.", "Eq."])
_MARKER = re.compile(r"[-–—•*]|\(?\w{1,3}[.)]")
_CAPTION_LABEL = re.compile(r"(Figure|Table) \d+[.:]")
_IN_THE_FLOW = (Kind.PARAGRAPH, Kind.HEADING, Kind.LIST_ITEM)


def read_truth(drafts: list[Draft], furniture: list[Draft], scene: Scene) -> Truth:
    require(any(draft.kind is not Kind.FIGURE_TEXT for draft in drafts), "it has no body text")
    reader = _Reader(drafts, scene)
    passages: list[Passage] = []
    previous = flowing = None
    after_flowing = 0
    for index, draft in enumerate(drafts):
        passages.append(reader.passage(draft, previous, flowing))
        if draft.kind in _IN_THE_FLOW and not draft.floats:
            if passages[-1].may_continue and flowing and _may_be_interrupted(flowing, draft):
                passages[after_flowing:index] = [replace(one, floats=True) for one in passages[after_flowing:index]]
            flowing, after_flowing = draft, index + 1
        previous = draft
    return Truth((*passages, *(reader.passage(draft, None, None) for draft in furniture)))


class _Reader:
    def __init__(self, drafts: list[Draft], scene: Scene) -> None:
        self._style = scene.style
        self._hyphens = Hyphens(drafts, scene.known_words)
        prose = [(a, b) for a, b in pairwise(drafts) if _is_prose(a) and _is_prose(b)]
        self._shows_starts = any(b.indented or _gap(a.lines[-1], b.lines[0]) >= VISIBLE_GAP for a, b in prose)
        self._prose_columns = {line.slab.column for draft in drafts if _is_prose(draft) for line in draft.lines}

    def passage(self, draft: Draft, previous: Draft | None, flowing: Draft | None) -> Passage:
        """`previous` is the draft before this one, and `flowing` the last one that was running text."""
        if draft.entry:
            return Passage(draft.kind, (_entry_line(*draft.entry),), may_be_table=True, may_continue=True)
        if draft.cells:
            slab = draft.cells[0][1]
            cells = tuple(replace(cell, box=cell.box and _rounded(slab.placed(cell.box))) for cell, _ in draft.cells)
            return Passage(Kind.TABLE, cells=cells, page=slab.page, floats=draft.floats or self._stands_aside(slab))
        lines = [self._line(draft, line, following) for line, following in pairwise(draft.lines)]
        lines.append(_plain_line(draft.lines[-1].run, draft.lines[-1].slab))
        aside = draft.kind is Kind.CAPTION and self._stands_aside(draft.lines[0].slab)
        before = (previous, flowing) if draft.kind in _IN_THE_FLOW else (previous,)
        return Passage(
            draft.kind,
            tuple(lines),
            marker=draft.marker,
            floats=draft.floats or aside,
            may_be_table=draft.may_be_table,
            may_continue=any(self._may_continue(one, draft, one is previous) for one in before if one and one.lines),
        )

    def _stands_aside(self, slab: Slab) -> bool:
        """In a column of its own beside the prose, so that it may be read before or after."""
        return slab.has_neighbours and slab.column not in self._prose_columns

    def _line(self, draft: Draft, line: SetLine, following: SetLine) -> Line:
        ends_at = _break(line.slab, following.slab)
        may_part = draft.may_be_table or self._may_part(draft, line, following, ends_at)
        plain = _plain_line(line.run, line.slab)
        return replace(plain, ends_at=ends_at, joins=self._hyphens.joins(line, following), may_part=may_part)

    def _may_part(self, draft: Draft, line: SetLine, following: SetLine, ends_at: Break) -> bool:
        if draft.kind is Kind.HEADING or (ends_at is Break.LINE and _gap(line, following) > FAINT_GAP):
            return True
        if line.ending is not Ending.BETWEEN_WORDS:
            return False
        first = following.run.words[0]
        runs_on = first[0].islower() and not _ends_sentence(line.run) and _room(line) < RAGGED_LINE * line.slab.width
        if not (runs_on or _is_full(line, following.run)):
            return True
        if first[0].islower() or not _ends_sentence(line.run):
            return first in "-–—•*"
        if ends_at is not Break.LINE or _MARKER.fullmatch(first) or not _is_full(line, following.run, slack=0.0):
            return True
        if self._style.justify and _room(line) > line.run.font.size:  # it has too few words to be stretched
            return True
        if self._style.leading > OPEN_LEADING and all(_ends_sentence(each.run) for each in draft.lines):
            return True  # no line shows that the white between them is only the leading
        return not (self._shows_starts or draft.kind is Kind.LIST_ITEM)

    def _may_continue(self, before: Draft, draft: Draft, adjacent: bool) -> bool:
        last, first = before.lines[-1], draft.lines[0]
        if Kind.FIGURE_TEXT in (before.kind, draft.kind) or draft.marker or last.run.font != first.run.font:
            return False
        if draft.kind is Kind.CAPTION and _CAPTION_LABEL.match(" ".join(first.run.words)):
            return False
        # Among single lines, an indent may as well be a hanging one.
        indented = draft.indented and len(before.lines) + len(draft.lines) > 2
        set_off = indented or (adjacent and _gap(last, first) >= VISIBLE_GAP)
        if first.run.words[0][0].islower():
            return not (set_off and _ends_sentence(last.run))
        if before.may_be_table or draft.may_be_table:
            return before.may_be_table and draft.may_be_table and last.slab.column == first.slab.column
        if set_off:
            return False
        if draft.kind is Kind.HEADING and not _is_full(first, first.run):
            return False
        finished = before.kind is not Kind.PARAGRAPH or _ends_sentence(last.run)
        return not (finished and self._is_short(before, first.run))

    def _is_short(self, draft: Draft, following: Run) -> bool:
        line = draft.lines[-1]
        justified = self._style.justify and len(draft.lines) > 2
        least = SHORT_JUSTIFIED_LINE * line.run.font.size if justified else SHORT_LINE * line.slab.width
        return _room(line) >= least and not _is_full(line, following)


def _may_be_interrupted(before: Draft, after: Draft) -> bool:
    """Whether what stands between two drafts may be a float. After a full stop in mid-column, it is in its place."""
    if not (before.lines and after.lines):
        return False
    last = before.lines[-1]
    return last.slab.column != after.lines[0].slab.column or not _ends_sentence(last.run)


def _is_prose(draft: Draft) -> bool:
    return draft.kind is Kind.PARAGRAPH and bool(draft.lines) and not draft.may_be_table


def _ends_sentence(run: Run) -> bool:
    return bool(_STOP.search(run.words[-1])) and run.words[-1].lstrip("(") not in _NEVER_LAST


def _room(line: SetLine) -> float:
    return line.slab.left + line.slab.width - right_end(line.run)


def _is_full(line: SetLine, following: Run, slack: float = 1.0) -> bool:
    """Whether the next word would not have fitted, give or take `slack` font sizes."""
    font = line.run.font
    return _room(line) < space_width(font) + text_width(following.words[0], following.font) + slack * font.size


def _gap(line: SetLine, following: SetLine) -> float:
    """The extra space between two lines of a column, in font sizes."""
    above, below = line.slab, following.slab
    return (below.top - above.top - above.height) / line.run.font.size if above.column == below.column else 0.0


def _break(above: Slab, below: Slab) -> Break:
    if above.page != below.page:
        return Break.PAGE
    return Break.COLUMN if above.column != below.column or below.follows_float else Break.LINE


def _plain_line(run: Run, slab: Slab) -> Line:
    return Line(" ".join(run.words), slab.page, _rounded(run_box(run)), tuple([_round(x) for x in run.starts]))


def _entry_line(parts: list[Run], slab: Slab) -> Line:
    words, starts = [word for run in parts for word in run.words], [x for run in parts for x in run.starts]
    return _plain_line(Run(parts[0].font, parts[0].baseline, words, starts), slab)


def _round(length: float) -> float:
    """To a hundredth of a point; several times quicker than `round`."""
    return (length * 100 + 0.5) // 1 / 100


def _rounded(box: Box) -> Box:
    return _round(box[0]), _round(box[1]), _round(box[2]), _round(box[3])
