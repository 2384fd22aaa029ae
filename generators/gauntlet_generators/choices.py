"""Where scene builders get their choices: from a fixed seed for the suite, from Hypothesis for the fuzzer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Choices(ABC):
    """Builders list the simplest option first, so that a shrinker which lowers each number simplifies the scene."""

    @abstractmethod
    def number(self, least: int, most: int) -> int:
        """A whole number from `least` to `most`, both included."""

    def pick(self, options: Sequence[T]) -> T:
        return options[self.number(0, len(options) - 1)]

    def one_in(self, times: int) -> bool:
        return self.number(1, times) == times


class Seeded(Choices):
    """The same choices for the same seed on every machine and Python version, which `random` does not promise."""

    def __init__(self, seed: str) -> None:
        self._state = int.from_bytes(blake2b(seed.encode(), digest_size=8).digest())

    def number(self, least: int, most: int) -> int:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64  # Knuth's MMIX generator
        return least + (self._state >> 32) % (most - least + 1)
