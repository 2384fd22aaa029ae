"""Tables gained and lost, and words that stand in other cells."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from gauntlet_contract.document import Block, Cell
from pdfgauntlet.audit.differences.blocks import Found
from pdfgauntlet.audit.model import Change, Difference
from pdfgauntlet.audit.sketches import sketch
from pdfgauntlet.checks.comparison import Comparison, opening, words
from pdfgauntlet.checks.expected import Expected, Token

NOTHING = "nothing"
SHOWN_WORDS = 25


def table_changes(comparison: Comparison, blocks: Sequence[Block]) -> Iterator[Found]:
    for table in comparison.tables:
        yield from _of_their_table(comparison, table)
    held: defaultdict[str, list[Token]] = defaultdict(list)
    for token in comparison.in_output_order:
        held[comparison.piece[token].block.id].append(token)
    for block in blocks:
        if block.cells:
            yield from _of_our_table(comparison, block.cells, held[block.id])


def _of_their_table(comparison: Comparison, table: Expected) -> Iterator[Found]:
    cells, found = table.passage.cells, comparison.found[table]
    if table.required and table in comparison.missed_tables:
        ours = _our_side(comparison, next((token for token in found if not comparison.piece[token].cell), None))
        change = Change(kind=Difference.TABLE_LOST, ours=ours, theirs=sketch(cells), size=len(table.required))
        yield Found(change, _text(table.tokens))
    elif strays := _strays(comparison, found):
        ours, theirs = _our_side(comparison, strays[0]), _their_side(comparison, strays)
        yield Found(Change(kind=Difference.CELLS, ours=ours, theirs=theirs, size=len(strays)), _text(table.tokens))


def _of_our_table(comparison: Comparison, cells: Sequence[Cell], held: list[Token]) -> Iterator[Found]:
    text = " ".join(cell.text for cell in cells)
    owners = Counter(comparison.owner[token] for token in held if token.cell)
    if text.strip() and 2 * owners.total() < max(len(held), 1):
        theirs = _their_side(comparison, [token for token in held if not token.cell])
        yield Found(
            Change(kind=Difference.TABLE_GAINED, ours=sketch(cells), theirs=theirs, size=len(text.split())), text
        )
    elif owners:
        main = max(owners, key=owners.__getitem__)
        if guests := [token for token in held if comparison.owner[token] is not main]:
            ours, theirs = _our_side(comparison, guests[0]), _their_side(comparison, guests)
            yield Found(Change(kind=Difference.CELLS, ours=ours, theirs=theirs, size=len(guests)), text)


def _strays(comparison: Comparison, tokens: list[Token]) -> list[Token]:
    """The words that are not with the rest of their row or column. Empty rows and columns do not count."""
    strays = {token for token in tokens if not comparison.piece[token].cell}
    for axis in "row", "column":
        pairs: dict[Token, tuple[Hashable, Hashable]] = {
            token: (getattr(token.cell, axis), (piece.block.id, getattr(piece.cell, axis)))
            for token in tokens
            if (piece := comparison.piece[token]).cell
        }
        usual: set[tuple[Hashable, Hashable]] = set()
        paired: set[Hashable] = set()
        for pair, _ in Counter(pairs.values()).most_common():
            if paired.isdisjoint(pair):
                usual.add(pair)
                paired.update(pair)
        strays.update(token for token, pair in pairs.items() if pair not in usual)
    tables = Counter(comparison.piece[token].block.id for token in tokens)
    main = max(tables, key=tables.__getitem__, default=None)
    return [token for token in tokens if token in strays or comparison.piece[token].block.id != main]


def _our_side(comparison: Comparison, token: Token | None) -> str:
    if token is None:
        return NOTHING
    piece = comparison.piece[token]
    if piece.cell:
        return sketch(piece.block.cells, piece.cell.row)
    return f"text: {comparison.around(token.at, token.at + 3 * SHOWN_WORDS)}"


def _their_side(comparison: Comparison, tokens: list[Token]) -> str:
    if not tokens:
        return NOTHING
    first, passage = tokens[0], comparison.owner[tokens[0]]
    if first.cell:
        return sketch(passage.passage.cells, first.cell.row)
    return f"text: {opening(passage.tokens[passage.tokens.index(first) :], SHOWN_WORDS)}"


def _text(tokens: list[Token]) -> str:
    return " ".join(words(tokens))
