"""Scene to sheets and truth.

Blocks become slabs, slabs flow through columns and pages, and the truth is read off what was set. So any scene that
is accepted has a fair truth, however it was made.
"""

import re
from collections.abc import Iterator

import msgspec

from gauntlet_generators.fonts import MissingGlyph
from gauntlet_generators.scene import MOST_CHARACTERS, SOFT_HYPHEN, Paragraph, Scene
from gauntlet_generators.sheet import Sheet
from gauntlet_generators.truth import Truth
from gauntlet_generators.typesetting.composing import Composer
from gauntlet_generators.typesetting.furniture import furnish
from gauntlet_generators.typesetting.pages import Pages
from gauntlet_generators.typesetting.slabs import UnreadableScene, require
from gauntlet_generators.typesetting.verdicts import read_truth

__all__ = ["UnreadableScene", "is_readable", "typeset"]

SHORTEST_SENTENCE = 40  # characters; anything shorter may be a stock phrase


def typeset(scene: Scene) -> tuple[list[Sheet], Truth]:
    """Raises `UnreadableScene` if a reader could not tell from the pages what the scene means."""
    require(len(msgspec.json.encode(scene)) <= MOST_CHARACTERS, f"it is over {MOST_CHARACTERS:,} characters long")
    sentences = list(_sentences(scene))
    require(len(sentences) == len(set(sentences)), "a sentence is repeated, as only page furniture is")
    composer, pages = Composer(scene.style), Pages(scene.frame, scene.style)
    try:
        for section in scene.sections:
            pages.pour(section, composer.compose(section, scene.frame))
        sheets = pages.finish()
        furniture = furnish(sheets, scene.frame, scene.style.font)
    except MissingGlyph as error:
        raise UnreadableScene(str(error)) from None
    return sheets, read_truth(composer.drafts, furniture, scene)


def is_readable(scene: Scene) -> bool:
    try:
        typeset(scene)
    except UnreadableScene:
        return False
    return True


def _sentences(scene: Scene) -> Iterator[str]:
    for section in scene.sections:
        for block in section.blocks:
            if isinstance(block, Paragraph):
                parts = re.split(r"[.?!]\s", block.text.replace(SOFT_HYPHEN, "") + " ")
                yield from (part for part in parts if len(part) >= SHORTEST_SENTENCE)
