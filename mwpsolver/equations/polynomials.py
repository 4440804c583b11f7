"""Reducing an equation to a linear polynomial, even where an unknown is in a denominator."""

from fractions import Fraction

from mwpsolver.equations.arithmetic import apply, bounded, evaluate
from mwpsolver.equations.functions import function_of
from mwpsolver.equations.tree import Node, Operation, Unknown
from mwpsolver.support.errors import EquationError

Polynomial = dict[tuple[str, ...], Fraction]
"""Maps a monomial, as the sorted names of its factors, to its coefficient, which is never zero.

3xy + 2 is `{("x", "y"): 3, (): 2}`.
"""
Ratio = tuple[Polynomial, Polynomial]
"""A numerator and a denominator."""

_ONE: Polynomial = {(): Fraction(1)}
_MOST_TERMS = 64
_HIGHEST_DEGREE = 8


def linear_form(left: Node, right: Node) -> Polynomial:
    """Turn the equation `left = right` into a linear polynomial that is zero at its solution.

    Denominators are cleared: `12/x = 4` gives `12 - 4x`.

    Raises:
        EquationError: If the equation is not linear even then.
    """
    numerator, denominator = _as_ratio(Operation("-", left, right))
    names = {name for monomial in (*numerator, *denominator) for name in monomial}
    if _degree(numerator) > 1 and len(names) == 1:
        numerator, _ = _divide(numerator, _common_factor(numerator, denominator))
    if _degree(numerator) > 1:
        raise _not_linear()
    return numerator


def _not_linear() -> EquationError:
    return EquationError("not linear: unknowns are multiplied together or raised to a power")


def _as_ratio(tree: Node) -> Ratio:
    """Write an expression as a ratio of two polynomials."""
    if isinstance(tree, Unknown):
        return {(tree.name,): Fraction(1)}, _ONE
    if not isinstance(tree, Operation):
        return _constant(evaluate(tree, {})), _ONE
    (a, b), (c, d) = _as_ratio(tree.left), _as_ratio(tree.right)  # a/b and c/d
    if not any(map(_degree, (a, b, c, d))):
        return _constant(apply(tree.operator, _constant_value(a, b), _constant_value(c, d))), _ONE
    if name := function_of(tree):
        raise EquationError(f"not linear: an unknown inside {name}() cannot be solved for")
    if tree.operator == "*":
        return _times(a, c), _times(b, d)
    if tree.operator == "/":
        if not c:
            raise EquationError("division by zero")
        return _times(a, d), _times(b, c)
    if tree.operator == "^":
        return _power((a, b), (c, d))
    sign = 1 if tree.operator == "+" else -1
    if b == d:
        return _plus(a, c, sign), b
    return _plus(_times(a, d), _times(c, b), sign), _times(b, d)


def _power(base: Ratio, exponent: Ratio) -> Ratio:
    if any(map(_degree, exponent)):
        raise _not_linear()
    times = _constant_value(*exponent)
    if times.denominator > 1 or abs(times) > _HIGHEST_DEGREE:
        raise _not_linear()
    top, bottom = _ONE, _ONE
    for _ in range(abs(int(times))):
        top, bottom = _times(top, base[0]), _times(bottom, base[1])
    if times < 0 and not top:
        raise EquationError("division by zero")
    return (bottom, top) if times < 0 else (top, bottom)


def _constant(value: Fraction) -> Polynomial:
    return {(): value} if value else {}


def _constant_value(numerator: Polynomial, denominator: Polynomial) -> Fraction:
    """Compute the value of a ratio of polynomials that has no unknown."""
    return numerator.get((), Fraction(0)) / denominator[()]


def _degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial), default=0)


def _plus(left: Polynomial, right: Polynomial, sign: int = 1) -> Polynomial:
    """Compute `left + sign * right`."""
    total = dict(left)
    for monomial, coefficient in right.items():
        total[monomial] = total.get(monomial, 0) + sign * coefficient
    return {monomial: value for monomial, value in total.items() if value}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if left is _ONE or right is _ONE:
        return right if left is _ONE else left
    product: Polynomial = {}
    for first, a in left.items():
        terms = {tuple(sorted(first + second)): bounded(a * b) for second, b in right.items()}
        product = _plus(product, terms)
        if len(product) > _MOST_TERMS or _degree(product) > _HIGHEST_DEGREE:
            raise _not_linear()
    return product


def _divide(dividend: Polynomial, divisor: Polynomial) -> tuple[Polynomial, Polynomial]:
    """Divide polynomials in one unknown, and return the quotient and the remainder."""
    quotient: Polynomial = {}
    lead = max(divisor, key=len)
    while dividend and _degree(dividend) >= len(lead):
        top = max(dividend, key=len)
        term = {top[len(lead) :]: dividend[top] / divisor[lead]}
        quotient, dividend = _plus(quotient, term), _plus(dividend, _times(term, divisor), -1)
    return quotient, dividend


def _common_factor(first: Polynomial, second: Polynomial) -> Polynomial:
    """Find the greatest common divisor of polynomials in one unknown, by Euclid's algorithm."""
    while second:
        first, second = second, _divide(first, second)[1]
    return first
