"""The fixed suite: what it holds, that it is the same everywhere, and that its truth is on its pages."""

import os
import re
import subprocess
import sys
import unicodedata
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product
from pathlib import Path

import pytest

from gauntlet_contract.document import Join, Kind
from gauntlet_generators.choices import Choices, Seeded
from gauntlet_generators.encoding import FACTORS, Encoding
from gauntlet_generators.families import all_families
from gauntlet_generators.painting import paint
from gauntlet_generators.sheet import Face
from gauntlet_generators.suite import pairwise_rows, suite
from gauntlet_generators.truth import Break
from gauntlet_generators.typesetting import typeset
from manual import follow
from pdfgauntlet.cli import main
from pdfium_reading import pdfium_glyphs

SUITE = suite()
FIRST_OF_EACH_FAMILY = list({recipe.family: recipe for recipe in reversed(SUITE)}.values())
MANUAL = (Path(__file__).parents[1] / "docs" / "suite.md").read_text(encoding="utf-8")


@cache
def scene_and_truth(recipe):
    scene = recipe.scene()
    return scene, typeset(scene)[1]


def truths(*prefixes):
    found = {recipe.id: scene_and_truth(recipe)[1] for recipe in SUITE if f"{recipe.id}/".startswith(prefixes)}
    assert found, prefixes
    return found


def passages(kind):
    return [passage for truth in truths("").values() for passage in truth.passages if passage.kind is kind]


def text_of(passage):
    return " ".join(part.text for part in passage.lines or passage.cells)


def seams(truth):
    return [line for passage in truth.passages for line in passage.lines[:-1] if line.ends_at is not Break.LINE]


def test_the_reference_passes_every_case(capsys):
    assert main(["run"]) == 0, capsys.readouterr().out


def test_ids_are_readable_unique_and_sorted():
    ids = [recipe.id for recipe in SUITE]
    assert 900 <= len(ids) <= 1500
    assert ids == sorted(set(ids))
    assert [id for id in ids if not re.fullmatch(r"[a-z]+(/[a-z0-9+-]+){2,3}", id) or len(id) > 110] == []
    assert all(family.about.endswith(".") for family in all_families().values())


