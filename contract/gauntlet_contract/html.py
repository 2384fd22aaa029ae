"""Document to HTML: each fragment where the page put it, with its links as attributes."""

from html import escape
from math import inf, sqrt

from gauntlet_contract.document import Block, Box, Document, Kind, Page
from gauntlet_contract.escaping import printable, printable_lines
from gauntlet_contract.grid import html_rows, html_text

_GLYPH_AREA = 0.68  # of a square font size: half an em wide on a line 1.2 high, and a little to spare

_STYLE = """\
body { margin: 0; background: #e8e8e8; color: #111; font-family: Georgia, "Times New Roman", serif; }
.page { box-sizing: border-box; max-width: 48em; margin: 1em auto; padding: 1em; background: #fff; }
.page > * { margin: 0.8em 0 0; line-height: 1.4; overflow-wrap: break-word; }
.page > [data-continuation] { margin-top: 0; }
.page > [data-kind="furniture"], .page > [data-kind="figure-text"] { color: #666; }
ul { padding: 0; list-style: none; }
table { border-collapse: collapse; }
td, th { border: 1px solid #ccc; padding: 0 0.2em; }
@media screen and (max-width: 699px) {
  .page > table, .page > pre { display: block; overflow-x: auto; }
}
@media print, (min-width: 700px) {
  .placed { position: relative; max-width: none; padding: 0; --pt: min(1.4px, 96vw / var(--w)); }
  .placed { width: calc(var(--w) * var(--pt)); height: calc(var(--h) * var(--pt)); }
  .placed > * { position: absolute; margin: 0; line-height: 1.2; font-size: calc(var(--size) * var(--pt)); }
  .placed > * { left: calc(var(--x) * var(--pt)); top: calc(var(--y) * var(--pt)); }
  .placed > * { width: calc(var(--w) * var(--pt)); height: calc(var(--h) * var(--pt)); overflow-wrap: normal; }
}
"""


def to_html(document: Document) -> str:
    head = (
        '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Document</title>\n<style>\n{_STYLE}</style>\n</head>\n<body>\n"
    )
    return head + "".join(map(_page, document.pages)) + "</body>\n</html>\n"


def _page(page: Page) -> str:
    """A page whose size or boxes are unknown stays stacked at every width."""
    placed = page.width and page.height and all(block.box for block in page.blocks)
    attributes = {
        "class": "page placed" if placed else "page",
        "data-page": str(page.number),
        "data-problem": page.problem,
        "style": f"--w:{page.width:g};--h:{page.height:g}" if placed else None,
    }
    body = _body_size(page)
    blocks = "".join(f"{_block(block, body)}\n" for block in page.blocks)
    return f"<section{_attributes(attributes)}>\n{blocks}</section>\n"


def _block(block: Block, body_size: float) -> str:
    attributes = {
        "id": block.id,
        "data-kind": block.kind,
        "data-box": block.box and " ".join(f"{edge:g}" for edge in block.box),
        "data-flow-next": block.next,
        "data-flow-prev": block.prev,
        "data-flow-join": block.join,
        "data-continuation": None if block.prev is None else "",
    }
    place = {"style": _place(block, body_size)}
    if block.kind is Kind.TABLE:
        return f"<table{_attributes(attributes | place)}>\n{html_rows(block.cells)}\n</table>"
    if block.kind is Kind.CODE:
        return f"<pre{_attributes(attributes | place)}>{escape(printable_lines(block.text), quote=False)}</pre>"
    text = html_text(block.text)
    if block.marker:
        text = f'<span class="marker">{html_text(block.marker)}</span> {text}'
    if block.kind is Kind.LIST_ITEM:
        outer = place | {"data-continuation": attributes["data-continuation"]}
        return f"<ul{_attributes(outer)}><li{_attributes(attributes)}>{text}</li></ul>"
    tag = f"h{block.level or 2}" if block.kind is Kind.HEADING else "div"
    return f"<{tag}{_attributes(attributes | place)}>{text}</{tag}>"


def _place(block: Block, body_size: float) -> str | None:
    if block.box is None:
        return None
    left, top, right, bottom = block.box
    size = min(_filling_size(block, block.box), inf if block.kind is Kind.HEADING else body_size)
    return f"--x:{left:g};--y:{top:g};--w:{abs(right - left):.2f};--h:{abs(bottom - top):.2f};--size:{size:.1f}"


def _body_size(page: Page) -> float:
    """One size for the page's paragraphs, at which most of their text fits."""
    paragraphs = [(block, block.box) for block in page.blocks if block.box and block.kind is Kind.PARAGRAPH]
    sizes = sorted(size for block, box in paragraphs for size in [_filling_size(block, box)] * len(block.text.split()))
    return sizes[len(sizes) // 4] if sizes else inf


def _filling_size(block: Block, box: Box) -> float:
    """The font size at which the text about fills its box; a Document holds no fonts."""
    width, height = abs(box[2] - box[0]), abs(box[3] - box[1])
    rows = max((cell.row + cell.rowspan for cell in block.cells), default=block.text.count("\n"))
    letters = len(block.marker) + len(block.text) + 2 * sum(len(cell.text) for cell in block.cells)
    return min(sqrt(width * height / (_GLYPH_AREA * (letters + 1))), height / (1.5 * rows or 1))


def _attributes(attributes: dict[str, str | None]) -> str:
    return "".join(f' {name}="{escape(printable(value))}"' for name, value in attributes.items() if value is not None)
