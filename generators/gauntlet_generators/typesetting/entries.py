"""Lines that are neither prose nor certainly a table: contents entries and debris."""

from gauntlet_contract.document import Kind
from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.scene import Align, Contents, Debris
from gauntlet_generators.sheet import Font
from gauntlet_generators.typesetting.slabs import (
    Draft,
    SetLine,
    Slab,
    anchor,
    line_slab,
    require,
    right_end,
    set_label,
)


def set_contents(block: Contents, font: Font, width: float) -> tuple[list[Slab], list[Draft]]:
    require(block.pitch >= 1.1, "contents entries overlap")
    numbers = max(text_width(number, font) for number, _, _ in block.entries)
    title_left = numbers + 1.5 * font.size if numbers else 0.0
    slabs, drafts = [], []
    for number, title, page in block.entries:
        slab, baseline = line_slab(font, block.pitch)
        parts = [set_label(number, font, 0.0, baseline)] if number else []
        parts += [set_label(title, font, title_left, baseline), set_label(page, font, width, baseline, Align.RIGHT)]
        left, right = right_end(parts[-2]) + font.size / 2, parts[-1].starts[0] - font.size / 2
        require(right - left >= 3 * font.size, "a contents title touches its page number")
        slab.runs += parts
        if block.leaders:
            dots = "." * int((right - left) / (text_width("..", font) - text_width(".", font)))
            slab.runs.insert(-1, set_label(dots, font, right, baseline, Align.RIGHT))
        slabs.append(slab)
        drafts.append(Draft(Kind.PARAGRAPH, entry=(parts, slab)))
    return slabs, drafts


def set_debris(block: Debris, font: Font, leading: float, width: float) -> tuple[list[Slab], list[Draft]]:
    draft = Draft(Kind.PARAGRAPH, may_be_table=True)
    gap = max(block.gap * font.size, space_width(font))
    for text in block.lines:
        slab, baseline = line_slab(font, leading)
        run = set_label(text, font, anchor(block.align, 0.0, width), baseline, block.align, gap)
        require(right_end(run) - run.starts[0] <= width, "a loose line is wider than its column")
        require(not any(word.islower() for word in run.words), "a loose line reads like prose")
        slab.runs.append(run)
        draft.lines.append(SetLine(run, slab))
    return [line.slab for line in draft.lines], [draft]
