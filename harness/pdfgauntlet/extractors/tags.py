"""HTML as a stream of tags and text.

`html.parser` takes quadratic time on unclosed tags and raises on some declarations; an extractor may write anything.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

_BLOCK_NAMES = """address article aside blockquote body caption center dd details div dl dt figcaption figure footer
    h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section summary table tbody td tfoot th thead tr ul"""
_INLINE_NAMES = """a abbr b big br cite code col colgroup del em font head i img ins kbd link mark meta q s samp small
    span strike strong sub sup time tt u var wbr"""
BLOCK_TAGS, _INLINE_TAGS = frozenset(_BLOCK_NAMES.split()), frozenset(_INLINE_NAMES.split())
_UNSEEN = {name: re.compile(f"</{name}\\s*>", re.IGNORECASE) for name in ("script", "style", "title")}
_COMMENT_END = re.compile("-->")
_TAG = re.compile(
    r"""<!--|<(?:!doctype|\?xml)[^<>]*+>
    |<(?P<slash>/?)(?P<name>[a-z][a-z0-9]*+)(?P<attributes>[\s/](?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?>""",
    re.IGNORECASE | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")


class Tag(NamedTuple):
    name: str
    is_end: bool
    attributes: dict[str, str]


def tags_and_text(html: str) -> Iterator[Tag | str]:
    """Comments, scripts and styles are dropped. An unknown tag, as in `x <y and z> 0`, is text."""
    position = 0
    never_closed = set()
    while found := _TAG.search(html, position):
        yield unescape(html[position : found.start()])
        position = found.end()
        name = (found["name"] or "").lower()
        closer = _COMMENT_END if found[0] == "<!--" else None if found["slash"] else _UNSEEN.get(name)
        if closer and closer not in never_closed:
            if end := closer.search(html, position):
                position = end.end()
                continue
            never_closed.add(closer)
        if name in BLOCK_TAGS or name in _INLINE_TAGS:
            yield Tag(name, bool(found["slash"]), _attributes(found["attributes"] or ""))
        elif name or closer:
            yield unescape(found[0])
    yield unescape(html[position:])


def _attributes(text: str) -> dict[str, str]:
    return {name.lower(): unescape("".join(values)) for name, *values in _ATTRIBUTE.findall(text)}
