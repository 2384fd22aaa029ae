"""Running headers, footers, page numbers and page borders."""

from itertools import pairwise

from gauntlet_contract.document import Kind
from gauntlet_generators.scene import Align, Frame
from gauntlet_generators.sheet import Font, Rectangle, Run, Sheet
from gauntlet_generators.typesetting.slabs import Draft, SetLine, Slab, anchor, require, right_end, rule, set_label

SMALLEST_SIZE, LARGEST_SIZE = 4.0, 9.0
SMALLEST_MARGIN = 40.0  # leaves two lines of space between the furniture and the text
MARGIN_TO_SIZE = 4.0  # does the same for furniture in larger type


def furnish(sheets: list[Sheet], frame: Frame, body: Font) -> list[Draft]:
    font = frame.furniture_font or Font(body.face, max(SMALLEST_SIZE, min(LARGEST_SIZE, round(body.size * 0.85))))
    left, right = frame.margin, frame.width - frame.margin
    drafts = []
    for index, sheet in enumerate(sheets):
        top, bottom = 0.5 * frame.margin, sheet.height - 0.4 * frame.margin
        head, foot = _running(frame.header, index, frame, font, top), _running(frame.footer, index, frame, font, bottom)
        if frame.page_numbers != "none":
            align = Align(frame.page_numbers)
            foot.append(set_label(str(frame.first_page + index), font, anchor(align, left, right), bottom, align))
        _require_room(head, foot, frame, font)
        sheet.runs[:] = [*head, *sheet.runs, *foot]
        drafts += [Draft(Kind.FURNITURE, [SetLine(run, Slab(0.0, page=index + 1))], floats=True) for run in head + foot]
        if frame.ruled:
            sheet.drawings += [rule(left, right, top + 0.5 * font.size), rule(left, right, bottom - 1.2 * font.size)]
        if frame.border:
            edge = 0.2 * frame.margin
            sheet.drawings.append(Rectangle((edge, edge, sheet.width - edge, sheet.height - edge), stroke_width=0.8))
    return drafts


def _running(template: str, index: int, frame: Frame, font: Font, baseline: float) -> list[Run]:
    """One page's header or footer."""
    wordings = template.replace("{page}", str(frame.first_page + index)).split("|")
    left, _, right = wordings[index % len(wordings)].partition("\t")
    parts = (left, frame.margin, Align.LEFT), (right, frame.width - frame.margin, Align.RIGHT)
    return [set_label(text, font, x, baseline, align) for text, x, align in parts if text]


def _require_room(head: list[Run], foot: list[Run], frame: Frame, font: Font) -> None:
    least = max(SMALLEST_MARGIN, MARGIN_TO_SIZE * font.size)
    require(frame.margin >= least or not (head or foot or frame.ruled), "furniture crowds the text")
    left, right = frame.margin - 0.01, frame.width - frame.margin + 0.01
    require(all(left <= run.starts[0] and right_end(run) <= right for run in head + foot), "furniture is too wide")
    for line in (head, foot):
        neighbours = pairwise(sorted(line, key=right_end))
        require(all(right_end(a) + font.size < b.starts[0] for a, b in neighbours), "pieces of furniture touch")
