import json
import os
import shlex
import sys
from pathlib import Path

import pikepdf
import pytest

from audit_bench import RIGHT, edited, notes_pdf
from gate_bench import open_bench, read_json
from manual import follow
from pdfgauntlet.audit import batch
from pdfgauntlet.audit.commands import reduce_command
from pdfgauntlet.audit.model import Fault, Place, Suspect
from raw_pdf import RawPdf, pdf_of
from suite_cases import suite_case
from test_audit_suspects import FAULTS

bench = pytest.fixture(open_bench)
TOOL = """\
import os, time

def read(path):
    data = path.read_bytes()
    if b"Crash" in data:
        os._exit(9)
    if b"Hang" in data:
        time.sleep(60)
    return "One line." if b"One line" in data else {answer!r}
"""


def tool(answer=RIGHT, name="tool"):
    Path(f"{name}.py").write_text(TOOL.format(answer=answer), encoding="utf-8")
    return f"{name}:read"


def save(name, data=None):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(notes_pdf() if data is None else data)
    return name


def test_the_manual(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert follow("audit.md", capsys) == 3


def test_a_bad_file_a_crash_and_a_hang_cost_only_themselves(bench):
    save("in/a-crash.pdf", pdf_of("Crash"))
    save("in/b-hang.pdf", pdf_of("Hang"))
    save("in/c-empty.pdf", b"")
    save("in/d-locked.pdf", pdf_of("Secret", encryption=pikepdf.Encryption(user="key", owner="other")))
    save("in/deeper/NOTES.PDF")
    save("in/notes.txt", b"no PDF, and not looked at")
    ran = bench.main("audit", "in", "gone.pdf", "in/deeper", "-x", tool(FAULTS["hyphen-kept"][0]), "--timeout", "0.5")
    assert ran.code == 2
    assert ran.err.replace(os.sep, "/").splitlines() == [
        "pdfgauntlet: in/c-empty.pdf: the file is empty",
        "pdfgauntlet: in/d-locked.pdf: needs a password",
        "pdfgauntlet: gone.pdf: No such file or directory",
    ]
    commands = ran.commands("reduce")
    symptoms = [(Path(command[1]).name, command[command.index("--symptom") + 1]) for command in commands]
    assert symptoms == [("a-crash.pdf", "crash"), ("b-hang.pdf", "timeout"), ("NOTES.PDF", "wrong-hyphen")]
    assert commands[1][-4:-2] == ["--timeout", "0.5"]
    assert ran.out.endswith("tool:read: 3 suspects in 3 files (3 pages); 3 problems with reading\n")


def test_the_audit_goes_on_after_its_own_reading_runs_out_of_time(bench, monkeypatch):
    limits = iter([0.001, 60.0])
    call = batch.Aside.call
    monkeypatch.setattr(batch.Aside, "call", lambda self, job, reply, _: call(self, job, reply, next(limits)))
    ran = bench.main("audit", save("long.pdf", pdf_of(*["One line."] * 1500)), save("notes.pdf"))
    assert ran.code == 2 and ran.err.startswith("pdfgauntlet: long.pdf: pdfgauntlet failed on this file (timeout)")
    assert " in 1 file (1 page)" in ran.out


@pytest.mark.parametrize(
    "fault", ["words-in-cells", "cut-at-the-seam", "hyphen-kept", "row-of-figures", "one-word-lost", "paragraph-twice"]
)
def test_the_printed_command_finds_its_symptom(bench, fault):
    ran = bench.main("audit", save("it's $HOME; notes.pdf"), "-x", tool(FAULTS[fault][0]))
    (command,) = ran.commands("reduce")
    assert ran.code == 0
    assert bench.main(*command, "--seconds", "0.01").code == 0
    assert Path(command[-1], "case.json").exists()


def test_a_command_keeps_awkward_words_as_words():
    places = Place(3), Place(4)
    suspect = Suspect(kind=Fault.CUT_PARAGRAPH, why="", file="-a b.pdf", text="-it's `so` \x1b| $(so)", places=places)
    words = shlex.split(reduce_command(suspect, "my tool {pdf}", 60.0))
    assert words[2:5] == ["./-a b.pdf", "-x", "my tool {pdf}"]
    assert words[7:10] == ["--text=-it's `so` | $(so)", "--pages", "3-4"]


def test_against_exits_0_for_another_spelling_and_1_with_the_largest_change_first(bench):
    save("notes.pdf")
    same = bench.main("audit", ".", "-x", tool(), "--against", tool(edited("# Site notes", "**Site notes**"), "old"))
    assert (same.code, same.out) == (0, "tool:read and old:read agree on 1 file (1 page)\n")
    other = tool(FAULTS["words-in-cells"][0].replace("ventilation", "ventila-tion").replace("seldom dry. ", ""), "new")
    ran = bench.main("audit", ".", "-x", other, "--against", tool(), "--top", "2", "--report", "report")
    assert ran.code == 1 and "... and 1 more" in ran.out and "ventila-tion" not in ran.out.partition("words-lost")[0]
    changes = read_json("report/audit.json")["entries"]
    assert [change["kind"] for change in changes] == ["table-gained", "words-lost", "hyphen"]
    assert ran.out.index("table-gained") < ran.out.index("words-lost")


def test_two_extractors_that_both_fail_do_not_agree(bench):
    ran = bench.main("audit", save("a.pdf", pdf_of("Crash")), "-x", tool(), "--against", tool(name="old"))
    assert (ran.code, ran.out) == (2, "") and "a.pdf: neither extractor gave an answer" in ran.err


def test_vetoes_are_grouped_and_ranked_and_jobs_change_nothing(bench):
    for name, id in {"a": "ornament/stars", "b": "labelled-figures/before", "c": "labelled-figures/after"}.items():
        save(f"{name}.pdf", suite_case(f"seams/{id}/line-spans").pdf)
    ran = bench.main("audit", ".", "-x", "reference:documented")
    assert [line.split(",")[0].strip() for line in ran.out.splitlines() if " beside " in line] == [
        "b.pdf",
        "c.pdf",
        "a.pdf",
    ]
    assert bench.main("audit", ".", "-x", "reference:documented", "--jobs", "2") == ran


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
def test_text_and_file_names_stay_text(bench):
    name = save(os.fsdecode(b"<i>\x1b\xff.pdf"))
    ran = bench.main(
        "audit", name, "-x", tool(), "--against", tool(RIGHT + "\n&lt;b>bold\x1b[2J", "old"), "--report", "r"
    )
    page = Path("r/index.html").read_text(encoding="utf-8")
    assert "<b>bold\\x1b[2J" in ran.out and "&lt;b&gt;bold" in page
    assert "\x1b" not in ran.out + page and "<b>" not in page and "<i>" not in page
    assert json.loads(Path("r/audit.json").read_bytes())["entries"][0]["file"] == name


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["empty"], "no PDF in empty"),
        (["gone.pdf"], "gone.pdf: No such file"),
        (["notes.pdf", "--against", "nobody"], "unknown extractor 'nobody'"),
        (["notes.pdf", "-x", "missing:read"], "cannot start"),
        (["notes.pdf", "--report", "."], "index.html: not written by pdfgauntlet"),
    ],
)
def test_a_mistake_gets_one_line(bench, arguments, cause):
    save("notes.pdf"), save("index.html", b"mine"), Path("empty").mkdir()
    ran = bench.main("audit", *arguments)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1) and cause in ran.err
    assert Path("index.html").read_bytes() == b"mine"


def test_a_scanned_page_is_counted_as_one_that_could_not_be_judged(bench):
    ran = bench.main("audit", save("scan.pdf", RawPdf().page("600 0 0 800 0 0 cm /I Do").data()))
    assert (ran.code, ran.out) == (0, "reference: 0 suspects in 1 file (1 page, 1 without readable text)\n")
