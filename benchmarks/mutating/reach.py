"""Which cases evaluate each expression, so that a mutant is tried only on cases that can notice it."""

import ast
from types import CodeType

from mutating.mutants import Mutant, Span, line_starts

_PROBE = "__probe__"
_PROBED = (ast.BinOp, ast.BoolOp, ast.Call, ast.Compare, ast.Constant, ast.IfExp, ast.UnaryOp)
_LOADED = (ast.Attribute, ast.Name, ast.Subscript)


class Reach(ast.NodeTransformer):
    """One module with a probe round each expression."""

    case: int | None = None  # the case that is running; None while modules load

    def __init__(self, source: str, namespace: dict[str, object]) -> None:
        self._source, self._starts = source, line_starts(source)
        self._cases: dict[Span, set[int | None]] = {}
        self._floats: set[Span] = set()
        self._operands: dict[Span, list[Span]] = {}  # of each comparison
        namespace[_PROBE] = self._probe
        self.code: CodeType = compile(ast.fix_missing_locations(self.visit(ast.parse(source))), "probed", "exec")

    def cases(self, mutant: Mutant) -> set[int] | None:
        """None if any case may notice."""
        start, end = mutant.span
        around = [span for span in self._cases if span[0] <= start and end <= span[1]]
        within = [span for span in self._cases if start <= span[0] and span[1] <= end]
        spans = [min(around, key=lambda span: span[1] - span[0])] if around else within
        cases = set().union(*(self._cases[span] for span in spans))
        return None if not spans or None in cases else cases

    def compares_floats(self, mutant: Mutant) -> bool:
        """Whether the innermost comparison round the mutant was seen to have a float for an operand."""
        start, end = mutant.span
        around = [span for span in self._operands if span[0] < start and end <= span[1]]
        return bool(around) and not self._floats.isdisjoint(self._operands[max(around)])

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.JoinedStr | ast.pattern):
            return node
        if isinstance(node, ast.Compare):
            self._operands[self._span(node)] = [self._span(each) for each in (node.left, *node.comparators)]
        if isinstance(node, ast.AnnAssign):  # Python evaluates no annotation of a local name
            node.value = node.value and self.visit(node.value)
            return node
        self.generic_visit(node)
        if not (isinstance(node, _PROBED) or (isinstance(node, _LOADED) and isinstance(node.ctx, ast.Load))):
            return node
        span = self._span(node)
        self._cases[span] = set()
        return ast.Call(ast.Name(_PROBE, ast.Load()), [ast.Constant(span), node], [])

    def _span(self, node: ast.expr) -> Span:
        return self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, byte: int) -> int:
        start = self._starts[line - 1]
        return start + len(self._source[start : start + byte].encode()[:byte].decode())

    def _probe(self, span: Span, value: object) -> object:
        self._cases[span].add(Reach.case)
        if isinstance(value, float):
            self._floats.add(span)
        return value
