from pathlib import Path

import pytest

from gate_bench import open_bench, read_json, without

bench = pytest.fixture(open_bench)
LOSSY = without("prose/ferry-late", "harbour")


def shards(bench, *arguments):
    return [bench.run("--shard", f"{n}/2", "--report", f"s{n}", *arguments, answers=LOSSY).code for n in (1, 2)]


@pytest.mark.parametrize("arguments", [[], ["--baseline", "known.json"]])
def test_merged_shards_are_the_whole_run(bench, arguments):
    bench.update()
    whole = bench.run("--report", "whole", *arguments, answers=LOSSY)
    assert shards(bench, *arguments) == [0, 1]
    assert bench.main("merge", "s2", "s1", "--report", "merged") == whole
    for name in "report.json", "index.html", "junit.xml", "summary.md":
        assert Path("merged", name).read_bytes() == Path("whole", name).read_bytes()


def test_a_missing_doubled_or_damaged_shard_is_noticed(bench):
    shards(bench)
    Path("cut").mkdir()
    Path("cut/report.json").write_bytes(Path("s2/report.json").read_bytes()[:900])
    for folders, cause in (
        (["s1"], "shard 2/2 is missing"),
        (["s1", "s2", "s1"], "are both shard 1/2"),
        (["s1", "s3"], "No such file"),
        (["s1", "cut"], "truncated"),
    ):
        ran = bench.main("merge", *folders, "--report", "merged")
        assert ran.code == 2
        assert cause in ran.err
    assert not Path("merged").exists()


@pytest.mark.parametrize(
    ("arguments", "what"),
    [
        (["--shard", "2/3"], "number of shards"),
        (["--shard", "2/2", "-k", "prose"], "selection of cases"),
        (["--shard", "2/2", "--check", "reading-order"], "selection of checks"),
        (["--shard", "2/2", "-x", "reference"], "set of extractors or their versions"),
        (["--shard", "2/2", "--baseline", "known.json", "--update-baseline"], "use of a baseline"),
    ],
)
def test_shards_of_different_runs_are_refused(bench, arguments, what):
    bench.run("--shard", "1/2", "--report", "s1")
    bench.run(*arguments, "--report", "s2")
    ran = bench.main("merge", "s1", "s2", "--report", "merged")
    assert ran.code == 2
    assert f"the {what} differs" in ran.err


def test_shards_gated_by_different_baselines_are_refused(bench):
    for number, answers in (1, None), (2, LOSSY):
        bench.update(answers=answers)
        bench.gate("--shard", f"{number}/2", "--report", f"s{number}", answers=answers)
    assert "the baseline differs" in bench.main("merge", "s1", "s2", "--report", "merged").err


def test_updating_shard_by_shard_gives_the_same_baseline(bench):
    bench.update(answers=LOSSY)
    whole = read_json("known.json")
    Path("known.json").unlink()
    shards(bench, "--baseline", "known.json", "--update-baseline")
    assert read_json("known.json") == whole
