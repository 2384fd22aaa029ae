"""`pdfgauntlet extract`, and the folder that it writes."""

import html
import json
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pikepdf
import pytest
from markdown_it import MarkdownIt

import pdfgauntlet
from gauntlet_reference.reading import limits
from manual import follow
from pdfgauntlet.cli import main
from pdfgauntlet.conversion.folder import RECORD
from raw_pdf import RawPdf, font, pdf_of, text

MANUAL = (Path(__file__).parents[1] / "docs" / "extract.md").read_text(encoding="utf-8")
COMMAND = [sys.executable, "-B", "-c", "from pdfgauntlet.cli import main; raise SystemExit(main())", "extract"]


@pytest.fixture
def extract(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            code = main(["extract", *arguments])
        except SystemExit as stop:
            code = stop.code
        captured = capsys.readouterr()
        return code, captured.out, captured.err

    return run


def save(name, *strings, **options):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(pdf_of(*strings, **options))


def written():
    return {path.name: path.read_text().strip() for path in Path("out").iterdir() if path.name != RECORD}


def test_prints_markdown_and_agrees_with_the_python_call(extract):
    save("a.pdf", "Plain words.")
    assert extract("a.pdf") == (0, "Plain words.\n", "")
    for source in "a.pdf", Path("a.pdf"), Path("a.pdf").read_bytes(), bytearray(Path("a.pdf").read_bytes()):
        assert pdfgauntlet.extract(source).to_markdown() == "Plain words.\n"


@pytest.mark.parametrize(
    ("format", "suffix"), [("markdown", "md"), ("text", "txt"), ("html", "html"), ("json", "json")]
)
def test_formats_and_odd_names(extract, format, suffix):
    save("отчёт v1.2.PDF", "Plain words.")
    assert extract("отчёт v1.2.PDF", "--format", format, "--out", "out") == (0, "", "")
    assert "Plain words." in written()[f"отчёт v1.2.{suffix}"]


def test_pages(extract):
    save("a.pdf", "One.", "Two.", "Three.", "Four.")
    _, out, _ = extract("a.pdf", "--pages", "3-4, 1,3", "--format", "json")
    assert [page["number"] for page in json.loads(out)["pages"]] == [1, 3, 4]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--pages", "2"], "no page 2"),
        (["--pages", "0"], "count from 1"),
        (["--pages", "3-1"], "backwards"),
        (["--pages", "x"], "not a page"),
        (["--rules", "best"], "documented"),
        (["--out", "a.pdf"], "not a folder"),
        (["b.pdf", "--format", "json"], "--out"),
    ],
)
def test_bad_usage(extract, arguments, cause):
    save("a.pdf", "One.")
    code, out, err = extract("a.pdf", *arguments)
    assert (code, out) == (2, "")
    assert cause in err.splitlines()[-1]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_batch_names_its_bad_files_and_writes_the_rest(extract, jobs):
    save("good.pdf", "Good.")
    save("locked.pdf", "Locked.", encryption=pikepdf.Encryption(user="key"))
    Path("empty.pdf").touch()
    Path("folder.pdf").mkdir()
    Path("cut.pdf").write_bytes(pdf_of("Cut.")[:100])
    bad = ["missing.pdf", "locked.pdf", "empty.pdf", "folder.pdf", "cut.pdf"]
    code, _, err = extract(*bad, "good.pdf", "--out", "out", "--jobs", jobs)
    assert (code, written()) == (2, {"good.md": "Good."})
    assert [line.split(": ")[1] for line in err.splitlines()] == bad


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "empty"), (pdf_of("Cut.")[:400], "cut short"), (b"<html>", "not a PDF")],
    ids=["missing", "empty", "truncated", "html"],
)
def test_a_bad_file_gets_one_line(extract, content, cause):
    if content is not None:
        Path("bad.pdf").write_bytes(content)
    code, out, err = extract("bad.pdf")
    (line,) = err.splitlines()
    assert (code, out, line.startswith("pdfgauntlet: bad.pdf: "), cause in line) == (2, "", True, True)


