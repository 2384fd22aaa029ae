"""The rule sets by name. Each is imported when it is first asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from gauntlet_contract.errors import InputError

if TYPE_CHECKING:
    from gauntlet_reference.pipeline import RuleSet

RULE_SETS = {"default": "gauntlet_reference.default", "documented": "gauntlet_reference.documented.rules"}
"""Each name, and the module that defines it in capitals."""


def rule_set(rules: "RuleSet | str") -> "RuleSet":
    if not isinstance(rules, str):
        return rules
    if rules not in RULE_SETS:
        raise InputError(f"no rules named {rules!r}; choose from {', '.join(RULE_SETS)}")
    chosen: RuleSet = getattr(import_module(RULE_SETS[rules]), rules.upper())
    return chosen
