"""The groups in which entries are shown, and the words for them, in the terminal and in the report alike."""

from collections.abc import Sequence
from typing import NamedTuple

from pdfgauntlet.audit.ledger import Kind, Ledger
from pdfgauntlet.audit.model import Debris, Difference, Entry, Fault
from pdfgauntlet.reports.summary import counted

TITLES: dict[Kind, str] = {
    Debris.LABELLED_ROW: "Vetoed rows of figures with a label: look for a missed table",
    Debris.FIGURES: "Vetoed rows of figures: look for a missed table or axis",
    Debris.NUMBER: "Vetoed lone numbers: look for a missed chart or page number",
    Debris.SIGNS: "Vetoed signs: look for an ornament or a formula",
    Debris.OTHER: "Other vetoed text",
    Fault.CRASH: "Crashes and invalid output",
    Fault.TIMEOUT: "Time-outs",
    Fault.PROSE_TABLE: "Tables that read as prose",
    Fault.LOST_WORDS: "Lost words",
    Fault.DOUBLED_WORDS: "Doubled words",
    Fault.JOINED_DEBRIS: "Debris joined to prose",
    Fault.CUT_PARAGRAPH: "Paragraphs cut in mid-sentence",
    Fault.BROKEN_WORD: "Words broken at the end of a line",
    Fault.SPLIT_WORD: "Words split by a space",
}


class Group(NamedTuple):
    title: str
    kinds: list[Kind]
    total: int


def kinds_found(ledger: Ledger) -> list[Kind]:
    """Vetoes by how many there are, then suspects and changes from the gravest kind down."""
    vetoes = sorted(Debris, key=lambda kind: -ledger.counts[kind])
    return [kind for kind in (*vetoes, *Fault, *Difference) if ledger.counts[kind]]


def groups(ledger: Ledger) -> list[Group]:
    """Changes of all kinds are ranked together."""
    kinds = kinds_found(ledger)
    if kinds and isinstance(kinds[0], Difference):
        return [Group("Changes, the largest first", kinds, ledger.counts.total())]
    return [Group(TITLES[kind], [kind], ledger.counts[kind]) for kind in kinds]


def whereabouts(entry: Entry) -> str:
    pages = [str(place.page) for place in entry.places]
    return f"{entry.file}, page{'s' * (len(pages) > 1)} {' and '.join(pages)}" if pages else entry.file


def verdict(ledger: Ledger, names: Sequence[str]) -> str:
    textless = f", {ledger.textless:,} without readable text" if ledger.textless else ""
    scope = f"{counted(ledger.files, 'file')} ({counted(ledger.pages, 'page')}{textless})"
    total = ledger.counts.total()
    vetoes = sum(ledger.counts[kind] for kind in Debris)
    if len(names) == 1:
        found = counted(total - vetoes, "suspect") + (f" and {vetoes:,} veto{'es' * (vetoes > 1)}" if vetoes else "")
        outcome = f"{names[0]}: {found} in {scope}"
    elif total:
        outcome = (
            f"{names[0]} differs from {names[1]} in {ledger.listed_files:,} of {scope}: {counted(total, 'change')}"
        )
    else:
        outcome = f"{names[0]} and {names[1]} agree on {scope}"
    return outcome + (f"; {counted(len(ledger.problems), 'problem')} with reading" if ledger.problems else "")
