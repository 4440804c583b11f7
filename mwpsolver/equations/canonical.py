"""Comparing equations by what they mean, and rewriting them in a standard form.

A template is an equation with slots in place of a problem's numbers: `x=#0-#1`.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from mwpsolver.equations.arithmetic import apply
from mwpsolver.equations.functions import SYMMETRIC_FUNCTIONS, function_of
from mwpsolver.equations.solver import solve
from mwpsolver.equations.tree import (
    COMMUTATIVE,
    Node,
    Number,
    Operation,
    Slot,
    Unknown,
    X,
    is_equation,
    map_leaves,
    slots,
    unknown_at,
    unknowns,
    walk,
)
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError

_RANDOM_POINT = [
    Number(Fraction(value))
    for value in random.Random(0).sample(range(10**5, 10**6), limits.NUMBERS_PER_PROBLEM)
]
"""A fixed random number for each slot."""
_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}


@lru_cache(maxsize=1 << 16)
def meaning(template: Node) -> Hashable:
    """Compute a key that equivalent templates share, such as `x+#0=#1` and `x=#1-#0`.

    The key is the template's solution when its slots hold fixed random numbers. Rational functions
    that agree at a random point are almost surely equal, so no rewriting rules are needed. A
    template with no solution at that point is its own key, and so equals only itself.
    """
    try:
        return tuple(sorted(solve(_at_random_point(template))))
    except EquationError:
        return template


def _at_random_point(tree: Node) -> Node:
    """Fill the slots with random numbers, and replace each function call that is not constant."""
    if not isinstance(tree, Operation):
        return _RANDOM_POINT[tree.index] if isinstance(tree, Slot) else tree
    name = function_of(tree)
    if name is None or not (slots(tree) or unknowns(tree)):
        return Operation(tree.operator, _at_random_point(tree.left), _at_random_point(tree.right))
    if name in SYMMETRIC_FUNCTIONS:
        arguments = {_value_at_random_point(node) for node in _nested_arguments(tree, name)}
        return Number(_random_result(name, *sorted(arguments)))
    left, right = _value_at_random_point(tree.left), _value_at_random_point(tree.right)
    if name == "sqrt":
        return Number(_random_result(name, left))
    quotient = apply("/", left, right)
    if name == "mod":
        return Number(left - right * _random_result("floor", quotient))
    return Number(_random_result(name, quotient))


def _value_at_random_point(tree: Node) -> Fraction:
    return solve(_at_random_point(tree))[0]


def _nested_arguments(tree: Node, name: str) -> list[Node]:
    """Flatten nested calls of one function: `gcd(a, gcd(b, c))` gives a, b and c."""
    if isinstance(tree, Operation) and tree.operator == name:
        return _nested_arguments(tree.left, name) + _nested_arguments(tree.right, name)
    return [tree]


def _random_result(name: str, *arguments: Fraction) -> Fraction:
    """Make up a call's result: a random number that depends only on its name and arguments.

    The true result would not tell templates apart: at a random point most gcds are 1, half of the
    floors are 0, and no root is exact.
    """
    seed = " ".join([name, *map(str, arguments)])
    return Fraction(random.Random(seed).randrange(10**11, 10**12))


def standardise(tree: Node) -> Node:
    """Rename the unknowns to x, y, z, x3, … in order of first appearance.

    A bare expression becomes an equation: `9-2` gives `x=9-2`.
    """
    if not is_equation(tree):
        return Operation("=", X, tree)
    names = {old: unknown_at(index) for index, old in enumerate(unknowns(tree))}
    return map_leaves(tree, lambda leaf: names[leaf] if isinstance(leaf, Unknown) else leaf)


def isolate(tree: Node) -> Node | None:
    """Rearrange an equation into the expression that its unknown equals: `70-x=27` gives `70-27`.

    Returns:
        That expression, or the tree itself if it is already an expression. It is None for a system,
        or if the unknown does not occur exactly once, or is under an operator besides `+ - * /`.
    """
    if not is_equation(tree):
        return tree
    occurrences = sum(isinstance(node, Unknown) for node in walk(tree))
    if not isinstance(tree, Operation) or tree.operator != "=" or occurrences != 1:
        return None
    inside, other = (tree.left, tree.right) if unknowns(tree.left) else (tree.right, tree.left)
    while isinstance(inside, Operation):
        sign, left, right = inside.operator, inside.left, inside.right
        if sign not in _INVERSE:
            return None
        if unknowns(left):
            inside, other = left, Operation(_INVERSE[sign], other, right)
        elif sign in COMMUTATIVE:
            inside, other = right, Operation(_INVERSE[sign], other, left)
        else:
            inside, other = right, Operation(sign, left, other)
    return other


class TemplateTable:
    """The templates of a training set, numbered so that a classifier can predict one.

    Args:
        templates: One template for each class, in the order of the classes.
        canonical: Whether equivalent templates, such as `x+#0=#1` and `x=#1-#0`, share a class.
            Otherwise only identical ones do.

    Attributes:
        numbers_needed: For each class, how many quantities a problem needs to fill its slots.
    """

    def __init__(self, templates: Sequence[Node], canonical: bool) -> None:
        self.templates = list(templates)
        self.canonical = canonical
        self.numbers_needed = [max(slots(template), default=-1) + 1 for template in templates]
        self._indices = {
            _class_key(template, canonical): index for index, template in enumerate(templates)
        }

    @classmethod
    def fit(cls, templates: Iterable[Node], canonical: bool) -> "TemplateTable":
        """Build the table from gold templates, with the most frequent class first.

        A class is represented by its shortest member, and among those by the most frequent.

        Args:
            templates: The template of each training problem, with repeats.
            canonical: Whether equivalent templates share a class.
        """
        classes: dict[Hashable, Counter[Node]] = defaultdict(Counter)
        for template, count in Counter(templates).items():
            spelling = _with_unknown_isolated(template) if canonical else template
            classes[_class_key(template, canonical)][spelling] += count
        ordered = sorted(classes.values(), key=lambda members: -members.total())
        return cls([_representative(members) for members in ordered], canonical)

    def index(self, template: Node | None) -> int | None:
        """Return the class of a template, or None if there is no template or it is not listed."""
        return None if template is None else self._indices.get(_class_key(template, self.canonical))

    def __len__(self) -> int:
        return len(self.templates)

    def __getitem__(self, index: int) -> Node:
        return self.templates[index]


def _class_key(template: Node, canonical: bool) -> Hashable:
    return meaning(template) if canonical else template


def _with_unknown_isolated(template: Node) -> Node:
    """Rewrite a template as `x=…`, where that is possible and keeps its meaning."""
    expression = isolate(template)
    if expression is None:
        return template
    isolated = Operation("=", X, expression)
    return isolated if meaning(isolated) == meaning(template) else template


def _representative(members: Counter[Node]) -> Node:
    return min(members, key=lambda template: (len(list(walk(template))), -members[template]))
