"""Each fault gives its own finding and no other; each harmless difference gives none."""

import pytest

from gauntlet_contract.document import Block, Cell, Document, Join, Kind, Page
from gauntlet_generators.truth import Break, Line, Passage, Truth
from pdfgauntlet.checks import CHECKS, judge
from pdfgauntlet.checks.model import Capability, Status
from pdfgauntlet.extractors.model import Format
from pdfgauntlet.extractors.output import read_output

MARKDOWN = set(Capability) - {Capability.LINKS, Capability.BOXES}
LEFT, RIGHT = (72, 72, 290, 84), (320, 72, 540, 84)


def line(text, box=LEFT, page=1, **fields):
    return Line(text, page, box, **fields)


def passage(kind, *lines, **fields):
    return Passage(kind, tuple(line(each) if isinstance(each, str) else each for each in lines), **fields)


def table(*rows):
    cells = (Cell(r, c, text) for r, row in enumerate(rows) for c, text in enumerate(row) if text)
    return Passage(Kind.TABLE, cells=tuple(cells))


TRUTH = Truth(
    (
        passage(Kind.FURNITURE, "Pump manual"),
        passage(Kind.HEADING, "The valve"),
        passage(
            Kind.PARAGRAPH,
            line("The valve must stay closed until the “first” lamp is bright-", joins=(Join.DEHYPHENATE,)),
            line("er than the second.¹ It is a well-", joins=(Join.HYPHEN_KEEP,)),
            line("known fault of pre- and post-war pumps that they", ends_at=Break.COLUMN),
            line("leak when cold, and the office that sells them does", RIGHT, ends_at=Break.PAGE),
            line("not say so.", page=2),
        ),
        passage(Kind.FOOTNOTE, "Lamps dim with age.", marker="1", floats=True),
        passage(Kind.FIGURE_TEXT, "1"),
        passage(Kind.FIGURE_TEXT, "0.5"),
        table(("Part", "Old", "New"), ("Seal ring", "12", "5"), ("Pin", "", "125"), ("Cap", "-12", "–")),
        passage(Kind.LIST_ITEM, "Drain the tank", marker="1."),
        passage(Kind.LIST_ITEM, "Lift the cover", marker="2."),
        passage(Kind.PARAGRAPH, "Nobody should stand under the hoist."),
    )
)
TABLE = "| Part | Old | New |\n|---|---|---|\n| Seal ring | 12 | 5 |\n| Pin | | 125 |\n| Cap | -12 | – |"
LAST = "Nobody should stand under the hoist."
RIGHT_ANSWER = f"""# The valve

The valve must stay closed until the “first” lamp is brighter than the second.1 It is a well-known fault of pre- and \
post-war pumps that they leak when cold, and the office that sells them does not say so.

1 Lamps dim with age.

{TABLE}

1. Drain the tank
2. Lift the cover

{LAST}
"""


def outcomes(markdown, truth=TRUTH, capabilities=MARKDOWN):
    document, _ = read_output(markdown.encode(), Format.MARKDOWN)
    return {outcome.check: outcome for outcome in judge(truth, document, capabilities)}


def with_status(results, status):
    return {name for name, outcome in results.items() if outcome.status is status}


