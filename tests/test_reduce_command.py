"""`pdfgauntlet reduce`, from a report to a case that replays."""

import io
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pikepdf
import pytest
from PIL import Image

import pdfgauntlet
import reduce_bench as tools
from manual import follow
from pdfgauntlet.cli import main
from raw_pdf import RawPdf, text
from reduce_bench import CLOSING, LEFT, OPENING, RIGHT, empty, mended, paragraph, report

reduce = tools.reduce
PRINTED = [line.split() for line in "\n".join([OPENING, LEFT, RIGHT, CLOSING]).splitlines()]


@pytest.mark.parametrize(
    ("tool", "symptom", "typed", "kept", "most_words"),
    [
        (tools.tabulates_paragraphs, "false-table", "before the frost", "Quentin Zabriskie", 30),
        (tools.sees_no_tables, "missed-table", "Fulmar East 660", "Vessel Berth Tonnage", 15),
        (tools.joins_everything, "false-join", "before the thaw. Nobody has yet", "New valves were", 35),
        (tools.links_nothing, "missed-join", "in the lower pipes, as it does", "Quentin Zabriskie", 60),
        (tools.links_nothing, "missed-join", "a week in the lower", "pipes, as it does", 60),
        (tools.drops_hyphens, "wrong-hyphen", "a well-known fault", "the damp, and a well-", 30),
        (tools.drops_hyphens, "wrong-hyphen", "a wellknown fault", "the damp, and a well-", 30),
        (tools.keeps_hyphens, "wrong-hyphen", "the international makers", "national makers had", 30),
        (tools.keeps_hyphens, "wrong-hyphen", "the inter-national makers", "national makers had", 30),
        (tools.keeps_lines, "wrong-hyphen", "the inter-\nnational makers", "national makers had", 30),
        (tools.loses_a_line, "lost-text", "it does in most years", "for the holidays", 30),
        (tools.stutters, "lost-text", "before the frost", "in the cellar", 30),
        (tools.splits_a_word, "lost-text", "had rusted through", "in the cellar", 30),
        (tools.chokes_on_a_name, "crash", None, "Zabriskie", 5),
    ],
)
def test_a_case_fails_until_the_fault_is_mended(reduce, tool, symptom, typed, kept, most_words):
    ran = reduce(tool, symptom, typed)
    assert (ran.code, len(ran.pages)) == (0, 1), ran.err
    assert (ran.fails(tool), ran.fails(empty), ran.fails(mended)) == (True, True, False)
    assert kept in ran.text
    assert len(ran.text.split()) <= most_words
    assert f"to {len(ran.text.split())} words on 1 page" in ran.out
    assert sorted(path.name for path in ran.folder.iterdir()) == ["case.json", "case.pdf", "page-1.png", "report.md"]


def test_lines_go_whole_and_the_rest_stays_where_it_was(reduce):
    (page,) = reduce(tools.tabulates_paragraphs, "false-table", "before the frost").pages
    assert " ".join(word.text for word in sorted(page.words, key=lambda word: word.baseline)).split() == (
        " ".join(LEFT.splitlines()[:3]).split()
    )
    original = {(word.text, word.x0, word.baseline) for word in report().read(2).words}
    assert {(word.text, word.x0, word.baseline) for word in page.words} <= original
    assert page.drawings == []


def test_a_table_keeps_its_heading_four_rows_and_its_rules_but_no_picture(reduce):
    ran = reduce(tools.sees_no_tables, "missed-table", "Fulmar East 660")
    assert ran.text == " ".join(" ".join(row) for row in [tools.TABLE[0], *tools.TABLE[4:]])
    assert [drawing.ink.name for drawing in ran.pages[0].drawings] == ["RULE", "RULE"]


def test_prose_is_no_missed_table(reduce):
    ran = reduce(mended, "missed-table", "to settle what was owed")
    assert (ran.code, "do not stand in rows and columns" in ran.err) == (2, True)


