"""Right output, made from a case's truth, in each of the ways that tools spell it."""

import html
import re
import textwrap
import unicodedata
from dataclasses import dataclass, replace

from damage import correct_output
from gauntlet_contract.chains import lead_into
from gauntlet_contract.document import Kind
from gauntlet_contract.escaping import markdown_block, markdown_inline

LOOSE = (Kind.FURNITURE, Kind.FIGURE_TEXT)
ASCII = str.maketrans("‘’“”–—−", "''\"\"---")


def pipe_table(item, cell=lambda text: text, head=lambda text: text):
    rows = [[cell(markdown_inline(text)) for text in row] for row in item.rows]
    rows[:1] = [list(map(head, rows[0])), ["---"] * len(rows[0])]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def headless_table(item):
    return pipe_table(replace(item, rows=[[""] * len(item.rows[0]), *item.rows]))


def padded_table(item):
    return pipe_table(replace(item, rows=[[part for text in row for part in (text, "")] for row in item.rows]))


def filled_spans(item):
    rows = [list(row) for row in item.rows]
    for cell in item.passage.cells:
        for row in rows[cell.row : cell.row + cell.rowspan]:
            row[cell.column : cell.column + cell.colspan] = [cell.text] * cell.colspan
    return pipe_table(replace(item, rows=rows))


def html_table(item):
    rows = ("".join(f"<td>{html.escape(text)}</td>" for text in row) for row in item.rows)
    return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def wrapped(text, end="\n"):
    return end.join(map(markdown_block, textwrap.wrap(text, 37, break_long_words=False, break_on_hyphens=False)))


def broken_cell(text):
    return "<br>".join(text.rsplit(" ", 1))


def bold(text):
    return text and f"**{text}**"


def kinds_last(*kinds):
    return lambda items: sorted(items, key=lambda item: item.passage.kind in kinds)


def without_loose(items):
    return [item for item in items if item.passage.kind not in LOOSE]


def ticks_together(items):
    ticks = [item for item in items if item.passage.kind is Kind.FIGURE_TEXT]
    return without_loose(items) + [replace(first, text=" ".join(tick.text for tick in ticks)) for first in ticks[:1]]


def ticks_in_a_table(items):
    ticks = [item for item in items if item.passage.kind is Kind.FIGURE_TEXT]
    return [replace(first, rows=[[tick.text] for tick in ticks]) for first in ticks[:1]] + without_loose(items)


def contents_as_a_table(items):
    entries = [item for item in items if item.passage.may_be_table]
    rows = [[entry.passage.marker, *entry.text.rpartition(" ")[::2]] for entry in entries]
    kept = [item for item in items if item not in entries[1:]]
    return [replace(item, rows=rows) if item in entries else item for item in kept]


def with_leaders(items):
    return [
        replace(item, text=re.sub(r" (?=\d+$)", " . . . . . ", item.text)) if item.passage.may_be_table else item
        for item in items
    ]


def without_ornaments(items):
    return [item for item in items if item.rows or any(map(str.isalnum, item.text))]


def as_pages_allow(items):
    """The other answer, wherever the page does not decide."""
    return [
        replace(item, text=_other_joins(item.passage.lines)) if item.passage.lines else item
        for item in without_loose(items)
    ]


def _other_joins(lines):
    texts = [lead_into(line.text, line.joins[-1]) + "\n\n" * line.may_part for line in lines[:-1]]
    return "".join(texts) + lines[-1].text


@dataclass(frozen=True)
class Spelling:
    arrange: object = without_loose
    text: object = markdown_block
    table: object = pipe_table
    heading: str = "## {}"
    bullet: str = "-"
    note: str = "{} {}"
    between: str = "\n\n"
    whole: object = str

    def of(self, truth):
        return self.whole(self.between.join(map(self._block, self.arrange(correct_output(truth)))))

    def _block(self, item):
        kind, marker = item.passage.kind, item.passage.marker
        if item.rows:
            return self.table(item)
        if kind is Kind.HEADING:
            return self.heading.format(markdown_inline(f"{marker} {item.text}"))
        text = "\n\n".join(map(self.text, item.text.split("\n\n")))
        if kind is Kind.FOOTNOTE and marker:
            return self.note.format(markdown_inline(marker), text)
        label = marker if any(map(str.isalnum, marker)) or not marker else self.bullet
        return f"{label} {text}".strip()


SPELLINGS = {
    "plain": Spelling(),
    "wrapped lines": Spelling(text=wrapped, table=lambda item: pipe_table(item, cell=broken_cell)),
    "hard line breaks": Spelling(text=lambda text: wrapped(text, "  \n")),
    "star bullets, top headings": Spelling(bullet="*", heading="# {}"),
    "dot bullets, bold headings": Spelling(bullet="•", heading="**{}**"),
    "no bullets, underlined headings": Spelling(bullet="", heading="{}\n==="),
    "emphasis": Spelling(
        text=lambda text: f"_{markdown_inline(text)}_", table=lambda item: pipe_table(item, head=bold)
    ),
    "HTML tables": Spelling(table=html_table),
    "an empty header row": Spelling(table=headless_table),
    "empty columns": Spelling(table=padded_table),
    "spans filled": Spelling(table=filled_spans),
    "furniture and ticks kept": Spelling(arrange=list),
    "furniture and ticks last": Spelling(arrange=kinds_last(*LOOSE)),
    "furniture and ticks first": Spelling(
        arrange=lambda items: sorted(items, key=lambda i: i.passage.kind not in LOOSE)
    ),
    "ticks run together": Spelling(arrange=ticks_together),
    "ticks in a table": Spelling(arrange=ticks_in_a_table),
    "Markdown footnotes, last": Spelling(arrange=kinds_last(Kind.FOOTNOTE), note="[^{}]: {}"),
    "raised note marks": Spelling(note="<sup>{}</sup>{}"),
    "floats first": Spelling(arrange=lambda items: sorted(items, key=lambda item: not item.passage.floats)),
    "floats last": Spelling(arrange=lambda items: sorted(items, key=lambda item: item.passage.floats)),
    "contents as a table": Spelling(arrange=contents_as_a_table),
    "leader dots": Spelling(arrange=with_leaders),
    "ornaments dropped": Spelling(arrange=without_ornaments),
    "the other valid answer": Spelling(arrange=as_pages_allow),
    "page rules and comments": Spelling(between="\n\n-----\n\n<!-- page -->\n\f\n![](figure.png)\n\n"),
    "ASCII quotes and dashes": Spelling(text=lambda text: markdown_block(text.translate(ASCII))),
    "combining accents, ligatures": Spelling(whole=lambda text: unicodedata.normalize("NFD", text).replace("fi", "ﬁ")),
    "as Windows saves it": Spelling(whole=lambda text: "\ufeff" + text.replace("\n", "\r\n")),
}
