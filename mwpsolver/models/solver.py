"""The one interface of all model families."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import torch

from mwpsolver.candidates.facts import Facts
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import in_batches
from mwpsolver.data.module import ValidationBatch
from mwpsolver.data.origin import Origin
from mwpsolver.evaluation.solutions import Guess, RankedAnswer, Ranking, best_of, ranking_of
from mwpsolver.metrics import AnswerAccuracy
from mwpsolver.models.identifier import NumberIdentifier
from mwpsolver.models.learner import Batch, Example, Learner, from_checkpoint
from mwpsolver.models.predictor import Predictor
from mwpsolver.nn.trees.cells import TreeLstm
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import Spec

log = logging.getLogger(__name__)


class Solver(Learner[Example, Batch], Predictor, ABC):
    """A model that turns each problem into ranked guesses, which are equations with scores.

    A subclass needs `rank`, and whichever of `Learner`'s hooks it has a use for. Validating,
    testing, solving and saving then work as they do for every other model.

    Args:
        optimization: The learning rate, batch size and so on, as in `model.optimization`.
    """

    ranks_systems: ClassVar[bool] = True
    """Whether it can give systems of equations. If not, data that is mostly systems is refused."""
    needs_training_part: ClassVar[bool] = True
    """If not, it counts as trained on no data set, and runs on one with only test problems."""
    needs_validation = False
    candidates: CandidateSource | None = None

    def __init__(self, optimization: Spec | None = None) -> None:
        super().__init__(optimization)
        # In a list, so that it is no submodule: it is trained before, and by itself.
        self.identifiers: list[NumberIdentifier] = []
        self.validation_part: Sequence[Problem] = ()
        self.is_finished = True
        """False while `after_training` has yet to run on these weights."""
        self.valid_accuracy = AnswerAccuracy(sync_on_compute=False)  # each process sees them all

    # What a subclass provides

    @abstractmethod
    def rank(self, batch: Batch) -> list[list[Guess]]:
        """Return the guesses for each problem of a batch, best first. The batch has no labels."""

    def after_training(self, valid: Sequence[Problem]) -> None:
        """Tune settings such as a threshold on the validation set, once the weights are final."""

    def can_reach(self, problem: Problem, ranking: Sequence[RankedAnswer]) -> bool:
        """Tell whether the model could be right on a labelled problem, for the oracle accuracy.

        By default it could if the right answer is anywhere in its `ranking`.
        """
        answer = problem.answer
        return answer is not None and any(answer.matches(ranked.answer) for ranked in ranking)

    def count_candidates(self, problem: Problem) -> tuple[int, int] | None:
        """Count a labelled problem's right and wrong candidate equations, in that order.

        The default is None, for a model that does not choose from a fixed list of candidates.
        """
        return None

    @property
    def is_calibrated(self) -> bool:
        """Whether a score is the chance of being right, as measured on validation."""
        return False

    # Answering

    @property
    def voters(self) -> list["Solver[Any, Any]"]:
        """The models whose rankings `Predictor` merges. Unlike an ensemble, this is just itself."""
        return [self]

    def as_seen(self, problems: Sequence[Problem]) -> Sequence[Problem]:
        """Return the problems without the numbers that a `NumberIdentifier` judges irrelevant.

        Such a number stays in the text as an ordinary token, but no equation can refer to it. A
        solver that has no such model in `identifiers` returns the problems unchanged.
        """
        for identifier in self.identifiers:
            problems = list(map(Problem.keeping, problems, identifier.significant(problems)))
        return problems

    @torch.inference_mode()
    def guess(self, problems: Sequence[Problem]) -> list[list[Guess]]:
        """Return each problem's guesses, best first. Labels are removed before the model looks."""
        self.eval()
        return in_batches(lambda batch: self.rank(self.infer_batch(batch)), problems)

    def rank_answers(self, problems: Sequence[Problem]) -> list[Ranking]:
        """Return each problem's distinct answers, best first."""
        seen = self.as_seen([problem.without_labels() for problem in problems])
        return self._rankings(seen, self.guess(seen))

    def _rankings(self, seen: Sequence[Problem], guesses: list[list[Guess]]) -> list[Ranking]:
        """Solve each problem's guesses, and reduce them to its distinct answers, best first."""
        facts = self.candidates.facts if self.candidates else Facts()
        return [ranking_of(problem, own, facts) for problem, own in zip(seen, guesses, strict=True)]

    # Training

    @classmethod
    def tunes_after_training(cls) -> bool:
        """Tell whether this class overrides `after_training`, and so uses a validation part."""
        return cls.after_training is not Solver.after_training

    def build_for(self, split: Split, origin: Origin) -> None:
        """Build the model as `Learner` does, and keep the validation part for `after_training`.

        If the model or its schedule needs that part and it is empty, `ConfigError` is raised.
        """
        if not split.valid and (self.needs_validation or self.optimization.schedule == "plateau"):
            raise ConfigError(
                "this model or schedule needs a validation part: raise data.valid_fraction"
            )
        super().build_for(split, origin)
        self.validation_part = split.valid

    def finish_training(self) -> None:
        """Run `after_training` on the validation part, unless it has run on these weights."""
        if not self.is_finished:
            was_training = self.training
            self.eval().after_training(self.as_seen(self.validation_part))
            self.train(was_training)
            self.is_finished = True

    # Lightning's hooks

    def setup(self, stage: str) -> None:
        """Refuse to fit a model that no data module has built."""
        if stage == "fit" and self.tables is None:
            raise ConfigError("fit with datamodule=, and one of those in mwpsolver.data")

    def on_fit_start(self) -> None:
        """Note that `after_training`, if this class has one, must run when training ends."""
        self.is_finished = not self.tunes_after_training()

    def on_train_start(self) -> None:
        """Log which kernels the tree cells use."""
        cells = (module for module in self.modules() if isinstance(module, TreeLstm))
        in_float32 = self.trainer.precision == "32-true"
        for description in {cell.describe(self.device, in_float32) for cell in cells}:
            log.info("Tree cells: %s", description)

    def on_train_end(self) -> None:
        self.is_finished = False
        self.finish_training()

    on_fit_end = finish_training  # with `max_epochs=0`, Lightning calls only this one

    def on_test_start(self) -> None:
        """Clear the predictions, and run `after_training` if these weights still need it.

        They do when `ckpt_path="best"` has loaded a checkpoint from before the end of training.
        """
        super().on_test_start()
        self.on_predict_start()

    def on_predict_start(self) -> None:
        """Run `after_training` if these weights still need it and there is a validation part."""
        if self.validation_part:
            with torch.inference_mode(False):
                self.finish_training()

    def validation_step(self, batch: ValidationBatch) -> None:
        rankings = self._rankings(batch.seen, self.rank(batch.inputs))
        solutions = [best_of(*pair, top_k=1) for pair in zip(batch.seen, rankings, strict=True)]
        self.valid_accuracy.update(solutions, batch.problems)
        super().validation_step(batch)

    def on_validation_epoch_end(self) -> None:
        self.log("valid/answer_accuracy", self.valid_accuracy, prog_bar=True)
        super().on_validation_epoch_end()

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        """Also save whether `after_training` has run, and the `NumberIdentifier`, if any."""
        super().on_save_checkpoint(checkpoint)
        checkpoint["is_finished"] = self.is_finished
        for identifier in self.identifiers:
            checkpoint["identifier"] = identifier.to_checkpoint()

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        super().on_load_checkpoint(checkpoint)
        self.is_finished = checkpoint.get("is_finished", True)
        if "identifier" in checkpoint:
            self.identifiers = [from_checkpoint(checkpoint["identifier"])]
