"""Judging solutions: a saved row for each problem, and accuracies from those rows alone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Node, fill
from mwpsolver.evaluation.solutions import Solution, json_numbers
from mwpsolver.problems.binding import bind
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import SUBSETS, belongs, subset_of

Row = dict[str, Any]


class Circumstances(NamedTuple):
    """How a problem stands to a model, whatever the model predicts."""

    reachable: bool
    twin: bool
    candidates: tuple[int, int] | None
    """The right ones and the wrong ones."""

    @classmethod
    def together(cls, each: Sequence["Circumstances"]) -> "Circumstances":
        return cls(
            any(it.reachable for it in each), any(it.twin for it in each), each[0].candidates
        )


def judge(problem: Problem, solution: Solution, fold: int, known: Circumstances) -> Row:
    correct = problem.answer is not None and problem.answer.matches(solution.answer)
    return {
        "id": problem.id,
        "fold": fold,
        **solution.to_json(),
        "correct": correct,
        "equation_correct": correct and _same_equation(problem, solution._tree),
        "reachable": known.reachable or correct,
        "quantities_usable": _quantities_usable(problem),
        "twin": known.twin,
        "candidates": known.candidates,
        "subset": subset_of(problem.equation),
        "gold_equation": problem.equation and to_text(problem.equation),
        "gold_answer": json_numbers(problem.answer.values if problem.answer else ()),
    }


def _same_equation(problem: Problem, predicted: Node | None) -> bool:
    """Whether both are the same function of the text's distinct values."""
    if predicted is None or problem.template is None:
        return False
    distinct = list({quantity.value: quantity for quantity in problem.quantities}.values())
    gold = fill(problem.template, problem.values)
    return meaning(bind(predicted, distinct)) == meaning(bind(gold, distinct))


def _quantities_usable(problem: Problem) -> bool:
    """Whether the text gives two numbers to work on, as any operation needs."""
    return len(problem.quantities if problem.template is None else problem.significant) > 1


def summarise(rows: Sequence[Row]) -> dict[str, Any]:
    """The denominator is every problem. An accuracy over no problems is None."""
    by_score = sorted(rows, key=lambda row: -(row["score"] or 0))
    by_subset = {name: [it for it in rows if belongs(it["subset"], name)] for name in SUBSETS}
    return {
        **_accuracy(rows),
        "equation_accuracy": _share(rows, "equation_correct"),
        "oracle_accuracy": _share(rows, "reachable"),
        "subsets": {name: _accuracy(members) for name, members in by_subset.items()},
        "twins": sum(row["twin"] for row in rows),
        "without_twins": _accuracy([row for row in rows if not row["twin"]]),
        "confident_half": _accuracy(by_score[: (len(rows) + 1) // 2]),
        "mean_score": sum(row["score"] or 0 for row in rows) / len(rows) if rows else None,
    }


def _accuracy(rows: Sequence[Row]) -> dict[str, Any]:
    return {"n": len(rows), "answer_accuracy": _share(rows, "correct")}


def _share(rows: Sequence[Row], flag: str) -> float | None:
    return sum(row[flag] for row in rows) / len(rows) if rows else None
