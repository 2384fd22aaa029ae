"""summary.md: short enough for a comment on a pull request."""

import re

from gauntlet_contract.escaping import markdown_block, markdown_inline, printable
from pdfgauntlet.reports.folder import SIGNATURE
from pdfgauntlet.reports.summary import Summary
from pdfgauntlet.reports.terminal import item_text

FAILURES_SHOWN = 10  # each is under 4,000 characters, and GitHub takes 65,536 in a comment
ROWS_SHOWN = 40  # a team's own cases can each be a class of their own


def markdown_report(summary: Summary) -> str:
    parts = [f"<!-- {SIGNATURE} -->", f"## pdfgauntlet: {markdown_inline(summary.verdict())}", _table(summary)]
    if notes := summary.notes():
        parts.append("\n".join(f"- {markdown_block(note)}" for note in notes))
    items, left_out = summary.sample(FAILURES_SHOWN)
    if items:
        failures = _fenced("\n\n".join(item_text(item, named=len(summary.names) > 1) for item in items))
        title = f"{len(items)} of {len(items) + left_out:,}; index.html has them all" if left_out else "Details"
        parts.append(f"<details><summary>{title}</summary>\n\n{failures}\n\n</details>")
    if accept := summary.accept_all():
        parts += ["To accept all changes:", _fenced(printable(accept))]
    return "\n\n".join(parts) + "\n"


def _table(summary: Summary) -> str:
    heads = [f"{tool.name} {tool.version}" for tool in summary.report.extractors]
    rows = [*summary.rows.items()][:ROWS_SHOWN]
    lines = [
        [f"Cases passed, by {summary.row_title}", *map(markdown_inline, heads)],
        ["---", *["--:"] * len(heads)],
        *([markdown_inline(title), *map(summary.cell, tallies.values())] for title, tallies in rows),
        *([["...", *[""] * len(heads)]] if len(rows) < len(summary.rows) else []),
        ["**all**", *(f"**{summary.cell(tally)}**" for tally in summary.totals.values())],
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _fenced(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text + " ``"))))
    return f"{fence}text\n{text}\n{fence}"
