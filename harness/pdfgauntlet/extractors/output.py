"""From the bytes that an extractor gave to a Document."""

import re
from typing import NamedTuple

import msgspec

from gauntlet_contract.document import Block, Document, Kind, Page
from pdfgauntlet.checks.model import Capability, Status
from pdfgauntlet.extractors.html import html_to_document
from pdfgauntlet.extractors.model import Failure, Format, implied_capabilities

_DOCUMENT_JSON = re.compile(r'^[ \t]*+\{\s*+"(?:version|pages)"\s*+:', re.MULTILINE)
_PAGES = re.compile(r'"pages"\s*+:\s*+\[')
_ANY_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+(?:"[^"\n]*+"\s*+:|\}[\s\]]*+$)')
_HTML_PAGE = re.compile(r"\s*+<(?:!doctype html|html|head|body|\?xml)\b", re.IGNORECASE)
_HTML_BLOCK = re.compile(r"\s*+<(?:div|p|section|article|main|h[1-6]|[ou]l|table|style)[\s>]", re.IGNORECASE)
_MARKDOWN_BLOCK = re.compile(r"\n[ \t]*+\n[ \t]*+[^<\s]")
_LINKED_ELEMENT = re.compile(r"<[^<>]*\sdata-flow-(?:next|prev)=")
_ID = re.compile(r"\sid=", re.IGNORECASE)
_FORM_FEED_IN_LINE = re.compile(r"(?<=[^\n])\f(?=[^\n])")


class Reading(NamedTuple):
    document: Document
    implied: frozenset[Capability]  # for an extractor that declares none


def read_output(data: bytes, output: Format) -> Reading:
    """Any bytes give a Reading, or a `Failure` with the status invalid-output."""
    try:
        text = _clean(data.decode())
        if output is Format.AUTO:
            output = _recognise(text)
        document = _read(text, output)
    except UnicodeDecodeError as error:
        raise Failure(Status.INVALID_OUTPUT, f"not UTF-8: {error.reason} at byte {error.start}") from error
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise Failure(Status.INVALID_OUTPUT, f"not valid {output} output: {error}") from error
    implied = implied_capabilities(output)
    if any(block.box for block in document.blocks()):
        implied |= {Capability.BOXES}
    if output is Format.HTML and not _ID.search(text):  # ordinary HTML, which never promised to keep fragments apart
        implied -= {Capability.LINKS}
    return Reading(document, implied)


def _clean(text: str) -> str:
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return _FORM_FEED_IN_LINE.sub("\n", text).replace("\f", "")


def _recognise(text: str) -> Format:
    if _ANY_JSON.match(text) or (_DOCUMENT_JSON.search(text) and _PAGES.search(text)):
        return Format.JSON
    is_all_elements = text.rstrip().endswith(">") and not _MARKDOWN_BLOCK.search(text)
    if _HTML_PAGE.match(text) or (_HTML_BLOCK.match(text) and is_all_elements) or _LINKED_ELEMENT.search(text):
        return Format.HTML
    return Format.MARKDOWN


def _read(text: str, output: Format) -> Document:
    if output is Format.JSON:
        return _json_to_document(text)
    if output is Format.HTML:
        return html_to_document(text)
    if output is Format.TEXT:
        return _text_to_document(text)
    from pdfgauntlet.extractors.markdown import markdown_to_document

    return markdown_to_document(text)


def _json_to_document(text: str) -> Document:
    """Lines before and after the object are the tool's chatter."""
    if found := _DOCUMENT_JSON.search(text):
        text = text[found.start() : text.rfind("}") + 1 or None]
    return msgspec.json.decode(text, type=Document)


def _text_to_document(text: str) -> Document:
    """A blank line ends a paragraph, and nothing else means anything."""
    lines = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    paragraphs = filter(None, (paragraph.strip() for paragraph in lines.split("\n\n")))
    blocks = [Block(f"b{index}", Kind.PARAGRAPH, paragraph) for index, paragraph in enumerate(paragraphs)]
    return Document(pages=[Page(1, blocks)])
