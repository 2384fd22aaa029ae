"""`pdfgauntlet fuzz`. A clock that moves only when the extractor is called makes the budget a number of calls."""

import re
import shlex
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import Phase, given, settings
from hypothesis.errors import InvalidArgument
from msgspec.structs import replace

import pdfgauntlet
from fuzzing import FUZZ, fails, printed_words
from gauntlet_generators.case import find_case_folders, load_case, make_case, save_case
from gauntlet_generators.encoding import Encoding, Spans
from gauntlet_generators.scene import Paragraph, Scene, Section, Style, Table
from pdfgauntlet import check, extractors, strategies
from pdfgauntlet.cli import main
from planted import FAULTS

MANUAL = (Path(__file__).parents[1] / "docs" / "fuzz.md").read_text(encoding="utf-8")
TOOL, OWN_TEST = re.findall("```python\n(.*?)```", MANUAL, re.DOTALL)
FERRY = "The ferry leaves the northern pier at seven and returns before the evening tide. "
ORCHARD = "Our orchard gave more pears this autumn than the cellar could safely hold, so we sold them at the gate. "
ROWS = (("Item", "Crates", "Weight"), *((f"Lot {letter}", "12", "340") for letter in "ABCDEFGHIJ"))


@pytest.fixture
def fuzz(tmp_path, monkeypatch, capsys):
    """Runs a command with a function as the extractor. Each call of it takes an eighth of a second."""
    monkeypatch.chdir(tmp_path)
    clock = SimpleNamespace(calls=0, monotonic=lambda: clock.calls / 8)
    monkeypatch.setattr("pdfgauntlet.fuzz.bench.time", clock)
    monkeypatch.setattr("pdfgauntlet.cli.fuzz.time", clock)
    resolve = extractors.resolve

    def run(function, command):
        def timed(pdf):
            clock.calls += 1
            return function(pdf)

        def resolved(spec):
            return resolve(spec) if spec == "reference" else replace(resolve(timed), name=spec)

        monkeypatch.setattr(extractors, "resolve", resolved)
        clock.calls = 0
        code = main(shlex.split(command, comments=True))
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err, calls=clock.calls)

    return run


def centre(*blocks, style=None, spans=Spans.LINE):
    save_case(make_case("own/case", Scene((Section(blocks),), style or Style()), Encoding(spans)), Path("centre"))
    return "fuzz -x tool --around centre --seed 1 --out out"


def saved():
    return [load_case(folder) for folder in find_case_folders(Path("out"))]


def right(pdf):
    return pdfgauntlet.extract(pdf).to_markdown()