def changed(old, new):
    assert old in RIGHT_ANSWER
    return RIGHT_ANSWER.replace(old, new, 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("“first”", '"ﬁrst"'),
        ("second.1", "second. 1"),
        ("second.1", "second.[^1]"),
        ("second.1", "second."),
        ("brighter", "bright\u00ader"),
        ("brighter", "bright\u00ad\ner"),
        ("stay closed", "stay\nclosed"),
        ("2. Lift", "1. Lift"),
        ("2. Lift the cover", "2. Lift the cover ........"),
        (f"2. Lift the cover\n\n{LAST}", f"```\n2. Lift the cover\n\n{LAST}\n```"),
        ("# The valve", "Pump manual\n\n### The valve"),
        (LAST, f"{LAST}\n\nPump manual\n\nPump manual"),
        (LAST, f"{LAST}\n\n1 0.5"),
        (LAST, f"{LAST}\n\n| 1 |\n|---|\n| 0.5 |"),
        ("1. Drain the tank\n2. Lift", "(1) Drain the tank\n(2) Lift"),
        (TABLE, TABLE.replace("\n|", "\n| |").replace("| Part", "| | Part").replace("| |---", "|---|---")),
    ],
)
def test_harmless_differences_fail_nothing(old, new):
    results = outcomes(changed(old, new))
    assert with_status(results, Status.PASS) == results.keys() - {"linked-not-merged", "boxes-hold-text"}


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        ("must stay", "stay", "no-lost-words"),
        ("must stay", "mast stay", "no-lost-words"),
        ("cold,", "cold", "no-lost-words"),
        ("| 125 |", "| 126 |", "no-lost-words"),
        ("| Pin | | 125 |\n", "", "no-lost-words"),
        ("2. Lift", "- Lift", "no-lost-words"),
        (LAST, "", "no-lost-words"),
        ("must stay", "must must stay", "no-doubled-words"),
        (LAST, f"{LAST}\n\n{LAST}", "no-doubled-words"),
        (LAST, f"{LAST}\n\nOldNew 125 Seal ring", "no-doubled-words"),
        ("stay closed until the", "stay stay closed until until the", "no-doubled-words"),
        ("must stay", "must ... stay", "no-invented-words"),
        ("must stay", "must never stay", "no-invented-words"),
        ("must stay", "must \ufffd stay", "no-invented-words"),
        ("must stay", "muststay", "words-intact"),
        ("must stay", "mu st stay", "words-intact"),
        ("The valve\n\nThe valve must", "Thevalve\n\nThe valvemust", "words-intact"),
        ("second.1 It", "second.1It", "words-intact"),
        ("second.1 It", "second.It", "words-intact"),
        ("pre- and", "preand", "words-intact"),
        ("post-war", "postwar", "words-intact"),
        ("| -12 |", "| 12 |", "words-intact"),
        ("stay closed", "closed stay", "reading-order"),
        ("1. Drain the tank\n2. Lift the cover", "2) Lift the cover\n\n1. Drain the tank", "reading-order"),
        (LAST, "| Nobody | should | stand |\n|---|---|---|\n| under | the | hoist. |", "no-false-table"),
        ("– |\n\n1. Drain the", "– |\n| 1. | Drain | |\n\nthe", "no-false-table"),
        (TABLE, "Part Old New Seal ring 12 5 Pin 125 Cap -12 –", "no-missed-table"),
        (TABLE, "Part Seal ring Pin Cap\n\nOld 12 -12\n\nNew 5 125 –", "no-missed-table"),
        ("| Pin | | 125 |", "| Pin | 125 | |", "table-cells"),
        ("| 12 | 5 |", "| 5 | 12 |", "table-cells"),
        ("| 12 | 5 |", "| 12 5 | |", "table-cells"),
        ("| Seal ring | 12 | 5 |", "| Seal | 12 | 5 |\n| ring | | |", "table-cells"),
        ("| Cap | -12 | – |", "\nCap -12 –", "table-cells"),
        ("| -12 | – |", "| -12 | |", "table-cells"),
        ("stay closed", "stay\n\nclosed", "no-split-paragraph"),
        ("they leak", "they\n\nleak", "no-missed-link"),
        ("does not", "does\n\nnot", "no-missed-page-link"),
        ("# The valve\n\n", "The valve ", "no-false-link"),
        ("so.\n\n1 Lamps", "so. 1 Lamps", "no-false-link"),
        (LAST, f"{LAST} 0.5", "no-false-link"),
        ("does not", "does Pump manual not", "no-false-link"),
        ("brighter", "bright-er", "hyphen-join"),
        ("brighter", "bright- er", "hyphen-join"),
        ("brighter", "bright\ufffeer", "hyphen-join"),
        ("well-known", "wellknown", "hyphen-join"),
    ],
)
def test_one_fault_gives_one_finding(old, new, check):
    results = outcomes(changed(old, new))
    assert with_status(results, Status.FAIL) == {check}
    assert len(results[check].findings) == 1


def test_a_finding_reads_like_a_bug_report():
    (finding,) = outcomes(changed("well-known", "wellknown"))["hyphen-join"].findings
    assert finding.expected == '"well-known"'
    assert finding.got.startswith('"wellknown" in "')
    assert (finding.page, finding.boxes) == (1, (LEFT,))


def test_a_quoted_place_shows_where_blocks_and_cells_end():
    (finding,) = outcomes(changed("| Cap | -12 |", "| | -12 |"))["no-lost-words"].findings
    assert finding.expected == '"Cap"'
    assert "Pin | 125 | -12 | - ¶ 1. Drain" in finding.got


