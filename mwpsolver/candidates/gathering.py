"""Which equations a ranker gets for a problem: its source's, and with labels perhaps more."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from mwpsolver.candidates.near_misses import with_near_misses
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.candidates.spelling import normal_form, with_commuted_forms
from mwpsolver.equations.canonical import isolate, meaning
from mwpsolver.equations.tree import Node
from mwpsolver.problems.problem import Problem
from mwpsolver.support.registry import is_built_in

_NEAR_MISSES = 8
"""How many perturbed copies come with a gold equation that the source cannot write."""


@dataclass(frozen=True)
class Gathering:
    """Gathers a problem's candidates. Without labels, it gets just those of the `source`.

    Args:
        source: Proposes the candidates.
        adds_search: Whether a labelled problem also gets the search's, beside another source's.
        adds_gold: Whether it gets its gold equation.
        one_spelling: Whether the scorer reads `a+b` and `b+a` as one candidate.
    """

    source: CandidateSource
    adds_search: bool
    adds_gold: bool
    one_spelling: bool

    def __call__(self, problem: Problem) -> list[Node]:
        """List the candidates of `problem`, the source's own first."""
        trees, search = self.source(problem), self.source.for_any_text()
        if self.adds_search and problem.answer and search is not self.source:
            trees += search(problem)
        if self.adds_gold:
            trees += self._gold_candidates(problem, trees)
        return trees

    def cache_key(self) -> object:
        """Give what decides the candidates, as `CandidateSource.cache_key` does."""
        # A user's subclass inherits a key that says nothing of the user's code.
        key = is_built_in(type(self.source)) and self.source.cache_key()
        return (key, self.adds_search, self.adds_gold, self.one_spelling) if key else None

    def _gold_candidates(self, problem: Problem, proposed: Sequence[Node]) -> list[Node]:
        """Choose the trees to add to the `proposed` ones so that the gold equation is a candidate.

        The gold is respelled, and may come with wrong look-alikes, so that the model cannot tell it
        from the others by its form alone.
        """
        gold = None if problem.template is None else isolate(problem.template)
        if gold is None or not problem.is_solved_by(gold):
            return []
        gold = normal_form(gold)
        if self.source.lists_commuted_forms and not self.one_spelling:  # the paper's recipe
            return list(islice(with_commuted_forms([gold]), self.source.limit))
        if meaning(gold) in map(meaning, proposed):
            return []
        # The source cannot write it. Alone, what is new in it would only ever be seen to be right.
        return with_near_misses(gold, problem, _NEAR_MISSES)
