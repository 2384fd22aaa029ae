from importlib.metadata import version
from pathlib import Path

import pytest

from gate_bench import open_bench
from gauntlet_contract.errors import InputError
from pdfgauntlet.baseline import baseline_text, load_baseline

bench = pytest.fixture(open_bench)
TEXT = """\
{
  "version": 1,
  "pdfgauntlet": "RELEASE",
  "extractors": {
    "mytool": {
      "version": "2.1",
      "checks": ["no-lost-words", "reading-order"],
      "not_passing": {
        "prose/ferry": {
          "no-lost-words": {"status": "fail", "findings": 2, "size": 5},
          "reading-order": {"status": "not-judged"}
        }
      },
      "digests": {
        "prose/ferry": "0123456789ab",
        "seams/orchard": "ba9876543210"
      }
    }
  }
}
""".replace("RELEASE", version("pdfgauntlet"))


def load(folder, text):
    (folder / "known.json").write_bytes(text.encode())
    return load_baseline(folder / "known.json")


@pytest.mark.parametrize(
    "text", [TEXT, TEXT.replace("\n", "\r\n"), "\ufeff" + TEXT, TEXT.replace("\n", "\n\n"), TEXT.replace("\n", "")]
)
def test_a_file_saved_any_way_reads_the_same_and_is_written_one_way(tmp_path, text):
    assert baseline_text(load(tmp_path, text)) == TEXT


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"fail"', '"fial"', "mytool: prose/ferry: no-lost-words: status: 'fial' is unknown; allowed are pass, fail,"),
        ('"findings"', '"finding"', "no-lost-words: 'finding' is unknown; allowed are status, findings, size, hidden"),
        ('"findings": 2', '"findings": "2"', "no-lost-words: Expected `int`, got `str` - at `$.findings`"),
        ('"no-lost-words": {', '"lost": {', "prose/ferry: 'lost' is unknown; allowed are no-lost-words, reading-order"),
        ('["no-lost-words"', '["lost"', "mytool: checks: 'lost' is unknown; allowed are no-lost-words, "),
        ('"prose/ferry": {', '"prose/fery": {', "'prose/fery' is unknown; allowed are the cases under digests"),
        ('"not_passing"', '"failing"', "mytool: 'failing' is unknown; allowed are version, checks, not_passing"),
        ('"extractors"', '"extractor"', "'extractor' is unknown; allowed are version, pdfgauntlet, extractors"),
        ('{"status": "not-judged"}', '"fail"', "reading-order: expected an object; its keys may be status"),
        ('"version": 1', '"version": 2', "version: 2 is unknown; this pdfgauntlet reads 1"),
        ('"seams/orchard"', '"prose/ferry"', "the key 'prose/ferry' stands twice"),
        ('      "digests"', '<<<<<<< HEAD\n      "digests"', "line 14: a merge conflict"),
        ('"2.1",', '"2.1"', "line 7: "),
    ],
)
def test_a_mistake_names_the_file_the_key_and_what_is_allowed(tmp_path, right, wrong, message):
    with pytest.raises(InputError, match=r"known\.json: ") as caught:
        load(tmp_path, TEXT.replace(right, wrong))
    assert message in str(caught.value)


def test_another_release_may_have_had_other_checks(tmp_path):
    text = TEXT.replace(version("pdfgauntlet"), "0.0.1").replace("no-lost-words", "lost")
    assert load(tmp_path, text).sections["mytool"].checks() == {"lost", "reading-order"}


@pytest.mark.parametrize("content", [b"my notes", b'{"name": "app", "version": "1.0"}', b"[]", b"%PDF-\xff\xfe\xfd"])
def test_an_update_never_replaces_a_file_that_is_no_baseline(bench, content):
    Path("known.json").write_bytes(content)
    ran = bench.gate("--update-baseline")
    assert (ran.code, Path("known.json").read_bytes()) == (2, content)
    assert "not a pdfgauntlet baseline" in ran.err


def test_an_update_fills_an_empty_file_but_the_gate_refuses_it(bench):
    Path("known.json").touch()
    assert bench.gate().code == 2
    assert len(bench.update()["digests"]) == 4