@pytest.mark.parametrize("name", ["reference", "reference:documented"])
def test_a_mutants_case_passes_for_the_rules_that_it_was_made_from(reduce, name):
    ran = reduce("mutant:always-dehyphenate", "wrong-hyphen", "the Anglo-Saxon hoard", pdf=_anglo_saxon())
    assert main(["run", str(ran.folder), "-x", "mutant:always-dehyphenate"]) == 1
    assert main(["run", str(ran.folder), "-x", name]) == 0


def _anglo_saxon():
    left = LEFT.replace("in the lower", "in the Anglo-")
    return RawPdf().page(paragraph(left) + paragraph(RIGHT.replace("pipes,", "Saxon hoard,"), 270)).data()


@pytest.mark.parametrize(
    "typed",
    [
        "BEFORE  the\n frost",
        "\ufeff“before the frost”\r\n",
        "every valve in the cellar",
        "the ﬁrst of the ‘stuck’ spindles",
        "thefirst of the stuck spindles",
        "a well‐known fault",
        "a well- known fault",
        "which the international makers",
        "efore the fro",
    ],
)
def test_text_is_found_as_people_type_it(reduce, typed):
    pdf = RawPdf().page(paragraph(LEFT + "\nand the first of the \\221stuck\\222 spindles.")).data()
    assert reduce(tools.tabulates_paragraphs, "false-table", typed, pdf=pdf).code == 0


@pytest.mark.parametrize(
    ("tool", "symptom", "typed", "options", "message"),
    [
        (mended, "false-table", "before the frost", [], 'gave a paragraph: "in the cellar before the frost set in'),
        (mended, "missed-table", "Dunlin East 415", [], 'gave a table: "Dunlin | East | 415"'),
        (mended, "missed-join", "the lower pipes", [], "in the lower pipes, as it does"),
        (mended, "false-join", "the thaw. Nobody has", [], 'and a paragraph: "Nobody has yet'),
        (mended, "false-join", "every valve in the cellar", [], "no false-join"),
        (mended, "wrong-hyphen", "a well-known fault", [], "a well-known fault"),
        (mended, "wrong-hyphen", "the inter- national makers", [], "type the word as it should be spelled"),
        (mended, "wrong-hyphen", "for the new crane", [], "no word is broken"),
        (mended, "lost-text", "for the new crane", [], 'gave a paragraph: "for the new crane'),
        (mended, "crash", None, [], "no crash"),
        (tools.chokes_on_a_name, "false-table", "before the frost", [], "which is --symptom crash: ValueError"),
        (mended, "false-table", "befor the frost set", [], 'the closest is "before the frost set" on page 2'),
        (mended, "false-table", "before the frost", ["--pages", "1"], "is not on those pages"),
        (mended, "false-table", "before the frost", ["--pages", "4"], "no page 4; its pages are 1 to 3"),
        (mended, "false-table", "* * *", [], "has no letter or digit"),
        (mended, "false-table", None, [], "needs --text"),
        (tools.tabulates_paragraphs, "false-table", "in the", [], "ambiguous, give more words or --pages; 5 places"),
        ("pdfminer", "false-table", "before the frost", [], "does not declare the capability `tables`"),
    ],
)
def test_what_is_not_there_is_said_in_one_line(reduce, tool, symptom, typed, options, message):
    ran = reduce(tool, symptom, typed, *options)
    assert (ran.code, ran.out, ran.err.count("\n"), ran.folder.exists()) == (2, "", 1, False)
    assert message in ran.err


@pytest.mark.parametrize(
    ("pdf", "message"),
    [
        (b"", "not a PDF"),
        (b"%PDF-1.4\n", "too damaged"),
        (report().data(encryption=pikepdf.Encryption(user="secret", owner="other")), "needs a password"),
    ],
    ids=["empty", "damaged", "locked"],
)
def test_a_file_that_cannot_be_opened_is_named(reduce, pdf, message):
    ran = reduce(mended, "crash", pdf=pdf)
    assert (ran.code, ran.err.startswith("pdfgauntlet: in.pdf: "), message in ran.err) == (2, True, True)


