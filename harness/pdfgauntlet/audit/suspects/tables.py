"""Tables that read as prose."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from gauntlet_contract.document import Block
from gauntlet_contract.grid import cells_to_rows
from gauntlet_reference.layout.sentences import has_stop, starts_lower
from pdfgauntlet.audit.language import is_prose
from pdfgauntlet.audit.model import Fault, Suspect
from pdfgauntlet.audit.sketches import sketch
from pdfgauntlet.audit.suspects.evidence import NAMING_WORDS, Evidence, naming
from pdfgauntlet.checks.expected import Token

LEAST_CUTS = 2  # cell borders inside sentences; one may be a wrapped cell
LEAST_PROSE = 8  # words
BOXED_SHARE = 0.8  # of a table's words: so much unbroken prose leaves no room for data
BOXED_WORDS = 40  # longer than a cell that explains its row
LINKING_LENGTH = 3  # letters: "of", "the" and "and" end no cell of a true table
DANGLING_SHARE = 0.2  # of the borders between cells; in prose, about a third of the words are that short


def prose_tables(evidence: Evidence) -> Iterator[Suspect]:
    comparison = evidence.comparison
    tables: defaultdict[str, list[Token]] = defaultdict(list)
    for token, piece in ((token, comparison.piece.get(token)) for token in comparison.owner):
        if piece and piece.cell:
            tables[piece.block.id].append(token)
    for tokens in tables.values():
        table = comparison.piece[tokens[0]].block
        prose = [token for token in tokens if _is_in_paragraph(evidence, token)]
        cuts = _cuts(evidence, prose)
        if len(prose) >= LEAST_PROSE and len(cuts) >= LEAST_CUTS:
            why = f"{len(cuts)} borders of its cells fall inside sentences"
        elif len(prose) >= max(BOXED_WORDS, BOXED_SHARE * len(tokens)):
            why = "it holds little but paragraphs"
        elif _reads_across(table):
            why, prose = "its rows read as sentences", tokens
        else:
            continue
        run = _longest_run(prose)
        shown, cell = run[0], comparison.piece[run[0]].cell
        yield Suspect(
            kind=Fault.PROSE_TABLE,
            why=why,
            got=sketch(table.cells, cell.row if cell else 0),
            text=naming(run),
            places=evidence.layer.places(token for token in prose if token.page == shown.page),
            size=len(prose),
        )


def _longest_run(tokens: list[Token]) -> list[Token]:
    """Words that follow each other in a printed line and in the table alike. Past a few, the first run will do."""
    runs = [tokens[:1]]
    for before, token in pairwise(tokens):
        if before.end != token.at or (before.box != token.box and token.cell is None):
            runs.append([])
        runs[-1].append(token)
    return max(runs, key=lambda run: min(len(run), NAMING_WORDS))


def _is_in_paragraph(evidence: Evidence, token: Token) -> bool:
    """A lone line is left out: it may be the table's own title or note."""
    printed = evidence.prose(token)
    return printed is not None and len(printed.fragment.lines) > 1


def _cuts(evidence: Evidence, prose: list[Token]) -> list[Token]:
    """The words after which a sentence goes on in another cell."""
    owner, piece = evidence.comparison.owner, evidence.comparison.piece
    return [
        word
        for word, following in pairwise(prose)
        if owner[word] is owner[following]
        and piece[word].unit != piece[following].unit
        and starts_lower(following.text)
        and not has_stop(word.text)
    ]


def _reads_across(table: Block) -> bool:
    """From the cells alone, for a table that the reference believes in too."""
    rows = [[text for text, _ in groupby(row) if text.strip()] for row in cells_to_rows(table.cells)]
    borders = [(column, *pair) for row in rows for column, pair in enumerate(pairwise(row))]
    dangling = {(left, right) for column, left, right in borders if _dangles(column, left, right)}
    texts = [text for row in rows for text in row]
    is_running = is_prose(" ".join(texts)) and any(map(has_stop, texts))
    return is_running and len(dangling) >= max(LEAST_CUTS, DANGLING_SHARE * len(borders))


def _dangles(column: int, left: str, right: str) -> bool:
    """A short word by itself in the first column may be the row's key, such as a command."""
    *others, word = left.split()
    is_linking = word.isalpha() and word.islower() and 1 < len(word) <= LINKING_LENGTH
    return is_linking and starts_lower(right) and bool(column or others)
