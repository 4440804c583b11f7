"""Where a call of a function makes sense for the search, and what it gives."""

import math
from collections.abc import Iterator
from typing import NamedTuple

_EPSILON = 1e-9
_LARGEST = 1e12  # beyond it, floats cannot tell whole numbers from others


class Operand(NamedTuple):
    value: float
    probe: float
    """Its value at a generic point. That of a call is any smooth stand-in with its symmetries."""


def divisions(dividend: Operand, divisor: Operand) -> Iterator[tuple[str, Operand]]:
    """The ways of finishing a division that goes at least once, and leaves something over."""
    if not _EPSILON < divisor.value < dividend.value < _LARGEST or not divisor.probe:
        return
    quotient, probe = dividend.value / divisor.value, dividend.probe / divisor.probe
    if _is_whole(quotient):
        return
    yield "ceil", Operand(math.ceil(quotient), 2 + math.sin(probe))
    yield "floor", Operand(math.floor(quotient), floored := 2 + math.cos(probe))
    if _is_whole(dividend.value) and _is_whole(divisor.value):
        remainder = round(dividend.value) % round(divisor.value)
        yield "mod", Operand(remainder, dividend.probe - divisor.probe * floored)


def common(name: str, first: Operand, second: Operand) -> Operand | None:
    """The gcd or the lcm of whole numbers, unless it is 1."""
    if not all(side.value > 1 and _is_whole(side.value) for side in (first, second)):
        return None
    function, degree = (math.gcd, 3) if name == "gcd" else (math.lcm, 5)
    value = function(round(first.value), round(second.value))
    probe = (first.probe**degree + second.probe**degree) ** (1 / degree)
    return Operand(value, probe) if value > 1 else None


def exact_root(square: Operand) -> Operand | None:
    if not (square.value > 1 and _is_whole(square.value)):
        return None
    root = math.isqrt(round(square.value))
    is_exact = root > 1 and root * root == round(square.value)
    return Operand(root, math.sqrt(abs(square.probe))) if is_exact else None


def _is_whole(value: float) -> bool:
    return abs(value) < _LARGEST and abs(value - round(value)) < _EPSILON * min(abs(value), 1)
