"""The one interface of all model families."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

import torch
from torchmetrics import MeanMetric

from mwpsolver.candidates.source import CandidateSource
from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import chunks
from mwpsolver.data.module import INFERENCE_BATCH, ValidationBatch
from mwpsolver.equations.tree import Node
from mwpsolver.models.learner import Batch, Example, Learner
from mwpsolver.problems.problem import Problem


class Guess(NamedTuple):
    template: Node
    score: float
    """From 0 to 1: a probability, or a retriever's similarity."""
    neighbour: str | None = None
    """The training problem that a retriever took the template from."""


class Solver(Learner[Example, Batch]):
    needs_equations: ClassVar[bool] = True
    """False for a model that can learn from answers alone."""
    ranks_systems: ClassVar[bool] = True
    needs_validation = False
    candidates: CandidateSource | None = None

    def __init__(self) -> None:
        super().__init__()
        self.valid_accuracy = MeanMetric(sync_on_compute=False)
        self.valid_loss = MeanMetric(sync_on_compute=False)

    @abstractmethod
    def rank(self, batch: Batch) -> list[list[Guess]]:
        """For each problem of the batch its equations, best first."""

    @abstractmethod
    def can_reach(self, problem: Problem) -> bool:
        """Whether a right equation is among those that the model chooses from: the oracle."""

    def reachable(self, problems: Sequence[Problem]) -> list[bool]:
        return list(map(self.can_reach, problems))

    @property
    def is_calibrated(self) -> bool:
        """Whether a score is the chance of being right, as measured on validation."""
        return False

    def count_candidates(self, problem: Problem) -> tuple[int, int] | None:
        """How many right and wrong candidates a model that scores candidates is given."""
        return None

    def before_training(self, train: Sequence[Problem]) -> None:
        """Learn what takes no gradient."""

    def after_training(self, split: Split) -> None:
        """Choose on the validation part what depends on the final weights."""

    @torch.inference_mode()
    def guess(self, problems: Sequence[Problem]) -> list[list[Guess]]:
        """Rank equations from the texts alone: the labels are removed before the model looks."""
        self.eval()
        order = sorted(range(len(problems)), key=lambda at: len(problems[at].tokens))
        guesses: dict[int, list[Guess]] = {}
        for group in chunks(order, INFERENCE_BATCH):
            ranked = self.rank(self.infer_batch([problems[at] for at in group]))
            guesses.update(zip(group, ranked, strict=True))
        return [guesses[at] for at in range(len(problems))]

    def validation_step(self, batch: ValidationBatch) -> None:
        right = map(answers_right, batch.problems, self.rank(batch.inputs))
        self.valid_accuracy.update(torch.tensor(list(right), device=self.device).float())
        self.valid_loss.update(self.loss(batch.inputs), len(batch.problems))

    def on_validation_epoch_end(self) -> None:
        self.log("valid/answer_accuracy", self.valid_accuracy)
        self.log("valid/loss", self.valid_loss)


def answers_right(problem: Problem, guesses: Iterable[Guess]) -> bool:
    """Whether the first guess that has a solution gives the labelled answer."""
    first = next(filter(None, (problem.solution_of(guess.template) for guess in guesses)), ())
    return problem.answer is not None and problem.answer.matches(first)
