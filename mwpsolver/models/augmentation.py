"""Training on variants of the training problems, for the models that have `model.augment`."""

import logging
import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from mwpsolver.problems.augmentation import variants_of
from mwpsolver.problems.problem import Problem

log = logging.getLogger(__name__)

Example = TypeVar("Example")

MOST_REPEATS = 2
"""How often one epoch may have the same variant."""


def featurized_variants(
    train: Sequence[Problem],
    rate: float,
    featurize: Callable[[Sequence[Problem]], Sequence[Example]],
) -> list[list[Example]]:
    """Make each problem's variants, as the examples that `featurize` turns them into.

    Args:
        train: The training problems.
        rate: The variants that an epoch should have for each problem. With 0, none is made.
        featurize: The model's way from problems to examples. It is called once, for all variants.
    """
    if not rate:
        return [[] for _ in train]
    variants = list(map(variants_of, train))
    flat = [variant for own in variants for variant in own]
    if MOST_REPEATS * len(flat) < rate * len(train):
        log.warning(
            "model.augment adds less than was asked for: %d problems give only %d variants. "
            "It needs plain English texts with equations, and no identifier.",
            len(train),
            len(flat),
        )
    examples = iter(featurize(flat))
    return [[next(examples) for _ in own] for own in variants]


def draw_variants(
    variants: Sequence[Sequence[Example]], rate: float, rng: random.Random
) -> list[Example]:
    """Draw `rate` variants a problem for one epoch, as evenly as can be, from each problem's."""
    flat = [variant for own in variants for variant in own]
    if not flat:
        return []
    count = min(round(rate * len(variants)), MOST_REPEATS * len(flat))
    times, rest = divmod(count, len(flat))
    return flat * times + rng.sample(flat, rest)
