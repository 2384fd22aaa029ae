"""What makes a Document invalid beyond its field types."""

from gauntlet_contract.chains import walk
from gauntlet_contract.document import Block, Document, Kind

MOST_TABLE_SLOTS = 2_000_000  # rows times columns; exporters and checks lay the whole grid out


class InvalidDocument(ValueError):
    """A repeated id, a cycle, a dangling link, two links into one fragment, or a malformed table."""


def validate(document: Document) -> None:
    blocks: dict[str, Block] = {}
    for block in document.blocks():
        if block.id in blocks:
            raise InvalidDocument(f"two blocks have the id {block.id!r}")
        blocks[block.id] = block
        _validate_cells(block)
    sources: dict[str, str] = {}
    for block in blocks.values():
        if block.next is None:
            continue
        if block.next not in blocks:
            raise InvalidDocument(f"{block.id!r} links to {block.next!r}, which does not exist")
        if block.next in sources:
            raise InvalidDocument(f"both {sources[block.next]!r} and {block.id!r} link to {block.next!r}")
        if Kind.TABLE in (block.kind, blocks[block.next].kind):
            raise InvalidDocument(f"{block.id!r} links to {block.next!r}, but only text can be linked, not a table")
        sources[block.next] = block.id
    for block in blocks.values():
        if block.prev != sources.get(block.id):
            source = repr(sources[block.id]) if block.id in sources else "nothing"
            raise InvalidDocument(f"{block.id!r} has prev {block.prev!r}, but {source} links to it")
        if (block.prev is None) != (block.join is None):
            raise InvalidDocument(f"{block.id!r} must have both prev and join, or neither")
    reached = {block.id for chain in walk(document) for block in chain}
    if looped := [name for name in blocks if name not in reached]:
        raise InvalidDocument(f"the links through {looped[0]!r} form a cycle")


def _validate_cells(block: Block) -> None:
    if not block.cells:
        return
    if block.kind is not Kind.TABLE:
        raise InvalidDocument(f"{block.id!r} has cells but is a {block.kind}, not a table")
    rows = max(cell.row + cell.rowspan for cell in block.cells)
    columns = max(cell.column + cell.colspan for cell in block.cells)
    if max(rows * columns, sum(cell.rowspan * cell.colspan for cell in block.cells)) > MOST_TABLE_SLOTS:
        raise InvalidDocument(f"table {block.id!r} is over the limit of {MOST_TABLE_SLOTS:,} cells")
    if len({(cell.row, cell.column) for cell in block.cells}) < len(block.cells):
        raise InvalidDocument(f"table {block.id!r} has two cells at one row and column")
