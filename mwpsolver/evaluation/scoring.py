"""Judging solutions, which gives one row for each problem, and computing accuracies from rows."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from mwpsolver.corpora.mix import SOURCE
from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Node, fill
from mwpsolver.evaluation.solutions import Solution, json_numbers
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.binding import bind
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import SUBSETS, belongs, subset_of

Prediction = dict[str, Any]
"""A line of `predictions.jsonl`."""

SURE = 0.9
"""The score from which an answer counts in the accuracy `sure`."""


def has_right_answer(problem: Problem, solution: Solution) -> bool:
    """Tell whether a solution has the labelled answer, or none where the label says so."""
    return problem.answer is not None and problem.answer.matches(solution.answer)


def has_right_equation(problem: Problem, solution: Solution) -> bool:
    """Tell whether a solution has the right answer, by an equation that means the gold one."""
    return has_right_answer(problem, solution) and _same_equation(problem, solution._tree)


def judge(
    problem: Problem,
    solution: Solution,
    fold: int,
    reachable: bool,
    twin: bool,
    candidates: tuple[int, int] | None,
) -> Prediction:
    """Mark a solution against its problem's labels, and return the line that a run saves.

    Args:
        problem: The problem, with its labels.
        solution: What the model made of it.
        fold: The fold whose test part has the problem.
        reachable: Whether the model could have given a right equation at all.
        twin: Whether the training data has a twin of the problem: one that differs only in numbers,
            case, spacing and punctuation.
        candidates: How many right and how many wrong candidate equations the model chose from, or
            None if it does not rank candidates.
    """
    correct = has_right_answer(problem, solution)
    return {
        "id": problem.id,
        "fold": fold,
        **({"data_set": problem.data_set} if problem.data_set else {}),
        **solution.to_json(),
        "correct": correct,
        "equation_correct": has_right_equation(problem, solution),
        "reachable": reachable or correct,
        "quantities_usable": _quantities_usable(problem),
        "twin": twin,
        "candidates": candidates,
        "subset": subset_of(problem.equation),
        "tags": dict(problem.tags),
        "gold_equation": problem.equation and to_text(problem.equation),
        "gold_answer": json_numbers(problem.answer.values if problem.answer else ()),
        **_percent_label(problem.answer),
    }


def _percent_label(answer: Answer | None) -> Prediction:
    """Keep a label such as `25%` as text, since its value does not say that 25 is right too."""
    return {"gold_label": answer.to_text()} if answer and answer.has_percent else {}


def _same_equation(problem: Problem, predicted: Node | None) -> bool:
    """Tell whether a prediction and the gold are one function of the text's distinct values."""
    if predicted is None or problem.template is None:
        return False
    distinct = list({quantity.value: quantity for quantity in problem.quantities}.values())
    gold = fill(problem.template, problem.values)
    return meaning(bind(predicted, distinct)) == meaning(bind(gold, distinct))


def _quantities_usable(problem: Problem) -> bool:
    """Tell whether the gold equation uses two or more of the text's numbers.

    Without a gold template, tell whether the text has that many.
    """
    return len(problem.quantities if problem.template is None else problem.significant) > 1


def summarise(rows: Sequence[Prediction]) -> dict[str, Any]:
    """Compute the accuracies that `metrics.json` has, from the lines of `predictions.jsonl`.

    Every problem counts, answered or not, and an accuracy over no problems is None. If the rows
    come from several data sets (`data=mix`), each is also summarised under `sets`.
    """
    by_member = defaultdict(list)
    for row in rows:
        if "data_set" in row:
            by_member[row["data_set"]].append(row)
    if not by_member:
        return _summary(rows)
    return _summary(rows) | {"sets": {name: _summary(own) for name, own in by_member.items()}}


def _summary(rows: Sequence[Prediction]) -> dict[str, Any]:
    """Compute the accuracies of one set of rows: overall, and by subset, twin, score and tag."""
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
        "tags": _tag_accuracies(rows),
    }


def _tag_accuracies(rows: Sequence[Prediction]) -> dict[str, Any]:
    """Compute the accuracy for each value of each tag, such as grade 3."""
    groups: dict[str, dict[str, list[Prediction]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for tag, value in row.get("tags", {}).items():
            if not (tag == SOURCE and "data_set" in row):  # that one is under `sets`
                groups[tag][value].append(row)
    return {
        tag: {value: _accuracy(values[value]) for value in sorted(values)}
        for tag, values in groups.items()
    }


def _accuracy(rows: Sequence[Prediction]) -> dict[str, Any]:
    return {"n": len(rows), "answer_accuracy": _share(rows, "correct")}


def _share(rows: Sequence[Prediction], flag: str) -> float | None:
    return sum(row[flag] for row in rows) / len(rows) if rows else None
