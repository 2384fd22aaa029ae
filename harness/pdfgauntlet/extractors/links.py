"""Turning the `data-flow-*` attributes of linked HTML into links between blocks."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gauntlet_contract.document import Block, Join


class Fragment(NamedTuple):
    """An element that has an id or a link, and the first and last blocks in it."""

    attributes: dict[str, str]
    first: Block
    last: Block


def link(fragments: Sequence[Fragment]) -> None:
    """Either end may state a link. Raises `ValueError` if they disagree; the Document checks the rest."""
    counts = Counter(fragment.attributes.get("id") for fragment in fragments)
    named = {name: each for each in fragments if (name := each.attributes.get("id")) and counts[name] == 1}
    for name, fragment in reversed(named.items()):  # an inner element ends first, so its id stands
        fragment.first.id = name

    def target(name: str) -> Fragment:
        if name not in named:
            problem = "is the id of several elements" if counts[name] else "is not the id of an element with text"
            raise ValueError(f"a link names {name!r}, which {problem}")
        return named[name]

    for fragment in fragments:
        if name := fragment.attributes.get("data-flow-next"):
            _connect(fragment, target(name))
        if name := fragment.attributes.get("data-flow-prev"):
            _connect(target(name), fragment)


def _connect(head: Fragment, continuation: Fragment) -> None:
    before, after = head.last, continuation.first
    if before.next not in (None, after.id):
        raise ValueError(f"{before.id!r} is continued by both {before.next!r} and {after.id!r}")
    join = continuation.attributes.get("data-flow-join") or "space"
    if join not in list(Join):
        raise ValueError(f"unknown data-flow-join {join!r}; allowed: {', '.join(Join)}")
    before.next, after.prev, after.join = after.id, before.id, Join(join)
