import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from gate_bench import CRASH, TEXTS, open_bench, read_json, small_case, without
from gauntlet_contract.errors import InputError
from pdfgauntlet.selection import matching

bench = pytest.fixture(open_bench)
LOSSY = without("prose/ferry", "northern")
MAIN = "import sys; from pdfgauntlet.cli import main; sys.exit(main())"


def statuses(folder="report"):
    return {(one["case"], one["check"]): one["status"] for one in read_json(f"{folder}/report.json")["results"]}


def test_a_right_extractor_passes_with_a_summary_by_bug_class(bench):
    ran = bench.run()
    assert ran.code == 0
    assert [line.split() for line in ran.out.splitlines()[1:5]] == [
        ["prose", "2/2"],
        ["seams", "1/1"],
        ["tables", "1/1"],
        ["all", "4/4"],
    ]


def test_a_failure_reads_like_a_bug_report(bench):
    ran = bench.run(answers=LOSSY)
    title, expected, got, replay = ran.out.splitlines()[:4]
    assert (ran.code, title) == (1, "FAIL prose/ferry  no-lost-words")
    assert expected.startswith("  expected  ")
    assert "northern" in expected
    assert got.startswith("  got       ")
    assert replay == "  replay    pdfgauntlet run -x tool:read -k prose/ferry"


@pytest.mark.parametrize("folder", ["", "our cases/it's $HOME", "./-dash"])
def test_the_replay_command_replays_that_case_alone(bench, folder):
    if folder:
        bench.save(bench.suite["prose/ferry"], folder)
    bench.tool(LOSSY)
    command = shlex.join([sys.executable, "tool.py", "--note=it's a|b", "{pdf}"])
    first = bench.main("run", *filter(None, [folder]), "-x", command, "-k", "ferry", "--timeout", "300")
    (replay,) = first.commands("replay")
    again = bench.main(*replay)
    assert (again.code, again.commands("replay")) == (1, [replay])
    assert "Failed: 1 of 1 case" in again.out
    assert replay[-2:] == ["--timeout", "300"]


@pytest.mark.parametrize(
    ("patterns", "selected"),
    [
        (["prose/ferry"], {"prose/ferry"}),
        (["ferry"], {"prose/ferry", "prose/ferry-late"}),
        (["*/*-late"], {"prose/ferry-late"}),
        (["ORCHARD", "tables/"], {"seams/orchard", "tables/stock"}),
        ([], set(TEXTS)),
    ],
)
def test_patterns(patterns, selected):
    assert matching(TEXTS, patterns) == selected


def test_each_pattern_must_select_something():
    with pytest.raises(InputError, match="-k fery: no case matches; ids start with prose, seams, tables"):
        matching(TEXTS, ["tables", "fery"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--check", "words"], "the checks are no-lost-words"),
        (["--check", "boxes-hold-text"], "no check that it supports applies"),
        (["--check", "table-cells", "-k", "prose"], "no check that it supports applies"),
        (["--update-baseline"], "need --baseline"),
        (["--shard", "5/5"], "more shards than selected cases"),
        (["nowhere"], "nowhere"),
        (["-x", "no-such-program {pdf}", "--jobs", "2"], "cannot start"),
    ],
)
def test_what_cannot_run_is_one_line_and_exit_2(bench, arguments, cause):
    ran = bench.run(*arguments)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


@pytest.mark.parametrize("option", ["--shard=0/2", "--shard=3/2", "--shard=1", "--jobs=0", "--timeout=nan"])
def test_bad_numbers_are_usage_errors(bench, option):
    with pytest.raises(SystemExit, match="2"):
        bench.run(option)


def test_a_crash_is_the_status_of_each_supported_check_and_is_printed_once(bench):
    ran = bench.run("--report", "report", answers={"prose/ferry": CRASH})
    assert (ran.code, ran.out.count("CRASH prose/ferry"), ran.out.count("out of order")) == (1, 1, 1)
    found = statuses()
    assert {status for (case, _), status in found.items() if case == "prose/ferry"} == {"crash", "unsupported"}
    assert found["prose/ferry", "reading-order"] == "crash"
    assert found["prose/ferry-late", "reading-order"] == "pass"


