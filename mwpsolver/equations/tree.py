"""The tree that represents an expression, an equation, a system of equations or a template.

Every inner node is a binary `Operation`. That includes `=`, and `;`, which joins the equations of a
system. A system may end in an expression, which says what is asked: `a+b=9; a-b=1; a`. A template
is a tree with slots in place of a problem's numbers: `x=#0-#1`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial, reduce

ARITHMETIC = ("+", "-", "*", "/", "^")
OPERATORS = (*ARITHMETIC, "=", ";")
FUNCTIONS = ("ceil", "floor", "mod", "gcd", "lcm")
"""These are binary too: `Operation("ceil", a, b)` is ceil(a/b). See `functions.py`."""
COMMUTATIVE = ("+", "*")
ASYMMETRIC = ("-", "/")


@dataclass(frozen=True, slots=True)
class Number:
    """A leaf that holds a terminating decimal. `number` writes other fractions as divisions."""

    value: Fraction


@dataclass(frozen=True, slots=True)
class Unknown:
    """A leaf that names a value to solve for, such as `x`."""

    name: str


@dataclass(frozen=True, slots=True)
class Slot:
    """A leaf of a template that stands for the problem's quantity at `index`, written `#0`."""

    index: int


@dataclass(frozen=True, slots=True)
class Operation:
    """An inner node, which applies one of `OPERATORS` or `FUNCTIONS` to two subtrees."""

    operator: str
    left: "Node"
    right: "Node"
    _hash: int | None = field(default=None, init=False, repr=False, compare=False)

    def __hash__(self) -> int:
        """Hash the tree once, since candidates are looked up again and again."""
        if self._hash is None:
            object.__setattr__(self, "_hash", hash((self.operator, self.left, self.right)))
        return self._hash  # type: ignore[return-value]

    def __reduce__(self) -> tuple[type, tuple[str, "Node", "Node"]]:
        """Pickle it without its hash, which is another in the next process."""
        return Operation, (self.operator, self.left, self.right)


Leaf = Number | Unknown | Slot
Node = Leaf | Operation

X = Unknown("x")


@lru_cache(maxsize=1 << 16)
def shared_operation(operator: str, left: Node, right: Node) -> Operation:
    """Make an `Operation`, or return the equal one that was made before.

    Problems have most of their candidates in common, and a tree is fastest to look up by identity.
    """
    return Operation(operator, left, right)


@lru_cache(maxsize=1 << 16)
def shared(tree: Node) -> Node:
    """Return an equal tree whose every part is that of all earlier results, where they have it."""
    if not isinstance(tree, Operation):
        return tree
    return shared_operation(tree.operator, shared(tree.left), shared(tree.right))


def decimal_places(value: Fraction) -> int | None:
    """Count the decimal places of `value`: 2 for 1/4, and None for 1/3, whose places never end."""
    denominator = value.denominator
    if pow(10, denominator.bit_length(), denominator):  # it has a prime factor besides 2 and 5
        return None
    places = 0
    while denominator > 1:
        places, denominator = places + 1, denominator // math.gcd(denominator, 10)
    return places


def number(value: Fraction | int) -> Node:
    """Build the tree for `value`: a `Number` for 1/4, and a division for 1/3."""
    value = Fraction(value)
    if decimal_places(value) is not None:
        return Number(value)
    return Operation("/", number(value.numerator), number(value.denominator))


def written_fraction(tree: Node) -> Fraction | None:
    """Return the value of a tree shaped like `3/4` or `2+3/4`, and None for any other tree."""
    match tree:
        case Operation("/", Number(top), Number(bottom)) if top % 1 == bottom % 1 == 0:
            return top / bottom if bottom else None
        case Operation("+", Number(whole), Operation("/") as fraction) if whole % 1 == 0:
            part = written_fraction(fraction)
            return whole + part if part is not None and 0 < part < 1 <= whole else None
    return None


def walk(tree: Node) -> Iterator[Node]:
    """Yield every node of a tree, in prefix order."""
    stack = [tree]
    while stack:
        node = stack.pop()
        yield node
        if isinstance(node, Operation):
            stack += (node.right, node.left)


def map_leaves(tree: Node, replace: Callable[[Leaf], Node]) -> Node:
    """Copy a tree with `replace(leaf)` in the place of each leaf, from left to right."""
    if not isinstance(tree, Operation):
        return replace(tree)
    return Operation(tree.operator, map_leaves(tree.left, replace), map_leaves(tree.right, replace))


def unknown_at(index: int) -> Unknown:
    """Return the standard unknown for an index from 0: x, y, z, x3, x4 and so on."""
    return Unknown("xyz"[index] if index < 3 else f"x{index}")


def unknowns(tree: Node) -> list[Unknown]:
    """List the distinct unknowns of a tree, in order of first appearance."""
    return list(dict.fromkeys(node for node in walk(tree) if isinstance(node, Unknown)))


def slots(tree: Node) -> set[int]:
    """Return the indices of the slots that a tree uses: {0, 2} for `x=#0-#2`."""
    return {node.index for node in walk(tree) if isinstance(node, Slot)}


def equations_of(tree: Node) -> list[Node]:
    """List the parts of a system, with any asked one last. Any other tree gives a list of one."""
    if isinstance(tree, Operation) and tree.operator == ";":
        return equations_of(tree.left) + equations_of(tree.right)
    return [tree]


def is_equation(tree: Node) -> bool:
    """Tell whether a tree is an equation or a system, and not a bare expression."""
    return isinstance(tree, Operation) and tree.operator in ("=", ";")


def split_asked(tree: Node) -> tuple[Node, Node | None]:
    """Split a system into its equations and what it asks: `a+b=9; a-b=1; a` asks for `a`.

    Any tree that does not end in such an expression is returned whole, with None.
    """
    *equations, last = equations_of(tree)
    if not equations or is_equation(last):
        return tree, None
    return system_of(equations), last


def system_of(parts: Sequence[Node]) -> Node:
    """Join equations, and perhaps an asked expression, with `;`. This undoes `equations_of`."""
    return reduce(partial(Operation, ";"), parts)


def fill(template: Node, values: Sequence[Fraction]) -> Node:
    """Put `values` into a template's slots: `x=#0-#1` with 9 and 2 gives `x=9-2`."""
    return map_leaves(
        template, lambda leaf: number(values[leaf.index]) if isinstance(leaf, Slot) else leaf
    )
