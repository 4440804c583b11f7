"""The equation tree. `=` and `;` (which joins a system) are operators like any other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

ARITHMETIC = ("+", "-", "*", "/", "^")
OPERATORS = (*ARITHMETIC, "=", ";")
FUNCTIONS = ("ceil", "floor", "mod", "gcd", "lcm")
"""Binary too: `Operation("ceil", a, b)` is ceil(a/b). See `functions.py`."""
COMMUTATIVE = ("+", "*")
ASYMMETRIC = ("-", "/")


@dataclass(frozen=True, slots=True)
class Number:
    """A terminating decimal. `number` builds any other fraction as a division."""

    value: Fraction


@dataclass(frozen=True, slots=True)
class Unknown:
    name: str


@dataclass(frozen=True, slots=True)
class Slot:
    """The place of a problem's quantity in a template."""

    index: int


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str
    left: "Node"
    right: "Node"


Leaf = Number | Unknown | Slot
Node = Leaf | Operation

X = Unknown("x")


def decimal_places(value: Fraction) -> int | None:
    """How many places write `value` exactly; None when its decimals never end."""
    places, rest = 0, value.denominator
    while rest > 1:
        factor = next((factor for factor in (10, 2, 5) if rest % factor == 0), None)
        if factor is None:
            return None
        places, rest = places + 1, rest // factor
    return places


def number(value: Fraction | int) -> Node:
    value = Fraction(value)
    if decimal_places(value) is not None:
        return Number(value)
    return Operation("/", number(value.numerator), number(value.denominator))


def written_fraction(tree: Node) -> Fraction | None:
    """The value of a tree with the shape of a fraction, `3/4`, or of a mixed number, `2+3/4`."""
    match tree:
        case Operation("/", Number(top), Number(bottom)) if bottom and not (top % 1 or bottom % 1):
            return top / bottom
        case Operation("+", Number(whole), Operation("/") as fraction) if not whole % 1:
            part = written_fraction(fraction)
            return whole + part if part is not None and 0 < part < 1 <= whole else None
    return None


def walk(tree: Node) -> Iterator[Node]:
    """Every node, in prefix order."""
    stack = [tree]
    while stack:
        node = stack.pop()
        yield node
        if isinstance(node, Operation):
            stack += (node.right, node.left)


def map_leaves(tree: Node, replace: Callable[[Leaf], Node]) -> Node:
    if not isinstance(tree, Operation):
        return replace(tree)
    return Operation(tree.operator, map_leaves(tree.left, replace), map_leaves(tree.right, replace))


def unknown_at(index: int) -> Unknown:
    return Unknown("xyz"[index] if index < 3 else f"x{index}")


def unknowns(tree: Node) -> list[Unknown]:
    """The distinct unknowns, in order of first appearance."""
    return list(dict.fromkeys(node for node in walk(tree) if isinstance(node, Unknown)))


def slots(tree: Node) -> set[int]:
    return {node.index for node in walk(tree) if isinstance(node, Slot)}


def equations_of(tree: Node) -> list[Node]:
    """The members of a system; anything else is a system of one."""
    if isinstance(tree, Operation) and tree.operator == ";":
        return equations_of(tree.left) + equations_of(tree.right)
    return [tree]


def is_equation(tree: Node) -> bool:
    return isinstance(tree, Operation) and tree.operator in ("=", ";")


def fill(template: Node, values: Sequence[Fraction]) -> Node:
    """Put a problem's numbers into a template's slots."""
    return map_leaves(
        template, lambda leaf: number(values[leaf.index]) if isinstance(leaf, Slot) else leaf
    )
