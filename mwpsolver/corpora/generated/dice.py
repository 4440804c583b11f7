"""Random choices that are the same in every Python version."""

import random
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

Option = TypeVar("Option")


class Misfit(Exception):
    """These draws make no sound problem, so the caller draws again."""


class Dice:
    """Python promises a fixed sequence for `random()` alone, so every choice is built on it."""

    def __init__(self, seed: str) -> None:
        self._next = random.Random(seed).random

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def below(self, count: int) -> int:
        return int(self._next() * count)

    def pick(self, options: Sequence[Option]) -> Option:
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[Option], weights: Iterable[float]) -> Option:
        totals = list(accumulate(weights))
        return options[bisect(totals, self._next() * totals[-1])]

    def sample(self, options: Sequence[Option], count: int) -> list[Option]:
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def shuffled(self, options: Iterable[Option]) -> list[Option]:
        return sorted(options, key=lambda _: self._next())
