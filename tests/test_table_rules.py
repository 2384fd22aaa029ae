"""The default table rules on pages that scenes cannot describe, on what the checks leave open, and their manual."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from gauntlet_contract.document import Kind
from gauntlet_contract.grid import cells_to_rows
from gauntlet_reference.reading.content import Drawing, Font, Ink, PageContent, Word
from gauntlet_reference.tables import gates
from gauntlet_reference.tables.detection import claim_tables_and_figures
from gauntlet_reference.trace import Trace
from manual import follow

ROMAN = Font("Roman", "Serif", False, False, False)
BOLD = Font("Bold", "Serif", True, False, False)
TYPEWRITER = Font("Mono", "Mono", False, False, True)
GREY = (0.8, 0.8, 0.8)
LEFT, TOP, ADVANCE, PITCH = 50, 200, 5, 12

CATCH = """
Port        Boats    Catch
Saltby         14      260
Eastwick        9     1845
Wrackham      121       37
"""
CATCH_ROWS = [line.split() for line in CATCH.strip().splitlines()]


def x_of(column):
    return LEFT + ADVANCE * column


def page(picture, drawings=(), font=ROMAN, top=TOP):
    """Each character is half a font size wide, and one space is a word gap. A word after ! is bold.

    A line of =, or runs of them, is a level rule between the lines around it, and | is an upright rule.
    """
    words, drawings, y = [], list(drawings), top
    for line in picture.strip("\n").split("\n"):
        if "==" in line:
            drawings += [level(x_of(run.start()), x_of(run.end()), y - 8.5) for run in re.finditer("=+", line)]
            continue
        drawings += [upright(x_of(at + 0.5), y - 8.5, y + 3.5) for at, char in enumerate(line) if char == "|"]
        for word in re.finditer(r"[^\s|]+", line):
            text, face = word[0].lstrip("!"), BOLD if word[0].startswith("!") else font
            words.append(Word(text, x_of(word.start()) - 1, x_of(word.end()) + 1, y, 10, face))
        y += PITCH
    return PageContent(1, 600, 800, words, [], drawings)


def level(x0, x1, y):
    return Drawing(Ink.RULE, x0, y - 0.2, x1, y + 0.2)


def upright(x, top, bottom):
    return Drawing(Ink.RULE, x - 0.2, top, x + 0.2, bottom)


def frame(x0, top, x1, bottom):
    return [level(x0, x1, top), level(x0, x1, bottom), upright(x0, top, bottom), upright(x1, top, bottom)]


def claimed(content, kind):
    return [each for each in claim_tables_and_figures(content, Trace())[0] if each.kind is kind]


def tables(content):
    return [cells_to_rows(table.cells) for table in claimed(content, Kind.TABLE)]


def spans(content):
    (table,) = claimed(content, Kind.TABLE)
    return {c.text: (c.row, c.column, c.rowspan, c.colspan) for c in table.cells if c.rowspan * c.colspan > 1}


def labels(content):
    return sorted(label.lines[0].text for label in claimed(content, Kind.FIGURE_TEXT))


def records(content):
    claim_tables_and_figures(content, trace := Trace())
    return trace.tables


def test_a_candidate_records_its_bands_anchors_and_measures():
    (record,) = records(page(CATCH))
    assert (record.detector, record.accepted, record.bands) == ("aligned", True, [200, 212, 224, 236])
    assert [(anchor.x, anchor.bands) for anchor in record.anchors] == [(49, 4), (136, 4), (181, 4)]
    measures = [(verdict.rule, verdict.value, verdict.limit) for verdict in record.verdicts[:3]]
    assert measures == [("rows", 4, ">= 2"), ("fill-rate", 1, ">= 0.3"), ("confidence", 1, ">= 0.4")]
    assert {v.rule: v.value for v in record.verdicts}["full-lines"] == "waived by a short heading over each column"


def test_a_refused_candidate_records_all_measures_and_stops_at_the_deciding_gate():
    (record,) = records(page("Saltby     14\nEastwick    9"))
    assert not record.accepted
    assert [(verdict.rule, verdict.passed) for verdict in record.verdicts] == [
        ("rows", True),
        ("fill-rate", True),
        ("confidence", True),
        ("bare-rows", False),
    ]


LOOK_ALIKES = {
    "page-numbers": "Tides         3\nMoorings      9\nLights        9\nWeather      21\nIndex        40",
    "notation": "A       = 2 B + C\nBc      = C / 4\nC       = A - 1",
    "axis-scales": "30         6\n20         4\n10         2\n 0         0",
    "list-markers": "Author:        Ines Varga\nPlace:         Saltby\nPrinter:       Lind",
    "centred-blocks": "  Ines Varga      Tom Okafor\nMarine Station      Museum\n    Saltby         Eastwick",
}


@pytest.mark.parametrize("gate", LOOK_ALIKES)
def test_each_look_alike_is_refused_by_its_own_gate(gate):
    (record,) = records(page(LOOK_ALIKES[gate]))
    assert (record.accepted, record.verdicts[-1].rule) == (False, gate)


def test_rising_figures_under_a_heading_are_no_contents_page():
    assert len(tables(page("Chapter   Pages\n" + LOOK_ALIKES["page-numbers"]))) == 1


def test_a_listing_is_a_table_only_on_a_typewritten_page():
    listing = page("LOAD      R1      Count\nADD       R2      Step\nSTORE     R1      Total", font=TYPEWRITER)
    assert len(tables(listing)) == 1
    listing.words += page("The loop runs once for each boat.", top=100).words
    assert records(listing)[0].verdicts[-1].rule == "listing"


def test_headings_span_their_own_rules():
    picture = """
