"""Calls as binary operations, and back, so that a tree needs no other kind of node.

ceil(a/b)      Operation("ceil", a, b); likewise floor
ceil(a)        Operation("ceil", a, 1)
mod(a, b)      Operation("mod", a, b)
gcd(a, b, c)   Operation("gcd", Operation("gcd", a, b), c); likewise lcm
sqrt(a)        Operation("^", a, 0.5)
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from mwpsolver.equations.tree import FUNCTIONS, Node, Number, Operation
from mwpsolver.support.errors import EquationError

FUNCTION_NAMES = (*FUNCTIONS, "sqrt")
ROUNDINGS = ("ceil", "floor")
SYMMETRIC_FUNCTIONS = ("gcd", "lcm")

ONE = Number(Fraction(1))
HALF = Number(Fraction(1, 2))


def call(name: str, arguments: Sequence[Node]) -> Operation:
    """The operation that stands for one of `FUNCTION_NAMES` applied to these arguments."""
    count = len(arguments)
    if name in SYMMETRIC_FUNCTIONS:
        if count < 2:
            raise EquationError(f"{name} takes two numbers or more, not {count}")
        first = Operation(name, arguments[0], arguments[1])
        return reduce(lambda left, right: Operation(name, left, right), arguments[2:], first)
    if name == "mod":
        if count != 2:
            raise EquationError(f"mod takes two numbers, not {count}")
        return Operation(name, *arguments)
    if count != 1:
        raise EquationError(f"{name} takes one number, not {count}")
    (argument,) = arguments
    if name == "sqrt":
        return Operation("^", argument, HALF)
    if isinstance(argument, Operation) and argument.operator == "/":
        return Operation(name, argument.left, argument.right)
    return Operation(name, argument, ONE)


def function_of(node: Node) -> str | None:
    """The name of the function that this node calls, if it is a call."""
    if not isinstance(node, Operation):
        return None
    if node.operator == "^" and node.right == HALF:
        return "sqrt"
    return node.operator if node.operator in FUNCTIONS else None


def is_unary(node: Operation) -> bool:
    """Whether the right operand is only there to keep the tree binary: a root's 1/2, ceil's 1."""
    return function_of(node) == "sqrt" or (node.operator in ROUNDINGS and node.right == ONE)


def operands_of(node: Operation) -> list[Node]:
    """The operands that a reader sees."""
    return [node.left] if is_unary(node) else [node.left, node.right]


def arguments_of(node: Operation) -> list[Node]:
    """The arguments from which `call` builds this very node."""
    left, right = node.left, node.right
    divides = isinstance(left, Operation) and left.operator == "/"
    if node.operator in ROUNDINGS and (right != ONE or divides):
        return [Operation("/", left, right)]
    if is_unary(node):
        return [left]
    nests = node.operator in SYMMETRIC_FUNCTIONS
    if nests and isinstance(left, Operation) and left.operator == node.operator:
        return [*arguments_of(left), right]
    return [left, right]
