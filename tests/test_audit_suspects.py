import pytest

from audit_bench import PARAGRAPHS, RIGHT, TABLE, edited, entries, side
from pdfgauntlet.audit import sections
from pdfgauntlet.audit.model import Side, Suspect, Veto
from pdfgauntlet.checks.model import Capability
from pdfgauntlet.extractors.model import Reference
from raw_pdf import RawPdf, text
from suite_cases import suite_case

WORDS = PARAGRAPHS[1].split()
AS_GRID = "|||||\n|-|-|-|-|\n" + "".join(f"| {' | '.join(WORDS[at : at + 4])} |\n" for at in range(0, len(WORDS), 4))
FAULTS = {
    "words-in-cells": (edited(PARAGRAPHS[1], AS_GRID), "prose-table", "Visitors sign the book at the gate and"),
    "cut-at-the-seam": (
        edited("The tour", "The\n\ntour"),
        "cut-paragraph",
        "when they leave. The | tour takes about an",
    ),
    "cut-in-a-column": (edited("and in a", "and\n\nin a"), "cut-paragraph", "of the yard, and | in a wet month"),
    "hyphen-kept": (
        edited("ventilation", "ventila-tion"),
        "broken-word",
        "seldom dry. The ventilation is well-known to",
    ),
    "hyphen-and-space": (edited("ventilation", "ventila-\ntion"), "broken-word", "The ventilation is"),
    "space-for-hyphen": (edited("ventilation", "ventila tion"), "broken-word", "The ventilation is"),
    "hyphen-dropped": (
        edited("as well-known", "as wellknown"),
        "broken-word",
        "is just as well-known that the keeper's",
    ),
    "page-number": (edited("copper urn.", "copper urn. 1"), "joined-debris", "from a copper urn. | 1"),
    "table-as-text": (
        edited(f"urn.\n\n{TABLE}", "urn. Part Metal Stock Bolt steel 240 Washer brass -15 Elbow copper 36\n"),
        "joined-debris",
        "from a copper urn. | Part",
    ),
    "row-of-figures": (edited("light.\n\n19", "light. 19"), "joined-debris", "Switch on the light. | 19 11 10 %"),
    "word-in-pieces": (edited("helmet", "he lmet"), "split-word", "helmet, which they"),
    "one-word-lost": (edited("seldom ", ""), "lost-words", "seldom"),
    "paragraph-lost": (edited(PARAGRAPHS[1], ""), "lost-words", "Visitors sign the book at the gate and"),
    "row-lost": (edited("| Bolt | steel | 240 |\n", ""), "lost-words", "Bolt steel 240"),
    "nothing": ("", "lost-words", "The pump room lies"),
    "word-twice": (edited("seldom", "seldom seldom"), "doubled-words", "is seldom dry"),
    "table-twice": (f"{RIGHT}\n{TABLE}", "doubled-words", "Part Metal Stock"),
    "paragraph-twice": (f"{RIGHT}\n{PARAGRAPHS[0]}", "doubled-words", "The pump room lies below the level of"),
    "line-twice": (
        edited("helmet,", "helmet, which they hand back when they leave. The helmet,"),
        "doubled-words",
        "hand",
    ),
}
HARMLESS = {
    "right": RIGHT,
    "page-number-apart": RIGHT + "\n1\n",
    "soft-line-breaks": edited("and in a", "and\nin a"),
    "soft-hyphen": edited("ventilation", "ventila\u00adtion"),
    "emphasis-and-quotes": edited("keeper's $5 lamp", "**keeper’s** \\$5 _lamp_"),
    "cut-after-a-sentence": edited("dry. The", "dry.\n\nThe"),
    "another-order": f"{TABLE}\n{edited(TABLE, '')}",
    "bullets-for-numbers": edited("1. Unlock", "- Unlock").replace("2. Switch", "- Switch"),
}


