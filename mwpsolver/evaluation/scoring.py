"""Judging solutions: a saved row for each problem, and accuracies from those rows alone."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from mwpsolver.corpora.mix import SOURCE
from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Node, fill
from mwpsolver.evaluation.solutions import Solution, json_numbers
from mwpsolver.problems.binding import bind
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import SUBSETS, belongs, subset_of

Prediction = dict[str, Any]
"""A line of `predictions.jsonl`."""
_Tagged = dict[str, dict[str, list[Prediction]]]

SURE = 0.9


class Circumstances(NamedTuple):
    """How a problem stands to the models, whatever they predict."""

    reachable: bool
    twin: bool
    candidates: tuple[int, int] | None
    """The right ones and the wrong ones."""


def has_right_answer(problem: Problem, solution: Solution) -> bool:
    """For a text that is labelled as having no answer, giving none is right."""
    return problem.answer is not None and problem.answer.matches(solution.answer)


def has_right_equation(problem: Problem, solution: Solution) -> bool:
    return has_right_answer(problem, solution) and _same_equation(problem, solution._tree)


def judge(problem: Problem, solution: Solution, fold: int, known: Circumstances) -> Prediction:
    correct = has_right_answer(problem, solution)
    return {
        "id": problem.id,
        "fold": fold,
        **solution.to_json(),
        "correct": correct,
        "equation_correct": has_right_equation(problem, solution),
        "reachable": known.reachable or correct,
        "quantities_usable": _quantities_usable(problem),
        "twin": known.twin,
        "candidates": known.candidates,
        "subset": subset_of(problem.equation),
        "tags": dict(problem.tags),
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


def summarise(rows: Sequence[Prediction]) -> dict[str, Any]:
    """The denominator is every problem. An accuracy over no problems is None.

    A mixture's test sets are summarised apart too, under `sets`.
    """
    summary, tags = _summary(rows), _by_tag(rows)
    if sets := tags.pop(SOURCE, None):
        summary["sets"] = {
            name: _summary(members) | {"tags": _tag_accuracies(_by_tag(members))}
            for name, members in sets.items()
        }
    return summary | {"tags": _tag_accuracies(tags)}


def _summary(rows: Sequence[Prediction]) -> dict[str, Any]:
    by_score = sorted(rows, key=lambda row: -(row["score"] or 0))
    by_subset = {name: [row for row in rows if belongs(row["subset"], name)] for name in SUBSETS}
    has_equations = any(row["gold_equation"] for row in rows)
    return {
        **_accuracy(rows),
        "equation_accuracy": _share(rows, "equation_correct") if has_equations else None,
        "oracle_accuracy": _share(rows, "reachable"),
        "subsets": {name: _accuracy(members) for name, members in by_subset.items()},
        "twins": sum(row["twin"] for row in rows),
        "without_twins": _accuracy([row for row in rows if not row["twin"]]),
        "confident_half": _accuracy(by_score[: (len(rows) + 1) // 2]),
        "sure": _accuracy([row for row in rows if (row["score"] or 0) >= SURE]),
        "mean_score": sum(row["score"] or 0 for row in rows) / len(rows) if rows else None,
    }


def _by_tag(rows: Sequence[Prediction]) -> _Tagged:
    groups: _Tagged = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for tag, value in row.get("tags", {}).items():
            groups[tag][value].append(row)
    return groups


def _tag_accuracies(groups: _Tagged) -> dict[str, Any]:
    return {
        tag: {value: _accuracy(values[value]) for value in sorted(values)}
        for tag, values in groups.items()
        if tag != SOURCE
    }


def _accuracy(rows: Sequence[Prediction]) -> dict[str, Any]:
    return {"n": len(rows), "answer_accuracy": _share(rows, "correct")}


def _share(rows: Sequence[Prediction], flag: str) -> float | None:
    return sum(row[flag] for row in rows) / len(rows) if rows else None
