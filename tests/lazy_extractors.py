"""The reference's Markdown, and five extractors that take the easy way out of one kind of decision."""

import pdfgauntlet
from gauntlet_contract.escaping import markdown_block, markdown_inline


def markdown(pdf):
    return pdfgauntlet.extract(pdf).to_markdown()


def empty(pdf):
    return ""


def no_tables(pdf):
    return "\n\n".join(map(markdown_block, _paragraphs(pdf)))


def all_tables(pdf):
    return "\n\n".join(f"| {markdown_inline(text)} |\n| --- |" for text in _paragraphs(pdf))


def joins_nothing(pdf):
    document = pdfgauntlet.extract(pdf)
    for block in document.blocks():
        block.next = block.prev = block.join = None
    return document.to_markdown()


def joins_everything(pdf):
    return markdown_block(" ".join(_paragraphs(pdf)))


def _paragraphs(pdf):
    return pdfgauntlet.extract(pdf).to_text().split("\n\n")