def test_a_baseline_of_nothing_but_crashes_comes_with_a_warning(bench):
    warning = "gave no answer on any case; the first: ValueError: out of order"
    assert warning in bench.gate("--update-baseline", answers=dict.fromkeys(bench.suite, CRASH)).out
    assert warning not in bench.gate("--update-baseline", answers={"prose/ferry": CRASH}).out


def test_check_narrows_the_verdict(bench):
    assert bench.run("--check", "reading-order", "--report", "report", answers=LOSSY).code == 0
    assert {check for _, check in statuses()} == {"reading-order"}


def test_an_empty_answer_fails_even_if_the_selected_check_is_only_blocked(bench):
    ran = bench.run("--check", "no-missed-table", answers=dict.fromkeys(TEXTS, ""))
    assert ran.code == 1


def test_several_extractors_are_judged_apart(bench):
    ran = bench.run("-x", bench.tool(LOSSY, name="other"), "-x", "tool:read")
    assert ran.code == 1
    assert "  extractor other:read" in ran.out
    assert ["all", "4/4", "3/4"] in [line.split() for line in ran.out.splitlines()]


def test_jobs_change_nothing_in_the_report(bench):
    one = bench.run("--report", "one", answers=LOSSY)
    Path("calls").unlink()
    assert bench.run("--report", "two", "--jobs", "2", answers=LOSSY) == one
    assert read_json("one/report.json") == read_json("two/report.json")
    assert len(set(Path("calls").read_text().split())) == 2


def test_two_different_cases_with_one_id_are_refused_but_copies_are_not(bench):
    bench.save(small_case("prose/ferry"), "cases/a")
    bench.save(small_case("prose/ferry"), "cases/b")
    assert "Passed: 1 case" in bench.run("cases", "cases/a").out
    bench.save(replace(small_case("seams/orchard"), id="prose/ferry"), "cases/c")
    ran = bench.run("cases")
    assert ran.code == 2
    assert f"{Path('cases/a')} and {Path('cases/c')}" in ran.err


def test_the_profile_keeps_what_documented_passes_and_reports_by_rule(bench):
    ferry, orchard = bench.suite["prose/ferry"], bench.suite["seams/orchard"]
    bench.suite["prose/ferry"] = replace(ferry, rule="prose-gate")
    bench.suite["prose/ferry-late"] = replace(bench.suite["prose/ferry-late"], rule="small-group")
    bench.suite["seams/orchard"] = replace(orchard, truth=ferry.truth)  # nobody passes this one
    ran = bench.run("--profile", "documented", "--report", "report", answers=LOSSY)
    rows = [line.split()[:3] for line in ran.out.splitlines()]
    assert ran.code == 1
    assert ["prose-gate", "differs", "0/1"] in rows
    assert ["small-group", "conforms", "1/1"] in rows
    assert "seams/orchard" not in {case for case, _ in statuses()}
    assert bench.run("--profile", "documented").code == 0
    assert bench.run("--profile", "documented", "-k", "orchard").code == 2


def test_a_closed_pipe_keeps_the_verdict(bench):
    bench.save(small_case("prose/ferry"), "case")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", MAIN, "run", "case", "-x", bench.tool(LOSSY)]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_leaves_no_process_and_no_file(bench, jobs):
    for name in "prose/ferry", "seams/orchard":
        bench.save(small_case(name), f"cases/{name}")
    Path("stuck.py").write_text("import os, time\ndef read(path):\n  open(f'{os.getpid()}.pid', 'w')\n  time.sleep(99)")
    arguments = ["run", "cases", "-x", "stuck:read", f"--jobs={jobs}", "--baseline=known.json", "--update-baseline"]
    with subprocess.Popen([sys.executable, "-c", MAIN, *arguments], stderr=subprocess.PIPE, process_group=0) as run:
        while len(list(Path().glob("*.pid"))) < jobs and run.poll() is None:
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == (b"", 130)
    assert not Path("known.json").exists()
    for file in Path().glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(file.stem), 0)
