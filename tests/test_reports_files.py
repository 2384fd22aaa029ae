import base64
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from PIL import Image

from gate_bench import CRASH, TEXTS, many_failures, open_bench, read_json, small_case, without
from gauntlet_contract.errors import InputError
from pdfgauntlet.pictures import MARK_COLOUR, SCALE, page_picture, page_png
from pdfgauntlet.reports.markdown import markdown_report
from pdfgauntlet.reports.summary import Summary
from pdfgauntlet.reports.terminal import terminal_report

bench = pytest.fixture(open_bench)
FILES = {"report.json", "index.html", "junit.xml", "summary.md"}
FERRY = without("prose/ferry", "northern")


def test_report_json_is_versioned_and_lists_every_result(bench):
    bench.run("--report", "out/report", answers=FERRY)
    report = read_json("out/report/report.json")
    assert {path.name for path in Path("out/report").iterdir()} == FILES
    assert report["version"] == 1
    assert {result["case"] for result in report["results"]} == set(TEXTS)
    assert [(one["extractor"], one["case"], one["check"]) for one in report["results"] if one["status"] == "fail"] == [
        ("tool:read", "prose/ferry", "no-lost-words")
    ]


@pytest.mark.parametrize("name", sorted(FILES))
def test_only_our_own_files_are_replaced(bench, name):
    assert bench.run("--report", "report").code == bench.run("--report", "report").code == 0
    Path("report", name).write_text("my own work")
    Path("calls").unlink()
    ran = bench.run("--report", "report")
    assert (ran.code, Path("report", name).read_text()) == (2, "my own work")
    assert name in ran.err
    assert not Path("calls").exists()


@pytest.mark.parametrize("folder", ["notes", "notes/inside"])
def test_a_file_is_no_report_folder(bench, folder):
    Path("notes").write_text("my own work")
    assert "not a folder" in bench.run("--report", folder).err


def test_junit_fails_only_what_fails_the_run(bench):
    bench.update(answers=FERRY)
    bench.gate("--report", "report", answers=FERRY | without("seams/orchard", "pears") | {"tables/stock": CRASH})
    root = ElementTree.parse("report/junit.xml").getroot()
    assert [root.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]
    assert {test.get("name"): [child.tag for child in test] for test in root.iter("testcase")} == {
        "prose/ferry": ["skipped"],
        "prose/ferry-late": [],
        "seams/orchard": ["failure"],
        "tables/stock": ["error"],
    }


def test_odd_text_stays_text(bench):
    odd = "<b>x</b> | ]]> \x1b[2J\n```\n# y"
    bench.save(replace(small_case("prose/ferry"), id=odd), "case")
    bench.update("case", answers={odd: TEXTS["prose/ferry"]})
    ran = bench.gate("case", "--report", "report", answers={odd: CRASH})
    assert "\x1b" not in ran.out
    assert "]]>" in next(ElementTree.parse("report/junit.xml").iter("testcase")).get("name")
    html = MarkdownIt("js-default", {"html": True}).render(Path("report/summary.md").read_text(encoding="utf-8"))
    assert (html.count("<b>"), html.count("<h1>"), html.count("<td")) == (0, 0, 4)


def test_thousands_of_failures_stay_short_and_varied():
    summary = Summary(many_failures(3000))
    text = terminal_report(summary)
    assert len(text.splitlines()) < 130
    assert "... and 2,980 more" in text
    assert all(f"FAIL class{number}/" in text for number in range(7))
    assert len(markdown_report(summary)) < 10_000


def test_pictures_show_the_page_and_its_marks():
    case = small_case("prose/ferry")
    left, top, right, bottom = box = case.truth.passages[0].lines[0].box
    picture = page_picture(case.pdf, 1)
    assert picture.box == pytest.approx((left - 12, top - 12, right + 12, bottom + 12), abs=4)
    small = Image.open(io.BytesIO(base64.b64decode(picture.uri.partition(",")[2])))
    assert small.convert("L").getextrema() == (0, 255)
    marked = Image.open(io.BytesIO(page_png(case.pdf, 1, marks=[box])))
    assert marked.getpixel((int((left - 2) * SCALE), int(top * SCALE))) == MARK_COLOUR
    with pytest.raises(InputError, match="cannot draw page 2"):
        page_picture(case.pdf, 2)