==========================================
              Home            Abroad
            ==========   =================
Port        No.   Tons   No.   Tons   Days
==========================================
Saltby       14    260     3     41      9
Eastwick      9    845    12    310     27
==========================================
"""
    assert spans(page(picture)) == {"Home": (0, 1, 1, 2), "Abroad": (0, 3, 1, 3), "Port": (0, 0, 2, 1)}


def test_headings_span_one_round_of_repeated_headings():
    picture = """
            Home         Abroad
Port        No.   Tons   No.   Tons
Saltby      14    260    3     41
Eastwick    9     845    12    310
"""
    assert spans(page(picture)) == {"Home": (0, 1, 1, 2), "Abroad": (0, 3, 1, 2), "Port": (0, 0, 2, 1)}


def test_a_heading_spans_what_it_is_centred_over():
    picture = """
                       Landed
Port        Cod     Hake    Ling    Crab
Saltby       14      260       3      41
Eastwick      9      845      12     310
"""
    assert spans(page(picture)) == {"Landed": (0, 1, 1, 4), "Port": (0, 0, 2, 1)}


def test_cells_span_where_a_grid_leaves_a_rule_out():
    picture = """
===========================
| Coast | Port     | Boats|
===========================
| North | Saltby   |   14 |
        ===================
|       | Eastwick |    9 |
===========================
| West  | Wrackham |  121 |
===========================
| Total            |  144 |
===========================
"""
    assert spans(page(picture)) == {"North": (1, 0, 2, 1), "Total": (4, 0, 1, 2)}


def test_a_caption_and_a_note_in_the_frame_stay_out_of_the_grid():
    picture = """
=======================
| Table 1. Boats      |
=======================
| Port      |   Boats |
=======================
| Saltby    |      14 |
=======================
| Eastwick  |       9 |
=======================
| Source: a count     |
=======================
"""
    assert tables(page(picture)) == [[["Port", "Boats"], ["Saltby", "14"], ["Eastwick", "9"]]]


def test_leaders_are_left_out_of_cells_and_an_ellipsis_is_a_value():
    picture = """
