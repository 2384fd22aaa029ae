from pathlib import Path

from suite_cases import suite_case
from test_reports_browser import bench, browser, pytestmark, visit  # noqa: F401


def test_the_report_draws_each_anchor_on_the_page_and_singles_out_a_decision(bench, visit):  # noqa: F811
    Path("case.pdf").write_bytes(suite_case("prose/one-margin-eight-pairs/phrase-spans").pdf)
    bench.main("explain", "case.pdf", "--rules", "documented", "--report", "report")
    page = visit()
    zone = page.locator('svg [data-label="T1.3"]')
    assert zone.locator(".count").all_text_contents() == ["14", *"22222222"]
    assert zone.locator(".band").count() == 16
    picture, outline = page.locator("image").bounding_box(), zone.locator("rect").bounding_box()
    middle = picture["x"] + picture["width"] / 2
    assert middle < outline["x"] < outline["x"] + outline["width"] < picture["x"] + picture["width"]
    card = page.locator('[id="T1.3"]')
    assert "anchor-quality" in card.locator(".decider").inner_text()
    card.hover()
    assert page.locator("svg .chosen").get_attribute("data-label") == "T1.3"
