"""Whatever an extractor does costs one case, and leaves no process behind."""

import multiprocessing
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import fakes
from pdfgauntlet.checks.model import Status
from pdfgauntlet.extractors import CannotStart, Session, resolve

FUNCTION = "fakes:obey"
COMMAND = shlex.join([sys.executable, fakes.__file__, "{pdf}"])
both_forms = pytest.mark.parametrize("spec", [FUNCTION, COMMAND], ids=["function", "command"])
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, signals and ps")


def ask(session, *order):
    return session.extract("\n".join(map(str, order)).encode())


def text_of(session, *order):
    return ask(session, *order).document.to_text().strip()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def all_ended(record):
    listed = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(record.read_text().split())], capture_output=True)
    return all(state.startswith(b"Z") for state in listed.stdout.split())


@pytest.fixture(scope="module", params=[FUNCTION, COMMAND], ids=["function", "command"])
def session(request):
    with Session(resolve(request.param)) as opened:
        yield opened


@pytest.fixture(scope="module")
def worker():
    with Session(resolve(FUNCTION)) as opened:
        yield opened


@pytest.mark.parametrize(
    ("order", "status", "detail"),
    [
        (["raises"], Status.CRASH, "ValueError: no table on \\x1b[31mthis"),
        (["exits"], Status.CRASH, "3"),
        (["vanishes"], Status.CRASH, "exit code 7"),
        pytest.param(["segfaults"], Status.CRASH, "Segmentation fault", marks=posix),
        pytest.param(["forks_and_dies"], Status.CRASH, "exit code 7", marks=posix),
        (["floods", 1], Status.INVALID_OUTPUT, "more than the limit"),
        (["floods", 2], Status.INVALID_OUTPUT, "more than the limit"),
        (["returns_too_much"], Status.INVALID_OUTPUT, "over the limit"),
        (["echo", '{"pages": 3}'], Status.INVALID_OUTPUT, "$.pages"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_fault_costs_one_case(session, order, status, detail):
    extraction = ask(session, *order)
    assert (extraction.document, extraction.status) == (None, status)
    assert detail in extraction.detail
    assert extraction.detail.isprintable()
    assert text_of(session, "fine") == "All is well."


@both_forms
def test_a_module_missed_on_one_pdf_only_is_a_crash(spec):
    with Session(resolve(spec)) as session:
        assert ask(session, "misses_a_module").status is Status.CRASH


@posix
@both_forms
def test_a_time_out_ends_the_whole_group(spec, tmp_path):
    with Session(resolve(spec), timeout=2) as session:
        assert ask(session, "hangs_with_a_child", tmp_path / "ids").status is Status.TIMEOUT
        assert eventually(lambda: all_ended(tmp_path / "ids"))
        assert text_of(session, "fine") == "All is well."


@posix
@both_forms
def test_a_child_that_holds_the_output_open_is_not_waited_for_and_is_ended(spec, tmp_path):
    with Session(resolve(spec)) as session:
        assert text_of(session, "leaves_a_child", tmp_path / "ids") == "All is well."
    assert eventually(lambda: all_ended(tmp_path / "ids"))


@posix
@both_forms
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_child_outlives_the_harness(spec, ending, tmp_path, monkeypatch):
    record, scratch = tmp_path / "ids", tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    script = (
        "import signal, sys; from pdfgauntlet.extractors import Session, resolve\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "with Session(resolve(sys.argv[1])) as session: session.extract(sys.argv[2].encode())"
    )
    arguments = [sys.executable, "-c", script, spec, f"hangs_with_a_child\n{record}"]
    with subprocess.Popen(arguments, cwd=Path(fakes.__file__).parent, stderr=subprocess.DEVNULL) as harness:
        assert eventually(record.exists)
        harness.send_signal(signal.Signals[ending])
    assert eventually(lambda: all_ended(record))
    assert ending == "SIGKILL" or not list(scratch.iterdir())


@both_forms
def test_a_session_leaves_no_file(spec, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Session(resolve(spec)) as session:
        assert ask(session, "vanishes").status is Status.CRASH
        assert ask(session, "fine").status is None
    assert not list(tmp_path.iterdir())


def test_the_pdf_is_alone_under_a_neutral_name(session):
    assert text_of(session, "neighbours") == "document.pdf"


def test_a_worker_lives_on_after_an_exception(worker):
    before = text_of(worker, "process_id")
    assert ask(worker, "raises").status is ask(worker, "exits").status is Status.CRASH
    assert text_of(worker, "process_id") == before


@pytest.mark.parametrize("habit", ["chatters", "waits", pytest.param("returns_twice", marks=posix)])
def test_a_function_may_print_read_move_fork_or_be_async(worker, habit):
    assert text_of(worker, habit) == "All is well."
    assert text_of(worker, "echo", "Still in step.") == "Still in step."


@pytest.mark.parametrize(
    "value", ["None", "42", "['a']", "{'text': 'a'}", "{'pages': object()}", "b'\\xff\\xfe'", "'\\ud800'"]
)
def test_nonsense_is_invalid_output(worker, value):
    assert ask(worker, "returns", value).status is Status.INVALID_OUTPUT


@pytest.mark.parametrize(
    "value",
    ["b'Caf\\xc3\\xa9'", "{'pages': [{'number': 1, 'blocks': [{'id': 'a', 'kind': 'heading', 'text': 'Café'}]}]}"],
)
def test_bytes_and_dicts_are_read(worker, value):
    assert text_of(worker, "returns", value) == "Café"


def test_threads_can_share_a_session(session):
    words = [f"word{number}" for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda word: text_of(session, "echo", word), words)) == words


def in_a_new_session(extractor):
    with Session(extractor) as session:
        return text_of(session, "fine")


def test_sessions_run_side_by_side_in_spawned_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        answers = pool.map(in_a_new_session, [resolve(FUNCTION), resolve(COMMAND), resolve(fakes.obey)])
        assert list(answers) == ["All is well."] * 3


def test_importing_does_not_count_against_the_time_out(tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text("import time\ntime.sleep(1.2)\ndef extract(pdf): return 'Loaded.'")
    monkeypatch.chdir(tmp_path)
    with Session(resolve("slow:extract"), timeout=1) as session:
        assert text_of(session) == "Loaded."


@pytest.mark.parametrize(
    ("spec", "source", "cause"),
    [
        ("absent:extract", "", "No module named 'absent'"),
        ("tool:extract", "", "no attribute 'extract'"),
        ("tool:extract", "extract = 3", "not a function"),
        ("tool:extract", "def extract(:", "SyntaxError"),
        ("tool:extract", "raise SystemExit('set TOOL_KEY')", "set TOOL_KEY"),
        ("tool:extract", "import os; os._exit(5)", "exit code 5"),
        ("tool:extract", "def extract(): pass", "one argument"),
        ("tool:extract", "def extract(pdf): import absent", "No module named 'absent'"),
        ("absent-program {pdf}", "", "absent-program: no such program"),
        pytest.param("./tool.py {pdf}", "", "not executable", marks=posix),
        ("PYTHON absent.py {pdf}", "", "absent.py"),
        ("PYTHON tool.py --pain {pdf}", "import argparse; argparse.ArgumentParser().parse_args()", "--pain"),
        ("PYTHON -m absent {pdf}", "", "No module named absent"),
        ("PYTHON tool.py {pdf}", "import absent", "No module named 'absent'"),
        pytest.param("sh absent.sh {pdf}", "", "absent.sh", marks=posix),
    ],
)
def test_an_extractor_that_cannot_start_says_so_at_once(spec, source, cause, tmp_path, monkeypatch):
    (tmp_path / "tool.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    extractor = resolve(spec.replace("PYTHON", shlex.quote(sys.executable)))
    with pytest.raises(CannotStart, match=cause), Session(extractor) as session:
        session.extract(b"")