Port             Boats   Crew
Saltby . . . . . .  14     52
Eastwick.........    9    ...
Wrackham .......   121    408
"""
    assert tables(page(picture))[0][1:] == [
        ["Saltby", "14", "52"],
        ["Eastwick", "9", "..."],
        ["Wrackham", "121", "408"],
    ]


def test_a_range_broken_after_its_dash_is_one_cell():
    picture = "!Age      !Range\nYoung     (6.1–\n          10.9)\nMiddle    (37.2–\n          44.6)\nOld       (1–2)"
    assert [row[1] for row in tables(page(picture))[0]] == ["Range", "(6.1–\n10.9)", "(37.2–\n44.6)", "(1–2)"]


@pytest.mark.parametrize("head", ["12                   Ports\n\n", "Survey               Ports\n" + "=" * 90 + "\n"])
def test_a_running_head_is_no_header(head):
    assert tables(page(head + CATCH.lstrip(), top=40)) == [CATCH_ROWS]


def test_boxes_joined_by_lines_are_no_grid():
    boxes = [
        *frame(45, 190, 100, 206),
        *frame(145, 190, 200, 206),
        *frame(75, 226, 130, 242),
        *frame(175, 226, 230, 242),
    ]
    lines = [level(100, 145, 198), upright(90, 206, 226), upright(190, 206, 226)]
    content = page("Board               Audit\n\n\n      Pilots              Clerks", boxes + lines)
    assert "boxed" not in [record.detector for record in records(content)]
    assert not tables(content)


def test_stacked_bars_take_their_labels():
    bars = [
        Drawing(Ink.FILL, x, top, x + 40, bottom, colour)
        for x, middle, head in ((45, 215, 185), (95, 230, 170), (145, 205, 150))
        for top, bottom, colour in ((head, middle, GREY), (middle, 260, (0.5, 0.5, 0.5)))
    ]
    content = page("  12        31        44\n\n\n\n  30        17        52", bars)
    assert not tables(content)
    assert labels(content) == ["12", "17", "30", "31", "44", "52"]


def test_a_picture_takes_its_labels_and_leaves_its_caption():
    content = page("      Quay\n\n\n\n\n\nFigure 1. The harbour", [Drawing(Ink.IMAGE, 50, 170, 250, 260)])
    assert labels(content) == ["Quay"]


@pytest.mark.parametrize("box", [(0, 0, 600, 800), (40, 185, 190, 245)], ids=["scan", "backdrop"])
def test_a_picture_behind_a_table_hides_nothing(box):
    assert tables(page(CATCH, [Drawing(Ink.IMAGE, *box)])) == [CATCH_ROWS]


def test_ticks_need_no_drawing_but_equal_steps():
    assert labels(page("30\n\n20\n\n10\n\n 0")) == ["0", "10", "20", "30"]
    assert labels(page("31\n\n20\n\n15\n\n 0")) == []


def test_no_word_is_lost_or_doubled_on_any_page():
    tokens = ["12", "3.5", "2019", "Port", "!Total", "and", "$", "•", "(a)", ".", "....", "–", "Table 1.", "|", "so on"]
    kinds = Counter()
    for seed in range(400):
        chance = random.Random(seed)
        width, columns = chance.randint(6, 12), chance.randint(1, 5)
        cells = lambda: (chance.choice(tokens[: chance.choice((2, 5, 15))]) for _ in range(columns))  # noqa: B023, E731
        lines = [
            "=" * chance.randint(2, width * columns)
            if chance.random() < 0.2
            else "".join((cell * (chance.random() < 0.8)).ljust(width) for cell in cells())
            for _ in range(chance.randint(1, 12))
        ]
        content = page("\n".join(lines), frame(45, 190, x_of(width * columns), 300) * (seed % 3 == 0))
        fragments, _, rest = claim_tables_and_figures(content, Trace())
        texts = [part.text for each in fragments for part in (*each.cells, *each.lines)] + [w.text for w in rest]
        shown = "".join(word.text for word in content.words)
        assert Counter(re.sub(r"[\s.]", "", "".join(texts))) == Counter(shown.replace(".", "")), seed
        for table in fragments:
            slots = [(c.row + r, c.column + k) for c in table.cells for r in range(c.rowspan) for k in range(c.colspan)]
            assert len(slots) == len(set(slots)), seed
        kinds.update(each.kind for each in fragments)
    assert kinds[Kind.TABLE] > 50


def test_the_manual_lists_every_gate_with_its_limit():
    manual = (Path(__file__).parents[1] / "docs" / "rules-tables.md").read_text("utf-8")
    on_the_page = gates.unlike_listings([]), gates.apart_from([]), gates.outside_paragraphs([])
    every = *gates.MEASURES, *gates.BOXED_GATES, *gates.OPEN_GATES, *on_the_page
    assert re.findall(r"^\| `([a-z-]+)` \| ([<>]=? [\d.]+) \|", manual, re.M) == [(g.rule, g.limit) for g in every]


def test_the_manuals_example(capsys):
    assert follow("rules-tables.md", capsys) == 1