def test_faults_with_one_cause_are_one_finding_whose_size_counts_them():
    (finding,) = outcomes(changed("must stay closed", "muststayclosed").replace("the hoist", "thehoist"))[
        "words-intact"
    ].findings
    assert (finding.expected, finding.size) == ('"must stay"', 3)
    assert finding.got.endswith("and 2 more like it")


def test_blocks_with_nothing_between_them_fail_a_tool_that_promises_no_paragraphs():
    results = outcomes(changed("# The valve\n\n", "The valve"), capabilities={Capability.TEXT})
    assert with_status(results, Status.FAIL) == {"words-intact"}


@pytest.mark.parametrize(
    ("answer", "check"),
    [
        ("Most storms.of winter", "words-intact"),
        ("winter Most ofstorms.", "words-intact"),
        ("MostMost of winter storms.", "no-doubled-words"),
    ],
)
def test_words_that_touch_are_not_lost(answer, check):
    truth = Truth((passage(Kind.PARAGRAPH, "Most of winter storms."),))
    assert with_status(outcomes(answer, truth, {Capability.TEXT}), Status.FAIL) == {check}


def test_a_word_that_touches_a_footnote_mark_is_not_lost():
    truth = Truth((passage(Kind.PARAGRAPH, "It is granite.¹ Fishermen", "know it well."),))
    results = outcomes("know it well. It is granite.1Fishermen", truth, {Capability.TEXT})
    assert with_status(results, Status.FAIL) == {"words-intact"}


def test_the_bracket_of_a_label_is_not_invented():
    truth = Truth((passage(Kind.PARAGRAPH, LAST), passage(Kind.LIST_ITEM, "Drain the tank", marker="(a)")))
    assert with_status(outcomes(f"{LAST}(a) Drain the tank", truth), Status.FAIL) == {"no-false-link"}


def test_a_running_header_is_not_taken_apart_for_words_that_the_body_lost():
    truth = Truth((passage(Kind.FURNITURE, "Notes from the valley"), passage(Kind.PARAGRAPH, "Seed from the best.")))
    results = outcomes("Notes from the valley\n\nSeed best.", truth)
    assert with_status(results, Status.FAIL) == {"no-lost-words"}


def test_a_footnotes_number_is_not_a_dropped_tick():
    truth = Truth((passage(Kind.FIGURE_TEXT, "3"), passage(Kind.FOOTNOTE, LAST, marker="3")))
    assert not with_status(outcomes(f"3 {LAST}", truth), Status.FAIL)


@pytest.mark.parametrize(("between", "failing"), [("\n\n* * *\n\n", set()), (r" \* \* \* ", {"no-false-link"})])
def test_an_ornament_may_become_a_rule_but_not_part_of_a_paragraph(between, failing):
    truth = Truth(tuple(passage(Kind.PARAGRAPH, text) for text in ("The key is lost.", "* * *", LAST)))
    assert with_status(outcomes(f"The key is lost.{between}{LAST}", truth), Status.FAIL) == failing


def test_empty_output_passes_nothing():
    results = outcomes("")
    assert with_status(results, Status.FAIL) == {"no-lost-words"}
    assert not with_status(results, Status.PASS)


def test_a_hidden_check_is_blocked():
    results = outcomes(changed(TABLE, "Part Old New Seal ring 12 5 Pin 125 Cap -12 –"))
    assert with_status(results, Status.BLOCKED) == {"table-cells", "reading-order"}


def test_a_tool_is_judged_only_on_what_it_declares():
    tables_only = outcomes(TABLE, capabilities={Capability.TABLES})
    assert with_status(tables_only, Status.PASS) == {"no-false-table", "no-missed-table", "table-cells"}
    assert len(with_status(tables_only, Status.UNSUPPORTED)) == len(CHECKS) - 3
    short = outcomes(TABLE.replace("| Pin | | 125 |\n", ""), capabilities={Capability.TABLES})
    assert with_status(short, Status.FAIL) == {"table-cells"}


def test_interleaved_columns_are_an_order_fault_alone():
    truth = Truth(
        (
            passage(Kind.PARAGRAPH, "The north gate opens at dawn and", "the ferry leaves an hour later."),
            passage(Kind.PARAGRAPH, "The south gate is kept shut while", "the river runs above the mark."),
        )
    )
    rows = zip(*(each.lines for each in truth.passages), strict=True)
    results = outcomes(" ".join(f"{left.text} {right.text}" for left, right in rows), truth)
    assert with_status(results, Status.FAIL) == {"reading-order"}
    assert results["no-false-link"].status is Status.BLOCKED


