"""What must hold of the reference on any generated scene. The assertions read the scene, not the checks."""

import re
from collections import Counter

from hypothesis import HealthCheck, assume, given, seed, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gauntlet_contract.chains import chain_text, walk
from gauntlet_contract.document import Kind
from gauntlet_contract.grid import cells_to_rows
from gauntlet_generators.case import make_case
from gauntlet_generators.encoding import Encoding
from gauntlet_generators.families.looks import draw_style, one_column
from gauntlet_generators.families.tabular import FIGURES, draw_table, page_for
from gauntlet_generators.language import Writer
from gauntlet_generators.painting import paint
from gauntlet_generators.scene import SOFT_HYPHEN, Chart, Debris, Paragraph, Rules, Table
from gauntlet_generators.specimen import Specimen, texts_of
from gauntlet_generators.strategies import scenes_from
from gauntlet_generators.typesetting import typeset
from gauntlet_reference.extraction import extract
from pdfgauntlet.strategies import encodings, scenes
from random_prose import has_table, output, random_prose


def holds(*strategies):
    quick = settings(max_examples=25, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    return lambda test: seed(1)(quick(given(*strategies)(test)))


def read(scene, encoding):
    return extract(make_case("", scene, encoding).pdf)


def clear_table(choices):
    style = draw_style(choices)
    table = draw_table(choices, Writer(choices), choices.number(3, 20), choices.number(3, 9), choices.pick([*FIGURES]))
    table = replace(table, rules=choices.pick((Rules.NONE, Rules.HEADER, Rules.GRID)), gaps=(2.0,))
    return one_column([table], style, page_for(table, style.font))


def paragraphs_of(scene):
    """Each paragraph's source text, with its cut parts put together."""
    texts = []
    for part in Specimen(scene, Encoding()).blocks_of(Paragraph):
        texts.append(f"{texts.pop()} {part.text}" if part.continues else part.text)
    return [" ".join(text.replace(SOFT_HYPHEN, "").split()) for text in texts]


PROSE = scenes_from(random_prose)
PLAIN_HYPHENS = encodings(hyphens="ascii-hyphens")


@holds(PROSE, encodings())
def test_words_are_conserved(scene, encoding):
    def words(text):
        return Counter(re.sub("[-\u2010\u2011]", "", text).split())

    assert words(read(scene, encoding).to_text()) == words(" ".join(paragraphs_of(scene)))


@holds(PROSE, encodings())
def test_prose_is_never_a_table(scene, encoding):
    assert not has_table(read(scene, encoding))


@holds(scenes_from(clear_table), PLAIN_HYPHENS)
def test_a_clear_table_is_recovered_cell_for_cell(scene, encoding):
    [table], [block] = Specimen(scene, encoding).blocks_of(Table), read(scene, encoding).blocks()
    assert cells_to_rows(block.cells) == [list(row) for row in table.rows]


@holds(scenes(families=["charts", "seams/numeric-rows"]), encodings())
def test_debris_and_ticks_never_chain(scene, encoding):
    loose = {text for block in Specimen(scene, encoding).blocks_of(Chart | Debris) for text in texts_of(block)}
    assume(loose)
    words = set(" ".join(loose).split())
    for block in read(scene, encoding).blocks():
        assert not (block.next or block.prev) or not set(block.text.split()) <= words


@holds(scenes(families=["seams/mid-sentence", "seams/chain"]), encodings())
def test_linking_moves_no_box(scene, encoding):
    """Each fragment has the box of its own lines, and no line of another column lies in it."""
    case = make_case("", scene, encoding)
    lines = [line for passage in case.truth.passages for line in passage.lines]
    blocks = [(page.number, block) for page in extract(case.pdf).pages for block in page.blocks]
    assert any(block.next for _, block in blocks)
    for page, block in blocks:
        left, top, right, bottom = block.box
        inside = [line for line in lines if line.page == page and left - 1 <= line.box[0] < right]
        inside = [line for line in inside if top < (line.box[1] + line.box[3]) / 2 < bottom]
        assert " ".join(line.text for line in inside).split() == block.text.split()
        assert abs(right - max(line.box[2] for line in inside)) < 1


@holds(scenes(families=["seams/mid-sentence", "seams/chain", "seams/across"]), PLAIN_HYPHENS)
def test_walking_the_chains_gives_back_the_source_paragraph(scene, encoding):
    """Where the page shows that it is one paragraph."""
    case = make_case("", scene, encoding)
    assume(not any(line.may_part for passage in case.truth.passages for line in passage.lines))
    chains = [chain for chain in walk(extract(case.pdf)) if chain[0].kind is Kind.PARAGRAPH and len(chain) > 1]
    assert chains
    assert {chain_text(chain) for chain in chains} <= set(paragraphs_of(scene))


@holds(scenes(), encodings())
def test_the_encoding_changes_nothing(scene, encoding):
    assert output(read(scene, encoding)) == output(read(scene, Encoding()))


@holds(scenes(), st.sampled_from((0.75, 1, 1.5, 2)), st.integers(0, 40), st.integers(0, 20))
def test_translation_and_scale_change_nothing(scene, scale, right, down):
    sheets, _ = typeset(scene)
    moved = [transformed(sheet, scale, right, down) for sheet in sheets]
    assert output(extract(paint(moved, Encoding()))) == output(extract(paint(sheets, Encoding())))


def transformed(sheet, scale, right, down):
    def point(x, y):
        return (x + right) * scale, (y + down) * scale

    def run(run):
        starts = [point(x, 0)[0] for x in run.starts]
        font = replace(run.font, size=run.font.size * scale)
        return replace(run, font=font, baseline=point(0, run.baseline)[1], starts=starts)

    def drawing(one):
        if hasattr(one, "points"):
            return replace(one, points=[point(*corner) for corner in one.points])
        return replace(one, box=(*point(*one.box[:2]), *point(*one.box[2:])))

    width, height = point(sheet.width, sheet.height)
    return replace(
        sheet, width=width, height=height, runs=[*map(run, sheet.runs)], drawings=[*map(drawing, sheet.drawings)]
    )
