"""The pipeline that every rule set runs: read a page, lay it out, let the text flow, build the Document."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from gauntlet_contract.document import Block, Box, Cell, Document, Page
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.reading.content import PageContent
from gauntlet_reference.reading.geometry import transformed, turning
from gauntlet_reference.trace import SeamSide, Trace


@dataclass(frozen=True)
class RuleSet:
    """A choice of stages."""

    lay_out: Callable[[PageContent, Trace], list[Fragment]]  # sees one page, so pages can run side by side
    flow: Callable[[list[PageLayout], Trace], None]  # sees all pages; settles kinds, `text` and links in place
    needs_spans: bool = False


def lay_out_page(content: PageContent, rules: RuleSet, trace: Trace) -> PageLayout:
    recorded = len(trace.tables)
    fragments = rules.lay_out(content, trace)
    layout = PageLayout(
        content.number, content.width, content.height, fragments, content.problem, content.problem_detail, content.turn
    )
    if layout.turn:
        for record in trace.tables[recorded:]:
            record.box = displayed(record.box, layout)
    return layout


def layouts_to_document(layouts: list[PageLayout], rules: RuleSet, trace: Trace) -> Document:
    recorded = len(trace.seams)
    rules.flow(layouts, trace)
    if turned := {layout.number: layout for layout in layouts if layout.turn}:
        for seam in trace.seams[recorded:]:
            seam.before, seam.after = (_displayed_side(side, turned) for side in (seam.before, seam.after))
    blocks = {
        fragment: Block(
            id=f"p{layout.number}-f{index}",
            kind=fragment.kind,
            text=fragment.text,
            box=displayed(fragment.box, layout),
            marker=fragment.marker,
            level=fragment.level,
            cells=_displayed_cells(fragment.cells, layout),
            join=fragment.join,
        )
        for layout in layouts
        for index, fragment in enumerate(layout.fragments)
    }
    for fragment, block in blocks.items():
        if fragment.follows is not None:
            before = blocks[fragment.follows]
            before.next, block.prev = block.id, before.id
    pages = [
        Page(
            number=layout.number,
            blocks=[blocks[fragment] for fragment in layout.fragments],
            width=round(layout.height if layout.turn % 180 else layout.width, 2),
            height=round(layout.width if layout.turn % 180 else layout.height, 2),
            problem=layout.problem,
            problem_detail=layout.problem_detail,
        )
        for layout in layouts
    ]
    return Document(pages=pages)


def displayed(box: Box, layout: PageLayout) -> Box:
    """A page that was turned in order to be read is turned back."""
    if layout.turn:
        box = transformed(box, turning(-layout.turn, layout.width, layout.height))
    return round(box[0], 2), round(box[1], 2), round(box[2], 2), round(box[3], 2)


def _displayed_cells(cells: tuple[Cell, ...], layout: PageLayout) -> tuple[Cell, ...]:
    return tuple([replace(cell, box=displayed(cell.box, layout)) if cell.box else cell for cell in cells])


def _displayed_side(side: SeamSide, turned: dict[int, PageLayout]) -> SeamSide:
    return replace(side, box=displayed(side.box, turned[side.page])) if side.page in turned else side
