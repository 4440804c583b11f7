"""Propose the templates of similar training problems."""

from collections.abc import Sequence

from torch import nn

from mwpsolver.candidates.assignments import Contexts, contexts_of, reassigned
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.retrievers import Jaccard
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import collector_paused


class Neighbours(nn.Module):
    """Proposes the templates of a problem's nearest training problems, by Jaccard similarity.

    A neighbour may mention its numbers in another order, so each template is proposed under several
    assignments of the problem's numbers to its slots.

    Args:
        tables: The model's tables, with the training set's `templates`.
        canonical: Whether templates with the same meaning are one class.
        neighbours: How many training problems to take templates from.
        assignments: The most ways of filling each template's slots.
    """

    def __init__(self, tables: Tables, canonical: bool, neighbours: int, assignments: int) -> None:
        super().__init__()
        self.retriever = Jaccard(canonical, neighbours, same_count=False, bigrams=True)
        self.retriever.build_once(tables)
        self.assignments = assignments
        self.contexts: dict[str, Contexts] = {}

    def remember(self, train: Sequence[Problem]) -> None:
        """Index the training problems, and keep the words around each of their numbers."""
        self.retriever.before_training(train)
        # Kept, because the text alone does not tell which numbers an identifier let through.
        self.contexts = {problem.text: contexts_of(problem) for problem in train}

    def get_extra_state(self) -> dict[str, Contexts]:
        return self.contexts

    def set_extra_state(self, state: dict[str, Contexts]) -> None:
        self.contexts = state

    @collector_paused()
    def forward(self, problems: Sequence[Problem]) -> list[list[Guess]]:
        """Propose templates for each of the problems.

        Returns:
            Each problem's guesses. A template's likeliest assignment has the neighbour's similarity
            as its score, and the others have 0.
        """
        return list(map(self._reassign, problems, self.retriever.rank(problems)))

    def _reassign(self, problem: Problem, nearest: list[Guess]) -> list[Guess]:
        ours, guesses = contexts_of(problem), []
        for template, similarity, text in nearest:
            assigned = reassigned(template, self.contexts[str(text)], ours, self.assignments)
            for place, tree in enumerate(assigned):
                guesses.append(Guess(tree, similarity if place == 0 else 0.0))
        return guesses
