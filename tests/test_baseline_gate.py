import json
import shutil
from pathlib import Path

import pytest

from gate_bench import CRASH, RIGHT, TEXTS, open_bench, read_json, small_case, without

bench = pytest.fixture(open_bench)
FERRY, ORCHARD = without("prose/ferry", "northern"), without("seams/orchard", "pears")
NO_TABLE = {"tables/stock": RIGHT["tables/stock"].replace("|-|-|-|\n", "").replace("|", "")}
OWN = small_case("ours/lantern", "A lantern burned in the window of the old customs house.")


def configure(**settings):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"function": "tool:read", **settings}.items()]
    Path("pdfgauntlet.toml").write_text("\n".join(["[extractors.mine]", *lines]))
    return "run", "-x", "mine", "--baseline", "known.json"


def test_the_same_extractor_passes_and_a_worse_or_mended_one_does_not(bench):
    bench.update(answers=FERRY)
    assert bench.gate(answers=FERRY).code == 0
    for answers, title in (
        (FERRY | ORCHARD, "NEW-FAILURE seams/orchard  no-lost-words"),
        (without("prose/ferry", "northern", "evening"), "WORSE prose/ferry  no-lost-words"),
        ({"prose/ferry": CRASH}, "WORSE prose/ferry"),
        ({}, "FIXED prose/ferry  no-lost-words"),
    ):
        ran = bench.gate(answers=answers)
        assert (ran.code, ran.out.splitlines()[0]) == (1, title)


def test_each_change_comes_with_the_command_that_accepts_it_alone(bench):
    bench.update(answers=FERRY)
    fixed, broken = bench.gate(answers=ORCHARD).commands("  accept")
    assert bench.main(*fixed).code == 0
    ran = bench.gate(answers=ORCHARD)
    assert ran.commands("  accept") == [broken]
    assert bench.main(*ran.commands("To accept all changes:")[0]).code == 0
    assert bench.gate(answers=ORCHARD).code == 0


def test_allow_fixed_lets_only_a_strictly_better_extractor_through(bench):
    bench.update(answers=FERRY)
    assert bench.gate("--allow-fixed").code == 0
    assert bench.gate("--allow-fixed", answers=ORCHARD).code == 1


def test_a_fault_behind_a_mended_one_is_no_regression(bench):
    assert bench.update(answers=NO_TABLE)["not_passing"]["tables/stock"]["table-cells"] == {"status": "blocked"}
    swapped = {"tables/stock": RIGHT["tables/stock"].replace("| 7 | 95 |", "| 7 95 | |")}
    ran = bench.gate("--allow-fixed", answers=swapped)
    assert ran.code == 0
    assert "another fault hid it before: tables/stock" in ran.out


def test_check_narrows_the_gate_and_the_update(bench):
    bench.update(answers=FERRY)
    assert bench.gate("--check", "no-lost-words", answers=FERRY | NO_TABLE).code == 0
    assert bench.gate("--check", "table-cells", answers=FERRY | NO_TABLE).code == 1
    assert bench.update("--check", "no-missed-table", answers=NO_TABLE)["not_passing"] == {
        "prose/ferry": {"no-lost-words": {"status": "fail", "findings": 1}},
        "tables/stock": {"no-missed-table": {"status": "fail", "findings": 1}},
    }


@pytest.mark.parametrize("part", [["-k", "prose"], ["--shard", "2/2"], ["--profile", "documented", "-k", "prose"]])
def test_a_partial_update_keeps_the_other_entries(bench, part):
    before = bench.update(answers=ORCHARD)
    assert bench.update(*part) == before


def test_a_missing_baseline_names_the_command_that_creates_it(bench):
    ran = bench.gate()
    assert ran.code == 2
    assert ran.err.endswith("create it with: pdfgauntlet run -x tool:read --baseline known.json --update-baseline\n")


@pytest.mark.parametrize("part", [["-k", "tables"], ["--check", "reading-order"]])
def test_a_baseline_that_matches_nothing_is_no_pass(bench, part):
    bench.update("-k", "prose", "--check", "no-lost-words")
    ran = bench.gate(*part)
    assert ran.code == 2
    assert "nothing can be compared" in ran.err


