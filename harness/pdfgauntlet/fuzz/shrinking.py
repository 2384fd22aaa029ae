"""Shrinking a specimen while it fails in the same way.

Each pass yields simpler specimens, and starts again whenever one of them still fails. The typesetter refuses any
scene that a reader could misread and derives the truth anew, so a shrunk case is as fair as a drawn one.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, TypeVar, cast

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from gauntlet_generators.encoding import Encoding
from gauntlet_generators.factors import FACTORS
from gauntlet_generators.scene import (
    SOFT_HYPHEN,
    Block,
    Caption,
    ColumnBreak,
    Footnote,
    Frame,
    Heading,
    Items,
    Paragraph,
    Scene,
    Section,
    Style,
    Table,
)
from gauntlet_generators.specimen import Place, Specimen, texts_of
from gauntlet_generators.typesetting.pages import column_widths
from gauntlet_generators.variations import unused_sentences
from pdfgauntlet.fuzz.reductions import (
    FEWEST_WORDS,
    closed,
    deletions,
    fewer_items,
    is_one_sentence,
    opened,
    reflowed,
    restored,
    sentences_of,
    smaller_blocks,
)
from pdfgauntlet.fuzz.sites import Site

S = TypeVar("S", bound=Struct)
Trial = Callable[[Specimen], bool | None]
"""Whether a specimen fails; None if it cannot tell."""

MEANINGFUL = frozenset({"continues", "header_rows", "trim"})  # to reset these would change what the page says
NARROW_MEASURES = (9, 14)  # font sizes: about three and five words a line
SMALL_CASE = 50  # words
_PROSE = Paragraph | Items | Caption | Footnote | Heading
WORTH_NARROWING = 30  # words in a paragraph


def shrink(failing: Specimen, site: Site, fails: Trial) -> Iterator[Specimen]:
    """Ever simpler specimens that fail, so that the work may be cut short at any point."""
    best = next(filter(fails, _leaps(failing, site)), failing)
    yield best
    seen, before = {failing, best}, None
    while before != best:
        before = best
        for candidates in _PASSES:
            if candidates is _narrower_and_shorter and best != before:  # the last resort
                break
            while simpler := next((one for one in candidates(best) if one not in seen and fails(one)), None):
                seen.add(best := simpler)
                yield best
    sources = [sentence for text in failing.texts() for sentence in sentences_of(text)]
    for place, _ in best.blocks():
        tidier = (one for one in _whole_sentences(best, place, sources) if one != best and _is_small(one))
        yield (best := next(filter(fails, tidier), best))


def _whole_sentences(specimen: Specimen, place: Place, sources: list[str]) -> Iterator[Specimen]:
    """A few words more cost less than text that makes no sense. What stands at a seam stays."""
    block = dict(specimen.blocks())[place]
    if isinstance(block, Items):
        items = tuple((marker, restored(text, sources, start=False, end=True)) for marker, text in block.items)
        yield specimen.with_block(place, replace(block, items=items))
    elif isinstance(block, Paragraph):
        may_start, may_end = not block.continues, not specimen.continuation(place)
        for start, end in (may_start, may_end), (False, may_end), (may_start, False):
            yield specimen.with_block(place, replace(block, text=restored(block.text, sources, start=start, end=end)))


def _is_small(specimen: Specimen) -> bool:
    return sum(len(text.split()) for text in specimen.texts()) <= SMALL_CASE


def _leaps(specimen: Specimen, site: Site) -> Iterator[Specimen]:
    """Straight to the blocks in which the fault lies: alone, or on a page with the same number."""
    blocks = tuple(block for place, block in specimen.blocks() if place in site.places)
    alone = specimen.with_scene(sections=(Section(blocks),))
    whole = alone.with_each(Paragraph, lambda part: _made_whole(part, specimen))
    if blocks:
        yield Specimen(Scene(whole.scene.sections), Encoding())
        yield whole
    if site.pages > 1:
        pages: list[tuple[Block, ...]] = [(Paragraph(text),) for text in _stock(specimen)[: site.pages]]
        pages[site.page - 1] = whole.scene.sections[0].blocks or pages[site.page - 1]
        paged = [block for page in pages for block in (ColumnBreak(), *page)]
        yield specimen.with_scene(sections=(Section(tuple(paged[1:])),)).with_frame(trim=False)


def _made_whole(part: Paragraph, specimen: Specimen) -> Paragraph:
    is_cut = any(block is part and specimen.continuation(place) for place, block in specimen.blocks())
    text = closed(part.text) if is_cut else part.text
    return replace(part, text=opened(text) if part.continues else text, continues=False)


def _plainer_encodings(specimen: Specimen) -> Iterator[Specimen]:
    yield Specimen(specimen.scene, Encoding())
    yield from (Specimen(specimen.scene, encoding) for encoding in _resets(specimen.encoding))


def _fewer_blocks(specimen: Specimen) -> Iterator[Specimen]:
    sections = specimen.scene.sections
    yield from (specimen.with_scene(sections=kept) for kept in deletions(sections, 1))
    for index, section in enumerate(sections):
        alone = [(block,) for block in section.blocks] if len(sections) == 1 else []
        for blocks in (*alone, *deletions(section.blocks, 1)):
            if _keeps_seams(section.blocks, blocks):
                yield specimen.with_section(index, replace(section, blocks=blocks))


def _keeps_seams(before: tuple[Block, ...], after: tuple[Block, ...]) -> bool:
    """Both parts of a cut paragraph stay or go together: half a sentence would invite a join to its new neighbour."""
    kept = set(after)
    paragraphs = [block for block in before if isinstance(block, Paragraph)]
    return all((a in kept) == (b in kept) for a, b in pairwise(paragraphs) if b.continues)


def _plainer_layouts(specimen: Specimen) -> Iterator[Specimen]:
    scene = specimen.scene
    if not any(paragraph.continues for paragraph in specimen.blocks_of(Paragraph)):  # a cut needs its page's foot
        yield specimen.with_scene(style=Style(), frame=Frame())
        yield specimen.with_frame(trim=False)
    yield from (factor.write(specimen, factor.plain) for factor in FACTORS)
    yield from (specimen.with_scene(style=style) for style in _resets(scene.style))
    yield from (specimen.with_scene(frame=frame) for frame in _resets(scene.frame) if _is_no_larger(frame, scene.frame))
    for index, section in enumerate(scene.sections):
        yield from (specimen.with_section(index, plainer) for plainer in _resets(section))
        if len(section.columns) > 1:  # the fault may need only a narrow column
            width = round(column_widths(section, scene.frame)[0] + 2 * scene.frame.margin, 2)
            yield specimen.with_sections(columns=(1.0,)).with_frame(width=width)
    for place, block in specimen.blocks():
        yield from (specimen.with_block(place, plainer) for plainer in _resets(block))


def _is_no_larger(frame: Frame, former: Frame) -> bool:
    """A wider column needs more words to fill its lines."""
    return frame.width - 2 * frame.margin <= former.width - 2 * former.margin


def _resets(data: S) -> Iterator[S]:
    """Copies with one field at its default."""
    for field in fields(data):
        if field.default not in (NODEFAULT, getattr(data, field.name)) and field.name not in MEANINGFUL:
            changes: dict[str, Any] = {field.name: field.default}
            yield replace(data, **changes)


def _smaller_texts(specimen: Specimen) -> Iterator[Specimen]:
    """A small case keeps its last sentences whole."""
    is_small = _is_small(specimen)
    briefest = next((one for one in _stock(specimen) if len(one.split()) >= FEWEST_WORDS), "")
    for place, block in specimen.blocks():
        is_cut = bool(specimen.continuation(place))
        is_whole = isinstance(block, Paragraph) and not (is_cut or block.continues)
        if is_whole and 0 < len(briefest.split()) < len(cast(Paragraph, block).text.split()):
            yield specimen.with_block(place, replace(block, text=briefest, tweaks=()))
        if not (is_small and isinstance(block, _PROSE) and all(map(is_one_sentence, texts_of(block)))):
            yield from (specimen.with_block(place, one) for one in smaller_blocks(block, is_cut=is_cut))
        elif isinstance(block, Items):
            yield from (specimen.with_block(place, one) for one in fewer_items(block))


def _stock(specimen: Specimen) -> list[str]:
    return sorted((one.replace(SOFT_HYPHEN, "") for one in unused_sentences(specimen)), key=lambda one: one.count(" "))


def _fewer_seams(specimen: Specimen) -> Iterator[Specimen]:
    """The two parts of a cut paragraph become one paragraph, or two."""
    blocks = dict(specimen.blocks())
    for place, head in blocks.items():
        if isinstance(head, Paragraph) and (rest := specimen.continuation(place)):
            tail = cast(Paragraph, blocks[rest])
            joined = replace(head, text=reflowed(f"{head.text}\n{tail.text}"), tweaks=())
            yield specimen.with_block(rest).with_block(place, joined)
            parted = specimen.with_block(rest, replace(tail, text=opened(tail.text), continues=False))
            yield parted.with_block(place, replace(head, text=closed(head.text)))


def _as_paragraph(specimen: Specimen) -> Iterator[Specimen]:
    """A fault in any text then comes down to the same case, whatever block it was found in."""
    (place, block), *others = specimen.blocks()
    if not others and not isinstance(block, Paragraph | Table):
        texts = texts_of(block)
        yield from (specimen.with_block(place, Paragraph(text)) for text in texts if " " in text)


def _narrower_and_shorter(specimen: Specimen) -> Iterator[Specimen]:
    """A fault that counts lines needs fewer words in a narrow column, but goes away if only one of the two changes."""
    scene = specimen.scene
    if all(len(paragraph.text.split()) < WORTH_NARROWING for paragraph in specimen.blocks_of(Paragraph)):
        return
    widest = max(scene.sections, key=lambda section: len(section.columns))
    gutters = widest.gutter * (len(widest.columns) - 1)
    for measure in NARROW_MEASURES:
        width = 2 * scene.frame.margin + gutters + measure * scene.style.font.size * len(widest.columns)
        if width <= scene.frame.width:
            yield from _smaller_texts(specimen.with_frame(width=width))


_PASSES = (
    _plainer_encodings,
    _fewer_blocks,
    _fewer_seams,
    _as_paragraph,
    _smaller_texts,
    _plainer_layouts,
    _narrower_and_shorter,
)
