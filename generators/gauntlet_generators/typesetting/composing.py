"""A section's blocks to slabs, and to the drafts of their passages."""

from collections.abc import Sequence

from msgspec.structs import replace

from gauntlet_contract.document import Kind
from gauntlet_generators.fonts import space_width, text_width
from gauntlet_generators.scene import (
    Block,
    Caption,
    Chart,
    ColumnBreak,
    Contents,
    Debris,
    Footnote,
    Frame,
    Heading,
    Items,
    Paragraph,
    Rules,
    Section,
    Space,
    Style,
    Table,
    Tweak,
)
from gauntlet_generators.sheet import Font
from gauntlet_generators.typesetting.backdrops import draw_backdrop
from gauntlet_generators.typesetting.charts import set_chart
from gauntlet_generators.typesetting.entries import set_contents, set_debris
from gauntlet_generators.typesetting.pages import column_widths
from gauntlet_generators.typesetting.slabs import (
    Draft,
    Ending,
    SetLine,
    Slab,
    anchor,
    line_slab,
    require,
    rule,
    set_label,
    set_words,
)
from gauntlet_generators.typesetting.tables import set_table
from gauntlet_generators.typesetting.wrapping import WIDEST_GAP, justified_gap, pin, wrap

GAP_TO_GUTTER = 0.7  # a word gap stays under this share of the gutter, which must stand out
SET_OFF = 0.8  # font sizes of space around anything that is not a paragraph


