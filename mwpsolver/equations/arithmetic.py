"""Exact arithmetic on fractions, with limits on the size of values."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from mwpsolver.equations.printer import format_number
from mwpsolver.equations.tree import Node, Number, Operation, Slot, Unknown
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError


def evaluate(
    tree: Node, values: Mapping[Unknown, Fraction], numbers: Sequence[Fraction] = ()
) -> Fraction:
    """Compute the exact value of an expression.

    Args:
        tree: An expression, which has no `=`.
        values: The value of each unknown in it.
        numbers: The value of each slot (`#0`, `#1`, …) in it, by index.

    Raises:
        EquationError: If an unknown or a slot has no value, or an operation has no exact result.
    """
    return Fraction(*_ratio(tree, values, numbers))


def _ratio(
    tree: Node, values: Mapping[Unknown, Fraction], numbers: Sequence[Fraction]
) -> tuple[int, int]:
    """Evaluate to a numerator and a denominator. It is faster not to cancel them."""
    if isinstance(tree, Slot):
        if tree.index >= len(numbers):
            raise EquationError(f"the slot #{tree.index} has no number")
        return numbers[tree.index].as_integer_ratio()
    if isinstance(tree, Operation):
        (a, b), (c, d) = _ratio(tree.left, values, numbers), _ratio(tree.right, values, numbers)
        match tree.operator:
            case "+":
                top, bottom = a * d + c * b, b * d
            case "-":
                top, bottom = a * d - c * b, b * d
            case "*":
                top, bottom = a * c, b * d
            case "/" if c:
                top, bottom = a * d, b * c
            case sign:
                return apply(sign, Fraction(a, b), Fraction(c, d)).as_integer_ratio()
        if top.bit_length() + bottom.bit_length() > limits.VALUE_BITS:
            return bounded(Fraction(top, bottom)).as_integer_ratio()
        return top, bottom
    if isinstance(tree, Number):
        return tree.value.as_integer_ratio()
    if tree not in values:
        raise EquationError(f"not an equation: {tree.name!r} needs an '=' to be solved")
    return values[tree].as_integer_ratio()


def apply(sign: str, left: Fraction, right: Fraction) -> Fraction:
    """Compute one operation exactly: `apply("-", 9, 2)` is 7, and `apply("ceil", 7, 2)` is 4.

    Raises:
        EquationError: If the result is undefined, is not a fraction, or is too large.
    """
    try:
        return bounded(_OPERATIONS[sign](left, right))
    except ZeroDivisionError:
        raise EquationError("division by zero") from None


def bounded(value: Fraction) -> Fraction:
    """Return `value` unchanged, or raise `EquationError` if it is too large to compute with."""
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > limits.VALUE_BITS:
        raise EquationError(f"a value is too large: over {limits.VALUE_BITS} bits")
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if max(abs(exponent.numerator), exponent.denominator) > limits.EXPONENT:
        raise EquationError(f"an exponent is too large: over {limits.EXPONENT}")
    if (degree := exponent.denominator) > 1:
        base = Fraction(_exact_root(base.numerator, degree), _exact_root(base.denominator, degree))
    return base**exponent.numerator


def _exact_root(whole: int, degree: int) -> int:
    """Find an integer's root bit by bit, which stays exact where a float would round."""
    root = 0
    for bit in reversed(range(abs(whole).bit_length() // degree + 1)):
        if (root + 2**bit) ** degree <= abs(whole):
            root += 2**bit

    root = -root if whole < 0 else root
    if whole < 0 and degree % 2 == 0:
        raise EquationError("no solution: a root of a negative number")
    if root**degree != whole:
        raise EquationError("no exact solution: a root is not a fraction")
    return root


def _as_integers(function: str, *values: Fraction) -> list[int]:
    for value in values:
        if value.denominator > 1:
            raise EquationError(f"{function} takes whole numbers, not {format_number(value)}")
    return [value.numerator for value in values]


_OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "ceil": lambda left, right: Fraction(math.ceil(left / right)),
    "floor": lambda left, right: Fraction(left // right),
    "mod": operator.mod,
    "gcd": lambda left, right: Fraction(math.gcd(*_as_integers("gcd", left, right))),
    "lcm": lambda left, right: Fraction(math.lcm(*_as_integers("lcm", left, right))),
}