@pytest.mark.parametrize(
    "data",
    [
        b"junk\n" * 300 + pdf_of("Same."),
        pdf_of("Same.").replace(b"00000 n", b"0000x ?"),
        pdf_of("Same.", encryption=pikepdf.Encryption(user="", owner="key")),
    ],
    ids=["junk", "broken-table", "empty-password"],
)
def test_an_odd_file_gives_what_a_clean_one_does(extract, data):
    Path("a.pdf").write_bytes(data)
    assert extract("a.pdf") == (0, "Same.\n", "")


def test_a_bad_page_is_reported_and_the_others_are_kept(extract):
    raw = RawPdf()
    raw.page(text("One.")).page(raw.stream("broken", Filter=pikepdf.Name.FlateDecode)).page(text("Three."))
    Path("a.pdf").write_bytes(raw.data())
    message = "pdfgauntlet: a.pdf: page 2: failed: a compressed stream is damaged\n"
    assert extract("a.pdf") == (2, "One.\n\nThree.\n", message)


def test_a_bug_of_ours_costs_one_file(extract, monkeypatch):
    def fail_on_a(path, **options):
        return 1 / 0 if path.name == "a.pdf" else pdfgauntlet.extract(path, **options)

    monkeypatch.setattr("pdfgauntlet.conversion.converter.extract", fail_on_a)
    save("b.pdf", "Kept.")
    code, out, err = extract("a.pdf", "b.pdf")
    assert (code, out, "ZeroDivisionError" in err, "a.pdf: this is a bug" in err) == (3, "Kept.\n", True, True)


def test_a_write_that_fails_leaves_the_old_file_whole(extract):
    resource = pytest.importorskip("resource")
    save("x.pdf", "Old.")
    extract("x.pdf", "--out", "out")
    save("x.pdf", *(f"{'New ' * number}words." for number in range(30)))
    small_files = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000))
    done = subprocess.run([*COMMAND, "x.pdf", "--out", "out"], capture_output=True, preexec_fn=small_files)
    assert (done.returncode, written(), b"cannot write" in done.stderr) == (2, {"x.md": "Old."}, True)


@pytest.mark.parametrize("words", ["<script>alert 1</script>", "| --- |", "# x", "]]>", "`a` *b* [c] &amp;"])
def test_markup_in_a_pdf_stays_text(extract, words):
    save("a.pdf", words)
    as_html = f"<p>{html.escape(words, quote=False)}</p>\n"
    assert MarkdownIt().enable("table").render(extract("a.pdf")[1]) == as_html
    assert html.escape(words, quote=False) in extract("a.pdf", "--format", "html")[1]
    assert extract("a.pdf", "--format", "text")[1] == f"{words}\n"


@pytest.mark.parametrize("format", ["markdown", "text", "html", "json"])
def test_a_terminal_escape_reaches_no_terminal(extract, format):
    raw = RawPdf()
    raw.resources.Font.F = font("Odd\x1b[2J", ToUnicode=raw.to_unicode({65: "\x1b", 66: "\x9b"}))
    Path("a.pdf").write_bytes(raw.page(text("A[2JB2J")).data())
    _, out, err = extract("a.pdf", "--format", format)
    assert ("2J" in out, "Odd" in err) == (True, True)
    assert not {"\x1b", "\x9b"} & set(out + err)


def test_password(extract):
    save("a.pdf", "Locked.", encryption=pikepdf.Encryption(user="key"))
    assert extract("a.pdf", "--password", "key") == (0, "Locked.\n", "")


def test_scanned_pages_are_reported_in_one_line(extract):
    scan = "600 0 0 800 0 0 cm /I Do"
    Path("a.pdf").write_bytes(RawPdf().page(scan).page(scan).page(text("Typed.")).page(scan).data())
    message = "pdfgauntlet: a.pdf: pages 1-2,4: no text layer: the page is an image; it needs OCR\n"
    assert extract("a.pdf") == (0, "Typed.\n", message)


