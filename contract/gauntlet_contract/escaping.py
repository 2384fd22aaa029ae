"""Keeping text from a PDF or an extractor as text, wherever it is written."""

import re

# Controls, surrogates and noncharacters drive terminals or break XML; direction overrides disguise what is shown.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_INLINE_MARKUP = re.compile(  # one leading class lets the search skip ahead; the rest spares harmless _, < and &
    r"[\\`*|~\[\]_<&](?:(?<![_<&])|(?<=_)(?:(?<![^\W_]_)|(?![^\W_]))|(?<=<)(?=[^\s\d]|\S{1,64}@)|(?<=&)(?=#?\w+;))"
)
_BLOCK_MARKUP = re.compile(r"^(?:(?=[#>]|[-+](?:\s|$)|[-=][-=\s]*$)|\d{1,9}(?=[.)](?:\s|$)))")


def printable(text: str) -> str:
    """One line that is safe in a terminal and in XML: anything else is spelled out, as `\\x1b`."""
    return text if text.isprintable() else _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def printable_lines(text: str) -> str:
    """The same for text that keeps its lines and indents."""
    return "\n".join(printable(line.rstrip()) for line in text.expandtabs().split("\n")).strip("\n")


def markdown_inline(text: str) -> str:
    """One line that Markdown reads back as the same text, inside a table cell too."""
    return _INLINE_MARKUP.sub(_escaped, printable(" ".join(text.split())))


def markdown_block(text: str) -> str:
    """The same for text that starts a block, where `#`, `>`, `-` and `1.` mean something."""
    return _BLOCK_MARKUP.sub(lambda found: found[0] + "\\", markdown_inline(text))


def _escaped(found: re.Match[str]) -> str:
    """Entities for `<` and `&`: not every reader of HTML inside Markdown honours a backslash."""
    return {"<": "&lt;", "&": "&amp;"}.get(found[0]) or "\\" + found[0]
