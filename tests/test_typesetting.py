"""The typesetter: where it puts things, what its truth leaves open, and which scenes it refuses."""

import msgspec
import pytest
from msgspec.structs import replace

from gauntlet_contract.document import Join, Kind
from gauntlet_generators.choices import Seeded
from gauntlet_generators.language import Writer, syllable_breaks
from gauntlet_generators.scene import (
    MOST_CHARACTERS,
    MOST_PAGES,
    SOFT_HYPHEN,
    Align,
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
    Tweak,
)
from gauntlet_generators.sheet import Face, Font
from gauntlet_generators.truth import Break
from gauntlet_generators.typesetting import UnreadableScene, is_readable, typeset

MONO = Font(Face.MONO, 10)  # each character is 6 points wide
STYLE = Style(MONO)
LEFT, MEASURE = 50, 120  # twenty characters
FULL = "we went to the river\nand had a look at it\nfrom the old sea "  # three letters more fill its last line
TABLE = Table((("A", "B", "C"), ("1", "22", "3"), ("4", "5", "66")), gaps=(1.5,))


def scene(*blocks, columns=1, style=STYLE, **frame):
    width = 2 * LEFT + columns * (MEASURE + 20) - 20 + 0.1
    return Scene((Section(blocks, (1.0,) * columns),), style, Frame(**{"width": width, "margin": LEFT} | frame))


def passages(*blocks, **options):
    return typeset(scene(*blocks, **options))[1].passages


def prose(sentences):
    return Writer(Seeded("prose")).sentences(sentences)


def texts(passage):
    return [line.text for line in passage.lines]


def test_each_line_takes_all_the_words_that_fit():
    (paragraph,) = passages(Paragraph("The tide turned at a quarter past nine and we left."))
    assert texts(paragraph) == ["The tide turned at a", "quarter past nine", "and we left."]
    assert paragraph.lines[1].starts == (50, 98, 128)
    assert [line.box[1] for line in paragraph.lines] == [51, 63, 75]


def test_justified_lines_reach_the_margin_except_the_last():
    text = Paragraph("The tide turned at a bit past nine and we all left.")
    (paragraph,) = passages(text, style=Style(MONO, justify=True))
    assert [round(line.box[2]) for line in paragraph.lines] == [170, 170, 104]


def test_words_are_broken_only_at_their_marks_and_only_if_the_style_hyphenates():
    text = Paragraph(f"We rode to the har{SOFT_HYPHEN}bour to see a well-made ship.")
    assert texts(passages(text)[0]) == ["We rode to the", "harbour to see a", "well-made ship."]
    hyphenated = texts(passages(text, style=replace(STYLE, hyphenate=True))[0])
    assert hyphenated == ["We rode to the har-", "bour to see a well-", "made ship."]


def test_text_flows_through_columns_and_pages_and_loses_no_word():
    text = prose(12)
    (paragraph,) = passages(Paragraph(text), columns=2, height=2 * LEFT + 10 * 12)
    assert " ".join(texts(paragraph)) == text.replace(SOFT_HYPHEN, "")
    assert [line.ends_at for line in paragraph.lines[9:30:10]] == [Break.COLUMN, Break.PAGE, Break.COLUMN]
    assert [(line.page, round(line.box[0])) for line in paragraph.lines[0:30:10]] == [(1, 50), (1, 190), (2, 50)]


@pytest.mark.parametrize(("lines", "depths"), [(3, [3]), (6, [6]), (7, [4, 3]), (12, [4, 4, 4])])
def test_columns_are_balanced_but_never_very_shallow(lines, depths):
    (paragraph,) = passages(Paragraph("\n".join(f"line {n}." for n in range(lines))), columns=3)
    lefts = [line.box[0] for line in paragraph.lines]
    assert [lefts.count(left) for left in sorted(set(lefts))] == depths


@pytest.mark.parametrize("pair", [(Heading("Tides"), Paragraph("It rose.")), (Caption("Table 1."), TABLE)])
def test_a_heading_or_caption_stays_with_what_follows(pair):
    _, upper, lower = passages(Paragraph(FULL + "by."), *pair, height=2 * LEFT + 70)
    assert upper.lines[0].page == (lower.lines[0].page if lower.lines else lower.page) == 2


