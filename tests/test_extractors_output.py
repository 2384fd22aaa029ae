"""The normaliser: equal spellings give equal Documents, and no bytes give anything worse than invalid-output."""

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from gauntlet_contract.chains import chain_text, walk
from gauntlet_contract.document import Block, Cell, Document, Join, Kind, Page
from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors.model import Failure, Format
from pdfgauntlet.extractors.output import read_output

FIXED = settings(
    max_examples=300,
    deadline=None,
    database=None,
    derandomize=False,
    phases=[Phase.generate, Phase.shrink],
    suppress_health_check=list(HealthCheck),
)
GRID = [(0, 0, "Part"), (0, 1, "Mass"), (1, 0, "bolt"), (1, 1, "4")]
SEAM = """<div id="p3-f0" data-flow-next="p3-f1">The day is bright-</div>
<div id="p3-f1" data-flow-prev="p3-f0" data-continuation
     data-flow-join="dehyphenate">er than yesterday.</div>"""


def read(text, output=Format.AUTO):
    return read_output(text.encode(), output)[0]


def outline(document):
    """Each chain's text after its marker, and each table's cells."""
    return [
        [(cell.row, cell.column, cell.text) for cell in chain[0].cells]
        or f"{chain[0].marker} {chain_text(chain)}".strip()
        for chain in walk(document)
    ]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**Shut** _the_ `valve` ~~now~~", ["Shut the valve now"]),
        ("<b>Shut</b> the <span class='a>b'>val</span>ve<sup>2</sup>", ["Shut the valve2"]),
        ("2\\*3 &amp; 4&#42;5&nbsp;m, snake_case_name, R&D", ["2*3 & 4*5 m, snake_case_name, R&D"]),
        ("[the manual](http://a.example) ![chart](a.png)<http://b.example>", ["the manual http://b.example"]),
        ("one\ntwo  \nthree\\\nfour<br>five<BR />\nsix", ["one\ntwo\nthree\nfour\nfive\nsix"]),
        ("\ufeff# One\r\n\r\ntwo\r\nthree\rfour", ["One", "two\nthree\nfour"]),
        ("if a <limit and b> 0, <valve> shuts", ["if a <limit and b> 0, <valve> shuts"]),
        ("<valve>\nshuts", ["<valve>\nshuts"]),
        ("one\n\n-----\n\n\ftwo\n\fthree\ffour", ["one", "two\nthree\nfour"]),
        ("one <!-- a --> two\n\n<!-- b\n\nc -->**three**<!-- d -->", ["one two", "three"]),
        ("one\n<!-- page 2 -->\ntwo", ["one", "two"]),
        ("7) seven\n3) three\n   - inner\n\n     more\n\n- 10", ["7) seven", "3) three", "- inner", "more", "- 10"]),
        ("* " * 18 + "A ticket\n\n* * * * *", ["* " * 18 + "A ticket"]),
        ("2019.\n\n0. zero", ["2019.", "0. zero"]),
        ("> quoted\n> > deeper\n\n```\na *b*\n```\n\n    **indented**", ["quoted", "deeper", "a *b*", "indented"]),
        ("[1]: Smith\n\nvalve[^2]\n\n[^2]: Brass.", ["[1]: Smith", "valve2", "2 Brass."]),
        ("<div align=center>\n\n**Title**\n\n</div>", ["Title"]),
        ('Send\n\n```\n{"version": 2}\n```', ["Send", '{"version": 2}']),
        ('Set\n\n{"version": 2}', ["Set", '{"version": 2}']),
        ("> one\ntwo\n> # three\nfour", ["one\ntwo", "three", "four"]),
        ("{braces} are text", ["{braces} are text"]),
        ("", []),
    ],
)
def test_markdown_keeps_the_text_and_drops_the_spelling(markdown, expected):
    assert outline(read(markdown)) == expected


@pytest.mark.parametrize(
    "table",
    [
        "| Part | Mass |\n|---|---|\n| bolt | 4 |\n",
        "Part | Mass\n:-- | --:\nbolt | 4\n",
        "|**Part**|**Mass**|\n|-|-|\n|bolt<br>|4\n",
        "| | |\n|---|---|\n| Part | Mass |\n| bolt | 4 |\n",
        "  | Part | Mass |\n  |---|---|\n  | bolt | 4 | |\n",
        "<table><thead><tr><th>Part</th><th>Mass</th></tr></thead><tr><td>bolt</td><td>4</td></tr></table>\n",
        "<TABLE>\n<TR><TD><p>Part<TD>Mass\n<TR><TD>bolt<TD><b>4</b></TABLE>\n",
        "<table>\n\n    <tr><td>\n\n**Part**\n\n</td><td>Mass</td></tr>\n\n    <tr><td>bolt<td>4</tr>\n</table>\n",
        "<table><tr><td>Part<td>Mass<tr><td><table><tr><td>bolt</table><td>4</table>\n",
    ],
)
@pytest.mark.parametrize("gap", ["\n", ""])
def test_every_spelling_of_a_table_is_one_table(table, gap):
    assert outline(read(f"Before\n{gap}{table}{gap}*After* it")) == ["Before", GRID, "After it"]


def test_a_cell_keeps_an_escaped_pipe_and_a_long_row_its_last_cell():
    assert outline(read("|a\\|b|\n|-|\n|c|d|")) == [[(0, 0, "a|b"), (1, 0, "c"), (1, 1, "d")]]


