"""A specimen: a scene with its encoding, which is all that a generated case is made from. And small edits to one."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from gauntlet_generators.encoding import Encoding
from gauntlet_generators.scene import SOFT_HYPHEN, Block, Paragraph, Points, Scene, Section
from gauntlet_generators.sheet import Font

B = TypeVar("B")
Place = tuple[int, int]
"""A section's index, and a block's index in it."""

_TEXT_FIELDS = frozenset({"text", "items", "entries", "rows", "lines", "ticks", "labels", "legend"})


class Specimen(Struct, frozen=True):
    scene: Scene
    encoding: Encoding

    def blocks(self) -> Iterator[tuple[Place, Block]]:
        for s, section in enumerate(self.scene.sections):
            yield from (((s, b), block) for b, block in enumerate(section.blocks))

    def blocks_of(self, kind: type[B]) -> list[B]:
        return [block for _, block in self.blocks() if isinstance(block, kind)]

    def texts(self) -> list[str]:
        return [text for _, block in self.blocks() for text in texts_of(block)]

    def continuation(self, place: Place) -> Place | None:
        """The rest of the paragraph at this place, if it is cut."""
        s, b = place
        later = enumerate(self.scene.sections[s].blocks[b + 1 :], start=b + 1)
        following = next(((index, block) for index, block in later if isinstance(block, Paragraph)), None)
        return (s, following[0]) if following and following[1].continues else None

    def with_block(self, place: Place, *blocks: Block) -> "Specimen":
        """Any number of blocks may take the place of one."""
        s, b = place
        section = self.scene.sections[s]
        return self.with_section(s, replace(section, blocks=spliced(section.blocks, b, b + 1, blocks)))

    def with_texts(self, edit: Callable[[str], str]) -> "Specimen":
        def edited(block: Any) -> Any:
            return replace(block, **{name: _mapped(value, edit) for name, value in _text_fields(block).items()})

        return self.with_each(object, edited)

    def with_each(self, kind: type[B], edit: Callable[[B], Block]) -> "Specimen":
        def edited(section: Section) -> Section:
            return replace(section, blocks=tuple(edit(one) if isinstance(one, kind) else one for one in section.blocks))

        return self.with_scene(sections=tuple(map(edited, self.scene.sections)))

    def with_section(self, index: int, section: Section) -> "Specimen":
        return self.with_scene(sections=spliced(self.scene.sections, index, index + 1, [section]))

    def with_sections(self, **changes: Any) -> "Specimen":
        return self.with_scene(sections=tuple(replace(section, **changes) for section in self.scene.sections))

    def with_font(self, **changes: Any) -> "Specimen":
        return self.with_style(font=replace(self.scene.style.font, **changes))

    def at_size(self, size: float) -> "Specimen":
        """The whole scene, scaled until its body text has this size."""
        return Specimen(_scaled(self.scene, size / self.scene.style.font.size), self.encoding)

    def with_style(self, **changes: Any) -> "Specimen":
        return self.with_scene(style=replace(self.scene.style, **changes))

    def with_frame(self, **changes: Any) -> "Specimen":
        return self.with_scene(frame=replace(self.scene.frame, **changes))

    def with_scene(self, **changes: Any) -> "Specimen":
        return Specimen(replace(self.scene, **changes), self.encoding)

    def with_encoding(self, **changes: Any) -> "Specimen":
        return Specimen(self.scene, self.encoding.but(**changes))


def spliced(items: Sequence[B], start: int, end: int, new: Sequence[B] = ()) -> tuple[B, ...]:
    return (*items[:start], *new, *items[end:])


def texts_of(block: Block) -> list[str]:
    """Each paragraph, cell, item or label of a block, without soft hyphens."""
    texts: list[str] = []
    _mapped(tuple(_text_fields(block).values()), lambda text: texts.append(text.replace(SOFT_HYPHEN, "")))
    return texts


def _text_fields(block: Block) -> dict[str, Any]:
    return {name: getattr(block, name) for name in block.__struct_fields__ if name in _TEXT_FIELDS}


def _mapped(value: Any, edit: Callable[[str], object]) -> Any:
    return edit(value) if isinstance(value, str) else tuple(_mapped(part, edit) for part in value)


def _scaled(value: Any, factor: float) -> Any:
    if isinstance(value, tuple):
        return tuple(_scaled(part, factor) for part in value)
    if not isinstance(value, Struct):
        return value
    parts = {name: _scaled(part, factor) for name, part in asdict(value).items()}
    return replace(value, **parts | {name: round(parts[name] * factor, 2) for name in _in_points(type(value))})


@cache
def _in_points(model: type[Struct]) -> list[str]:
    return ["size"] if model is Font else [field.name for field in fields(model) if field.type == Points]
