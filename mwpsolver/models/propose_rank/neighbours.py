"""Proposing the templates of similar training problems."""

from collections.abc import Sequence

from torch import nn

from mwpsolver.candidates.assignments import Contexts, contexts_of, reassigned
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.retrievers import Jaccard
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import collector_paused


class Neighbours(nn.Module):
    """Each neighbour's template under several assignments of the problem's numbers to its slots.

    The likeliest assignment has the neighbour's similarity as its score, and the others have 0.
    """

    def __init__(self, tables: Tables, canonical: bool, neighbours: int, assignments: int) -> None:
        super().__init__()
        self.retriever = Jaccard(canonical, neighbours, same_count=False, bigrams=True)
        self.retriever.build_once(tables)
        self.assignments = assignments
        self.contexts: dict[str, Contexts] = {}

    def remember(self, train: Sequence[Problem]) -> None:
        self.retriever.before_training(train)
        # Kept, because the text alone does not tell which numbers an identifier let through.
        self.contexts = {problem.text: contexts_of(problem) for problem in train}

    def get_extra_state(self) -> dict[str, Contexts]:
        return self.contexts

    def set_extra_state(self, state: dict[str, Contexts]) -> None:
        self.contexts = state

    @collector_paused()
    def forward(self, problems: Sequence[Problem]) -> list[list[Guess]]:
        return list(map(self._reassign, problems, self.retriever.rank(problems)))

    def _reassign(self, problem: Problem, nearest: list[Guess]) -> list[Guess]:
        ours = contexts_of(problem)
        return [
            Guess(moved, 0.0 if place else similarity)
            for template, similarity, text in nearest
            for place, moved in enumerate(
                reassigned(template, self.contexts[str(text)], ours, self.assignments)
            )
        ]
