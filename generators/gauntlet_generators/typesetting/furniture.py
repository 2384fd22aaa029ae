"""Running headers, footers, page numbers and page borders."""

from itertools import pairwise

from gauntlet_contract.document import Kind
from gauntlet_generators.scene import Align, Frame
from gauntlet_generators.sheet import Font, Rectangle, Run, Sheet
from gauntlet_generators.typesetting.slabs import Draft, SetLine, Slab, anchor, require, right_end, rule, set_label

LARGEST_SIZE = 9.0
SMALLEST_MARGIN = 40.0  # leaves two lines of space between the furniture and the text


def furnish(sheets: list[Sheet], frame: Frame, body: Font) -> list[Draft]:
    font = Font(body.face, min(LARGEST_SIZE, round(body.size * 0.85)))
    left, right = frame.margin, frame.width - frame.margin
    drafts = []
    for number, sheet in enumerate(sheets, 1):
        top, bottom = 0.5 * frame.margin, sheet.height - 0.4 * frame.margin
        head = [set_label(frame.header, font, left, top)] if frame.header else []
        foot = [set_label(frame.footer, font, left, bottom)] if frame.footer else []
        if frame.page_numbers != "none":
            align = Align(frame.page_numbers)
            foot.append(set_label(str(number), font, anchor(align, left, right), bottom, align))
        _require_room(head, foot, frame)
        sheet.runs[:] = [*head, *sheet.runs, *foot]
        drafts += [Draft(Kind.FURNITURE, [SetLine(run, Slab(0.0, page=number))], floats=True) for run in head + foot]
        if frame.ruled:
            sheet.drawings += [rule(left, right, top + 0.5 * font.size), rule(left, right, bottom - 1.2 * font.size)]
        if frame.border:
            edge = 0.2 * frame.margin
            sheet.drawings.append(Rectangle((edge, edge, sheet.width - edge, sheet.height - edge), stroke_width=0.8))
    return drafts


def _require_room(head: list[Run], foot: list[Run], frame: Frame) -> None:
    require(frame.margin >= SMALLEST_MARGIN or not (head or foot or frame.ruled), "furniture crowds the text")
    require(all(right_end(run) <= frame.width - frame.margin + 0.01 for run in head + foot), "furniture is too wide")
    require(
        all(right_end(a) + a.font.size < b.starts[0] for a, b in pairwise(foot)), "the footer meets the page number"
    )
