"""A module's mutants, by every operator of mutmut. Unlike mutmut itself, this also mutates constants and properties."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import libcst as cst
from libcst.metadata import CodeRange, MetadataWrapper, PositionProvider, WhitespaceInclusivePositionProvider
from mutmut.mutation.mutators import mutation_operators

Span = tuple[int, int]  # offsets into the source
_CONTEXT = 4  # tokens shown on each side of a change
_TOKEN = re.compile(r"\s*(?:[\w.]+|[<>=!]=|\S)")


@dataclass(frozen=True)
class Mutant:
    scope: str  # the function or constant that it is in
    line: int
    span: Span
    change: str  # old and new, for a reader; it does not depend on line numbers
    source: str  # the whole module
    node: cst.CSTNode
    mutated: cst.CSTNode
    parents: tuple[cst.CSTNode, ...]


def line_starts(source: str) -> list[int]:
    return [0, *accumulate(map(len, source.splitlines(keepends=True)))]


def mutants_of(source: str) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(source))
    tight, whole = wrapper.resolve(PositionProvider), wrapper.resolve(WhitespaceInclusivePositionProvider)
    starts = line_starts(source)

    def span(place: CodeRange) -> Span:
        return starts[place.start.line - 1] + place.start.column, starts[place.end.line - 1] + place.end.column

    for node, parents in _nodes(wrapper.module, ()):
        for kind, _, operator in mutation_operators:
            for mutated in operator(node) if isinstance(node, kind) else ():
                (start, end), place = span(whole[node]), tight[node]
                changed = source[:start] + wrapper.module.code_for_node(mutated) + source[end:]
                first, last = starts[place.start.line - 1], starts[whole[node].end.line]
                change = _change(source[first:last], changed[first : last + len(changed) - len(source)])
                yield Mutant(_scope(parents), place.start.line, span(place), change, changed, node, mutated, parents)


def _nodes(
    node: cst.CSTNode, parents: tuple[cst.CSTNode, ...]
) -> Iterator[tuple[cst.CSTNode, tuple[cst.CSTNode, ...]]]:
    is_docstring = isinstance(node, cst.Expr) and isinstance(node.value, cst.SimpleString)
    if not (is_docstring or isinstance(node, cst.Annotation | cst.Decorator)):
        yield node, parents
        for child in node.children:
            yield from _nodes(child, (*parents, node))


def _scope(parents: tuple[cst.CSTNode, ...]) -> str:
    names = [parent.name.value for parent in parents if isinstance(parent, cst.FunctionDef | cst.ClassDef)]
    if names:
        return ".".join(names)
    return next((each.value for each, _ in _nodes(parents[1], ()) if isinstance(each, cst.Name)), "")


def _change(before: str, after: str) -> str:
    old, new = (_TOKEN.findall(" ".join(re.sub(r"  # .*", "", text).split())) for text in (before, after))
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    was, becomes = ("".join(tokens[head : len(tokens) - tail]).strip() for tokens in (old, new))
    left, right = "".join(old[max(head - _CONTEXT, 0) : head]), "".join(old[len(old) - tail :][:_CONTEXT])
    return f"{left} «{was if len(was) < 50 else was[:45] + '...'} → {becomes[:45]}»{right}".strip()


def _shared(old: list[str], new: list[str]) -> int:
    return next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
