"""Random changes to a specimen, which reach the sizes and contents that no family builds.

A change that does not apply returns the specimen as it was. A result may be unreadable, which the typesetter will say.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from gauntlet_generators.case import truth_of
from gauntlet_generators.choices import Choices, Seeded
from gauntlet_generators.factors import FACTORS, Factor
from gauntlet_generators.families.tabular import HEADINGS, page_for, with_cells
from gauntlet_generators.fonts import MissingGlyph, can_set
from gauntlet_generators.language import Writer
from gauntlet_generators.oddities import oddities
from gauntlet_generators.scene import (
    SAME_AS_ABOVE,
    SOFT_HYPHEN,
    Align,
    Block,
    ColumnBreak,
    Items,
    Paragraph,
    Scene,
    Section,
    Table,
)
from gauntlet_generators.sheet import Face
from gauntlet_generators.specimen import Specimen, spliced
from gauntlet_generators.typesetting import UnreadableScene

Variation = Callable[[Specimen, Choices], Specimen]

MOST_ROWS, MOST_COLUMNS = 40, 14
ODD_FIGURES = ("-{}", "−{}", "({})", "", "n/a", "0", "{}%", "+{}", "<{}", "{}*", "€{}", "±{}")
ODD_WORDS = (
    ("counterrevolutionary", "electroencephalographic", "incomprehensibilities", "antidisestablishmentarianism"),
    ("façade", "naïve", "Ångström", "Straße", "Łódź", "θάλασσα", "Ωκεανός", "пристань", "Москва"),
    ("R&D", "and/or", "pump_house", "2*3*4", "<none>", "#7", "[12]", "A|B", "C:\\logs", "www.example.org/tides"),
    ("UNESCO", "McAllister", "o’clock", "deﬁne", "so so", "x-ray", "mother-in-law", "1,250,000", "-4", "12:30", "25°C"),
)
"""Long words, other letters, what markup languages take for their own, and the rest. Each group is as likely."""


def varied(specimen: Specimen, choices: Choices, *groups: tuple[Sequence[Variation], int]) -> Specimen:
    """After so many variations of each group, less the last ones if they left it unreadable or odd."""
    steps = [specimen]
    for variations, count in groups:
        untried, wanted = list(variations), len(steps) + count
        while untried and len(steps) < wanted:
            with suppress(UnreadableScene, MissingGlyph):
                changed = untried.pop(choices.number(0, len(untried) - 1))(steps[-1], choices)
                steps += [changed] * (changed != steps[-1])
    return next((step for step in reversed(steps[1:]) if _is_as_natural(step.scene, specimen.scene)), specimen)


def _is_as_natural(scene: Scene, original: Scene) -> bool:
    try:
        odd = oddities(truth_of(scene))
        return not odd or odd <= oddities(truth_of(original))
    except UnreadableScene:
        return False


def _change(factor: Factor, specimen: Specimen, choices: Choices) -> Specimen:
    return factor.write(specimen, choices.pick([value for value in factor.values if value != factor.read(specimen)]))


def _nudge(length: float, choices: Choices) -> float:
    return round(length * choices.number(75, 135) / 100, 2)


def _measure(specimen: Specimen, choices: Choices) -> Specimen:
    return specimen.with_frame(width=_nudge(specimen.scene.frame.width, choices))


def _position(specimen: Specimen, choices: Choices) -> Specimen:
    """Other margins around the same text area."""
    frame, shift = specimen.scene.frame, choices.number(1, 400) / 10
    return specimen.with_frame(
        margin=frame.margin + shift, width=frame.width + 2 * shift, height=frame.height + 2 * shift
    )


def _gutters(specimen: Specimen, choices: Choices) -> Specimen:
    gutters = [section.gutter for section in specimen.scene.sections if len(section.columns) > 1]
    return specimen.with_sections(gutter=_nudge(max(gutters), choices)) if gutters else specimen


def _of_tables(edit: Callable[[Table, Choices], Table], specimen: Specimen, choices: Choices) -> Specimen:
    """A page of one column grows with its table."""
    edited = specimen.with_each(Table, lambda table: edit(table, choices))
    if edited == specimen or any(len(section.columns) > 1 for section in specimen.scene.sections):
        return edited
    pages = [page_for(table, table.font or edited.scene.style.font) for table in edited.blocks_of(Table)]
    pages.append(edited.scene.frame)
    return edited.with_frame(width=max(page.width for page in pages), height=max(page.height for page in pages))


def _cell_gaps(table: Table, choices: Choices) -> Table:
    return replace(table, gaps=tuple(_nudge(gap, choices) for gap in table.gaps))


def _redrawn(cell: str, choices: Choices) -> str:
    return re.sub("[1-9]", lambda _: str(choices.number(1, 9)), cell)


def _growth(size: int, most: int, choices: Choices) -> int:
    """By a little as often as by a lot."""
    return choices.number(1, choices.pick((3, max(most - size, 1)))) if size < most else 0


def _more_rows(table: Table, choices: Choices) -> Table:
    """Copies of the table's own, with other figures."""
    body = [row for row in table.rows[table.header_rows :] if SAME_AS_ABOVE not in row]
    count = _growth(len(table.rows), MOST_ROWS, choices) if body else 0
    more = (tuple(_redrawn(cell, choices) for cell in body[index % len(body)]) for index in range(count))
    return replace(table, rows=(*table.rows, *more))


