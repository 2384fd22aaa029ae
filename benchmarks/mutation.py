"""Mutate the reference's table and flow rules with mutmut's operators, with the fixed suite as the only judge.

    python benchmarks/mutation.py [PART...] [--sample SHARE] [--again FILE] [--shard I/N]

A PART is the start of a mutant's name, such as `flow` or `tables.rows:_split`. A mutant is killed when a case that the
reference passes fails, crashes or hangs. Survivors are listed; equivalent_mutants/ records those that no fair case
could kill. Like mutmut, this needs a POSIX system.
"""

import argparse
import gc
import random
import resource
import signal
import sys
from collections import Counter
from pathlib import Path

from gauntlet_generators.suite import suite
from mutating.equivalence import equivalent_form, recorded_equivalents
from mutating.judging import Witness
from mutating.loading import Modules
from mutating.mutants import Mutant, mutants_of
from mutating.reach import Reach

PACKAGE, STAGES = "gauntlet_reference", ("tables", "flow")
GOAL = 0.9
HANG = 1.0  # seconds of processor time for one case, which normally takes a few milliseconds
MOST_MEMORY = 4 << 30


def probe(modules: Modules, names: list[str], witnesses: list[Witness]) -> dict[str, Reach]:
    reaches = {name: Reach(modules.sources[name], vars(sys.modules[name])) for name in names}
    with modules.restored(names):
        modules.load({name: reach.code for name, reach in reaches.items()})
        for Reach.case, witness in enumerate(witnesses):
            for stage in {name.split(".")[1] for name in names}:
                witness.rerun(stage)
    return reaches


class Trial:
    def __init__(self, modules: Modules, witnesses: list[Witness]) -> None:
        self._modules, self._witnesses = modules, witnesses
        self._order = random.Random(0).sample(range(len(witnesses)), len(witnesses))  # the latest killer first

    def survival(self, module: str, mutant: Mutant, cases: set[int] | None) -> str | None:
        """How the mutant survived, or None if it is killed."""
        changed = []
        try:
            self._modules.load({module: compile(mutant.source, module, "exec")})
            for index in (index for index in self._order if cases is None or index in cases):
                witness = self._witnesses[index]
                signal.setitimer(signal.ITIMER_VIRTUAL, HANG)
                if (document := witness.rerun(module.split(".")[1])) != witness.document:
                    if witness.fails(document):
                        self._order.insert(0, self._order.pop(self._order.index(index)))
                        return None
                    changed.append(witness.case.id)
        except Exception:
            return None
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if changed:
            return f"changes {len(changed)} passing cases, such as {changed[0]}"
        return "never reached" if cases == set() else "changes nothing"


def _hang(*_: object) -> None:
    raise TimeoutError


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=STAGES, metavar="PART")
    parser.add_argument("--sample", type=float, default=1.0, metavar="SHARE", help="try this share, drawn at random")
    parser.add_argument("--again", type=Path, metavar="FILE", help="try only the survivors in this earlier output")
    parser.add_argument("--shard", default="1/1", metavar="I/N", help="try one of N equal parts")
    return parser.parse_args()


def main() -> int:
    options = _options()
    parts, earlier = tuple(options.parts), options.again.read_text("utf-8") if options.again else None
    shard, shards = map(int, options.shard.split("/"))
    modules, recorded = Modules(PACKAGE), recorded_equivalents()
    witnesses = [Witness(recipe.build()) for recipe in suite()]
    witnesses = [witness for witness in witnesses if not witness.fails(witness.document)]
    names = sorted(name for name in modules.sources if name.split(".")[1] in STAGES)
    wanted = tuple(f"{PACKAGE}.{part.partition(':')[0]}" for part in parts)
    reaches = probe(modules, [name for name in names if name.startswith(wanted)], witnesses)
    gc.freeze()
    signal.signal(signal.SIGVTALRM, _hang)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    trial, counts, chance = Trial(modules, witnesses), Counter[str](), random.Random(0)
    for module, reach in reaches.items():
        with modules.restored([module]):
            for mutant in list(mutants_of(modules.sources[module]))[shard - 1 :: shards]:
                name = f"{module.removeprefix(PACKAGE + '.')}:{mutant.scope} {mutant.change}"
                if not name.startswith(parts) or chance.random() > options.sample or (earlier and name not in earlier):
                    continue
                if form := equivalent_form(module, mutant, reach):
                    counts[f"equivalent: they {form}"] += 1
                elif not (how := trial.survival(module, mutant, reach.cases(mutant))):
                    counts["killed"] += 1
                elif name in recorded:
                    counts["equivalent: recorded with a reason"] += 1
                else:
                    counts["survived"] += 1
                    print(f"{name}  [line {mutant.line}: {how}]", flush=True)
    for outcome, count in sorted(counts.items(), reverse=True):
        print(f"{count:6} {outcome}")
    share = counts["killed"] / max(counts["killed"] + counts["survived"], 1)
    print(f"{len(witnesses)} cases kill {share:.1%} of the mutants that are not equivalent")
    return int(share < GOAL)


if __name__ == "__main__":
    sys.exit(main())
