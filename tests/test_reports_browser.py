import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from gate_bench import CRASH, many_failures, open_bench, small_case, without
from pdfgauntlet.reports.html import html_report
from pdfgauntlet.reports.summary import Summary

bench = pytest.fixture(open_bench)
sync_api = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on PATH")
FAULTS = without("prose/ferry", "northern") | without("seams/orchard", "pears") | {"tables/stock": CRASH}


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Opens a report, which must raise no error and ask for no other file."""
    page, complaints = browser.new_page(), []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda sent: sent.url.endswith("index.html") or complaints.append(sent.url))

    def open_report(folder="report"):
        page.goto(Path(folder, "index.html").resolve().as_uri())
        return page

    yield open_report
    page.close()
    assert complaints == []


def test_a_failure_shows_its_marked_page_its_evidence_and_its_pdf(bench, visit):
    bench.run("--report", "report", answers=FAULTS)
    page = visit()
    card = page.locator(".failure").first
    assert page.locator(".failure .case").all_inner_texts() == ["prose/ferry", "seams/orchard", "tables/stock"]
    assert "northern" in card.locator(".expected").inner_text()
    picture, mark = card.locator("image").bounding_box(), card.locator(".mark").first.bounding_box()
    assert picture["x"] < mark["x"] < mark["x"] + mark["width"] < picture["x"] + picture["width"]
    assert picture["y"] < mark["y"] < mark["y"] + mark["height"] < picture["y"] + picture["height"]
    with page.expect_download() as saving:
        card.get_by_text("Download the PDF").click()
    assert saving.value.path().read_bytes() == bench.suite["prose/ferry"].pdf
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_changes_come_first_and_the_table_and_filters_narrow_the_list(bench, visit):
    bench.update(answers=without("prose/ferry", "northern"))
    bench.gate("--report", "report", answers=FAULTS)
    page = visit()
    assert page.locator(".failure .badge").all_inner_texts() == ["new-failure", "new-failure", "known"]
    page.locator("#matrix [data-row=seams]").click()
    assert page.locator(".failure .case").all_inner_texts() == ["seams/orchard"]
    assert "--update-baseline" in page.locator(".failure .accept").inner_text()
    page.select_option("[name=row]", "")
    page.fill("[name=text]", "OUT OF ORDER")
    assert page.locator(".failure .case").all_inner_texts() == ["tables/stock"]


def test_markup_in_ids_and_answers_stays_text(bench, visit):
    odd = '</script><!--"><b class=odd>x'
    bench.save(replace(small_case("prose/ferry"), id=odd, about=odd), "case")
    bench.run("case", "--report", "report", answers={odd: "\\</script\\>\\<b\\>word"})
    page = visit()
    assert page.locator("b").count() == 0
    assert page.locator(".case").first.inner_text() == page.locator(".about").first.inner_text() == odd


def test_thousands_of_failures_are_shown_a_few_at_a_time(tmp_path, visit):
    (tmp_path / "index.html").write_text(html_report(Summary(many_failures(5000))), encoding="utf-8")
    page = visit(tmp_path)
    assert page.locator("#count").inner_text() == "5,000"
    shown = page.locator(".failure").count()
    assert 0 < shown < 50
    page.locator(".failure").last.scroll_into_view_if_needed()
    page.locator(".failure").nth(shown).wait_for()
    page.fill("[name=text]", "case-4999")
    assert page.locator(".failure").count() == 1
