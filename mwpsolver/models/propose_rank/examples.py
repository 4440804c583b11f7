"""A problem as `propose_rank` keeps it between epochs, and a batch of them."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor

from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.nn.decoders.base import collate_targets
from mwpsolver.nn.encoders.text import Text, TextBatch, collate_texts
from mwpsolver.nn.scorers.candidates import CandidateGroup, CandidatePool

MOST_REPEATS = 2
"""Of a variant in one epoch."""


class Example(NamedTuple):
    text: Text
    pool: CandidatePool
    fixed: CandidateGroup
    """The candidates that do not change in training."""
    recalled: list[Guess]
    gold: Node | None
    targets: list[list[int]]
    """For each decoder."""
    is_unanswerable: bool
    variants: Sequence["Example"] = ()


class Batch(NamedTuple):
    text: TextBatch
    targets: list[Tensor]
    """For each decoder [problem, step]."""
    examples: tuple[Example, ...]


def collate_examples(examples: Sequence[Example]) -> Batch:
    text = collate_texts([example.text for example in examples])
    by_decoder = zip(*(example.targets for example in examples), strict=True)
    return Batch(text, list(map(collate_targets, by_decoder)), tuple(examples))


def draw_variants(examples: Sequence[Example], rate: float, rng: random.Random) -> list[Example]:
    """`rate` of them for each example, as evenly as can be. A few never stand in for many."""
    variants = [variant for example in examples for variant in example.variants]
    if not variants:
        return []
    count = min(round(rate * len(examples)), MOST_REPEATS * len(variants))
    times, rest = divmod(count, len(variants))
    return variants * times + rng.sample(variants, rest)
