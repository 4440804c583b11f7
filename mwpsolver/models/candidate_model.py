"""The base of `Ranker` and `ProposeRank`, which both score candidate equations with a tree cell."""

import logging
import random
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from mwpsolver.candidates.source import CandidateSource
from mwpsolver.models.solver import Solver
from mwpsolver.nn.encoders import Encoder
from mwpsolver.nn.text_input import TextInput
from mwpsolver.nn.trees.cells import TreeCell, TreeLstm
from mwpsolver.problems.augmentation import variants_of
from mwpsolver.problems.problem import Problem

log = logging.getLogger(__name__)

_MOST_REPEATS = 2
"""How often one epoch may have the same variant."""


class CandidateModel(Solver[Any, Any]):
    """A solver that encodes the text, and then scores candidate equations with a `TreeScorer`.

    Override `build_encoder` or `build_tree_cell` to replace that part. With the setting `augment`,
    this class also adds variants to the training data. A variant is a training problem that a rule
    has reworded or given a new question.
    """

    candidates: CandidateSource

    @abstractmethod
    def build_encoder(self, input: TextInput) -> Encoder:
        """Create the encoder that reads the token vectors of `input`. It may have any `size`."""

    def build_tree_cell(self, input_size: int, size: int) -> TreeCell | TreeLstm:
        """Create the cell that encodes an equation's tree, by default a Tree-LSTM.

        Args:
            input_size: The width of a node's input, which is the encoder's `size`.
            size: The width that the settings ask for. The cell may have another.
        """
        ordered = self.hparams.get("encoder", "n_ary") == "n_ary"
        return TreeLstm(input_size, size, ordered, self.hparams.kernels)

    @abstractmethod
    def make_examples(self, problems: Sequence[Problem], source: CandidateSource) -> list[Any]:
        """Prepare an example for each of the `problems`, with the candidates of `source`.

        An example is a named tuple with the field `variants`.
        """

    def featurize(self, problems: Sequence[Problem]) -> list[Any]:
        """Prepare an example for each problem, with candidates from the model's own source."""
        return self.make_examples(problems, self.candidates)

    def featurize_for_training(self, train: Sequence[Problem]) -> list[Any]:
        """Prepare the examples and, with `augment`, attach to each the examples of its variants."""
        examples = self.featurize(train)
        if not self.hparams.augment:
            return examples
        variants = list(map(variants_of, train))
        flat = [variant for own in variants for variant in own]
        if _MOST_REPEATS * len(flat) < self.hparams.augment * len(train):
            log.warning(
                "model.augment adds less than was asked for: %d problems give only %d variants. "
                "It needs plain English texts with equations, and no identifier.",
                len(train),
                len(flat),
            )
        prepared = iter(self.make_examples(flat, self.candidates.for_any_text()))
        return [
            example._replace(variants=[next(prepared) for _ in own])
            for example, own in zip(examples, variants, strict=True)
        ]

    def draw_variants(self, variants: Sequence[Sequence[Any]], rng: random.Random) -> list[Any]:
        """Draw one epoch's variants: on average `augment` per problem, and none more than twice.

        They are drawn from all problems' variants together, and none repeats until all are used.

        Args:
            variants: Each training problem's variants, with an empty entry if it has none.
            rng: The epoch's random generator.
        """
        flat = [variant for own in variants for variant in own]
        if not flat:
            return []
        count = min(round(self.hparams.augment * len(variants)), _MOST_REPEATS * len(flat))
        times, rest = divmod(count, len(flat))
        return flat * times + rng.sample(flat, rest)
