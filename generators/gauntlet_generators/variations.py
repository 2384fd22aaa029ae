"""Small random changes to a specimen. The result may be unreadable, which the typesetter will say."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gauntlet_generators.choices import Choices
from gauntlet_generators.factors import ENCODING_FACTORS, SCENE_FACTORS, Factor
from gauntlet_generators.scene import Paragraph, Table
from gauntlet_generators.specimen import Specimen, spliced

Variation = Callable[[Specimen, Choices], Specimen]


def _change(factor: Factor, specimen: Specimen, choices: Choices) -> Specimen:
    return factor.write(specimen, choices.pick([value for value in factor.values if value != factor.read(specimen)]))


def _nudge(length: float, choices: Choices) -> float:
    return round(length * choices.number(75, 135) / 100, 2)


def _measure(specimen: Specimen, choices: Choices) -> Specimen:
    return specimen.with_frame(width=min(_nudge(specimen.scene.frame.width, choices), 2000))


def _position(specimen: Specimen, choices: Choices) -> Specimen:
    """Other margins around the same text area."""
    frame, shift = specimen.scene.frame, choices.number(1, 400) / 10
    return specimen.with_frame(
        margin=frame.margin + shift, width=frame.width + 2 * shift, height=frame.height + 2 * shift
    )


def _gutters(specimen: Specimen, choices: Choices) -> Specimen:
    return specimen.with_sections(gutter=_nudge(max(section.gutter for section in specimen.scene.sections), choices))


def _cell_gaps(specimen: Specimen, choices: Choices) -> Specimen:
    return specimen.with_each(Table, lambda table: replace(table, gaps=tuple(_nudge(g, choices) for g in table.gaps)))


def _rows(specimen: Specimen, choices: Choices) -> Specimen:
    """Up to twice as many rows: copies of the table's own, with other figures."""

    def redrawn(cell: str) -> str:
        return re.sub("[1-9]", lambda _: str(choices.number(1, 9)), cell)

    def grown(table: Table) -> Table:
        body = [row for row in table.rows[table.header_rows :] if re.search("[1-9]", "".join(row))]
        more = [tuple(map(redrawn, row)) for row in body[: choices.number(1, len(table.rows))]]
        return replace(table, rows=(*table.rows, *more)[:100])

    return specimen.with_each(Table, grown)


def _line_breaks(specimen: Specimen, choices: Choices) -> Specimen:
    """One plain word fewer near the start of each paragraph, so that all its lines break elsewhere."""

    def shortened(paragraph: Paragraph) -> Paragraph:
        words = paragraph.text.split(" ")
        plain = [i for i, word in enumerate(words[:-1]) if i and word.isalpha() and word.islower()][:5]
        if len(words) < 12 or not plain or paragraph.tweaks:
            return paragraph
        index = choices.pick(plain)
        return replace(paragraph, text=" ".join(spliced(words, index, index + 1)))

    return specimen.with_each(Paragraph, shortened)


ENCODING_VARIATIONS: tuple[Variation, ...] = tuple(partial(_change, factor) for factor in ENCODING_FACTORS)
SCENE_VARIATIONS: tuple[Variation, ...] = (
    *(partial(_change, factor) for factor in SCENE_FACTORS),
    *(_measure, _position, _gutters, _cell_gaps, _rows, _line_breaks),
)
VARIATIONS = ENCODING_VARIATIONS + SCENE_VARIATIONS