def test_a_changed_command_is_compared_and_accepting_renames_it(bench):
    bench.update(answers=FERRY)
    ran = bench.main("run", "-x", bench.tool(FERRY | ORCHARD, name="next"), "--baseline", "known.json")
    assert ran.code == 1
    assert "'next:read' is compared with the entries of 'tool:read'" in ran.out
    for _ in range(2):
        assert bench.main(*ran.commands("  accept")[0]).code == 0
    (name, section), *others = read_json("known.json")["extractors"].items()
    assert (name, list(section["not_passing"]), others) == ("next:read", ["prose/ferry", "seams/orchard"], [])


def test_several_extractors_keep_their_own_entries(bench):
    first = bench.update(answers=FERRY)
    gate = "run", "--baseline", "known.json", "-x"
    assert bench.main(*gate, "tool:read", "-x", bench.tool(ORCHARD, name="other")).code == 2
    assert bench.main(*gate, "other:read", "--update-baseline").code == 0
    assert read_json("known.json")["extractors"]["tool:read"] == first
    assert bench.main(*gate, "other:read", "-x", "tool:read").code == 0
    assert bench.main(*gate, bench.tool(ORCHARD, name="third"), "-x", "tool:read").code == 0
    assert "only for 'other:read', 'tool:read'" in bench.main(*gate, "third:read").err
    assert bench.main(*gate, "third:read", "--formerly", "tool:read").code == 1


def test_a_new_version_is_compared_and_a_withdrawn_capability_fails(bench):
    bench.tool()
    bench.main(*configure(version="1.0"), "--update-baseline")
    ran = bench.main(*configure(version="2.0", capabilities=["text", "order", "paragraphs"]))
    assert ran.code == 1
    assert "WITHDRAWN tables/stock  no-missed-table" in ran.out
    assert "is at version 2.0, and was at 1.0" in ran.out
    bench.main(*ran.commands("To accept all changes:")[0])
    assert bench.main(*configure(capabilities=["text", "order", "paragraphs"])).code == 0


def test_new_changed_and_removed_cases_are_reported_and_break_nothing(bench):
    bench.update()
    bench.suite["prose/ferry"] = small_case("prose/ferry", "A later release tells another story here.")
    bench.suite["prose/added"] = small_case("prose/added", "It also brings one more page.")
    del bench.suite["seams/orchard"]
    ran = bench.gate()
    assert ran.code == 0
    for note in "1 new case: prose/added", "1 changed case: prose/ferry", "1 removed case: seams/orchard", "2 failing":
        assert note in ran.out
    assert bench.gate(answers=NO_TABLE).code == 1
    assert list(bench.update()["digests"]) == sorted(bench.suite)


def test_a_check_that_a_later_release_adds_is_gated_only_where_it_was_recorded(bench):
    bench.update("--check", "reading-order")
    ran = bench.gate(answers=FERRY)
    assert ran.code == 0
    assert "new checks for 'tool:read'" in ran.out
    bench.update("-k", "orchard")
    assert bench.gate(answers=FERRY).code == 0
    assert bench.gate(answers=ORCHARD).code == 1


def test_an_update_under_check_forgets_the_other_checks_of_a_changed_case(bench):
    bench.update()
    bench.suite["prose/ferry"] = small_case("prose/ferry", "A later release tells another story here.")
    bench.update("--check", "no-doubled-words")
    assert bench.gate().code == 0


def test_a_teams_own_case_is_gated_when_new_and_when_edited(bench):
    bench.update()
    bench.save(OWN, "cases/lantern")
    assert bench.gate("cases").code == 1
    right = {OWN.id: OWN.truth.passages[0].lines[0].text}
    bench.update("cases", answers=right)
    assert bench.gate("cases", answers=right).code == 0
    bench.save(small_case(OWN.id, right[OWN.id] + " Nobody saw it."), "cases/lantern")
    ran = bench.gate("cases", answers=right)
    assert ran.code == 1
    assert "1 changed case: ours/lantern" in ran.out


def test_folders_and_the_suite_share_a_baseline(bench):
    bench.save(OWN, "cases/lantern")
    bench.save(small_case("ours/gone", "This case is deleted later."), "cases/gone")
    bench.update("cases")
    assert set(bench.update()["digests"]) == {*TEXTS, OWN.id, "ours/gone"}
    shutil.rmtree("cases/gone")
    assert "ours/gone" in bench.update("cases/lantern")["digests"]
    assert set(bench.update(str(Path("cases").resolve()))["digests"]) == {*TEXTS, OWN.id}