def test_the_manual(fuzz, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    examples = re.findall(r"```sh\n([^`]*)```\n\n```text\n([^`]*)```", MANUAL)
    for source, (commands, shown) in zip((TOOL, TOOL, TOOL.replace("< 7", "< 8")), examples, strict=True):
        Path("mytool.py").write_text(source)
        exec(source, tool := {})
        for command in commands.splitlines():
            ran = fuzz(tool["convert"], command.removeprefix("pdfgauntlet").replace("fuzz ", "fuzz --seed 1 "))
            assert ran.code == ("# exit 1" in command), ran.out
        assert re.search(".*".join(map(re.escape, shown.split("…"))), ran.out), ran.out
    assert {path.name for path in Path().iterdir()} - {"__pycache__"} == {"mytool.py", "findings", "known.json", "near"}
    exec(OWN_TEST, own := {})
    own["test_word_spans_stay_prose"]()


def test_a_right_extractor_gives_no_finding_and_the_budget_is_kept(fuzz):
    ran = fuzz(right, centre(Paragraph(FERRY + ORCHARD)) + " --seconds 5")
    assert (ran.code, ran.calls, list(Path("out").iterdir())) == (0, 40, [])


def test_a_seed_draws_the_same_examples(fuzz):
    def drawn(seed):
        pdfs = []
        fuzz(lambda pdf: pdfs.append(pdf.read_bytes()) or right(pdf), f"fuzz -x tool --seed {seed} --seconds 1 --out o")
        return pdfs

    assert drawn(1) == drawn(1) != drawn(2)


def test_it_says_what_a_failure_needs(fuzz):
    def fails_on_justified_words(pdf):
        starts = re.findall(rb"([\d.]+) [\d.]+ Tm \((\w+)\) Tj", pdf.read_bytes())
        is_stretched = starts and starts[1][1] == b"ferry" and float(starts[1][0]) > 78.1
        return right(pdf).replace("ferry ", "" if is_stretched else "ferry ")

    command = centre(Paragraph(FERRY + ORCHARD), Table(ROWS), style=Style(justify=True), spans=Spans.WORD)
    ran = fuzz(fails_on_justified_words, command + " --seconds 20")
    assert "needs     only as word spans or marked word spans; only justified\n" in ran.out
    assert [type(block) for _, block in saved()[0].specimen.blocks()] == [Paragraph]


def test_the_check_is_pinned(fuzz):
    """Without its table, the page fails another check, and the shrinker must not follow that."""

    def two_faults(pdf):
        text = right(pdf)
        return text.replace("Crates", "") if "|" in text and "ferry" in text else text + " extra"

    fuzz(two_faults, centre(Paragraph(FERRY), Table(ROWS)) + " --seconds 20")
    [case] = [case for case in saved() if "no-lost-words" in case.id]
    assert [type(block) for _, block in case.specimen.blocks()] == [Paragraph, Table]


def test_one_check_that_fails_in_two_kinds_of_block_is_two_findings_and_a_baseline_hides_only_one(fuzz):
    def both(pdf):
        return FAULTS["long_table"](pdf).replace("ferry ", "")

    command = centre(Table(ROWS), Paragraph(FERRY)) + " --seconds 15"
    fuzz(FAULTS["long_table"], command)
    assert fuzz(FAULTS["long_table"], "run out -x tool --baseline known.json --update-baseline").code == 0
    Path("centre").rename("first")
    ran = fuzz(both, centre(Paragraph(FERRY), Table(ROWS)) + " --seconds 15 --baseline known.json")
    assert ran.code == 1
    assert sorted(type(block).__name__ for case in saved() for _, block in case.specimen.blocks()) == [
        "Paragraph",
        "Table",
    ]


@pytest.mark.parametrize("fault", ["one_length_in_17", "third_page"])
def test_a_rare_fault_is_found_and_shrunk_to_a_fair_case(fuzz, fault):
    def until_a_finding(pdf):
        if any(Path("out").iterdir()):
            raise KeyboardInterrupt
        return FAULTS[fault](pdf)

    assert fuzz(until_a_finding, "fuzz -x tool --seed 1 --seconds 200 --out out").code == 130
    [case] = saved()
    assert printed_words(case) <= 60
    assert fails(case, lambda pdf: FAULTS[fault](pdf)) and not fails(case, "reference")


def test_a_page_that_the_reference_fails_is_set_aside(fuzz, monkeypatch):
    monkeypatch.setattr("gauntlet_reference.extraction.extract", lambda *_, **__: pdfgauntlet.Document(pages=[]))
    ran = fuzz(lambda pdf: "", "fuzz -x tool --seconds 1 --out out")
    assert (ran.code, "set aside, as the reference fails them too" in ran.out) == (0, True)


def test_a_crash_is_shrunk(fuzz):
    ran = fuzz(
        lambda pdf: 1 / ("|" not in right(pdf)) and right(pdf), centre(Paragraph(FERRY), Table(ROWS)) + " --seconds 6"
    )
    assert re.search(r"CRASH fuzz/crash-\w+\n.*\n.*ZeroDivisionError", ran.out)
    assert [len(table.rows) for table in saved()[0].specimen.blocks_of(Table)] == [3]


@pytest.mark.parametrize("period", [2, 3])
def test_answers_that_differ_are_flaky_and_nothing_else(fuzz, period):
    turns = count()
    ran = fuzz(
        lambda pdf: right(pdf) + " extra" * (next(turns) % period == 0), centre(Paragraph(FERRY)) + " --seconds 9"
    )
    assert [case.id.split("-")[0] for case in saved()] == ["fuzz/flaky"]
    assert (ran.code, "two answers to the same file" in ran.out) == (1, True)


def test_a_failure_that_time_cuts_short_is_saved_as_it_is(fuzz):
    ran = fuzz(FAULTS["long_table"], centre(Paragraph(FERRY), Table(ROWS)) + " --seconds 0.5")
    assert (ran.code, ran.calls, "not shrunk to the end" in ran.out) == (1, 4, True)
    assert fails(saved()[0], lambda pdf: FAULTS["long_table"](pdf))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--around reduced", "no scene to vary"),
        ("--around .", "--around takes one"),
        ("--around nowhere", "nowhere"),
        ("--baseline none.json", "no baseline there"),
        ("--out centre/case.pdf", "cannot be the folder"),
    ],
)
def test_bad_input_gets_one_line(fuzz, arguments, cause):
    centre(Paragraph(FERRY))
    save_case(replace(load_case(Path("centre")), scene=None, encoding=None), Path("reduced"))
    ran = fuzz(right, f"fuzz -x tool --out out {arguments}")
    assert (ran.code, ran.err.count("\n"), cause in ran.err, Path("out").exists()) == (2, 1, True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_saves_a_hang_that_is_being_shrunk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    centre(Paragraph(FERRY))
    Path("hang.py").write_text("import time\ndef run(pdf):\n    print(file=open('calls', 'a'))\n    time.sleep(600)\n")
    command = [*FUZZ, "-x", "hang:run", "--around", "centre", "--timeout", "0.3", "--seconds", "600", "--out", "out"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None and not (Path("calls").exists() and len(Path("calls").read_text()) > 2):
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        out, err = run.communicate()
    assert (run.returncode, err) == (130, "")
    assert re.search(r"TIMEOUT fuzz/timeout-(?s:.*)--timeout 0.3\n", out)
    assert {path.name for path in Path().iterdir()} - {"__pycache__"} == {"centre", "hang.py", "calls", "out"}


def test_a_users_own_test_fails_with_the_report():
    @settings(database=None, deadline=None, phases=[Phase.generate], report_multiple_bugs=False)
    @given(strategies.cases(families=["tables/largest"]))
    def own(case):
        check(case, lambda pdf: FAULTS["long_table"](pdf))

    with pytest.raises(AssertionError, match=r"FAIL tables/largest/.* no-lost-words"):
        own()


@pytest.mark.parametrize(
    ("make", "hint"),
    [
        (lambda: strategies.cases(families="tabels"), "tables"),
        (lambda: strategies.cases(families=[]), "tables"),
        (lambda: strategies.encodings(span="word-spans"), "spans"),
        (lambda: strategies.encodings(spans="words"), "word-spans"),
    ],
)
def test_a_wrong_name_lists_the_right_ones(make, hint):
    with pytest.raises(InvalidArgument, match=hint):
        make()