def _one_row_fewer(table: Table, _: Choices) -> Table:
    return replace(table, rows=table.rows[:-1]) if len(table.rows) > table.header_rows + 3 else table


def _more_columns(table: Table, choices: Choices) -> Table:
    width = len(table.rows[0])
    if table.header_rows != 1:
        return table
    headings = [one for one in HEADINGS if one not in table.rows[0]][: _growth(width, MOST_COLUMNS, choices)]
    body = ((*row, *(str(choices.number(1, 999)) for _ in headings)) for row in table.rows[1:])
    aligns = (*table.aligns, *[Align.LEFT] * width)[:width] + (Align.RIGHT,) * len(headings)
    return replace(table, rows=((*table.rows[0], *headings), *body), aligns=aligns) if headings else table


def _odd_figures(table: Table, choices: Choices) -> Table:
    cells = ((r, c, text) for r, row in enumerate(table.rows) for c, text in enumerate(row))
    figures = [(r, c, text) for r, c, text in cells if r >= table.header_rows and re.fullmatch(r"\d[\d,.]*", text)]
    chosen = [choices.pick(figures) for _ in range(choices.number(1, 6)) if figures]
    return with_cells(table, {(r, c): choices.pick(ODD_FIGURES).format(text) for r, c, text in chosen})


def _odd_label(specimen: Specimen, choices: Choices) -> Specimen:
    word = choices.pick(choices.pick(ODD_WORDS))

    def labelled(table: Table, choices: Choices) -> Table:
        rows = [r for r, row in enumerate(table.rows) if r >= table.header_rows and row[0].isalpha() and all(row)]
        if not rows:
            return table
        row = choices.pick(rows)  # among capitals, a label in lower case would read as the rest of the one above
        return with_cells(table, {(row, 0): word[0].upper() + word[1:] if table.rows[row][0][0].isupper() else word})

    return _of_tables(labelled, _with_glyphs(word, specimen), choices) if specimen.blocks_of(Table) else specimen


def _with_glyphs(word: str, specimen: Specimen) -> Specimen:
    has_them = can_set(word, specimen.scene.style.font.face)
    return specimen if has_them else specimen.with_font(face=Face.EMBEDDED_SERIF)


def _plain_words(paragraph: Paragraph) -> list[int]:
    """The indexes of the lower-case words that are in mid-sentence, and well before the paragraph's end."""
    words = [] if paragraph.tweaks or "\n" in paragraph.text else paragraph.text.split(" ")[:-3]
    return [index for index, word in enumerate(words) if index and word.isalpha() and word.islower()]


