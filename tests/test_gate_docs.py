"""The examples in the pages on the gate, run as they are written."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import leaderboard
import manual
from gate_bench import open_bench, read_json, without
from gauntlet_generators.families import all_families
from pdfgauntlet.baseline import baseline_text, load_baseline
from pdfgauntlet.checks import CHECKS
from pdfgauntlet.cli import main
from pdfgauntlet.extractors.adapters import ADAPTERS
from pdfgauntlet.mutants import MUTANTS
from pdfgauntlet.results import Change, Report, Result

bench = pytest.fixture(open_bench)
DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def examples(name, language):
    return manual.examples(DOCS / f"{name}.md", language)


def commands(name):
    lines = (shlex.split(line, comments=True) for block in examples(name, "sh") for line in block.splitlines())
    return [words[1:] for words in lines if words[0] == "pdfgauntlet"]


def test_the_gates_commands(bench):
    bench.save(bench.suite["prose/ferry"], "cases/ferry")
    bench.tool(without("prose/ferry", "tide."))
    mytool = shlex.join([sys.executable, "tool.py", "{pdf}"])
    typed = [[mytool if word == "mytool {pdf}" else word for word in words] for words in commands("gate")]
    codes = [bench.main(*words).code for words in typed]
    assert codes == [1, 0, 0, 0, 0, 0, 0, 0]
    assert len(read_json("report/report.json")["cases"]) == len(bench.suite)


def test_the_baseline_is_shown_as_it_is_written(tmp_path):
    (text,) = examples("gate", "json")
    (tmp_path / "baseline.json").write_text(text, encoding="utf-8")
    assert baseline_text(load_baseline(tmp_path / "baseline.json")) == text


def test_the_test_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mytool.py").write_text("def convert(pdf):\n    return ''\n")
    Path("test_pdfs.py").write_text(*examples("gate", "python"))
    case = "prose/few-lines/word-spans"
    assert main(["run", "-x", "mytool:convert", "-k", case, "--baseline", "baseline.json", "--update-baseline"]) == 0
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", f"test_pdfs.py::test_pdfs[{case}]"]
    assert "1 xfailed" in subprocess.check_output(command, text=True)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_the_workflow_passes_actionlint():
    (workflow,) = examples("gate", "yaml")
    linted = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True, check=False)
    assert (linted.returncode, linted.stdout) == (0, "")


def test_the_conformance_example(capsys):
    assert main(commands("conformance")[-1]) == 1
    assert capsys.readouterr().out.endswith(*examples("conformance", "text"))


def test_the_documented_rules_conform_and_no_mutant_does(capsys):
    """On the families that name a rule; the profile's other cases can only add failures."""
    rules = {name: family.rule for name, family in all_families().items() if family.rule}

    def conformance(extractor, families):
        return main(["run", "-x", extractor, "--profile", "documented", *(f"-k{name}/*" for name in families)])

    assert conformance("reference:documented", rules) == 0
    own = {mutant: [name for name, rule in rules.items() if rule == mutant] or rules for mutant in MUTANTS}
    assert {mutant: conformance(f"mutant:{mutant}", own[mutant]) for mutant in MUTANTS} == dict.fromkeys(MUTANTS, 1)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext on PATH")
def test_the_failure_in_the_page_on_reports(capsys):
    (failure,) = examples("reports", "text")
    assert main(shlex.split(failure.partition("replay")[2])[1:]) == 1
    assert capsys.readouterr().out.startswith(failure)


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("gate", list(Change)),
        ("checks", CHECKS),
        ("extractors", ADAPTERS),
        ("reports", [*Report.__struct_fields__, *Result.__struct_fields__]),
    ],
)
def test_a_page_lists_all_that_there_is(name, terms):
    assert [term for term in terms if f"`{term}`" not in page(name)] == []


def test_the_leaderboard_scores_by_class_and_check_and_rewrites_only_its_tables(bench, monkeypatch):
    monkeypatch.setattr(leaderboard, "PAGE", Path(shutil.copy(leaderboard.PAGE, "page.md")))
    tool = bench.tool(without("prose/ferry", "tide."))
    assert leaderboard.main(["-x", tool, "-x", "missing:read", "-x", "pdfminer", "--cache", "cache", "--write"]) == 0
    written = Path("page.md").read_text(encoding="utf-8")
    assert "| prose | 2 | 50 | 100 |" in written
    assert "| `no-missed-table` | 100 | – |" in written
    assert leaderboard.TABLES.sub("", written) == leaderboard.TABLES.sub("", page("leaderboard"))
    assert len(list(Path("cache").glob("pdfminer-*/*.json"))) == len(bench.suite)
    assert leaderboard.main(["-x", tool, "-x", "pdfminer", "--cache", "cache", "--write"]) == 0
    assert Path("page.md").read_text(encoding="utf-8") == written
