"""Suspects: places where an output is probably wrong. Each needs evidence that a reader would accept."""

from collections.abc import Callable, Iterator, Set

from gauntlet_contract.document import Document
from pdfgauntlet.audit.layer import TextLayer
from pdfgauntlet.audit.model import Suspect
from pdfgauntlet.audit.sections import body_chains, compare_by_sections
from pdfgauntlet.audit.suspects import hyphens, joins, tables, words
from pdfgauntlet.audit.suspects.evidence import Evidence, WholeOutput
from pdfgauntlet.checks.model import Capability

FINDERS: tuple[tuple[Callable[[Evidence], Iterator[Suspect]], Capability], ...] = (
    (tables.prose_tables, Capability.TABLES),
    (words.lost_words, Capability.TEXT),
    (words.doubled_words, Capability.TEXT),
    (words.split_words, Capability.TEXT),
    (joins.joined_debris, Capability.PARAGRAPHS),
    (joins.cut_paragraphs, Capability.PARAGRAPHS),
    (hyphens.broken_words, Capability.HYPHENS),
)


def find_suspects(layer: TextLayer, document: Document, capabilities: Set[Capability]) -> Iterator[Suspect]:
    """An extractor is not suspected of what it never claimed to do."""
    chains = body_chains(document)
    whole = WholeOutput(chains)
    for comparison, _ in compare_by_sections(layer.passages(), chains):
        evidence = Evidence(layer, comparison, whole)
        for find, needs in FINDERS:
            if needs in capabilities:
                yield from find(evidence)
