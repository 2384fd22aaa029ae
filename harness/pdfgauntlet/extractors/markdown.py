"""Markdown to a Document: the one normaliser, which reads equal spellings alike."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, table
from markdown_it.token import Token

from gauntlet_contract.document import Document
from pdfgauntlet.extractors.html import DocumentBuilder

LONGEST_RUN = 4_000  # characters parsed at once: more than a long paragraph, and some inline rules are quadratic
DEEPEST_NESTING = 20  # of quotes, lists and brackets; markdown-it drops blocks that lie deeper

_INLINE_MARKUP = re.compile(r"[\\`*_~\[<&]")
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
# Markdown after an HTML table, or after a comment, is Markdown to a reader even without a blank line.
_TABLE_END = re.compile(r"(</table>[ \t]*+\n)(?![ \t]*+<)", re.IGNORECASE)
_COMMENT_AT_LINE_START = re.compile(r"^[ \t]*+<!--(?:(?!<!--|-->)[\s\S])*+-->", re.MULTILINE)
_ROW_OF_BULLETS = re.compile(r"^(?=([*+-])(?: ++\1(?!\S)){3,}+ ++\S)", re.MULTILINE)  # before text: an ornament
_FOOTNOTE = re.compile(r"(?<!\\)\[\^(\w{1,20})\](?::(?=\s))?")


def markdown_to_document(markdown: str) -> Document:
    builder = DocumentBuilder()
    markdown = _TABLE_END.sub("\\1\n", _COMMENT_AT_LINE_START.sub("", markdown))
    tokens = _parser().parse(_ROW_OF_BULLETS.sub(r"\\", markdown))
    _count_lazy_numbers(tokens)
    for token in tokens:
        if token.level >= DEEPEST_NESTING - 1:
            raise ValueError("lists or quotes are nested too deeply to read")
        _block(token, builder)
    return builder.finish()


def _count_lazy_numbers(tokens: list[Token]) -> None:
    """A list written 1., 1., 1. is shown as 1., 2., 3. Any other number stays as it is written."""
    last: dict[int, int] = {}  # by depth, the number of the open list's last item
    for token in tokens:
        if token.type == "ordered_list_open":
            last[token.level + 1] = 0
        elif token.type == "list_item_open" and token.info:
            if token.info == "1":
                token.info = str(last[token.level] + 1)
            last[token.level] = int(token.info)


@cache
def _parser() -> MarkdownIt:
    """Blocks only. Indented text is not code, and `[1]: Smith` is text, not the definition of a link."""
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST_NESTING}).enable(["table", "strikethrough"])
    parser.disable(["code", "reference", "inline", "text_join"])
    parser.block.ruler.at("table", _pipe_table, {"alt": ["paragraph"]})
    parser.block.ruler.at("blockquote", _quote, {"alt": ["paragraph", "blockquote", "list"]})
    return parser


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A quote ends where `>` comes back after lines without it; markdown-it would look ahead again from each one."""
    if (is_quote := blockquote(state, start, end, True)) and not silent:
        last = start
        while last < end and _line(state, last).startswith(">"):
            last += 1
        while last < end and state.sCount[last] >= state.blkIndent and _line(state, last)[:1] not in ("", ">"):
            last += 1
        blockquote(state, start, last, False)
    return is_quote


def _pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike GitHub's, this table ends at the first line without a pipe, and a long row keeps its last cells."""
    if (is_table := table(state, start, end, True)) and not silent:
        rows, state.line = [_line(state, start)], start + 2
        while state.line < end and _CELL_BORDER.search(row := _line(state, state.line)):
            rows.append(row)
            state.line += 1
        state.push("pipe_table", "", 0).meta["rows"] = rows
    return is_table


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()


def _block(token: Token, builder: DocumentBuilder) -> None:
    match token.type:
        case "inline":
            _inline(token.content, builder)
        case "html_block":
            builder.feed(token.content)
        case "pipe_table":
            _table(token.meta["rows"], builder)
        case "fence":
            for paragraph in _BLANK_LINE.split(token.content):  # tools fence prose that is set in a fixed pitch
                builder.start("pre")
                builder.text(paragraph)
                builder.end("pre")
        case "ordered_list_open" | "ordered_list_close":
            pass  # each item keeps the number that was written, where `ol` would count
        case "list_item_open":
            builder.start("li")
            builder.marker(token.info + token.markup)
        case _ if token.nesting < 0:
            builder.end(token.tag)
        case _:
            builder.start(token.tag)


def _table(rows: list[str], builder: DocumentBuilder) -> None:
    builder.start("table")
    for row in rows:
        builder.start("tr")
        for cell in _CELL_BORDER.split(row.removeprefix("|")):
            builder.start("td")
            _inline(cell.replace("\\|", "|").strip(), builder)
    builder.end("table")


def _inline(markdown: str, builder: DocumentBuilder) -> None:
    if not _INLINE_MARKUP.search(markdown):
        builder.text(markdown)
        return
    parser = _parser()
    for run in _runs(_FOOTNOTE.sub(r"\1", markdown)):
        for token in parser.inline.parse(run, parser, {}, []):
            if token.type in ("text", "text_special", "code_inline"):
                builder.text(token.content)
            elif token.type in ("softbreak", "hardbreak"):
                builder.text("\n")
            elif token.type == "html_inline":
                builder.feed(token.content)


def _runs(markdown: str) -> Iterator[str]:
    """Pieces of at most `LONGEST_RUN`, cut at the end of a line or of a word where there is one."""
    start = 0
    while len(markdown) - start > LONGEST_RUN:
        limit = start + LONGEST_RUN
        end = markdown.rfind("\n", start, limit) + 1 or markdown.rfind(" ", start, limit) + 1 or limit
        yield markdown[start:end]
        start = end
    yield markdown[start:]
