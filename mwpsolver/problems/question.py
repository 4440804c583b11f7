"""Which part of a text asks its question."""

from mwpsolver.problems.problem import Problem

_CLAUSE_ENDS = set(".?!,;。？！，；．")


def question_start(problem: Problem) -> int:
    """Find the index of the token that starts a problem's question.

    The question is taken to be the last clause that has at least three tokens.
    """
    ends = [index for index, token in enumerate(problem.tokens[:-3]) if token in _CLAUSE_ENDS]
    return ends[-1] + 1 if ends else 0