def test_a_footnote_sinks_to_the_foot_and_may_run_on():
    blocks = Paragraph("One."), Footnote("1", "A note that goes"), Paragraph("Two."), ColumnBreak()
    _, note, below, _ = passages(*blocks, Paragraph("Three."), Footnote("", "on overleaf.", continues=True))
    assert note.lines[0].box[1] > below.lines[0].box[3]
    assert (note.marker, note.floats, [line.page for line in note.lines]) == ("1", True, [1, 2])


def test_running_heads_alternate_and_count_pages():
    found = passages(Paragraph("One."), ColumnBreak(), Paragraph("Two."), header="{page}\tTides|Ports", first_page=7)
    heads = [(p.lines[0].page, *texts(p), round(p.lines[0].box[2]) == 170) for p in found if p.kind is Kind.FURNITURE]
    assert heads == [(1, "7", False), (1, "Tides", True), (2, "Ports", False)]


def test_list_text_hangs_beside_its_marker():
    (item,) = passages(Items((("1.", "Close the valve and wait."),), hang=2.0))
    assert (item.marker, [line.box[0] for line in item.lines]) == ("1.", [70, 70])


def test_cells_keep_their_alignment():
    (table,) = passages(replace(TABLE, aligns=(Align.LEFT, Align.RIGHT, Align.CENTRE)))
    columns = [[cell.box for cell in table.cells if cell.column == column] for column in range(3)]
    assert len({left for left, *_ in columns[0]}) == len({box[2] for box in columns[1]}) == 1
    assert len({box[0] + box[2] for box in columns[2]}) == 1


def at_seam(before, after, continues):
    return passages(Paragraph(before), ColumnBreak(), Paragraph(after, continues=continues), columns=2)


@pytest.mark.parametrize(
    ("ending", "start", "is_open"),
    [
        ("and", "back again.", False),
        ("at", "Goole.", False),
        ("Dr.", "Lind built.", False),
        ("by.", "Then we left.", True),
        ("and\nso", "we left.", True),
    ],
)
def test_a_paragraph_may_be_parted_only_where_the_seam_does_not_decide(ending, start, is_open):
    (paragraph,) = at_seam(FULL + ending, start, continues=True)
    assert [line.may_part for line in paragraph.lines if line.ends_at is Break.COLUMN] == [is_open]


@pytest.mark.parametrize(("ending", "is_open"), [("by.", True), ("and\nran.", False), ("and\nran", True)])
def test_a_flush_paragraph_is_new_only_after_a_short_finished_line(ending, is_open):
    assert at_seam(FULL + ending, "Then we left.", continues=False)[1].may_continue is is_open


@pytest.mark.parametrize(("first", "is_open"), [("So", True), ("Then", False)])
def test_a_finished_line_may_end_its_paragraph_if_the_next_word_would_have_fitted(first, is_open):
    paragraph, _ = passages(Paragraph(f"We went to a dam.\n{first} we left."), Paragraph("It rained."))
    assert paragraph.lines[0].may_part is is_open


@pytest.mark.parametrize(("ending", "is_open"), [("by.", True), ("and\nran.", False)])
def test_a_table_floats_if_the_paragraph_before_it_may_go_on_after_it(ending, is_open):
    _, table, below = passages(Paragraph(FULL + ending), ColumnBreak(), TABLE, Paragraph("Then we left."))
    assert below.may_continue is table.floats is is_open


def test_a_table_keeps_its_place_after_a_full_stop_in_mid_column():
    assert not passages(Paragraph(FULL + "by."), TABLE, Paragraph("Then we left."))[1].floats


def test_an_indent_starts_a_paragraph_unless_it_could_be_a_hanging_one():
    style = replace(STYLE, indent=2.0, spacing=0.0)
    assert not passages(Paragraph(FULL + "by."), Paragraph("We left."), style=style)[1].may_continue
    assert passages(Paragraph("We went to the pier."), Paragraph("We left."), style=style)[1].may_continue


BOTH_KEEP_FIRST, BOTH_DROP_FIRST = (Join.HYPHEN_KEEP, Join.DEHYPHENATE), (Join.DEHYPHENATE, Join.HYPHEN_KEEP)