def _odd_word(specimen: Specimen, choices: Choices) -> Specimen:
    places = [(at, block) for at, block in specimen.blocks() if isinstance(block, Paragraph) and _plain_words(block)]
    if not places:
        return specimen
    (place, paragraph), word = choices.pick(places), choices.pick(choices.pick(ODD_WORDS))
    index = choices.pick(_plain_words(paragraph))
    text = " ".join(spliced(paragraph.text.split(" "), index, index + 1, [word]))
    return _with_glyphs(word, specimen).with_block(place, replace(paragraph, text=text))


def _one_word_fewer(specimen: Specimen, choices: Choices) -> Specimen:
    """Near the start of each paragraph, so that all its lines break elsewhere."""

    def shortened(paragraph: Paragraph) -> Paragraph:
        words, plain = paragraph.text.split(" "), _plain_words(paragraph)[:5]
        if len(words) < 12 or not plain:
            return paragraph
        index = choices.pick(plain)
        return replace(paragraph, text=" ".join(spliced(words, index, index + 1)))

    return specimen.with_each(Paragraph, shortened)


def _more_sentences(specimen: Specimen, choices: Choices) -> Specimen:
    """At the end of each paragraph that ends in a full stop."""
    unused = unused_sentences(specimen)
    for place, block in specimen.blocks():
        if isinstance(block, Paragraph) and block.text.endswith(".") and not specimen.continuation(place):
            more = _some_of(unused, choices.number(1, choices.pick((2, 8))), choices)
            specimen = specimen.with_block(place, replace(block, text=f"{block.text} {more}".strip()))
    return specimen


def _earlier_pages(specimen: Specimen, choices: Choices) -> Specimen:
    unused = unused_sentences(specimen)
    blocks: list[Block] = []
    for _ in range(choices.number(1, choices.pick((2, 5)))):
        blocks += Paragraph(_some_of(unused, 3, choices), indent=0.0), ColumnBreak()
    return specimen.with_scene(sections=(Section(tuple(blocks)), *specimen.scene.sections))


def _a_list(specimen: Specimen, choices: Choices) -> Specimen:
    """At the end, with items of up to three sentences."""
    unused, form = unused_sentences(specimen), choices.pick(("•", "{}.", "({})"))
    texts = [_some_of(unused, choices.number(1, 3), choices) for _ in range(choices.number(2, choices.pick((4, 11))))]
    items = Items(tuple((form.format(number), text) for number, text in enumerate(texts, start=1)), hang=3.0)
    *_, (place, last) = specimen.blocks()
    return specimen.with_block(place, last, items) if isinstance(last, Paragraph) else specimen


def _some_of(unused: list[str], count: int, choices: Choices) -> str:
    return " ".join(unused.pop(choices.number(0, len(unused) - 1)) for _ in range(min(count, len(unused))))


def unused_sentences(specimen: Specimen) -> list[str]:
    """Plain ones that the scene does not hold yet."""
    text = " ".join(" ".join(specimen.texts()).split())
    plain = Writer(Seeded("")).unused()
    return [sentence for sentence in plain if sentence.replace(SOFT_HYPHEN, "")[:20] not in text]


NEAR: tuple[Variation, ...] = (
    *(partial(_change, factor) for factor in FACTORS),
    *(partial(_of_tables, edit) for edit in (_cell_gaps, _more_rows, _one_row_fewer, _more_columns)),
    *(_measure, _position, _gutters, _one_word_fewer, _more_sentences),
)
"""These give a case's neighbours: the same content, in another encoding, style or size."""
ADDITIONS: tuple[Variation, ...] = (
    *(partial(_of_tables, edit) for edit in (_more_rows, _more_columns, _odd_figures)),
    *(_odd_label, _odd_word, _more_sentences, _a_list, _earlier_pages),
)
"""These bring in content that is rare in the families."""
