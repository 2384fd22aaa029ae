"""Text for scenes, drawn from pools of sentences that were written for this project."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from gauntlet_generators.choices import Choices
from gauntlet_generators.scene import SOFT_HYPHEN

LANGUAGES = ("french", "german", "polish", "russian", "greek")
RESERVES = ("plain", "punctuated", "figures")  # for when a pool runs dry

_MARKED_WORD = re.compile(r"\b\w+(?:~+\w+)+")
_SYLLABLE_MARK = re.compile("(?<!~)~(?!~)")


class Writer:
    """The text of one scene. It gives no entry twice; when a pool runs dry, it goes on in English sentences."""

    def __init__(self, choices: Choices, *voices: str) -> None:
        self._choices = choices
        self._voices = voices or ("plain",)  # the pools that sentences come from
        self._unused: dict[str, list[str]] = {}

    def unused(self, pool: str = "") -> list[str]:
        """What is left of a pool, or of one of the writer's own. Remove from it whatever you use."""
        pool = pool or (self._choices.pick(self._voices) if len(self._voices) > 1 else self._voices[0])
        for name in (pool, *RESERVES):
            if name not in self._unused:
                self._unused[name] = list(_pools()[name])
            if self._unused[name]:
                break
        return self._unused[name]

    def fillers(self) -> list[str]:
        """Unused sentences of many lengths, for making a line end in the right place."""
        return self.unused("" if self._voices[0] in LANGUAGES else "short")

    def take(self, pool: str = "") -> str:
        entries = self.unused(pool)
        return entries.pop(self._choices.number(0, len(entries) - 1))

    def sentences(self, least: int, most: int = 0) -> str:
        return " ".join(self.take() for _ in range(self._choices.number(least, max(least, most))))

    def unhyphenated(self) -> str:
        """A sentence for a place where no word is ever broken."""
        return self.take().replace(SOFT_HYPHEN, "")


@cache
def syllable_breaks() -> frozenset[tuple[str, str]]:
    """The two halves of each word, in lower case, wherever a reader knows that no hyphen belongs between them."""
    words = set(_MARKED_WORD.findall(" ".join(_sources().values()).replace("|", "").casefold()))
    halves = ((word[: mark.start()], word[mark.end() :]) for word in words for mark in _SYLLABLE_MARK.finditer(word))
    return frozenset((head.replace("~", ""), tail.replace("~", "")) for head, tail in halves)


@cache
def _pools() -> dict[str, list[str]]:
    return {name: re.sub("~+", SOFT_HYPHEN, text).splitlines() for name, text in _sources().items()}


@cache
def _sources() -> dict[str, str]:
    paths = (files(__name__) / name for name in ("english.toml", "other_languages.toml"))
    return {name: text for path in paths for name, text in tomllib.loads(path.read_text("utf-8")).items()}
