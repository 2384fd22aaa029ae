import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gate_bench import TEXTS, open_bench, without

bench = pytest.fixture(open_bench)
FERRY, LATE, ORCHARD = (
    without("prose/ferry", "tide."),
    without("prose/ferry-late", "late"),
    without("seams/orchard", "pears"),
)


def run_pytest(bench, arguments, *options):
    """Each test's outcome and message, by case id."""
    for id, case in bench.suite.items():
        bench.save(case, f"cases/{id}")
    user_file = f"import pdfgauntlet\n\ntest_pdfs = pdfgauntlet.suite_test({arguments}, folders=['cases'])\n"
    Path("test_user.py").write_text(user_file)
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "--junitxml=junit.xml", *options]
    subprocess.run(command, capture_output=True, check=False)
    return {
        test.get("name")[len("test_pdfs[") : -1]: (test[0].get("type", "failed"), test[0].text)
        if len(test)
        else ("passed", "")
        for test in ElementTree.parse("junit.xml").iter("testcase")
    }


@pytest.mark.parametrize("options", [[], ["-p", "xdist", "-n", "2"]])
def test_the_baseline_is_strict_xfails(bench, options):
    bench.update(answers=FERRY | LATE)
    bench.tool(FERRY | ORCHARD)
    Path("calls").unlink()
    tests = run_pytest(bench, "'tool:read', baseline='known.json'", *options)
    assert {id: outcome for id, (outcome, _) in tests.items()} == {
        "prose/ferry": "pytest.xfail",
        "prose/ferry-late": "failed",
        "seams/orchard": "failed",
        "tables/stock": "passed",
    }
    assert tests["prose/ferry-late"][1].startswith("FIXED prose/ferry-late  no-lost-words")
    assert "--update-baseline" in tests["seams/orchard"][1]
    assert len(set(Path("calls").read_text().split())) == (2 if options else 1)


def test_k_selects_and_with_no_baseline_a_failure_fails(bench):
    bench.tool(LATE)
    tests = run_pytest(bench, "'tool:read'", "-k", "prose")
    assert {id: outcome for id, (outcome, _) in tests.items()} == {
        "prose/ferry": "passed",
        "prose/ferry-late": "failed",
    }


def test_an_extractor_that_cannot_start_fails_every_test(bench):
    tests = run_pytest(bench, "'no_such_module:read'")
    assert tests.keys() == TEXTS.keys()
    assert all("cannot start" in text for _, text in tests.values())


def test_a_project_that_does_not_use_it_loads_nothing():
    code = "import pdfgauntlet, sys; print([name for name in sys.modules if 'gauntlet' in name or 'pytest' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['pdfgauntlet']"