@pytest.mark.parametrize(("output", "kind", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_one_suspect_that_names_its_place(output, kind, words):
    (suspect,) = entries(output)
    assert (suspect.kind, suspect.page) == (kind, 1)
    assert words in suspect.text and suspect.places[0].boxes


@pytest.mark.parametrize("output", HARMLESS.values(), ids=HARMLESS)
def test_what_a_reader_would_accept_is_no_suspect(output):
    assert entries(output) == []


@pytest.mark.parametrize("fault", ["words-in-cells", "cut-at-the-seam", "hyphen-kept", "page-number"])
def test_a_tool_is_not_suspected_of_what_it_does_not_declare(fault):
    assert entries(side(FAULTS[fault][0], frozenset({Capability.TEXT}))) == []


def test_broken_words_of_one_page_are_one_suspect():
    (suspect,) = entries(edited("ventilation", "ventila- tion").replace("as well-known", "as well- known"))
    assert (suspect.size, suspect.why) == (2, '"ventila- tion" for "ventilation", and 1 more on this page')


def of_rules(id, rules, kind):
    reference = Reference(rules, is_mutant=rules not in ("default", "documented"))
    return [each for each in entries(Side(rules=reference), pdf=suite_case(id).pdf) if isinstance(each, kind)]


@pytest.mark.parametrize(
    ("id", "rules", "kind"),
    [
        ("prose/one-margin-eight-pairs/phrase-spans", "anchor-quality", "prose-table"),
        ("prose/three-bands-five-anchors/word-spans", "anchor-quality", "prose-table"),
        ("prose/small-group/four-lines/word-spans", "small-group", "prose-table"),
        ("prose/three-full-columns/line-spans", "item-length", "prose-table"),
        ("seams/labelled-figures/before/line-spans", "digit-gate", "joined-debris"),
        ("seams/ornament/stars/line-spans", "prose-gate", "joined-debris"),
        ("seams/long-word-next/line-spans", "full-width-only", "cut-paragraph"),
        ("seams/not-foot-to-head/page/line-spans", "documented", "cut-paragraph"),
        ("seams/no-latin-letters/russian/line-spans", "documented", "cut-paragraph"),
        ("hyphens/before-lower-case/noun-seam/line-spans", "never-dehyphenate", "broken-word"),
        ("hyphens/before-capital-or-digit/range-line/line-spans", "always-dehyphenate", "broken-word"),
        ("hyphens/case-misleads/compound-line/line-spans", "documented", "broken-word"),
        ("hyphens/case-misleads/capitals-line/line-spans", "documented", "broken-word"),
    ],
)
def test_the_old_bugs_are_suspects_and_their_mending_is_not(id, rules, kind):
    assert [suspect.kind for suspect in of_rules(id, rules, Suspect)] == [kind]
    assert of_rules(id, "default", Suspect) == []


@pytest.mark.parametrize(
    ("id", "kind", "line", "gates"),
    [
        ("seams/bare-figures", "row-of-figures", "19 11 10 % 13 20 12", ["prose-gate 0", "digit-gate 12"]),
        ("seams/labelled-figures/after", "labelled-row", "Consolidated 10 14 11 12", ["digit-gate 0.67"]),
        ("charts/tick-to-tick/bare", "lone-number", "1", ["prose-gate 0", "digit-gate 4"]),
        ("seams/ornament/stars", "signs", "* * *", ["prose-gate 0"]),
    ],
)
def test_a_veto_names_the_line_that_is_no_prose(id, kind, line, gates):
    (veto,) = of_rules(f"{id}/line-spans", "documented", Veto)
    assert (veto.kind, veto.text, veto.gates, veto.page) == (kind, line, gates, 1)


def test_other_vetoes_are_not_listed():
    assert of_rules("seams/next-item/bullets/line-spans", "documented", Veto) == []


def test_a_long_document_is_aligned_in_sections_and_a_moved_paragraph_is_not_lost(monkeypatch):
    names = ["north", "south", "east", "west", "upper", "lower", "inner", "outer"]
    lines = [(f"The {name} gate is opened at dawn and then", f"closed by the {name} warden at dusk.") for name in names]
    raw = RawPdf()
    for index, (first, second) in enumerate(lines):
        raw.page(text(first, y=600 - 30 * index) + text(second, y=588 - 30 * index))
    paragraphs = [" ".join(pair) for pair in lines]
    paragraphs[5] = "\n\n".join(lines[5])
    monkeypatch.setattr(sections, "SECTION_LENGTH", 100)
    (suspect,) = entries("\n\n".join([*paragraphs[1:], paragraphs[0]]), pdf=raw.data())
    assert (suspect.kind, suspect.page) == ("cut-paragraph", 6)


def ruled_table(*rows):
    """The reference takes it for a table too."""
    cells = "".join(
        f"{50 + 120 * column} {700 - 20 * row} 120 20 re S " + text(words, 55 + 120 * column, 706 - 20 * row)
        for row, texts in enumerate(rows)
        for column, words in enumerate(texts)
    )
    markdown = "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["-"] * len(rows[0]), *rows[1:]))
    return entries(markdown, pdf=RawPdf().page(cells).data())


def test_a_table_is_suspect_by_its_own_words_if_its_rows_read_on():
    rows = ("Shut the", "valve on the", "main pipe"), ("and wait for", "the gauge to", "fall slowly.")
    assert [suspect.kind for suspect in ruled_table(*rows)] == ["prose-table"]
    assert ruled_table(("Command", "Use"), ("cat", "prints a whole file."), ("top", "shows what is running.")) == []


def test_a_hyphen_before_a_capital_may_stay_although_the_closed_word_is_listed():
    pdf = (
        RawPdf().page(text("Cheap fares are offered on the trans-") + text("Atlantic routes in winter.", y=688)).data()
    )
    assert entries("Cheap fares are offered on the trans-Atlantic routes in winter.", pdf=pdf) == []