def test_a_blank_file_is_not_silently_empty(extract):
    save("a.pdf", "")
    assert "blank" in extract("a.pdf")[2]


def test_jobs_change_nothing(extract):
    save("long.pdf", *(f"{'Words ' * (number % 7)}and {'so ' * number}end." for number in range(25)))
    save("short.pdf", "Short.")
    alone = extract("long.pdf", "short.pdf")
    assert extract("long.pdf", "short.pdf", "--jobs", "2") == alone
    assert alone[1].endswith("end.\n\nShort.\n")


def test_inputs_with_one_name_each_get_their_own(extract):
    for name, words in {"a/x.pdf": "First.", "b/X.pdf": "Second.", "x-2.pdf": "Third."}.items():
        save(name, words)
    expected = {"x.md": "First.", "X-3.md": "Second.", "x-2.md": "Third."}
    code, _, err = extract("a/x.pdf", "b/X.pdf", "x-2.pdf", "./a/x.pdf", "--out", "out")
    assert (code, written(), "X-3.md" in err) == (0, expected, True)
    extract("x-2.pdf", "b/X.pdf", "a/x.pdf", "--out", "out")
    assert written() == expected


def test_a_later_run_keeps_the_output_of_another_pdf(extract):
    save("a/x.pdf", "First.")
    save("b/x.pdf", "Second.")
    extract("a/x.pdf", "--out", "out")
    extract("b/x.pdf", "--out", "out")
    assert written() == {"x.md": "First.", "x-2.md": "Second."}


def test_running_again_replaces_our_own_output_even_if_the_pdf_moved(extract):
    save("x.pdf", "Old.")
    extract("x.pdf", "--out", "out")
    Path("x.pdf").unlink()
    save("moved/x.pdf", "New.")
    assert extract("moved/x.pdf", "--out", "out") == (0, "", "")
    assert written() == {"x.md": "New."}


@pytest.mark.parametrize("ours_at_first", [False, True])
def test_a_file_that_the_user_wrote_or_edited_stays(extract, ours_at_first):
    save("x.pdf", "Ours.")
    save("y.pdf", "Other.")
    Path("out").mkdir()
    if ours_at_first:
        extract("x.pdf", "--out", "out")
    Path("out/x.md").write_text("Mine.")
    code, _, err = extract("x.pdf", "y.pdf", "--out", "out")
    assert (code, written(), "x.md" in err) == (2, {"x.md": "Mine.", "y.md": "Other."}, True)


def test_a_torn_record_does_no_harm(extract):
    save("x.pdf", "Old.")
    extract("x.pdf", "--out", "out")
    with Path("out", RECORD).open("a") as record:
        record.write('\n{"version":1,"na')
    for words in "New.", "Newer.":
        save("x.pdf", words)
        assert (extract("x.pdf", "--out", "out")[0], written()) == (0, {"x.md": words})


def test_output_is_utf_8_in_any_locale_and_pdfminer_stays_quiet(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of("Caf\xe9.").replace(b"00000 n", b"0000x n", 1))
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    done = subprocess.run([*COMMAND, tmp_path / "a.pdf"], capture_output=True, env=ascii_only)
    assert (done.stdout.strip(), done.stderr) == ("Café.".encode(), b"")


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of("Words."))
    with subprocess.Popen([*COMMAND, tmp_path / "a.pdf"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_gets_one_line(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of("Words."))
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, tmp_path / "a.pdf"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_the_manual(extract, capsys):
    assert follow("extract.md", capsys) == 1
    code, shown = re.findall(r"```python\n([^`]*)```\n\n```text\n([^`]*)```", MANUAL)[0]
    exec(code, {})
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.startswith("MOST_")])
def test_the_manual_states_each_limit(name):
    limit = getattr(limits, name)
    stated = f"{limit >> 20} MB" if name.endswith("BYTES") else f"{limit:,}"
    assert f"| {stated} |" in MANUAL
