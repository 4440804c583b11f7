"""Random choices that are the same in every Python version, and rejection sampling."""

import random
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")


class BadDraw(Exception):
    """The random choices so far make no sound problem, so the caller should draw again."""


def retry(attempt: Callable[[], T], times: int) -> T:
    """Call `attempt` until it raises no `BadDraw`, at most `times` times. The last may raise."""
    for _ in range(times - 1):
        with suppress(BadDraw):
            return attempt()
    return attempt()


class StableRandom:
    """A random generator whose choices depend on its `seed` alone, in every Python version.

    Python promises a fixed sequence only for `random()`, so every choice is built on that.
    """

    def __init__(self, seed: str) -> None:
        self._next = random.Random(seed).random

    def chance(self, probability: float) -> bool:
        """Return True with the given probability."""
        return self._next() < probability

    def below(self, count: int) -> int:
        """Draw a whole number from 0 to `count - 1`."""
        return int(self._next() * count)

    def pick(self, options: Sequence[T]) -> T:
        """Draw one of the options, each as likely as the others."""
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[T], weights: Iterable[float]) -> T:
        """Draw one of the options, with a probability in proportion to its weight."""
        totals = list(accumulate(weights))
        return options[bisect(totals, self._next() * totals[-1])]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """Draw `count` of the options without replacement."""
        remaining = list(options)
        return [remaining.pop(self.below(len(remaining))) for _ in range(count)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """Return the options in a random order."""
        return sorted(options, key=lambda _: self._next())