class Composer:
    def __init__(self, style: Style) -> None:
        self.style = style
        self.drafts: list[Draft] = []
        self._paragraph: Draft | None = None
        self._width = 0.0
        self._gutter = 0.0

    def compose(self, section: Section, frame: Frame) -> list[Slab]:
        widths = column_widths(section, frame)
        self._gutter = section.gutter if len(widths) > 1 else frame.width
        cut = _cut_blocks(section.blocks)
        slabs: list[Slab] = []
        breaks, previous = 0, None
        for index, block in enumerate(section.blocks):
            self._width = widths[breaks % len(widths)]
            if isinstance(block, Paragraph):
                new = self._set_paragraph(block, isinstance(previous, Paragraph), index in cut)
            elif isinstance(block, Footnote):
                new = self._set_footnote(block, index in cut)
            else:
                new = self._set_block(block)
            for slab in new:
                slab.width, slab.has_neighbours = self._width, len(widths) > 1
            if index and _is_captioned(section.blocks[index - 1], block):
                slabs[-1].keep_with_next = True
            require(not _run_together(previous, block), "two bare tables with nothing between them look like one")
            slabs += new
            breaks += isinstance(block, ColumnBreak)
            if not isinstance(block, ColumnBreak | Footnote):
                previous = block
        return slabs

    def _set_block(self, block: Block) -> list[Slab]:
        body, leading = self.style.font, self.style.leading
        match block:
            case Heading():
                return self._set_heading(block)
            case Caption():
                font = block.font or replace(body, size=_smaller(body, 0.9), italic=True)
                return self._set_off(_together(self._set_text(self._open(Kind.CAPTION), block.text, font)))
            case Items():
                return self._set_off([slab for item in block.items for slab in self._set_item(block, *item)])
            case Contents():
                return self._keep(*set_contents(block, body, self._width))
            case Debris():
                return self._keep(*set_debris(block, body, leading, self._width))
            case Table():
                return self._keep(*set_table(block, block.font or body, self._width))
            case Chart():
                return self._keep(*set_chart(block, Font(body.face, block.size), self._width))
            case Space():
                return [Slab(block.height * body.size)]
            case _:
                return [Slab(0.0, ends_column=True)]

    def _open(self, kind: Kind, marker: str = "") -> Draft:
        self.drafts.append(Draft(kind, marker=marker))
        return self.drafts[-1]

    def _keep(self, slabs: list[Slab], drafts: list[Draft]) -> list[Slab]:
        self.drafts += drafts
        return self._set_off(slabs)

    def _set_off(self, slabs: list[Slab]) -> list[Slab]:
        space = max(SET_OFF, self.style.spacing) * self.style.font.size
        slabs[0].before, slabs[-1].after = max(slabs[0].before, space), max(slabs[-1].after, space)
        return slabs

    def _set_text(
        self, draft: Draft, text: str, font: Font, left: float = 0.0, indent: float = 0.0, cut: bool = False
    ) -> list[Slab]:
        style, measure = self.style, self._width - left
        lines = wrap(text, font, measure, indent, style.hyphenate)
        require(cut or lines[-1].ending is Ending.BETWEEN_WORDS, "a block ends in half a word")
        widest = min(WIDEST_GAP * font.size, GAP_TO_GUTTER * self._gutter)
        slabs = []
        for line in lines:
            slab, baseline = line_slab(font, style.leading)
            justify = style.justify and (cut or line is not lines[-1])
            gap = justified_gap(line, font, measure - indent, widest) if justify else 0.0
            slab.runs.append(set_words(line.words, font, left + indent, baseline, gap))
            draft.lines.append(SetLine(slab.runs[0], slab, line.ending))
            slabs.append(slab)
            indent = 0.0
        return slabs

    def _set_paragraph(self, block: Paragraph, follows_paragraph: bool, cut: bool) -> list[Slab]:
        font = block.font or self.style.font
        usual = self.style.indent if follows_paragraph and not block.continues else 0.0
        indent = (usual if block.indent is None else block.indent) * font.size
        if block.continues and self._paragraph:
            require(not indent and font == self._paragraph.lines[0].run.font, "a continuation looks like a new start")
            for between in self.drafts[self.drafts.index(self._paragraph) + 1 :]:
                require(between.kind not in (Kind.HEADING, Kind.LIST_ITEM), "a heading or list cuts a paragraph")
                between.floats = True
        else:
            self._paragraph = self._open(Kind.PARAGRAPH)
            self._paragraph.indented = indent >= 0.8 * font.size
        slabs = self._set_text(self._paragraph, block.text, font, indent=indent, cut=cut)
        slabs[0].before = 0.0 if block.continues else self.style.spacing * font.size
        slabs[0].follows_float = self.drafts[-1] is not self._paragraph
        for tweak in block.tweaks:
            self._apply(tweak, slabs)
        draw_backdrop(block.backdrop, slabs, font.size, self._width)
        return slabs

    def _apply(self, tweak: Tweak, slabs: list[Slab]) -> None:
        require(tweak.line < len(slabs), "a tweak names a line that is not there")
        slab = slabs[tweak.line]
        run = slab.runs[0]
        require(all(start < len(run.words) for start in tweak.phrase_starts or ()), "a phrase starts past its line")
        slab.before += tweak.gap * run.font.size
        run.phrase_starts = tweak.phrase_starts
        pin(run, tweak.pins, self._width)

    def _set_heading(self, block: Heading) -> list[Slab]:
        body = self.style.font
        font = block.font or replace(body, size=round(body.size * 1.2), bold=True)
        draft = self._open(Kind.HEADING)
        for line in wrap(block.text, font, self._width):
            require(line.ending is Ending.BETWEEN_WORDS, "a heading is hyphenated")
            slab, baseline = line_slab(font, self.style.leading)
            x = anchor(block.align, 0.0, self._width)
            slab.runs.append(set_label(" ".join(line.words), font, x, baseline, block.align))
            slab.keep_with_next = True
            draft.lines.append(SetLine(slab.runs[0], slab))
        slabs = [line.slab for line in draft.lines]
        slabs[0].before, slabs[-1].after = 1.2 * body.size, 0.6 * body.size
        return slabs

    def _set_item(self, block: Items, marker: str, text: str) -> list[Slab]:
        font = self.style.font
        inset, hang = block.inset * font.size, block.hang * font.size
        require(text_width(marker, font) + space_width(font) <= hang, "a list marker touches its text")
        slabs = self._set_text(self._open(Kind.LIST_ITEM, marker), text, font, left=inset + hang)
        slabs[0].runs.insert(0, set_label(marker, font, inset, slabs[0].runs[0].baseline))
        slabs[0].before = block.spacing * font.size
        return slabs

    def _set_footnote(self, block: Footnote, cut: bool) -> list[Slab]:
        body = self.style.font
        font = replace(body, size=_smaller(body, 0.8))
        require(block.continues != bool(block.marker), "a footnote has a marker if it is new, and only then")
        if block.continues:
            draft = next(draft for draft in reversed(self.drafts) if draft.kind is Kind.FOOTNOTE)
            slabs = _together(self._set_text(draft, block.text, font, cut=cut))
        else:
            draft = self._open(Kind.FOOTNOTE, block.marker)
            draft.floats = True
            indent = text_width(block.marker, font) + space_width(font) + 0.2 * font.size
            slabs = _together(self._set_text(draft, block.text, font, indent=indent, cut=cut))
            slabs[0].runs.insert(0, set_label(block.marker, font, 0.0, slabs[0].runs[0].baseline))
        slabs[0].before = body.size
        if block.ruled:
            slabs[0].drawings.append(rule(0.0, self._width / 3, -0.3 * body.size))
        for slab in slabs:
            slab.at_foot = True
        return slabs


def _cut_blocks(blocks: Sequence[Block]) -> set[int]:
    """The indexes of the paragraphs and footnotes that a later one continues."""
    cut: set[int] = set()
    last: dict[type[Block], int] = {}
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph | Footnote):
            if block.continues:
                require(type(block) in last, "a continuation has nothing to continue in its section")
                cut.add(last[type(block)])
            last[type(block)] = index
    return cut


def _is_captioned(above: Block, below: Block) -> bool:
    return {type(above), type(below)} in ({Caption, Table}, {Caption, Chart})


def _run_together(one: Block | None, other: Block) -> bool:
    return isinstance(one, Table) and isinstance(other, Table) and Rules.NONE in (one.rules, other.rules)


def _smaller(body: Font, share: float) -> float:
    return round(body.size * share * 2) / 2


def _together(slabs: list[Slab]) -> list[Slab]:
    for slab in slabs[:-1]:
        slab.keep_with_next = True
    return slabs
