"""Shrinking a specimen while it fails in the same way.

Each pass yields simpler specimens, and starts again whenever one of them still fails. The typesetter refuses any
scene that a reader could misread and derives the truth anew, so a shrunk case is as fair as a drawn one.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, TypeVar

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from gauntlet_generators.encoding import Encoding
from gauntlet_generators.factors import FACTORS
from gauntlet_generators.scene import Block, Frame, Paragraph, Style
from gauntlet_generators.specimen import Place, Specimen
from pdfgauntlet.fuzz.reductions import deletions, smaller_blocks

S = TypeVar("S", bound=Struct)

MEANINGFUL = frozenset({"continues", "header_rows"})  # to reset these would change what the page says
NARROW_MEASURES = (9, 14)  # font sizes: about three and five words a line
WORTH_NARROWING = 30  # words in a paragraph


class Shrinker:
    """`best` always fails, so the work may be cut short at any point, and taken up again."""

    def __init__(self, failing: Specimen, fails: Callable[[Specimen], bool]) -> None:
        self.best = failing
        self._fails = fails
        self._seen = {failing}

    def shrink(self) -> None:
        before = None
        while before != self.best:
            before = self.best
            for candidates in _plainer_encodings, _fewer_blocks, _plainer_layouts, _smaller_texts:
                self._descend(candidates)
            if before == self.best:
                self._descend(_narrower_and_shorter)

    def _descend(self, candidates: Callable[[Specimen], Iterator[Specimen]]) -> None:
        while simpler := next(
            (one for one in candidates(self.best) if one not in self._seen and self._fails(one)), None
        ):
            self._seen.add(simpler)
            self.best = simpler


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
    yield specimen.with_scene(style=Style(), frame=Frame())
    yield from (factor.write(specimen, factor.plain) for factor in FACTORS)
    yield from (specimen.with_scene(style=style) for style in _resets(scene.style))
    yield from (specimen.with_scene(frame=frame) for frame in _resets(scene.frame) if _is_no_larger(frame, scene.frame))
    for index, section in enumerate(scene.sections):
        yield from (specimen.with_section(index, plainer) for plainer in _resets(section))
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
    for place, block in specimen.blocks():
        for smaller in smaller_blocks(block, is_cut=_is_cut(specimen, place)):
            yield specimen.with_block(place, smaller)


def _is_cut(specimen: Specimen, place: Place) -> bool:
    later = specimen.scene.sections[place[0]].blocks[place[1] + 1 :]
    return next((block.continues for block in later if isinstance(block, Paragraph)), False)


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
