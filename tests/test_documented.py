"""The `documented` rule set, its faults and its mutants, against the cases that were built for them."""

import re
from pathlib import Path

import pytest

from gauntlet_generators.families import all_families
from pdfgauntlet.checks import judge
from pdfgauntlet.checks.model import Capability, Status
from pdfgauntlet.cli import main
from pdfgauntlet.mutants import MUTANTS
from suite_cases import recipes, suite_case, traced

DOCS = (Path(__file__).parents[1] / "docs/rules-documented.md").read_text(encoding="utf-8")


def docs_table(heading):
    """The code spans of each cell of each row, under a heading of the manual."""
    section = DOCS.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")][2:]
    return [[re.findall("`([^`]+)`", cell) for cell in row] for row in rows]


def cases_under(prefix):
    ids = [id for id in recipes() if f"{id}/".startswith(f"{prefix}/")]
    assert ids, f"no case under {prefix}"
    return ids


FAULTS = [(prefix, checks) for *_, prefixes, checks in docs_table("Faults") for prefix in prefixes]
KILLS = {name: (id, check) for (name,), _, (id,), (check,) in docs_table("Mutants")}


def statuses(id, rules):
    outcomes = judge(suite_case(id).truth, traced(id, rules)[0], frozenset(Capability))
    return {outcome.check: outcome.status for outcome in outcomes if outcome.status is not Status.PASS}


def failed(id, rules):
    return {check for check, status in statuses(id, rules).items() if status is Status.FAIL}


def values(verdicts):
    return {verdict.rule: verdict.value for verdict in verdicts}


def against(verdicts):
    return [verdict.rule for verdict in verdicts if not verdict.passed]


def band_counts(candidate):
    return [anchor.bands for anchor in candidate.anchors]


def test_one_margin_and_eight_pairs_reach_the_gates_through_the_zone_split():
    whole, _, right = traced("prose/one-margin-eight-pairs/phrase-spans", "documented")[1].tables
    assert (len(whole.bands), values(whole.verdicts)["fill-rate"]) == (22, 0.205)
    assert whole.zone_split < right.box[0]
    assert (len(right.bands), band_counts(right)) == (16, [14] + [2] * 8)
    assert values(right.verdicts)["fill-rate"] == round(41 / (15 * 9), 3) == 0.304
    assert against(right.verdicts) == ["anchor-quality"]


@pytest.mark.parametrize("id", cases_under("prose/three-bands-five-anchors"))
def test_three_bands_with_five_anchors_fill_their_grid_and_are_still_no_table(id):
    (candidate,) = traced(id, "documented")[1].tables
    assert (len(candidate.bands), band_counts(candidate)) == (3, [3, 3, 2, 2, 2])
    assert round(values(candidate.verdicts)["fill-rate"], 2) == 0.87
    assert against(candidate.verdicts) == ["anchor-quality"]
    assert not failed(id, MUTANTS["small-group"])  # at three bands, both formulas ask for three


@pytest.mark.parametrize(("lines", "bands"), [("four", 4), ("five", 5)])
def test_only_the_small_group_rule_turns_down_four_or_five_lines(lines, bands):
    id = f"prose/small-group/{lines}-lines/word-spans"
    (candidate,) = traced(id, "documented")[1].tables
    assert (len(candidate.bands), against(candidate.verdicts)) == (bands, ["anchor-quality"])
    assert traced(id, MUTANTS["small-group"])[1].tables[0].accepted


def test_the_seven_by_three_table_passes_every_gate():
    (candidate,) = traced("tables/seven-by-three/line-spans", "documented")[1].tables
    assert (len(candidate.bands), band_counts(candidate), candidate.accepted) == (7, [7, 6, 5], True)


@pytest.mark.parametrize(
    ("id", "lines", "vetoes"),
    [
        ("seams/bare-figures", ("19 11 10 % 13 20 12", "Net sales mix:"), ["prose-gate", "digit-gate"]),
        ("seams/labelled-figures/before", ("Consolidated 10 14 11 12", "Visitors"), ["digit-gate"]),
        ("charts/tick-to-tick/bare", ("1", "0.5"), ["prose-gate", "digit-gate"]),
        ("seams/ornament/stars", ("* * *", "Visitors"), ["prose-gate"]),
        ("seams/next-item/bullets", ("• two pairs of rubber gloves", "•"), ["list-marker"]),
        ("seams/one-word-heading/visits", ("• a length of stout rope", "Visits"), ["title-case"]),
    ],
)
def test_a_veto_holds_although_the_signals_would_link(id, lines, vetoes):
    (seam,) = traced(f"{id}/line-spans", "documented")[1].seams
    assert seam.before.text == lines[0] and seam.after.text.startswith(lines[1])
    assert (against(seam.vetoes), seam.join) == (vetoes, None)
    assert not {"open-sentence", "full-width"} <= set(against(seam.signals))


@pytest.mark.parametrize(
    ("id", "join"),
    [
        ("seams/running-on/sums", "space"),
        ("hyphens/before-lower-case/comparative-seam", "dehyphenate"),
        ("hyphens/before-capital-or-digit/range-seam", "hyphen-keep"),
    ],
)
def test_each_join_mode(id, join):
    document, _ = traced(f"{id}/line-spans", "documented")
    head, continuation = document.blocks()
    assert (head.next, continuation.prev, continuation.join) == (continuation.id, head.id, join)


def test_the_manual_lists_ten_faults_and_every_mutant():
    assert len(docs_table("Faults")) == 10
    assert list(KILLS) == list(MUTANTS)


@pytest.mark.parametrize(("prefix", "checks"), FAULTS, ids=[prefix for prefix, _ in FAULTS])
def test_documented_has_the_fault_and_default_has_not(prefix, checks):
    for id in cases_under(prefix):
        assert set() < failed(id, "documented") <= set(checks), id
        assert statuses(id, "default") == {}, id


@pytest.mark.parametrize("name", MUTANTS)
def test_the_profile_passes_documented_and_fails_the_mutant_under_its_own_rule(name, capsys):
    id, check = KILLS[name]
    assert (statuses(id, "documented"), failed(id, MUTANTS[name])) == ({}, {check})
    for extractor, code, verdict in ("reference:documented", 0, "conforms"), (f"mutant:{name}", 1, "differs"):
        assert main(["run", "--profile", "documented", "-x", extractor, "-k", id]) == code
        assert re.search(rf"^{name} +{verdict}", capsys.readouterr().out, re.MULTILINE)


def test_every_case_that_names_a_rule_is_in_the_profile():
    ruled = [id for id, recipe in recipes().items() if all_families()[recipe.family].rule]
    assert {suite_case(id).rule for id in ruled} == set(MUTANTS)
    assert {id: found for id in ruled if (found := statuses(id, "documented"))} == {}
