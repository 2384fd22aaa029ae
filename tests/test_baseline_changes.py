import pytest

from pdfgauntlet.changes import classify, expectation_of
from pdfgauntlet.checks.model import Finding, Status
from pdfgauntlet.request import Request
from pdfgauntlet.results import Change, Result, breaks_build


def result(status, *sizes, hidden=0):
    return Result("tool", "case", "check", Status(status), tuple(Finding("", "", size=size) for size in sizes), hidden)


PASS, BLOCKED, FAIL = result("pass"), result("blocked", hidden=1), result("fail", 1)
CRASH, TIMEOUT, UNSUPPORTED = result("crash", 1), result("timeout", 1), result("unsupported")


@pytest.mark.parametrize(
    ("was", "now", "change"),
    [
        *((same, same, None) for same in (PASS, BLOCKED, FAIL, CRASH)),
        (PASS, FAIL, "new-failure"),
        (PASS, CRASH, "new-failure"),
        (PASS, BLOCKED, "newly-blocked"),
        (PASS, UNSUPPORTED, "withdrawn"),
        (FAIL, UNSUPPORTED, "withdrawn"),
        (FAIL, PASS, "fixed"),
        (FAIL, BLOCKED, "hidden"),
        (FAIL, TIMEOUT, "worse"),
        (BLOCKED, PASS, "fixed"),
        (BLOCKED, FAIL, "revealed"),
        (BLOCKED, CRASH, "worse"),
        (CRASH, PASS, "fixed"),
        (CRASH, FAIL, "improved"),
        (CRASH, BLOCKED, "improved"),
        (CRASH, TIMEOUT, None),
        (FAIL, result("fail", 1, 1), "worse"),
        (FAIL, result("fail", 9), "worse"),
        (result("fail", 2), result("fail", 1, 1), "worse"),
        (result("fail", 9), result("fail", 1, 1), "improved"),
        (result("fail", 1, hidden=2), result("fail", 1, 5, hidden=1), "revealed"),
        (result("fail", 1, hidden=2), result("fail", 1, 1, 1, hidden=1), "worse"),
        (result("fail", 1, hidden=2), result("fail", 1, 1, hidden=2), "worse"),
        (result("fail", 1, 1), result("fail", 1, hidden=1), "hidden"),
    ],
)
def test_each_transition(was, now, change):
    assert classify(expectation_of(was), now) == change


@pytest.mark.parametrize(
    ("options", "breaking"),
    [
        ({}, {"new-failure", "worse", "newly-blocked", "withdrawn", "fixed"}),
        ({"allow_fixed": True}, {"new-failure", "worse", "newly-blocked", "withdrawn"}),
        ({"update": True}, set()),
    ],
)
def test_which_changes_break_the_build(options, breaking):
    request = Request(baseline="known.json", **options)
    results = [Result("tool", "case", "check", Status.FAIL, change=change) for change in (*Change, None)]
    assert {one.change for one in results if breaks_build(one, request)} == breaking
