"""Describing a data set, and finding what is doubtful in it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.equations.printer import format_number
from mwpsolver.equations.solver import solve
from mwpsolver.equations.templates import TemplateTable
from mwpsolver.equations.tree import Number, walk
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import BASIC_SUBSETS, subset_of
from mwpsolver.support.errors import EquationError

_CANONICAL = {"literal": False, "canonical": True}
_SENTENCE = re.compile(r"\w.*?(?:[.?!](?=\s|$)|[。．？！]|$)", re.DOTALL)


def sizes(problems: Sequence[Problem]) -> dict[str, Any]:
    """The columns of Table 1 in Robaidek et al."""
    gold = [problem.template for problem in problems if problem.template is not None]
    return {
        "problems": len(problems),
        "templates": {
            kind: len(TemplateTable.fit(gold, canonical)) for kind, canonical in _CANONICAL.items()
        },
        "sentences": sum(len(_SENTENCE.findall(problem.text)) for problem in problems),
    }


def statistics(corpus: Corpus) -> dict[str, Any]:
    """An equation is usable if it reaches its answer. `training` is that part of the first fold."""
    problems = corpus.problems
    subsets = Counter(subset_of(problem.equation) for problem in problems)
    missing = {problem.id for problem in problems if _miss(problem)}
    usable = {problem.id for problem in problems if problem.equation is not None} - missing
    training = corpus.split(0).train
    return {
        "name": corpus.name,
        "protocol": corpus.protocol,
        "numbers": corpus.numbers,
        **sizes(problems),
        "subsets": {name: subsets[name] for name in BASIC_SUBSETS},
        "oracle_accuracy": {
            kind: _oracle(corpus, canonical) for kind, canonical in _CANONICAL.items()
        },
        "unparsed_equations": sum(problem.equation_error is not None for problem in problems),
        "equations_missing_answer": len(missing),
        "usable_equations": len(usable),
        "training": {
            "problems": len(training),
            "usable_equations": sum(problem.id in usable for problem in training),
        },
    }


def _oracle(corpus: Corpus, canonical: bool) -> float | None:
    """The share of test problems, over all folds, whose template is in the training part."""
    seen: list[bool] = []
    for parts in map(corpus.split, range(corpus.folds)):
        if parts.train:
            gold = [problem.template for problem in parts.train if problem.template]
            table = TemplateTable.fit(gold, canonical)
            seen += (table.index(problem.template) is not None for problem in parts.test)
    return sum(seen) / len(seen) if seen else None


def doubts(problem: Problem) -> Iterator[tuple[str, str]]:
    """The kind and the description of each thing that may be a mistake in a usable problem."""
    if problem.equation_error:
        yield "unparsed_equations", problem.equation_error
    if miss := _miss(problem):
        yield "equations_missing_answer", miss
    nodes = walk(problem.template) if problem.template else ()
    constants = (format_number(node.value) for node in nodes if isinstance(node, Number))
    if absent := dict.fromkeys(constants):
        yield "numbers_not_in_text", f"the equation has {', '.join(absent)}, which the text has not"
    elif not problem.quantities:
        yield "numbers_not_in_text", "the text has no numbers"


def _miss(problem: Problem) -> str | None:
    if problem.equation is None or problem.answer is None:
        return None
    try:
        solution = solve(problem.equation)
    except EquationError as error:
        return f"the equation gives no answer: {error}"
    if problem.answer.matches(solution):
        return None
    given, labelled = (
        ", ".join(map(format_number, values)) for values in (solution, problem.answer.values)
    )
    return f"the equation gives {given}, but the answer is {labelled}"
