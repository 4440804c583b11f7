"""The one interface of all model families."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import torch
from torch import nn

from mwpsolver.candidates.facts import Facts
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import within_budget
from mwpsolver.data.module import EvaluationBatch
from mwpsolver.data.origin import Origin
from mwpsolver.evaluation.solutions import Guess, Option, Solution, best_of, options_of
from mwpsolver.metrics import AnswerAccuracy, EquationAccuracy
from mwpsolver.models.identifier import NumberIdentifier
from mwpsolver.models.learner import Batch, Example, Learner, from_checkpoint
from mwpsolver.nn.trees.tree_lstm import TreeLstm
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import SUBSETS, belongs, subset_of
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import Spec

log = logging.getLogger(__name__)

_PREDICTED_EQUATIONS = 3


class Solver(Learner[Example, Batch], ABC):
    """Turns problems into ranked lists of equations."""

    ranks_systems: ClassVar[bool] = True
    needs_validation = False
    candidates: CandidateSource | None = None

    def __init__(self, optimization: Spec | None = None) -> None:
        super().__init__(optimization)
        # In a list, so that it is no submodule: it is trained before, and by itself.
        self.identifiers: list[NumberIdentifier] = []
        self._validation_part: Sequence[Problem] = ()
        self.is_finished = True
        """False while `after_training` has yet to run on these weights."""
        # Every process evaluates every problem.
        self.valid_accuracy = AnswerAccuracy(sync_on_compute=False)
        self.test_metrics = nn.ModuleDict()

    @abstractmethod
    def rank(self, batch: Batch) -> list[list[Guess]]:
        """For each problem of the batch its equations, best first."""

    def after_training(self, valid: Sequence[Problem]) -> None:
        """Choose on the validation part what depends on the final weights."""

    @classmethod
    def tunes_after_training(cls) -> bool:
        return cls.after_training is not Solver.after_training

    def can_reach(self, problem: Problem, options: Sequence[Option]) -> bool:
        """Whether a right equation is among those that the model chooses from: the oracle."""
        answer = problem.answer
        return answer is not None and any(answer.matches(option.answer) for option in options)

    def count_candidates(self, problem: Problem) -> tuple[int, int] | None:
        """How many right and wrong candidates a model that scores candidates is given."""
        return None

    @property
    def is_calibrated(self) -> bool:
        """Whether a score is the chance of being right, as measured on validation."""
        return False

    def as_seen(self, problems: Sequence[Problem]) -> Sequence[Problem]:
        """The problems with just the numbers that the identifier, if there is one, lets through."""
        for identifier in self.identifiers:
            problems = list(map(Problem.keeping, problems, identifier.significant(problems)))
        return problems

    @torch.inference_mode()
    def guess(self, problems: Sequence[Problem]) -> list[list[Guess]]:
        """Rank equations from the texts alone: the labels are removed before the model looks."""
        self.eval()
        lengths = [len(problem.tokens) for problem in problems]
        order = sorted(range(len(problems)), key=lengths.__getitem__)
        guesses: dict[int, list[Guess]] = {}
        for group in within_budget(order, lengths.__getitem__):
            ranked = self.rank(self.infer_batch([problems[at] for at in group]))
            guesses.update(zip(group, ranked, strict=True))
        return [guesses[at] for at in range(len(problems))]

    def options(self, problems: Sequence[Problem]) -> list[list[Option]]:
        """Each problem's possible answers, best first."""
        seen = self.as_seen([problem.without_labels() for problem in problems])
        return self._options(seen, self.guess(seen))

    def _options(self, seen: Sequence[Problem], guesses: list[list[Guess]]) -> list[list[Option]]:
        facts = self.candidates.facts if self.candidates else Facts()
        return [options_of(*pair, facts) for pair in zip(seen, guesses, strict=True)]

    def _solutions(self, batch: EvaluationBatch, top_k: int = 1) -> list[Solution]:
        rankings = self._options(batch.seen, self.rank(batch.inputs))
        return [best_of(*pair, top_k) for pair in zip(batch.seen, rankings, strict=True)]

    def build_for(self, split: Split, origin: Origin) -> None:
        if not split.valid and (self.needs_validation or self.optimization.schedule == "plateau"):
            raise ConfigError(
                "this model or schedule needs a validation part: raise data.valid_fraction"
            )
        super().build_for(split, origin)
        self._validation_part = split.valid

    def finish_training(self) -> None:
        was_training = self.training
        self.eval().after_training(self.as_seen(self._validation_part))
        self.train(was_training)
        self.is_finished = True

    # Lightning's hooks

    def setup(self, stage: str) -> None:
        if stage == "fit" and self.tables is None:
            raise ConfigError("fit with datamodule=, and one of those in mwpsolver.data")

    def on_train_start(self) -> None:
        self.is_finished = not self.tunes_after_training()
        cells = (module for module in self.modules() if isinstance(module, TreeLstm))
        for description in {cell.describe(self.device) for cell in cells}:
            log.info("Tree cells: %s", description)

    def on_test_start(self) -> None:
        if not self.is_finished and self._validation_part:  # `ckpt_path="best"` is from before
            with torch.inference_mode(False):
                self.finish_training()

    on_predict_start = on_test_start

    def on_train_end(self) -> None:
        self.finish_training()

    def validation_step(self, batch: EvaluationBatch) -> None:
        self.valid_accuracy.update(self._solutions(batch), batch.problems)
        super().validation_step(batch)

    def on_validation_epoch_end(self) -> None:
        self.log("valid/answer_accuracy", self.valid_accuracy, prog_bar=True)
        super().on_validation_epoch_end()

    def test_step(self, batch: EvaluationBatch) -> None:
        for problem, solution in zip(batch.problems, self._solutions(batch), strict=True):
            basic = subset_of(problem.equation)
            parts = [subset for subset in SUBSETS[1:] if belongs(basic, subset)]
            parts += filter(None, [problem.data_set.replace(".", "_")])
            for name in ("answer_accuracy", *(f"{part}/answer_accuracy" for part in parts)):
                self._test_metric(name, AnswerAccuracy).update([solution], [problem])
            if problem.template is not None:
                metric = self._test_metric("equation_accuracy", EquationAccuracy)
                metric.update([solution], [problem])

    def _test_metric(self, name: str, kind: type) -> Any:
        if name not in self.test_metrics:
            self.test_metrics[name] = kind(sync_on_compute=False).to(self.device)
        return self.test_metrics[name]

    def on_test_epoch_end(self) -> None:
        for name, metric in self.test_metrics.items():
            self.log(f"test/{name}", metric.compute(), sync_dist=True)  # type: ignore[operator]
        self.test_metrics.clear()

    def predict_step(self, batch: EvaluationBatch) -> list[Solution]:
        return self._solutions(batch, _PREDICTED_EQUATIONS)

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_save_checkpoint(checkpoint)
        checkpoint["is_finished"] = self.is_finished
        for identifier in self.identifiers:
            checkpoint["identifier"] = identifier.to_checkpoint()

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_load_checkpoint(checkpoint)
        self.is_finished = checkpoint.get("is_finished", True)
        if "identifier" in checkpoint:
            self.identifiers = [from_checkpoint(checkpoint["identifier"])]
