"""Turning the equations that a model ranks into the solution that the user gets.

Each equation is a `Guess`. Guesses with the same answer merge into one `RankedAnswer`, and the best
of those becomes the `Solution`. A slot, such as `#0`, stands for a number of the text.
"""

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
from mwpsolver.problems.times_of_day import time_of_day


class Guess(NamedTuple):
    """An equation that a model gives for a problem, with its score."""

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
    clock_time: str | None = None
    """The answer as a clock shows it, such as `10:00 am`, if a time of day is asked for."""
    _tree: Node | None = field(default=None, repr=False)

    def to(self, *_: Any, **__: Any) -> "Solution":
        """Return this solution unchanged, so that Lightning does not try to move its fields."""
        return self

    def to_json(self) -> dict[str, Any]:
        """Return the solution as plain values, as `solve --json` prints it."""
        return {
            "text": self.text,
            **self._equation_as_json(),
            "clock_time": self.clock_time,
            "alternatives": [alternative._equation_as_json() for alternative in self.alternatives],
            "neighbour": self.neighbour,
            "reason": self.reason,
            "steps": list(self.steps),
            "sources": [source._asdict() for source in self.sources],
        }

    def _equation_as_json(self) -> dict[str, Any]:
        return {"equation": self.equation, "answer": json_numbers(self.answer), "score": self.score}


class RankedAnswer(NamedTuple):
    """One of the distinct answers that a problem's guesses give, with the best guess for it."""

    derivation: Derivation
    answer: Values
    score: float
    """The score of the best guess, until a vote or a calibration replaces it."""
    share: float
    """Its weight in a vote: the summed scores of all its guesses, as a probability."""
    neighbour: str | None

    def solution(self) -> Solution:
        """Write out the equation, its steps and the sources of its numbers."""
        tree, steps = self.derivation.tree, self.derivation.steps()
        clock_time = time_of_day(self.derivation.problem, self.derivation.template)
        if clock_time:
            steps = (*steps[:-1], f"{steps[-1].partition(' = ')[0]} = {clock_time}")
        return Solution(
            text=self.derivation.problem.text,
            equation=to_text(tree),
            answer=self.answer,
            score=self.score,
            neighbour=self.neighbour,
            steps=steps,
            sources=self.derivation.sources(),
            clock_time=clock_time,
            _tree=tree,
        )


Ranking = list[RankedAnswer]
"""A problem's distinct answers, best first."""


def json_numbers(values: Values) -> list[int | float]:
    """Convert exact values to JSON's numbers: whole ones to `int`, and the others to `float`."""
    return [int(value) if value.denominator == 1 else float(value) for value in values]


def ranking_of(problem: Problem, guesses: Sequence[Guess], facts: Facts) -> Ranking:
    """Solve a problem's guesses, and merge those that have the same answer.

    Args:
        problem: Its numbers fill the guesses' slots.
        guesses: Best first. Those that have no solution are dropped.
        facts: The constants that words imply, to say where such a number comes from.
    """
    solved = [(guess, problem.solution_of(guess.template)) for guess in guesses]
    solved = [(guess, answer) for guess, answer in solved if answer]
    total = max(1.0, sum(guess.score for guess, _ in solved))  # sigmoids and similarities pass 1
    by_answer: dict[Values, RankedAnswer] = {}
    for (template, score, neighbour), answer in solved:
        key = tuple(sorted(answer))
        new = RankedAnswer(Derivation(problem, template, facts), answer, score, 0.0, neighbour)
        best = by_answer.get(key, new)
        by_answer[key] = best._replace(share=best.share + score / total)
    return list(by_answer.values())


def vote(rankings: Sequence[Ranking]) -> Ranking:
    """Merge several models' rankings for one problem, by each answer's mean probability."""
    if len(rankings) == 1:
        return rankings[0]
    votes: dict[Values, list[RankedAnswer]] = defaultdict(list)
    for ranking in rankings:
        for ranked in ranking:
            votes[tuple(sorted(ranked.answer))].append(ranked)
    merged = []
    for same in votes.values():
        share = sum(ranked.share for ranked in same) / len(rankings)
        surest = max(same, key=lambda ranked: ranked.share)
        merged.append(surest._replace(score=share, share=share))
    return sorted(merged, key=lambda ranked: -ranked.share)


def best_of(
    problem: Problem, ranking: Ranking, top_k: int, min_confidence: float = 0.0
) -> Solution:
    """Return the first answer of a problem's ranking as its solution.

    Args:
        problem: The problem that was ranked.
        ranking: If it is empty, the solution has only a reason.
        top_k: How many answers to show, the alternatives included.
        min_confidence: If the first answer scores lower, all answers are only alternatives.
    """
    if not ranking:
        return Solution(problem.text, reason="the model finds no answer in this text")
    shown = tuple(ranked.solution() for ranked in ranking[:top_k])
    if ranking[0].score < min_confidence:
        reason = f"the confidence, {ranking[0].score:.3f}, is below {min_confidence:g}"
        return Solution(problem.text, alternatives=shown, reason=reason)
    return replace(shown[0], alternatives=shown[1:])