def test_the_suite_is_the_same_in_any_environment_and_needs_no_hypothesis():
    script = """
import hashlib, sys
from gauntlet_generators.suite import suite
recipes = suite()
digest = hashlib.sha256(" ".join(recipe.id for recipe in recipes).encode())
for recipe in recipes[::13]:
    case = recipe.build()
    digest.update(case.pdf + case.digest.encode())
print(digest.hexdigest(), "hypothesis" in sys.modules)
"""
    environments = (
        {"PYTHONHASHSEED": "1", "TZ": "UTC", "LC_ALL": "C.UTF-8"},
        {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    )
    one, other = (subprocess.check_output([sys.executable, "-c", script], env=os.environ | env) for env in environments)
    assert one == other
    assert one.split()[1] == b"False"


def test_seeded_choices_are_pinned():
    choices = Seeded("seed")
    assert [choices.number(0, 999) for _ in range(4)] == [565, 522, 126, 66]


@pytest.mark.parametrize("sizes", [(), (3,), (2, 3), (2, 2, 2), (7, 6, 5, 2), (2, 9, 3, 3, 4)])
def test_any_two_levels_meet_in_few_rows(sizes):
    factors = {f"f{index}": tuple(f"{index}.{level}" for level in range(size)) for index, size in enumerate(sizes)}
    rows = pairwise_rows(factors)
    wanted = {pair for two in combinations(factors.values(), 2) for pair in product(*two)}
    assert {pair for row in rows for pair in combinations(row, 2)} == wanted
    largest, second = sorted((*sizes, 1, 1), reverse=True)[:2]
    assert len(rows) == len(set(rows)) <= 1.5 * largest * second


def test_pdfium_finds_the_truth_on_the_page_and_nothing_else():
    for recipe in FIRST_OF_EACH_FAMILY:
        sheets, truth = typeset(recipe.scene())
        pages = pdfium_glyphs(paint(sheets, Encoding()))
        unclaimed = Counter(char for page in pages for char, _, _ in page)
        for passage in truth.passages:
            unclaimed.subtract(passage.marker)
            for part in passage.lines or passage.cells:
                left, top, right, bottom = part.box
                glyphs = pages[(part.page if passage.lines else passage.page) - 1]
                inside = [(y, x, char) for char, x, y in glyphs if top < y < bottom and left - 0.05 < x < right]
                found = "".join(char for _, _, char in sorted(inside, key=lambda glyph: (round(glyph[0]), glyph[1])))
                assert _letters(found) == _letters(part.text), recipe.id
                unclaimed.subtract(found)
                for start in getattr(part, "starts", ()):
                    assert any(abs(x - start) < 0.05 for _, x, _ in inside), (recipe.id, part.text)
        assert {char for char, count in unclaimed.items() if count} <= {"."}, recipe.id  # leader dots


def _letters(text):
    return re.sub(r"\.{3,}| ", "", unicodedata.normalize("NFKC", text)).rstrip(".")


def test_no_sentence_repeats_within_a_case():
    for id, truth in truths("").items():
        body = [p for p in truth.passages if p.kind not in (Kind.FURNITURE, Kind.FIGURE_TEXT, Kind.TABLE)]
        sentences = [part for passage in body for part in re.split(r"(?<=[.?!]) ", text_of(passage))]
        assert [s for s, count in Counter(sentences).items() if count > 1 and len(s.split()) > 4] == [], id


def test_seams_that_must_link_are_decided():
    families = "mid-sentence", "cut", "across", "chain", "financial-prose", "float-in-column"
    cases = truths(*(f"seams/{name}/" for name in families), "hyphens/far-seam/", "mixed/every-page/")
    cases |= {id: truth for id, truth in truths("seams/").items() if "goes-on" in id}
    cases |= {id: truth for id, truth in truths("hyphens/break/").items() if "-line/" not in id}
    cases |= truths("lists/item-cut/")
    assert [id for id, truth in cases.items() if not seams(truth) or any(line.may_part for line in seams(truth))] == []


def test_paragraphs_that_go_on_after_a_sentence_are_decided():
    for id, truth in truths("prose/sentence-ends-line/", "prose/odd-line-end/").items():
        assert not any(line.may_part for passage in truth.passages for line in passage.lines), id


def test_blocks_that_must_stay_apart_are_decided():
    families = "seams/new-paragraph/", "seams/no-full-stop/", "seams/before/", "seams/after/", "seams/numeric-rows/"
    cases = truths(*families, "prose/paragraph-ends/", "prose/paragraph-starts/", "prose/headings/")
    assert [id for id, truth in cases.items() if any(passage.may_continue for passage in truth.passages)] == []


@pytest.mark.parametrize(
    ("word", "join"),
    [
        *((word, Join.DEHYPHENATE) for word in ("artefact", "short-tail", "name")),
        *((word, Join.HYPHEN_KEEP) for word in ("compound", "prefix", "range", "capital", "chain")),
        *((word, Join.SPACE) for word in ("dash", "suspended")),
    ],
)
def test_each_broken_word_has_one_right_join(word, join):
    for id, truth in truths(f"hyphens/break/{word}-").items():
        broken = [line for passage in truth.passages for line in passage.lines if line.text.endswith("-")]
        assert [line.joins for line in broken] == [(join,)], id


def test_tables_cover_rare_sizes_and_cells():
    tables = [passage for passage in passages(Kind.TABLE) if passage.cells]
    sizes = {table: (table.cells[-1].row + 1, max(cell.column for cell in table.cells) + 1) for table in tables}
    assert {columns for _, columns in sizes.values()} >= set(range(2, 13))
    assert {rows for rows, _ in sizes.values()} >= {*range(2, 13), 40}
    places = {
        "wide": lambda table: sizes[table][1] >= 10,
        "long": lambda table: sizes[table][0] >= 30,
        "tiny": lambda table: sizes[table][0] <= 3,
        "narrow": lambda table: sizes[table][1] == 2,
        "past page 2": lambda table: table.page > 2,
    }
    contents = {
        "negative": lambda table: any(re.match(r"[-−]\d", cell.text) for cell in table.cells),
        "bracketed": lambda table: any(re.match(r"\(\d", cell.text) for cell in table.cells),
        "empty": lambda table: sum(c.rowspan * c.colspan for c in table.cells) < sizes[table][0] * sizes[table][1],
    }
    pairs = product(places.items(), contents.items())
    assert [(a, b) for (a, there), (b, holds) in pairs if not any(there(t) and holds(t) for t in tables)] == []


@pytest.mark.parametrize("pattern", [r"\? [A-Z]", r"[.?]” [A-Z]", r"e\.g\. ", "[éüñ]", "[ąłż]", "[а-я]", "[α-ω]", "ﬁ"])
def test_paragraphs_cover_rare_text(pattern):
    assert sum(bool(re.search(pattern, text_of(passage))) for passage in passages(Kind.PARAGRAPH)) >= 3


def test_paragraphs_cover_rare_lengths_and_pages():
    paragraphs = passages(Kind.PARAGRAPH)
    lengths = sorted({len(text_of(passage).split()) for passage in paragraphs})
    assert set(lengths) >= set(range(3, 100))
    assert lengths[-1] > 900
    assert max(longer - shorter for shorter, longer in pairwise(lengths) if longer < 400) < 60
    assert {line.page for p in paragraphs for line in p.lines if line.ends_at is Break.PAGE} >= set(range(1, 10))


def test_every_face_size_and_encoding_is_used():
    fonts = [scene_and_truth(recipe)[0].style.font for recipe in SUITE]
    assert {font.face for font in fonts} == set(Face)
    assert {font.size for font in fonts} >= {6, 8, 9, 10, 11, 12, 14, 24}
    for factor, values in FACTORS.items():
        assert {getattr(recipe.encoding, factor) for recipe in SUITE} == set(values), factor


class Extreme(Choices):
    """Every choice is the least or the greatest, as a shrinker or a fuzzer may make them."""

    def __init__(self, take):
        self.take = take

    def number(self, least, most):
        assert least <= most
        return self.take((least, most))


@pytest.mark.parametrize("take", [min, max, Seeded("corners").pick], ids=["least", "greatest", "either"])
def test_every_family_is_readable_at_the_ends_of_its_choices(take):
    for family in all_families().values():
        assert typeset(family.draw(Extreme(take)))[1].passages, family.name


def manual_rows(heading):
    section = MANUAL.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("|")][2:]


def test_the_manual_names_cases_for_all_fourteen_kinds():
    rows = manual_rows("Failure kinds")
    assert [row[0] for row in rows] == [f"K{number}" for number in range(1, 15)]
    for _, _, cases, twins in rows:
        assert "`" in cases and "`" in twins
        for prefix in re.findall("`([^`]+)`", cases + twins):
            assert any(recipe.id.startswith(prefix) for recipe in SUITE), prefix


def test_the_manual_lists_every_bug_class():
    assert {row[0].strip("`") for row in manual_rows("Bug classes")} == {r.family.partition("/")[0] for r in SUITE}


def test_the_manuals_examples(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert follow("suite.md", capsys) == 1
    exec(re.search("```python\n(.*?)```", MANUAL, re.DOTALL)[1], {})