@pytest.mark.parametrize(
    ("text", "joins"),
    [
        ("a well-|made gate", BOTH_KEEP_FIRST),
        ("a well-|made gate, well-made", (Join.HYPHEN_KEEP,)),
        ("a week~|end trip", BOTH_DROP_FIRST),
        ("a week~|end trip, weekend", (Join.DEHYPHENATE,)),
        ("a week~|end, weekend, week-end", BOTH_DROP_FIRST),
        ("the win~|dow", (Join.DEHYPHENATE,)),
        ("the ventila~|tion", (Join.DEHYPHENATE,)),
        ("an x-|ray", (Join.HYPHEN_KEEP,)),
        ("pages 12-|15", (Join.HYPHEN_KEEP,)),
        ("in mid-|May", (Join.HYPHEN_KEEP,)),
        ("on time -|at last", (Join.SPACE,)),
        ("the pre-|and post-war", (Join.SPACE,)),
    ],
)
def test_a_hyphen_is_decided_only_where_a_reader_could_tell(text, joins):
    (paragraph,) = passages(Paragraph(text.replace("~", SOFT_HYPHEN).replace("|", "\n")))
    assert paragraph.lines[0].joins == joins


def test_a_known_word_decides_its_hyphen():
    known = replace(scene(Paragraph("twenty-\none")), known_words=("twenty-one",))
    assert typeset(known)[1].passages[0].lines[0].joins == (Join.HYPHEN_KEEP,)


def test_syllable_breaks_leave_out_the_joints_of_compounds():
    assert {("har", "bour"), ("доро", "га")} <= syllable_breaks()
    assert ("time", "table") not in syllable_breaks()


def test_a_writer_repeats_nothing_when_its_pool_runs_dry():
    writer = Writer(Seeded("dry"), "greek")
    assert len({writer.take() for _ in range(250)}) == 250


SENTENCE = "This sentence is long enough to be noticed twice."
UNREADABLE = {
    "a sentence is repeated": scene(Paragraph(SENTENCE), Paragraph(SENTENCE)),
    "wider than its column": scene(Paragraph("incomprehensibilities")),
    "cannot set": scene(Paragraph("река")),
    "a line or a word is empty": scene(Paragraph("one\n\ntwo")),
    "ends in half a word": scene(Paragraph("well-")),
    "nothing to continue": scene(Paragraph("more", continues=True)),
    "looks like a new start": scene(Paragraph("one"), Paragraph("more", continues=True, indent=2.0)),
    "heading or list cuts": scene(Paragraph("one"), Heading("Two"), Paragraph("more", continues=True)),
    "gutter is too short": scene(Paragraph("One."), ColumnBreak(), Paragraph("Two."), columns=2),
    "gutter looks like a word gap": Scene((Section((Paragraph(prose(20)),), (1.0, 1.0), gutter=4),)),
    "columns right below columns": Scene((Section((TABLE,), (1.0, 1.0)),) * 2),
    "two bare tables": scene(TABLE, TABLE),
    "a page is blank": scene(Paragraph("One."), ColumnBreak(), ColumnBreak(), Paragraph("Two.")),
    "taller than the page": scene(TABLE, height=2 * LEFT + 20),
    "furniture crowds": scene(Paragraph("One."), header="Tides", margin=20),
    "marker touches": scene(Items((("iii.", "One."),), hang=1.0)),
    "too far apart": scene(Paragraph("one two", tweaks=(Tweak(0, pins=((1, 90.0),)),))),
    f"more than {MOST_PAGES} pages": scene(*[Paragraph("One."), ColumnBreak()] * (MOST_PAGES + 1)),
    f"over {MOST_CHARACTERS:,} characters": scene(*[Paragraph("word " * 3000)] * 14),
}


@pytest.mark.parametrize("reason", UNREADABLE)
def test_an_unreadable_or_oversized_scene_is_refused(reason):
    with pytest.raises(UnreadableScene, match=reason):
        typeset(UNREADABLE[reason])
    assert not is_readable(UNREADABLE[reason])


def test_the_largest_number_of_pages_is_accepted():
    assert len(typeset(scene(*[Paragraph("One."), ColumnBreak()] * MOST_PAGES))[0]) == MOST_PAGES


@pytest.mark.parametrize(
    "large",
    [
        scene(Paragraph("a" * 20_001)),
        scene(Table((("a", "b"),) * 101)),
        scene(Paragraph("a"), columns=7),
        scene(Paragraph("a"), height=2001),
        scene(Paragraph("a"), style=Style(Font(size=73))),
    ],
)
def test_a_saved_scene_past_a_limit_does_not_load(large):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(msgspec.json.encode(large), type=Scene)