def test_spans_push_later_cells_aside():
    (table,) = read('<table><tr><td rowspan="9">a<td colspan=2>b<tr><td>c<td colspan="x">d</table>').blocks()
    assert table.cells == (Cell(0, 0, "a", rowspan=2), Cell(0, 1, "b", colspan=2), Cell(1, 1, "c"), Cell(1, 2, "d"))


def test_kinds_and_markers_are_kept():
    expected = [(Kind.HEADING, 2, ""), (Kind.LIST_ITEM, None, "4."), (Kind.PARAGRAPH, None, "")]
    for spelling in "## a\n4. b\n\nc", "<h2>a</h2><ol start=4><li><p>b</ol><p>c</p>":
        assert [(block.kind, block.level, block.marker) for block in read(spelling).blocks()] == expected


def test_plain_text_is_not_markdown():
    assert outline(read("- 10\n2*3*4  &amp;\n \n\f# <b>", Format.TEXT)) == ["- 10\n2*3*4 &amp;", "# <b>"]


@pytest.mark.parametrize(
    "html",
    [
        SEAM,
        SEAM.replace(' data-flow-next="p3-f1"', ""),
        SEAM.replace(' data-flow-prev="p3-f0"', ""),
        SEAM.replace(">The", "><p>The").replace(">er", ">\n\n    <p>er"),
        f"<!DOCTYPE html><title>T</title><style>p > b {{}}</style><script>a<b</script><main id=m>{SEAM}",
    ],
)
def test_linked_html_is_linked_not_merged(html):
    document = read(html)
    assert [block.text for block in document.blocks()] == ["The day is bright-", "er than yesterday."]
    assert outline(document) == ["The day is brighter than yesterday."]


def sample():
    first = [
        Block("h", Kind.HEADING, "Valves <b> & pumps", level=3),
        Block("a", Kind.PARAGRAPH, "A well-", next="b"),
        Block("n", Kind.FURNITURE, "12"),
    ]
    second = [
        Block("t", Kind.TABLE, cells=(Cell(0, 0, "x", colspan=2), Cell(1, 1, "y"))),
        Block("b", Kind.PARAGRAPH, "known fault", prev="a", join=Join.HYPHEN_KEEP),
        Block("i", Kind.LIST_ITEM, "an item"),
    ]
    return Document(pages=[Page(1, first), Page(2, second)])


def test_our_own_html_and_json_are_read_back():
    assert read(sample().to_html()) == read(sample().to_json()) == sample()


def test_warnings_around_json_are_skipped():
    assert read(f'Warning: {{font}} is missing\n{{"level": 30}}\n{sample().to_json()}Done.\n') == sample()


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (SEAM.replace('next="p3-f1"', 'next="p9"'), "'p9', which is not the id"),
        (SEAM + '<p id="p3-f1">again</p>', "several elements"),
        (SEAM + '<p data-flow-next="p3-f1">too</p>', "both"),
        (SEAM.replace("data-continuation", 'data-flow-next="p3-f0"'), "cycle"),
        (SEAM.replace("dehyphenate", "glue"), "allowed: space, dehyphenate, hyphen-keep"),
        (sample().to_json()[:200], "truncated"),
        (sample().to_json().replace('"next": "b"', '"next": "z"'), "does not exist"),
        ('{"version": 2, "pages": []}', "version"),
        ('{"text": "a"}', "unknown field"),
        ('[{"text": "a"}]', "Expected `object`"),
        ("<table><td colspan=99999>a</table>", "columns"),
        (">" * 50 + " a", "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_broken_output_is_invalid(output, cause):
    with pytest.raises(Failure, match=cause) as raised:
        read(output)
    assert raised.value.status is Status.INVALID_OUTPUT


def test_a_paragraph_longer_than_one_run_is_whole():
    assert outline(read("*a* bc " * 2000)) == [" ".join(["a bc"] * 2000)]


PIECES = [
    *"<>|-*_`[]()!#&\\\"'= \n\f\0a1.:{}",
    *["<table>", "</table>", "<tr>", "<td>", "</td>", "<li>", "<ol>", "</ol>", "<p>", "</div>", "<script>"],
    *["<!--", "-->", "<![", "&#", "```", "|-|-|", "[^"],
    *["\n\n", "<td rowspan=3 colspan=2>", "<p id=a data-flow-next=b>", "<div id=b data-page=2>", '{"pages":'],
]


@seed(1)
@FIXED
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode) | st.binary(), st.sampled_from(Format)
)
def test_any_bytes_give_a_document_or_invalid_output(data, output):
    try:
        document, _ = read_output(data, output)
    except Failure as failure:
        assert failure.status is Status.INVALID_OUTPUT
    else:
        assert read(document.to_json()) == document


@seed(1)
@FIXED
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from([Format.MARKDOWN, Format.HTML]))
def test_text_survives_our_own_exporters(text, output):
    text = " ".join(text.replace("\0", "").split()) or "a"
    blocks = [
        Block("p", Kind.PARAGRAPH, text),
        Block("h", Kind.HEADING, text),
        Block("t", Kind.TABLE, cells=(Cell(0, 0, text), Cell(1, 1, text))),
    ]
    exported = getattr(Document(pages=[Page(1, blocks)]), f"to_{output}")()
    assert outline(read(exported, output)) == [text, text, [(0, 0, text), (1, 1, text)]]