@pytest.mark.parametrize("answer", ["It is co-operative. So it goes.", "It is cooperative.\n\nSo it goes."])
def test_what_the_page_leaves_open_passes_either_way(answer):
    lines = line("It is co-", joins=(Join.HYPHEN_KEEP, Join.DEHYPHENATE)), line("operative.", may_part=True)
    one = Truth((passage(Kind.PARAGRAPH, *lines, "So it goes."),))
    two = Truth((passage(Kind.PARAGRAPH, *lines), passage(Kind.PARAGRAPH, "So it goes.", may_continue=True)))
    for truth in one, two:
        assert {outcome.status for outcome in outcomes(answer, truth).values()} == {Status.PASS, Status.UNSUPPORTED}


@pytest.mark.parametrize(
    "header",
    [
        "| Site | Sales | |\n|---|---|---|\n| | May | June |",
        "| | | Sales |\n|---|---|---|\n| Site | May | June |",
        "| Site | Sales | Sales |\n|---|---|---|\n| Site | May | June |",
        "| Site | Sales May | June |\n|---|---|---|",
    ],
)
def test_any_cell_of_a_span_may_hold_its_text(header):
    cells = [Cell(0, 0, "Site", rowspan=2), Cell(0, 1, "Sales", colspan=2), Cell(1, 1, "May"), Cell(1, 2, "June")]
    cells += [Cell(2, 0, "Leeds"), Cell(2, 1, "4"), Cell(2, 2, "7")]
    results = outcomes(f"{header}\n| Leeds | 4 | 7 |", Truth((Passage(Kind.TABLE, cells=tuple(cells)),)))
    assert {outcome.status for outcome in results.values()} == {Status.PASS}


def test_a_partial_truth_allows_other_text():
    truth = Truth((passage(Kind.PARAGRAPH, LAST),), complete=False, only=("no-lost-words", "no-false-table"))
    results = outcomes(RIGHT_ANSWER, truth)
    assert with_status(results, Status.PASS) == results.keys() == {"no-lost-words", "no-false-table"}


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (f"Stand under the lamp.\n\n{LAST}\n\nunder the hoist", Status.PASS),
        (f"{LAST}\n\n{TABLE}\n\n{LAST}", Status.FAIL),
        (LAST.replace("stand", "stand stand"), Status.FAIL),
    ],
)
def test_a_partial_truth_may_say_that_its_text_is_printed_once(answer, status):
    truth = Truth((passage(Kind.PARAGRAPH, LAST),), complete=False, only=("no-doubled-words",))
    assert outcomes(answer, truth)["no-doubled-words"].status is status


SEAM = Truth(
    (
        passage(Kind.PARAGRAPH, line("The day is", ends_at=Break.COLUMN), line("warmer than before.", RIGHT)),
        passage(Kind.FIGURE_TEXT, "1"),
        passage(Kind.FIGURE_TEXT, "0.5"),
    )
)


def chain(name, *fragments, kind=Kind.PARAGRAPH):
    blocks = [Block(f"{name}{index}", kind, text, box) for index, (text, box) in enumerate(fragments)]
    for index in range(1, len(blocks)):
        blocks[index - 1].next = blocks[index].id
        blocks[index].prev, blocks[index].join = blocks[index - 1].id, Join.SPACE
    return blocks


WHOLE = chain("a", ("The day is", LEFT), ("warmer than before.", RIGHT))


@pytest.mark.parametrize(
    ("blocks", "failing"),
    [
        (WHOLE, set()),
        (chain("a", ("The day is warmer than before.", LEFT)), {"linked-not-merged"}),
        (chain("a", ("The day is", LEFT), ("warmer than before.", LEFT)), {"boxes-hold-text"}),
        (WHOLE + chain("t", ("1", LEFT), ("0.5", RIGHT)), {"no-false-link"}),
        (chain("a", ("The day is", LEFT), ("warmer than before.", RIGHT), kind=Kind.FURNITURE), {"no-lost-words"}),
    ],
)
def test_links_and_boxes(blocks, failing):
    results = judge(SEAM, Document(pages=[Page(1, blocks)]), set(Capability))
    assert {outcome.check for outcome in results if outcome.status is Status.FAIL} == failing
