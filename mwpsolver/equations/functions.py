"""Function calls as binary operations, so that a tree needs no other kind of node.

ceil(a/b)      Operation("ceil", a, b); likewise floor
ceil(a)        Operation("ceil", a, 1)
mod(a, b)      Operation("mod", a, b)
gcd(a, b, c)   Operation("gcd", Operation("gcd", a, b), c); likewise lcm
sqrt(a)        Operation("^", a, 0.5)
"""

from collections.abc import Sequence
from fractions import Fraction

from mwpsolver.equations.tree import FUNCTIONS, Node, Number, Operation
from mwpsolver.support.errors import EquationError

FUNCTION_NAMES = (*FUNCTIONS, "sqrt")
ROUNDINGS = ("ceil", "floor")
SYMMETRIC_FUNCTIONS = ("gcd", "lcm")

ONE = Number(Fraction(1))
HALF = Number(Fraction(1, 2))


def call(name: str, arguments: Sequence[Node]) -> Operation:
    """Build the tree for a call of the function `name`, one of `FUNCTION_NAMES`, on `arguments`.

    Raises:
        EquationError: If the function takes another number of arguments.
    """
    count = len(arguments)
    if name in SYMMETRIC_FUNCTIONS:
        if count < 2:
            raise EquationError(f"{name} takes two numbers or more, not {count}")
        tree = Operation(name, arguments[0], arguments[1])
        for argument in arguments[2:]:
            tree = Operation(name, tree, argument)
        return tree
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
    """Return the name of the function that a node calls, or None if it is not a call."""
    if not isinstance(node, Operation):
        return None
    if node.operator == "^" and node.right == HALF:
        return "sqrt"
    return node.operator if node.operator in FUNCTIONS else None


def is_unary(node: Operation) -> bool:
    """Tell whether a node's right operand only keeps the tree binary: sqrt's 1/2, or ceil's 1."""
    return function_of(node) == "sqrt" or (node.operator in ROUNDINGS and node.right == ONE)


def operands_of(node: Operation) -> list[Node]:
    """List a node's operands, without a right one that only keeps the tree binary."""
    return [node.left] if is_unary(node) else [node.left, node.right]


def arguments_of(node: Operation) -> list[Node]:
    """Recover the arguments from which `call` builds this node, such as `[a/b]` for ceil(a/b)."""
    left, right = node.left, node.right
    left_is_division = isinstance(left, Operation) and left.operator == "/"
    if node.operator in ROUNDINGS and (right != ONE or left_is_division):
        return [Operation("/", left, right)]
    if is_unary(node):
        return [left]
    can_nest = node.operator in SYMMETRIC_FUNCTIONS
    if can_nest and isinstance(left, Operation) and left.operator == node.operator:
        return [*arguments_of(left), right]
    return [left, right]
