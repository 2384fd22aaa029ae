"""The rule sets by name. Each is imported when it is first asked for."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from gauntlet_contract.errors import InputError
from gauntlet_reference.pipeline import RuleSet

_MODULES = {"default": "gauntlet_reference.default", "documented": "gauntlet_reference.documented.rules"}


class _RuleSets(Mapping[str, RuleSet]):
    def __getitem__(self, name: str) -> RuleSet:
        rules: RuleSet = getattr(import_module(_MODULES[name]), name.upper())
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


RULE_SETS: Mapping[str, RuleSet] = _RuleSets()


def rule_set(rules: RuleSet | str) -> RuleSet:
    if isinstance(rules, RuleSet):
        return rules
    if rules not in _MODULES:
        raise InputError(f"no rules named {rules!r}; choose from {', '.join(_MODULES)}")
    return RULE_SETS[rules]
