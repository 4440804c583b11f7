"""A problem's solution, from the equations that one or more models rank."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from mwpsolver.candidates.facts import Facts
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.explanation import Derivation, Source
from mwpsolver.problems.problem import Problem


class Guess(NamedTuple):
    template: Node
    """An equation or an expression over the problem's slots."""
    score: float
    """From 0 to 1: a probability, or a retriever's similarity."""
    neighbour: str | None = None
    """The training problem that a retriever took the template from."""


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
    steps: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()
    """The words that each number of the equation comes from."""
    _tree: Node | None = field(default=None, repr=False)

    def to(self, *_: Any, **__: Any) -> "Solution":
        """Lightning moves what `predict_step` returns, and cannot look inside a frozen class."""
        return self

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            **self._essentials(),
            "alternatives": [alternative._essentials() for alternative in self.alternatives],
            "neighbour": self.neighbour,
            "reason": self.reason,
            "steps": list(self.steps),
            "sources": [source._asdict() for source in self.sources],
        }

    def _essentials(self) -> dict[str, Any]:
        return {"equation": self.equation, "answer": json_numbers(self.answer), "score": self.score}


class Option(NamedTuple):
    """One of a problem's possible answers, with the best equation for it."""

    derivation: Derivation
    answer: Values
    score: float
    share: float
    """Its weight in a vote: the scores of all its equations, as a probability."""
    neighbour: str | None

    def solution(self) -> Solution:
        derivation, tree = self.derivation, self.derivation.tree
        essentials = derivation.problem.text, to_text(tree), self.answer, self.score
        return Solution(
            *essentials,
            neighbour=self.neighbour,
            steps=derivation.steps(),
            sources=derivation.sources(),
            _tree=tree,
        )


def json_numbers(values: Values) -> list[int | float]:
    return [int(value) if value.denominator == 1 else float(value) for value in values]


def options_of(problem: Problem, guesses: Sequence[Guess], facts: Facts) -> list[Option]:
    """The guesses that can be solved, in order, with the first for each answer."""
    solved = [
        (guess, answer) for guess in guesses if (answer := problem.solution_of(guess.template))
    ]
    total = max(1.0, sum(guess.score for guess, _ in solved))  # sigmoids and similarities pass 1
    options: dict[Values, Option] = {}
    for (template, score, neighbour), answer in solved:
        first = Option(Derivation(problem, template, facts), answer, score, 0.0, neighbour)
        option = options.get(key := tuple(sorted(answer)), first)
        options[key] = option._replace(share=option.share + score / total)
    return list(options.values())


def vote(rankings: Sequence[list[Option]]) -> list[Option]:
    """Several models' options as one ranking, by each answer's mean probability."""
    if len(rankings) == 1:
        return rankings[0]
    supporters: dict[Values, list[Option]] = defaultdict(list)
    for ranking in rankings:
        for option in ranking:
            supporters[tuple(sorted(option.answer))].append(option)
    merged = []
    for group in supporters.values():
        share = sum(option.share for option in group) / len(rankings)
        merged.append(
            max(group, key=lambda option: option.share)._replace(score=share, share=share)
        )
    return sorted(merged, key=lambda option: -option.share)


def best_of(
    problem: Problem, ranking: Sequence[Option], top_k: int, min_confidence: float = 0.0
) -> Solution:
    if not ranking:
        return Solution(problem.text, reason="the model finds no answer in this text")
    shown = tuple(option.solution() for option in ranking[:top_k])
    if ranking[0].score < min_confidence:
        reason = f"the confidence, {ranking[0].score:.3f}, is below {min_confidence:g}"
        return Solution(problem.text, alternatives=shown, reason=reason)
    return replace(shown[0], alternatives=shown[1:])
