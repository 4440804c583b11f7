"""The base of the classifiers and generators, which learn to map a text to its template.

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.
"""

import random
from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor

from mwpsolver.data.batching import bucketed
from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import RankedAnswer
from mwpsolver.models import vocab
from mwpsolver.models.solver import Solver
from mwpsolver.nn.decoders.base import collate_targets
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.encoders import Encoder, LstmEncoder
from mwpsolver.nn.text_input import Text, TextBatch, TextInput, collate_texts
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError


class TemplateExample(NamedTuple):
    """One problem, prepared for a template model."""

    text: Text
    target: list[int]
    """The outputs that give the gold template; empty if none do, or there is no gold template."""


class TemplateBatch(NamedTuple):
    """Several `TemplateExample`s as padded tensors."""

    text: TextBatch
    targets: Tensor
    """[problem, step]"""


class TemplateModel(Solver[TemplateExample, TemplateBatch]):
    """A solver that encodes the text and predicts a template, and so learns from equations.

    It reads the hyperparameters `embeddings`, `canonical`, `size` and `dropout`.
    """

    encoder: Encoder

    @abstractmethod
    def build_layers(self, input: TextInput) -> None:
        """Create `self.encoder` over the token vectors of `input`, and the layers after it.

        By then `self.templates` holds the templates of the training set.
        """

    def build_encoder(self, input: TextInput) -> Encoder:
        """Create the encoder that reads the token vectors of `input`. It may have any `size`."""
        return LstmEncoder(input, self.hparams.size)

    @abstractmethod
    def target(self, template: Node) -> list[int] | None:
        """Return the indices that the model must output for this template; None if it cannot."""

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather what the embeddings need, such as a vocabulary, and the training templates."""
        if not self.hparams.get("embeddings"):
            raise ConfigError(f"{type(self).__name__}.__init__ must take embeddings, or **kwargs")
        return {
            "embeddings": vocab.survey_embeddings(self.hparams.embeddings, train),
            "templates": vocab.survey_templates(train, self.hparams.canonical),
        }

    def build(self, tables: Tables) -> None:
        """Create the table of templates and the embeddings, and then call `build_layers`."""
        self.templates = vocab.build_templates(tables["templates"], self.hparams.canonical)
        embeddings = vocab.build_embeddings(self.hparams.embeddings, tables["embeddings"])
        self.build_layers(TextInput(embeddings, self.hparams.dropout))

    def _target_of(self, problem: Problem) -> list[int]:
        """Return the `target` of the problem's gold template, or an empty list if it has none."""
        gold = vocab.gold_template(problem, self.templates)
        target = None if gold is None else self.target(gold)
        return target or []

    def featurize(self, problems: Sequence[Problem]) -> list[TemplateExample]:
        """Prepare each problem's text, and the `target` of its gold template."""
        targets = map(self._target_of, problems)
        return list(map(TemplateExample, self.encoder.featurize(problems), targets))

    def plan(
        self, examples: Sequence[TemplateExample], rng: random.Random
    ) -> list[Sequence[TemplateExample]]:
        """Batch the examples that have a target, with texts of similar length together."""
        usable = [example for example in examples if example.target]
        return bucketed(usable, self.batch_size, lambda example: len(example.text.marks), rng)

    def collate(self, examples: Sequence[TemplateExample]) -> TemplateBatch:
        """Pad the examples' texts and targets into tensors."""
        texts, targets = zip(*examples, strict=True)
        return TemplateBatch(collate_texts(texts), collate_targets(targets))

    def can_reach(self, problem: Problem, ranking: Sequence[RankedAnswer]) -> bool:
        """Tell whether the model is able to output the gold template. `ranking` is ignored."""
        return bool(self._target_of(problem))
