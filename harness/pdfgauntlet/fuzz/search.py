"""Drawing cases with Hypothesis, in rounds. Each round has its own families and variations switched on, so that a
combination that would be rare among all of them is common in some round."""

import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from tempfile import TemporaryDirectory
from typing import TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Unsatisfiable

from gauntlet_generators.case import Case
from gauntlet_generators.encoding import Encoding, Spans
from gauntlet_generators.specimen import Specimen
from gauntlet_generators.strategies import neighbouring_cases, select_families, varied_cases
from gauntlet_generators.variations import ADDITIONS, NEAR

T = TypeVar("T")
Examine = Callable[[Case], float]
"""Tries a case, and returns how near to a failure it seemed."""
Swarm = Callable[[random.Random], st.SearchStrategy[Case]]

EXAMPLES_A_ROUND = 10  # after ten, Hypothesis draws mostly near copies of earlier examples
EXAMPLES_A_STEERED_ROUND = 30
STEERED_ROUNDS = 12  # one in so many: climbing stays near one case, and breadth finds more
THEMES = (None, None, "tables")  # few families have tables, and tables vary in the most ways
SHARES = (0.2, 0.5, 1)  # of the options that a round has switched on


class _Escape(BaseException):
    """Carries an error past Hypothesis, which would take it for a failing example and run that again."""


def anywhere(rng: random.Random) -> st.SearchStrategy[Case]:
    families = _some(select_families(rng.choice(THEMES)), rng)
    encodings = st.sampled_from([Encoding(spans) for spans in _some(list(Spans), rng)])
    return varied_cases(families, encodings, _some(ADDITIONS, rng), _some(NEAR, rng))


def around(name: str, centre: Specimen) -> Swarm:
    return lambda rng: neighbouring_cases(name, centre, _some(NEAR, rng))


def search(swarm: Swarm, seed: int, examine: Examine) -> None:
    """Goes on until `examine` raises."""
    rng = random.Random(seed)
    with _no_storage(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Generating overly large repr")  # of strategies, which nobody is shown
        for number in count(1):
            try:
                _round(swarm(rng), rng.getrandbits(64), examine, is_steered=not number % STEERED_ROUNDS)
            except _Escape as escape:
                raise escape.args[0] from None


def _some(options: Sequence[T], rng: random.Random) -> list[T]:
    """In random order too, since Hypothesis favours the first."""
    return rng.sample(options, max(1, round(rng.choice(SHARES) * len(options))))


def _round(cases: st.SearchStrategy[Case], seed: int, examine: Examine, *, is_steered: bool) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        backend="hypothesis",
        database=None,
        deadline=None,
        derandomize=False,
        max_examples=EXAMPLES_A_STEERED_ROUND if is_steered else EXAMPLES_A_ROUND,
        phases=[Phase.generate, Phase.target] if is_steered else [Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(cases)
    def attempt(case: Case) -> None:
        try:
            nearness = examine(case)
        except Exception as error:
            raise _Escape(error) from error
        if is_steered and nearness:
            hypothesis.target(nearness)

    with suppress(Unsatisfiable):  # no scene of this round was readable
        attempt()


@contextmanager
def _no_storage() -> Iterator[None]:
    """Even without a database, Hypothesis caches files in the current folder."""
    with TemporaryDirectory(prefix="pdfgauntlet-") as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)
