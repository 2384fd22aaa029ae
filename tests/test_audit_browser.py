from audit_bench import edited
from test_audit_command import save, tool
from test_reports_browser import bench, browser, pytestmark, visit  # noqa: F401


def test_a_change_stands_beside_its_marked_place_on_the_page(bench, visit):  # noqa: F811
    ours = tool(edited("ventilation", "ventila-tion"), "new")
    bench.main("audit", save("notes.pdf"), "-x", ours, "--against", tool(), "--report", "report")
    card = visit().locator(".entry")
    assert "ventila-tion" in card.locator(".ours").inner_text()
    assert "ventilation" in card.locator(".theirs").inner_text()
    picture, mark, words = (card.locator(part).first.bounding_box() for part in (".picture", ".mark", ".ours"))
    assert picture["x"] < mark["x"] < mark["x"] + mark["width"] < picture["x"] + picture["width"] < words["x"]
    assert picture["y"] < mark["y"] < mark["y"] + mark["height"] < picture["y"] + picture["height"]
    assert card.locator("use").evaluate("use => use.getBBox().width") > 400
