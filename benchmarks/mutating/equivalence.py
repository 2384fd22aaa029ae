"""Mutants that no fair case could kill: three kinds known by their form, and those recorded one by one."""

import tomllib
from pathlib import Path

import libcst as cst
import libcst.matchers as m

from mutating.mutants import Mutant
from mutating.reach import Reach

RECORDS = Path(__file__).parent.parent / "equivalent_mutants"
_ORDERING = m.ComparisonTarget(m.LessThan() | m.LessThanEqual() | m.GreaterThan() | m.GreaterThanEqual())
_STRICT = m.Arg(keyword=m.Name("strict"))
_NAMED_RETURN = m.Return(m.Call(args=[m.Arg(m.SimpleString()), m.ZeroOrMore()]))
_TRACE_RECORD = m.Call(m.Name("Anchor") | m.Name("SeamRecord") | m.Name("SeamSide") | m.Name("TableRecord"))
_GATE = m.Call(m.Name("Gate"))


def equivalent_form(module: str, mutant: Mutant, reach: Reach) -> str | None:
    if m.matches(mutant.node, _ORDERING) and reach.compares_floats(mutant):
        return "differ only at an exact tie between measurements"
    if _is_in_trace(mutant) or (_is_in_rule_name(mutant) and not module.endswith("signals")):
        return "change only what the trace shows"
    if any(m.matches(argument, _STRICT) for argument in _arguments(mutant)):
        return "take the length check from a zip"
    return None


def recorded_equivalents() -> set[str]:
    """Each file holds [[equivalent]] tables with a `reason` and the names of its `mutants`."""
    records = (tomllib.loads(path.read_text("utf-8")) for path in sorted(RECORDS.glob("*.toml")))
    return {name for record in records for group in record.get("equivalent", []) for name in group["mutants"]}


def _is_in_trace(mutant: Mutant) -> bool:
    """A Verdict's second argument decides, and a signal is known by the first; the others are for the reader.
    So is a Gate's name."""
    nodes, arguments = (*mutant.parents, mutant.node), _arguments(mutant)
    verdicts = [node for node in nodes if m.matches(node, m.Call(m.Name("Verdict")))]
    shown = [argument for verdict in verdicts for argument in verdict.args[2:]]
    shown += [node.args[0] for node in nodes if m.matches(node, _GATE)]
    return any(m.matches(node, _TRACE_RECORD) for node in nodes) or any(each in arguments for each in shown)


def _is_in_rule_name(mutant: Mutant) -> bool:
    """The string with which a rule starts its Verdict, directly or through a helper."""
    nodes = (*mutant.parents, mutant.node)
    returned = [node.value for node in nodes if m.matches(node, _NAMED_RETURN)]
    is_rule = any(m.matches(node, m.FunctionDef(returns=m.Annotation(m.Name("Verdict")))) for node in nodes)
    return is_rule and any(call.args[0] in _arguments(mutant) for call in returned)


def _arguments(mutant: Mutant) -> list[cst.CSTNode]:
    """Those that hold the change, or that it replaces or removes."""
    holding = [parent for parent in mutant.parents if isinstance(parent, cst.Arg)]
    if isinstance(mutant.node, cst.Call) and isinstance(mutant.mutated, cst.Call):
        return holding + [argument for argument in mutant.node.args if argument not in mutant.mutated.args]
    return holding
