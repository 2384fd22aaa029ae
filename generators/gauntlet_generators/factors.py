"""The choices in a specimen that can be changed one at a time, without touching its text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from gauntlet_generators import encoding
from gauntlet_generators.scene import Backdrop, Paragraph, Rules, Table
from gauntlet_generators.sheet import Face
from gauntlet_generators.specimen import Specimen


@dataclass(frozen=True)
class Factor:
    name: str
    values: tuple[Any, ...]  # the plainest first
    read: Callable[[Specimen], Any]
    write: Callable[[Specimen, Any], Specimen]
    phrase: str  # follows "only"; the values stand in for {}

    @property
    def plain(self) -> Any:
        return self.values[0]


def _of_encoding(name: str) -> Factor:
    values = encoding.FACTORS[name]
    phrase = {"spans": "as {}", "unit_font": "with a size 1 font", "in_form": "inside a form"}.get(name)
    return Factor(
        name,
        values,
        lambda specimen: getattr(specimen.encoding, name),
        lambda specimen, value: specimen.with_encoding(**{name: value}),
        phrase or f"with {name.replace('_', ' ') if values == _SWITCH else '{}'}",
    )


def _of_style(name: str, values: tuple[Any, ...], phrase: str) -> Factor:
    return Factor(
        name,
        values,
        lambda specimen: getattr(specimen.scene.style, name),
        lambda specimen, value: specimen.with_style(**{name: value}),
        phrase,
    )


def _of_font(name: str, values: tuple[Any, ...], phrase: str) -> Factor:
    return Factor(
        name,
        values,
        lambda specimen: getattr(specimen.scene.style.font, name),
        lambda specimen, value: specimen.with_font(**{name: value}),
        phrase,
    )


def _of_frame(name: str, values: tuple[Any, ...], phrase: str) -> Factor:
    return Factor(
        name,
        values,
        lambda specimen: getattr(specimen.scene.frame, name),
        lambda specimen, value: specimen.with_frame(**{name: value}),
        phrase,
    )


def _of_blocks(kind: type[Paragraph | Table], name: str, values: tuple[Any, ...], phrase: str) -> Factor:
    def read(specimen: Specimen) -> Any:
        found = (getattr(block, name) for block in specimen.blocks_of(kind))
        return next((value for value in found if value != values[0]), values[0])

    return Factor(
        name,
        values,
        read,
        lambda specimen, value: specimen.with_each(kind, lambda block: replace(block, **{name: value})),
        phrase,
    )


def _body_size(specimen: Specimen) -> float:
    return specimen.scene.style.font.size


_SWITCH = (False, True)

ENCODING_FACTORS = tuple(map(_of_encoding, encoding.FACTORS))
SCENE_FACTORS = (
    _of_style("justify", _SWITCH, "justified"),
    _of_style("hyphenate", _SWITCH, "hyphenated"),
    _of_style("leading", (1.2, 1.1, 1.35, 1.5, 2.0), "with a leading of {}"),
    _of_font("face", tuple(Face), "in the {} face"),
    Factor("size", (10, 6, 7, 8, 9, 11, 12, 14, 18, 24), _body_size, Specimen.at_size, "at {} pt"),
    _of_font("bold", _SWITCH, "in bold"),
    _of_font("italic", _SWITCH, "in italics"),
    _of_font("tracking", (0, 0.05, 0.1), "with a tracking of {}"),
    _of_frame("page_numbers", ("none", "centre", "right"), "with page numbers at the {}"),
    _of_frame("border", _SWITCH, "with a page border"),
    _of_blocks(Paragraph, "backdrop", tuple(Backdrop), "with the backdrop {}"),
    _of_blocks(Table, "rules", tuple(Rules), "with the table rules {}"),
)
FACTORS = ENCODING_FACTORS + SCENE_FACTORS
