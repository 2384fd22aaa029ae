"""Walking linked fragments, for every consumer that wants whole paragraphs."""

from collections.abc import Iterator, Sequence

from gauntlet_contract.document import Block, Document, Join

HYPHENS = ("-", "\u2010", "\u2011", "\u00ad")


def walk(document: Document) -> Iterator[list[Block]]:
    """Each chain, head first, at its head's place in reading order. An unlinked block is a chain of one."""
    blocks = {block.id: block for block in document.blocks()}
    for head in blocks.values():
        if head.prev is None:
            chain = [head]
            while (following := chain[-1].next) is not None:
                chain.append(blocks[following])
            yield chain


def lead_into(text: str, join: Join) -> str:
    """`text` made ready for its continuation to be appended."""
    if join is Join.SPACE:
        return text + " "
    return text[:-1] if join is Join.DEHYPHENATE and text.endswith(HYPHENS) else text


def chain_pieces(chain: Sequence[Block]) -> list[str]:
    """Each fragment's share of the paragraph, without the head's marker."""
    texts = [chain[0].text, *(f"{block.marker} {block.text}" if block.marker else block.text for block in chain[1:])]
    led = [lead_into(text, block.join or Join.SPACE) for text, block in zip(texts, chain[1:], strict=False)]
    return [*led, texts[-1]]


def chain_text(chain: Sequence[Block]) -> str:
    return "".join(chain_pieces(chain))