def test_pages_choose_between_equal_places(reduce):
    pdf = RawPdf().page(paragraph(OPENING)).page(paragraph(OPENING, 90, 500)).data()
    assert reduce(tools.tabulates_paragraphs, "false-table", "what was owed", pdf=pdf).code == 2
    ran = reduce(tools.tabulates_paragraphs, "false-table", "what was owed", "--pages", "2", pdf=pdf)
    assert min(word.x0 for word in ran.pages[0].words) == 90


def test_of_equal_places_the_one_with_the_fault_is_taken(reduce):
    def tool(pdf):
        blocks = pdfgauntlet.extract(pdf).blocks()
        return "\n\n".join(f"| {each.text} | |\n|---|---|" if each.box[0] > 80 else each.text for each in blocks)

    pdf = RawPdf().page(paragraph(OPENING)).page(paragraph(OPENING, 90, 500)).data()
    ran = reduce(tool, "false-table", "what was owed", pdf=pdf)
    assert (ran.fails(tool), "of 2 places, this is page 2" in ran.out) == (True, True)


def test_a_loss_is_seen_although_each_word_stands_elsewhere(reduce):
    def tool(pdf):
        return mended(pdf).replace("before the frost", "")

    pdf = report().page(paragraph("A hard frost is rare.")).data()
    ran = reduce(tool, "lost-text", "before the frost", pdf=pdf)
    assert (ran.fails(tool), ran.fails(mended)) == (True, False)


def test_a_fault_that_needs_another_page_keeps_that_page(reduce):
    def tool(pdf):
        return tools.drops_hyphens(pdf) if "harbour" in mended(pdf) else mended(pdf)

    raw = report()
    for _ in range(40):
        raw.page(text("Left blank."))
    ran = reduce(tool, "wrong-hyphen", "a well-known fault", pdf=raw.data())
    assert (len(ran.pages), ran.text.startswith("The harbour board met twice in the spring found")) == (2, True)
    assert {line.page for line in ran.case.truth.passages[0].lines} == {2}
    assert (ran.fails(tool), ran.fails(mended)) == (True, False)


def test_a_fault_that_re_saving_hides_is_said_to_be_so(reduce):
    def tool(pdf):
        return tools.drops_hyphens(pdf) if pdf.read_bytes().endswith(b"junk") else mended(pdf)

    ran = reduce(tool, "wrong-hyphen", "a well-known fault", pdf=report().data() + b"junk")
    assert (ran.code, "re-saving the file with nothing removed hides it" in ran.err) == (2, True)


@pytest.mark.parametrize("is_needed", [True, False])
def test_encryption_stays_only_if_the_fault_needs_it(reduce, is_needed):
    def tool(pdf):
        if b"/Encrypt" in pdf.read_bytes() or not is_needed:
            raise ValueError("no")
        return mended(pdf)

    ran = reduce(tool, "crash", pdf=report().data(encryption=pikepdf.Encryption(user="", owner="owner")))
    assert (b"/Encrypt" in ran.case.pdf, "encryption" in ran.out) == (is_needed, is_needed)
    assert (ran.text.split() in PRINTED or len(ran.text.split()) <= 3, ran.fails(empty)) == (True, True)
    assert not ran.fails(mended)


def test_a_crash_on_a_file_without_text_says_that_empty_output_passes(reduce):
    ran = reduce(lambda pdf: 1 / 0, "crash", pdf=RawPdf().page("0 0 9 9 re f").data())
    assert (ran.fails(lambda pdf: 1 / 0), ran.fails(empty), "empty output passes" in ran.out) == (True, False, True)


