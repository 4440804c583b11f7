"""A problem's solution, from the equations that one or more models rank."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from mwpsolver.equations.canonical import standardise
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Node, fill
from mwpsolver.models.solver import Guess
from mwpsolver.problems.problem import Problem


@dataclass(frozen=True)
class Solution:
    """An equation with its answer. Where there is none, `reason` says why."""

    text: str
    equation: str | None = None
    answer: tuple[Fraction, ...] = ()
    score: float | None = None
    alternatives: tuple["Solution", ...] = ()
    """The next best equations, each with another answer."""
    neighbour: str | None = None
    """The training problem that a retriever took the equation's form from."""
    reason: str | None = None
    _tree: Node | None = field(default=None, repr=False)

    def to_json(self) -> dict[str, Any]:
        alternatives = [alternative._essentials() for alternative in self.alternatives]
        context = {"neighbour": self.neighbour, "reason": self.reason}
        return {"text": self.text, **self._essentials(), "alternatives": alternatives, **context}

    def _essentials(self) -> dict[str, Any]:
        return {"equation": self.equation, "answer": json_numbers(self.answer), "score": self.score}


def json_numbers(values: Values) -> list[int | float]:
    return [int(value) if value.denominator == 1 else float(value) for value in values]


def distinct_solutions(problem: Problem, guesses: Sequence[Guess]) -> list[Solution]:
    """The guesses that can be solved, in order, with the first for each answer."""
    solutions: dict[Values, Solution] = {}
    for template, score, neighbour in guesses:
        answer = problem.solution_of(template)
        if answer and (key := tuple(sorted(answer))) not in solutions:
            tree = fill(standardise(template), problem.values)
            solutions[key] = Solution(
                problem.text, to_text(tree), answer, score, neighbour=neighbour, _tree=tree
            )
    return list(solutions.values())


def vote(rankings: Sequence[list[Solution]]) -> list[Solution]:
    """Several models' solutions as one ranking, by each answer's mean score."""
    if len(rankings) == 1:
        return rankings[0]
    supporters: dict[Values, list[Solution]] = defaultdict(list)
    for ranking in rankings:
        for solution in ranking:
            supporters[tuple(sorted(solution.answer))].append(solution)
    merged = [
        replace(max(group, key=_score), score=sum(map(_score, group)) / len(rankings))
        for group in supporters.values()
    ]
    return sorted(merged, key=_score, reverse=True)


def best_of(problem: Problem, ranking: Sequence[Solution], top_k: int) -> Solution:
    if not ranking:
        return Solution(problem.text, reason="the model has no solvable equation for this text")
    return replace(ranking[0], alternatives=tuple(ranking[1:top_k]))


def _score(solution: Solution) -> float:
    return solution.score or 0.0
