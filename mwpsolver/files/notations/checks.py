"""Check whether a written equation is short enough, can be parsed, and gives the answer."""

from mwpsolver.equations.parser import parse
from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import Node
from mwpsolver.problems.answers import Answer
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError


def check_length(written: str) -> None:
    """Raise `EquationError` if a written equation is longer than the parser accepts."""
    if len(written) > limits.EQUATION_CHARACTERS:
        raise EquationError(f"equation too long: over {limits.EQUATION_CHARACTERS} characters")


def try_parse(written: str) -> Node | None:
    """Parse a written equation, or return None if it is not one.

    One with `//` gives None too, since worked answers also write that for a plain division.
    """
    if "//" in written:
        return None
    try:
        return parse(written)
    except EquationError:
        return None


def gives_answer(equation: Node | None, answer: Answer) -> bool:
    """Tell whether there is an equation, and its solution is the answer."""
    return equation is not None and answer.matches(try_solve(equation))
