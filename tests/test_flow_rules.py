"""The default layout and flow rules on pages that scenes cannot describe, and the examples of their manual."""

import re
from pathlib import Path

import pytest

from gauntlet_contract.chains import chain_text, lead_into, walk
from gauntlet_contract.document import Kind, Problem
from gauntlet_reference.default import DEFAULT
from gauntlet_reference.flow import lexicon
from gauntlet_reference.flow.hyphens import HYPHEN_RULES, join_mode
from gauntlet_reference.flow.spelling import Spelling
from gauntlet_reference.pipeline import lay_out_page, layouts_to_document
from gauntlet_reference.reading.content import Font, PageContent, Word
from gauntlet_reference.trace import Trace

MANUAL = (Path(__file__).parent.parent / "docs" / "rules-flow.md").read_text("utf-8")
ROMAN = Font("Roman", "Serif", False, False, False)
BOLD = Font("Bold", "Serif", True, False, False)
ITALIC = Font("Italic", "Serif", False, True, False)
TYPEWRITER = Font("Mono", "Mono", False, False, True)

OPENING = """The ferry leaves the north quay at seven and
calls at each of the islands in turn, unless
the wind is strong enough to close the outer
harbour, in which case the mail is taken to"""
REST = """the airstrip and flown across later in the
day, together with anyone who cannot wait."""


def text(lines, y, x=100, font=ROMAN, size=10):
    """Every character is half a font size wide. A word between stars is bold."""
    words = []
    for row, line in enumerate(lines.split("\n")):
        for word in re.finditer(r"\S+", line):
            left, right = (x + at * size / 2 for at in word.span())
            face = BOLD if word[0].startswith("*") else font
            words.append(Word(word[0].strip("*"), left, right, y + 1.2 * size * row, size, face))
    return words


def page(number, *texts, problem=None):
    return PageContent(number, 600, 800, [word for words in texts for word in words], [], [], problem=problem)


def read(*pages, trace=None):
    trace = trace or Trace()
    return layouts_to_document([lay_out_page(each, DEFAULT, trace) for each in pages], DEFAULT, trace)


def blocks(*pages):
    return [(chain[0].kind, chain_text(chain)) for chain in walk(read(*pages))]


def prose(*parts):
    return Kind.PARAGRAPH, " ".join(" ".join(parts).split())


def test_the_two_ends_of_a_header_are_not_linked():
    ends = text("Works handbook", 60), text("Second edition", 60, x=430)
    layout = lay_out_page(page(1, *ends), DEFAULT, Trace())
    blocks = layouts_to_document([layout], DEFAULT, Trace()).blocks()
    assert [(block.text, block.next) for block in blocks] == [("Works handbook", None), ("Second edition", None)]


def test_a_paragraph_goes_on_over_the_page():
    assert blocks(page(1, text(OPENING, 100)), page(2, text(REST, 100))) == [prose(OPENING, REST)]


@pytest.mark.parametrize("between", [[], [page(2, problem=Problem.NO_TEXT_LAYER)]], ids=["left out", "unreadable"])
def test_nothing_links_over_a_page_that_was_not_read(between):
    assert blocks(page(1, text(OPENING, 100)), *between, page(3, text(REST, 100))) == [prose(OPENING), prose(REST)]


def test_a_blank_page_does_not_cut_a_paragraph():
    assert blocks(page(1, text(OPENING, 100)), page(2), page(3, text(REST, 100))) == [prose(OPENING, REST)]


@pytest.mark.parametrize("x", [70, 350])
def test_line_numbers_are_furniture(x):
    lines = "\n".join([OPENING, REST.upper().capitalize(), REST])
    found = blocks(page(1, text(lines, 100), text("\n".join(map(str, range(11, 19))), 100, x=x, size=10)))
    assert " ".join(words for kind, words in found if kind is Kind.PARAGRAPH) == prose(lines)[1]
    assert [words for kind, words in found if kind is Kind.FURNITURE] == [str(n) for n in range(11, 19)]


def test_the_numbers_of_a_list_are_kept():
    lines = "\n".join(f"{n}  Check the seal of valve {'x' * n}" for n in range(1, 10))
    assert all(f"{n} Check" in read(page(1, text(lines, 100))).to_text().replace("\t", " ") for n in range(1, 10))


def test_a_listing_keeps_its_lines_and_indents():
    code = "def sail(wind):\n    if wind > 7:\n        return None\n\n    return 'ferry'"
    found = blocks(page(1, text(OPENING, 100), text(code, 165, x=120, font=TYPEWRITER), text(REST, 245)))
    assert found == [prose(OPENING), (Kind.CODE, code), prose(REST)]