def test_a_hang_of_a_real_command_replays_with_its_time_out(reduce):
    Path("slow.py").write_text(
        "import re, sys, time, zlib\n"
        "data = open(sys.argv[1], 'rb').read()\n"
        "streams = re.findall(rb'stream\\n(x.*?)endstream', data, re.S)\n"
        "time.sleep(60 * any(b'gates' in text for text in [data, *map(zlib.decompress, streams)]))\n"
    )
    pdf = RawPdf().page(paragraph("Nobody has painted the gates.\nThe paint is in the shed.")).data()
    ran = reduce(shlex.join([sys.executable, "-S", "slow.py", "{pdf}"]), "timeout", None, "--timeout", "0.4", pdf=pdf)
    assert ran.text == "Nobody has painted the gates."
    replay = shlex.split(ran.out.partition("replay")[2])[1:]
    assert (replay[-2:], main(replay), main(["run", str(ran.folder)])) == (["--timeout", "0.4"], 1, 0)


def test_ctrl_c_saves_the_best_so_far(reduce):
    calls = []

    def tool(pdf):
        calls.append(pdf)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return tools.tabulates_paragraphs(pdf)

    ran = reduce(tool, "false-table", "before the frost")
    assert (ran.code, len(ran.pages), "interrupted" in ran.out) == (130, 1, True)
    assert (ran.fails(tool), ran.fails(mended)) == (True, False)


def test_a_spent_budget_saves_the_best_so_far(reduce):
    ran = reduce(tools.tabulates_paragraphs, "false-table", "before the frost", "--seconds", "0.000001")
    assert (ran.code, len(ran.pages), "stopped at the time budget" in ran.out) == (0, 1, True)
    assert ran.fails(tools.tabulates_paragraphs)


def test_a_scan_is_cut_down_to_the_lines_that_stay(reduce):
    pdf = RawPdf().page("q 600 0 0 800 0 0 cm /I Do Q 3 Tr " + paragraph(LEFT)).data()
    ran = reduce(tools.tabulates_paragraphs, "false-table", "before the frost", pdf=pdf)
    picture = Image.open(io.BytesIO((ran.folder / "page-1.png").read_bytes())).convert("L")
    first_line, last_line = ((100 * 1.5, (97 + 12 * index) * 1.5) for index in (0, 7))
    assert (picture.getpixel(first_line), picture.getpixel(last_line)) == (128, 255)


@pytest.mark.parametrize("name", ["case.json", "case.pdf", "report.md", "page-7.png"])
def test_nothing_is_overwritten(reduce, name):
    Path("case").mkdir()
    Path("case", name).write_text("mine")
    ran = reduce(tools.tabulates_paragraphs, "false-table", "before the frost")
    assert (ran.code, name in ran.err, Path("case", name).read_text()) == (2, True, "mine")


def test_text_from_the_pdf_stays_text_in_the_report(reduce):
    pdf = RawPdf().page(paragraph("Quentin <img src=x> saw [it](y) and he\nfound that two had rusted through.")).data()
    reduce(empty, "lost-text", "Quentin <img src=x> saw", pdf=pdf)
    assert "Quentin &lt;img src=x> saw" in Path("case/report.md").read_text()


def test_fuzz_says_that_there_is_no_scene(reduce, capsys):
    reduce(tools.drops_hyphens, "wrong-hyphen", "a well-known fault")
    assert main(["fuzz", "--around", "case", "--out", "found"]) == 2
    assert "no scene to vary" in capsys.readouterr().err


def test_the_walk_in_the_manual(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert follow("reduce.md", capsys) == 5
    page = (Path(__file__).parents[1] / "docs" / "reduce.md").read_text(encoding="utf-8")
    Path("tests/test_reported.py").write_text(*re.findall(r"```python\n([^`]*)```", page))
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "tests/test_reported.py"]
    assert " 1 passed" in subprocess.check_output(command, text=True)
