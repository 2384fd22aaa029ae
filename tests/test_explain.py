from pathlib import Path

import pikepdf
import pytest

from gate_bench import open_bench
from manual import follow
from pdfgauntlet.explain.decisions import measurement
from raw_pdf import RawPdf, pdf_of, text
from suite_cases import suite_case, traced

bench = pytest.fixture(open_bench)


def explain(bench, id, *options):
    Path("case.pdf").write_bytes(suite_case(id).pdf)
    ran = bench.main("explain", "case.pdf", *options)
    assert (ran.code, ran.err) == (0, "")
    return ran.out


def test_the_manual(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert follow("explain.md", capsys) == 2


def test_the_zone_split_case_shows_its_bands_anchor_counts_and_fill_rate(bench):
    out = explain(bench, "prose/one-margin-eight-pairs/phrase-spans", "--rules", "documented")
    assert "T1.1  split at x = 225" in out
    zone = out[out.index("T1.3") :]
    assert zone.startswith("T1.3  not a table: anchor-quality is 1, needs >= 5 anchors in 4 or more bands")
    assert "bands    16" in zone and "[14, 2, 2, 2, 2, 2, 2, 2, 2]" in zone
    assert "0.304    needs >= 0.30 (41 items in 15 x 9 cells)" in zone


@pytest.mark.parametrize("rules", ["default", "documented"])
@pytest.mark.parametrize(
    ("id", "outcome"),
    [
        ("tables/seven-by-three/line-spans", "a table"),
        ("hyphens/before-lower-case/noun-seam/line-spans", "linked, join mode dehyphenate"),
        ("seams/next-item/bullets/line-spans", "vetoed: "),
        ("seams/stop-then-flush/line-spans", "not linked: these signals are not enough: "),
    ],
)
def test_each_verdict_is_shown_with_its_value_and_its_limit(bench, id, outcome, rules):
    out, (_, trace) = explain(bench, id, "--rules", rules), traced(id, rules)
    assert f"  {outcome}" in out
    verdicts = [verdict for table in trace.tables for verdict in table.verdicts]
    verdicts += [verdict for seam in trace.seams for verdict in seam.vetoes + seam.signals]
    for verdict in verdicts:
        parts = verdict.rule, measurement(verdict), verdict.limit
        assert any(all(part in line for part in parts) for line in out.splitlines()), verdict
    assert all(seam.before.text in out and seam.after.text in out for seam in trace.seams)


def test_a_seam_between_pages_names_the_other_page_and_needs_both(bench):
    id = "seams/not-foot-to-head/page/line-spans"
    assert "(page 2)" in explain(bench, id)
    assert explain(bench, id, "--pages", "2").startswith("page 2: no table candidate, and no seam starts here")


def test_text_from_the_pdf_stays_text(bench):
    raw = RawPdf()
    raw.resources.Font.F.ToUnicode = raw.to_unicode({ord("~"): "\u202e"})
    left = "".join(text(f"the <b>left</b> column ~ runs on {word}", y=700 - 12 * n) for n, word in enumerate("abc"))
    right = "".join(text(f"and the right one too {word}", 300, 700 - 12 * n) for n, word in enumerate("def"))
    Path("a&b.pdf").write_bytes(raw.page(left + right).data())
    ran = bench.main("explain", "a&b.pdf", "--rules", "documented", "--report", "why")
    report = Path("why/index.html").read_text(encoding="utf-8")
    assert "<b>left</b>" in ran.out and "&lt;b&gt;left" in report
    assert "\u202e" not in ran.out + report and "<b>" not in report and "a&b" not in report


def test_an_encrypted_file_needs_its_password_for_the_pictures_too(bench):
    Path("case.pdf").write_bytes(suite_case("tables/seven-by-three/line-spans").pdf)
    with pikepdf.open("case.pdf") as pdf:
        pdf.save("locked.pdf", encryption=pikepdf.Encryption(user="key", owner="other"))
    assert bench.main("explain", "locked.pdf").code == 2
    assert bench.main("explain", "locked.pdf", "--password", "key", "--report", "why").code == 0
    assert "data:image/png" in Path("why/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.pdf"], "gone.pdf: No such file"),
        (["one.pdf", "--pages", "4"], "one.pdf: no page 4"),
        (["one.pdf", "--rules", "best"], "choose from default, documented"),
        (["one.pdf", "--report", "."], "index.html: not written by pdfgauntlet"),
    ],
)
def test_a_mistake_gets_one_line(bench, arguments, cause):
    Path("one.pdf").write_bytes(pdf_of("One line."))
    Path("index.html").write_text("mine")
    ran = bench.main("explain", *arguments)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1) and cause in ran.err
    assert Path("index.html").read_text() == "mine"
