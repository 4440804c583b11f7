"""Statistics of a data set, and checks for likely mistakes in its labels.

A template is an equation with slots (`#0`, `#1`, ...) in place of the text's numbers.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.equations.canonical import TemplateTable
from mwpsolver.equations.printer import format_number
from mwpsolver.equations.solver import solve
from mwpsolver.equations.tree import Number, walk
from mwpsolver.problems.ambiguity import ambiguity_of
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import BASIC_SUBSETS, subset_of
from mwpsolver.support.errors import EquationError

_TEMPLATE_KINDS = {"literal": False, "canonical": True}
"""Whether each way of counting templates takes equivalent ones, such as a+b and b+a, as one."""
# A sentence runs to a closing mark. An ASCII mark needs a space after it, so `2.5` ends none.
_SENTENCE = re.compile(r"\w.*?(?:[.?!](?=\s|$)|[。．？！]|$)", re.DOTALL)


def sizes(problems: Sequence[Problem]) -> dict[str, Any]:
    """Count the problems, distinct templates and sentences, as in Table 1 of Robaidek et al."""
    gold = [problem.template for problem in problems if problem.template is not None]
    return {
        "problems": len(problems),
        "templates": {
            kind: len(TemplateTable.fit(gold, canonical))
            for kind, canonical in _TEMPLATE_KINDS.items()
        },
        "sentences": sum(len(_SENTENCE.findall(problem.text)) for problem in problems),
    }


def statistics(corpus: Corpus) -> dict[str, Any]:
    """Gather the figures about `corpus` that `mwpsolver data stats` prints.

    An equation counts as usable if it reaches the labelled answer. The figures under `training`
    describe the first fold's training part. `oracle_accuracy` is the share of test problems whose
    template occurs in training.
    """
    problems = corpus.problems
    subsets = Counter(subset_of(problem.equation) for problem in problems)
    mismatched = {problem.id for problem in problems if _answer_mismatch(problem)}
    usable = {problem.id for problem in problems if problem.equation is not None} - mismatched
    training = corpus.split(0).train
    return {
        "name": corpus.name,
        "protocol": corpus.protocol,
        "numbers": corpus.numbers,
        **sizes(problems),
        "subsets": {name: subsets[name] for name in BASIC_SUBSETS},
        "oracle_accuracy": {
            kind: _oracle_accuracy(corpus, canonical) for kind, canonical in _TEMPLATE_KINDS.items()
        },
        "unparsed_equations": sum(problem.equation_error is not None for problem in problems),
        "equations_missing_answer": len(mismatched),
        "usable_equations": len(usable),
        "training": {
            "problems": len(training),
            "usable_equations": sum(problem.id in usable for problem in training),
        },
    }


def _oracle_accuracy(corpus: Corpus, canonical: bool) -> float | None:
    """Return the share of test problems, over all folds, whose template is seen in training."""
    is_known: list[bool] = []
    for parts in map(corpus.split, range(corpus.folds)):
        if parts.train:
            gold = [problem.template for problem in parts.train if problem.template]
            table = TemplateTable.fit(gold, canonical)
            is_known += (table.index(problem.template) is not None for problem in parts.test)
    return sum(is_known) / len(is_known) if is_known else None


def doubts(problem: Problem) -> Iterator[tuple[str, str]]:
    """Find likely mistakes in the text and labels of `problem`.

    Yields:
        The kind of each finding, and a message about it. The kinds are `unparsed_equations`,
        `equations_missing_answer` (the equation does not give the labelled answer),
        `numbers_not_in_text` and `ambiguous_numbers`.
    """
    if ambiguity := ambiguity_of(problem):
        yield "ambiguous_numbers", ambiguity
    if problem.equation_error:
        yield "unparsed_equations", problem.equation_error
    if mismatch := _answer_mismatch(problem):
        yield "equations_missing_answer", mismatch
    nodes = walk(problem.template) if problem.template else ()
    constants = (format_number(node.value) for node in nodes if isinstance(node, Number))
    if absent := dict.fromkeys(constants):
        yield "numbers_not_in_text", f"the equation has {', '.join(absent)}, which the text has not"
    elif not problem.quantities:
        yield "numbers_not_in_text", "the text has no numbers"


def _answer_mismatch(problem: Problem) -> str | None:
    """Describe how the gold equation misses the labelled answer, if it does."""
    if problem.equation is None or problem.answer is None:
        return None
    try:
        solution = solve(problem.equation)
    except EquationError as error:
        return f"the equation gives no answer: {error}"
    if problem.answer.matches(solution):
        return None
    given = ", ".join(map(format_number, solution))
    labelled = ", ".join(map(format_number, problem.answer.values))
    return f"the equation gives {given}, but the answer is {labelled}"
