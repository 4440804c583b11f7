"""What classifiers and generators share: a text comes in, and its template is the target."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor

from mwpsolver.data.batching import bucketed
from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Option
from mwpsolver.models.solver import Solver
from mwpsolver.models.tables import (
    build_embeddings,
    build_templates,
    spelling_of,
    survey_embeddings,
    survey_templates,
)
from mwpsolver.nn.decoders.base import collate_targets
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.encoders.base import Encoder
from mwpsolver.nn.encoders.text import Text, TextBatch, TextInput, collate_texts
from mwpsolver.problems.problem import Problem


class TemplateExample(NamedTuple):
    text: Text
    target: list[int]
    """Empty when the model cannot give the gold template, or there is none."""


class TemplateBatch(NamedTuple):
    text: TextBatch
    targets: Tensor
    """[problem, step]"""


class TemplateModel(Solver[TemplateExample, TemplateBatch]):
    """Its hyperparameters include `embeddings`, `canonical` and `dropout`."""

    encoder: Encoder

    @abstractmethod
    def build_layers(self, input: TextInput) -> None:
        """Create `encoder`, and what follows it. `templates` is there by now."""

    @abstractmethod
    def target(self, template: Node) -> list[int] | None:
        """The outputs that give this template, if any do."""

    def survey(self, train: Sequence[Problem]) -> Tables:
        return {
            "embeddings": survey_embeddings(self.hparams.embeddings, train),
            "templates": survey_templates(train, self.hparams.canonical),
        }

    def build(self, tables: Tables) -> None:
        self.templates = build_templates(tables["templates"], self.hparams.canonical)
        embeddings = build_embeddings(self.hparams.embeddings, tables["embeddings"])
        self.build_layers(TextInput(embeddings, self.hparams.dropout))

    def _target_of(self, problem: Problem) -> list[int]:
        gold = spelling_of(problem, self.templates)
        return (gold and self.target(gold)) or []

    def featurize(self, problems: Sequence[Problem]) -> list[TemplateExample]:
        targets = map(self._target_of, problems)
        return list(map(TemplateExample, self.encoder.featurize(problems), targets))

    def plan(
        self, examples: Sequence[TemplateExample], rng: random.Random
    ) -> list[Sequence[TemplateExample]]:
        usable = [example for example in examples if example.target]
        return bucketed(usable, self.batch_size, lambda example: len(example.text.marks), rng)

    def collate(self, examples: Sequence[TemplateExample]) -> TemplateBatch:
        texts, targets = zip(*examples, strict=True)
        return TemplateBatch(collate_texts(texts), collate_targets(targets))

    def can_reach(self, problem: Problem, options: Sequence[Option]) -> bool:
        return bool(self._target_of(problem))
