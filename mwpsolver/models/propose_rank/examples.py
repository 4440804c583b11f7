"""A problem as `propose_rank` keeps it between epochs, and a batch of them."""

from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor

from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.nn.decoders.base import collate_targets
from mwpsolver.nn.encoders.text import Text, TextBatch, collate_texts
from mwpsolver.nn.scorers.candidates import CandidateGroup, CandidatePool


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
