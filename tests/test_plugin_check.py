from pathlib import Path

import pytest

import pdfgauntlet
from gate_bench import TEXTS, open_bench, small_case, without

bench = pytest.fixture(open_bench)


def test_check_raises_the_failure_report():
    case = small_case("prose/ferry")
    pdfgauntlet.check(case, lambda path: TEXTS[case.id])
    with pytest.raises(AssertionError, match=r"FAIL prose/ferry  no-lost-words\n  expected  .*northern.*\n  got  "):
        pdfgauntlet.check(case, lambda path: without(case.id, "northern")[case.id])
    with pytest.raises(AssertionError, match=r"(?s)CRASH prose/ferry.*ZeroDivisionError"):
        pdfgauntlet.check(case, lambda path: 1 / 0)


def test_checks_narrow_it_but_nothing_supported_is_no_pass():
    case = small_case("prose/ferry")
    pdfgauntlet.check(case, lambda path: TEXTS[case.id] + " extra", checks=["no-lost-words"])
    with pytest.raises(pdfgauntlet.InputError, match="no check that it supports"):
        pdfgauntlet.check(case, lambda path: "", checks=["boxes-hold-text"])


def test_one_process_serves_every_call(bench):
    spec = bench.tool()
    for case in bench.suite.values():
        pdfgauntlet.check(case, spec)
    calls = Path("calls").read_text().split()
    assert (len(calls), len(set(calls))) == (4, 1)


def test_the_public_names():
    document = pdfgauntlet.extract(small_case("prose/ferry").pdf, rules="default")
    assert isinstance(document, pdfgauntlet.Document)
    assert document.to_text().strip() == TEXTS["prose/ferry"]
    assert all(getattr(pdfgauntlet, name) for name in pdfgauntlet.__all__)
    assert not hasattr(pdfgauntlet, "extrakt")
