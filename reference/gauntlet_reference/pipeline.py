"""The pipeline that every rule set runs: read a page, lay it out, let the text flow, build the Document."""

from collections.abc import Callable
from dataclasses import dataclass

from gauntlet_contract.document import Block, Box, Document, Page
from gauntlet_reference.layout.fragments import Fragment, PageLayout
from gauntlet_reference.reading.content import PageContent
from gauntlet_reference.trace import Trace


@dataclass(frozen=True)
class RuleSet:
    """A choice of stages."""

    lay_out: Callable[[PageContent, Trace], list[Fragment]]  # sees one page, so pages can run side by side
    flow: Callable[[list[PageLayout], Trace], None]  # sees all pages; settles kinds, `text` and links in place
    needs_spans: bool = False


def lay_out_page(content: PageContent, rules: RuleSet, trace: Trace) -> PageLayout:
    fragments = rules.lay_out(content, trace)
    return PageLayout(content.number, content.width, content.height, fragments, content.problem, content.problem_detail)


def layouts_to_document(layouts: list[PageLayout], rules: RuleSet, trace: Trace) -> Document:
    rules.flow(layouts, trace)
    blocks = {
        fragment: Block(
            id=f"p{layout.number}-f{index}",
            kind=fragment.kind,
            text=fragment.text,
            box=_rounded(fragment.box),
            marker=fragment.marker,
            level=fragment.level,
            cells=fragment.cells,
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
            width=round(layout.width, 2),
            height=round(layout.height, 2),
            problem=layout.problem,
            problem_detail=layout.problem_detail,
        )
        for layout in layouts
    ]
    return Document(pages=pages)


def _rounded(box: Box) -> Box:
    return round(box[0], 2), round(box[1], 2), round(box[2], 2), round(box[3], 2)
