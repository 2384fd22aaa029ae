"""Cases of the suite by id, with what a rule set makes of them."""

from functools import cache

from gauntlet_generators.suite import suite
from gauntlet_reference.extraction import extract
from gauntlet_reference.trace import Trace


@cache
def recipes():
    return {recipe.id: recipe for recipe in suite()}


@cache
def suite_case(id):
    return recipes()[id].build()


def traced(id, rules):
    trace = Trace()
    return extract(suite_case(id).pdf, rules=rules, trace=trace), trace
