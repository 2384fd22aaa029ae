import random
from itertools import combinations

import pytest

from audit_bench import LIST, PARAGRAPHS, RIGHT, ROWS, TABLE, edited, entries, notes_pdf
from gauntlet_reference.extraction import extract
from pdfgauntlet.audit.model import Side
from pdfgauntlet.audit.sections import longest_ascent
from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors.model import Extraction, Reference

HTML_TABLE = "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in ROWS) + "</table>\n"
SPELLINGS = {
    "heading-level": edited("# Site notes", "Site notes\n----------"),
    "bold-for-heading": edited("# Site notes", "**Site notes**"),
    "wrapped-lines": RIGHT.replace(" the ", "\nthe ").replace("\n", "\r\n"),
    "emphasis": edited("seldom dry", "*seldom* __dry__"),
    "escapes-and-quotes": edited("keeper's $5", "keeper&rsquo;s \\$5"),
    "ligature": edited("floor", "ﬂoor"),
    "html-table": edited(TABLE, HTML_TABLE),
    "padded-table": edited("| Bolt | steel |", "|Bolt     |  steel|").replace("|---|---|---|", "|:--|:-:|--:|"),
    "empty-header-row": edited("| Part | Metal | Stock |\n|---|---|---|", "||||\n|-|-|-|\n| Part | Metal | Stock |"),
    "empty-column": edited(TABLE, HTML_TABLE.replace("<tr>", "<tr><td></td>")),
    "lazy-numbers": edited("2. Switch", "1. Switch"),
    "bracketed-numbers": edited(LIST, LIST.replace("1.", "1)").replace("2.", "2)")),
    "escaped-numbers": edited(LIST, LIST.replace("1.", "1\\.").replace("\n2.", "\n\n2\\.")),
    "rule-and-comment": edited("\n\nVisitors", "\n\n---\n\n<!-- page 2 -->\n\nVisitors"),
}
CHANGES = {  # what differs from the right output, and what differs the other way round
    "table-as-text": (edited(TABLE, "\n\n".join(map(" ".join, ROWS)) + "\n"), "table-lost", "table-gained", 12),
    "table-dropped": (edited(TABLE, ""), "table-lost", "table-gained", 12),
    "cells-fused": (edited("| Bolt | steel | 240 |", "| Bolt steel | | 240 |"), "cells-changed", "cells-changed", 1),
    "cell-moved-along": (edited("| copper | 36 |", "| copper | | 36 |"), "cells-changed", "cells-changed", 1),
    "table-in-two": (
        edited("| Washer | brass | -15 |\n", "\n| Washer | brass | -15 |\n|-|-|-|\n"),
        *["cells-changed"] * 2,
        6,
    ),
    "cut": (edited("The tour", "The\n\ntour"), "cut", "joined", 1),
    "joined": (edited("alight.\n\n", "alight. "), "joined", "cut", 1),
    "hyphen-kept": (edited("ventilation", "ventila-tion"), "hyphen", "hyphen", 1),
    "hyphen-and-space": (edited("well-known", "well- known"), "hyphen", "hyphen", 1),
    "sign-lost": (edited("-15", "15"), "hyphen", "hyphen", 1),
    "words-fused": (edited("pump room", "pumproom"), "spacing", "spacing", 1),
    "words-lost": (edited("about an hour ", ""), "words-lost", "words-gained", 3),
    "symbol-lost": (edited(" % ", " "), "words-lost", "words-gained", 1),
    "paragraph-lost": (edited(PARAGRAPHS[1], ""), "words-lost", "words-gained", len(PARAGRAPHS[1].split())),
    "paragraph-twice": (f"{RIGHT}\n{PARAGRAPHS[1]}", "words-gained", "words-lost", len(PARAGRAPHS[1].split())),
    "word-changed": (edited("helmet", "he1met"), "words-changed", "words-changed", 1),
    "figure-changed": (edited("240", "210"), "words-changed", "words-changed", 1),
    "heading-moved": (edited("# Site notes", "") + "\n# Site notes", "text-moved", "text-moved", 2),
}


@pytest.mark.parametrize("output", SPELLINGS.values(), ids=SPELLINGS)
def test_another_spelling_of_the_same_markdown_is_no_change(output):
    assert entries(output, RIGHT) == entries(RIGHT, output) == []


@pytest.mark.parametrize(("output", "kind", "reverse", "size"), CHANGES.values(), ids=CHANGES)
def test_a_change_is_listed_once_with_its_size_and_its_page(output, kind, reverse, size):
    (change,), (back,) = entries(output, RIGHT), entries(RIGHT, output)
    assert (change.kind, change.size, change.page) == (kind, size, 1)
    assert (back.kind, back.size, back.page) == (reverse, size, 1)
    assert change.ours != change.theirs


def test_a_document_with_links_and_furniture_equals_its_own_markdown():
    document = extract(notes_pdf())
    assert any(block.next for block in document.blocks())
    assert entries(Side(rules=Reference("default")), document.to_markdown()) == []


def test_no_answer_from_one_side_is_a_change():
    (change,) = entries(Side(Extraction(None, Status.CRASH, "out of order")), "three words here")
    assert (change.kind, change.ours, change.theirs, change.size) == ("no-answer", "crash: out of order", "3 words", 3)


@pytest.mark.parametrize("seed", range(5))
def test_the_longest_ascent_is_as_long_as_any(seed):
    values = random.Random(seed).sample(range(9), 9)
    rising = [values[index] for index in longest_ascent(values)]
    assert rising == sorted(rising)
    assert not any(list(longer) == sorted(longer) for longer in combinations(values, len(rising) + 1))
