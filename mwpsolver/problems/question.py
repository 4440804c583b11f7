"""Which part of a text asks its question."""

from mwpsolver.problems.problem import Problem

_CLAUSE_ENDS = set(".?!,;。？！，；．")


def question_start(problem: Problem) -> int:
    """The first token of the last clause that has at least three."""
    ends = [at for at, token in enumerate(problem.tokens[:-3]) if token in _CLAUSE_ENDS]
    return ends[-1] + 1 if ends else 0