def test_typewritten_prose_is_no_listing():
    assert blocks(page(1, text(f"{OPENING}\n{REST}", 100, font=TYPEWRITER))) == [prose(OPENING, REST)]


@pytest.mark.parametrize(
    ("line", "font", "size", "kind"),
    [
        ("Winter sailings", ROMAN, 12, Kind.HEADING),
        ("Winter sailings", BOLD, 9, Kind.HEADING),
        ("II. WINTER SAILINGS", ROMAN, 10, Kind.HEADING),
        ("B. Winter sailings", ITALIC, 10, Kind.HEADING),
        ("B. Winter sailings", ROMAN, 10, Kind.LIST_ITEM),
        ("Winter sailings", ITALIC, 10, Kind.PARAGRAPH),
        ("DO NOT FEED THE GULLS.", ROMAN, 10, Kind.PARAGRAPH),
        ("Dear passengers,", BOLD, 10, Kind.PARAGRAPH),
        ("Figure 2. Winter sailings", BOLD, 10, Kind.CAPTION),
        ("Figure 2 shows the sailings.", ROMAN, 10, Kind.PARAGRAPH),
    ],
)
def test_the_kind_of_a_line_above_prose(line, font, size, kind):
    assert blocks(page(1, text(line, 75, font=font, size=size), text(OPENING, 100)))[0][0] is kind


def test_headings_rank_by_size_and_then_by_number():
    headings = [text("Ferries", 40, size=16), text("2 Routes", 62, font=BOLD), text("2.1 North", 82, font=BOLD)]
    assert [block.level for block in read(page(1, *headings, text(OPENING, 100))).blocks()] == [1, 2, 3, None]


def test_a_typewriter_o_is_a_bullet():
    items = [*text("o\no", 100, font=TYPEWRITER), *text("Life jackets\nSpare rope", 100, x=115)]
    assert blocks(page(1, items)) == [(Kind.LIST_ITEM, "Life jackets"), (Kind.LIST_ITEM, "Spare rope")]


def test_contents_entries_stay_apart():
    entries = ["Routes and fares . . . . . . . . . . 3", "summer timetable . . . . . . . . . . 9"]
    assert blocks(page(1, text("\n".join(entries), 100))) == [prose(entry) for entry in entries]


@pytest.mark.parametrize(("word", "count"), [("Freight", 1), ("*Freight*", 2)])
def test_a_bold_word_after_a_stop_opens_a_paragraph(word, count):
    justified = "Boats go out at six and are back by noon, in\nall but the worst of the winter weather, and\n"
    first = text(justified + "tickets are sold on board by the deck hands.", 100)
    second = text(f"{word} is carried on the open deck, under a\nsheet.", 100)
    assert len(blocks(page(1, first), page(2, second))) == count


def test_every_verdict_has_a_limit_and_a_place_in_the_manual():
    read(page(1, text(OPENING, 100)), page(2, text(REST, 100)), trace=(trace := Trace()))
    (seam,) = trace.seams
    names = [verdict.rule for verdict in (*seam.vetoes, *seam.signals) if verdict.limit]
    assert re.findall(r"^\| `([a-z-]+)` \|", MANUAL.partition("## Hyphens")[0].partition("## Links")[2], re.M) == names


HYPHEN_EXAMPLES = re.findall(r"^\| `(\w+)` \|[^|]*\| `(.+?)` `(.+?)` \| `(.+?)` \|$", MANUAL, re.M)


def test_the_manual_lists_the_hyphen_rules_in_order():
    assert re.findall(r"^\| `(\w+)` \|", MANUAL.partition("## Hyphens")[2], re.M) == [r.__name__ for r in HYPHEN_RULES]


@pytest.mark.parametrize(
    ("line", "following", "joined"),
    [
        *(example[1:] for example in HYPHEN_EXAMPLES),
        ("2-(1-methyl)-", "substituted", "2-(1-methyl)-substituted"),
        ("thous-", "and", "thousand"),
        ("INTER-", "NATIONAL", "INTERNATIONAL"),
        ("time -", "a", "time - a"),
        ("time—", "a", "time—a"),
        ("time —", "a", "time — a"),
        ("/usr/", "bin", "/usr/bin"),
        ("渡し船は", "七時に", "渡し船は七時に"),
    ],
)
def test_how_two_lines_join(line, following, joined):
    assert lead_into(line, join_mode(Spelling([]), line, following)) + following == joined


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "it", "pt", "nl", "ru"])
def test_the_word_list_is_searched_as_if_it_were_parsed(language):
    import json

    counts = json.loads(lexicon._entries(language))
    words = list(counts)
    assert all(lexicon.frequency(word, language) == counts[word] for word in [*words[::997], words[-1]])
    assert not any(lexicon.is_word(word, language) for word in ("", "qqqq", "\U0010ffff", 'a"b'))
