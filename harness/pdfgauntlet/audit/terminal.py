"""The audit as lines of text."""

from collections.abc import Iterator, Sequence

from pdfgauntlet.audit.ledger import Ledger
from pdfgauntlet.audit.listing import groups, kinds_found, verdict, whereabouts
from pdfgauntlet.audit.model import Entry, Suspect, Veto
from pdfgauntlet.checks.comparison import quote
from pdfgauntlet.reports.summary import counted

SHORT_QUOTE = 30  # characters
LONGEST_LABEL = 24  # characters; an extractor with a longer name, such as a command, goes by its option


def ledger_to_lines(ledger: Ledger, names: Sequence[str], top: int | None) -> Iterator[str]:
    """The totals come last, where a terminal leaves them in view."""
    labels = names if max(map(len, names)) <= LONGEST_LABEL else ("-x", "--against")
    for group in groups(ledger):
        yield f"{group.title} ({group.total:,})"
        for entry in ledger.ranked(group.kinds, top):
            yield from _entry(entry, labels)
        if top and group.total > top:
            yield f"  ... and {group.total - top:,} more"
        yield ""
    for kind in kinds_found(ledger):
        yield f"{kind:<15} {ledger.counts[kind]:>7,} in {counted(ledger.files_with[kind], 'file')}"
    yield verdict(ledger, names)


def _entry(entry: Entry, labels: Sequence[str]) -> Iterator[str]:
    if isinstance(entry, Veto):
        gates = ", ".join(entry.gates)
        yield f"  {whereabouts(entry)}: {quote(entry.text)} beside {quote(entry.beside, SHORT_QUOTE)} ({gates})"
    elif isinstance(entry, Suspect):
        yield f"  {whereabouts(entry)}: {entry.why}"
        yield from _fields([("got", entry.got), ("reduce", entry.reduce)])
    else:
        yield f"  {whereabouts(entry)}: {entry.kind}, size {entry.size:,}"
        yield from _fields([(labels[0], entry.ours), (labels[1], entry.theirs)])


def _fields(fields: list[tuple[str, str]]) -> Iterator[str]:
    width = max(len(label) for label, _ in fields)
    for label, value in fields:
        for index, line in enumerate(value.split("\n") if value else ()):
            yield f"    {'' if index else label:<{width}}  {line}"
