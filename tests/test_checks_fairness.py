"""On the built-in suite: right output passes however it is spelled, and lazy output fails."""

from functools import cache
from itertools import islice
from zlib import crc32

import pytest

from gauntlet_contract.document import Kind
from gauntlet_generators.suite import suite
from gauntlet_generators.truth import Line, Passage, Truth
from gauntlet_generators.typesetting import typeset
from pdfgauntlet.checks import judge
from pdfgauntlet.checks.model import Status
from pdfgauntlet.cli import main
from pdfgauntlet.extractors.model import Format
from pdfgauntlet.extractors.output import read_output
from respellings import SPELLINGS, Spelling

CASES_A_SPELLING = 25


@cache
def truths():
    """In an order that mixes the families."""
    return {
        recipe.id: typeset(recipe.scene())[1]
        for recipe in sorted(suite(), key=lambda recipe: crc32(recipe.id.encode()))
    }


def objections(truth, markdown):
    outcomes = judge(truth, *read_output(markdown.encode(), Format.AUTO))
    return [outcome for outcome in outcomes if outcome.status not in (Status.PASS, Status.UNSUPPORTED)]


def test_the_truth_as_markdown_passes_every_case():
    plain = SPELLINGS["plain"]
    assert {id: found for id, truth in truths().items() if (found := objections(truth, plain.of(truth)))} == {}


@pytest.mark.parametrize("name", [name for name in SPELLINGS if name != "plain"])
def test_a_harmless_respelling_fails_no_case(name):
    spelling, plain = SPELLINGS[name], SPELLINGS["plain"]
    differing = ((id, truth) for id, truth in truths().items() if spelling.of(truth) != plain.of(truth))
    sample = dict(islice(differing, CASES_A_SPELLING))
    assert sample
    assert {id: found for id, truth in sample.items() if (found := objections(truth, spelling.of(truth)))} == {}


@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_table_read_column_by_column_keeps_its_words(between):
    """Equal figures with opposite signs must not be taken for one another."""

    def by_columns(item):
        return "\n\n".join(between.join(filter(None, column)) for column in zip(*item.rows, strict=True))

    spelling = Spelling(text=str, table=by_columns, heading="{}")
    for id, truth in truths().items():
        if id.startswith("tables/"):
            outcomes = judge(truth, *read_output(spelling.of(truth).encode(), Format.TEXT))
            assert not [one for one in outcomes if "words" in one.check and one.status is Status.FAIL], id


@pytest.mark.parametrize(
    "id", ["lists/among-prose/letters-phrases/glyph-spans", "mixed/document/one-column-furnished-long/word-spans"]
)
def test_a_label_or_a_note_mark_takes_no_part_of_another_word(id):
    """pdfminer parts the labels from their items, and leaves `2020.2` on a line of its own."""
    assert main(["run", "-x", "pdfminer", "-k", id, "--check", "no-lost-words", "--check", "no-invented-words"]) == 0


def test_a_line_of_twenty_thousand_words_is_searched_in_pieces():
    words = [f"w{number}" for number in range(20_000)]
    truth = Truth((Passage(Kind.PARAGRAPH, (Line(" ".join(words), 1, (0, 0, 9, 9)),)),))
    [lost] = [one for one in objections(truth, " ".join(words[:150])) if one.status is Status.FAIL]
    assert (lost.check, sum(finding.size for finding in lost.findings)) == ("no-lost-words", 19_850)


def test_the_references_markdown_fails_no_case(capsys):
    """Every fifth case, through a worker process. The reference's Document meets them all in the suite's tests."""
    assert main(["run", "-x", "lazy_extractors:markdown", "--shard", "1/5"]) == 0, capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "pattern", "check"),
    [
        ("empty", "prose/few-lines", "no-lost-words"),
        ("no_tables", "tables/seven-by-three", "no-missed-table"),
        ("all_tables", "prose/few-lines", "no-false-table"),
        ("joins_nothing", "seams/running-on", "no-missed-link"),
        ("joins_everything", "seams/stop-then-flush", "no-false-link"),
    ],
)
def test_a_lazy_extractor_fails(name, pattern, check, capsys):
    assert main(["run", "-x", f"lazy_extractors:{name}", "-k", pattern, "--check", check]) == 1
    assert f"  {check}\n" in capsys.readouterr().out
