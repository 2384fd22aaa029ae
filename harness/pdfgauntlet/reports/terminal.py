"""The report as plain text."""

from collections.abc import Iterable

from gauntlet_contract.escaping import printable
from pdfgauntlet.changes import describe, expectation_of
from pdfgauntlet.checks.model import Status
from pdfgauntlet.reports.summary import Item, Summary, Tally, counted
from pdfgauntlet.results import NO_ANSWER

FAILURES_SHOWN = 20  # two or three screens; the report folder has them all
FINDINGS_SHOWN = 3  # of one failure
LONGEST_TEXT = 400  # characters of what was expected or got
CHECKS_NAMED = 3  # beside a row of the table


def terminal_report(summary: Summary) -> str:
    items, left_out = summary.sample(FAILURES_SHOWN)
    parts = [item_text(item, named=len(summary.names) > 1) for item in items]
    if left_out:
        parts.append(f"... and {left_out:,} more. Narrow the run with -k or --check, or see all with --report DIR.")
    parts.append(_table(summary))
    closing = [f"note: {note}" for note in summary.notes()] + [summary.verdict()]
    if accept := summary.accept_all():
        closing.append(f"To accept all changes: {accept}")
    return "\n\n".join([*parts, _text(closing)])


def item_text(item: Item, *, named: bool = False) -> str:
    """One failure, as a bug report."""
    result = item.result
    fields = [("extractor", result.extractor)] if named else []
    if result.was:
        fields += [("was", result.was), ("now", describe(expectation_of(result)))]
    elif result.status is Status.BLOCKED:
        fields.append(("got", "another fault hides what this check looks at"))
    for finding in result.findings[:FINDINGS_SHOWN]:
        fields += [("expected", _cut(finding.expected)), ("got", _cut(finding.got))]
    if len(result.findings) > FINDINGS_SHOWN:
        fields.append(("", f"and {counted(len(result.findings) - FINDINGS_SHOWN, 'more finding')}"))
    fields += [(name, command) for name, command in (("replay", item.replay), ("accept", item.accept)) if command]
    title = f"{item.heading} {result.case}" + ("" if result.status in NO_ANSWER else f"  {result.check}")
    return _text([title, *(f"  {name:<9} {value}" for name, value in fields)])


def _table(summary: Summary) -> str:
    """Passed cases of all cases. With one extractor there is room to name the checks that fail most."""

    def row(title: str, tallies: dict[str, Tally]) -> list[str]:
        worst = tallies[summary.names[0]].checks.most_common(CHECKS_NAMED) if len(tallies) == 1 else []
        faults = ", ".join(f"{check} ({count})" for check, count in worst)
        return [printable(title), *map(summary.cell, tallies.values()), faults]

    heads = summary.names if len(summary.names) > 1 else ["passed"]
    rows = [[summary.row_title, *map(printable, heads), ""]]
    rows += [row(title, tallies) for title, tallies in (*summary.rows.items(), ("all", summary.totals))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([first.ljust(widths[0]), *map(str.rjust, counts, widths[1:]), faults]).rstrip()
        for first, *counts, faults in rows
    )


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + " ..."


def _text(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))
