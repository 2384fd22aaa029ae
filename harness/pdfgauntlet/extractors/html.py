"""HTML to a Document. Markdown is read through the same builder, so that both spellings give the same blocks."""

from collections import Counter
from dataclasses import dataclass, field

from gauntlet_contract.document import Block, Document, Kind, Page
from pdfgauntlet.extractors.links import Fragment, link
from pdfgauntlet.extractors.tables import TableBuilder
from pdfgauntlet.extractors.tags import BLOCK_TAGS, Tag, tags_and_text

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_KINDS = {"li": Kind.LIST_ITEM, "caption": Kind.CAPTION, "figcaption": Kind.CAPTION} | dict.fromkeys(
    _LEVELS, Kind.HEADING
)
_TABLE_PARTS = ("tr", "td", "th", "thead", "tbody", "tfoot")
_FRAGMENT_ATTRIBUTES = ("id", "data-flow-next", "data-flow-prev")


def html_to_document(html: str) -> Document:
    builder = DocumentBuilder()
    builder.feed(html)
    return builder.finish()


@dataclass(slots=True)
class _Element:
    name: str
    attributes: dict[str, str]
    kind: Kind
    level: int | None
    first_block: int
    number: int = 1  # of an ordered list's next item


@dataclass(slots=True)
class _OpenTable:
    grid: TableBuilder = field(default_factory=TableBuilder)
    spans: tuple[int, int] | None = None  # of the open cell
    nested: int = 0  # tables inside a cell, which count as its text


class DocumentBuilder:
    """Every block element ends a block, where it starts and where it ends. Tags need not be balanced."""

    def __init__(self) -> None:
        self._pages = [Page(1, [])]
        self._blocks: list[Block] = []
        self._fragments: list[Fragment] = []
        self._open = [_Element("", {}, Kind.PARAGRAPH, None, 0)]
        self._open_names: Counter[str] = Counter()
        self._table: _OpenTable | None = None
        self._text: list[str] = []
        self._markers: list[str] = []

    def feed(self, html: str) -> None:
        for item in tags_and_text(html):
            if not isinstance(item, Tag):
                self.text(item)
            elif item.is_end:
                self.end(item.name)
            else:
                self.start(item.name, item.attributes)

    def text(self, text: str) -> None:
        self._text.append(text)

    def marker(self, label: str) -> None:
        """A label for the next block."""
        self._markers.append(label)

    def start(self, name: str, attributes: dict[str, str] | None = None) -> None:
        if name == "br":
            self.text("\n")
        elif name in BLOCK_TAGS and not self._goes_to_table(name, attributes or {}):
            self._flush()
            if name in ("p", "li") and self._open[-1].name == name:
                self._close()
            if name != "hr":
                self._push(name, attributes or {})

    def end(self, name: str) -> None:
        if name == "br":
            self.text("\n")
        elif name in BLOCK_TAGS and not self._goes_to_table(name, None):
            self._flush()
            while self._open_names[name] and self._close() != name:
                pass

    def finish(self) -> Document:
        self._flush()
        while len(self._open) > 1:
            self._close()
        link(self._fragments)
        return Document(pages=self._pages)

    def _goes_to_table(self, name: str, attributes: dict[str, str] | None) -> bool:
        """Take the tag if it belongs to the open table. An end tag has no `attributes`."""
        table, is_start = self._table, attributes is not None
        if table is None or (table.spans is None and name not in _TABLE_PARTS):
            return False
        if name == "table" and (is_start or table.nested):
            table.nested += 1 if is_start else -1
        elif name == "table":
            return False
        if table.nested or name not in _TABLE_PARTS:
            self.text("\n")
            return True
        self._flush()
        if attributes is not None and name == "tr":
            table.grid.start_row()
        elif attributes is not None and name in ("td", "th"):
            table.spans = _number(attributes, "rowspan"), _number(attributes, "colspan")
        return True

    def _push(self, name: str, attributes: dict[str, str]) -> None:
        while name == "table" and self._table:
            self._close()
        parent = self._open[-1]
        kind = _KINDS.get(name, parent.kind)
        if (stated := attributes.get("data-kind")) in list(Kind) and stated != Kind.TABLE:
            kind = Kind(stated)
        level = _LEVELS.get(name, parent.level) if kind is Kind.HEADING else None
        self._open.append(_Element(name, attributes, kind, level, len(self._blocks), _number(attributes, "start")))
        self._open_names[name] += 1
        if name == "table":
            self._table = _OpenTable()
        if name == "li" and parent.name == "ol":
            number = _number(attributes, "value", parent.number)
            self.marker(f"{number}.")
            parent.number = number + 1
        if (number := _number(attributes, "data-page", 0)) and number != self._pages[-1].number:
            self._pages = self._pages if self._blocks else []
            self._pages.append(Page(number, []))

    def _close(self) -> str:
        if self._open[-1].name == "li" and self._markers:  # "2019." alone on a line is an empty item to Markdown
            self.text(self._markers.pop())
            self._flush()
        element = self._open.pop()
        self._open_names[element.name] -= 1
        if element.name == "table" and self._table:
            cells, self._table = self._table.grid.cells(), None
            if cells:
                element.first_block = len(self._blocks)
                self._add(Block("", Kind.TABLE, cells=cells))
        if element.first_block < len(self._blocks) and any(map(element.attributes.get, _FRAGMENT_ATTRIBUTES)):
            self._fragments.append(Fragment(element.attributes, self._blocks[element.first_block], self._blocks[-1]))
        return element.name

    def _flush(self) -> None:
        """End the cell or the block that the text so far belongs to."""
        lines = (" ".join(line.split()) for line in "".join(self._text).split("\n"))
        text = "\n".join(filter(None, lines))
        self._text.clear()
        if self._table and self._table.spans:
            self._table.grid.add(text, *self._table.spans)
            self._table.spans = None
        elif text:
            self._add(Block("", self._open[-1].kind, text, marker=" ".join(self._markers), level=self._open[-1].level))
            self._markers.clear()

    def _add(self, block: Block) -> None:
        block.id = f"block {len(self._blocks) + 1}"  # an element's id cannot hold a space
        self._blocks.append(block)
        self._pages[-1].blocks.append(block)


def _number(attributes: dict[str, str], name: str, default: int = 1) -> int:
    value = attributes.get(name, "").strip()
    return max(1, int(value)) if value.isdecimal() and len(value) < 10 else default
