"""Hypothesis strategies over the builders that make the fixed suite."""

from collections.abc import Callable, Iterable, Sequence

from hypothesis import assume, reject
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from gauntlet_generators.case import Case, make_case
from gauntlet_generators.choices import Choices, Seeded
from gauntlet_generators.encoding import FACTORS, Encoding
from gauntlet_generators.families import Family, all_families
from gauntlet_generators.scene import Scene
from gauntlet_generators.specimen import Specimen
from gauntlet_generators.typesetting import UnreadableScene, is_readable
from gauntlet_generators.variations import Variation, varied

DRAWN_CHOICES = 24  # builders settle shape and size first; the thousands of choices that follow are mostly words
VARIATION_COUNTS = (1, 1, 2, 3)  # of one group on one case; with more, few cases would still look like their family


class _Drawn(Choices):
    """The first choices are Hypothesis's, to steer and shrink. The rest follow from a seed that it drew."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw, self._left = draw, DRAWN_CHOICES
        self.rest = Seeded(draw(st.binary(min_size=4, max_size=4)).hex())

    def number(self, least: int, most: int) -> int:
        if not self._left:
            return self.rest.number(least, most)
        self._left -= 1
        return self._draw(st.integers(least, most))


def scenes(*, families: str | Iterable[str] | None = None) -> st.SearchStrategy[Scene]:
    """Readable scenes. `families` names bug classes, such as "tables", or single families; by default, all."""
    return st.sampled_from(select_families(families)).flatmap(lambda family: scenes_from(family.draw))


def encodings(**factors: object) -> st.SearchStrategy[Encoding]:
    """Encodings with the given factors fixed, as in `encodings(spans="word-spans")`, and the others free."""
    for name, value in factors.items():
        if name not in FACTORS:
            raise InvalidArgument(f"there is no factor {name!r}; the factors are {', '.join(FACTORS)}")
        if value not in FACTORS[name]:
            raise InvalidArgument(f"{name} cannot be {value!r}; it may be {', '.join(map(str, FACTORS[name]))}")
    allowed = {name: [one for one in values if factors.get(name, one) == one] for name, values in FACTORS.items()}
    return st.builds(Encoding, **{name: st.sampled_from(values) for name, values in allowed.items()})


def cases(
    *, families: str | Iterable[str] | None = None, encodings: st.SearchStrategy[Encoding] | None = None
) -> st.SearchStrategy[Case]:
    """PDFs with their truth, for `pdfgauntlet.check`. By default, of every family in every encoding."""
    return varied_cases(select_families(families), _ANY_ENCODING if encodings is None else encodings)


def select_families(names: str | Iterable[str] | None) -> list[Family]:
    known = all_families()
    if names is None:
        return list(known.values())
    chosen = []
    for name in [names] if isinstance(names, str) else list(names) or [""]:
        if not (found := [family for family in known.values() if f"{family.name}/".startswith(f"{name}/")]):
            classes = ", ".join(sorted({family.partition("/")[0] for family in known}))
            raise InvalidArgument(f"there is no family {name!r}; the bug classes are {classes}")
        chosen += found
    return chosen


@st.composite
def varied_cases(
    draw: st.DrawFn,
    families: Sequence[Family],
    encodings: st.SearchStrategy[Encoding],
    *variations: Sequence[Variation],
) -> Case:
    """A family's scene, changed by a few variations of each group."""
    choices = _Drawn(draw)
    family = choices.pick(families)
    specimen = Specimen(family.draw(choices), draw(encodings))
    groups = [(group, choices.rest.pick((0, 0, *VARIATION_COUNTS))) for group in variations]
    return _case(family.name, varied(specimen, choices.rest, *groups))


@st.composite
def neighbouring_cases(draw: st.DrawFn, name: str, centre: Specimen, variations: Sequence[Variation]) -> Case:
    choices = _Drawn(draw).rest
    return _case(name, varied(centre, choices, (variations, choices.pick(VARIATION_COUNTS))))


@st.composite
def scenes_from(draw: st.DrawFn, build: Callable[[Choices], Scene]) -> Scene:
    scene = build(_Drawn(draw))
    assume(is_readable(scene))
    return scene


def _case(name: str, specimen: Specimen) -> Case:
    try:
        return make_case(f"{name}/{specimen.encoding.name}", specimen.scene, specimen.encoding)
    except UnreadableScene:
        reject()


_ANY_ENCODING = encodings()
