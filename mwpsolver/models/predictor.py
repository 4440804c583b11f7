"""The one way from problems to solutions and scores, for a single model and for an ensemble.

`solve`, `evaluate`, the test after training, and a user's own `trainer.test` all come here.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from pytorch_lightning import LightningModule

from mwpsolver.corpora.overlap import has_twin
from mwpsolver.data.batching import in_batches
from mwpsolver.data.module import TestBatch
from mwpsolver.evaluation.scoring import Prediction, judge, summarise
from mwpsolver.evaluation.solutions import Ranking, Solution, best_of
from mwpsolver.problems.problem import Problem

if TYPE_CHECKING:
    from mwpsolver.models.solver import Solver

_SAVED_ANSWERS = 5


class Predictor(LightningModule):
    """A module that answers problems by the rankings of its `voters`."""

    test_predictions: list[Prediction]
    """After `trainer.test`, a line of `predictions.jsonl` for each test problem."""

    @property
    def voters(self) -> list["Solver[Any, Any]"]:
        """The models that rank each problem: a solver itself, or the members of an ensemble."""
        raise NotImplementedError

    def merge_rankings(self, rankings: Sequence[Ranking]) -> Ranking:
        """Merge the voters' rankings of one problem's answers. The default returns the first."""
        return rankings[0]

    def solve_problems(
        self, problems: Sequence[Problem], top_k: int = 3, min_confidence: float = 0.0
    ) -> list[Solution]:
        """Solve problems from their texts alone.

        Args:
            problems: Any number of them. Their labels, if they have any, are not looked at.
            top_k: How many answers a solution shows, its alternatives included.
            min_confidence: A solution that scores lower has no answer.
        """
        return [
            best_of(problem, self.merge_rankings(rankings), top_k, min_confidence)
            for problem, rankings in zip(problems, self._voters_rankings(problems), strict=True)
        ]

    def _voters_rankings(self, problems: Sequence[Problem]) -> list[tuple[Ranking, ...]]:
        """Return, for each problem, each voter's ranking."""

        # The voters take each batch in turn, so that an encoder that they share runs once.
        def rank_batch(batch: Sequence[Problem]) -> Iterator[tuple[Ranking, ...]]:
            return zip(*(voter.rank_answers(batch) for voter in self.voters), strict=True)

        return in_batches(rank_batch, problems)

    # Lightning's hooks

    def predict_step(self, batch: TestBatch) -> list[Solution]:
        return self.solve_problems(batch.problems)

    def on_test_start(self) -> None:
        self.test_predictions = []

    def test_step(self, batch: TestBatch) -> None:
        """Solve each problem, judge it against its labels, and add that to `test_predictions`."""
        voters = self.voters
        trained_on = {key for voter in voters if voter.origin for key in voter.origin.twin_keys}
        views = zip(*(voter.as_seen(batch.problems) for voter in voters), strict=True)
        all_rankings = self._voters_rankings(batch.problems)
        for problem, seen, rankings in zip(batch.problems, views, all_rankings, strict=True):
            by_voter = zip(voters, seen, rankings, strict=True)
            prediction = judge(
                problem,
                best_of(problem, self.merge_rankings(rankings), _SAVED_ANSWERS),
                batch.fold,
                reachable=any(voter.can_reach(own, ranking) for voter, own, ranking in by_voter),
                twin=has_twin(problem, trained_on),
                candidates=voters[0].count_candidates(seen[0]),
            )
            self.test_predictions.append(prediction)

    def on_test_epoch_end(self) -> None:
        """Log the accuracies: overall, on each subset, and on each test set of a mixture."""
        summary = summarise(self.test_predictions)
        scores = {name: summary[name] for name in ("answer_accuracy", "equation_accuracy")}
        for name, part in (summary["subsets"] | summary.get("sets", {})).items():
            if name != "full":
                scores[f"{name.replace('.', '_')}/answer_accuracy"] = part["answer_accuracy"]
        measured = {f"test/{name}": score for name, score in scores.items() if score is not None}
        self.log_dict(measured, sync_dist=True)
